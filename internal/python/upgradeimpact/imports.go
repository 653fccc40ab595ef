package upgradeimpact

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// wish is "from FROM import NAME as AS", or without from "import NAME as AS".
type wish struct{ from, name, as string }

// importOf returns the import that binds m to a name. With plain, that of a module has no "from".
func importOf(m catalog.Member, local string, plain bool) wish {
	dotted := dottedName(m)
	dot := strings.LastIndex(dotted, ".")
	if _, isModule := m.(*catalog.Module); dot < 0 || plain && isModule {
		return wish{name: dotted, as: local}
	}
	return wish{dotted[:dot], dotted[dot+1:], local}
}

func (w wish) text() string {
	if w.as == "" || w.as == w.name {
		return w.name
	}
	return w.name + " as " + w.as
}

func statementText(from string, names []string) string {
	if from == "" {
		return "import " + strings.Join(names, ", ")
	}
	return "from " + from + " import " + strings.Join(names, ", ")
}

// importChange is what one import statement loses, and what is imported at its place.
type importChange struct {
	stmt  *syntax.Import
	sure  map[*syntax.Alias]confidence // of the aliases that go
	added []wish
}

func (c *importChange) add(w wish) {
	if !slices.Contains(c.added, w) {
		c.added = append(c.added, w)
	}
}

func (c *importChange) edits(tree *syntax.Module) (edits []text.Edit) {
	stmt := c.stmt
	own := strings.Repeat(".", stmt.Level) + strings.Join(syntax.Texts(stmt.Module), ".")
	byModule := map[string][]string{}
	var others, statements []string
	for _, w := range c.added {
		// Linters want one module to a plain import, so its list does not grow.
		if w.from == "" && (stmt.From || len(byModule[""]) == len(c.sure)) {
			statements = append(statements, statementText("", []string{w.text()}))
			continue
		}
		if byModule[w.from] = append(byModule[w.from], w.text()); w.from != own && !slices.Contains(others, w.from) {
			others = append(others, w.from)
		}
	}
	slices.Sort(others)
	isEmpty := len(c.sure) == len(stmt.Names) && byModule[own] == nil
	if isEmpty && len(others) > 0 && stmt.From && stmt.Level == 0 {
		module := text.Span{Start: stmt.Module[0].Start, End: stmt.Module[len(stmt.Module)-1].End}
		edits, own, others, isEmpty = append(edits, text.Edit{Span: module, Text: others[0]}), others[0], others[1:], false
	}
	for _, from := range others {
		statements = append(statements, statementText(from, slices.Sorted(slices.Values(byModule[from]))))
	}
	if !isEmpty {
		edits = append(edits, c.nameEdits(tree, byModule[own])...)
	}
	return append(edits, c.statementEdits(tree, isEmpty, statements)...)
}

// statementEdits puts statements after that of c, or with replace in its place.
func (c *importChange) statementEdits(tree *syntax.Module, replace bool, statements []string) []text.Edit {
	src, span := tree.Source, c.stmt.Span
	lineEnd := text.LineEnd(src, span.End)
	rest := strings.TrimSpace(src[span.End:lineEnd])
	gap, alone := lineBreakAt(src, span.Start)
	if alone = alone && !strings.HasPrefix(rest, ";"); !alone {
		gap, lineEnd = "; ", span.End
	}
	_, topLevel := c.stmt.Parent().(*syntax.Module)
	switch joined := strings.Join(statements, gap); {
	case !replace && joined == "":
		return nil
	case !replace:
		return []text.Edit{insertion(lineEnd, gap+joined)}
	case joined != "":
		return []text.Edit{{Span: span, Text: joined}}
	case !alone || !topLevel && syntax.BlockOf(c.stmt)[0] == syntax.Stmt(c.stmt):
		return []text.Edit{{Span: span, Text: "pass"}} // the block may have nothing else
	}
	start := len(strings.TrimRight(src[:span.Start], " \t"))
	return []text.Edit{{Span: text.Span{Start: start, End: text.NextLineStart(src, span.End)}}}
}

