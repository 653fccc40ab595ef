package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// What is done with an object is worked out at the end, from all that each container has ever held.

// deepRead is a use of an object and of all that is in it.
type deepRead struct {
	object *object
	Use
	intoResources bool
}

// trail is the way from a call of an SDK down to a value, last step first.
type trail struct {
	outer *trail
	step  Step
	inlet *inlet // of the first, which has no step
}

// inlet is the argument by which a value enters an SDK.
type inlet struct {
	root     *syntax.Call
	callee   *Callee
	arg      *syntax.Arg
	property *catalog.Property // nil for the resource's own Args, and for a dict that is spread
	keywords bool
}

func (ev *evaluator) finish() {
	ev.floor, ev.silent, ev.transforming = 0, false, false
	ev.addFragments()
	for _, s := range ev.sinks {
		ev.arriveAt(s)
	}
	ev.checkEarlyReads()
	ev.spreadUses()
	ev.logObjects()
	ev.result.logs = make(map[*syntax.Module]*log, len(ev.order))
	for _, f := range ev.order {
		ev.result.logs[f.source.Tree] = ev.program.intern(f.source, f.log)
	}
}

// stepOf returns the step from a container to one of its entries.
func stepOf(o *object, e *entry) Step {
	var in syntax.Expr
	if literal, ok := o.view.(Literal); ok {
		in = literal.Expr
	}
	switch o.kind {
	case outputKind:
		return Step{Kind: InOutput}
	case argsKind:
		return Step{Kind: InArgs, Key: e.key, Known: e.keyed, In: in, Class: o.args}
	case dictKind:
		if _, isLiteral := in.(*syntax.Dict); !isLiteral {
			in = nil
		}
		return Step{Kind: InDict, Key: e.key, Known: e.keyed, In: in}
	case tupleKind:
		return Step{Kind: InList, Index: max(0, slices.Index(o.entries[:min(len(o.entries), indexedSize)], e))}
	}
	return *anyElement
}

func (ev *evaluator) arriveAt(s *sink) {
	patch := ev.patchedCore
	if patch == nil {
		patch = ev.patches[s.callee.Member]
	}
	// A value that holds another twice, level upon level, has too many ways down to list.
	d := descent{ev, 64 * (len(ev.containers) + 64)}
	enter := func(it item, in inlet) {
		for _, v := range it.vals {
			o, ok := v.(*object)
			if !ok {
				continue
			}
			if patch != nil {
				ev.reads = append(ev.reads, deepRead{o, Use{UsePatched, patch}, false})
			} else if ev.unfollowed != nil { // it may register a transformation
				ev.reads = append(ev.reads, deepRead{o, Use{UseLimit, ev.unfollowed}, false})
			}
			in.root, in.callee, in.arg = s.root, s.callee, it.arg
			isOwn := o.args != nil && o.args == s.callee.Params && it.arg != nil && it.arg.Parent() == syntax.Node(s.root)
			switch {
			case it.arg == nil || in.property == nil && !in.keywords && !isOwn:
				ev.reads = append(ev.reads, deepRead{o, Use{UseUnknown, call{at: s.root}.blame(it)}, false})
			case in.keywords:
				d.arrive(o, &trail{inlet: new(in)}, !o.held)
			default:
				d.descend(o, &trail{inlet: new(in)}, true)
			}
		}
	}
	for _, it := range s.inputs {
		enter(it, inlet{property: s.callee.Keyword(it.key)})
	}
	for _, it := range s.spread {
		enter(it, inlet{keywords: true})
	}
	enter(s.ownArgs, inlet{})
}

type descent struct {
	*evaluator
	left int
}

// arrive logs that o, and the dicts that it has its keys from, are at the end of a trail.
func (d *descent) arrive(o *object, t *trail, direct bool) {
	d.walks++
	for queue := []*object{o}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; next.visit != d.walks {
			next.visit, next.relevant, queue = d.walks, true, append(queue, next.sources...)
			d.register(next)
			next.file.log.arrivals = append(next.file.log.arrivals, arrivalNote{next.view, t, direct && next == o})
			d.step(next.at)
		}
	}
}

func (d *descent) descend(o *object, t *trail, direct bool) {
	switch d.left--; {
	case !o.kind.isContainer() || o.attributeOwner != nil:
		if o.resource == nil && o.kind <= libraryKind {
			d.reads = append(d.reads, deepRead{o, Use{UseUnknown, o.at}, true})
		}
		return
	case o.descending || d.left < 0:
		if !o.descending {
			d.unchecked = cmp.Or(d.unchecked, o.at)
		}
		d.reads = append(d.reads, deepRead{o, Use{map[bool]UseKind{true: UseUnknown, false: UseLimit}[o.descending], o.at}, false})
		return
	}
	direct = direct && !o.held
	d.arrive(o, t, direct)
	o.descending = true
	d.depth++
	var last *trail
	var seen builder
	for _, e := range o.entries {
		for _, v := range e.ever() {
			part, ok := v.(*object)
			if !ok {
				continue
			}
			if step := stepOf(o, e); last == nil || last.step != step {
				last, seen = &trail{outer: t, step: step}, builder{}
			}
			if o.kind == argsKind && o.args.ByName(e.key) == nil {
				d.reads = append(d.reads, deepRead{part, Use{UseUnknown, o.at}, false})
			} else if !seen.has(part) {
				seen.addOne(part)
				d.descend(part, last, direct)
			}
		}
	}
	d.depth--
	o.descending = false
}

