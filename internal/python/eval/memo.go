package eval

// answer is a remembered result. One that is open is still being computed; one that is circular
// rests on an open question, and so on the order in which questions were asked.
type answer[V any] struct {
	value          V
	open, circular bool
}

// once computes table[key] the first time that it is asked for. A question that leads back to
// itself gets the answer doubt, which is how recursion in the user's program ends.
func once[K comparable, V any](r *Resolver, table map[K]answer[V], key K, doubt V, compute func() V) (value V, circular bool) {
	if a, ok := table[key]; ok {
		if a.open || a.circular {
			r.cycles++
		}
		return a.value, a.open || a.circular
	}
	table[key] = answer[V]{value: doubt, open: true}
	cycles, taken := r.cycles, r.taken
	value = compute()
	if circular = r.cycles != cycles; circular {
		r.circling += 1 + r.taken - taken
	}
	r.taken = taken
	table[key] = answer[V]{value: value, circular: circular}
	return value, circular
}

// remember is once for questions that many files ask, such as who calls a shared helper. The
// answer is shared between Resolvers unless it is circular, so results never depend on scheduling.
// The type of key names the question.
func remember[V any](r *Resolver, key any, doubt V, compute func() V) V {
	if v, ok := r.shared.Load(key); ok {
		return v.(V)
	}
	v, circular := once(r, r.memo, key, any(doubt), func() any { return compute() })
	if !circular {
		v, _ = r.shared.LoadOrStore(key, v)
	}
	return v.(V)
}

// Circular answers are worked out anew for each file, and in an application whose classes all refer to
// each other that is most of the repository each time. So a Resolver may spend this many steps on them.
// A file without an import of Pulumi seldom has anything to be judged, and gets fewer. The steps
// are counted when an answer is complete, so the nesting of searches has a bound too.
const (
	circlingBudget      = 20_000
	smallCirclingBudget = 500
	maxSearchDepth      = 32
)

func (r *Resolver) isTired() bool {
	if r.cycles == 0 || r.circling+r.taken <= smallCirclingBudget {
		return false
	}
	return r.circling > circlingBudget || !r.importsPulumi(r.home)
}

// search is remember for the questions that look through the repository. Once the budget for circles is
// spent, their answer is doubt.
func search[V any](r *Resolver, key any, doubt V, compute func() V) V {
	if r.searches == maxSearchDepth || r.isTired() {
		r.cycles++
		return doubt
	}
	r.searches++
	defer func() { r.searches-- }()
	return remember(r, key, doubt, compute)
}

// GivesUp runs ask, and reports whether its answers may lack something because of a cycle or a spent budget.
func (r *Resolver) GivesUp(ask func()) bool {
	before := r.cycles
	ask()
	return r.cycles != before
}

// Cached computes the answer to a question once for p. The type of key names the question, which
// must never lead back to itself.
func Cached[V any](p *Program, key any, compute func() V) V {
	v, ok := p.shared.Load(key)
	if !ok {
		v, _ = p.shared.LoadOrStore(key, compute())
	}
	return v.(V)
}
