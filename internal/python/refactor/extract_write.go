package refactor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// reserved are the attributes that a ComponentResource has of its own.
var reserved = []string{
	"id", "urn", "register_outputs", "get_provider", "pulumi_resource_name", "pulumi_resource_type", "translate_input_property", "translate_output_property",
}

// attributeFor returns the attribute of the component that keeps a variable.
func (c *component) attributeFor(variable string) string {
	for slices.Contains(reserved, variable) || strings.HasPrefix(variable, "_") {
		if variable = strings.TrimLeft(variable, "_") + "_"; variable == "_" {
			variable = "value"
		}
		for slices.Contains(c.outputs, variable) {
			variable += "_"
		}
	}
	return variable
}

// write puts the class before the statement of the module that has the selection, and its call in place of that.
func (x *Selection) write(p *plan, c *component) (Edits, error) {
	src, top, w := x.source.Tree.Source, x.top(), p.writer(x.statements[0])
	base, options := w.Core("ComponentResource", top), ""
	if c.parent != "" {
		options = w.Core("ResourceOptions", top)
	}
	edits := Edits{}
	for source, writer := range p.writers {
		var err error
		if edits[source.Path], err = writer.Edits(); err != nil {
			return nil, err
		}
	}
	for _, stmt := range x.statements {
		edits[x.source.Path] = c.renameSelf(stmt, edits[x.source.Path])
	}
	var inside, outside []text.Edit
	for _, e := range edits[x.source.Path] {
		// An import goes at the start of a line, and an option never does.
		if e.Start > x.statements[0].Range().Start && e.End <= x.lines.End || e.Start < e.End && x.lines.Covers(e.Span) {
			inside = append(inside, text.Edit{Span: span(e.Start-x.lines.Start, e.End-x.lines.Start), Text: e.Text})
		} else {
			outside = append(outside, e)
		}
	}
	body, err := text.Apply(src[x.lines.Start:x.lines.End], inside)
	if err != nil {
		return nil, err
	}
	lines := text.NewLines(src)
	indent := src[lines.Line(x.statements[0].Range().Start).Start:x.statements[0].Range().Start]
	newline, unit, quote := newlineOf(src), indentUnit(x.source.Tree, lines), spell.QuoteIn(x.statements[0])

	classAt := x.lines.Start
	if top != syntax.Node(x.statements[0]) {
		classAt = startWithComments(x.source.Tree, lines, top)
	}
	for i, e := range outside {
		if e.Start > classAt && e.Start == e.End && e.Start == lines.Line(e.Start).Start {
			outside[i].Span = span(classAt, classAt)
		}
	}
	class := c.definition(base, reindented(body, indent, unit+unit), unit, newline, quote)
	if before := src[:classAt]; strings.TrimSpace(before) != "" {
		blanks := strings.Count(before[len(strings.TrimRight(before, "\r\n")):], newline) - 1
		if slices.ContainsFunc(outside, func(e text.Edit) bool { return e.Start == classAt }) {
			blanks = 0
		}
		class = strings.Repeat(newline, max(0, 2-blanks)) + class
	}
	edits[x.source.Path] = append(outside,
		text.Edit{Span: span(classAt, classAt), Text: class + newline + newline},
		text.Edit{Span: x.lines, Text: indent + strings.Join(c.use(options, quote), newline+indent)},
	)
	return edits, nil
}

// renameSelf returns edits with those that free the name "self" in n for the new component.
func (c *component) renameSelf(n syntax.Node, edits []text.Edit) []text.Edit {
	syntax.Inspect(n, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		if ok && name.Text == "self" && !slices.ContainsFunc(edits, func(e text.Edit) bool { return e.Covers(name.Span) }) {
			edits = append(edits, text.Edit{Span: name.Span, Text: c.outerSelf})
		}
		return true
	})
	return edits
}

// copy returns e as it is written in the new constructor.
func (c *component) copy(e syntax.Expr) string {
	source := spell.Source(e)
	for _, edit := range slices.Backward(c.renameSelf(e, nil)) {
		source = source[:edit.Start-e.Range().Start] + edit.Text + source[edit.End-e.Range().Start:]
	}
	return source
}

