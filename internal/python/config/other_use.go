package config

import (
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// OtherUse returns a place where the text of a literal serves as something other than the key of a read, or zero.
// A message that names the key is no such use. reads are the calls that are known to take it as their key.
func OtherUse(p *eval.Program, literal *syntax.Str, reads map[any]bool) model.Location {
	u := useFinder{p, reads}
	if arg, ok := literal.Parent().(*syntax.Arg); ok && u.isKey(arg) {
		return model.Location{}
	}
	return u.locate(literal)
}

type useFinder struct {
	program *eval.Program
	reads   map[any]bool
}

func (u useFinder) locate(n syntax.Node) model.Location {
	return model.Location{Path: u.program.SourceOf(n).Path, Span: n.Range(), Node: n}
}

// isKey reports whether arg is the key of a read. The read of an unbound method has self before it.
func (u useFinder) isKey(arg *syntax.Arg) bool {
	isFirst := arg.Position() == 0 || arg.Keyword.Text == "key" || arg.Keyword.Text == "k"
	return u.reads[arg.Parent()] && isFirst
}
