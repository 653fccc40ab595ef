package inventory

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// Mermaid spells d as a flowchart.
func (d *Diagram) Mermaid() string {
	var b strings.Builder
	var dashed []string
	var write func(nodes []*node, indent string)
	write = func(nodes []*node, indent string) {
		for _, n := range nodes {
			if n.dashed {
				dashed = append(dashed, n.id)
			}
			if n.inside == nil {
				fmt.Fprintf(&b, "%s%s[%s]\n", indent, n.id, mermaidLabel("<br>", n.label...))
				continue
			}
			// A frame has room for one line.
			fmt.Fprintf(&b, "%ssubgraph %s[%s]\n", indent, n.id, mermaidLabel(" · ", n.label...))
			write(n.inside, indent+"  ")
			b.WriteString(indent + "end\n")
		}
	}
	b.WriteString("flowchart LR\n")
	write(d.nodes, "  ")
	for _, a := range d.arrows {
		link := "-->"
		if a.dashed {
			link = "-.->"
		}
		if a.label != "" {
			link += "|" + mermaidLabel("", a.label) + "|"
		}
		fmt.Fprintf(&b, "  %s %s %s\n", a.from.id, link, a.to.id)
	}
	if dashed != nil {
		fmt.Fprintf(&b, "  classDef uncertain stroke-dasharray: 5 5\n  class %s uncertain\n", strings.Join(dashed, ","))
	}
	return b.String()
}

// mermaidLabel quotes the lines of a label. Mermaid finds HTML, Markdown, icons, formulas and some statements even
// between quotes, so each character that can be part of one is written as an entity.
func mermaidLabel(separator string, lines ...string) string {
	all := strings.Join(lines, " ")
	// After these words, Mermaid takes a colon and an entity for a colour.
	mayStyle := strings.Contains(all, "style") || strings.Contains(all, "classDef")
	escaped := make([]string, len(lines))
	for i, line := range lines {
		var b strings.Builder
		line = terminal.Line(line)
		for at, c := range line {
			if isPlainInMermaid(line[:at], c, line[at+len(string(c)):]) && (c != ':' || !mayStyle) {
				b.WriteRune(c)
			} else {
				fmt.Fprintf(&b, "#%d;", c)
			}
		}
		if escaped[i] = b.String(); line == "" {
			escaped[i] = "#32;"
		}
	}
	return `"` + strings.Join(escaped, separator) + `"`
}

func isPlainInMermaid(before string, c rune, after string) bool {
	isWord := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
	followsWord := strings.TrimRightFunc(before, isWord) != before
	switch c {
	case '{', '}', '/', ',', '(':
		return true
	case ')', '.': // "1." starts a list, and "www." a link
		return strings.Trim(before, "0123456789") != "" && !strings.HasSuffix(strings.ToLower(before), "www")
	case '-':
		return before != ""
	case '_':
		return followsWord && strings.TrimLeftFunc(after, isWord) != after
	case ':':
		return !strings.HasPrefix(after, "/") && !strings.HasPrefix(after, "fa-")
	case ' ':
		return before != "" && !strings.HasSuffix(before, " ") && !strings.HasSuffix(before, "direction")
	}
	return isWord(c)
}
