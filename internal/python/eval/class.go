package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// class is what a class statement and its bases say. Every flag but dataclass is inherited.
type class struct {
	// lineage is the class and its bases in the program, in the order in which names are looked up.
	lineage  []*syntax.ClassDef
	resource *catalog.Resource // the SDK resource that it extends
	// foreign is a base, decorator or hook out of sight, which may do anything with an instance.
	foreign syntax.Node

	component, dataclass, namedTuple, typedDict bool
	provider                                    bool // a dynamic provider
	intercepted                                 bool // something besides __init__ gets the constructor's arguments
	enforced                                    bool // annotations are checked at run time
}

func (r *Resolver) class(def *syntax.ClassDef) *class {
	type question *syntax.ClassDef
	return remember(r, question(def), &class{lineage: []*syntax.ClassDef{def}, foreign: def}, func() *class {
		c := &class{lineage: []*syntax.ClassDef{def}}
		for _, base := range def.Bases {
			if base.Keyword.Text != "total" {
				r.inherit(c, base.Value)
			}
			c.intercepted = c.intercepted || base.Keyword.Text == "metaclass" && c.foreign == syntax.Node(base.Value)
		}
		for _, decorator := range def.Decorators {
			switch name := r.decoratorName(decorator); {
			case name == "dataclasses.dataclass":
				c.dataclass = true
			case strings.HasPrefix(name, "pydantic."):
				c.enforced = true
			case name != "typing.final":
				c.foreign, c.intercepted = decorator, true
			}
		}
		for _, hook := range []string{"__setattr__", "__getattribute__", "__new__", "__init_subclass__"} {
			if sym := r.scopeIn(def).symbols[hook]; sym != nil && len(sym.binds) > 0 {
				c.foreign, c.intercepted = sym.binds[0], c.intercepted || hook == "__new__"
			}
		}
		return c
	})
}

func (r *Resolver) inherit(c *class, base syntax.Expr) {
	named := base
	if generic, ok := base.(*syntax.Subscript); ok {
		named = generic.Value
	}
	switch v := r.Value(named).(type) {
	case UserClass:
		parent := r.class(v.Def)
		// A base that two parents share comes after both.
		c.lineage = slices.DeleteFunc(c.lineage, func(d *syntax.ClassDef) bool { return d != c.lineage[0] && slices.Contains(parent.lineage, d) })
		c.lineage = append(c.lineage, parent.lineage...)
		c.component, c.enforced = c.component || parent.component, c.enforced || parent.enforced
		c.namedTuple, c.typedDict = c.namedTuple || parent.namedTuple, c.typedDict || parent.typedDict
		c.provider, c.intercepted = c.provider || parent.provider, c.intercepted || parent.intercepted
		if parent.resource != nil {
			c.resource = parent.resource
		}
		if parent.foreign != nil {
			c.foreign = parent.foreign
		}
		return
	case Core:
		if v.Name == "ComponentResource" {
			c.component = true
			return
		}
		c.provider = c.provider || strings.HasSuffix(v.Name, "dynamic.ResourceProvider")
	case Member:
		if resource, ok := v.Member.(*catalog.Resource); ok {
			c.resource = resource
			return
		}
	case External:
		switch v.Name {
		case "object", "abc.ABC", "abc.ABCMeta", "typing.Generic":
			return
		case "typing.NamedTuple":
			c.namedTuple = true
			return
		case "typing.TypedDict":
			c.typedDict = true
			return
		}
		c.enforced = c.enforced || strings.HasPrefix(v.Name, "pydantic")
	case nil:
		c.provider = c.provider || slices.ContainsFunc(r.Values(named), r.isProviderClass)
	}
	c.foreign = base
}

// Lineage returns def and its bases in the program, in the order in which names are looked up. The
// caller must not change the slice.
func (r *Resolver) Lineage(def *syntax.ClassDef) []*syntax.ClassDef { return r.class(def).lineage }

