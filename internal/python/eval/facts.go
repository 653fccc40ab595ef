package eval

import (
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// facts is the logs that the evaluations have for one file, merged in the order of their jobs. It is safe for
// concurrent use, and builds each index on first use.
type facts struct {
	logs   []*log
	size   int // of the file's tree
	strict bool
	gaveUp syntax.Node // where one of the evaluations ran out of its bounds, or nil

	values    memo.Value[[]valueFacts]    // by serial
	occasions memo.Value[map[int32][]set] // of the nodes that have several values
	objects   memo.Value[map[Value]*objectFacts]
	held      memo.Value[map[Storage]set]
}

type valueFacts struct {
	all   *builder // nil while first is all
	first set
	rank  rank
}

type objectFacts struct {
	uses     []Use
	storages []holding
	parts    []partNote
	owners   []ownerNote
	arrivals []arrivalNote
	isDict   bool
}

func mergeFacts(s *index.Source, results []*evaluation, strict bool) *facts {
	f := &facts{size: s.Tree.Size, strict: strict}
	seen := map[*log]bool{nil: true}
	for _, e := range results {
		if l := e.logs[s.Tree]; !seen[l] {
			seen[l], f.logs = true, append(f.logs, l)
		}
		if f.gaveUp == nil {
			f.gaveUp = e.gaveUp
		}
	}
	return f
}

// factsOf shares the facts of a file that others import, since the resolver of each of those may ask for them.
func (r *Resolver) factsOf(s *index.Source) *facts {
	type query struct {
		*index.Source
		strict bool
	}
	if r.facts[s] == nil {
		merge := func() *facts { return mergeFacts(s, r.results(r.jobsOf(s, r.strict)), r.strict) }
		if s == r.home {
			r.facts[s] = merge()
		} else {
			r.facts[s] = Cached(r.Program, query{s, r.strict}, merge)
		}
	}
	return r.facts[s]
}

// recorded returns what the evaluations have seen n to be, or nil if none has come to it.
func (r *Resolver) recorded(n syntax.Node) set {
	s := r.SourceOf(n)
	if s == nil {
		return nil
	}
	f := r.factsOf(s)
	v := &f.values.Get(f.mergeValues)[n.Serial()]
	vals := v.first
	if v.all != nil {
		vals = slices.Clip(v.all.list)
	}
	if f.gaveUp != nil && len(vals) > 0 && !isLibrary(vals) {
		return union(vals, unknown)
	}
	return vals
}

func (f *facts) mergeValues() []valueFacts {
	values := make([]valueFacts, f.size)
	for _, l := range f.logs {
		for _, note := range l.values {
			if note.rank == hypotheticalRank && f.strict {
				note.rank = liveRank
			}
			values[note.serial].add(note)
		}
	}
	return values
}

func (f *facts) mergeOccasions() map[int32][]set {
	occasions, values := map[int32][]set{}, f.values.Get(f.mergeValues)
	for _, l := range f.logs {
		for _, note := range l.values {
			if v := values[note.serial]; v.all != nil && note.rank == v.rank && note.certain {
				occasions[note.serial] = append(occasions[note.serial], note.vals)
			}
		}
	}
	return occasions
}

func (f *facts) mergeHeld() map[Storage]set {
	held := map[Storage]set{}
	eachOnce(f.logs, func(l *log) []heldNote { return l.held }, func(n heldNote) { held[n.Storage] = append(held[n.Storage], n.value) })
	return held
}

func (v *valueFacts) add(note valueNote) {
	switch {
	case v.first == nil || note.rank < v.rank:
		if *v = (valueFacts{first: note.vals, rank: note.rank}); len(note.vals) > 1 { // it may have repeats
			v.all = &builder{}
			v.all.add(note.vals...)
		}
	case note.rank > v.rank || slices.Equal(v.first, note.vals):
	default:
		if v.all == nil {
			v.all = &builder{list: v.first}
		}
		v.all.add(note.vals...)
	}
}

// madeAt returns the expression that makes the objects which v stands for, or nil.
func madeAt(v Value) syntax.Node {
	switch v := v.(type) {
	case Literal:
		if v.Expr != nil {
			return v.Expr
		}
	case implicit:
		return v.at
	case AnyOutput:
		return v.At
	}
	return nil
}

var noFacts = &objectFacts{}

// object returns what is known of the containers that v stands for.
func (r *Resolver) object(v Value) *objectFacts {
	at := madeAt(v)
	if at == nil || r.SourceOf(at) == nil {
		return noFacts
	}
	return r.factsOf(r.SourceOf(at)).object(v)
}

func (f *facts) object(v Value) *objectFacts {
	if found := f.objects.Get(f.mergeObjects)[v]; found != nil {
		return found
	}
	return noFacts
}

func (f *facts) mergeObjects() map[Value]*objectFacts {
	objects := map[Value]*objectFacts{}
	of := func(v Value) *objectFacts {
		if objects[v] == nil {
			objects[v] = &objectFacts{}
		}
		return objects[v]
	}
	eachOnce(f.logs, func(l *log) []useNote { return l.uses }, func(n useNote) { of(n.of).uses = append(of(n.of).uses, n.Use) })
	eachOnce(f.logs, func(l *log) []holdNote { return l.holds }, func(n holdNote) { of(n.of).storages = append(of(n.of).storages, n.holding) })
	eachOnce(f.logs, func(l *log) []partNote { return l.parts }, func(n partNote) { of(n.container).parts = append(of(n.container).parts, n) })
	eachOnce(f.logs, func(l *log) []ownerNote { return l.owners }, func(n ownerNote) { of(n.part).owners = append(of(n.part).owners, n) })
	for _, l := range f.logs {
		for _, n := range l.arrivals {
			of(n.of).arrivals = append(of(n.of).arrivals, n)
		}
		for _, v := range l.dicts {
			of(v).isDict = true
		}
	}
	return objects
}

// eachOnce visits the different notes of one kind, in order.
func eachOnce[T comparable](logs []*log, notes func(*log) []T, visit func(T)) {
	seen := map[T]bool{}
	for _, l := range logs {
		for _, n := range notes(l) {
			if !seen[n] {
				seen[n] = true
				visit(n)
			}
		}
	}
}

// sharedLogs are some of the logs of one file. Most programs see the same of a module that they all import.
type sharedLogs struct {
	sync.Mutex
	list []*log
}

// intern returns l, or an equal log that is kept already.
func (p *Program) intern(s *index.Source, l *log) *log {
	shared := p.logs.Get(s, func() *sharedLogs { return &sharedLogs{} })
	shared.Lock()
	defer shared.Unlock()
	for _, other := range shared.list {
		if !slices.EqualFunc(l.values, other.values, func(a, b valueNote) bool {
			return a.serial == b.serial && a.rank == b.rank && a.certain == b.certain && slices.Equal(a.vals, b.vals)
		}) {
			continue
		}
		if l.values = other.values; slices.Equal(l.uses, other.uses) && slices.Equal(l.holds, other.holds) && slices.Equal(l.parts, other.parts) &&
			slices.Equal(l.owners, other.owners) && slices.Equal(l.arrivals, other.arrivals) && slices.Equal(l.held, other.held) &&
			slices.Equal(l.options, other.options) && slices.Equal(l.subclasses, other.subclasses) && slices.Equal(l.dicts, other.dicts) &&
			slices.Equal(l.called, other.called) && slices.Equal(l.pickled, other.pickled) && slices.Equal(l.skipped, other.skipped) &&
			slices.Equal(l.validated, other.validated) {
			return other
		}
	}
	if len(shared.list) < indexedSize {
		shared.list = append(shared.list, l)
	}
	return l
}
