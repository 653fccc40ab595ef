package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Slot is one value that a property, or an element of it, can have.
type Slot struct {
	Call  *Call
	Entry *Entry // the nearest entry above it, or nil
	Depth int    // how many lists and maps lie between Entry and the value

	Value *model.Value   // no Choice
	At    model.Location // the expression that passes it; may be zero
	// Alternative says that the place can also get another value, which is no null.
	Alternative bool
	// Types are those that it may have: no unions, and Any alone where nothing is known.
	Types       []*catalog.Type
	Translation Translation

	arrival
	choice     *model.Value   // Value, or the Choice that it is a case of
	extent     model.Location // the innermost call around it, of an SDK or of an Args class
	inDocument bool
	optional   bool

	object   *Object
	items    []*Slot
	expanded bool
}

// Translation says what the runtime does with the snake_case keys of a dict.
type Translation uint8

// The kinds of Translation.
const (
	Translated Translation = iota // it knows the type, and sends the wire names
	InUnion                       // it may send them as they are written
	InProvider                    // it sends JSON text, as it is written
	InInvoke                      // it sends them as they are written
	Unsent                        // the value is not seen to reach a call
)

// arrival is how sure it is that a value gets to its place. The evaluation does not see that two tests
// agree, nor which entry of a table an unknown key picks.
type arrival struct {
	muted     bool    // it is probably meant for another place, and is not reported
	tentative bool    // it is meant for another place if it fits there and not here
	unless    []place // the tentative objects and keys on the way that do not fit here
}

func (a *arrival) dropIfFitting(at model.Location) {
	a.unless = append(slices.Clip(a.unless), placeOf(at))
}

// slots returns a copy of s for each case of v, which the expression at passes to a place of one of the types.
func (s Slot) slots(v *model.Value, at model.Location, types []*catalog.Type) []*Slot {
	s.choice, s.At, s.Types, s.Alternative = v, at, alternatives(types), false
	s.object, s.items, s.expanded = nil, nil, false
	if s.Translation == Translated && slices.ContainsFunc(types, func(t *catalog.Type) bool { return t.Kind == catalog.KindUnion }) {
		s.Translation = InUnion
	}
	cases, present := v.Cases(), 0
	for _, c := range cases {
		if c.Kind != model.Null {
			present++
		}
	}
	slots := make([]*Slot, len(cases))
	for i, c := range cases {
		slot := s
		slot.Value, slot.Alternative, slot.optional = c, present > 1, v.Optional || c.Optional
		slot.tentative = s.tentative || slot.Alternative || slot.optional
		slot.muted = s.muted || s.Call.strict && !slot.isInCall()
		slots[i] = &slot
	}
	return slots
}

var anyType = []*catalog.Type{catalog.Any}

func alternatives(types []*catalog.Type) []*catalog.Type {
	if len(types) == 1 && types[0].Kind != catalog.KindUnion {
		return types
	}
	var flat []*catalog.Type
	for _, t := range types {
		flat = append(flat, t.Alternatives()...)
	}
	if len(flat) == 0 || slices.ContainsFunc(flat, func(t *catalog.Type) bool { return t.Kind == catalog.KindAny }) {
		return anyType
	}
	return flat
}

// IsLiteral reports whether the value is written in the expression that passes it.
func (s *Slot) IsLiteral() bool { return covers(s.At, s.Value.At) }

func (s *Slot) isInCall() bool { return covers(s.extent, s.Value.At) }

// subject names the place of s, which has an Entry, at the start of a message.
func (s *Slot) subject() string {
	if s.Depth > 0 {
		return "An element of " + quoted(s.Entry.Key)
	}
	return quoted(s.Entry.Key)
}

// Cases returns all the values that the place of s can get in this call.
func (s *Slot) Cases() []*model.Value { return s.choice.Cases() }

// Object returns the value as an object of the catalog, or nil if it is none or its type is not known.
func (s *Slot) Object() *Object {
	s.expand()
	return s.object
}

// Items returns the elements of a list, or the values of a dict that is no Object.
func (s *Slot) Items() []*Slot {
	s.expand()
	return s.items
}

func (s *Slot) expand() {
	if s.expanded {
		return
	}
	s.expanded = true
	if s.Value.Kind == model.Object {
		if s.object = s.asObject(); s.object != nil {
			return
		}
	}
	inner := *s
	inner.Depth++
	switch s.Value.Kind {
	case model.List:
		types := elementTypes(s.Types, catalog.KindList)
		for i, item := range s.Value.Items {
			s.items = append(s.items, inner.slots(item, s.Call.in.options.Syntax.ItemAt(s.Value, i), types)...)
		}
	case model.Object:
		types := elementTypes(s.Types, catalog.KindMap)
		if slices.ContainsFunc(s.Types, func(t *catalog.Type) bool { return t.Kind == catalog.KindObject }) {
			types = nil
		}
		for _, f := range s.Value.Fields {
			s.items = append(s.items, inner.slots(f.Value, f.ValueAt, types)...)
		}
	}
}

func elementTypes(types []*catalog.Type, kind catalog.Kind) (found []*catalog.Type) {
	for _, t := range types {
		if t.Kind == kind {
			found = append(found, t.Elem)
		}
	}
	return found
}

func (s *Slot) asObject() *Object {
	if s.Value.Args != nil { // it knows its own type, wherever it stands
		return newObject(s, []*catalog.Object{s.Value.Args}, true)
	}
	types := s.Types
	// In place of a list, its keys are still meant for the element.
	forList := len(types) == 1 && types[0].Kind == catalog.KindList
	if forList {
		types = types[0].Elem.Alternatives()
	}
	if s.inDocument || s.Value.Class != "" || slices.ContainsFunc(types, takesAnyKey) {
		return nil
	}
	objects := candidates(types, s.Value)
	if len(objects) == 0 {
		return nil
	}
	o := newObject(s, objects, false)
	if forList && !slices.ContainsFunc(o.Entries, func(e *Entry) bool { return len(e.Properties) > 0 }) {
		return nil
	}
	return o
}

func takesAnyKey(t *catalog.Type) bool {
	return t.Kind == catalog.KindAny || t.Kind == catalog.KindMap || t.Kind == catalog.KindObject && t.Object() == nil
}

// candidates returns the objects among types that no discriminator of dict rules out, or else all.
func candidates(types []*catalog.Type, dict *model.Value) (objects []*catalog.Object) {
	for _, t := range types {
		if o := t.Object(); o != nil && !slices.Contains(objects, o) {
			objects = append(objects, o)
		}
	}
	if len(objects) < 2 {
		return objects
	}
	if fitting := slices.DeleteFunc(slices.Clone(objects), func(o *catalog.Object) bool { return contradicts(dict, o) }); len(fitting) > 0 {
		return fitting
	}
	return objects
}

// contradicts reports whether dict gives one of o's constants or discriminators another value.
func contradicts(dict *model.Value, o *catalog.Object) bool {
	return slices.ContainsFunc(dict.Fields, func(f *model.Field) bool {
		value, known := f.Value.Constant()
		p := o.ByKey(f.Key)
		if !known || p == nil {
			return false
		}
		return p.Const != "" && docs.ChoiceOf(p.Const).Text != value || p.Selectors != nil && !slices.Contains(p.Selectors, value)
	})
}
