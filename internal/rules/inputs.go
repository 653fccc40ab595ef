package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Inputs is the values of a program, each with the type that its place expects. It is for one goroutine.
//
// Objects, Entries and Slots list what there is to judge at any depth, outermost first. The inside
// of a value that several like calls share is listed for the first of them alone; a rule that compares
// it with the rest of its call goes down from Calls.
type Inputs struct {
	Program *model.Program
	Calls   []*Call
	Objects []*Object
	Entries []*Entry
	Slots   []*Slot

	options Options
	entered map[descent]bool
	listed  map[place]bool // where the Objects are made
	habits  map[string]int // see habitOf
}

// descent is what decides the findings inside a value.
type descent struct {
	value       *model.Value
	property    *catalog.Property
	depth       int
	member      catalog.Member
	translation Translation
	state       [5]bool
}

// Descend pairs the values of program with the types of the catalog.
func Descend(program *model.Program, o Options) *Inputs {
	in := &Inputs{Program: program, options: o, entered: map[descent]bool{}, listed: map[place]bool{}}
	for _, resource := range program.Resources {
		if resource.Type != nil && resource.Inputs != nil {
			in.addCall(in.resourceCall(resource))
		}
	}
	for _, invoke := range program.Invokes {
		if invoke.Function != nil && invoke.Inputs != nil {
			in.addCall(in.invokeCall(invoke))
		}
	}
	// An outer value is made after those inside it, and tells more about them.
	for _, fragment := range slices.Backward(program.Fragments) {
		in.addFragment(fragment)
	}
	in.entered, in.listed = nil, nil
	return in
}

func (in *Inputs) addCall(c *Call) {
	in.Calls = append(in.Calls, c)
	in.addObject(c.Keywords)
	for _, s := range c.Args {
		in.addInside(s)
	}
}

func (in *Inputs) addFragment(fragment *model.Fragment) {
	c := &Call{in: in, extent: fragment.Value.At}
	for _, s := range c.root(Unsent).slots(fragment.Value, fragment.Value.At, []*catalog.Type{fragment.Type}) {
		switch o := s.Object(); {
		case !in.listed[placeOf(s.Value.At)]:
			in.addInside(s)
		case o != nil && o.Keywords: // the constructor raises, whatever becomes of the object later
			in.Objects = append(in.Objects, o)
			in.Entries = append(in.Entries, o.Entries...)
		}
	}
}

func (in *Inputs) addObject(o *Object) {
	in.Objects = append(in.Objects, o)
	for _, e := range o.Entries {
		if !e.muted {
			in.Entries = append(in.Entries, e)
			in.addSlots(e.Values())
		}
	}
}

func (in *Inputs) addSlots(slots []*Slot) {
	for _, s := range slots {
		if !s.muted {
			in.Slots = append(in.Slots, s)
			in.addInside(s)
		}
	}
}

func (in *Inputs) addInside(s *Slot) {
	if s.muted || s.Value.Kind != model.Object && s.Value.Kind != model.List {
		return
	}
	key := descent{
		value: s.Value, depth: s.Depth, member: s.Call.Member, translation: s.Translation,
		state: [...]bool{s.Call.MayOnlyRead, s.Call.Transformed, s.Call.strict, s.tentative, s.Alternative},
	}
	if s.Entry != nil {
		key.property = s.Entry.Property()
	}
	if in.entered[key] {
		return
	}
	in.entered[key] = true
	if o := s.Object(); o == nil {
		in.addSlots(s.Items())
	} else if !o.muted {
		in.addObject(o)
	}
	in.listed[placeOf(s.Value.At)] = true
}

// Find returns the values at a path of properties, such as "rules.action.type", in every resource or
// invoke with this token.
func (in *Inputs) Find(token, path string) (slots []*Slot) {
	for _, c := range in.Calls {
		if c.Token() == token {
			for _, o := range c.Inputs() {
				slots = append(slots, o.Find(path)...)
			}
		}
	}
	return slots
}

// fitting returns where the objects and keys are written that suit a place which they are sent to.
func (in *Inputs) fitting() map[place]bool {
	fitting := map[place]bool{}
	for _, s := range in.Slots {
		if s.Call.Site == nil || s.Value.Kind != model.Object {
			continue
		}
		if o := s.Object(); o != nil && o.fits() || o == nil && slices.ContainsFunc(s.Types, takesAnyKey) {
			fitting[placeOf(s.Value.At)] = true
		}
	}
	for _, e := range in.Entries {
		if e.Owner.Call.Site != nil && !e.IsUnknown() {
			fitting[placeOf(e.KeyAt)] = true
		}
	}
	delete(fitting, place{})
	return fitting
}
