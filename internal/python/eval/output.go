package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func (ev *evaluator) emptyOutput(view Value, at syntax.Node, secret bool) *object {
	o, _ := ev.allocate(outputKind, view, at)
	o.lazy, o.sequence, o.secret = true, true, o.secret || secret
	return o
}

// output returns an Output of vals. With deep, the Outputs inside them are resolved too.
func (ev *evaluator) output(vals set, at syntax.Node, deep bool) *object {
	o := ev.emptyOutput(AnyOutput{at}, at, ev.isSecret(vals, 2))
	o.deep = deep
	ev.push(o, item{vals: vals})
	return o
}

// deferred returns an Output, or a coroutine, of what run gives at some later time.
func (ev *evaluator) deferred(view Value, at syntax.Node, secret bool, run func() set) set {
	o := ev.emptyOutput(view, at, secret)
	ev.later(at, func() {
		before := ev.save()
		vals := run()
		if ev.dead > before.dead { // it raises, but not here
			ev.join(before, ev.state)
		}
		ev.push(o, item{vals: vals})
	})
	return set{o}
}

// derive returns the Output that f makes of the value of another.
func (ev *evaluator) derive(from Value, at syntax.Node, f func(set) set) set {
	return ev.madeFrom(set{from}, ev.deferred(AnyOutput{at}, at, ev.isSecret(set{from}, 0), func() set { return f(ev.resolve(set{from}, at)) }))
}

func (ev *evaluator) apply(owner Value, c call) set {
	callbacks := c.arg(0, "func")
	ev.use(callbacks, UseCall, c.blame(c.item(0, "func")))
	location := ev.locate(c.at)
	return ev.derive(owner, c.at, func(inner set) set {
		outer := ev.place
		defer func() { ev.place = outer }()
		ev.deferredBy = &location
		return ev.callAny(callbacks, callWith(c.at, inner))
	})
}

// isSecret reports whether one of vals is secret, or has a secret up to depth levels inside.
func (ev *evaluator) isSecret(vals set, depth int) bool {
	return slices.ContainsFunc(vals, func(v Value) bool {
		switch v := v.(type) {
		case data:
			return v.secret && v.Output
		case *object:
			return v.secret || depth > 0 && v.kind <= argsKind && len(v.entries) <= maxRounds &&
				slices.ContainsFunc(v.entries, func(e *entry) bool { return ev.isSecret(e.vals, depth-1) })
		}
		return false
	})
}

// resolve returns what vals are once the Outputs and coroutines among them have their values.
func (ev *evaluator) resolve(vals set, at syntax.Node) set {
	r := resolution{ev, at, map[*object]*object{}, map[*object]bool{}}
	return ev.orMissing(r.values(vals, false))
}

type resolution struct {
	*evaluator
	at     syntax.Node
	copies map[*object]*object
	open   map[*object]bool
}

func (r resolution) values(vals set, deep bool) set {
	return each(vals, func(v Value) set {
		switch v := v.(type) {
		case data:
			v.Output = false
			return set{v}
		case AnyOutput:
			return unknown
		case *object:
			r.step(r.at)
			switch {
			case v.kind == outputKind && !r.open[v]:
				r.open[v] = true
				defer delete(r.open, v)
				return r.values(r.contents(v), deep || v.deep)
			case v.kind == outputKind:
				return nil
			case deep && v.kind <= argsKind && v.kind != iteratorKind:
				if v.kind != argsKind { // it no longer holds what its literal shows
					r.noteUse(v, Use{UseReference, r.at})
				}
				return set{r.clone(v, r.at, r.copies, func(inner set) set { return r.values(inner, true) })}
			}
		}
		return set{v}
	})
}

// fromInput is Output.from_input, and Output.secret.
func fromInput(secret bool) handler {
	return func(ev *evaluator, c call) set {
		vals := c.arg(0, "val")
		ev.readsEarly(vals, c.at)
		o := ev.output(ev.orMissing(vals), c.at, true)
		o.secret = o.secret || secret
		return set{o}
	}
}

func unsecret(ev *evaluator, c call) set {
	o := ev.output(ev.orMissing(c.arg(0, "val")), c.at, false)
	o.secret, o.revealed = false, true
	return set{o}
}

func outputAll(ev *evaluator, c call) set {
	ev.readsEarly(valuesOf(c.args), c.at)
	var gathered set
	if keywords := c.keywords(); len(keywords) > 0 {
		gathered = set{ev.container(dictKind, c.at, "all", keywords).copiedFrom(valuesOf(c.spread))}
	}
	if positional := c.positional(); len(positional) > 0 || gathered == nil {
		gathered = append(gathered, ev.container(listKind, c.at, "all", positional))
	}
	return set{ev.output(gathered, c.at, true)}
}

// textOutput returns a function that makes an Output of a string from the values of its arguments.
func textOutput(compose func(*evaluator, call) set) handler {
	return func(ev *evaluator, c call) set {
		for _, it := range c.args {
			ev.inspect(it.vals, c.blame(it))
		}
		vals := valuesOf(c.args)
		return ev.madeFrom(vals, ev.deferred(AnyOutput{c.at}, c.at, ev.isSecret(vals, 2), func() set {
			resolved := call{at: c.at, args: slices.Clone(c.args)}
			for i, it := range resolved.args {
				resolved.args[i].vals = ev.resolve(filter(it.vals, func(v Value) bool { return v != Value(ev.tracer) }), c.at)
			}
			return compose(ev, resolved)
		}))
	}
}

func concat(ev *evaluator, c call) set { return ev.joined([]string{""}, c.positional(), c.expr()) }

func formatOutput(ev *evaluator, c call) set {
	template, rest := c.shift()
	return ev.format(template, rest)
}

// jsonText is json.dumps. The string keeps the value that it is the text of.
func jsonText(ev *evaluator, c call) set {
	it := c.item(0, "obj")
	ev.inspect(it.vals, c.blame(it))
	ev.escape(union(c.arg(-1, "default"), c.arg(-1, "cls")), c.at)
	text := scalar{kind: model.String, text: anyText, at: c.expr()}
	if ev.summaries == nil && !ev.silent && ev.floor == 0 {
		text.document = ev.snapshotOf(it.vals, false)
	}
	return set{text}
}

func jsonValue(ev *evaluator, c call) set {
	o := ev.output(unknown, c.at, false)
	o.secret = ev.isSecret(c.arg(0, "s"), 0)
	return ev.madeFrom(c.arg(0, "s"), set{o})
}
