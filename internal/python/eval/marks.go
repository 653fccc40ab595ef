package eval

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// The text of a marked literal stands between these two, in every string that is made from it.
const (
	MarkStart = "\uF8F0"
	MarkEnd   = "\uF8F1"
)

// MarkedGap starts the symbol of an unknown part of a marked string that would have none. It shows whether
// one such string starts with another.
const MarkedGap = "?"

// derived is a string that depends on the marked literal in a way that is not followed.
const derived = anyText + MarkStart + anyText + MarkEnd + anyText

// Marking is where the text of one string literal goes, in all the programs that contain it.
type Marking struct {
	// Models have the marks in their strings.
	Models []*model.Program
	// Steps are the expressions whose value has the text, in the order of evaluation.
	Steps []*MarkFlowStep
	// Escapes are where the text is handed to code that is not evaluated.
	Escapes []Use
	// Identities read the URN of a resource, or a part of it, that has the text.
	Identities []*syntax.Attribute

	byExpr map[syntax.Expr]*MarkFlowStep
}

// MarkFlowStep is an expression whose value has the text of a marked literal.
type MarkFlowStep struct {
	Expr syntax.Expr
	// Texts are the marked strings that it can be, and Inside says that it can be an object that holds one.
	Texts  []*model.Value
	Inside bool
	// Keyed says that it can be a dict with the text in a key.
	Keyed bool
	// Unmarked says that it can also be something without the text, other than None.
	Unmarked bool

	texts []string
}

// FlowStep returns what is known of e, or nil if it never has the text.
func (m *Marking) FlowStep(e syntax.Expr) *MarkFlowStep { return m.byExpr[e] }

// Mark evaluates the programs that contain a literal again, with marks around its text. Unless p is a
// preview, that includes what the users of an installable package can do.
func (p *Program) Mark(literal *syntax.Str) *Marking {
	type query *syntax.Str
	return Cached(p, query(literal), func() *Marking {
		source := p.SourceOf(literal)
		jobs := slices.Clone(p.jobsOf(source, false))
		for _, user := range p.dependents(source, false) {
			if p.preview == nil && p.isPublic(user) {
				jobs = append(jobs, job{kind: runExported, source: user, use: Use{UseExported, user.Tree}})
			}
		}
		results := make([]*evaluation, len(jobs))
		parallel.For(len(jobs), func(i int) {
			jobs[i].marks = &marks{literal: literal, Marking: Marking{byExpr: map[syntax.Expr]*MarkFlowStep{}}, last: map[syntax.Expr]bool{}, unmarked: map[syntax.Expr]bool{}}
			results[i] = p.evaluate(jobs[i])
		})
		all := &Marking{byExpr: map[syntax.Expr]*MarkFlowStep{}}
		for i, j := range jobs {
			all.add(j.marks, results[i])
		}
		for _, c := range all.Steps {
			c.Unmarked = slices.ContainsFunc(jobs, func(j job) bool { return j.marks.unmarked[c.Expr] })
			for _, text := range c.texts {
				c.Texts = append(c.Texts, new(snapshot).scalar(scalar{kind: model.String, text: text}))
			}
		}
		return all
	})
}

func (m *Marking) add(job *marks, result *evaluation) {
	if len(job.Steps) == 0 && result.gaveUp == nil {
		return // it does not come by the literal
	}
	m.Models = append(m.Models, result.model, result.partial)
	m.Escapes, m.Identities = append(m.Escapes, job.Escapes...), append(m.Identities, job.Identities...)
	for _, c := range job.Steps {
		merged := m.flowStep(c.Expr)
		merged.Inside, merged.Keyed = merged.Inside || c.Inside, merged.Keyed || c.Keyed
		merged.addTexts(c.texts...)
	}
}

func (m *Marking) flowStep(e syntax.Expr) *MarkFlowStep {
	if m.byExpr[e] == nil {
		m.byExpr[e] = &MarkFlowStep{Expr: e}
		m.Steps = append(m.Steps, m.byExpr[e])
	}
	return m.byExpr[e]
}

func (c *MarkFlowStep) addTexts(texts ...string) {
	for _, text := range texts {
		if len(c.texts) < maxTexts && !slices.Contains(c.texts, text) {
			c.texts = append(c.texts, text)
		}
	}
}

// Loaded returns the files that the program which starts at entry can import, and entry, sorted.
func (p *Program) Loaded(entry string) (sources []*index.Source) {
	for _, path := range slices.Sorted(maps.Keys(p.imports.Graph().Dependencies(entry))) {
		if s := p.source(path); s != nil {
			sources = append(sources, s)
		}
	}
	return sources
}

// marks is the state of one job of Mark.
type marks struct {
	Marking
	literal *syntax.Str
	// last says whether an expression was a marked string when it was last evaluated.
	last, unmarked map[syntax.Expr]bool
	gaps           int // how many have been named
}

func hasMark(text string) bool {
	return strings.Contains(text, MarkStart) || strings.Contains(text, MarkEnd)
}

func isMarked(v Value) bool {
	s, ok := v.(scalar)
	return ok && hasMark(s.text)
}

