package cli

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// maxComment is where a report stops listing, in bytes. GitHub takes a comment of 65,536 characters.
const maxComment = 60_000

// comment is a Markdown report that keeps within maxComment.
type comment struct {
	strings.Builder
	omitted int
}

// list writes a heading and as many of the items as there is room for.
func (c *comment) list(heading string, items []string) {
	for i, item := range items {
		if c.omitted > 0 || c.Len()+len(item) > maxComment {
			c.omitted++
			continue
		}
		if i == 0 {
			fmt.Fprintf(c, "\n### %s (%d)\n\n", heading, len(items))
		}
		fmt.Fprintf(c, "- %s\n", item)
	}
}

// markdown returns the report as a pull request's comment. With a program it lists the lines that are
// hit, and otherwise the changes.
func (d diffReport) markdown(compared bool) string {
	var c comment
	switch {
	case !compared:
		c.WriteString("## The versions could not be compared\n")
	case d.hasProgram:
		fmt.Fprintf(&c, "## %s\n\n%s\n", prose(d.title()), d.outcome())
	default:
		fmt.Fprintf(&c, "## %s\n\n%s\n", prose(d.title()), strings.ToUpper(d.tally()[:1])+d.tally()[1:])
	}
	if d.Guide != "" {
		fmt.Fprintf(&c, "\n%s <%s>\n", guideAdvice, d.Guide)
	}
	var errors, broken, others []string
	for _, m := range d.Errors {
		errors = append(errors, placed(m.Place, m.Message))
	}
	for _, f := range d.Findings {
		if isBreaking(f) {
			broken = append(broken, placed(f.Place, f.Message))
		} else {
			others = append(others, placed(f.Place, f.Message))
		}
	}
	c.list("Errors", errors)
	c.list("Lines that break", broken)
	c.list("Lines to look at", others)
	if !d.hasProgram {
		for _, run := range sections(d.Changes) {
			items := make([]string, len(run))
			for i, change := range run {
				items[i] = strings.TrimSpace(code(change.Name) + " " + prose(detail(change)))
			}
			heading := run[0].Kind.Title()
			if run[0].Breaking {
				heading = "Breaking: " + heading
			}
			c.list(heading, items)
		}
	}
	if c.omitted > 0 {
		fmt.Fprintf(&c, "\nAnd %d more, which `--format text` lists.\n", c.omitted)
	}
	return c.String()
}

func placed(at Place, message string) string {
	if at.Path == "" {
		return prose(message)
	}
	return code(at.String()) + " " + prose(message)
}

// prose returns text as Markdown that shows it as it is. A word with more than letters, digits and plain
// punctuation becomes code, since no escape keeps GitHub from linking @name, #1 or an address.
func prose(text string) string {
	words := strings.Fields(terminal.Line(text))
	for i, word := range words {
		bare := strings.TrimRight(word, ".,;:")
		inner := strings.Trim(bare, `()"`)
		isVersion := strings.Trim(inner, "0123456789.") == "" && i > 0
		isWord := !strings.ContainsFunc(inner, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' && r != '→' })
		if !isWord && !isVersion {
			words[i] = code(bare) + word[len(bare):]
		}
	}
	return strings.Join(words, " ")
}

// code returns text as a code span.
func code(text string) string {
	text = terminal.Line(text)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
