package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// file is a source in one evaluation.
type file struct {
	source                    *index.Source
	symbols                   []*index.Symbol
	marks                     []mark  // by the serial of a node
	earlier                   []int32 // for each of log.values, the mark.last that it has replaced
	log                       *log
	reachesPulumi, usesPulumi bool
}

type mark struct {
	last int32 // 1 + the index in log.values of what the node was last
	ran  bool
}

// log is what one evaluation has learnt about the expressions of one file, and about the objects that they make.
type log struct {
	values     []valueNote
	uses       []useNote
	holds      []holdNote
	parts      []partNote
	owners     []ownerNote
	arrivals   []arrivalNote
	held       []heldNote
	options    []optionsNote
	subclasses []subclassNote
	dicts      []Value // those that no literal makes
	called     []syntax.Node
	skipped    []syntax.Node // the calls that are not followed
	pickled    []syntax.Node
	validated  []*syntax.ClassDef
}

// rank says how much an evaluation of a piece of code counts. A query takes the best that there is.
type rank uint8

const (
	liveRank rank = iota
	hypotheticalRank
	deadRank
)

type (
	valueNote struct {
		serial  int32
		rank    rank
		certain bool // no later pass adds to it
		vals    set
	}
	useNote struct {
		of Value
		Use
	}
	holdNote struct {
		of Value
		holding
	}
	partNote struct {
		container, part Value
		key             string
		index           int32
		kind            StepKind
		known           bool
	}
	ownerNote struct {
		container, part Value
		step            Step
		direct          bool
	}
	arrivalNote struct {
		of    Value
		trail *trail
	}
	heldNote struct {
		Storage
		value Value
	}
	optionsNote struct {
		options *syntax.Call
		class   *catalog.Resource
	}
	subclassNote struct{ base, def *syntax.ClassDef }
)

type holding struct {
	Storage
	first bool
}

// parent is an object that has had another in one of its entries.
type parent struct {
	object *object
	entry  *entry
	direct bool
}

// declaration is an object that an annotation gives a type of the catalog.
type declaration struct {
	object *object
	typ    *catalog.Type
}

func (ev *evaluator) fileOf(s *index.Source) *file {
	f := ev.byTree[s.Tree.TreeID()]
	if f == nil {
		f = &file{source: s, symbols: s.Symbols(), marks: make([]mark, s.Tree.Size), log: &log{}, reachesPulumi: ev.program.reachesPulumi(s)}
		f.usesPulumi = ev.program.imports.UsesPulumi(s.Path)
		ev.byTree[s.Tree.TreeID()], ev.order = f, append(ev.order, f)
		ev.budget += stepsPerNode * s.Tree.Size
	}
	return f
}

// fileAt returns the file that n, which may be nil, is in, or nil.
func (ev *evaluator) fileAt(n syntax.Node) *file {
	if n == nil {
		return nil
	}
	if f := ev.frame.file; n.TreeID() == f.source.Tree.TreeID() {
		return f
	}
	return ev.byTree[n.TreeID()]
}

func (ev *evaluator) rank() rank {
	switch {
	case ev.dead > 0:
		return deadRank
	case ev.hypothetical:
		return hypotheticalRank
	}
	return liveRank
}

// maxRecalled is how many of a node's last notes a new one is compared with.
const maxRecalled = 4

// record notes that n, a node of the running file, has vals.
func (ev *evaluator) record(n syntax.Node, vals set) {
	if ev.silent || ev.floor != 0 || len(vals) == 0 || ev.job.deployment != nil {
		return
	}
	f := ev.frame.file
	if e, ok := n.(syntax.Expr); ok && ev.dead > ev.frame.dead && ev.frame.parent != nil {
		// The arguments of this call rule the code out, so they are not the ones that it is for.
		if root := syntax.RootName(e); root != nil && ev.symbol(root).Scope.Parent != nil && !syntax.IsTarget(e) && !isLibrary(vals) {
			vals = union(vals, unknown)
		}
	}
	m, rank := &f.marks[n.Serial()], ev.rank()
	ev.steps += len(vals) / 8
	for i, tried := m.last, 0; i > 0 && tried < maxRecalled; i, tried = f.earlier[i-1], tried+1 {
		if note := &f.log.values[i-1]; note.rank <= rank && slices.EqualFunc(note.vals, vals, hasView) {
			return
		}
	}
	f.log.values, f.earlier = append(f.log.values, valueNote{int32(n.Serial()), rank, ev.region == nil, views(vals)}), append(f.earlier, m.last)
	m.last = int32(len(f.log.values))
}

// register has the facts about o logged at the end.
func (ev *evaluator) register(o *object) {
	if !o.registered && !ev.silent && !ev.isBelowNotice(o) {
		o.registered, ev.containers = true, append(ev.containers, o)
	}
}

func (ev *evaluator) isBelowNotice(o *object) bool { return ev.floor != 0 && o.own.born > ev.floor }

