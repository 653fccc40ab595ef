// Package urn tells which URN a resource of a model has, and which old URNs it takes over through its
// aliases. It follows the engine's pkg/resource/deploy/step_generator.go, and knows no language.
package urn

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// URN is urn:pulumi:STACK::PROJECT::PARENTS$TYPE::NAME. Two that are == are the Same if they are Exact.
type URN struct {
	Stack, Project Pattern
	// Parents are the types of the ancestors from the outermost, each followed by "$". The root stack is left out.
	Parents    Pattern
	Type, Name Pattern
}

// Unknown is a URN of which nothing is known.
var Unknown = URN{Any, Any, Any, Any, Any}

// The symbols for the stack and the project that a program runs as.
var (
	ThisStack   = Symbol("stack")
	ThisProject = Symbol("project")
)

const (
	scheme    = "urn:pulumi:"
	rootStack = "pulumi:pulumi:Stack"
)

// Of returns the URN of r.
func Of(r *model.Resource) URN {
	name := PatternOf(r.Name)
	if r.Name != nil && r.Name.Output {
		name = Any
	}
	return URN{ThisStack, ThisProject, parentsOf(r, nil), typeOf(r), name}
}

func typeOf(r *model.Resource) Pattern {
	if r.Type != nil && r.Type.Token != "" {
		return Literal(r.Type.Token)
	}
	return PatternOf(r.Token)
}

// parentsOf returns the Parents of r. below are its descendants on the way here: in a loop that makes each
// resource the parent of the next, a resource is among its own parents.
func parentsOf(r *model.Resource, below []*model.Resource) Pattern {
	if slices.Contains(below, r) {
		return Any
	}
	under := func(parent *model.Resource) Pattern {
		return parentsOf(parent, append(below, r)).Concat(typeOf(parent), Literal("$"))
	}
	if parent := Parent(r); parent != nil {
		return under(parent)
	}
	o := r.Options.Option("parent")
	if o.IsAbsent() {
		return Pattern{}
	}
	if o.Unknown || o.Unset || len(below) > maxChoiceDepth {
		return Any
	}
	// Parents of one type give one URN.
	var parents Pattern
	for i, v := range o.Values {
		if v.Kind != model.Reference || v.Resource == nil {
			return Any
		}
		one := under(v.Resource)
		if i > 0 && one != parents {
			return Any
		}
		parents = one
	}
	return parents
}

// maxChoiceDepth bounds the search among several possible parents, which multiply at each level.
const maxChoiceDepth = 3

// Parent returns the one parent that r always has, or nil.
func Parent(r *model.Resource) *model.Resource {
	if r.Parent != nil {
		return r.Parent
	}
	return r.Options.Option("parent").Resource()
}

// Parse reads the text of a URN. It returns Unknown for any other text.
func Parse(text Pattern) URN {
	rest, ok := strings.CutPrefix(text.text, scheme)
	fields := strings.SplitN(rest, "::", 4)
	if !ok || len(fields) < 4 || slices.ContainsFunc(fields, func(f string) bool { return strings.Count(f, mark)%2 == 1 }) {
		return Unknown
	}
	u := URN{Stack: Pattern{fields[0]}, Project: Pattern{fields[1]}, Parents: Any, Type: Any, Name: Pattern{fields[3]}}
	if types, known := (Pattern{fields[2]}).Constant(); known {
		i := strings.LastIndexByte(types, '$') + 1
		u.Parents, u.Type = Literal(types[:i]), Literal(types[i:])
	}
	return u
}

func (u URN) parts() [5]Pattern { return [5]Pattern{u.Name, u.Type, u.Parents, u.Project, u.Stack} }

// Exact reports whether u has no gap, so that it is one URN in each run.
func (u URN) Exact() bool {
	parts := u.parts()
	return !slices.ContainsFunc(parts[:], func(p Pattern) bool { return !p.Exact() })
}

// Compare says whether u and other are one URN.
func (u URN) Compare(other URN) (relation Relation) {
	theirs := other.parts()
	for i, part := range u.parts() {
		if relation = max(relation, part.Compare(theirs[i])); relation == Different {
			break
		}
	}
	return relation
}

// Substitute replaces each symbol by what value returns for it.
func (u URN) Substitute(value func(symbol string) Pattern) URN {
	return URN{u.Stack.Substitute(value), u.Project.Substitute(value), u.Parents.Substitute(value), u.Type.Substitute(value), u.Name.Substitute(value)}
}

// Text returns u as one string.
func (u URN) Text() Pattern {
	separator := Literal("::")
	return Literal(scheme).Concat(u.Stack, separator, u.Project, separator, u.Parents, u.Type, separator, u.Name)
}

// String spells the unknown parts in braces.
func (u URN) String() string { return u.Text().String() }

// Child returns the URN of a resource whose parent has the URN u.
func (u URN) Child(typ, name Pattern) URN {
	if u.isRootStack() {
		return URN{u.Stack, u.Project, Pattern{}, typ, name}
	}
	return URN{u.Stack, u.Project, u.Parents.Concat(u.Type, Literal("$")), typ, name}
}

func (u URN) isRootStack() bool { return u.Parents == Pattern{} && u.Type == Literal(rootStack) }
