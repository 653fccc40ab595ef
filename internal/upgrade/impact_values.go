package upgrade

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Fit is whether a value, or a use of one, suits a type.
type Fit uint8

// The kinds of Fit, from best to worst.
const (
	Fits Fit = iota
	MayFit
	Misfits
)

// FitIf returns Fits or Misfits.
func FitIf(fits bool) Fit {
	if fits {
		return Fits
	}
	return Misfits
}

// scanValues finds the values that the new type of a property does not take. entries are all that the
// key of entry makes.
func (s *scan) scanValues(entry *rules.Entry, entries []*rules.Entry, e Effect) {
	r := &Reshaping{Field: entry.Field, Owner: entry.Owner.Candidates[0], Key: s.newKey(entry, e), Whole: e.Reshape == ToList}
	worst := Fits
	for _, other := range entries {
		if !slices.Contains(other.Properties, e.Before) {
			continue
		}
		for _, v := range other.Value.Cases() {
			if got := s.fit(v, e.After.Type); got != Fits {
				r.Values, worst = append(r.Values, v), max(worst, got)
			}
			r.Whole = r.Whole && v.Kind != model.Null && v.Kind != model.Unknown && !v.Output && s.fit(v, e.After.Type.Elem) == Fits
		}
	}
	switch {
	case r.Key != entry.Key:
	case worst == Fits, worst == MayFit && !e.Breaking:
		return
	case worst == MayFit:
		// What had the old shape cannot have the new one, but a scalar or a union's member may well do.
		e.Breaking = e.Kind == ShapeChanged
	}
	e.Advice = adviceFor(e.Reshape, entry.Key, r.Key)
	impact := s.report(entry.KeyAt, e)
	if e.Before.Type == catalog.Int && e.After.Type == catalog.String && lists.All(entries, s.needsText) {
		impact.Key, impact.Owner = entry.Field, r.Owner
		if v := entry.Value; v.Known && v.At == entry.ValueAt {
			impact.offer("Make it a string", true, rules.ReplaceString{At: v.At, Text: literalOf(v)})
		}
		impact.Replacement = &Replacement{AsText: true}
	}
	if e.Before.Type == catalog.String && e.After.Type == catalog.Int && lists.All(entries, s.needsInteger) {
		impact.Key, impact.Owner, impact.Replacement = entry.Field, r.Owner, &Replacement{Integer: entry.Value.Text}
	}
	if e.Reshape != SameShape && lists.All(entries, func(other *rules.Entry) bool { return s.changesAlike(other, e.Reshape, r.Key) }) {
		r.Effect, impact.Reshaping = e, r
	}
}

// needsInteger reports whether entry is a literal string that spells an integer, for a property that comes to take one.
func (s *scan) needsInteger(entry *rules.Entry) bool {
	v := entry.Value
	n, err := strconv.Atoi(v.Text)
	return v.Kind == model.String && v.Known && v.At == entry.ValueAt && err == nil && strconv.Itoa(n) == v.Text &&
		slices.ContainsFunc(s.effectsOnEntry(entry), func(e Effect) bool { return e.Retypes() && e.After.Type == catalog.Int })
}

// needsText reports whether entry is a plain number, for a property that comes to take text.
func (s *scan) needsText(entry *rules.Entry) bool {
	return lists.All(entry.Value.Cases(), func(v *model.Value) bool {
		return v.Kind == model.Number && !v.Output && !strings.Contains(literalOf(v), ".")
	}) && slices.ContainsFunc(s.effectsOnEntry(entry), func(e Effect) bool { return e.Retypes() && e.After.Type == catalog.String })
}

// changesAlike reports whether entry certainly has this change of shape, and can take this key.
func (s *scan) changesAlike(entry *rules.Entry, how Reshape, key string) bool {
	o := entry.Owner
	if key != entry.Key && (o.Value.Field(key) != nil || len(o.Candidates) > 1 || len(s.pairsAt(o)) > 1) {
		return false
	}
	return slices.ContainsFunc(s.effectsOnEntry(entry), func(e Effect) bool {
		return e.Reshape == how && s.newKey(entry, e) == key && (key == entry.Key || o.Get(e.After.Name) == nil)
	})
}

// adviceFor is the instruction for a value that changes its type, under a key that may change too.
func adviceFor(how Reshape, key, newKey string) string {
	under := ""
	if newKey != key {
		under = " as " + quoted(newKey)
	}
	switch how {
	case ToSingle:
		return "Pass the one element" + under + " without the list, or nothing if there is none."
	case ToList:
		return "Put the value in a list" + strings.Replace(under, " as", ", under", 1) + "."
	}
	return "Pass a value of the new type" + under + "."
}

// fit tells whether v, which is no Choice, is a value of t in the new version.
func (s *scan) fit(v *model.Value, t *catalog.Type) Fit {
	best := Misfits
	for _, alternative := range t.Alternatives() {
		best = min(best, s.fitOne(v, alternative))
	}
	return best
}

func (s *scan) fitOne(v *model.Value, t *catalog.Type) Fit {
	switch {
	case t.Kind == catalog.KindAny || v.Kind == model.Null:
		return Fits
	case v.Known && v.Type.Enum() != nil:
		return FitIf(t.Kind == catalog.KindEnum || s.Takes(t, baseOf(v.Type.Enum())))
	case v.Kind == model.List || v.Kind == model.Object:
		if rules.ShapeOfValue(v) != rules.ShapeOf(t) {
			return Misfits
		}
		return s.fitContents(v, t.Elem)
	case literalOf(v) != "" && t.Enum() != nil:
		return FitIf(hasValue(t.Enum(), literalOf(v)))
	}
	own := s.newTypeOf(v)
	switch {
	case own == nil || hasAny(own):
		return MayFit
	case t.Enum() != nil && own.Kind != catalog.KindEnum && s.Takes(baseOf(t.Enum()), own):
		return MayFit // it may well be one of the enum's values, and is sent as it is
	}
	return FitIf(s.Takes(t, own))
}

// fitContents is content to see that no element misfits.
func (s *scan) fitContents(v *model.Value, elem *catalog.Type) Fit {
	if elem == nil {
		return Fits
	}
	contents := slices.Clone(v.Items)
	for _, f := range v.Fields {
		contents = append(contents, f.Value)
	}
	for _, inner := range contents {
		if slices.ContainsFunc(inner.Cases(), func(v *model.Value) bool { return s.fit(v, elem) == Misfits }) {
			return Misfits
		}
	}
	return Fits
}

// newTypeOf returns the type that a scalar or an output has in the new version, or nil.
func (s *scan) newTypeOf(v *model.Value) *catalog.Type {
	if t, seen := s.language.Retyped(v); seen {
		return t
	}
	switch {
	case s.retyped[v.Type] != nil:
		return s.retyped[v.Type]
	case v.Kind == model.String:
		return catalog.String
	case v.Kind == model.Bool:
		return catalog.Bool
	case v.Kind == model.Number && strings.Contains(literalOf(v), "."):
		return catalog.Number
	case v.Kind == model.Number:
		return catalog.Int
	case v.Type != nil && rules.ShapeOf(v.Type) != rules.Scalar: // of a scalar, it is not known which output it came from
		return v.Type
	}
	return nil
}
