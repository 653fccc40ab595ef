// Package stackref knows how Python writes the names of stacks and of their outputs. What the names mean is for
// package outputs to say.
package stackref

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Syntax implements outputs.Syntax.
type Syntax struct {
	// Files returns the files of the program that starts at entry.
	Files func(entry string) []*index.Source
}

// Argument implements outputs.Syntax.
func (Syntax) Argument(site model.Site, at model.Location) model.Location {
	for _, caller := range slices.Backward(site.Callers) {
		name, _ := at.Node.(*syntax.Name)
		call, _ := caller.Node.(*syntax.Call)
		if name == nil || call == nil {
			break
		}
		def, position := parameterOf(name)
		if def == nil {
			break
		}
		if callee := syntax.LastName(call.Func); callee != def.Name.Text && (def.Name.Text != "__init__" || callee == "apply") {
			continue // a callback or a decorator that stands between
		}
		argument := syntax.Argument(call, position, name.Text)
		if argument == nil {
			break
		}
		at = model.Location{Path: caller.Path, Span: argument.Range(), Node: argument}
	}
	return at
}

// parameterOf returns the function around name that has it as a parameter, and its position among a call's arguments.
func parameterOf(name *syntax.Name) (*syntax.FuncDef, int) {
	for n := name.Parent(); n != nil; n = n.Parent() {
		def, ok := n.(*syntax.FuncDef)
		if !ok {
			continue
		}
		params := syntax.ParamsOf(def)
		if i := slices.IndexFunc(params, func(p *syntax.Param) bool { return p.Name.Text == name.Text }); i >= 0 {
			if first := params[0].Name.Text; syntax.ClassOf(def) != nil && (first == "self" || first == "cls") {
				i--
			}
			return def, i
		}
	}
	return nil, 0
}

// Word implements outputs.Syntax. The literal may also be a keyword, as in dict(name=value).
func (Syntax) Word(literal model.Location, word string) (text.Span, bool) {
	switch n := literal.Node.(type) {
	case *syntax.Arg:
		return n.Keyword.Span, n.Keyword.Text == word
	case *syntax.Str:
		source := syntax.Root(n).(*syntax.Module).Source
		for _, part := range n.Parts {
			body := "/" + source[part.Body.Start:part.Body.End] + "/"
			if i := strings.Index(body, "/"+word+"/"); i >= 0 && !part.Open && !part.Bytes {
				return text.Span{Start: part.Body.Start + i, End: part.Body.Start + i + len(word)}, true
			}
		}
	}
	return text.Span{}, false
}

// Literal implements outputs.Syntax.
func (s Syntax) Literal(entry, word string) model.Location {
	for _, source := range s.Files(entry) {
		if found := s.Literals(source, word); found != nil {
			return found[0]
		}
	}
	return model.Location{}
}

// Literals returns the strings of a file that have word, as all their text or between slashes.
func (s Syntax) Literals(source *index.Source, word string) (found []model.Location) {
	if !strings.Contains(source.Tree.Source, word) {
		return nil
	}
	syntax.Inspect(source.Tree, func(n syntax.Node) bool {
		if _, isText := n.(*syntax.Str); isText {
			at := model.Location{Path: source.Path, Span: n.Range(), Node: n}
			if _, ok := s.Word(at, word); ok {
				found = append(found, at)
			}
		}
		return true
	})
	return found
}
