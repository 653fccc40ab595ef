package lint

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// str.format, and "%" with a dict, ignore the values that their template does not name.

var (
	formatField  = regexp.MustCompile(`\{\{|\{([^{}.\[!:]*)`)
	percentField = regexp.MustCompile(`%%|%\(([^)]*)\)|%`)
)

// templates returns the texts that e can be, but for those that are computed.
func (p *pass) templates(e syntax.Expr) (texts []string) {
	for _, v := range present(p.r, e) {
		literal, _ := v.(eval.Literal)
		if text, ok := p.r.StringValue(literal.Expr); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// fieldNames returns the names and positions that the fields of a template refer to.
func fieldNames(field *regexp.Regexp, template string) (names []string) {
	next := 0
	for _, m := range field.FindAllStringSubmatch(template, -1) {
		switch {
		case m[0] == "{{" || m[0] == "%%":
		case m[1] == "":
			names = append(names, strconv.Itoa(next))
			next++
		default:
			names = append(names, m[1])
		}
	}
	return names
}

// formatted returns the arguments of template.format(...) that the template uses.
func (p *pass) formatted(call *syntax.Call, template syntax.Expr) (operands []syntax.Expr) {
	var used [][]string // by each template
	for _, text := range p.templates(template) {
		used = append(used, fieldNames(formatField, text))
	}
	for i, arg := range call.Args {
		name := arg.Keyword.Text
		if name == "" && !slices.ContainsFunc(call.Args[:i], func(arg *syntax.Arg) bool { return arg.Stars != 0 }) {
			name = strconv.Itoa(i)
		}
		if name == "" || !slices.ContainsFunc(used, func(names []string) bool { return !slices.Contains(names, name) }) {
			operands = append(operands, arg.Value)
		}
	}
	return operands
}

// interpolated returns the values on the right of "%" that the template on its left uses.
func (p *pass) interpolated(e *syntax.Binary) []syntax.Expr {
	leaves := p.leaves(e.Right, 0)
	for _, text := range p.templates(e.Left) {
		if strings.Contains(text, "%(") {
			names := fieldNames(percentField, text)
			leaves = slices.DeleteFunc(leaves, func(leaf syntax.Expr) bool { return !p.isUnderKey(leaf, names) })
		}
	}
	return leaves
}

// isUnderKey reports whether n is written, at any depth, in a dict under one of the keys.
func (p *pass) isUnderKey(n syntax.Node, keys []string) bool {
	for ; n != nil; n = n.Parent() {
		switch entry := n.(type) {
		case *syntax.Item:
			if key, _ := p.r.StringValue(entry.Key); slices.Contains(keys, key) {
				return true
			}
		case *syntax.Arg:
			if slices.Contains(keys, entry.Keyword.Text) {
				return true
			}
		}
	}
	return false
}
