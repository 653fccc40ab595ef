package cli

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// excerptReach is how many characters of a long line are shown on each side of a finding.
const excerptReach = 100

var severityStyles = [...]terminal.Style{terminal.Red, terminal.Yellow, terminal.Cyan, terminal.Faint}

func (r *Run) headline(f Finding) string {
	label := r.Out.Paint(severityStyles[f.severity], f.Severity+"["+f.Rule+"]")
	return r.Out.Paint(terminal.Bold, f.String()+":") + " " + label + " " + terminal.Line(f.Message)
}

// printConcise writes one line for each finding.
func (r *Run) printConcise(findings []Finding) {
	for _, f := range findings {
		r.Out.Printf("%s\n", r.headline(f))
	}
}

// printFindings writes each finding with its source line, and carets under it.
func (r *Run) printFindings(findings []Finding) {
	for _, f := range findings {
		style := severityStyles[f.severity]
		before, marked, after := shown(tail(f.excerpt[0])), shown(head(f.excerpt[1])), shown(head(f.excerpt[2]))
		if len(before) > excerptReach {
			before = append([]rune("..."), before[len(before)-excerptReach:]...)
		}
		if len(marked) > excerptReach {
			marked, after = marked[:excerptReach], []rune("...")
		} else if len(after) > excerptReach {
			after = append(after[:excerptReach], []rune("...")...)
		}
		number := fmt.Sprint(f.Line)
		if f.removed {
			number = "-"
		}
		gutter := r.Out.Paint(terminal.Faint, strings.Repeat(" ", len(number))+" |")
		r.Out.Printf("%s\n%s\n%s %s\n%s %s%s\n\n", r.headline(f),
			gutter, r.Out.Paint(terminal.Faint, number+" |"), string(before)+string(marked)+string(after),
			gutter, strings.Repeat(" ", cells(before)), r.Out.Paint(style, strings.Repeat("^", max(1, cells(marked)))))
	}
}

// head and tail keep more of a long line than can be shown, so that the rest costs nothing.
func head(text string) string { return text[:min(len(text), 5*excerptReach)] }
func tail(text string) string { return text[max(0, len(text)-5*excerptReach):] }

// shown returns a part of a line as a terminal gets it.
func shown(text string) []rune { return []rune(terminal.Line(strings.ReplaceAll(text, "\t", "    "))) }

// cells returns how many columns of a terminal text takes.
func cells(text []rune) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
