// Package stackconfig completes, explains and checks the provider keys in Pulumi.<stack>.yaml.
//
// It reads keys and never values, so nothing that it returns can hold a secret.
package stackconfig

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// File is a stack's configuration file in its project.
type File struct {
	Text     string
	Packages []*catalog.Package
	// Project is the name in Pulumi.yaml. That namespace is the program's, even if a provider has the name.
	Project string
	// IsRead reports whether the program itself reads a key from a provider's namespace. It is asked
	// only about keys that the provider lacks.
	IsRead func(namespace, name string) bool
	// Strict reports every key that is not in sight, also where an SDK may not show all of its settings.
	Strict bool
}

// Tree returns a stack's file as a module without statements, which has its comments and its syntax
// error, if any. That is all that positions, edits and ignore comments need of a file.
func Tree(text string) *syntax.Module {
	tree, found := syntax.Parse(""), scan(text)
	tree.Source, tree.Comments = text, found.comments
	if found.err != nil {
		tree.Errors = []syntax.Error{syntaxError(text, found.err)}
	}
	return tree
}

// parserFaults are the messages in which the YAML library counts lines from 0, and not from 1.
var parserFaults = []string{
	"did not find expected ',' or ']'", "did not find expected ',' or '}'", "did not find expected '-' indicator",
	"did not find expected <document start>", "did not find expected key", "did not find expected node content",
	"found undefined tag handle",
}

// syntaxError places the YAML library's message, which starts with a line number if it has one.
func syntaxError(text string, err error) (e syntax.Error) {
	e.Message = strings.TrimPrefix(err.Error(), "yaml: ")
	if place, rest, ok := strings.Cut(e.Message, ": "); ok && strings.HasPrefix(place, "line ") {
		number, _ := strconv.Atoi(strings.TrimPrefix(place, "line "))
		if slices.Contains(parserFaults, rest) {
			number++
		}
		for ; number > 1; number-- {
			e.Start += strings.IndexByte(text[e.Start:], '\n') + 1
		}
		e.End, e.Message = e.Start, rest
	}
	if strings.HasPrefix(e.Message, "unknown anchor") {
		e.Message = "a value that starts with * names no anchor" // The library quotes the value.
	}
	return e
}
