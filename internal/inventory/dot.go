package inventory

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// Dot spells d in the language of Graphviz.
func (d *Diagram) Dot() string {
	var b strings.Builder
	var write func(nodes []*node, indent string)
	write = func(nodes []*node, indent string) {
		for _, n := range nodes {
			if n.inside == nil {
				fmt.Fprintf(&b, "%s%s [label=%s%s];\n", indent, n.id, dotLabel(n.label...), dotStyle(n.dashed))
				continue
			}
			// An arrow cannot end at a cluster, so the cluster has its title in a node.
			fmt.Fprintf(&b, "%ssubgraph cluster_%s {\n%[1]s  graph [style=solid%[3]s];\n", indent, n.id, dotStyle(n.dashed))
			fmt.Fprintf(&b, "%s  %s [label=%s, shape=plaintext];\n", indent, n.id, dotLabel(n.label...))
			write(n.inside, indent+"  ")
			b.WriteString(indent + "}\n")
		}
	}
	b.WriteString("digraph {\n  rankdir=LR;\n  node [shape=box];\n")
	write(d.nodes, "  ")
	for _, a := range d.arrows {
		if fmt.Fprintf(&b, "  %s -> %s", a.from.id, a.to.id); a.label != "" {
			fmt.Fprintf(&b, " [label=%s%s]", dotLabel(a.label), dotStyle(a.dashed))
		}
		b.WriteString(";\n")
	}
	return b.String() + "}\n"
}

func dotStyle(dashed bool) string {
	if dashed {
		return ", style=dashed"
	}
	return ""
}

// Graphviz expands backslashes and HTML entities in a label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotLabel(lines ...string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = dotEscapes.Replace(terminal.Line(line))
	}
	return `"` + strings.Join(escaped, `\n`) + `"`
}
