package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// CallKind tells the calls into an SDK apart.
type CallKind uint8

// The kinds of Callee.
const (
	ResourceCall CallKind = iota
	GetCall
	FunctionCall
	ArgsCall
)

// Callee is the part of an SDK that a call runs.
type Callee struct {
	Kind   CallKind
	Member catalog.Member  // the *Resource, *Function or *Object
	Params *catalog.Object // the inputs that it takes as keywords; nil for a get that takes none
}

// Callee returns the resource, get, function or Args class that call certainly runs, or nil.
func (r *Resolver) Callee(call *syntax.Call) *Callee {
	return r.calleeOf(r.Value(call.Func))
}

func (r *Resolver) calleeOf(v Value) *Callee {
	switch v := v.(type) {
	case Getter:
		return &Callee{GetCall, v.Resource, v.Resource.Getter().State}
	case UserClass:
		// class Logs(Bucket) without an __init__ of its own takes what Bucket takes.
		if c := r.class(v.Def); c.resource != nil && c.foreign == nil && r.inherited(v.Def, "__init__") == nil {
			return r.calleeOf(Member{c.resource})
		}
	case Member:
		switch m := v.Member.(type) {
		case *catalog.Resource:
			return &Callee{ResourceCall, m, m.Inputs}
		case *catalog.Function:
			return &Callee{FunctionCall, m, m.Inputs}
		case *catalog.Object:
			if IsArgsClass(m) {
				return &Callee{ArgsCall, m, m}
			}
		}
	}
	return nil
}

// isStatic reports whether e is a dotted name that starts at no parameter, and ends in no method's
// name. Only such a callee is taken for a class of an SDK, which spares a search at every x.method().
func (r *Resolver) isStatic(e syntax.Expr) bool {
	if attribute, ok := e.(*syntax.Attribute); ok && attribute.Attr.Text == strings.ToLower(attribute.Attr.Text) {
		return false
	}
	root := RootName(e)
	return root != nil && !slices.ContainsFunc(r.SourceOf(root).Binding(root).Binds, func(bind syntax.Node) bool {
		_, isParam := bind.(*syntax.Param)
		return isParam
	})
}

// RootName returns a in a.b.c, or nil.
func RootName(e syntax.Expr) *syntax.Name {
	for {
		switch n := e.(type) {
		case *syntax.Name:
			return n
		case *syntax.Attribute:
			e = n.Value
		default:
			return nil
		}
	}
}

// IsArgsClass reports whether programs call o to build an input.
func IsArgsClass(o *catalog.Object) bool {
	return o.Role == catalog.Input || o.Role == catalog.ResourceInputs
}

// ArgsClass returns the Args class that e is a call of, or nil.
func (r *Resolver) ArgsClass(e syntax.Expr) *catalog.Object {
	if call, ok := e.(*syntax.Call); ok && r.isStatic(call.Func) && !r.namesResourceOrFunction(call.Func) {
		if m, ok := r.Value(call.Func).(Member); ok {
			if o, ok := m.Member.(*catalog.Object); ok && IsArgsClass(o) {
				return o
			}
		}
	}
	return nil
}

// namesResourceOrFunction recognises such a member of an SDK's module without loading it.
func (r *Resolver) namesResourceOrFunction(e syntax.Expr) bool {
	attribute, ok := e.(*syntax.Attribute)
	if !ok {
		return false
	}
	owner, _ := r.Value(attribute.Value).(Member)
	module, ok := owner.Member.(*catalog.Module)
	if !ok {
		return false
	}
	kind := module.Kind(attribute.Attr.Text)
	return kind == catalog.ResourceEntry || kind == catalog.FunctionEntry
}

// Property returns the input that arg sets, or nil.
func (c *Callee) Property(arg *syntax.Arg) *catalog.Property {
	if c.Params == nil || arg.Stars != 0 {
		return nil
	}
	if arg.Keyword.Text != "" {
		return c.Keyword(arg.Keyword.Text)
	}
	if f, ok := c.Member.(*catalog.Function); ok {
		if i := argIndex(arg); i >= 0 && i < len(f.Params) {
			return f.Params[i].Property
		}
	}
	return nil
}

// Keyword returns the input that a keyword of the call names, or nil.
func (c *Callee) Keyword(name string) *catalog.Property {
	switch {
	case c.Params == nil:
		return nil
	case c.Kind == ArgsCall:
		return c.Params.ByName(name)
	}
	return c.Params.ByKeyword(name)
}

// Argument returns the value passed at a position or under a keyword, or nil. Either may be left
// out: an index of -1 or an empty keyword matches nothing.
func Argument(call *syntax.Call, index int, keyword string) syntax.Expr {
	for i, arg := range call.Args {
		if arg.Stars == 1 {
			index = -1
		}
		if arg.Stars == 0 && (arg.Keyword.Text == "" && i == index || keyword != "" && arg.Keyword.Text == keyword) {
			return arg.Value
		}
	}
	return nil
}

// argIndex returns the position of a positional argument, or -1 for a keyword or after a star.
func argIndex(arg *syntax.Arg) int {
	call, _ := arg.Parent().(*syntax.Call)
	if call == nil {
		return -1
	}
	for i, other := range call.Args {
		if other.Stars != 0 || other.Keyword.Text != "" {
			break
		}
		if other == arg {
			return i
		}
	}
	return -1
}
