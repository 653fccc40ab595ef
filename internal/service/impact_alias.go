package service

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/impact"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// spareTrials is what the aliases may cost when they are only offered, on top of evaluating each stack once more.
const spareTrials = 5000

// trialCost weighs the evaluation of some stacks, in resources.
func trialCost(updates []*update) (cost int) {
	for _, u := range updates {
		cost += 50 + u.Compared + len(u.Uncompared)
	}
	return cost
}

// addAliases gives the findings of recreated resources their fixes. A fix counts only if the edited program,
// evaluated again, keeps the resource in every stack that it is tried on, and harms no other.
func (c *comparer) addAliases() {
	var fixable []*ImpactFinding
	left := spareTrials + trialCost(c.updates)
	for _, f := range c.Findings {
		if slices.ContainsFunc(f.causes, func(one cause) bool { return one.Move == nil }) {
			continue
		}
		if cost := trialCost(f.updates()); c.options.Fix || cost <= left {
			fixable, left = append(fixable, f), left-cost
		} else {
			f.NoAlias = "it is worked out only with --fix, since there is much to try"
		}
	}
	parallel.For(len(fixable), func(i int) {
		f := fixable[i]
		var err error
		if fault := Guard(func() { f.Alias, err = c.aliasFor(f) }); cmp.Or(fault, err) != nil {
			f.NoAlias = cmp.Or(fault, err).Error()
		}
	})
}

func (f *ImpactFinding) updates() (updates []*update) {
	for _, one := range f.causes {
		if !slices.Contains(updates, one.update) {
			updates = append(updates, one.update)
		}
	}
	return updates
}

// aliasFor prefers an edit that keeps all the resources of f. One that keeps some is a step, after which the
// others have a finding of their own.
func (c *comparer) aliasFor(f *ImpactFinding) (*Change, error) {
	first := f.causes[0]
	if file := c.now.YAMLOf(first.new.Program); file != nil {
		return c.yamlAlias(f, file)
	}
	var ways []spell.AliasEdit
	var failure error
	for _, old := range []*model.Resource{inAnyStack(first.Old, first.stack, len(f.updates())), first.Old} {
		was := spell.Former{Resource: old, Name: first.Move.Name, Type: first.Move.Type, Parent: first.Move.Parent, NowParent: first.Move.FormerParent}
		more, err := spell.AliasEdits(first.new.entry().Program, first.New, was)
		failure = cmp.Or(failure, err)
		for _, way := range more {
			if !slices.ContainsFunc(ways, func(other spell.AliasEdit) bool {
				return other.Path == way.Path && slices.Equal(other.Edits, way.Edits)
			}) {
				ways = append(ways, way)
			}
		}
	}
	var step *Change
	for _, way := range ways {
		file, err := c.now.File(way.Path)
		if err != nil || c.now.OutOfScope(way.Path) != "" || !holds(c.repository.Root, way.Path) {
			failure = errors.New("the file that it belongs in is not one to change")
			continue
		}
		change := &Change{File: file, Edits: slices.SortedStableFunc(slices.Values(way.Edits), text.CompareEdits)}
		switch left, harmless := c.try(f, change); {
		case harmless && left == 0:
			return change, nil
		case harmless && left < len(f.causes) && step == nil:
			step = change
		}
	}
	if step != nil {
		return step, nil
	}
	if len(ways) > 0 && failure == nil {
		failure = errors.New("none that can be written there is seen to keep the resource")
	}
	return nil, failure
}

// inAnyStack returns r with a symbol in its name for that of its stack, if the change is in several stacks.
func inAnyStack(r *model.Resource, stack string, stacks int) *model.Resource {
	name, _ := r.Name.Constant()
	if stack == "" || stacks == 1 || !strings.Contains(name, stack) {
		return r
	}
	before, after, _ := strings.Cut(name, stack)
	general := *r
	general.Name = &model.Value{Kind: model.String, At: r.Name.At, Parts: []model.Part{{Text: before, Known: true}, {Symbol: "stack"}, {Text: after, Known: true}}}
	return &general
}

// try evaluates the stacks of f with a change. It returns how many of f's resources are still recreated, and
// whether all else stays as it is. For --fix, the other stacks that run the changed file count too.
func (c *comparer) try(f *ImpactFinding, change *Change) (left int, harmless bool) {
	edited, err := change.Apply()
	if err != nil {
		return 0, false
	}
	updates := f.updates()
	deployEdited := func(u *update) impact.Version { return deployYAML(change.File, edited, u.after) }
	if change.File.Source != nil {
		source := index.NewSource(change.File.Path, syntax.Parse(edited))
		deployEdited = func(u *update) impact.Version {
			entry := *u.new.entry()
			if entry.Program = entry.Program.With(source); entry.Path == source.Path {
				entry.Source = source
			}
			return deploy(&entry, u.after)
		}
	}
	for _, u := range c.updates {
		if c.options.Fix && u.new != nil && u.err == nil && !slices.Contains(updates, u) && slices.Contains(u.new.code(), change.File.Path) {
			updates = append(updates, u)
		}
	}
	for _, u := range updates {
		before := u.before
		if before.Program == nil {
			before, _ = u.versions()
		}
		after := deployEdited(u)
		again := impact.Compare(before, after, variableOf)
		if again.Collisions > u.Collisions || impact.SharedAliases(after) > u.sharedAliases || len(again.Uncompared) > len(u.Uncompared)+unsureAfter(f, u) {
			return 0, false
		}
		for _, now := range again.Changes {
			switch {
			case now.Rule == impact.Replaced: // it shows once the resource is kept
			case slices.ContainsFunc(f.causes, func(one cause) bool { return one.Old == now.Old }):
				left++
			case !slices.ContainsFunc(u.Changes, func(was *impact.Change) bool { return was.Old == now.Old }):
				return 0, false
			}
		}
	}
	return left, true
}

// unsureAfter counts the resources of f in an update whose URNs are not fully known. With an alias that has
// the same pattern they are as sure to stay as if nothing had changed.
func unsureAfter(f *ImpactFinding, u *update) (n int) {
	for _, one := range f.causes {
		if one.update == u {
			n += one.Move.Inexact
		}
	}
	return n
}
