package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// subject is what a test is about: an expression, its values, and for x.name, x[key] or x.get(key) those of x.
type subject struct {
	expr         syntax.Expr
	vals, owners set
	computed     bool // code of the program gives the value, as a property does
}

func (ev *evaluator) probe(e syntax.Expr) subject {
	before := ev.activations
	vals := ev.eval(e)
	return subject{expr: e, vals: vals, owners: ev.owners, computed: ev.activations != before}
}

// narrowed returns from, with the subject cut down to the values for which test can be true.
func (ev *evaluator) narrowed(from state, s subject, test verdict) state {
	ev.restore(from)
	passes := func(v Value) bool {
		yes, _ := test(v)
		return yes
	}
	kept := filter(s.vals, passes)
	if len(kept) == len(s.vals) {
		return from
	}
	switch e := s.expr.(type) {
	case *syntax.Walrus:
		ev.narrowName(e.Target, passes)
	case *syntax.Name:
		ev.narrowName(e, passes)
	case *syntax.Attribute, *syntax.Subscript, *syntax.Call:
		ev.narrowPath(s, kept, passes)
	}
	return ev.state
}

func (ev *evaluator) narrowName(name *syntax.Name, passes func(Value) bool) {
	sym := ev.symbol(name)
	c := ev.variable(sym)
	kept := filter(ev.current(c).vals, passes)
	if len(kept) == 0 {
		kept = ev.inPlaceOfNothing(sym.Annotations, passes)
	}
	if ev.isStrong(c) {
		ev.write(c, content{kept, c.flags, c.since})
	} else {
		ev.noteFact(subject{expr: name}, kept)
	}
}

// inPlaceOfNothing returns the value of a variable in a branch that none of its values gets to.
func (ev *evaluator) inPlaceOfNothing(annotations []syntax.Expr, passes func(Value) bool) set {
	if ev.region != nil || len(annotations) == 0 || ev.silent {
		return ev.missing()
	}
	return filter(ev.withDeclared(unknown, annotations[0]), passes)
}

func (ev *evaluator) narrowPath(s subject, kept set, passes func(Value) bool) {
	base, key, isLookup := ev.lastStep(s.expr)
	if base == nil {
		return
	}
	_, isGet := s.expr.(*syntax.Call)
	// entry returns the entry of owner that the subject reads, if nothing else can give its value.
	entry := func(owner Value) (e *entry, plain bool) {
		o, ok := owner.(*object)
		if !ok || key == "" || len(o.computed) > 0 || ev.isOpen(o) || (o.kind == dictKind) != isLookup || o.sequence {
			return nil, false
		}
		e = o.find(key)
		return e, o.kind == dictKind || e != nil && e.present() && (o.class == nil || !ev.classHas(o.class, "__getattribute__") && !ev.hasProperty(o.class, key))
	}
	if len(s.owners) == 1 {
		if e, plain := entry(s.owners[0]); plain && e != nil && ev.isStrong(&e.cell) {
			narrow := content{filter(e.vals, passes), e.flags, e.since}
			if call, _ := s.expr.(*syntax.Call); !isGet || len(call.Args) == 1 && !passes(Optional{call}) {
				if narrow.flags = 0; len(narrow.vals) == 0 {
					narrow.vals = ev.inPlaceOfNothing(s.owners[0].(*object).class.annotationsOf(key), passes)
				}
			}
			ev.noteInitial(&e.cell)
			if ev.write(&e.cell, narrow); narrow.present() {
				return
			}
		}
	}
	if name, ok := base.(*syntax.Name); ok && len(s.owners) > 1 {
		ev.narrowName(name, func(owner Value) bool {
			e, plain := entry(owner)
			call, _ := s.expr.(*syntax.Call)
			return !plain || e != nil && slices.ContainsFunc(ev.current(&e.cell).vals, passes) ||
				isGet && (e == nil || !ev.current(&e.cell).present()) && (len(call.Args) > 1 || passes(Optional{call}))
		})
	}
	ev.noteFact(s, ev.orMissing(kept))
}

// lastStep splits x.name, x[key] and x.get(key) into x and the key, which is empty if it is no literal.
// A call of any getter counts, so that config.get("k") can be tested and then used.
func (ev *evaluator) lastStep(e syntax.Expr) (base syntax.Expr, key string, isLookup bool) {
	var index syntax.Expr
	switch e := e.(type) {
	case *syntax.Attribute:
		return e.Value, e.Attr.Text, false
	case *syntax.Subscript:
		base, index = e.Value, e.Index
	case *syntax.Call:
		if f, ok := e.Func.(*syntax.Attribute); ok && isGetter(f.Attr.Text) && len(e.Args) > 0 {
			base, index = f.Value, e.Args[0].Value
		}
	}
	if literal, ok := index.(*syntax.Str); ok {
		key, _ = ev.frame.file.source.Tree.StringValue(literal)
	}
	return base, key, true
}