// noteMarks notes what e has just been evaluated to, and returns that with the marks that it is due.
func (ev *evaluator) noteMarks(e syntax.Expr, vals set) set {
	m := ev.job.marks
	if e == syntax.Expr(m.literal) {
		vals = ev.nameGaps(each(textsOf(vals), func(text string) set { return str(MarkStart+text+MarkEnd, e) }))
	} else if uses, splices := m.operands(e); uses {
		vals = ev.nameGaps(withMarks(vals, splices, e))
	}
	if m.last[e] {
		m.last[e] = false
	}
	for _, v := range vals {
		switch o, isObject := v.(*object); {
		case isMarked(v):
			m.last[e] = true
			m.flowStep(e).addTexts(v.(scalar).text)
		case isObject && len(m.Steps) > 0 && ev.holdsMark(o, map[*object]bool{}):
			c := m.flowStep(e)
			c.Inside = true
			c.Keyed = c.Keyed || o.kind == dictKind && slices.ContainsFunc(ev.items(o), hasMarkedKey)
		case !isNone(v):
			m.unmarked[e] = true
		}
	}
	if a, ok := e.(*syntax.Attribute); ok && !m.last[e] && slices.ContainsFunc(ev.owners, func(v Value) bool { return showsMark(v, a.Attr.Text) }) {
		m.Identities = append(m.Identities, a)
	}
	return vals
}

// operands reports whether e has just computed something from a marked string, and whether it only splices strings.
func (m *marks) operands(e syntax.Expr) (uses, splices bool) {
	switch e := e.(type) {
	case *syntax.Str:
		return slices.ContainsFunc(e.Fields, func(f *syntax.Field) bool { return m.last[f.Value] }), true
	case *syntax.Binary:
		tuple, _ := e.Right.(*syntax.Seq)
		return m.last[e.Left] || m.last[e.Right] || e.Op == "%" && tuple != nil && m.anyOf(tuple.Elems), e.Op == "+" || e.Op == "%"
	case *syntax.Subscript:
		return m.last[e.Value], false
	case *syntax.Call:
		name := syntax.LastName(e.Func)
		if method, ok := e.Func.(*syntax.Attribute); ok && (m.last[method.Value] || name == "format" || name == "join") {
			return m.last[method.Value] || slices.ContainsFunc(e.Args, func(arg *syntax.Arg) bool {
				list, _ := arg.Value.(*syntax.Seq)
				return m.last[arg.Value] || list != nil && m.anyOf(list.Elems)
			}), name == "format" || name == "join"
		}
	}
	return false, false
}

func (m *marks) anyOf(list []syntax.Expr) bool {
	return slices.ContainsFunc(list, func(e syntax.Expr) bool { return m.last[e] })
}

// withMarks returns the result of an operation on a marked string. A splice keeps what it knows.
func withMarks(vals set, splices bool, at syntax.Expr) set {
	if splices && slices.ContainsFunc(vals, isMarked) {
		return vals
	}
	return each(vals, func(v Value) set {
		if s, ok := v.(scalar); ok && s.kind == model.String || v == Value(Plain{}) {
			return str(derived, at)
		}
		return set{v}
	})
}

// nameGaps gives a new symbol to each nameless part of the marked strings, unless a fixed point is sought.
func (ev *evaluator) nameGaps(vals set) set {
	return each(vals, func(v Value) set {
		if !isMarked(v) || ev.summaries != nil {
			return set{v}
		}
		s := v.(scalar)
		parts := s.parts()
		for i := 1; i < len(parts); i += 2 {
			if parts[i] == "" {
				ev.job.marks.gaps++
				parts[i] = MarkedGap + strconv.Itoa(ev.job.marks.gaps)
			}
		}
		s.text = strings.Join(parts, gap)
		return set{s}
	})
}

func hasMarkedKey(it item) bool { return hasMark(it.key) || slices.ContainsFunc(it.keys, isMarked) }

// holdsMark looks into data, and not into resources, classes and modules.
func (ev *evaluator) holdsMark(o *object, seen map[*object]bool) bool {
	if seen[o] || o.kind > libraryKind || o.resource != nil {
		return false
	}
	seen[o] = true
	steps := ev.steps
	items := ev.items(o)
	ev.steps = steps // looking must not bring the program nearer to its bounds
	return slices.ContainsFunc(items, func(it item) bool {
		return hasMarkedKey(it) || slices.ContainsFunc(it.vals, func(v Value) bool {
			inner, ok := v.(*object)
			return isMarked(v) || ok && ev.holdsMark(inner, seen)
		})
	})
}

// showsMark reports whether an attribute that Pulumi gives to each resource has the marked text, for this owner.
func showsMark(owner Value, attribute string) bool {
	o, ok := owner.(*object)
	if !ok || o.resource == nil {
		return false
	}
	r := o.resource.model
	switch attribute {
	case "_name", "pulumi_resource_name":
		return IsMarked(r.Name)
	case "_type", "pulumi_resource_type":
		return IsMarked(r.Token)
	case "urn":
		marked := IsMarked(r.Name)
		for depth := 0; r != nil && depth < maxCallers; r, depth = r.Parent, depth+1 {
			marked = marked || IsMarked(r.Token)
		}
		return marked
	}
	return false
}

// IsMarked reports whether v, which may be nil, can be a string with the text of a marked literal.
func IsMarked(v *model.Value) bool {
	return slices.ContainsFunc(v.Cases(), func(one *model.Value) bool { return one.Kind == model.String && hasMark(one.Pattern()) })
}

// escapeMarks notes that vals, with what is in them, are lost from sight.
func (ev *evaluator) escapeMarks(vals set, u Use) {
	if m := ev.job.marks; m != nil && len(m.Steps) > 0 && slices.ContainsFunc(vals, func(v Value) bool {
		o, ok := v.(*object)
		return isMarked(v) || ok && ev.holdsMark(o, map[*object]bool{})
	}) {
		m.Escapes = append(m.Escapes, u)
	}
}
