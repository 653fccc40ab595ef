package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Value returns what e is, or nil when that is unknown or there are several answers.
func (r *Resolver) Value(e syntax.Expr) Value {
	if values := r.Values(e); len(values) == 1 && values[0] != (Unknown{}) {
		return values[0]
	}
	return nil
}

// Values returns everything that e can be. The caller must not change the slice.
func (r *Resolver) Values(e syntax.Expr) []Value {
	switch e.(type) {
	case *syntax.Const, *syntax.Str, *syntax.Dict, *syntax.Seq, *syntax.Comp, *syntax.Unary, *syntax.Compare:
		return []Value{Literal{e}}
	}
	if r.depth == maxValueDepth {
		r.cycles++ // as in a circle, the answer depends on which question came first
		return unknown
	}
	r.depth++
	values, _ := once(r, r.values, syntax.IDOf(e), unknown, func() []Value { return r.evaluate(e) })
	r.depth--
	return values
}

// maxValueDepth keeps a long chain of variables or calls from overflowing the stack, which no one
// can recover from.
const maxValueDepth = 10_000

func (r *Resolver) evaluate(e syntax.Expr) []Value {
	switch e := e.(type) {
	case *syntax.Name:
		return r.nameValues(e)
	case *syntax.Attribute:
		values := each(WithoutNone(r.Values(e.Value)), func(v Value) []Value {
			if isProviderConfig(v) {
				return union(r.Attribute(v, e.Attr.Text), []Value{Optional{e}})
			}
			if r.isPatched(v, e) {
				return unknown
			}
			return r.Attribute(v, e.Attr.Text)
		})
		return r.narrowed(e, nil, orUnknown(values))
	case *syntax.Subscript:
		if _, sliced := e.Index.(*syntax.Slice); sliced {
			return []Value{Literal{e}}
		}
		return r.narrowed(e, nil, each(WithoutNone(r.Values(e.Value)), func(v Value) []Value { return r.item(v, e.Index) }))
	case *syntax.Call:
		return r.callValues(e)
	case *syntax.Binary:
		return []Value{Literal{e}}
	case *syntax.IfExp:
		return union(r.Values(e.Then), r.Values(e.Else))
	case *syntax.BoolOp:
		return each(e.Values, func(operand syntax.Expr) []Value {
			if e.Op == "or" && operand != e.Values[len(e.Values)-1] {
				return WithoutNone(r.Values(operand))
			}
			return r.Values(operand)
		})
	case *syntax.Walrus:
		return r.Values(e.Value)
	case *syntax.Lambda:
		return []Value{UserFunc{Def: e}}
	case *syntax.Await:
		return r.Within(r.Values(e.Value), &Step{Kind: InOutput})
	}
	return unknown
}

// isPatched reports whether e's file replaces that attribute of v, where it is a part of an SDK, a
// name in a module or a method.
func (r *Resolver) isPatched(v Value, e *syntax.Attribute) bool {
	stores := r.SourceOf(e).names().stores[e.Attr.Text]
	if len(stores) == 0 {
		return false
	}
	switch v := v.(type) {
	case Member, UserModule:
	case UserInstance:
		if sym := r.inherited(v.Def, e.Attr.Text); sym == nil || classOf(sym.binds[0]) == nil {
			return false
		}
	default:
		return false
	}
	return slices.ContainsFunc(stores, func(store *syntax.Attribute) bool { return slices.Contains(r.Values(store.Value), v) })
}

// isProviderConfig recognises the module whose attributes are a provider's settings, set or not.
func isProviderConfig(v Value) bool {
	m, ok := v.(Member)
	return ok && m.Declared().Name == "config" && m.Declared().Module != nil && m.Declared().Module.Path == ""
}

func orUnknown(values []Value) []Value {
	if len(values) == 0 {
		return unknown
	}
	return values
}

func (r *Resolver) nameValues(name *syntax.Name) []Value {
	sym := r.symbolOf(name)
	if sym == nil {
		return unknown
	}
	if by := setter(name); by != nil {
		if _, alsoRead := by.(*syntax.AugAssign); !alsoRead {
			return r.bindValues(name)
		}
	}
	binds := sym.reaching(name)
	values := each(binds, func(bind syntax.Node) []Value { return r.narrowed(name, bind, r.bindValues(bind)) })
	if sym.scope.isClass() && !slices.ContainsFunc(binds, func(b syntax.Node) bool { return AlwaysBefore(b, name) }) {
		return union(values, r.symbolValues(sym.source.names().module.symbols[sym.name]))
	}
	if sym.scope.parent == nil {
		return r.withImplicit(sym, binds, values)
	}
	return orUnknown(values)
}

// symbolValues returns every value that a variable ever has.
func (r *Resolver) symbolValues(sym *symbol) []Value {
	type question *symbol
	return remember(r, question(sym), unknown, func() []Value {
		values := each(sym.binds, r.bindValues)
		if sym.scope.parent == nil {
			return r.withImplicit(sym, sym.binds, values)
		}
		return orUnknown(values)
	})
}

// withImplicit adds to a module-level name's values what a star import or the builtins give it.
func (r *Resolver) withImplicit(sym *symbol, binds []syntax.Node, values []Value) []Value {
	after := -1
	for _, bind := range binds {
		if after < 0 || boundAt(bind) < after {
			after = boundAt(bind)
		}
	}
	starred, found := r.starValues(sym.source, sym.name, after)
	switch {
	case found:
		return union(values, starred)
	case len(binds) == 0:
		return []Value{External{sym.name}}
	}
	return values
}

