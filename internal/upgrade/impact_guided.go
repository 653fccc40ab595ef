package upgrade

import (
	"maps"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Replacement is what to write in place of the Key of an Impact. It is one of four things.
type Replacement struct {
	// AsText says that the value, an integer, becomes its decimal text.
	AsText bool
	// Integer is the number that the value, a literal string, spells.
	Integer string
	// Constants are the entries, with a Text each, that stand for the key and its constant.
	Constants []NewEntry
	// Nested are the entries, this one among them, that go into a new object under the key Within.
	Nested []NewEntry
	Within string
}

// NewEntry is a key with a string, or with the value of an old entry.
type NewEntry struct {
	Key, Text string
	Field     *model.Field
}

// replacement returns what a guide puts in place of a removed entry, if that suits all the entries of its key.
func (s *scan) replacement(entry *rules.Entry, entries []*rules.Entry, e Effect) *Replacement {
	alike := lists.All(entries, func(other *rules.Entry) bool {
		return other.Property() == e.Before && !other.Owner.Value.Open && len(other.Owner.Entries) == len(entry.Owner.Entries)
	})
	if e.step == nil || !alike || len(s.pairsAt(entry.Owner)) != 1 {
		return nil
	}
	after := s.pairsAt(entry.Owner)[0].after
	if outer, _, nests := strings.Cut(e.step.To, "."); nests && lists.All(entries, (*rules.Entry).IsGiven) {
		return s.nesting(entry.Owner, after.ByName(outer))
	}
	v := entry.Value
	texts := e.step.Values[v.Text]
	if !v.Known || v.At != entry.ValueAt || texts == nil {
		return nil
	}
	r := &Replacement{}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if after.ByName(name) == nil || entry.Owner.Get(name) != nil {
			return nil
		}
		r.Constants = append(r.Constants, NewEntry{Key: entry.Owner.Speller(entry.Key)(after.ByName(name)), Text: texts[name]})
	}
	return r
}

// nesting gathers the entries of o that belong in outer, which may be nil.
func (s *scan) nesting(o *rules.Object, outer *catalog.Property) *Replacement {
	if outer == nil || outer.Type.Object() == nil || o.Get(outer.Name) != nil {
		return nil
	}
	r := &Replacement{Within: o.Speller("")(outer)}
	for _, entry := range o.Entries {
		for _, e := range s.effectsOnEntry(entry) {
			if e.step == nil || !strings.HasPrefix(e.step.To, outer.Name+".") {
				continue
			}
			inner := outer.Type.Object().ByName(strings.TrimPrefix(e.step.To, outer.Name+"."))
			if inner == nil || !entry.IsGiven() {
				return nil
			}
			r.Nested = append(r.Nested, NewEntry{Key: o.Speller("")(inner), Field: entry.Field})
		}
	}
	return r
}
