package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// IsExpectedToFail reports whether the program allows for name to be missing at n: it catches the
// error, asks with hasattr or getattr, or sets the attribute itself.
func (u *Uses) IsExpectedToFail(n syntax.Node, name string) bool {
	return u.r.Source().Assigns(name) || u.IsGuarded(n, name) || slices.ContainsFunc(u.Calls, func(call *syntax.Call) bool {
		if f, _ := call.Func.(*syntax.Name); f == nil || f.Text != "setattr" {
			return false
		}
		set, isText := u.r.StringValue(syntax.Argument(call, 1, ""))
		return set == name || !isText
	})
}

// IsGuarded reports whether the file asks if there is such a name, or catches its lack at n.
func (u *Uses) IsGuarded(n syntax.Node, name string) bool {
	for _, call := range u.Calls {
		if f, _ := call.Func.(*syntax.Name); f != nil && (f.Text == "hasattr" || f.Text == "getattr" && len(call.Args) == 3) {
			if asked, _ := u.r.StringValue(syntax.Argument(call, 1, "")); asked == name {
				return true
			}
		}
	}
	_, isImport := n.(*syntax.Import)
	for ; n.Parent() != nil; n = n.Parent() {
		if u.catchesMissing(n.Parent(), isImport) {
			return true
		}
	}
	return false
}

// catchesMissing reports whether block is a try, or a "with suppress(...)", for a name that is missing.
// A handler of every error counts only around an import: elsewhere it often spans a whole program.
func (u *Uses) catchesMissing(block syntax.Node, isImport bool) bool {
	catches := func(errors syntax.Expr) bool {
		return isImport && namesError(errors, "Exception", "BaseException") ||
			namesError(errors, "ImportError", "ModuleNotFoundError", "AttributeError", "KeyError")
	}
	switch block := block.(type) {
	case *syntax.Try:
		return slices.ContainsFunc(block.Handlers, func(h *syntax.Handler) bool { return h.Type == nil && isImport || catches(h.Type) })
	case *syntax.With:
		return slices.ContainsFunc(block.Items, func(item *syntax.WithItem) bool {
			call, _ := item.Context.(*syntax.Call)
			return call != nil && u.r.Value(call.Func) == eval.External{Name: "contextlib.suppress"} &&
				slices.ContainsFunc(call.Args, func(arg *syntax.Arg) bool { return catches(arg.Value) })
		})
	}
	return false
}

// namesError reports whether errors, a class or a tuple of classes, has one of these names.
func namesError(errors syntax.Expr, names ...string) bool {
	if tuple, ok := errors.(*syntax.Seq); ok {
		return slices.ContainsFunc(tuple.Elems, func(e syntax.Expr) bool { return namesError(e, names...) })
	}
	return slices.Contains(names, syntax.LastName(errors))
}

// hasFallback reports whether the program goes on when n raises TypeError, as one does that
// tries a keyword of a newer SDK first.
func hasFallback(n syntax.Node) bool {
	goesOn := func(h *syntax.Handler) bool {
		return namesError(h.Type, "TypeError") && !slices.ContainsFunc(h.Body, func(s syntax.Stmt) bool {
			simple, _ := s.(*syntax.Simple)
			return simple != nil && simple.Keyword == "raise"
		})
	}
	for ; n != nil; n = n.Parent() {
		stmt, _ := n.(syntax.Stmt)
		if try, ok := n.Parent().(*syntax.Try); ok && slices.Contains(try.Body, stmt) && slices.ContainsFunc(try.Handlers, goesOn) {
			return true
		}
	}
	return false
}

// meantToRaise returns each "with pytest.raises(...)" or unittest's equivalent, under which a mistake
// is the point.
func (p *pass) meantToRaise() (blocks []text.Span) {
	for _, call := range p.Calls {
		with, _ := call.Parent().Parent().(*syntax.With)
		if with != nil && (strings.HasPrefix(syntax.LastName(call.Func), "assertRaises") || p.r.Value(call.Func) == eval.External{Name: "pytest.raises"}) {
			blocks = append(blocks, with.Span)
		}
	}
	return blocks
}

// isFallback reports whether n runs only after something has turned out to lack an attribute, such as apply.
func isFallback(n syntax.Node) bool {
	for ; n != nil; n = n.Parent() {
		if h, ok := n.(*syntax.Handler); ok && namesError(h.Type, "AttributeError") {
			return true
		}
	}
	return false
}
