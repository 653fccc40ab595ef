package upgradeimpact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// replace returns the fix that writes r in place of an entry of this file, if it can be written.
func (s *scan) replace(f *model.Field, r *upgrade.Replacement) []finding.Fix {
	entry, tree := spell.EntryOf(f), s.r.Source().Tree
	if entry == nil || f.ValueAt.Path != s.r.Source().Path || !entry.Range().Covers(f.KeyAt.Span) {
		return nil
	}
	fix := finding.Fix{Safe: true}
	switch {
	case r.AsText && len(s.r.Source().BindingAt("str", entry).Binds)+len(s.r.Source().BindingAt("int", entry).Binds) == 0:
		// A whole float did for an integer, but its text ends in ".0".
		value, before, after := tree.Outer(spell.Expr(f.ValueAt)), "str(int(", "))"
		if s.isInteger(spell.Expr(f.ValueAt), 0) {
			before, after = "str(", ")"
		}
		fix.Title, fix.Edits = "Make it a string", []text.Edit{insertion(value.Start, before), insertion(value.End, after)}
	case r.Integer != "" && isPlainText(spell.Expr(f.ValueAt)):
		fix.Title, fix.Edits = "Make it a number", []text.Edit{{Span: f.ValueAt.Span, Text: r.Integer}}
	case r.Constants != nil && len(tree.CommentsIn(entry.Range())) == 0:
		var entries []string
		for _, c := range r.Constants {
			entries = append(entries, keyText(entry, c.Key)+syntax.Quote(c.Text, '"'))
		}
		fix.Title = "Change to " + strings.Join(entries, ", ")
		fix.Edits = []text.Edit{{Span: entry.Range(), Text: strings.Join(entries, separatorAt(tree.Source, entry.Range().Start))}}
	case r.Nested != nil:
		fix.Title, fix.Edits = "Move it into "+strconv.Quote(r.Within), nest(tree, r)
	}
	if fix.Edits == nil {
		return nil
	}
	return []finding.Fix{fix}
}

func isPlainText(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Str)
	return ok && len(literal.Parts) == 1 && len(literal.Fields) == 0
}

// isInteger reports whether e, which is a number, is certainly no float.
func (s *scan) isInteger(e syntax.Expr, depth int) bool {
	switch e := e.(type) {
	case *syntax.Const:
		return scalarType(e) == catalog.Int
	case *syntax.Binary:
		return e.Op != "/" && e.Op != "**" && s.isInteger(e.Left, depth) && s.isInteger(e.Right, depth)
	case *syntax.Call:
		return slices.Contains([]string{"int", "len", "get_int", "require_int"}, syntax.LastName(e.Func))
	case *syntax.Name:
		return depth < maxDepth && lists.All(s.r.Source().Binding(e).Binds, func(target syntax.Node) bool {
			assign, ok := target.Parent().(*syntax.Assign)
			return ok && s.isInteger(assign.Value, depth+1)
		})
	}
	return false
}

// keyText returns what comes before the value in an entry like this one.
func keyText(like syntax.Node, key string) string {
	if _, isKeyword := like.(*syntax.Arg); isKeyword {
		return key + "="
	}
	return syntax.Quote(key, '"') + ": "
}

// nest puts braces around entries, if they follow each other in one call or dict.
func nest(tree *syntax.Module, r *upgrade.Replacement) (edits []text.Edit) {
	first := spell.EntryOf(r.Nested[0].Field)
	if first == nil || syntax.Root(first) != syntax.Node(tree) {
		return nil
	}
	var siblings []syntax.Node
	syntax.Children(first.Parent(), func(n syntax.Node) { siblings = append(siblings, n) })
	siblings = siblings[slices.Index(siblings, first):]
	edits = spell.Edits(r.Nested[0].Field.KeyAt.Path, rules.RenameKey{Field: r.Nested[0].Field, To: r.Within})
	end := 0
	for i, nested := range r.Nested {
		if edits == nil || i >= len(siblings) || spell.EntryOf(nested.Field) != siblings[i] {
			return nil
		}
		value, key := tree.Outer(spell.Expr(nested.Field.ValueAt)), syntax.Quote(nested.Key, '"')+": "
		if end = value.End; i == 0 {
			edits = append(edits, insertion(value.Start, "{"+key))
		} else {
			edits = append(edits, text.Edit{Span: text.Span{Start: siblings[i].Range().Start, End: value.Start}, Text: key})
		}
	}
	return append(edits, insertion(end, "}"))
}

func insertion(at int, with string) text.Edit {
	return text.Edit{Span: text.Span{Start: at, End: at}, Text: with}
}

// lineBreakAt returns a line break and the indentation of the line at an offset, and whether only that comes before it.
func lineBreakAt(src string, offset int) (lineBreak string, startsLine bool) {
	start := strings.LastIndexAny(src[:offset], "\r\n") + 1
	lead := strings.TrimPrefix(src[start:offset], "\uFEFF")
	indent := lead[:len(lead)-len(strings.TrimLeft(lead, " \t"))]
	newline := "\n"
	if i := strings.IndexAny(src, "\r\n"); i >= 0 {
		newline = src[i : i+text.NewlineLen(src, i)]
	}
	return newline + indent, indent == lead
}

// separatorAt returns what goes between the item of a list at an offset and a new one.
func separatorAt(src string, offset int) string {
	if lineBreak, startsLine := lineBreakAt(src, offset); startsLine {
		return "," + lineBreak
	}
	return ", "
}
