package urn

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Pattern is a string of which some parts are not known. Such a part is a symbol, like the name of the
// stack, which is the same text wherever it occurs; or a gap, which can be anything. The zero value is
// the empty string.
type Pattern struct {
	// text has each symbol between two marks, and two marks for a gap. Gaps do not adjoin.
	text string
}

const (
	mark = "\x00"
	gap  = mark + mark
)

// Any is a Pattern of which nothing is known.
var Any = Pattern{gap}

// Literal returns the Pattern of a known string.
func Literal(s string) Pattern {
	if strings.Contains(s, mark) {
		return Any
	}
	return Pattern{s}
}

// Symbol returns the Pattern of the string that a model.Part names.
func Symbol(name string) Pattern { return Pattern{mark + name + mark} }

// PatternOf returns what is known of v as a string. v may be nil. The text of a secret is left out.
func PatternOf(v *model.Value) Pattern {
	switch {
	case v == nil || v.Secret:
		return Any
	case v.Kind == model.Choice:
		p := PatternOf(v.Items[0])
		for _, item := range v.Items[1:] {
			p = p.Or(PatternOf(item))
		}
		return p
	case v.Kind != model.String || !v.Known && len(v.Parts) == 0:
		return Any
	case v.Known:
		return Literal(v.Text)
	}
	return fromParts(v.Parts)
}

func fromParts(parts []model.Part) Pattern {
	var b strings.Builder
	afterGap := false
	for _, part := range parts {
		next := Symbol(part.Symbol)
		if part.Known {
			next = Literal(part.Text)
		}
		if next.text != "" && (next != Any || !afterGap) {
			b.WriteString(next.text)
			afterGap = next == Any
		}
	}
	return Pattern{b.String()}
}

// Parts returns the pieces of p. A gap is a part that is not Known and has no Symbol.
func (p Pattern) Parts() (parts []model.Part) {
	for i, piece := range strings.Split(p.text, mark) {
		if i%2 == 1 {
			parts = append(parts, model.Part{Symbol: piece})
		} else if piece != "" {
			parts = append(parts, model.Part{Text: piece, Known: true})
		}
	}
	return parts
}

// units is Parts with a part for each known character.
func (p Pattern) units() (units []model.Part) {
	for _, part := range p.Parts() {
		if !part.Known {
			units = append(units, part)
		}
		for _, c := range part.Text {
			units = append(units, model.Part{Text: string(c), Known: true})
		}
	}
	return units
}

func isGap(part model.Part) bool   { return part == model.Part{} }
func isKnown(part model.Part) bool { return part.Known }

// String spells the unknown parts in braces, as in "{stack}-db". A gap is "{}".
func (p Pattern) String() string {
	return (&model.Value{Kind: model.String, Known: p.text == "", Parts: p.Parts()}).Pattern()
}

// Constant returns the text of a Pattern without symbols and gaps.
func (p Pattern) Constant() (string, bool) {
	if strings.Contains(p.text, mark) {
		return "", false
	}
	return p.text, true
}

// Exact reports whether p has no gap, so that it is one string in each run.
func (p Pattern) Exact() bool {
	return !strings.Contains(p.text, gap) || !slices.ContainsFunc(p.Parts(), isGap)
}

// Concat returns p followed by more.
func (p Pattern) Concat(more ...Pattern) Pattern {
	for _, next := range more {
		if strings.HasSuffix(p.text, gap) && strings.HasPrefix(next.text, gap) {
			p = fromParts(append(p.Parts(), next.Parts()...))
		} else {
			p.text += next.text
		}
	}
	return p
}

// Or returns a Pattern that stands for both p and other: what they start and end with, around a gap.
func (p Pattern) Or(other Pattern) Pattern {
	if p == other {
		return p
	}
	a, b := p.units(), other.units()
	head, tail := shared(a, b)
	return fromParts(slices.Concat(a[:head], []model.Part{{}}, a[len(a)-tail:]))
}

// shared counts the units that a and b certainly start with, and those of the rest that they end with.
func shared(a, b []model.Part) (head, tail int) {
	n := min(len(a), len(b))
	for head < n && a[head] == b[head] && !isGap(a[head]) {
		head++
	}
	for head+tail < n && a[len(a)-1-tail] == b[len(b)-1-tail] && !isGap(a[len(a)-1-tail]) {
		tail++
	}
	return head, tail
}

// Substitute replaces each symbol by what value returns for it.
func (p Pattern) Substitute(value func(symbol string) Pattern) Pattern {
	var result Pattern
	for _, part := range p.Parts() {
		switch {
		case part.Known:
			result = result.Concat(Literal(part.Text))
		case isGap(part):
			result = result.Concat(Any)
		default:
			result = result.Concat(value(part.Symbol))
		}
	}
	return result
}

// CutPrefix returns p without prefix. The Relation says whether p starts with it, and rest is set if that is Same.
func (p Pattern) CutPrefix(prefix Pattern) (rest Pattern, starts Relation) {
	a, b := p.units(), prefix.units()
	if head, _ := shared(a, b); head == len(b) {
		return fromParts(a[head:]), Same
	}
	return Any, p.Compare(prefix.Concat(Any))
}

// Relation says how two strings or URNs compare, in every run.
type Relation uint8

// The relations. That of several parts is the greatest of theirs.
const (
	Same Relation = iota
	Incomparable
	Different
)

// Compare says whether p and other are one string, given that each symbol has one value in both.
func (p Pattern) Compare(other Pattern) Relation {
	if p == other && p.Exact() {
		return Same
	}
	if !strings.Contains(p.text, mark) && !strings.Contains(other.text, mark) {
		return Different
	}
	a, b := p.units(), other.units()
	head, tail := shared(a, b)
	a, b = a[head:len(a)-tail], b[head:len(b)-tail]
	if endsDiffer(a, b) || cannotSpell(a, b) || cannotSpell(b, a) || lengthsDiffer(a, b) {
		return Different
	}
	return Incomparable
}

// endsDiffer reports whether a and b, which share no end, both start or both end with a known character.
func endsDiffer(a, b []model.Part) bool {
	return len(a) > 0 && len(b) > 0 && (a[0].Known && b[0].Known || a[len(a)-1].Known && b[len(b)-1].Known)
}

// cannotSpell reports whether constant is all known, and lacks a piece of text that units has.
func cannotSpell(units, constant []model.Part) bool {
	rest, ok := fromParts(constant).Constant()
	if !ok {
		return false
	}
	for _, part := range fromParts(units).Parts() {
		if _, rest, ok = strings.Cut(rest, part.Text); !ok {
			return true
		}
	}
	return false
}

// lengthsDiffer reports whether a and b have the same symbols and no gap, around text of different lengths.
func lengthsDiffer(a, b []model.Part) bool {
	symbols := func(units []model.Part) (names []string) {
		for _, u := range slices.DeleteFunc(slices.Clone(units), isKnown) {
			names = append(names, u.Symbol)
		}
		slices.Sort(names)
		return names
	}
	return len(a) != len(b) && !slices.ContainsFunc(a, isGap) && slices.Equal(symbols(a), symbols(b))
}
