package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// pathStep is a name, or what stands in brackets. "*" is a wildcard in both forms.
type pathStep struct {
	text  string
	index bool // a number or * in brackets
}

// splitPath reads a.b[0]["c.d"].*. A path is valid if ParsePropertyPath of the engine takes it. Of one that
// is not, the steps are those that were probably meant.
func splitPath(path string) (steps []pathStep, valid bool) {
	valid = !strings.HasPrefix(path, ".") && !strings.HasSuffix(path, ".")
	for rest := path; rest != ""; {
		switch rest[0] {
		case '.':
			rest = rest[1:]
		case '[':
			step, after, ok := cutBrackets(rest[1:])
			steps, rest, valid = append(steps, step), after, valid && ok
		default:
			end := strings.IndexAny(rest+".", ".[")
			steps, rest = append(steps, pathStep{text: rest[:end]}), rest[end:]
		}
	}
	return steps, valid
}

// PathSteps returns the names, keys and indexes in a property path. "*" is a wildcard.
func PathSteps(path string) (texts []string) {
	steps, _ := splitPath(path)
	for _, step := range steps {
		texts = append(texts, step.text)
	}
	return texts
}

// cutBrackets reads what follows an opening bracket: a number, * or a string in double quotes.
func cutBrackets(text string) (step pathStep, rest string, valid bool) {
	if key, isQuoted := strings.CutPrefix(text, `"`); isQuoted {
		for i := range len(key) {
			if key[i] == '"' && (i == 0 || key[i-1] != '\\') {
				rest, valid = strings.CutPrefix(key[i+1:], "]")
				return pathStep{text: strings.ReplaceAll(key[:i], `\"`, `"`)}, rest, valid
			}
		}
	}
	inside, rest, closed := strings.Cut(text, "]")
	if _, err := strconv.Atoi(inside); err == nil || inside == "*" {
		return pathStep{inside, true}, rest, closed
	}
	if inside == "" {
		return pathStep{"*", true}, rest, false
	}
	return pathStep{text: strings.Trim(inside, `'"`)}, rest, false
}

func joinPath(steps []pathStep) string {
	var b strings.Builder
	for i, step := range steps {
		switch {
		case step.index:
			b.WriteString("[" + step.text + "]")
		case strings.ContainsAny(step.text, `.[]"`):
			b.WriteString(`["` + strings.ReplaceAll(step.text, `"`, `\"`) + `"]`)
		case i > 0:
			b.WriteString("." + step.text)
		default:
			b.WriteString(step.text)
		}
	}
	return b.String()
}

// walkPath follows steps into t, and repairs on the way what it can: the spelling of a name, and an
// index that is missing, stray or written as Terraform writes it.
func walkPath(steps []pathStep, t *catalog.Type) ([]pathStep, bool) {
	if len(steps) == 0 || t.Kind == catalog.KindAny || t.Kind == catalog.KindUnion || t.Kind == catalog.KindObject && t.Object() == nil {
		return steps, true
	}
	step, rest := steps[0], steps[1:]
	_, err := strconv.Atoi(step.text)
	isNumber := err == nil
	inner := t.Elem
	switch {
	case t.Kind == catalog.KindList && isNumber:
		step.index = true
	case t.Kind == catalog.KindList && step.text != "*":
		step, rest = pathStep{"*", true}, steps
	case t.Kind == catalog.KindList, t.Kind == catalog.KindMap:
	case t.Kind != catalog.KindObject:
		return nil, false
	case step.text == "*":
		return steps, true
	case isNumber:
		return walkPath(rest, t)
	default:
		property := nearestProperty(t.Object(), step.text)
		if property == nil {
			return nil, false
		}
		step.text, inner = property.Wire, property.Type
	}
	tail, ok := walkPath(rest, inner)
	if !ok && t.Kind == catalog.KindMap && !slices.ContainsFunc(rest, func(s pathStep) bool { return s.index }) {
		// labels.app.kubernetes.io/name is one key, and needs brackets.
		for _, s := range rest {
			step.text += "." + s.text
		}
		return []pathStep{step}, true
	}
	return append([]pathStep{step}, tail...), ok
}

// nearestProperty allows only for a typo. A name that is merely like it is another property, whose changes
// would then be ignored unawares.
func nearestProperty(o *catalog.Object, name string) *catalog.Property {
	if property := o.ByKey(name); property != nil {
		return property
	}
	names := make([]string, len(o.Properties))
	for i, property := range o.Properties {
		names[i] = property.Wire
	}
	if best, ok := suggest.Best(name, names); ok && suggest.FoldedDistance(name, best) <= 2 {
		return o.ByKey(best)
	}
	return nil
}
