package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// maxSuggestions is how many near names a finding offers as fixes. Its message names the first.
const maxSuggestions = 3

// suggestNames adds to f the candidates that are near name, as fixes that put them in place of the text at.
func suggestNames(f *finding.Finding, name string, candidates []string, at text.Span) {
	for i, near := range suggest.Nearest(name, candidates, maxSuggestions) {
		if i == 0 {
			f.Message += fmt.Sprintf(" Did you mean %s?", quoted(near))
		}
		if at != (text.Span{}) {
			offer(f, "Change to "+quoted(near), replace(at, near))
		}
	}
}

// quoted sets off a name or a value in a message.
func quoted(name string) string { return syntax.Quote(name, '"') }

// list joins names as a sentence does.
func list(names []string, conjunction string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " " + conjunction + " " + names[len(names)-1]
}

// speller returns how to write a property in rec. hint is a name that the user wrote there, or "".
func (p *pass) speller(rec *Record, hint string) func(*catalog.Property) string {
	switch {
	case rec.Callee != nil && rec.Callee.Kind != eval.ArgsCall:
		return (*catalog.Property).KeywordName
	case rec.Callee != nil || p.styleOf(rec, hint) == migrate.Snake:
		return func(property *catalog.Property) string { return property.Name }
	}
	return func(property *catalog.Property) string { return property.Wire }
}

// styleOf picks the spelling of the hint, else of the dict's other keys, else of the file's, else the
// configured one; but never snake_case where it would be sent as written.
func (p *pass) styleOf(rec *Record, hint string) migrate.Style {
	lead := 0 // of snake_case over camelCase
	if _, isDisplay := rec.Node.(*syntax.Dict); !isDisplay {
		lead++
	}
	switch snake, camel := strings.Contains(hint, "_"), !isSnakeCase(hint); {
	case slices.ContainsFunc(rec.Places, isUntranslated):
		return migrate.Camel
	case snake && !camel:
		return migrate.Snake
	case camel && !snake:
		return migrate.Camel
	}
	if lead += rec.snakeLead(); lead == 0 {
		lead = p.fileLead()
	}
	if lead == 0 {
		return p.options.Keys
	}
	return map[bool]migrate.Style{true: migrate.Snake, false: migrate.Camel}[lead > 0]
}

func (p *pass) fileLead() int {
	if p.snakeLead == nil {
		p.snakeLead = new(int)
		for _, rec := range p.records {
			*p.snakeLead += rec.snakeLead()
		}
	}
	return *p.snakeLead
}

func (rec *Record) snakeLead() (lead int) {
	for _, f := range rec.Fields {
		if rec.Callee == nil && len(f.Properties) > 0 && f.Properties[0].Name != f.Properties[0].Wire {
			if lead--; f.Name == f.Properties[0].Name {
				lead += 2
			}
		}
	}
	return lead
}

// suggestFields adds to a finding about the unknown field f the near names that rec does not have
// yet, and says so if f belongs one level up or down.
func (p *pass) suggestFields(found *finding.Finding, rec *Record, f Field) {
	spell := p.speller(rec, f.Name)
	var names []string
	var below *catalog.Property
	for _, o := range rec.Objects {
		for _, property := range o.Properties {
			if !rec.has(property) && !slices.Contains(names, spell(property)) {
				names = append(names, spell(property))
			}
			if below == nil && hasKeyWithin(property.Type, f.Name) {
				below = property
			}
		}
	}
	if rec.Callee != nil && rec.Callee.Kind != eval.ArgsCall {
		names = append(names, "opts")
	}
	suggestNames(found, f.Name, names, f.Text)
	if above := p.ownerOf(rec); above != nil && above.ByKey(f.Name) != nil {
		found.Message += " It belongs one level up."
	} else if below != nil {
		found.Message += fmt.Sprintf(" It belongs one level down, in %s.", quoted(spell(below)))
	}
}

// ownerOf returns the object that rec is the value of a property of, or nil.
func (p *pass) ownerOf(rec *Record) *catalog.Object {
	places := rec.Places
	if rec.IsCall() && rec.Callee.Kind == eval.ArgsCall {
		places = p.r.Expected(rec.Node)
	}
	if len(places) == 0 || places[0].Property == nil {
		return nil
	}
	return places[0].Owner
}

// hasKeyWithin reports whether t is, or is a list of, an object with this key.
func hasKeyWithin(t *catalog.Type, key string) bool {
	if t.Kind == catalog.KindList {
		t = t.Elem
	}
	return t.Object() != nil && t.Object().ByKey(key) != nil
}