func (r *Resolver) lookupValues(s *Source, at *scope, name string) []Value {
	if sym := at.lookup(name); sym != nil {
		return r.symbolValues(sym)
	}
	return r.withImplicit(&symbol{name: name, source: s}, nil, nil)
}

// bindValues returns what a binding sets its name to.
func (r *Resolver) bindValues(bind syntax.Node) []Value {
	switch bind := bind.(type) {
	case *syntax.Alias:
		return r.ImportValues(bind)
	case *syntax.FuncDef:
		return r.defValues(bind)
	case *syntax.ClassDef:
		return []Value{UserClass{bind}}
	case *syntax.Param:
		return r.paramValues(bind)
	case syntax.Expr:
		return r.targetValues(bind)
	}
	return unknown
}

// targetValues returns what is assigned to a name, attribute or item.
func (r *Resolver) targetValues(target syntax.Expr) []Value {
	type question struct{ syntax.Expr }
	values, _ := once(r, r.memo, any(question{target}), any(unknown), func() any { return r.assigned(target) })
	return values.([]Value)
}

func (r *Resolver) assigned(target syntax.Expr) []Value {
	switch by := target.Parent().(type) {
	case *syntax.Assign:
		return r.Values(by.Value)
	case *syntax.AnnAssign:
		if by.Value == nil {
			return nil
		}
		return r.withDeclared(r.Values(by.Value), by.Annotation)
	case *syntax.Walrus:
		return r.Values(by.Value)
	case *syntax.AugAssign:
		return r.augmented(by)
	case *syntax.For:
		return r.Elements(r.Values(by.Iter))
	case *syntax.Clause:
		return r.Elements(r.Values(by.Iter))
	case *syntax.Seq:
		return r.Within(r.targetValues(by), &Step{Kind: InList, Index: position(by, target)})
	case *syntax.Simple:
		return nil
	}
	return unknown
}

// augmented returns what x is after "x += y": the same list or dict, or a new scalar.
func (r *Resolver) augmented(stmt *syntax.AugAssign) []Value {
	var before []Value
	if name, ok := stmt.Target.(*syntax.Name); ok {
		// Another "+=" adds no new list, and asking for its values would go round a loop.
		sym := r.symbolOf(name)
		before = each(sym.binds, func(bind syntax.Node) []Value {
			if _, again := bind.Parent().(*syntax.AugAssign); again {
				return nil
			}
			return r.bindValues(bind)
		})
		if len(before) == 0 {
			return unknown
		}
	}
	return each(WithoutNone(before), func(v Value) []Value {
		if isScalar(v) {
			return []Value{Plain{}}
		}
		return []Value{v}
	})
}

// position returns the index of e in a tuple or a list of targets, or -1 after a star.
func position(seq *syntax.Seq, e syntax.Expr) int {
	for i, elem := range seq.Elems {
		if _, starred := elem.(*syntax.Starred); starred {
			break
		}
		if elem == e {
			return i
		}
	}
	return -1
}

// Attribute returns what v.name can be.
func (r *Resolver) Attribute(v Value, name string) []Value {
	switch v := v.(type) {
	case Member:
		return memberAttribute(v.Member, name)
	case Core:
		return []Value{coreName(v.Name, name)}
	case External:
		return []Value{External{v.Name + "." + name}}
	case Instance:
		if name == "id" && !v.Resource.Component || name == "urn" {
			return []Value{Data{catalog.String, true}}
		}
		return propertyData(v.Resource.Outputs, name, true)
	case Data:
		if resource := ResourceOf(v); resource != nil {
			return r.Attribute(Instance{Resource: resource}, name)
		}
		return propertyData(v.Type.Object(), name, v.Output)
	case UserModule:
		return r.moduleAttribute(v, name)
	case UserClass:
		return r.classAttribute(v.Def, name)
	case UserInstance:
		return r.instanceAttribute(v.Def, name)
	case namespace:
		return r.inNamespace(v, name)
	case superOf:
		return r.superAttribute(v.def, name)
	case Literal:
		return r.Within([]Value{v}, &Step{Kind: InArgs, Key: name, Known: true})
	}
	return unknown
}

func memberAttribute(m catalog.Member, name string) []Value {
	switch m := m.(type) {
	case *catalog.Module:
		if found := m.Lookup(name); found != nil {
			return []Value{Member{found}}
		}
	case *catalog.Resource:
		if name == "get" && !m.Provider && !m.Component {
			return []Value{Getter{m}}
		}
	case *catalog.Enum:
		if slices.ContainsFunc(m.Values, func(v catalog.EnumValue) bool { return v.Name == name }) {
			return []Value{EnumMember{m, name}}
		}
	}
	return unknown
}

func propertyData(o *catalog.Object, name string, output bool) []Value {
	if o != nil {
		if p := o.ByName(name); p != nil {
			return []Value{Data{p.Type, output}}
		}
	}
	return unknown
}

// coreName names a member of the pulumi package without the file that it is declared in, so that
// pulumi.output.Output and pulumi.Output are one value.
func coreName(parent, name string) Core {
	switch {
	case parent == "" && slices.Contains([]string{"output", "resource", "config", "asset", "invoke", "stack_reference"}, name):
		return Core{}
	case parent == "runtime" && name == "stack":
		return Core{parent}
	}
	return Core{strings.TrimPrefix(parent+"."+name, ".")}
}

// StringValue returns the text of e if it is a plain string literal.
func (r *Resolver) StringValue(e syntax.Expr) (string, bool) {
	if s, ok := e.(*syntax.Str); ok {
		return r.SourceOf(s).Tree.StringValue(s)
	}
	return "", false
}
