package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// Tree lays out each program's resources by parent, and then its other names. show spells a path.
func Tree(programs []*Program, show func(path string) string) string {
	var blocks []string
	for _, p := range programs {
		var rows [][]string
		var add func(resources []*Resource, indent string)
		add = func(resources []*Resource, indent string) {
			for i, r := range resources {
				own, below := branch(i, len(resources))
				rows = append(rows, []string{indent + own + r.Name, r.Type, fmt.Sprintf("%s:%d", show(r.At.Path), r.At.Line) + r.remarks()})
				add(r.Children, indent+below)
			}
		}
		add(p.roots(), "")
		block := p.heading(show) + terminal.Table("", rows)
		if rows == nil {
			block += "No resources.\n"
		}
		for i, names := range [][]string{p.Config, p.Exports, p.References} {
			if len(names) > 0 {
				block += terminal.Line([]string{"Config: ", "Exports: ", "Reads: "}[i]+strings.Join(names, ", ")) + "\n"
			}
		}
		for _, note := range p.Notes {
			block += terminal.Line(note) + "\n"
		}
		blocks = append(blocks, block)
	}
	return strings.Join(blocks, "\n")
}

// StackTree lays out what each program reads from other stacks.
func StackTree(programs []*Program, show func(path string) string) string {
	var b strings.Builder
	for _, p := range programs {
		var rows [][]string
		for i, read := range p.Reads {
			own, _ := branch(i, len(p.Reads))
			if own += read.Source(); read.Path == "" {
				own += " (no known project)"
			}
			rows = append(rows, []string{own, strings.Join(read.Outputs, ", ")})
		}
		b.WriteString(p.heading(show) + terminal.Table("", rows))
	}
	return b.String()
}

// heading starts with a word of its own, since a CI runner takes some lines for commands.
func (p *Program) heading(show func(path string) string) string {
	if p.Stack != "" {
		return terminal.Line(fmt.Sprintf("Program %s, stack %s (%s)", p.Name, p.Stack, show(p.Path))) + "\n"
	}
	return terminal.Line(fmt.Sprintf("Program %s (%s)", p.Name, show(p.Path))) + "\n"
}

func (p *Program) roots() []*Resource {
	return slices.DeleteFunc(slices.Clone(p.Resources), func(r *Resource) bool { return r.Parent != nil })
}

// branch returns what stands before the i-th of n siblings, and before its descendants.
func branch(i, n int) (own, below string) {
	if i == n-1 {
		return "└── ", "    "
	}
	return "├── ", "│   "
}

// remarks returns what sets r apart from a plain resource that is made once, in brackets after a space, or "".
func (r *Resource) remarks() string {
	var words []string
	if r.Doubt != Certain {
		words = append(words, string(r.Doubt))
	}
	if r.Kind == Existing {
		words = append(words, string(Existing))
	}
	if r.Kind == Packaged {
		words = append(words, "children not shown")
	}
	if r.UnknownParent {
		words = append(words, "parent not known")
	}
	if words == nil {
		return ""
	}
	return " (" + strings.Join(words, ", ") + ")"
}
