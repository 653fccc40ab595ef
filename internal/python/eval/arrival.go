package eval

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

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

func (ev *evaluator) arriveAt(s *sdkCall) {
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
				d.arrive(o, &trail{inlet: new(in)})
			default:
				d.descend(o, &trail{inlet: new(in)})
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
	enter(s.props, inlet{property: anyProps})
}

type descent struct {
	*evaluator
	left int
}

// arrive logs that o, and the dicts that it has its keys from, are at the end of a trail.
func (d *descent) arrive(o *object, t *trail) {
	d.walks++
	for queue := []*object{o}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; next.visit != d.walks {
			next.visit, next.relevant, queue = d.walks, true, append(queue, next.sources...)
			d.register(next)
			next.file.log.arrivals = append(next.file.log.arrivals, arrivalNote{next.view, t})
			d.step(next.at)
		}
	}
}

func (d *descent) descend(o *object, t *trail) {
	switch d.left--; {
	case !o.kind.isContainer() || o.attributeOwner != nil && (t.inlet == nil || t.inlet.property != anyProps):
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
	d.arrive(o, t)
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
				d.descend(part, last)
			}
		}
	}
	d.depth--
	o.descending = false
}