// counts reports whether a use of o by the running code is to be noted, and what kind it is then.
func (ev *evaluator) counts(o *object, u *Use) bool {
	if ev.transforming && u.Kind != UseTruth {
		u.Kind = UseTransformed
	}
	return !ev.silent && !ev.isBelowNotice(o) && (!ev.transforming || ev.dead == 0)
}

// use notes what the program does with the containers among vals, and not with what is in them.
func (ev *evaluator) use(vals set, kind UseKind, at syntax.Node) {
	if kind == UseTypeTest {
		ev.typeTests++
	}
	for _, v := range vals {
		if o, ok := v.(*object); ok {
			ev.noteUse(o, Use{kind, at})
		} else if kind == UseRead {
			usedWhole(v)
		}
	}
}

func (ev *evaluator) noteUse(o *object, u Use) {
	if o.kind.isContainer() && ev.counts(o, &u) {
		o.uses = appendNew(o.uses, u)
		ev.register(o)
	}
}

// noteRead notes a use of o and of all that is ever in it. intoResources says that it looks at the attributes of any instance.
func (ev *evaluator) noteRead(o *object, u Use, intoResources bool) {
	if ev.counts(o, &u) && (o.kind == argsKind || len(o.entries) > 0 || o.kind.isContainer()) {
		if read := (deepRead{o, u, intoResources}); len(ev.reads) == 0 || ev.reads[len(ev.reads)-1] != read {
			ev.reads = append(ev.reads, read)
		}
	}
}

// appendNew leaves out an item that is among the last few of list.
func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list[max(0, len(list)-indexedSize):], item) {
		return list
	}
	return append(list, item)
}

// hold notes that a variable, a result or an attribute has vals.
func (ev *evaluator) hold(h Storage, vals set, annotations ...syntax.Expr) {
	for _, v := range vals {
		o, ok := v.(*object)
		if !ok || !o.kind.isContainer() {
			continue
		}
		if !ev.silent && ev.floor == 0 {
			o.storages = appendNew(o.storages, holding{h, !o.held})
			ev.register(o)
			for _, annotation := range annotations {
				if t := ev.program.annotationType(annotation); t != nil && o.kind <= dictKind && !o.typed && !o.declared {
					o.typed, ev.declarations = true, append(ev.declarations, declaration{o, t})
				}
			}
		}
		o.held = true
	}
}

// holdField is hold for an attribute of an instance or a class. Each class that declares it has it.
func (ev *evaluator) holdField(o *object, name string, vals set) {
	var owners []*class
	for _, base := range o.class.mro {
		if k, ok := base.(*object); ok && k.class.annotations[name] != nil {
			owners = append(owners, k.class)
		}
	}
	if len(owners) == 0 {
		owners = []*class{o.class}
		for f := ev.frame; f != nil; f = f.parent {
			if f.class != nil && slices.Contains(o.class.mro, Value(f.class)) {
				owners[0] = f.class.class
				break
			}
		}
	}
	for _, k := range owners {
		if k.def != nil {
			h := Storage{Field, k.def, name}
			ev.hold(h, vals, k.annotations[name]...)
			ev.noteHeld(k.object.file, h, vals)
		}
	}
}

// noteHeld records the values of a storage in f that no node of f has.
func (ev *evaluator) noteHeld(f *file, h Storage, vals set) {
	if !ev.silent && ev.floor == 0 {
		for _, v := range vals {
			f.log.held = appendNew(f.log.held, heldNote{h, viewOf(v)})
		}
	}
}

// contain notes that vals are put in an entry of o.
func (ev *evaluator) contain(o *object, e *entry, vals set) {
	if o.attributeOwner != nil {
		o = o.attributeOwner
	}
	for _, v := range vals {
		if part, ok := v.(*object); ok && part.kind <= libraryKind {
			part.parents = appendNew(part.parents, parent{o, e, !part.held})
		}
	}
	if o.class != nil && e.keyed && slices.ContainsFunc(vals, isData) {
		ev.holdField(o, e.key, vals)
	}
	ev.storeInto(o, e.key, vals)
}

func (ev *evaluator) noteCalled(def syntax.Node) {
	if !ev.silent && ev.floor == 0 && !ev.called[def] {
		ev.called[def], ev.frame.file.log.called = true, append(ev.frame.file.log.called, def)
	}
}

func (ev *evaluator) noteOptions(opts set, class *catalog.Resource) {
	for _, v := range opts {
		o, ok := v.(*object)
		if !ok || class == nil || ev.silent {
			continue
		}
		for _, origin := range o.origins {
			if made := origin.(CoreInstance).Call; made != nil {
				l := ev.fileAt(made).log
				l.options = appendNew(l.options, optionsNote{made, class})
			}
		}
	}
}

// notePickled notes the code of the functions and classes among vals, which a dynamic provider is sent with.
func (ev *evaluator) notePickled(vals set) {
	for _, v := range vals {
		var code syntax.Node
		switch v := viewOf(v).(type) {
		case UserFunc:
			code = v.Def
		case UserClass:
			code = v.Def
		case UserInstance:
			code = v.Def
		default:
			continue
		}
		l := ev.fileAt(code).log
		l.pickled = appendNew(l.pickled, code)
	}
}
