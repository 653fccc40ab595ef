package navigate

import (
	"cmp"
	"strings"

	"github.com/sahilm/fuzzy"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Symbols returns the resources that s declares, in source order. Those inside a component class
// are its children.
func Symbols(p *eval.Program, s *index.Source) []Symbol {
	return symbolsIn(p.Resolver(s), s.Tree)
}

func symbolsIn(r *eval.Resolver, root syntax.Node) []Symbol {
	var symbols []Symbol
	syntax.Inspect(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.ClassDef:
			if syntax.Node(n) != root && r.IsComponent(n) {
				symbols = append(symbols, Symbol{
					Name: n.Name.Text, Detail: "component", Component: true, Span: n.Span, Selection: n.Name.Span, Children: symbolsIn(r, n),
				})
				return false
			}
		case *syntax.Call:
			if typeName := resourceType(r, n); typeName != "" {
				symbols = append(symbols, callSymbol(r, n, typeName))
			}
		}
		return true
	})
	return symbols
}

// resourceType returns the type of the resource or component that call makes, or "".
func resourceType(r *eval.Resolver, call *syntax.Call) string {
	if callee := r.Callee(call); callee != nil {
		switch callee.Kind {
		case eval.ResourceCall:
			return catalog.QualifiedName(callee.Member)
		case eval.GetCall:
			return catalog.QualifiedName(callee.Member) + ".get"
		}
	}
	if class, ok := r.Value(call.Func).(eval.UserClass); ok && r.IsComponent(class.Def) {
		return class.Def.Name.Text
	}
	return ""
}

func callSymbol(r *eval.Resolver, call *syntax.Call, typeName string) Symbol {
	tree := r.Source().Tree
	symbol := Symbol{Detail: typeName, Span: call.Span, Selection: call.Func.Range()}
	if name := syntax.Argument(call, 0, "resource_name"); name != nil {
		text, ok := r.StringValue(name)
		if !ok {
			text = tree.Text(name)
		}
		symbol.Name, symbol.Selection = oneLine(text), name.Range()
	}
	switch stmt := call.Parent().(type) {
	case *syntax.Assign:
		symbol.Detail += " as " + oneLine(tree.Text(stmt.Targets[0]))
	case *syntax.AnnAssign:
		symbol.Detail += " as " + oneLine(tree.Text(stmt.Target))
	}
	symbol.Name = cmp.Or(symbol.Name, typeName) // editors refuse a blank name
	return symbol
}

func oneLine(text string) string { return strings.Join(strings.Fields(doctext.Printable(text)), " ") }

// Matching returns, without their children, the symbols at any depth whose name matches query
// loosely, or whose type or variable contains it. An empty query matches all.
func Matching(symbols []Symbol, query string) []Symbol {
	var matches []Symbol
	for _, symbol := range symbols {
		children := symbol.Children
		if strings.Contains(strings.ToLower(symbol.Detail), strings.ToLower(query)) || len(fuzzy.Find(query, []string{symbol.Name})) > 0 {
			symbol.Children = nil
			matches = append(matches, symbol)
		}
		matches = append(matches, Matching(children, query)...)
	}
	return matches
}