// spreadUses hands each deep use down to what is inside, and each use of a dict to those that it is copied from.
// An object keeps the first of each kind that comes that way.
func (ev *evaluator) spreadUses() {
	for _, o := range ev.containers {
		if patch := ev.patches[o.args]; o.args != nil && patch != nil {
			ev.reads = append(ev.reads, deepRead{o, Use{UsePatched, patch}, false})
		}
	}
	for i := 0; i < len(ev.reads); i++ {
		read := ev.reads[i]
		o, bit := read.object, uint32(1)<<read.Kind
		if read.intoResources {
			bit <<= 16
		}
		if o.kind == tracerKind || o.deepUses&bit == 0 {
			ev.noteUse(o, read.Use)
		}
		showsFields := o.class == nil || o.class.generated || o.class.foreign != nil || len(o.class.fields) > 0
		if o.deepUses&bit != 0 || o.kind > libraryKind || isOptions(o) || !read.intoResources && (o.resource != nil || !showsFields) {
			continue
		}
		o.deepUses |= bit
		for _, e := range o.entries {
			for _, v := range e.ever() {
				if read.object, _ = v.(*object); read.object != nil {
					ev.reads = append(ev.reads, read)
				}
			}
		}
	}
	for queue := slices.Clone(ev.containers); len(queue) > 0; queue = queue[1:] {
		if o := queue[0]; len(o.sources) > 0 && o.mixesKeys() {
			ev.noteUse(o, Use{UseRead, o.at})
		}
		for _, source := range queue[0].sources {
			for _, u := range queue[0].uses {
				if !slices.ContainsFunc(source.uses, func(own Use) bool { return own.Kind == u.Kind }) {
					ev.noteUse(source, u)
					queue = append(queue, source)
				}
			}
		}
	}
}

// mixesKeys reports whether it matters to o how the dicts that it is copied from spell their keys.
func (o *object) mixesKeys() bool {
	folded := make(map[string]bool, len(o.entries))
	return slices.ContainsFunc(o.entries, func(e *entry) bool {
		if e.history == nil && e.initial == nil {
			return false
		}
		key := strings.ToLower(strings.ReplaceAll(e.key, "_", ""))
		repeated := folded[key]
		folded[key] = true
		return repeated || e.replaces || !e.keyed
	})
}

// logObjects logs the uses of every container, and the contents and holders of those that have to do with an SDK.
func (ev *evaluator) logObjects() {
	var relevant []*object
	add := func(o *object) {
		if !o.logged && o.kind.isContainer() {
			o.logged, relevant = true, append(relevant, o)
		}
	}
	for _, o := range ev.containers {
		for _, u := range o.uses {
			o.file.log.uses = appendNew(o.file.log.uses, useNote{o.view, u})
		}
		if o.relevant || o.typed || o.kind == argsKind || o.kind == tracerKind {
			add(o)
		}
	}
	for i := 0; i < len(relevant); i++ {
		for _, e := range relevant[i].entries {
			for _, v := range e.ever() {
				if part, ok := v.(*object); ok {
					add(part)
				}
			}
		}
	}
	for i := 0; i < len(relevant); i++ {
		for _, p := range relevant[i].parents {
			add(p.object)
		}
	}
	for _, o := range relevant {
		ev.logObject(o)
	}
}

func (ev *evaluator) logObject(o *object) {
	l := o.file.log
	for _, h := range o.holders {
		l.holds = appendNew(l.holds, holdNote{o.view, h})
	}
	for _, p := range o.parents {
		if p.object.kind.isContainer() && p.object.view != o.view {
			l.owners = appendNew(l.owners, partNote{p.object.view, o.view, stepOf(p.object, p.entry), p.direct})
		}
	}
	if o.kind == argsKind {
		return // its fields are expressions of its call
	}
	for _, e := range o.entries {
		for _, v := range e.ever() {
			l.parts = appendNew(l.parts, partNote{container: o.view, part: viewOf(v), step: stepOf(o, e)})
		}
	}
	if o.escapedBy.Node != nil {
		l.parts = appendNew(l.parts, partNote{container: o.view, part: Unknown{}, step: stepOf(o, &entry{})})
	}
}
