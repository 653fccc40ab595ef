package eval

import (
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// StepKind says what holds a value.
type StepKind uint8

// The kinds of Step.
const (
	InList   StepKind = iota // a list, tuple or generator
	InDict                   // a dict's value
	InArgs                   // a field of an Args object
	InOutput                 // an Output or an awaitable
)

// Step is one level of the way from a container down to a value in it. A chain of steps is a
// path, outermost first; the nil path is the value itself.
type Step struct {
	Kind  StepKind
	Index int    // InList: the position in a tuple, or -1
	Key   string // InDict: the key, if Known; InArgs: the Python name
	Known bool
	// In is the dict literal or the Args call, where there is one.
	In    syntax.Expr
	Class *catalog.Object // of InArgs
	Next  *Step
}

var (
	anyElement   = &Step{Kind: InList, Index: -1}
	anyEntry     = &Step{Kind: InDict}
	insideOutput = &Step{Kind: InOutput}
)

func (s *Step) is(kind StepKind) bool { return s != nil && s.Kind == kind }

// Passes reports whether the path has a step of this kind.
func (s *Step) Passes(kind StepKind) bool { return s != nil && (s.Kind == kind || s.Next.Passes(kind)) }

// mayBe reports whether two steps of one kind can lead to the same value.
func (s *Step) mayBe(other Step) bool {
	if s.Kind == InList {
		return s.Index < 0 || other.Index < 0 || s.Index == other.Index
	}
	return !s.Known || !other.Known || s.Key == other.Key
}

// before returns the path that takes the step s, and then the rest.
func (s Step) before(rest *Step) *Step {
	if s.Kind == InOutput && rest.is(InOutput) {
		return rest
	}
	s.Next = rest
	return &s
}

// Shape spells a path without its Outputs, which a value may or may not be wrapped in.
func (s *Step) Shape() string {
	var b strings.Builder
	for ; s != nil; s = s.Next {
		if s.Kind != InOutput {
			b.WriteString(strconv.Itoa(int(s.Kind)) + "/" + strconv.Itoa(s.Index) + "/" + s.Key + gap)
		}
	}
	return b.String()
}

// Leads reports whether the path s can be the start of other, or all of it. Outputs do not count.
func (s *Step) Leads(other *Step) bool {
	switch {
	case s == nil:
		return true
	case s.is(InOutput):
		return s.Next.Leads(other)
	case other.is(InOutput):
		return s.Leads(other.Next)
	}
	return other.is(s.Kind) && s.mayBe(*other) && s.Next.Leads(other.Next)
}
