package refactor

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/preserve"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// Refusal returns why no new text could be safe, or nil. Rename can still refuse a particular one.
func (n *Name) Refusal() error {
	_, err := n.plan("new")
	return err
}

// Rename returns the edits that put to in place of the text, with the aliases.
func (n *Name) Rename(to string) (Edits, error) {
	switch {
	case strings.Contains(to, "::"):
		return nil, errors.New(`"::" separates the parts of a URN`)
	case n.IsToken() && strings.Contains(to, "$"):
		return nil, errors.New(`"$" separates the types in a URN`)
	case withoutMarks.Replace(to) != to || strings.ContainsFunc(to, func(c rune) bool { return c < ' ' }):
		return nil, errors.New("the new name has a character that cannot be printed")
	}
	if fields := placeholder.FindAllString(n.written(), -1); !n.part.Format && fields != nil && !slices.Equal(fields, placeholder.FindAllString(to, -1)) {
		return nil, fmt.Errorf("the text is a template, so the new one needs the same fields: %s", strings.Join(fields, ", "))
	}
	p, err := n.plan(to)
	if err != nil {
		return nil, err
	}
	return p.finish()
}

// placeholder matches a field of "%" or of str.format, and what is left of an unfinished one.
var placeholder = regexp.MustCompile(`%(\([^)]*\))?[-#0 +*.\d]*[a-zA-Z%]?|\{[^{}]*\}|[{}]`)

// written returns the text as it stands in the file.
func (n *Name) written() string {
	return n.program.SourceOf(n.literal).Tree.Source[n.Span.Start:n.Span.End]
}

// renaming is the plan of one rename.
type renaming struct {
	*plan
	*Name
	edit text.Edit // to the literal
}

func (n *Name) plan(to string) (*plan, error) {
	if err := n.checkReach(); err != nil {
		return nil, err
	}
	written, err := n.spelled(to)
	if err != nil {
		return nil, err
	}
	rn := &renaming{newPlan(n.program), n, text.Edit{Span: n.Span, Text: written}}
	rn.writer(n.literal).Add(rn.edit)
	groups, err := rn.groups()
	if err != nil {
		return nil, err
	}
	for _, g := range groups {
		if err := rn.alias(g); err != nil {
			return nil, refuse(n.program, g.slot.Call, "%s needs an alias, but %s", preserve.Describe(withoutMarksIn(g.resources[0])), err)
		}
	}
	return rn.plan, nil
}

// spelled returns to as it is written between the quotes. Text that has escapes already is edited as it is written.
func (n *Name) spelled(to string) (string, error) {
	old := n.written()
	quoted := syntax.Quote(to, n.part.Quote[0])
	written := quoted[1 : len(quoted)-1]
	switch {
	case strings.Contains(old, `\`) && !n.part.Raw || n.part.Format && strings.ContainsAny(old, "{}"):
		return to, nil
	case n.part.Raw && written != to:
		return "", errors.New("the new name cannot be written in a raw string")
	case n.part.Format:
		return spell.InFormat(to, n.part.Quote[0]), nil
	}
	return written, nil
}

// group is the resources that get their alias in one call.
type group struct {
	slot      spell.Slot
	resources []*model.Resource
}

func addTo(groups []*group, slot spell.Slot, r *model.Resource) []*group {
	i := slices.IndexFunc(groups, func(g *group) bool { return g.slot.Call == slot.Call })
	if i < 0 {
		return append(groups, &group{slot, []*model.Resource{r}})
	}
	groups[i].resources = append(groups[i].resources, r)
	if slot.IsSpread() {
		groups[i].slot = slot
	}
	return groups
}

func (rn *renaming) groups() (groups []*group, err error) {
	for _, r := range rn.resources {
		if preserve.IsRead(r) || !eval.IsMarked(r.Token) && inherits(r, r.Name) {
			continue
		}
		slot, err := rn.slotOf(r)
		if err != nil {
			return nil, refuse(rn.program, spell.Node(r.Made), "%s needs an alias, but %s", preserve.Describe(withoutMarksIn(r)), err)
		}
		groups, rn.aliased[identify(r)] = addTo(groups, slot, r), true
	}
	return groups, nil
}

// inherits reports whether the engine finds what a name of r was by itself: it is the name of r's parent, and
// then something that does not change.
func inherits(r *model.Resource, name *model.Value) bool {
	parent := urn.Parent(r)
	if parent == nil || preserve.IsRead(parent) || !eval.IsMarked(parent.Name) {
		return false
	}
	extends := func(name, prefix *model.Value) bool {
		rest, starts := urn.PatternOf(name).CutPrefix(urn.PatternOf(prefix))
		if !eval.IsMarked(prefix) {
			return !eval.IsMarked(name)
		}
		return starts == urn.Same && withoutMarks.Replace(rest.String()) == rest.String()
	}
	names, prefixes := name.Cases(), parent.Name.Cases()
	return !slices.ContainsFunc(names, func(name *model.Value) bool {
		return !slices.ContainsFunc(prefixes, func(prefix *model.Value) bool { return extends(name, prefix) })
	}) && !slices.ContainsFunc(prefixes, func(prefix *model.Value) bool {
		return !slices.ContainsFunc(names, func(name *model.Value) bool { return extends(name, prefix) })
	})
}

// slotOf chooses between the call of a class of the program, and the super().__init__ in it.
func (rn *renaming) slotOf(r *model.Resource) (spell.Slot, error) {
	base, err := spell.BaseSlot(rn.program, r)
	made, _ := r.Made.Node.(*syntax.Call)
	if eval.IsMarked(r.Token) || made == nil || r.Made.Node == r.At.Node || !slices.ContainsFunc(made.Args, func(arg *syntax.Arg) bool {
		return rn.marking.FlowStep(arg.Value) != nil
	}) {
		return base, err
	}
	slot, unusable := spell.InstanceSlot(rn.program, r)
	if unusable == nil && slot.Name == nil && (!unmark(r.Name).Known || !rn.makesOnly(made, r)) {
		return base, err // only there is the whole name at hand
	}
	return slot, unusable
}

// makesOnly reports whether each resource that call makes, in any program, has the name of r.
func (rn *renaming) makesOnly(call *syntax.Call, r *model.Resource) bool {
	for _, m := range slices.Concat(rn.marking.Models, rn.Models(rn.SourceOf(call))) {
		if slices.ContainsFunc(m.Resources, func(other *model.Resource) bool {
			return other.Made.Node == any(call) && unmark(other.Name).Pattern() != unmark(r.Name).Pattern()
		}) {
			return false
		}
	}
	return true
}

func (rn *renaming) alias(g *group) error {
	w, isToken := rn.writer(g.slot.Call), eval.IsMarked(g.resources[0].Token)
	old, when, err := rn.former(g, isToken)
	if err != nil {
		return err
	}
	alias := spell.Alias{Name: old}
	if isToken {
		alias = spell.Alias{Type: old}
	}
	aliases, err := rn.withVariants(g, alias, when != "")
	if err != nil {
		return err
	}
	w.AddOptions(g.slot, spell.Options{Aliases: aliases, When: when})
	return nil
}
