package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// Object is named values that fill an object type: the keywords of a Call, an Args object or a dict.
type Object struct {
	*Slot
	Candidates []*catalog.Object // the types that it can be; more than one in a union
	Keywords   bool              // its keys are the keywords of a call, which raises for a wrong one
	Entries    []*Entry

	arrival
}

func newObject(s *Slot, types []*catalog.Object, keywords bool) *Object {
	o := &Object{Slot: s, Candidates: types, Keywords: keywords, arrival: s.arrival}
	entries := make([]Entry, len(s.Value.Fields))
	o.Entries = make([]*Entry, len(entries))
	for i, f := range s.Value.Fields {
		entries[i] = Entry{Field: f, Owner: o, Properties: o.lookup(f.Key)}
		o.Entries[i] = &entries[i]
	}
	switch {
	case keywords:
	case o.isForOtherPlace():
		o.muted = true
	case o.tentative && !o.isInCall() && !o.fits():
		o.dropIfFitting(s.Value.At)
	}
	for _, e := range o.Entries {
		e.judgeArrival()
	}
	return o
}

// isForOtherPlace recognises a dict that is one of several values, and is nothing like its type: another
// entry of a table, or the {} that stands in until there is a real value.
func (o *Object) isForOtherPlace() bool {
	if len(o.Entries) == 0 {
		return len(o.Cases()) > 1 || o.optional && !o.isInCall()
	}
	return (o.Alternative || o.optional) && !o.isInCall() && lists.All(o.Entries, func(e *Entry) bool { return e.IsUnknown() && !e.isTypo() })
}

func (o *Object) fits() bool {
	return !slices.ContainsFunc(o.Entries, (*Entry).IsUnknown) && (!o.IsComplete() || len(o.Missing()) == 0)
}

// IsCall reports whether o is the Keywords of its Call.
func (o *Object) IsCall() bool { return o.Keywords && o.Value.Args == nil }

// Location returns the call or the literal that makes o.
func (o *Object) Location() model.Location {
	if o.IsCall() {
		return o.Call.Site.At
	}
	return o.Value.At
}

// lookup returns the property that key names in each of the Candidates that has one.
func (o *Object) lookup(key string) (found []*catalog.Property) {
	for _, t := range o.Candidates {
		var property *catalog.Property
		switch {
		case o.Call.in.Program.WireNames:
			if property = t.ByWire(key); property != nil {
				found = append(found, property)
			}
			continue
		case o.IsCall():
			property = t.ByKeyword(key)
		case o.Keywords:
			property = t.ByName(key)
		default:
			property = t.ByKey(key)
		}
		if property == nil && !o.Keywords {
			property = byDashedName(t, key)
		}
		if property = cmp.Or(property, ByComputedName(t, key)); property != nil {
			found = append(found, property)
		}
	}
	return found
}

// byDashedName returns the property that name spells as the cloud's own API does. A schema cannot
// have dashes in a name, so its wire name has underscores, and the provider takes both.
func byDashedName(o *catalog.Object, name string) *catalog.Property {
	return o.ByWire(strings.ReplaceAll(name, "-", "_"))
}

// ByComputedName returns the property that name may be the snake_case name of, if the names of o are
// computed from a schema: they may differ from the SDK's around digits and acronyms.
func ByComputedName(o *catalog.Object, name string) *catalog.Property {
	if pkg := catalog.PackageOf(o); pkg == nil || !pkg.FromSchema || hasCapital(name) {
		return nil
	}
	for _, property := range o.Properties {
		if suggest.Fold(property.Wire) == suggest.Fold(name) {
			return property
		}
	}
	return nil
}

func hasCapital(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool { return 'A' <= r && r <= 'Z' })
}

// Get returns the entry for the property with this snake_case name, however its key is spelled, or nil.
func (o *Object) Get(name string) *Entry {
	for _, e := range slices.Backward(o.Entries) {
		if property := e.Property(); property != nil && property.Name == name {
			return e
		}
	}
	return nil
}

// Find returns the values at a path of snake_case names, such as "rules.action.type". Lists and maps on
// the way stand for their elements.
func (o *Object) Find(path string) (slots []*Slot) {
	name, rest, nested := strings.Cut(path, ".")
	e := o.Get(name)
	if e == nil {
		return nil
	}
	if !nested {
		return e.Values()
	}
	queue := slices.Clone(e.Values())
	for i := 0; i < len(queue); i++ {
		if inner := queue[i].Object(); inner != nil {
			slots = append(slots, inner.Find(rest)...)
		} else if queue[i].Types[0].Kind != catalog.KindAny {
			queue = append(queue, queue[i].Items()...)
		}
	}
	return slots
}

// Has reports whether o may set property.
func (o *Object) Has(property *catalog.Property) bool {
	return slices.ContainsFunc(o.Entries, func(e *Entry) bool { return slices.Contains(e.Properties, property) })
}

// IsComplete reports whether a property that o lacks is really not given, for something that is managed.
func (o *Object) IsComplete() bool {
	c := o.Call
	switch {
	case o.Value.Open:
		return false
	case c.in.options.Syntax.IsMerged(o) && (c.strict || o.tentative && slices.ContainsFunc(o.Entries, (*Entry).IsUnknown)):
		return false // what it takes in may be meant for another call
	case o.Value.Args != nil:
		return true
	case o.IsCall():
		return !c.MayOnlyRead && len(c.Args) == 0
	}
	return !c.MayOnlyRead && !c.Transformed
}

// Missing returns the required properties that o lacks whichever of its Candidates it is meant to be.
// One that a misspelled key is probably meant for is left to that key's finding.
func (o *Object) Missing() (missing []*catalog.Property) {
	lacks := func(p *catalog.Property) bool { return o.requires(p) && !o.Has(p) }
	for _, p := range o.Candidates[0].Properties {
		if lacks(p) &&
			lists.All(o.Candidates, func(t *catalog.Object) bool { same := t.ByWire(p.Wire); return same != nil && lacks(same) }) &&
			!slices.ContainsFunc(o.Entries, func(e *Entry) bool { return e.IsUnknown() && e.misspells(p) }) {
			missing = append(missing, p)
		}
	}
	return missing
}

func (o *Object) requires(p *catalog.Property) bool {
	switch {
	case !p.Required:
		return false
	case o.Value.Args != nil:
		return true
	case o.Keywords && p.Const != "":
		return false
	}
	return p.Default == "" && !p.EnvDefault
}

// Subject names what o fills, for a message.
func (o *Object) Subject() string {
	switch {
	case o.IsCall():
		return o.Call.Name()
	case !o.Keywords && o.Entry != nil && o.Entry.Property() != nil:
		return o.Call.in.nameOf(o.Entry.Property())
	}
	return o.Candidates[0].Name
}

// isEscaped reports whether unknown code may have changed all of v.
func isEscaped(v *model.Value) bool {
	return v.Open && lists.All(v.Fields, func(f *model.Field) bool { return !f.Certain && f.Value.Kind == model.Unknown })
}
