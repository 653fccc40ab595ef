package eval

import (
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
	PropsCall // the __init__ of ComponentResource, which has neither a Member nor Params
)

// Callee is the part of an SDK that a call runs.
type Callee struct {
	Kind   CallKind
	Member catalog.Member  // the *Resource, *Function or *Object
	Params *catalog.Object // the inputs that it takes as keywords; nil for a get that takes none
}

// Callee returns the resource, get, function or Args class that call certainly runs, or nil.
func (r *Resolver) Callee(call *syntax.Call) *Callee { return r.calleeOf(r.Value(call.Func)) }

func (p *Program) calleeOf(v Value) *Callee {
	type query struct{ Value }
	switch v := v.(type) {
	case Getter:
		return Cached(p, query{v}, func() *Callee { return &Callee{GetCall, v.Resource, v.Resource.Getter().State} })
	case UserClass:
		// class Logs(Bucket) without an __init__ of its own takes what Bucket takes.
		bases := filter(p.Bases(v.Def), func(base Value) bool { _, own := base.(UserClass); return !own })
		if base, ok := only[Member](bases); ok && p.Constructor(v.Def) == nil && len(v.Def.Decorators) == 0 {
			if _, ok := base.Member.(*catalog.Resource); ok {
				return p.calleeOf(base)
			}
		}
	case Member:
		return Cached(p, query{v}, func() *Callee {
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
			return nil
		})
	}
	return nil
}

// IsArgsClass reports whether programs call o to build an input.
func IsArgsClass(o *catalog.Object) bool {
	return o.Role == catalog.Input || o.Role == catalog.ResourceInputs
}

// ArgsClass returns the Args class that e is a call of by name, or nil.
func (r *Resolver) ArgsClass(e syntax.Expr) *catalog.Object {
	call, ok := e.(*syntax.Call)
	if !ok || r.namesResourceOrFunction(call.Func) {
		return nil
	}
	m, _ := only[Member](r.libraryName(call.Func))
	class, _ := m.Member.(*catalog.Object)
	if class == nil || !IsArgsClass(class) {
		return nil
	}
	return class
}

// namesResourceOrFunction recognises such a member of an SDK's module without loading it.
func (r *Resolver) namesResourceOrFunction(e syntax.Expr) bool {
	attribute, ok := e.(*syntax.Attribute)
	if !ok {
		return false
	}
	owner, _ := only[Member](r.libraryName(attribute.Value))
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
		if i := arg.Position(); i >= 0 && i < len(f.Params) {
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
