package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// isTypeTested reports whether the program asks what type e has, so that a use of it may be meant
// for other values than those in sight.
func (p *pass) isTypeTested(e syntax.Expr) bool {
	if name, ok := e.(*syntax.Name); ok {
		return slices.ContainsFunc(p.r.Source().Binding(name).Reads, func(read *syntax.Name) bool { return p.isTestSubject(read) })
	}
	text := p.tree.Text(e)
	return slices.ContainsFunc(p.reads, func(read syntax.Expr) bool { return p.tree.Text(read) == text && p.isTestSubject(read) })
}

func (p *pass) isTestSubject(e syntax.Expr) bool {
	if _, matched := e.Parent().(*syntax.Match); matched {
		return true
	}
	call, _ := e.Parent().Parent().(*syntax.Call)
	if call == nil {
		return false
	}
	if methodCall(e, "apply") != nil {
		return p.isExpectedToFail(e, "apply")
	}
	if _, isOwn := p.r.Value(call.Func).(eval.UserFunc); isOwn { // as in "if is_output(e):"
		return slices.ContainsFunc(p.r.Flow(call).Escapes, func(use eval.Use) bool { return use.Kind == eval.UseTruth }) &&
			slices.ContainsFunc(p.r.Flow(e).Escapes, p.isTypeTest)
	}
	return p.isAskedForType(e)
}

func (p *pass) isTypeTest(use eval.Use) bool {
	e, ok := use.Node.(syntax.Expr)
	return ok && p.isAskedForType(e)
}

// isAskedForType recognises isinstance(e, T), type(e) and hasattr(e, "apply").
func (p *pass) isAskedForType(e syntax.Expr) bool {
	call, _ := e.Parent().Parent().(*syntax.Call)
	if call == nil || eval.Argument(call, 0, "") != e {
		return false
	}
	switch f, _ := p.r.Value(call.Func).(eval.External); f.Name {
	case "isinstance", "type":
		return true
	case "hasattr", "getattr":
		asked, _ := p.r.StringValue(eval.Argument(call, 1, ""))
		return asked == "apply"
	}
	return false
}

// isExpectedToFail reports whether the program allows for name to be missing at n: it catches the
// error, asks with hasattr or getattr, or sets the attribute itself.
func (p *pass) isExpectedToFail(n syntax.Node, name string) bool {
	if p.r.Source().Assigns(name) {
		return true
	}
	for _, call := range p.calls {
		if f, _ := call.Func.(*syntax.Name); f != nil && (f.Text == "hasattr" || f.Text == "setattr" || f.Text == "getattr" && len(call.Args) == 3) {
			if asked, isText := p.r.StringValue(eval.Argument(call, 1, "")); asked == name || !isText && f.Text == "setattr" {
				return true
			}
		}
	}
	_, isImport := n.(*syntax.Import)
	for ; n.Parent() != nil; n = n.Parent() {
		if p.catchesMissing(n.Parent(), isImport) {
			return true
		}
	}
	return false
}

// catchesMissing reports whether block is a try, or a "with suppress(...)", for a name that is missing.
// A handler of every error counts only around an import: elsewhere it often spans a whole program.
func (p *pass) catchesMissing(block syntax.Node, isImport bool) bool {
	catches := func(errors syntax.Expr) bool {
		text := p.tree.Text(errors)
		return isImport && strings.Contains(text, "Exception") ||
			slices.ContainsFunc([]string{"ImportError", "ModuleNotFoundError", "AttributeError", "KeyError"}, func(name string) bool { return strings.Contains(text, name) })
	}
	switch block := block.(type) {
	case *syntax.Try:
		return slices.ContainsFunc(block.Handlers, func(h *syntax.Handler) bool { return h.Type == nil && isImport || h.Type != nil && catches(h.Type) })
	case *syntax.With:
		return slices.ContainsFunc(block.Items, func(item *syntax.WithItem) bool {
			call, _ := item.Context.(*syntax.Call)
			return call != nil && p.r.Value(call.Func) == eval.External{Name: "contextlib.suppress"} && catches(call)
		})
	}
	return false
}

// hasFallback reports whether the program goes on when call raises TypeError, as one does that
// tries a keyword of a newer SDK first.
func (p *pass) hasFallback(call *syntax.Call) bool {
	goesOn := func(h *syntax.Handler) bool {
		return h.Type != nil && strings.Contains(p.tree.Text(h.Type), "TypeError") && !slices.ContainsFunc(h.Body, func(s syntax.Stmt) bool {
			simple, _ := s.(*syntax.Simple)
			return simple != nil && simple.Keyword == "raise"
		})
	}
	for n := syntax.Node(call); n != nil; n = n.Parent() {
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
	for _, call := range p.calls {
		with, _ := call.Parent().Parent().(*syntax.With)
		if with != nil && (strings.Contains(p.tree.Text(call.Func), ".assertRaises") || p.r.Value(call.Func) == eval.External{Name: "pytest.raises"}) {
			blocks = append(blocks, with.Span)
		}
	}
	return blocks
}
