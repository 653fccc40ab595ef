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

// splitPath reads a.b[0]["c.d"].*, as the engine does.
func splitPath(path string) (steps []pathStep, ok bool) {
	for rest := path; rest != ""; {
		var step pathStep
		switch {
		case strings.HasPrefix(rest, `["`):
			literal, err := strconv.QuotedPrefix(rest[1:])
			if rest, ok = strings.CutPrefix(rest[1+len(literal):], "]"); err != nil || !ok {
				return nil, false
			}
			step.text, _ = strconv.Unquote(literal)
		case rest[0] == '[':
			if step.text, rest, ok = strings.Cut(rest[1:], "]"); !ok {
				return nil, false
			}
			step.index = true
		default:
			rest = strings.TrimPrefix(rest, ".")
			end := strings.IndexAny(rest+".", ".[")
			if step.text, rest = rest[:end], rest[end:]; end == 0 {
				continue
			}
		}
		steps = append(steps, step)
	}
	return steps, len(steps) > 0
}

func joinPath(steps []pathStep) string {
	var b strings.Builder
	for i, step := range steps {
		switch {
		case step.index:
			b.WriteString("[" + step.text + "]")
		case strings.ContainsAny(step.text, `.[]"`):
			b.WriteString("[" + strconv.Quote(step.text) + "]")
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

func nearestProperty(o *catalog.Object, name string) *catalog.Property {
	if property := o.ByKey(name); property != nil {
		return property
	}
	names := make([]string, len(o.Properties))
	for i, property := range o.Properties {
		names[i] = property.Wire
	}
	best, _ := suggest.Best(name, names)
	return o.ByKey(best)
}
