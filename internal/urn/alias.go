package urn

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Matched returns the old URN that a resource has taken over through an alias, and whether it has. The URN is
// Unknown if that cannot be told. A nil Matched says that no resource has.
type Matched func(*model.Resource) (URN, bool)

// Aliases returns the old URNs that the engine looks for, in this order, if the state lacks the URN of r: those
// of its own aliases and of its SDK's, and then those that it inherits. Children inherit only the alias of a
// parent that matched.
//
// An alias that is only partly known has gaps, up to Unknown. One that r may lack is listed all the same.
// Transformations, which can add aliases, are not taken into account.
func Aliases(r *model.Resource, matched Matched) []URN {
	if matched == nil {
		matched = func(*model.Resource) (URN, bool) { return URN{}, false }
	}
	own := Of(r)
	aliases := declared(r, own, matched)
	if r.Type != nil {
		for _, token := range r.Type.Aliases {
			earlier := own
			earlier.Type = Literal(token)
			aliases = append(aliases, earlier)
		}
	}
	heirs := append([]URN{own}, aliases...)
	for _, parent := range possibleParents(r) {
		if was, ok := matched(parent); ok {
			for _, child := range heirs {
				aliases = append(aliases, Inherited(child, Of(parent).Name, was))
			}
		}
	}
	var distinct []URN
	for _, u := range aliases {
		if !slices.Contains(distinct, u) {
			distinct = append(distinct, u)
		}
	}
	return distinct
}

func possibleParents(r *model.Resource) (parents []*model.Resource) {
	if parent := Parent(r); parent != nil {
		return []*model.Resource{parent}
	}
	for _, v := range r.Options.Option("parent").Values {
		if v.Kind == model.Reference && v.Resource != nil {
			parents = append(parents, v.Resource)
		}
	}
	return parents
}

// Inherited returns the alias that a child gets from a parent which is now named parentName, and had the URN
// parentWas. If the child's name starts with the parent's, the parent's old name takes the place of that.
func Inherited(child URN, parentName Pattern, parentWas URN) URN {
	name := child.Name
	if parentName.Compare(parentWas.Name) != Same {
		switch rest, starts := name.CutPrefix(parentName); starts {
		case Same:
			name = parentWas.Name.Concat(rest)
		case Incomparable:
			name = Any
		}
	}
	u := parentWas.Child(child.Type, name)
	u.Stack, u.Project = ThisStack, ThisProject
	return u
}

// declared returns the URNs of the aliases option of r, whose URN is own.
func declared(r *model.Resource, own URN, matched Matched) (aliases []URN) {
	o := r.Options.Option("aliases")
	if o.Unknown {
		return []URN{Unknown}
	}
	for _, list := range o.Values {
		if list.Kind != model.List || list.Open {
			return []URN{Unknown}
		}
		for _, item := range list.Items {
			for _, alias := range item.Cases() {
				aliases = append(aliases, collapse(alias, own, matched)...)
			}
		}
	}
	return aliases
}

// collapse returns the URNs that one alias can stand for. What it leaves out is as in own.
func collapse(alias *model.Value, own URN, matched Matched) []URN {
	switch {
	case alias.Kind == model.Null:
		return nil
	case alias.Kind == model.String:
		return []URN{Parse(PatternOf(alias))}
	case alias.Kind != model.Object || alias.Class != "Alias" || alias.Open:
		return []URN{Unknown}
	}
	field := func(key string, current Pattern) Pattern {
		f := alias.Field(key)
		if f == nil {
			return current
		}
		p := current
		for i, v := range f.Value.Cases() {
			one := current
			if v.Kind != model.Null {
				one = cmp.Or(PatternOf(v), current)
			}
			if i == 0 && f.Certain {
				p = one
			}
			p = p.Or(one)
		}
		return p
	}
	typ, name := field("type_", own.Type), field("name", own.Name)
	root := URN{field("stack", own.Stack), field("project", own.Project), Pattern{}, typ, name}

	var urns []URN
	parent := alias.Field("parent")
	if parent == nil || !parent.Certain {
		// Under a parent, the stack and the project are the parent's.
		if urns = []URN{root}; own.Parents != (Pattern{}) {
			urns = []URN{{own.Stack, own.Project, own.Parents, typ, name}}
		}
	}
	if parent == nil {
		return urns
	}
	for _, v := range parent.Value.Cases() {
		if was := oldParent(v, matched); v.Kind == model.Null || was.isRootStack() {
			urns = append(urns, root)
		} else {
			urns = append(urns, was.Child(typ, name))
		}
	}
	return urns
}

// oldParent returns the URN that the parent of an alias stands for: a resource, its urn output, or the text of a URN.
func oldParent(v *model.Value, matched Matched) URN {
	if v.Resource == nil || v.Kind != model.Reference && v.Property != "urn" {
		return Parse(PatternOf(v))
	}
	if was, ok := matched(v.Resource); ok {
		return was
	}
	return Of(v.Resource)
}
