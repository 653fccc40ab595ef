package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// Entry is one keyword or key of an Object.
type Entry struct {
	*model.Field
	Owner      *Object
	Properties []*catalog.Property // what it sets in each of the owner's Candidates that has it

	arrival
	values []*Slot
}

func (e *Entry) judgeArrival() {
	o := e.Owner
	e.arrival = o.arrival
	if covers(o.callExtent(), e.KeyAt) && (e.Certain || o.Keywords || o.isInCall()) {
		return
	}
	e.tentative = e.tentative || !e.Certain
	switch {
	case o.Call.strict || !e.Certain && isEscaped(o.Value):
		e.muted = true
	case !e.IsUnknown():
	case !e.Certain && !e.isTypo() && !o.Call.in.options.Syntax.IsAdded(e.Field):
		e.muted = true // a key of the program's own, which it takes out where that matters
	case e.tentative:
		e.dropIfFitting(e.KeyAt)
	}
}

// callExtent returns the innermost call, of an SDK or of an Args class, that o is the keywords of or is passed to.
func (o *Object) callExtent() model.Location {
	if o.Value.Args != nil {
		return o.Value.At
	}
	return o.extent
}

// Property returns the first of Properties, or nil.
func (e *Entry) Property() *catalog.Property {
	if len(e.Properties) == 0 {
		return nil
	}
	return e.Properties[0]
}

// Values returns the values that e can have.
func (e *Entry) Values() []*Slot {
	if e.values != nil {
		return e.values
	}
	o := e.Owner
	s := Slot{Call: o.Call, Entry: e, Translation: o.Translation, arrival: e.arrival, extent: o.callExtent()}
	if o.Value.Args != nil && o.Call.Resource != nil && s.Translation == InUnion {
		s.Translation = Translated // an Args object knows the types of its fields
	}
	isInput := o.Entry == nil && o.Call.Site != nil
	s.inDocument = o.inDocument || isInput && slices.ContainsFunc(e.Properties, takesDocument)
	types := make([]*catalog.Type, len(e.Properties))
	for i, property := range e.Properties {
		types[i] = property.Type
	}
	e.values = s.slots(e.Value, e.ValueAt, types)
	return e.values
}

// takesDocument reports whether an input takes JSON text or an object in its stead, as a policy does.
// The provider passes on whatever the object holds, and its type is only a guide.
func takesDocument(input *catalog.Property) bool {
	return slices.ContainsFunc(input.Type.Members, func(t *catalog.Type) bool { return t.Kind == catalog.KindString }) && proseOf(input).takesText
}

// IsGiven reports whether e is there on every path, with a value that is known to be no null.
func (e *Entry) IsGiven() bool {
	return e != nil && e.Certain && lists.All(e.Value.Cases(), func(v *model.Value) bool {
		return v.Kind != model.Null && (v.Kind != model.Unknown || v.Output)
	})
}

// IsNull reports whether the value of e is null on every path, so that it is not sent.
func (e *Entry) IsNull() bool { return isNull(e.Value) }

// IsUnknown reports whether e certainly names nothing that its owner can have.
func (e *Entry) IsUnknown() bool {
	o := e.Owner
	if len(e.Properties) > 0 || slices.ContainsFunc(o.Candidates, func(t *catalog.Object) bool { return t.Irregular }) {
		return false
	}
	return !o.IsCall() || !slices.Contains(o.Call.otherKeywords(), e.Key)
}

// isTypo reports whether the key is a letter or two away from a property of its owner.
func (e *Entry) isTypo() bool {
	return slices.ContainsFunc(e.Owner.Candidates, func(t *catalog.Object) bool { return slices.ContainsFunc(t.Properties, e.misspells) })
}

func (e *Entry) misspells(p *catalog.Property) bool {
	return suggest.FoldedDistance(e.Key, p.Name) <= min(2, len(p.Name)/3)
}

// Path returns the snake_case names from the call down to e, as Object.Find takes them.
func (e *Entry) Path() string {
	name := e.Key
	if property := e.Property(); property != nil {
		name = property.Name
	}
	if above := e.Owner.Entry; above != nil {
		return above.Path() + "." + name
	}
	return name
}
