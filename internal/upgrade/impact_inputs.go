package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Language tells what the model does not.
type Language interface {
	rules.Syntax
	// IsPositional reports whether an entry is an argument without a keyword.
	IsPositional(f *model.Field) bool
	// Retyped returns the type that an output has in the new version, if it is seen which output v reads.
	Retyped(v *model.Value) (t *catalog.Type, seen bool)
}

// Impact is an Effect on an input of a program.
type Impact struct {
	// Finding's fixes are Safe as far as the model tells. For one of a Key, the language must also see that nothing but
	// the provider reads the object.
	rules.Finding
	Effect Effect
	// Key is the entry that the fixes change, and Owner the type that has it. Both may be nil.
	Key   *model.Field
	Owner *catalog.Object
	// NewOwner is the new version of Owner, for a Key that is removed. It may be nil.
	NewOwner *catalog.Object
	// NewKey is what the fixes rename Key to, or "".
	NewKey string
	// Replacement is a fix beyond what a rules.Change can say. It may be nil.
	Replacement *Replacement
	// Otherwise is the place to report at if that of the Finding is in a file that is not examined. It may be zero.
	Otherwise model.Location
	// Obsolete is a value that must go as a whole, so that what is in it needs no word. It may be zero.
	Obsolete model.Location
	// Reshaping is the mechanical fix, which the language makes if nothing else sees the values. It may be nil.
	Reshaping *Reshaping
}

// Reshaping is a change between a list and a single value at one key.
type Reshaping struct {
	Effect
	Field *model.Field
	Owner *catalog.Object // the type that has the key
	Key   string          // the key in the new version
	// Values are those of Field, in all programs, that have the old shape. Whole says that it has no others, and that
	// each is fit to be an element.
	Values []*model.Value
	Whole  bool
}

// Inputs returns the impacts on the inputs and options of programs, which must use d.Old.
func (d *Diff) Inputs(programs []*model.Program, language Language) []Impact {
	s := &scan{Diff: d, language: language}
	descents := make([]*rules.Inputs, len(programs))
	var used []catalog.Member
	for i, program := range programs {
		descents[i] = rules.Descend(program, rules.Options{Syntax: language})
		for _, o := range descents[i].Objects {
			for _, t := range o.Candidates {
				used = append(used, cmp.Or[catalog.Member](o.Call.Member, t), t)
			}
		}
	}
	d.Use(used...)
	d.sight(descents)
	s.scanAPIVersions(descents)
	s.scanPaths(programs)
	type key struct {
		path string
		span text.Span
	}
	// One key is judged once, with all the values and all the places that it has in any program.
	var keys []key
	entries := map[key][]*rules.Entry{}
	for _, in := range descents {
		for _, o := range in.Objects {
			s.scanAbsent(o)
		}
		for _, e := range in.Entries {
			at := key{e.KeyAt.Path, e.KeyAt.Span}
			if at.path == "" || !slices.ContainsFunc(e.Owner.Candidates, func(o *catalog.Object) bool { return catalog.PackageOf(o) == d.Old }) {
				continue
			}
			if entries[at] = append(entries[at], e); len(entries[at]) == 1 {
				keys = append(keys, at)
			}
		}
	}
	for _, at := range keys {
		s.scanKey(entries[at])
	}
	return s.impacts
}

type scan struct {
	*Diff
	language Language
	impacts  []Impact
}

// report adds an impact. The result is good until the next report.
func (s *scan) report(at model.Location, e Effect) *Impact {
	s.impacts = append(s.impacts, Impact{Finding: e.At(at), Effect: e})
	return &s.impacts[len(s.impacts)-1]
}

// effectsOn returns the changes to the type of o that pass the test. A dict that may be any of a union's
// members has only those that all of them have.
func (s *scan) effectsOn(o *rules.Object, test func(*delta) bool) []Effect {
	if len(o.Candidates) == 1 {
		return agreed(s.pairsAt(o), test)
	}
	fitting := slices.DeleteFunc(slices.Clone(o.Candidates), func(t *catalog.Object) bool {
		return slices.ContainsFunc(o.Entries, func(e *rules.Entry) bool { return len(e.Properties) > 0 && t.ByKey(e.Key) == nil })
	})
	return agreed(s.pairsOfAll(fitting), test)
}