// IsComponent reports whether def extends pulumi.ComponentResource.
func (r *Resolver) IsComponent(def *syntax.ClassDef) bool { return r.class(def).component }

// mayPreempt reports whether c has something out of sight, such as a mixin, that may get a call
// before the method that c inherits from owner does.
func (r *Resolver) mayPreempt(c *class, owner *syntax.ClassDef) bool {
	return c.foreign != r.class(owner).foreign
}

// decoratorName returns the library name of a decorator, called or not, or "".
func (r *Resolver) decoratorName(decorator syntax.Expr) string {
	if call, ok := decorator.(*syntax.Call); ok {
		decorator = call.Func
	}
	external, _ := r.Value(decorator).(External)
	return external.Name
}

// classOf returns the class whose body holds the def fn, or nil.
func classOf(fn syntax.Node) *syntax.ClassDef {
	if _, isDef := fn.(*syntax.FuncDef); !isDef {
		return nil
	}
	for n := fn.Parent(); n != nil; n = n.Parent() {
		switch n := n.(type) {
		case *syntax.ClassDef:
			return n
		case *syntax.FuncDef:
			return nil
		}
	}
	return nil
}

// inherited returns the class-level variable or method that def.name finds, or nil.
func (r *Resolver) inherited(def *syntax.ClassDef, name string) *symbol {
	return r.firstDefinition(r.class(def).lineage, name)
}

func (r *Resolver) firstDefinition(lineage []*syntax.ClassDef, name string) *symbol {
	for _, def := range lineage {
		if sym := r.scopeIn(def).symbols[name]; sym != nil && len(sym.binds) > 0 {
			return sym
		}
	}
	return nil
}

// Constructor says what a call of a class of the program does with its arguments: it runs Init, or
// else sets Fields, as a dataclass does. Both are nil when neither is in sight.
type Constructor struct {
	Init   *syntax.FuncDef
	Fields []*syntax.AnnAssign
	// positional says that Fields is the order of positional arguments too.
	positional bool
}

// Constructor returns what calling def runs.
func (r *Resolver) Constructor(def *syntax.ClassDef) Constructor {
	c := r.class(def)
	for i, owner := range c.lineage {
		if sym := r.scopeIn(owner).symbols["__init__"]; sym != nil && len(sym.binds) > 0 {
			init, _ := sym.binds[len(sym.binds)-1].(*syntax.FuncDef)
			return Constructor{Init: init}
		}
		if r.class(owner).dataclass || c.namedTuple || c.typedDict || c.enforced {
			return r.fieldsOf(c.lineage[i:])
		}
	}
	return Constructor{}
}

func (r *Resolver) fieldsOf(lineage []*syntax.ClassDef) Constructor {
	made := Constructor{positional: true}
	for _, def := range slices.Backward(lineage) {
		tree := r.SourceOf(def).Tree
		if c := r.class(def); !c.dataclass && !c.namedTuple && !c.typedDict && !c.enforced {
			continue
		}
		for _, word := range []string{"kw_only", "KW_ONLY", "init="} {
			made.positional = made.positional && !strings.Contains(tree.Text(def), word)
		}
		for _, stmt := range def.Body {
			field, ok := stmt.(*syntax.AnnAssign)
			if !ok || fieldName(field) == "" || strings.Contains(tree.Text(field.Annotation), "ClassVar") {
				continue
			}
			if strings.Contains(tree.Text(field.Annotation), "InitVar") {
				return Constructor{}
			}
			if i := made.field(fieldName(field)); i >= 0 {
				made.Fields[i] = field
			} else {
				made.Fields = append(made.Fields, field)
			}
		}
	}
	return made
}

func (c Constructor) field(name string) int {
	return slices.IndexFunc(c.Fields, func(f *syntax.AnnAssign) bool { return fieldName(f) == name })
}

func fieldName(field *syntax.AnnAssign) string {
	if name, ok := field.Target.(*syntax.Name); ok {
		return name.Text
	}
	return ""
}