func (c *component) definition(base, body, unit, newline string, quote byte) string {
	params := []string{c.self, c.nameParam}
	for _, input := range c.inputs {
		params = append(params, c.inside(input))
	}
	params = append(params, c.optsParam+"=None")
	in := unit + unit
	lines := []string{
		fmt.Sprintf("class %s(%s):", c.class, base),
		fmt.Sprintf("%sdef __init__(%s):", unit, strings.Join(params, ", ")),
		fmt.Sprintf("%ssuper().__init__(%s, %s, None, %s)", in, syntax.Quote(c.token, quote), c.nameParam, c.optsParam),
	}
	for _, variable := range c.unset {
		lines = append(lines, in+variable+" = None")
	}
	lines = append(lines, "", body, "")
	for _, variable := range c.outputs {
		lines = append(lines, fmt.Sprintf("%s%s.%s = %s", in, c.self, c.attributeFor(variable), variable))
	}
	return strings.Join(append(lines, in+c.self+".register_outputs({})", ""), newline)
}

// use returns the statements that make the component, and take the variables back from it.
func (c *component) use(options string, quote byte) []string {
	args := append([]string{syntax.Quote(c.name, quote)}, c.inputs...)
	if c.namePrefix != "" {
		args[0] = "f" + syntax.Quote("{"+c.namePrefix+"}-"+c.name, quote)
	}
	if c.parent != "" {
		args = append(args, fmt.Sprintf("%s=%s(parent=%s)", c.optsParam, options, c.parent))
	}
	lines := []string{fmt.Sprintf("%s = %s(%s)", c.variable, c.class, strings.Join(args, ", "))}
	for _, variable := range c.outputs {
		lines = append(lines, fmt.Sprintf("%s = %s.%s", variable, c.variable, c.attributeFor(variable)))
	}
	return lines
}

// reindented gives each line of code another indentation, but for those that are blank or start inside a string.
func reindented(code, from, to string) string {
	var literals []text.Span
	for tokens := syntax.NewTokenizer(code, 0); tokens.Offset() < len(code); {
		if token := tokens.Next(); token.Kind == syntax.TokenString {
			literals = append(literals, token.Span)
		}
	}
	var b strings.Builder
	for start := 0; start < len(code); start = text.NextLineStart(code, start) {
		line := code[start:text.NextLineStart(code, start)]
		if strings.TrimSpace(line) != "" && !slices.ContainsFunc(literals, func(s text.Span) bool { return s.Start < start && start < s.End }) {
			line = to + strings.TrimPrefix(line, from)
		}
		b.WriteString(line)
	}
	return b.String()
}

func newlineOf(src string) string {
	if i := strings.IndexAny(src, "\r\n"); i >= 0 {
		return src[i:text.NextLineStart(src, i)]
	}
	return "\n"
}

// indentUnit returns the indentation of the file's first block, or four spaces.
func indentUnit(tree *syntax.Module, lines *text.Lines) (unit string) {
	syntax.Inspect(tree, func(n syntax.Node) bool {
		if _, ok := n.(syntax.Stmt); ok && unit == "" {
			if before := tree.Source[lines.Line(n.Range().Start).Start:n.Range().Start]; strings.TrimSpace(before) == "" {
				unit = before
			}
		}
		return unit == ""
	})
	if unit == "" {
		return "    "
	}
	return unit
}

// startWithComments returns the start of the line of a statement of the module, or of the comments right above it.
func startWithComments(tree *syntax.Module, lines *text.Lines, stmt syntax.Node) int {
	start := lines.Line(stmt.Range().Start).Start
	for _, comment := range slices.Backward(tree.CommentsIn(span(0, start))) {
		if comment.Start == 0 || lines.Line(comment.Start).Start != comment.Start || text.NextLineStart(tree.Source, comment.End) != start {
			break
		}
		start = comment.Start
	}
	return start
}
