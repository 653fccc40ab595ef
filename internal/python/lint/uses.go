package lint

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Uses is how one file uses the SDKs, as the rules see it. It serves checks that live elsewhere.
type Uses struct {
	Records []*Record
	Reads   []syntax.Expr // the names, attributes and subscripts that are read
	Imports []*syntax.Import

	pass *pass
}

// UsesOf returns the uses in r's file.
func UsesOf(r *eval.Resolver) *Uses {
	p := newPass(r, Options{})
	return &Uses{Records: p.records, Reads: p.reads, Imports: p.imports, pass: p}
}

// IsComplete reports whether a property that rec lacks is really not given.
func (u *Uses) IsComplete(rec *Record) bool { return u.pass.isComplete(rec) }

// Spell returns how to write property in rec. hint is a name that the user wrote there, or "".
func (u *Uses) Spell(rec *Record, hint string, property *catalog.Property) string {
	return u.pass.speller(rec, hint)(property)
}

// Attributes returns a field for each place in the file that sets or reads a property of the Args
// object that rec makes. That of a read has no Value.
func (u *Uses) Attributes(rec *Record) []Field {
	if !rec.IsCall() || rec.Callee.Kind != eval.ArgsCall {
		return nil
	}
	later := Record{Callee: rec.Callee, Objects: rec.Objects}
	for _, use := range u.pass.r.Flow(rec.Node).Escapes {
		if a, ok := use.Node.Parent().(*syntax.Attribute); ok && use.Kind == eval.UseAttribute && u.pass.isCertainly(a.Value, rec) {
			f := Field{Name: a.Attr.Text, Span: a.Attr.Span, Text: a.Attr.Span, Node: a}
			if assign, assigned := a.Parent().(*syntax.Assign); assigned && eval.IsTarget(a) {
				f.Value = assign.Value
			}
			later.add(f)
		}
	}
	return later.Fields
}

// OutputsAt returns the output objects that e can be, and whether it can be nothing else.
func (u *Uses) OutputsAt(e syntax.Expr) (objects []*catalog.Object, only bool) {
	return u.pass.outputsAt(e)
}

// IsExpectedToFail reports whether the program allows for name to be missing at n.
func (u *Uses) IsExpectedToFail(n syntax.Node, name string) bool {
	return u.pass.isExpectedToFail(n, name)
}
