package upgrade

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Effect is what a change means for a use of the old version.
type Effect struct {
	Kind     Kind
	Breaking bool
	Advice   string // what to do on the line
	To       string // the new name after a rename

	// Before and After are the versions of a property; either may be nil.
	Before, After *catalog.Property
	Reshape       Reshape
	// Next is the member to use in place of one that is gone or deprecated, or nil. It is never a resource that would be
	// created anew.
	Next catalog.Member
	// Certain says that Next or To is the one right answer, and not just probable.
	Certain bool
	// Move is the deprecated resource, if the effect comes only with its move to another. The program works as it is, so
	// what is Breaking then has to change along with the resource's name, or else see Diff.Keep.
	Move *catalog.Resource

	formerly  []Kind
	step      *step
	statement string // the message without the advice
	value     string // the one that left a documented list
}

func (v verdict) effect(subject string) Effect {
	return Effect{Kind: v.kind, Breaking: v.breaking, Advice: v.advice, To: v.to, Certain: v.certain, formerly: v.formerly, statement: sentences(subject+" "+v.what+".", v.note)}
}

// At returns the finding for a use at a place: an error for what breaks, and a warning for the rest.
func (e Effect) At(at model.Location) rules.Finding {
	f := rules.Finding{At: at, Rule: string(e.Kind), Severity: finding.Warning, Message: e.message(), Deprecated: e.Kind == NewlyDeprecated}
	if e.Breaking && e.Move == nil {
		f.Severity = finding.Error
	}
	return f
}

func (e Effect) message() string { return sentences(e.statement, e.Advice) }

// IsSilenced reports whether a comment, which silences tells of, names the effect.
func (e Effect) IsSilenced(silences func(rule string) bool) bool {
	return silences(string(e.Kind)) || slices.ContainsFunc(e.formerly, func(k Kind) bool { return silences(string(k)) })
}

// Retypes reports whether a property gets another type.
func (e Effect) Retypes() bool { return e.Kind == ShapeChanged || e.Kind == TypeChanged }

// OfMember returns the effect on anything that a program can name in the old version, if there is one.
func (d *Diff) OfMember(m catalog.Member) (e Effect, changed bool) {
	return d.OfMemberAt(m, model.Location{})
}

// OfMemberAt is OfMember for the name that starts at a place. What Inputs has seen there decides between several
// successors of a class, and whether a resource can move.
func (d *Diff) OfMemberAt(m catalog.Member, at model.Location) (e Effect, changed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	f := d.fateOf(m, at)
	if f == nil {
		return e, false
	}
	e = f.effect(catalog.QualifiedName(m))
	e.Next, e.Move = f.next, f.move
	return e, true
}

// HasSuccessor reports whether the inputs of a resource or function are compared with those of another.
func (d *Diff) HasSuccessor(m catalog.Member) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.successors[m] != nil
}

// OfEnumMember returns the effect on a member of an enum that is named at a place, if there is one.
func (d *Diff) OfEnumMember(enum *catalog.Enum, name string, at model.Location) (e Effect, changed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.use(enum)
	successors := d.successorsAt(enum, at)
	if len(successors) != 1 {
		return e, false
	}
	return d.ofEnumMember(enum, successors[0], name)
}

func (d *Diff) ofEnumMember(before *catalog.Enum, after catalog.Member, name string) (e Effect, changed bool) {
	next, _ := after.(*catalog.Enum)
	v, changed := d.enums[[2]*catalog.Enum{before, next}][name]
	return v.effect(catalog.QualifiedName(before) + "." + name), changed
}

// OfToken returns the effect on the text of a type token, if what is in use under it gets another one. To is that.
func (d *Diff) OfToken(token string) (e Effect, changed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, m := range d.used {
		if f := d.fates[m]; f != nil && catalog.TokenOf(m) == token && f.next != nil && catalog.TokenOf(f.next) != token {
			v := f.verdict
			v.to, v.advice = catalog.TokenOf(f.next), "Write that where the text is compared with a type."
			v.what = "becomes " + quoted(v.to)
			e = v.effect("The type " + quoted(token))
			e.Breaking, e.Move = true, f.move
			return e, true
		}
	}
	return e, false
}

// OfProperty returns the effects on the property with a name, in either spelling, that hold whichever
// of the objects it belongs to.
func (d *Diff) OfProperty(name string, objects ...*catalog.Object) []Effect {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, o := range objects {
		if o != nil && len(d.pairsOf[o]) == 0 {
			d.use(o)
		}
	}
	return agreed(d.pairsOfAll(objects), func(d *delta) bool { return d.before != nil && (d.before.Name == name || d.before.Wire == name) })
}

// OfPosition returns the effect on the argument at a position of a function, if a parameter has come
// or gone before it.
func (d *Diff) OfPosition(before *catalog.Function, i int) (e Effect, changed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.use(before)
	after, _ := d.successors[before].(*catalog.Function)
	if after == nil || after.Params == nil || i >= len(before.Params) || before.Params[i].Property == nil {
		return e, false
	}
	name := before.Params[i].Property.Name
	if after.Inputs.ByName(name) == nil || i < len(after.Params) && after.Params[i].Name == name {
		return e, false
	}
	v := verdict{kind: ArgumentMoved, breaking: true, what: "has another position", advice: "Pass it, and the arguments after it, by keyword."}
	return v.effect(catalog.QualifiedName(before) + "." + name), true
}

// Takes reports whether an input of one type takes every value of another.
func (d *Diff) Takes(t, other *catalog.Type) bool { return d.covers(t, other, input) }

// pairsOfAll returns the pairs of the objects, or nothing if one has none.
func (d *Diff) pairsOfAll(objects []*catalog.Object) (pairs []*pair) {
	for _, o := range objects {
		if len(d.pairsOf[o]) == 0 {
			return nil
		}
		pairs = append(pairs, d.pairsOf[o]...)
	}
	return pairs
}

// agreed returns the effects of the deltas that pass the test and that each of the pairs has in some form.
// Where a type has several successors, only what holds for all of them has an impact.
func agreed(pairs []*pair, test func(*delta) bool) (found []Effect) {
	if len(pairs) == 0 {
		return nil
	}
	for _, d := range pairs[0].deltas {
		alike := func(other *delta) bool {
			return other.kind == d.kind && other.name() == d.name() && other.value == d.value
		}
		if test(d) && lists.All(pairs, func(p *pair) bool { return slices.ContainsFunc(p.deltas, alike) }) {
			found = append(found, pairs[0].effect(d))
		}
	}
	return found
}

func (p *pair) effect(d *delta) Effect {
	e := d.effect(p.subject(d))
	e.Before, e.After, e.Reshape, e.value = d.before, d.after, d.reshape, d.value
	e.Move, e.step = d.move, d.step
	return e
}
