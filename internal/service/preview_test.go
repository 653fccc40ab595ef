package service

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// marked returns a text without its marks, and a finding for what stood between them.
func marked(source string) (string, []finding.Finding) {
	before, rest, found := strings.Cut(source, "«")
	inside, after, _ := strings.Cut(rest, "»")
	if !found {
		return source, nil
	}
	return before + inside + after, []finding.Finding{{Rule: "r", Span: text.Span{Start: len(before), End: len(before) + len(inside)}}}
}

func spansOf(findings []finding.Finding) (spans []text.Span) {
	for _, x := range findings {
		spans = append(spans, x.Span)
	}
	return spans
}

func TestAddedFindingsFollowEdits(t *testing.T) {
	for _, versions := range [][]string{
		{"a = «key»\n", "\na = «key»\n", "\na = «key» # é\n", "a = «key» # é\n"},
		{"x\n«key_one» = 1\n", "x\nkey_two = 1\n«key_one» = 1\n", "x\n«key_one» = 1\n"},
		{"«key_one» = 1\n", "«key_one» = 1\nkey_one = 1\n"},
		{"f(«kye»)", "f(ke)"},
		{"f(«key»)", "f()"},
		{"f(«{a: 1, b: 2}»)", "f(«{a: 10, b: 2}»)", "f(«{a: 10}»)", "f({a: 10"},
	} {
		content, added := marked(versions[0])
		b := &Baseline{text: content, added: added}
		for _, version := range versions[1:] {
			content, want := marked(version)
			if b = b.Follow(content); !slices.Equal(spansOf(b.correct(nil)), spansOf(want)) {
				t.Errorf("from %q to %q: the findings are at %v", versions[0], version, spansOf(b.correct(nil)))
			}
		}
	}
}

func TestWithdrawnFindingsStayWithdrawn(t *testing.T) {
	content, withdrawn := marked("f(«key», other)")
	b := &Baseline{text: content, withdrawn: withdrawn}
	for _, version := range []string{"\nf(«key», other)", "\nf(«kxey», other)"} {
		content, found := marked(version)
		other := finding.Finding{Rule: "other", Span: found[0].Span}
		if b = b.Follow(content); len(b.correct(found)) > 0 || len(b.correct([]finding.Finding{other})) != 1 {
			t.Errorf("in %q, exactly the finding of that rule must go; withdrawn are %+v", version, b.withdrawn)
		}
	}
}

func TestWithdrawalOutlastsASyntaxError(t *testing.T) {
	content, withdrawn := marked("«f»(1)\n")
	b := documentWith(t, content+"(").Baseline(&Baseline{text: content, withdrawn: withdrawn})
	if got := b.Follow(content).correct(withdrawn); len(got) > 0 {
		t.Errorf("once the error is fixed, a preview shows %+v", got)
	}
	if got := documentWith(t, content).Baseline(b).withdrawn; len(got) > 0 {
		t.Errorf("an analysis of valid code keeps %+v", got)
	}
}

// Whatever the two texts, their difference is an edit that leads from one to the other.
func TestDifference(t *testing.T) {
	texts := rapid.StringMatching(`[ab \n]{0,8}`)
	rapid.Check(t, func(t *rapid.T) {
		before, after := texts.Draw(t, "before"), texts.Draw(t, "after")
		if got, err := text.Apply(before, []text.Edit{difference(before, after)}); got != after || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
