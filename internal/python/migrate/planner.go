package migrate

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// planner makes one Plan.
type planner struct {
	program *eval.Program
	done    <-chan struct{} // closed when the plan is no longer wanted; may be nil
	// roams says that files other than those asked for may be edited.
	roams       bool
	files       map[*index.Source]*file
	order       []*file
	constraints map[any]*constraint
	// vertices holds the candidates and constraints in the order they were added, for repeatable results.
	vertices []*vertex
	pending  []*candidate // those that have not been constrained yet
}

// file is the planner's work on one source.
type file struct {
	source  *index.Source
	r       *eval.Resolver
	options Options

	candidates map[*syntax.Call]*candidate
	list       []*candidate
	queued     int // how many of list the planner has taken

	respelled map[*syntax.Dict][]respelling
	skipped   []Skip   // dicts that keep their spelling
	changes   []change // what constraints ask of this file
	partner   *file    // towards the first file of its group
	grouped   bool
}

func newPlanner(p *eval.Program, roams bool) *planner {
	return &planner{program: p, roams: roams, files: map[*index.Source]*file{}, constraints: map[any]*constraint{}}
}

func (pl *planner) cancelled() bool {
	select {
	case <-pl.done:
		return true
	default:
		return false
	}
}

// file returns the work on s, starting it with these options if there is none.
func (pl *planner) file(s *index.Source, o Options) *file {
	if pl.files[s] == nil {
		pl.files[s] = &file{source: s, r: pl.program.StrictResolver(s), options: o}
		pl.order = append(pl.order, pl.files[s])
	}
	return pl.files[s]
}

// editable returns the work on the file that has n, or nil if that file may not be edited.
func (pl *planner) editable(n syntax.Node, o Options) *file {
	s := pl.program.SourceOf(n)
	if pl.files[s] == nil && !pl.roams || len(s.Tree.Errors) > 0 {
		return nil
	}
	o.Rekey = false
	return pl.file(s, o)
}

func (pl *planner) addFiles(sources []*index.Source, options func(*index.Source) Options) {
	for _, s := range sources {
		if len(s.Tree.Errors) == 0 {
			pl.file(s, options(s))
		}
	}
	parallel.For(len(pl.order), func(i int) {
		if pl.cancelled() {
			return
		}
		f := pl.order[i]
		if f.options.Rekey { // first, since a call is analyzed by the keys that will be around it
			f.rekeyWithin(f.source.Tree)
		}
		for _, call := range f.source.Calls() {
			f.consider(call)
		}
	})
}

// consider analyzes call, once, if it is an Args call.
func (f *file) consider(call *syntax.Call) *candidate {
	if c := f.candidates[call]; c != nil {
		return c
	}
	class := f.r.ArgsClass(call)
	if class == nil {
		return nil
	}
	c := &candidate{file: f, call: call, class: class}
	c.self = c
	c.analyze()
	if f.candidates == nil {
		f.candidates = map[*syntax.Call]*candidate{}
	}
	f.candidates[call] = c
	f.list = append(f.list, c)
	return c
}

func (pl *planner) enqueue(f *file) {
	pl.pending = append(pl.pending, f.list[f.queued:]...)
	f.queued = len(f.list)
}

// settle constrains all candidates, those that this brings in too, and spreads the blockers.
func (pl *planner) settle() {
	for _, f := range pl.order {
		pl.enqueue(f)
	}
	if len(pl.pending) == 0 {
		return
	}
	for i := 0; i < len(pl.pending) && !pl.cancelled(); i++ {
		pl.constrain(pl.pending[i])
	}
	pl.pending = nil
	spread(pl.vertices)
}

// converted returns the calls that nothing blocks, outer ones first.
func (f *file) converted() []*candidate {
	list := slices.DeleteFunc(slices.Clone(f.list), func(c *candidate) bool { return c.blocker != nil })
	slices.SortFunc(list, func(a, b *candidate) int { return a.call.Start - b.call.Start })
	return list
}

func (pl *planner) finish() *Plan {
	pl.settle()
	if pl.cancelled() { // some blockers may be missing
		return &Plan{}
	}
	pl.applyConstraints()
	files := slices.Clone(pl.order)
	slices.SortFunc(files, func(a, b *file) int { return cmp.Compare(a.source.Path, b.source.Path) })
	plans := make([]*FilePlan, len(files))
	parallel.For(len(files), func(i int) { plans[i] = files[i].rewrite() })

	plan := &Plan{}
	groups := map[*file]int{}
	for i, f := range files {
		if plans[i] != nil {
			if f.grouped {
				if groups[f.leader()] == 0 {
					groups[f.leader()] = len(groups) + 1
				}
				plans[i].Group = groups[f.leader()]
			}
			plan.Files = append(plan.Files, plans[i])
		}
		skipped := f.skipped
		for _, c := range f.list {
			if c.blocker != nil {
				skipped = append(skipped, pl.skip(c))
			}
		}
		slices.SortStableFunc(skipped, func(a, b Skip) int { return a.Span.Start - b.Span.Start })
		plan.Skipped = append(plan.Skipped, skipped...)
	}
	return plan
}

// applyConstraints hands the changes of the constraints that convert to their files, and groups those files.
func (pl *planner) applyConstraints() {
	for _, v := range pl.vertices {
		k, ok := v.self.(*constraint)
		if !ok || k.blocker != nil {
			continue
		}
		for _, c := range k.members {
			k.members[0].file.join(c.file)
		}
		for _, ch := range k.changes {
			ch.file.changes = append(ch.file.changes, ch)
			k.members[0].file.join(ch.file)
		}
	}
}

func (f *file) leader() *file {
	if f.partner == nil {
		return f
	}
	f.partner = f.partner.leader()
	return f.partner
}

func (f *file) join(other *file) {
	if a, b := f.leader(), other.leader(); a != b {
		b.partner = a
		f.grouped, other.grouped, a.grouped, b.grouped = true, true, true, true
	}
}

func (pl *planner) skip(c *candidate) Skip { return c.file.skip(c.call.Func.Range(), c.blocker) }

func (f *file) skip(span text.Span, h *blocker) Skip {
	s := Skip{Source: f.source, Span: span, Reason: h.reason, Message: h.message, Advice: cmp.Or(h.advice, h.reason.Advice())}
	if h.cause != nil {
		s.Cause = Site{f.r.SourceOf(h.cause), causeSpan(h.cause)}
	}
	return s
}

// causeSpan narrows a def or a class to its name.
func causeSpan(n syntax.Node) text.Span {
	switch n := n.(type) {
	case *syntax.FuncDef:
		return n.Name.Span
	case *syntax.ClassDef:
		return n.Name.Span
	case *syntax.Module:
		return text.Span{}
	}
	return n.Range()
}
