package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Value returns what e is, or nil when that is unknown or there are several answers.
func (r *Resolver) Value(e syntax.Expr) Value {
	if values := r.Values(e); len(values) == 1 && !IsUnknown(values[0]) {
		return values[0]
	}
	return nil
}

// Values returns everything that e can be. The caller must not change the slice.
func (r *Resolver) Values(e syntax.Expr) []Value {
	if e == nil {
		return unknown
	}
	if isLiteral(e) {
		return set{Literal{e}}
	}
	if !r.strict {
		if vals := r.libraryName(e); vals != nil {
			return vals
		}
	}
	if vals := r.recorded(e); vals != nil {
		return vals
	}
	if root := syntax.RootName(e); root != nil && r.SourceOf(e) != nil {
		return each(r.Denotes(e, e), func(v Value) set {
			if _, ok := v.(typeAlias); ok {
				return unknown
			}
			return set{v}
		})
	}
	return unknown
}

// libraryName returns what a dotted name stands for if the imports alone show that to be in an SDK or
// another library, and else nil. So completion and hover of such names wait for no evaluation.
func (r *Resolver) libraryName(e syntax.Expr) set {
	switch e := e.(type) {
	case *syntax.Name:
		s := r.SourceOf(e)
		if s == nil || s.Symbol(e) == nil {
			return nil
		}
		vals, known := r.library[s.Symbol(e)]
		if !known {
			if vals = r.Denotes(e, e); !isLibrary(vals) || len(vals) > 1 {
				vals = nil
			}
			r.library[s.Symbol(e)] = vals
		}
		return vals
	case *syntax.Attribute:
		owners := r.libraryName(e.Value)
		if owners == nil {
			if root := syntax.RootName(e); root != nil && r.isImported(root) {
				if vals := r.Denotes(e, e); isLibrary(vals) {
					return vals
				}
			}
			return nil
		}
		if m, ok := only[Member](owners); ok && isProviderConfig(m) {
			return nil
		}
		return each(owners, func(v Value) set { return libraryAttribute(v, e.Attr.Text) })
	}
	return nil
}

func (r *Resolver) isImported(name *syntax.Name) bool {
	s := r.SourceOf(name)
	return s != nil && s.Symbol(name) != nil && slices.ContainsFunc(s.Symbol(name).Binds, func(bind syntax.Node) bool {
		_, ok := bind.(*syntax.Alias)
		return ok
	})
}

// Occasions returns what e has been at each time that it was evaluated, with the repeats left out. All of
// Values may be possible, while one of these is certain on the call path that it comes from.
func (r *Resolver) Occasions(e syntax.Expr) (occasions [][]Value) {
	all := r.Values(e)
	if len(all) < 2 || isLiteral(e) || r.recorded(e) == nil {
		return [][]Value{all}
	}
	f := r.factsOf(r.SourceOf(e))
	return append(slices.Clip(f.occasions.Get(f.mergeOccasions)[int32(e.Serial())]), all)
}

// StringValue returns the text of e if it is a plain string literal.
func (r *Resolver) StringValue(e syntax.Expr) (string, bool) {
	if s, ok := e.(*syntax.Str); ok {
		return r.SourceOf(s).Tree.StringValue(s)
	}
	return "", false
}

// IsDict reports whether v is a dict that the program makes.
func (r *Resolver) IsDict(v Value) bool {
	if made, ok := v.(implicit); ok {
		return made.kind == dictKind
	}
	literal, _ := v.(Literal)
	switch e := literal.Expr.(type) {
	case *syntax.Dict:
		return true
	case *syntax.Comp:
		return e.Kind == syntax.DictComp
	case *syntax.Call, *syntax.Binary:
		return r.object(v).isDict
	}
	return false
}

// Elements returns what the lists can hold.
func (r *Resolver) Elements(lists []Value) []Value { return r.Within(lists, anyElement) }

// Within returns what lies at path in the containers. A value that is no Output stands for itself inside one.
// The contents are known for containers that reach an SDK or have an Args object, and for what is in those.
func (r *Resolver) Within(containers []Value, path *Step) []Value {
	for ; path != nil; path = path.Next {
		seen := map[Value]bool{}
		var step func(v Value) set
		step = func(v Value) set {
			if path.Kind == InOutput && IsOutput(v) {
				if d, ok := v.(Data); ok {
					return set{Data{Type: d.Type}}
				} else if seen[v] {
					return nil
				}
				seen[v] = true
				return orUnknown(each(r.parts(v, *path), step))
			}
			switch d, isData := v.(Data); {
			case path.Kind == InOutput:
				return set{v}
			case isNone(v):
				return nil
			case isData && d.Type.Elem != nil:
				return set{Data{d.Type.Elem, d.Output}}
			case madeAt(v) == nil || IsOutput(v):
				return unknown
			}
			return r.parts(v, *path)
		}
		containers = each(containers, step)
	}
	return containers
}

func (r *Resolver) parts(container Value, step Step) set {
	var found builder
	for _, note := range r.object(container).parts {
		if note.kind == step.Kind && step.mayBe(Step{Index: int(note.index), Key: note.key, Known: note.known}) {
			found.addOne(note.part)
		}
	}
	return found.list
}

// ResourcesWith returns the classes of the resources that are made with a ResourceOptions call, as it is or merged with others.
func (r *Resolver) ResourcesWith(options *syntax.Call) (classes []*catalog.Resource) {
	if outer, ok := options.Parent().Parent().(*syntax.Call); ok {
		if callee := r.Callee(outer); callee != nil && (callee.Kind == ResourceCall || callee.Kind == GetCall) {
			return []*catalog.Resource{callee.Member.(*catalog.Resource)}
		}
	}
	eachOnce(r.factsOf(r.SourceOf(options)).logs, func(l *log) []optionsNote { return l.options }, func(n optionsNote) {
		if n.options == options {
			classes = append(classes, n.class)
		}
	})
	return classes
}

// Pickled returns the classes, defs and lambdas of s whose code, and not just their name, is sent to the
// engine with a dynamic provider, in order: providers in an entry point or inside a function, and what
// a provider's constructor is given.
func (r *Resolver) Pickled(s *index.Source) (found []syntax.Node) {
	eachOnce(r.factsOf(s).logs, func(l *log) []syntax.Node { return l.pickled }, func(code syntax.Node) {
		// Pulumi.yaml can name any file as the entry point.
		if s.ScopeIn(code).Parent.Parent != nil || isLambda(code) || imports.IsMain(s.Path) || r.standsAlone(s) {
			found = append(found, code)
		}
	})
	slices.SortFunc(found, func(a, b syntax.Node) int { return a.Range().Start - b.Range().Start })
	return found
}
