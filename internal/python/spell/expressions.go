package spell

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// replaceScalar puts a value of another kind in place of a literal.
func replaceScalar(literal syntax.Node, kind model.Kind, value string) []text.Edit {
	if kind == model.String {
		return replaceString(literal, value)
	}
	if kind == model.Bool {
		value = strings.ToUpper(value[:1]) + value[1:]
	}
	if s, isText := literal.(*syntax.Str); isText && len(s.Fields) == 0 && len(s.Parts) == 1 {
		return []text.Edit{replace(s.Span, value)}
	}
	if constant, ok := literal.(*syntax.Const); ok {
		return []text.Edit{replace(constant.Span, value)}
	}
	return nil
}

// readOutput appends an attribute to an expression that needs no parentheses for that.
func readOutput(e syntax.Expr, name string) []text.Edit {
	switch e.(type) {
	case *syntax.Name, *syntax.Attribute, *syntax.Subscript, *syntax.Call:
		return []text.Edit{insert(e.Range().End, "."+name)}
	}
	return nil
}

// replaceOutput changes the attributes from, such as "metadata.name", at the end of e. With an empty to, it removes them.
func replaceOutput(e syntax.Expr, from, to string) []text.Edit {
	resource := e
	for _, name := range slices.Backward(strings.Split(from, ".")) {
		attribute, ok := resource.(*syntax.Attribute)
		if !ok || attribute.Attr.Text != name {
			return nil
		}
		resource = attribute.Value
	}
	tree := treeOf(e)
	attributes := span(tree.Outer(resource).End, e.Range().End)
	if len(tree.CommentsIn(attributes)) > 0 || strings.Contains(tree.Source[attributes.Start:attributes.End], ")") {
		return nil
	}
	if to != "" {
		to = "." + to
	}
	return []text.Edit{replace(attributes, to)}
}

// renameCallee changes module.from(...). A bare name would need another import.
func renameCallee(n syntax.Node, from, to string) []text.Edit {
	if call, ok := n.(*syntax.Call); ok {
		if callee, ok := call.Func.(*syntax.Attribute); ok && callee.Attr.Text == from {
			return []text.Edit{replace(callee.Attr.Span, to)}
		}
	}
	return nil
}
