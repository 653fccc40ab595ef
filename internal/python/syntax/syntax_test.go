package syntax

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

type syntaxCase struct {
	src, message string // message is part of the first error, and empty for valid code
	recent       bool   // older versions of Python judge it otherwise
}

var visibleBlanks = strings.NewReplacer("⏎", "\n", "␍", "\r", "→", "\t", "␌", "\f")

func syntaxCases(t testing.TB) (cases []syntaxCase) {
	for _, section := range txtar.Parse(readFile(t, "testdata/syntax.txtar")).Files {
		for line := range strings.Lines(string(section.Data)) {
			src, message, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "  ✗ ")
			cases = append(cases, syntaxCase{visibleBlanks.Replace(src), message, strings.HasPrefix(section.Name, "recent")})
		}
	}
	return cases
}

func TestSyntax(t *testing.T) {
	for _, c := range syntaxCases(t) {
		m := Parse(c.src)
		if fault := treeFault(m); fault != "" {
			t.Errorf("%q: %s", c.src, fault)
		}
		if (len(m.Errors) == 0) != (c.message == "") || c.message != "" && !strings.Contains(m.Errors[0].Message, c.message) {
			t.Errorf("%q: got errors %v, want %q", c.src, m.Errors, c.message)
		}
	}
}

func TestNestingIsBounded(t *testing.T) {
	const n = 50_000
	repeat := strings.Repeat
	var blocks strings.Builder
	for i := range 300 {
		blocks.WriteString(repeat(" ", i) + "if x:\n")
	}
	for name, src := range map[string]string{
		"parentheses":   repeat("(", n) + "x" + repeat(")", n),
		"open brackets": repeat("f([{", n),
		"signs":         repeat("-", n) + "x",
		"not":           repeat("not ", n) + "x",
		"sum":           "x" + repeat("+x", n),
		"sums in sums":  repeat("(", 20) + "x" + repeat(repeat("+x", 4000)+")", 20),
		"power":         "x" + repeat("**x", n),
		"attributes":    "x" + repeat(".x", n),
		"calls":         "x" + repeat("()[0]", n),
		"lambdas":       repeat("lambda: ", n) + "x",
		"defaults":      repeat("lambda a=", n) + "x" + repeat(": x", n),
		"conditionals":  repeat("x if x else ", n) + "x",
		"elif":          "if x: pass\n" + repeat("elif x: pass\n", n),
		"blocks":        blocks.String(),
	} {
		m := Parse(src + "\nafter = 1\n")
		if !strings.Contains(fmt.Sprint(m.Errors), "nested too deeply") {
			t.Errorf("%s: got errors %.200v", name, fmt.Sprint(m.Errors))
		}
		if h := height(m); h > 3*maxDepth {
			t.Errorf("%s: the tree is %d deep", name, h)
		}
	}
	for _, src := range []string{repeat(`f"{`, 2000) + "x" + repeat(`}"`, 2000), `f"` + repeat("{x:", n) + `"`} {
		if m := Parse(src); len(m.Errors) == 0 || height(m) > maxDepth {
			t.Errorf("%.20s: got %d errors and a tree %d deep", src, len(m.Errors), height(m))
		}
	}
}

func TestDeepCodeWithinTheLimitsIsValid(t *testing.T) {
	repeat := strings.Repeat
	for _, src := range []string{
		repeat("[", 200) + repeat("]", 200),
		"x" + repeat("+x", 9000),
		repeat("-", 6000) + "x",
		"if x: pass\n" + repeat("elif x: pass\n", 6000),
		"[" + repeat("x, ", 50_000) + "]",
		"x" + repeat(" and x", 50_000),
		repeat(`f"{`, 149) + "x" + repeat(`}"`, 149),
	} {
		if m := Parse(src); len(m.Errors) > 0 {
			t.Errorf("%.20q: %v", src, m.Errors[0])
		}
	}
}

func height(n Node) (h int) {
	Children(n, func(child Node) { h = max(h, height(child)) })
	return h + 1
}
