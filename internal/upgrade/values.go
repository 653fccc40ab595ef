package upgrade

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

// enumFates is what became of the members of an enum, by their old names.
type enumFates map[string]verdict

func (d *Diff) pairEnums(before, after *catalog.Enum) {
	key := [2]*catalog.Enum{before, after}
	if d.enums[key] != nil {
		return
	}
	fates := enumFates{}
	d.enums[key] = fates
	list := func(v verdict, member catalog.EnumValue) {
		d.changes = append(d.changes, v.change(catalog.QualifiedName(before)+"."+member.Name))
	}
	oldNames, newNames := namesByValue(before), namesByValue(after)
	for _, member := range before.Values {
		switch names := newNames[plainLiteral(member.Literal)]; {
		case len(names) == 0:
			fates[member.Name] = verdict{kind: ValueRemoved, breaking: true, what: "is removed (" + member.Literal + ")", advice: "Choose another value."}
		case !slices.Contains(names, member.Name) && !d.mixed:
			fates[member.Name] = verdict{kind: ValueRenamed, breaking: true, to: names[0], certain: true, what: "is renamed to " + names[0], advice: "Use that name."}
		default:
			continue
		}
		list(fates[member.Name], member)
	}
	for _, member := range after.Values {
		if len(oldNames[plainLiteral(member.Literal)]) == 0 {
			list(verdict{kind: ValueAdded, what: "is added (" + member.Literal + ")"}, member)
		}
	}
}

func namesByValue(e *catalog.Enum) map[string][]string {
	names := make(map[string][]string, len(e.Values))
	for _, member := range e.Values {
		value := plainLiteral(member.Literal)
		names[value] = append(names[value], member.Name)
	}
	return names
}

func hasValue(e *catalog.Enum, literal string) bool {
	return slices.ContainsFunc(e.Values, func(member catalog.EnumValue) bool { return plainLiteral(member.Literal) == literal })
}

// plainLiteral returns one spelling for all the Python literals of a value.
func plainLiteral(literal string) string {
	if literal == "" {
		return ""
	}
	if number, err := strconv.ParseFloat(literal, 64); err == nil {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	if choice := docs.ChoiceOf(literal); choice.IsString {
		return quoted(choice.Text)
	}
	return literal
}

// baseOf returns the type of an enum's values.
func baseOf(e *catalog.Enum) *catalog.Type {
	if len(e.Values) == 0 || docs.ChoiceOf(e.Values[0].Literal).IsString {
		return catalog.String
	}
	if slices.ContainsFunc(e.Values, func(member catalog.EnumValue) bool { return strings.Contains(member.Literal, ".") }) {
		return catalog.Number
	}
	return catalog.Int
}

// compareProse compares the allowed values and the default that a generator wrote into the
// documentation of both versions. Prose is sometimes wrong, so no such change counts as breaking.
func (d *Diff) compareProse(p *pair, before, after *catalog.Property) {
	if !takesStrings(before.Type) || !takesStrings(after.Type) || p.unlisted && p.parent != nil {
		return
	}
	a := before.Doc.Text()
	if !strings.Contains(a, " value") {
		return
	}
	b := after.Doc.Text()
	if a == b {
		return
	}
	add := func(v verdict, value string) {
		p.deltas = append(p.deltas, &delta{verdict: v, before: before, after: after, value: value})
	}
	if from, to := documentedDefault(a), documentedDefault(b); from != to && from != "" && to != "" && before.Default+after.Default == "" {
		v := changedDefault(quoted(from), quoted(to))
		v.breaking, v.what = false, v.what+", by its documentation"
		add(v, "")
	}
	from, to := doctext.Values(a), doctext.Values(b)
	if !from.Closed || !to.Closed {
		return
	}
	for _, value := range from.Values {
		if !slices.Contains(to.Values, value) {
			add(verdict{kind: ValueRemoved, what: "no longer has " + quoted(value) + " among its documented values", advice: "Choose another value."}, value)
		}
	}
	for _, value := range to.Values {
		if !slices.Contains(from.Values, value) {
			add(verdict{kind: ValueAdded, what: "gains " + quoted(value) + " among its documented values"}, value)
		}
	}
}

func takesStrings(t *catalog.Type) bool {
	return t.Kind == catalog.KindString || t.Kind == catalog.KindList && t.Elem.Kind == catalog.KindString
}

// documentedDefault reads the two sentences in which generators state a default, or returns "".
func documentedDefault(text string) string {
	for _, lead := range []string{"Default value is `", `Default value: "`} {
		if _, rest, ok := strings.Cut(text, lead); ok {
			value, _, _ := strings.Cut(rest, lead[len(lead)-1:])
			return value
		}
	}
	return ""
}
