package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// classAttribute returns what def.name can be.
func (r *Resolver) classAttribute(def *syntax.ClassDef, name string) []Value {
	sym := r.inherited(def, name)
	if sym == nil {
		values := r.libraryAttribute(r.class(def), name, false)
		if r.SourceOf(def).Assigns(name) {
			return union(values, r.storedOnClass(def, name))
		}
		return values
	}
	values := each(r.symbolValues(sym), func(v Value) []Value {
		if f, ok := v.(UserFunc); ok {
			f.Bound = r.methodKind(f.Def) == classMethod
			return []Value{f}
		}
		return []Value{v}
	})
	if _, isMethod := sym.binds[0].(*syntax.FuncDef); !isMethod {
		return union(values, r.storedOnClass(def, name))
	}
	return values
}

// storedOnClass returns what assignments outside the class body, as in Settings.page = None, give def.name.
func (r *Resolver) storedOnClass(def *syntax.ClassDef, name string) []Value {
	return each(r.class(def).lineage, func(owner *syntax.ClassDef) []Value {
		return each(r.classUses(owner).attributes[name], func(a *syntax.Attribute) []Value {
			if !IsTarget(a) {
				return nil
			}
			return union(r.targetValues(a), unknown)
		})
	})
}

// libraryAttribute returns what a class inherits from pulumi or from an SDK.
func (r *Resolver) libraryAttribute(c *class, name string, onInstance bool) []Value {
	switch {
	case c.resource != nil && onInstance && name == "__init__":
		if c.foreign != nil {
			return unknown // a mixin may take the arguments first
		}
		return []Value{Member{c.resource}}
	case c.resource != nil && onInstance:
		return r.Attribute(Instance{Resource: c.resource}, name)
	case c.component && onInstance && name == "urn":
		return []Value{Data{catalog.String, true}}
	case c.component && (name == "__init__" || name == "register_outputs"):
		return []Value{Core{"ComponentResource." + name}}
	}
	return unknown
}

// superAttribute returns what super().name can be in a method of def. With several bases, that
// depends on the subclass.
func (r *Resolver) superAttribute(def *syntax.ClassDef, name string) []Value {
	type question struct {
		*syntax.ClassDef
		name string
	}
	return remember(r, question{def, name}, unknown, func() []Value {
		return each(r.family(def), func(actual *syntax.ClassDef) []Value {
			c := r.class(actual)
			sym := r.firstDefinition(c.lineage[slices.Index(c.lineage, def)+1:], name)
			switch {
			case sym == nil:
				return r.libraryAttribute(c, name, true)
			case r.mayPreempt(c, sym.scope.node.(*syntax.ClassDef)):
				return union(r.throughInstance(sym), unknown)
			}
			return r.throughInstance(sym)
		})
	})
}

// throughInstance returns what a class-level name gives when it is read from an instance.
func (r *Resolver) throughInstance(sym *symbol) []Value {
	if def, ok := sym.binds[0].(*syntax.FuncDef); ok && r.methodKind(def) == property {
		return r.returnValues(def)
	}
	return each(r.symbolValues(sym), func(v Value) []Value {
		if f, ok := v.(UserFunc); ok {
			f.Bound = r.methodKind(f.Def) != staticMethod
			return []Value{f}
		}
		return []Value{v}
	})
}

// instanceAttribute returns what x.name can be when x is an instance of def or of a subclass.
func (r *Resolver) instanceAttribute(def *syntax.ClassDef, name string) []Value {
	type question struct {
		*syntax.ClassDef
		name string
	}
	return remember(r, question{def, name}, unknown, func() []Value {
		var set valueSet
		isMethod := false
		for _, actual := range r.family(def) {
			if sym := r.inherited(actual, name); sym != nil {
				_, isDef := sym.binds[0].(*syntax.FuncDef)
				isMethod = isMethod || isDef
				set.add(r.throughInstance(sym)...)
			}
			set.add(r.constructorValues(actual, name)...)
			set.add(r.storedOnClass(actual, name)...)
		}
		if isMethod {
			return set.list
		}
		uses := r.instanceUses(def)
		for _, attribute := range uses.attributes[name] {
			if IsTarget(attribute) {
				set.add(r.targetValues(attribute)...)
			}
		}
		if len(set.list) == 0 {
			set.add(r.libraryAttribute(r.class(def), name, true)...)
			set.add(r.hookResults(def, "__getattr__")...)
		}
		// Code out of sight can store anything, but leaves a resource's attributes alone.
		escapes, isResource := uses.escapesFor(name), r.class(def).component || r.class(def).resource != nil
		if len(escapes) > 0 && !isResource || slices.ContainsFunc(escapes, storesByName) {
			set.add(Unknown{})
		}
		set.add(each(escapes, func(use Use) []Value { return r.setByName(use, name) })...)
		values := set.list
		for _, annotation := range r.fieldAnnotations(def, name) {
			values = r.withDeclared(values, annotation)
		}
		return values
	})
}

// storesByName recognises setattr(x, ...), vars(x) and x.__dict__.
func storesByName(use Use) bool {
	switch parent := use.Node.Parent().(type) {
	case *syntax.Attribute:
		return parent.Attr.Text == "__dict__"
	case *syntax.Arg:
		call, ok := parent.Parent().(*syntax.Call)
		return ok && argIndex(parent) == 0 && (lastName(call.Func) == "setattr" || lastName(call.Func) == "vars")
	}
	return false
}

// setByName returns what a use of an instance can store under name, if it is setattr or __dict__.
func (r *Resolver) setByName(use Use, name string) []Value {
	if attribute, ok := use.Node.Parent().(*syntax.Attribute); ok && storesByName(use) {
		return []Value{Optional{attribute}}
	}
	if arg, ok := use.Node.Parent().(*syntax.Arg); ok && storesByName(use) {
		call := arg.Parent().(*syntax.Call)
		if given, isText := r.StringValue(Argument(call, 1, "")); !isText || given == name {
			return r.ArgumentValues(call, 2, "")
		}
	}
	return nil
}

// constructorValues returns what the calls of a dataclass pass for one of its fields.
func (r *Resolver) constructorValues(def *syntax.ClassDef, name string) []Value {
	made := r.Constructor(def)
	index := made.field(name)
	if index < 0 {
		return nil
	}
	calls := r.classUses(def).calls
	values := each(calls, func(call *syntax.Call) []Value {
		if !made.positional && Argument(call, 0, "") != nil {
			return unknown
		}
		return r.passed(call, index, name)
	})
	if len(calls) == 0 {
		values = unknown
	}
	return union(values, r.declaredNone(made.Fields[index].Annotation))
}