// pairsAt returns the pairs of o's types, less those that its place rules out.
func (d *Diff) pairsAt(o *rules.Object) (pairs []*pair) {
	for _, link := range d.linksAt(o.Entry) {
		if before, ok := link[0].(*catalog.Object); ok && slices.Contains(o.Candidates, before) {
			pairs = append(pairs, d.pairs[[2]*catalog.Object{before, link[1].(*catalog.Object)}])
		}
	}
	if pairs == nil {
		for _, t := range o.Candidates {
			pairs = append(pairs, d.pairsOf[t]...)
		}
	}
	return pairs
}

// linksAt returns the old and the new classes of what an entry takes. It may be nil.
func (d *Diff) linksAt(e *rules.Entry) (links [][2]catalog.Member) {
	if e == nil {
		return nil
	}
	for _, p := range d.pairsAt(e.Owner) {
		for _, property := range e.Properties {
			for _, link := range p.links[property] {
				if !slices.Contains(links, link) {
					links = append(links, link)
				}
			}
		}
	}
	return links
}

// scanAbsent finds the inputs that o lacks, and that are now required or have another default.
func (s *scan) scanAbsent(o *rules.Object) {
	absent := s.effectsOn(o, func(d *delta) bool { return (d.kind == NewlyRequired || d.kind == DefaultChanged) && !gives(o, d) })
	if len(absent) == 0 || !o.IsComplete() {
		return
	}
	for _, e := range absent {
		if e.Kind == NewlyRequired {
			e.Advice = fmt.Sprintf("Add %q (%s).", o.Speller("")(e.After), e.After.Type)
		} else if !o.Keywords {
			e.Breaking = false // the SDK puts no default into a dict; the provider may
		}
		s.report(o.Location(), e).Head = true
	}
}

// gives reports whether o has a value for the property of d, under its old or its new name.
func gives(o *rules.Object, d *delta) bool {
	return slices.ContainsFunc(o.Entries, func(e *rules.Entry) bool {
		named := slices.Contains(e.Properties, d.before) || e.Key == d.after.Name || e.Key == d.after.Wire || e.Key == d.after.Keyword
		return named && !e.IsNull()
	})
}

func (s *scan) effectsOnEntry(e *rules.Entry) []Effect {
	return s.effectsOn(e.Owner, func(d *delta) bool { return slices.Contains(e.Properties, d.before) })
}

// scanKey finds the impacts on the entries that one key or keyword makes.
func (s *scan) scanKey(entries []*rules.Entry) {
	retyped := map[*catalog.Property]bool{}
	for _, entry := range entries {
		if !entry.Owner.Keywords && entry.IsNull() {
			continue // such a key is not sent
		}
		for _, e := range s.effectsOnEntry(entry) {
			if !e.Retypes() {
				s.scanEntry(entry, entries, e)
			} else if !retyped[e.Before] {
				retyped[e.Before] = true
				s.scanValues(entry, entries, e)
			}
		}
		s.scanEnumValues(entry)
	}
}

// scanEntry reports an effect on entry. entries are all that its key makes.
func (s *scan) scanEntry(entry *rules.Entry, entries []*rules.Entry, e Effect) {
	switch e.Kind {
	case PropertyRemoved, SettingRemoved:
		impact := s.report(entry.KeyAt, e)
		if impact.Replacement = s.replacement(entry, entries, e); impact.Replacement == nil {
			impact.Obsolete = entry.ValueAt
		}
		impact.Key, impact.Owner = entry.Field, entry.Owner.Candidates[0]
		if pairs := s.pairsAt(entry.Owner); len(pairs) == 1 {
			impact.NewOwner = pairs[0].after
		}
	case PropertyRenamed, SettingRenamed:
		if key := s.newKey(entry, e); key != entry.Key {
			e.Advice = "Write " + quoted(key) + unlessCertain(e)
			s.offerKey(s.report(entry.KeyAt, e), entry, entries, e)
		}
	case NewlyDeprecated, NewlyReplacing:
		if !entry.IsNull() {
			s.offerKey(s.report(entry.KeyAt, e), entry, entries, e)
		}
	case ValueRemoved:
		eachLiteral(entry.Values(), func(v *model.Value, literal string) {
			if literal == quoted(e.value) {
				s.reportValue(entry, v, e)
			}
		})
	}
}

