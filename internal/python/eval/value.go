package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Value is something that an expression can be. Values are comparable.
type Value interface{ isValue() }

type (
	// Unknown is a value out of sight.
	Unknown struct{}
	// Optional marks that the program shows that the value can be None, as config.get("k") does.
	// It stands beside the other values.
	Optional struct{ Origin syntax.Node }
	// Plain is some value that is neither None nor an Output, such as the result of str(x).
	Plain struct{}

	// Member is a module, class or function of an SDK.
	Member struct{ catalog.Member }
	// Core is a dotted name in the pulumi package, such as "Output.secret"; "" is the package.
	Core struct{ Name string }
	// External is a builtin or a dotted name in any other library, such as "json.dumps".
	External struct{ Name string }

	// Instance is a resource. Call made it, and is nil when only an annotation says so.
	Instance struct {
		Resource *catalog.Resource
		Call     *syntax.Call
	}
	// Getter is a resource class's get.
	Getter struct{ Resource *catalog.Resource }
	// Data is an output of a resource or the result of a function, or a part of one. Output
	// says whether it is still wrapped in a pulumi.Output.
	Data struct {
		Type   *catalog.Type
		Output bool
	}
	// AnyOutput is a pulumi.Output whose type the catalog does not give. Call made it, or is nil.
	AnyOutput struct{ Call *syntax.Call }
	// EnumMember is one value of an SDK's enum.
	EnumMember struct {
		Enum *catalog.Enum
		Name string
	}
	// CoreInstance is an instance of a class of the pulumi package, such as Config.
	CoreInstance struct {
		Name string
		Call *syntax.Call
	}

	// Literal is a value that the program spells out: a constant, string, display, comprehension
	// or operation, or a call of an Args class or of a builtin that makes a list or a dict.
	Literal struct{ Expr syntax.Expr }

	// UserModule is a module of the program. Path lacks the ".py"; Source is nil for a folder
	// without __init__.py.
	UserModule struct {
		Path   string
		Source *Source
	}
	// UserFunc is a *syntax.FuncDef or *syntax.Lambda. Bound says that its first parameter is taken.
	UserFunc struct {
		Def   syntax.Node
		Bound bool
	}
	// UserClass is a class of the program.
	UserClass struct{ Def *syntax.ClassDef }
	// UserInstance is an instance of a class of the program, or of a subclass.
	UserInstance struct{ Def *syntax.ClassDef }

	// superOf is super() in a method of the class.
	superOf struct{ def *syntax.ClassDef }
	// preset is what a call of functools.partial makes.
	preset struct{ call *syntax.Call }
	// pair is an element of d.items(), enumerate(x) or zip(x, y).
	pair struct{ call *syntax.Call }
)

func (Unknown) isValue()      {}
func (Optional) isValue()     {}
func (Plain) isValue()        {}
func (Member) isValue()       {}
func (Core) isValue()         {}
func (External) isValue()     {}
func (Instance) isValue()     {}
func (Getter) isValue()       {}
func (Data) isValue()         {}
func (AnyOutput) isValue()    {}
func (EnumMember) isValue()   {}
func (CoreInstance) isValue() {}
func (Literal) isValue()      {}
func (UserModule) isValue()   {}
func (UserFunc) isValue()     {}
func (UserClass) isValue()    {}
func (UserInstance) isValue() {}
func (superOf) isValue()      {}
func (preset) isValue()       {}
func (pair) isValue()         {}

var unknown = []Value{Unknown{}}

func isConst(e syntax.Expr, kind syntax.ConstKind) bool {
	c, ok := e.(*syntax.Const)
	return ok && c.Kind == kind
}

// IsNone reports whether e is the literal None.
func IsNone(e syntax.Expr) bool { return isConst(e, syntax.None) }

// NoneOrigin returns the place that shows that v is or can be None, or nil.
func NoneOrigin(v Value) syntax.Node {
	switch v := v.(type) {
	case Optional:
		return v.Origin
	case Literal:
		if IsNone(v.Expr) {
			return v.Expr
		}
	}
	return nil
}

// IsOutput reports whether v is a pulumi.Output.
func IsOutput(v Value) bool {
	switch v := v.(type) {
	case AnyOutput:
		return true
	case Data:
		return v.Output
	}
	return false
}

// ResourceOf returns the class of v if it is a resource, also one that is an output of a component.
func ResourceOf(v Value) *catalog.Resource {
	switch v := v.(type) {
	case Instance:
		return v.Resource
	case Data:
		resource, _ := v.Type.Member().(*catalog.Resource)
		return resource
	}
	return nil
}

// WithoutNone returns values less those that only say that it can be None.
func WithoutNone(values []Value) []Value {
	isNone := func(v Value) bool { return NoneOrigin(v) != nil }
	if !slices.ContainsFunc(values, isNone) {
		return values
	}
	return slices.DeleteFunc(slices.Clone(values), isNone)
}

// maxScalars is how many different strings and numbers a set of values keeps; the rest become
// Plain. It keeps a helper with thousands of callers from costing each of them thousands of steps.
const maxScalars = 16

// valueSet collects values without repeats, in order.
type valueSet struct {
	list    []Value
	seen    map[Value]bool
	scalars int
}

func (s *valueSet) add(values ...Value) {
	for _, v := range values {
		if s.has(v) {
			continue
		}
		if isScalar(v) {
			if s.scalars++; s.scalars > maxScalars {
				s.add(Plain{})
				continue
			}
		}
		s.list = append(s.list, v)
		if s.seen != nil {
			s.seen[v] = true
		}
	}
}

func (s *valueSet) has(v Value) bool {
	if s.seen == nil {
		if len(s.list) < 16 {
			return slices.Contains(s.list, v)
		}
		s.seen = map[Value]bool{}
		for _, v := range s.list {
			s.seen[v] = true
		}
	}
	return s.seen[v]
}

func isScalar(v Value) bool {
	literal, _ := v.(Literal)
	switch e := literal.Expr.(type) {
	case *syntax.Str:
		return true
	case *syntax.Const:
		return e.Kind != syntax.None
	}
	return false
}

// each gathers f's answers for all of items.
func each[T any](items []T, f func(T) []Value) []Value {
	if len(items) == 1 {
		return f(items[0])
	}
	var set valueSet
	for _, item := range items {
		set.add(f(item)...)
	}
	return set.list
}

func union(sets ...[]Value) []Value {
	return each(sets, func(values []Value) []Value { return values })
}
