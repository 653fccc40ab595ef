package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Value is one thing that an expression can be. Values are comparable. The exported ones are what
// queries answer with: there, all the objects that one expression makes are one value.
type Value interface{ isValue() }

type (
	// Unknown is a value from code that is not evaluated. One that is Declared stands beside the values
	// that its annotation gives, which a rule may take at their word.
	Unknown struct{ Declared bool }
	// Optional is None, with the place that shows that the value can be None, as config.get("k") does.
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
	// AnyOutput is a pulumi.Output whose type the catalog does not give. It is made At a place, which may be nil.
	AnyOutput struct{ At syntax.Node }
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

	// Literal is a value that the program spells out: a constant, string, list, dict, comprehension or
	// operation, or a call of an Args class or of a builtin that makes a list or a dict.
	Literal struct{ Expr syntax.Expr }

	// UserModule is a module of the program. Path lacks the ".py"; Source is nil for a folder
	// without __init__.py.
	UserModule struct {
		Path   string
		Source *index.Source
	}
	// UserFunc is a *syntax.FuncDef or *syntax.Lambda. Bound says that its first parameter is taken.
	UserFunc struct {
		Def   syntax.Node
		Bound bool
	}
	// UserClass is a class of the program.
	UserClass struct{ Def *syntax.ClassDef }
	// UserInstance is an instance of a class of the program.
	UserInstance struct{ Def *syntax.ClassDef }

	// implicit is a container that no expression spells out, such as **kwargs or a pair of d.items().
	implicit struct {
		at   syntax.Node
		role string
		kind kind
	}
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
func (implicit) isValue()     {}

// Params returns the parameters that a call of f fills, which leaves out a bound self.
func (f UserFunc) Params() []*syntax.Param {
	params := syntax.ParamsOf(f.Def)
	if f.Bound && len(params) > 0 && params[0].Kind != syntax.VarArgs {
		return params[1:]
	}
	return params
}

// IsUnknown reports whether v is Unknown, Declared or not.
func IsUnknown(v Value) bool {
	switch v.(type) {
	case Unknown, stackValue:
		return true
	}
	return false
}

// NoneOrigin returns the place that shows that v is or can be None, or nil.
func NoneOrigin(v Value) syntax.Node {
	switch v := v.(type) {
	case Optional:
		return v.Origin
	case Literal:
		if syntax.IsNone(v.Expr) {
			return v.Expr
		}
	}
	return nil
}

func isNone(v Value) bool { return NoneOrigin(v) != nil }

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
	return filter(values, func(v Value) bool { return !isNone(v) })
}

// IsLog reports whether a name in the pulumi package is one of its functions for logging.
func IsLog(name string) bool {
	return slices.Contains([]string{"debug", "info", "warn", "error", "log.debug", "log.info", "log.warn", "log.error"}, name)
}