// unlessCertain ends an instruction to use a new name.
func unlessCertain(e Effect) string {
	if e.Certain {
		return "."
	}
	return " if it means the same."
}

// offerKey adds the fix that gives entry its new key, if it has one, and that suits all the entries.
func (s *scan) offerKey(impact *Impact, entry *rules.Entry, entries []*rules.Entry, e Effect) {
	key := s.newKey(entry, e)
	if key != entry.Key && lists.All(entries, func(other *rules.Entry) bool { return s.changesAlike(other, SameShape, key) }) {
		impact.Key, impact.Owner, impact.NewKey = entry.Field, entry.Owner.Candidates[0], key
		impact.offer("Change to "+quoted(key), e.Certain, rules.RenameKey{Field: entry.Field, To: key})
	}
}

func (i *Impact) offer(title string, safe bool, changes ...rules.Change) {
	i.Fixes = append(i.Fixes, rules.Fix{Title: title, Safe: safe, Changes: changes})
}

// newKey returns the new property's name in the spelling that entry uses for the old one.
func (s *scan) newKey(entry *rules.Entry, e Effect) string {
	switch {
	case e.To == "" || s.language.IsPositional(entry.Field):
		return entry.Key
	case entry.Owner.Keywords || e.Before.Name == e.Before.Wire:
		return entry.Owner.Speller("")(e.After)
	case entry.Key == e.Before.Wire:
		return e.After.Wire
	}
	return e.After.Name
}

// scanEnumValues finds a string or a number that stands for a removed member of an enum.
func (s *scan) scanEnumValues(entry *rules.Entry) {
	if len(entry.Properties) != 1 {
		return
	}
	t := entry.Property().Type
	for t.Elem != nil {
		t = t.Elem
	}
	for _, link := range s.linksAt(entry) {
		before, isEnum := link[0].(*catalog.Enum)
		if !isEnum {
			continue
		}
		eachLiteral(entry.Values(), func(v *model.Value, literal string) {
			for _, member := range before.Values {
				if e, _ := s.ofEnumMember(before, link[1], member.Name); e.Kind == ValueRemoved && plainLiteral(member.Literal) == literal {
					e.Breaking = t.Kind == catalog.KindEnum // beside a plain string, the enum only lists the known values
					s.reportValue(entry, v, e)
				}
			}
		})
	}
}

// eachLiteral visits the strings and numbers in slots and in their lists and maps, but for members of
// enums, which are reported where they are named.
func eachLiteral(slots []*rules.Slot, visit func(v *model.Value, literal string)) {
	for _, slot := range slots {
		if literal := literalOf(slot.Value); literal != "" && slot.Value.Type.Enum() == nil {
			visit(slot.Value, literal)
		}
		if slot.Types[0].Kind != catalog.KindAny {
			eachLiteral(slot.Items(), visit)
		}
	}
}

// literalOf returns a known string or number as plainLiteral spells it, and "" for anything else.
func literalOf(v *model.Value) string {
	switch {
	case v.Known && v.Kind == model.String:
		return quoted(v.Text)
	case v.Known && v.Kind == model.Number:
		return plainLiteral(v.Text)
	}
	return ""
}

// reportValue marks a value of entry where it is written, or else its key.
func (s *scan) reportValue(entry *rules.Entry, v *model.Value, e Effect) {
	s.report(v.At, e).Otherwise = entry.KeyAt
}
