package outputs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Path leads from a project's outputs to one of them, or to something inside one.
type Path []string

// The steps of a Path that are no names.
const (
	Item    = "\x00item" // any item of a list
	AnyName = "\x00any"  // a name that is computed
)

// String spells p as a program would read it: vpc["subnets"][…].
func (p Path) String() string {
	var b strings.Builder
	for i, step := range p {
		switch {
		case step == Item || step == AnyName:
			b.WriteString("[…]")
		case i == 0:
			b.WriteString(step)
		default:
			b.WriteString("[" + strconv.Quote(step) + "]")
		}
	}
	return b.String()
}

// With returns p with one more step.
func (p Path) With(step string) Path { return append(slices.Clip(p), step) }

// MayEqual reports whether two paths can lead to one place.
func (p Path) MayEqual(other Path) bool {
	return slices.EqualFunc(p, other, func(a, b string) bool { return a == b || a == AnyName || b == AnyName })
}

// Definition is a place where a program gives an output, or a key inside one, its value.
type Definition struct {
	// Name is Item for an item of a list, and AnyName if it is computed.
	Name   string
	At     model.Location // where the name is written; may be zero
	Value  *model.Value
	Export *model.Export
	Secret bool // it lies in a secret
	// Conditional says that some stacks may lack it, and Unreached that no stack is seen to have it.
	Conditional, Unreached bool

	computed pattern
}

// Scope is what can be read at one level: the outputs of a project, or the keys of a dict in them.
type Scope struct {
	Definitions []Definition
	// Open says that there may be other names than those of Definitions.
	Open bool
}

// Outputs returns what p exports, in any of its stacks.
func (p *Project) Outputs() Scope {
	return p.outputs.Get(func() Scope {
		models, complete := p.Load()
		s := Scope{Open: !complete}
		for _, m := range models {
			s.Open = s.Open || m.Limit != nil
			for _, e := range m.Exports {
				s.addExport(e, m.Partial)
			}
		}
		return s
	})
}

func (s *Scope) addExport(e *model.Export, partial bool) {
	for _, name := range e.Name.Cases() {
		d := Definition{
			Name: stepOf(name), At: name.At, Value: e.Value, Export: e,
			Conditional: !e.When.Certain() || e.Name.Kind == model.Choice, Unreached: partial || e.Unreached,
		}
		if d.Name == AnyName || d.Name == Item {
			d.Name, d.At, d.computed, s.Open = AnyName, e.NameAt, patternOf(name, nil), true
		}
		s.Definitions = append(s.Definitions, d)
	}
}

func stepOf(name *model.Value) string {
	if known, ok := name.Constant(); ok {
		return known
	} else if name.Kind == model.Number {
		return Item
	}
	return AnyName
}

// At returns the scope inside what path leads to. That of anything but a dict or a list is open and empty.
func (s Scope) At(path Path) Scope {
	for _, step := range path {
		inner := Scope{Open: s.Open || step == AnyName}
		for _, d := range s.Definitions {
			if d.Name == step || step == AnyName {
				inner.addParts(d)
			}
		}
		inner.Open = inner.Open || len(inner.Definitions) == 0
		s = inner
	}
	return s
}

func (s *Scope) addParts(whole Definition) {
	s.Open = s.Open || whole.Value == nil
	for _, v := range whole.Value.Cases() {
		part := Definition{Export: whole.Export, Conditional: whole.Conditional || whole.Value.Kind == model.Choice, Unreached: whole.Unreached}
		part.Secret = whole.Secret || v.Secret
		isDict := v.Kind == model.Object && v.Args == nil && v.Class == ""
		s.Open = s.Open || v.Open || !isDict && v.Kind != model.List && v.Kind != model.Null
		if isDict {
			for _, f := range v.Fields {
				d := part
				d.Name, d.At, d.Value, d.Conditional = f.Key, f.KeyAt, f.Value, part.Conditional || !f.Certain
				s.Definitions = append(s.Definitions, d)
			}
		} else if v.Kind == model.List {
			for _, item := range v.Items {
				part.Name, part.Value = Item, item
				s.Definitions = append(s.Definitions, part)
			}
		}
	}
}

// Named returns the definitions of a name.
func (s Scope) Named(name string) (definitions []Definition) {
	for _, d := range s.Definitions {
		if d.Name == name {
			definitions = append(definitions, d)
		}
	}
	return definitions
}

// Computing returns the definitions whose names are computed in a way that looks like name, as f"{role}_arn" does.
func (s Scope) Computing(name string) []Definition {
	return slices.DeleteFunc(s.Named(AnyName), func(d Definition) bool { return !d.computed.hasText() || !d.computed.matches(name) })
}

// Lacks reports whether it is certain that no stack has anything under name.
func (s Scope) Lacks(name string) bool { return !s.Open && len(s.Named(name)) == 0 }

// Names returns each name that some stack is seen to have, once, in the order of the program.
func (s Scope) Names() (names []string) {
	for _, d := range s.Definitions {
		if d.Name != Item && d.Name != AnyName && !d.Unreached && !slices.Contains(names, d.Name) {
			names = append(names, d.Name)
		}
	}
	return names
}
