package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// Speller returns how to write a property in o. hint is a key that the user wrote there, or "".
func (o *Object) Speller(hint string) func(*catalog.Property) string {
	switch {
	case o.Call.in.Program.WireNames:
	case o.IsCall():
		return (*catalog.Property).KeywordName
	case o.Keywords || o.wantsSnakeCase(hint):
		return func(property *catalog.Property) string { return property.Name }
	}
	return func(property *catalog.Property) string { return property.Wire }
}

// wantsSnakeCase goes by the hint, else by the dict's other keys, else by the file's, else by the
// options; but never where snake_case would be sent as it is written.
func (o *Object) wantsSnakeCase(hint string) bool {
	if o.isUntranslated() {
		return false
	}
	if snake := strings.Contains(hint, "_"); snake != hasCapital(hint) {
		return snake
	}
	in, lead := o.Call.in, 0
	if in.options.Syntax.HasBareKeys(o.Value) {
		lead++
	}
	for _, e := range o.Entries {
		lead += e.snakeLead()
	}
	lead = cmp.Or(lead, in.habitOf(o.Value.At.Path))
	return lead > 0 || lead == 0 && in.options.SnakeCase
}

// isUntranslated leaves out a function's arguments, where the SDKs' own examples use snake_case.
func (o *Object) isUntranslated() bool {
	return !o.Keywords && (o.Translation == InUnion || o.Translation == InProvider)
}

// habitOf returns by how many the snake_case keys of a file outnumber its camelCase keys.
func (in *Inputs) habitOf(path string) int {
	if in.habits == nil {
		in.habits = map[string]int{}
		counted := map[place]bool{}
		for _, e := range in.Entries {
			if lead := e.snakeLead(); lead != 0 && !counted[placeOf(e.KeyAt)] {
				counted[placeOf(e.KeyAt)] = true
				in.habits[e.KeyAt.Path] += lead
			}
		}
	}
	return in.habits[path]
}

// snakeLead is 1 for a key in snake_case, -1 for one in camelCase, and 0 where there is no choice.
func (e *Entry) snakeLead() int {
	switch property := e.Property(); {
	case e.Owner.Keywords || property == nil || property.Name == property.Wire:
		return 0
	case e.Key == property.Name:
		return 1
	}
	return -1
}

// suggestKeys adds to a finding about the unknown e the near keys that its owner does not have yet, or
// says so if e belongs one level up or down.
func suggestKeys(f *Finding, e *Entry) {
	o := e.Owner
	spell := o.Speller(e.Key)
	var names []string
	var below []*catalog.Property
	for _, t := range o.Candidates {
		for _, property := range t.Properties {
			if !o.Has(property) {
				names = append(names, spell(property))
			}
			if hasKeyWithin(property.Type, e.Key) {
				below = append(below, property)
			}
		}
	}
	if o.IsCall() && !o.Call.in.Program.WireNames {
		names = append(names, "opts")
	}
	isAbove := o.Entry != nil && o.Entry.Property() != nil &&
		slices.ContainsFunc(o.Entry.Owner.Candidates, func(t *catalog.Object) bool { return t.ByKey(e.Key) != nil })
	// A key that is right on another level is more likely misplaced than far from a name on this one.
	if isAbove || below != nil {
		names = slices.DeleteFunc(names, func(name string) bool { return suggest.FoldedDistance(name, e.Key) > 1 })
	}
	switch {
	case f.Suggest(e.Key, names, func(near string) Change { return RenameKey{e.Field, near} }):
	case isAbove:
		f.Message += " It belongs one level up."
	case len(below) == 1 || slices.ContainsFunc(below, o.Has):
		f.Message += " It belongs one level down, in " + quoted(spell(below[max(0, slices.IndexFunc(below, o.Has))])) + "."
	case below != nil:
		f.Message += " It belongs one level down."
	}
}

// hasKeyWithin reports whether t is, or is a list of, an object with this key.
func hasKeyWithin(t *catalog.Type, key string) bool {
	if t.Kind == catalog.KindList {
		t = t.Elem
	}
	return t.Object() != nil && t.Object().ByKey(key) != nil
}
