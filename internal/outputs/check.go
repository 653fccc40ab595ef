package outputs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Syntax tells what the model does not: how its names are written.
type Syntax interface {
	// Argument follows the expression at a place outward through the parameters of a site's callers, and returns
	// the argument that gives it its value, or else the place itself.
	Argument(site model.Site, at model.Location) model.Location
	// Word returns where the literal at a place spells word letter for letter, as all its text or between slashes.
	Word(literal model.Location, word string) (text.Span, bool)
	// Literal returns a literal that has such a word in the files of the program at entry, or zero.
	Literal(entry, word string) model.Location
}

// Check returns the findings in the file at path, given the programs that contain it. repository is called only
// if one of them refers to a stack, and a project is evaluated only if the file reads from it.
func Check(path string, programs []*model.Program, repository func() *Repository, syntax Syntax) []finding.Finding {
	c := &checker{path: path, Syntax: syntax}
	for _, program := range programs {
		if !program.Test && len(program.References) > 0 {
			c.Repository = repository()
			c.unknownProjects(program)
			c.unknownOutputs(program)
		}
	}
	return c.found
}

type checker struct {
	*Repository
	Syntax
	path  string
	found []finding.Finding
}

// isLive leaves out the reads that a program's constants rule out. Those of code that nothing calls are checked.
func isLive(r *Read) bool { return !r.Unreached || r.Program.Partial }

// report adds f, unless another program or another call has led to the same finding.
func (c *checker) report(f finding.Finding) {
	if !slices.ContainsFunc(c.found, func(other finding.Finding) bool { return other.Span == f.Span && other.Message == f.Message }) {
		c.found = append(c.found, f)
	}
}

// offer names the first of the near names in f's message. It adds a fix for each, unless word is empty.
func offer(f *finding.Finding, near []string, word text.Span) {
	for i, name := range near {
		if i == 0 {
			f.Message += fmt.Sprintf(" Did you mean %q?", name)
		}
		if word.End > word.Start && IsPlain(name) {
			f.Fixes = append(f.Fixes, finding.Fix{Title: fmt.Sprintf("Change to %q", name), Edits: []text.Edit{{Span: word, Text: name}}})
		}
	}
}

// IsPlain reports whether name can stand in a string literal of any language as it is.
func IsPlain(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || strings.ContainsRune("\"'`\\{}", r) })
}