// fact is what a test has shown of a path such as row.page, where no one cell holds that: row is one of
// several objects, or unknown. It holds until a variable or a key of the path is stored to, or other code
// may have done so.
type fact struct {
	cell      cell
	variables []*cell
	keys      []string
}

type factUse struct {
	*fact
	since int32
}

// The keys of keyStores for a store under a computed key or attribute name.
const (
	anyItem      = gap + "[]"
	anyAttribute = gap + "."
	// anyChange is the key for any store into an object that is older than a fact about a computed value.
	anyChange = gap + "*"
)

// spell writes a path in one way, and gathers in f what it depends on. It reports false for another expression.
func (ev *evaluator) spell(b *strings.Builder, e syntax.Expr, f *fact) bool {
	switch e := e.(type) {
	case *syntax.Name:
		if b.WriteString(e.Text); f != nil {
			f.variables = append(f.variables, ev.variable(ev.symbol(e)))
		}
		return true
	case *syntax.Const:
		b.WriteString(ev.frame.file.source.Tree.Text(e))
		return true
	case *syntax.Str:
		value, ok := ev.frame.file.source.Tree.StringValue(e)
		b.WriteString(symbolic(value))
		return ok
	}
	base, key, isLookup := ev.lastStep(e)
	if base == nil || !ev.spell(b, base, f) {
		return false
	}
	if f != nil {
		f.keys = append(f.keys, key, map[bool]string{true: anyItem, false: anyAttribute}[isLookup])
	}
	var index syntax.Expr
	switch e := e.(type) {
	case *syntax.Subscript:
		index = e.Index
	case *syntax.Call:
		if index = e.Args[0].Value; len(e.Args) > 1 {
			return false
		}
	default:
		b.WriteString("." + key)
		return true
	}
	b.WriteByte('[')
	defer b.WriteByte(']')
	return ev.spell(b, index, f)
}

func (ev *evaluator) noteFact(s subject, vals set) {
	var path strings.Builder
	f := &fact{cell: cell{content: content{flags: absent}, local: true}}
	if !ev.spell(&path, s.expr, f) {
		return
	}
	if known := ev.frame.facts[path.String()]; known != nil && slices.Equal(known.variables, f.variables) {
		f = known
	} else if ev.frame.facts == nil {
		ev.frame.facts = map[string]*fact{}
	}
	if ev.frame.facts[path.String()] = f; s.computed && !slices.Contains(f.keys, anyChange) {
		f.keys = append(f.keys, anyChange)
	}
	if s.computed {
		ev.computedFactAt = ev.clock
	}
	ev.write(&f.cell, content{vals: vals, since: ev.tick()})
}

// withFacts returns vals, which e has, less those that a test has ruled out.
func (ev *evaluator) withFacts(e syntax.Expr, vals set) set {
	var path strings.Builder
	if len(ev.frame.facts) == 0 || len(vals) == 1 && !isNone(vals[0]) || !ev.spell(&path, e, nil) {
		return vals
	}
	f := ev.frame.facts[path.String()]
	if f == nil || !f.cell.present() {
		return vals
	}
	use := factUse{f, f.cell.since}
	if ev.isStale(use) {
		return vals
	}
	if ev.loop != nil && use.since < ev.loop.start {
		ev.loop.facts = append(ev.loop.facts, use)
	}
	// A property may give a new object each time, so only what the test has seen can be left out.
	return ev.orMissing(filter(vals, func(v Value) bool {
		if o, ok := v.(*object); ok && o.own.born > use.since {
			return true
		}
		return slices.Contains(f.cell.vals, v) || isNone(v) && slices.ContainsFunc(f.cell.vals, isNone) || !isNone(v) && !isOutput(v) && typeName(v) != "dict"
	}))
}

func (ev *evaluator) isStale(use factUse) bool {
	return min(ev.switchedAt, ev.volatileReadAt) > use.since || ev.mergedAt > use.since || ev.task != nil && ev.task.pausedAt > use.since ||
		slices.ContainsFunc(use.variables, func(c *cell) bool { return c.storedAt > use.since }) ||
		slices.ContainsFunc(use.keys, func(key string) bool { return ev.keyStores[key] > use.since })
}

// forget ends the facts that a store into o may make untrue. o is nil for an unknown value.
func (ev *evaluator) forget(o *object, at slot) {
	now := ev.tick()
	ev.keyStoreCount++
	if at.keyed {
		ev.keyStores[at.key] = now
	}
	if o == nil || o.kind.isContainer() {
		if ev.keyStores[""] = now; !at.keyed { // the empty key stands for one that is no literal
			ev.keyStores[anyItem] = now
		}
	}
	if !at.keyed && (o == nil || !o.kind.isContainer() || o.shares) {
		ev.keyStores[anyAttribute] = now
	}
}