// importedName is an entry in the list of an import, with what follows it there.
type importedName struct {
	text, gap string
	comments  []string
}

// nameEdits rewrites the list of names. One that was in order stays so.
func (c *importChange) nameEdits(tree *syntax.Module, added []string) []text.Edit {
	aliases := c.stmt.Names
	last := aliases[len(aliases)-1]
	separator := separatorAt(tree.Source, last.Start)
	var names []importedName
	var written, orphaned []string
	at := -1
	for i, alias := range aliases {
		name, until := importedName{text: tree.Text(alias), gap: separator}, c.stmt.End
		if alias != last {
			until = aliases[i+1].Start
			name.gap = tree.Source[alias.End:until]
		}
		for _, comment := range tree.CommentsIn(text.Span{Start: alias.End, End: until}) {
			name.comments = append(name.comments, tree.Source[comment.Start:comment.End])
		}
		if written = append(written, name.text); c.sure[alias] == stays {
			names = append(names, name)
		} else if orphaned = append(orphaned, name.comments...); at < 0 {
			at = len(names)
		}
	}
	if at < 0 {
		at = len(names)
	}
	for i, name := range added {
		names = slices.Insert(names, at+i, importedName{text: name, gap: separator})
	}
	heir := &names[min(at, len(names)-1)]
	heir.comments = append(heir.comments, orphaned...)
	for _, order := range []func(a, b string) int{strings.Compare, compareFolded} {
		if slices.IsSortedFunc(written, order) {
			slices.SortStableFunc(names, func(a, b importedName) int { return order(a.text, b.text) })
			break
		}
	}
	return narrowed(tree.Source, c.listEdit(tree, names))
}

func compareFolded(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }

// listEdit writes the names. If there are comments among them, each name gets a line.
func (c *importChange) listEdit(tree *syntax.Module, names []importedName) text.Edit {
	aliases := c.stmt.Names
	list := text.Span{Start: aliases[0].Start, End: aliases[len(aliases)-1].End}
	var b strings.Builder
	if !slices.ContainsFunc(names, func(name importedName) bool { return name.comments != nil }) {
		for i, name := range names {
			if b.WriteString(name.text); i < len(names)-1 {
				b.WriteString(name.gap)
			}
		}
		return text.Edit{Span: list, Text: b.String()}
	}
	outer, _ := lineBreakAt(tree.Source, c.stmt.Start)
	inner, startsLine := lineBreakAt(tree.Source, list.Start)
	if !startsLine {
		inner = outer + "    "
	}
	for i, name := range names {
		if i > 0 {
			b.WriteString(inner)
		}
		if b.WriteString(name.text + ","); name.comments != nil {
			b.WriteString("  " + strings.Join(name.comments, inner))
		}
	}
	return text.Edit{Span: text.Span{Start: list.Start, End: c.stmt.End - len(")")}, Text: b.String() + outer}
}

// narrowed returns e without the words at its ends that stay as they are, or nothing if all do.
func narrowed(src string, e text.Edit) []text.Edit {
	if src[e.Start:e.End] == e.Text {
		return nil
	}
	for i := strings.IndexByte(e.Text, ','); i >= 0 && strings.HasPrefix(src[e.Start:e.End], e.Text[:i+1]); i = strings.IndexByte(e.Text, ',') {
		e.Start, e.Text = e.Start+i+1, e.Text[i+1:]
	}
	for i := strings.LastIndexByte(e.Text, ','); i >= 0 && strings.HasSuffix(src[e.Start:e.End], e.Text[i:]); i = strings.LastIndexByte(e.Text, ',') {
		e.End, e.Text = e.End-len(e.Text[i:]), e.Text[:i]
	}
	return []text.Edit{e}
}
