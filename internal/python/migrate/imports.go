package migrate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// release notes that an edit takes away the dotted name e, which stands at the node at.
func (w *writer) release(e syntax.Expr, at syntax.Node) {
	if root := syntax.RootName(e); root != nil {
		if w.released == nil {
			w.released = map[text.Span]releasedName{}
		}
		w.released[root.Span] = releasedName{root.Text, at}
	}
}

// want notes that new text reads the same variable as name.
func (w *writer) want(name *syntax.Name) {
	if w.wanted == nil {
		w.wanted = map[syntax.Node]bool{}
	}
	for _, bind := range w.source.Binding(name).Binds {
		w.wanted[bind] = true
	}
}

func (w *writer) importTypedDict(typedDict typedDictName) {
	if typedDict.beside == nil || slices.Contains(w.imports[typedDict.beside], typedDict.name) {
		return
	}
	if w.imports == nil {
		w.imports = map[*syntax.Alias][]string{}
	}
	w.imports[typedDict.beside] = append(w.imports[typedDict.beside], typedDict.name)
}

// updateImports adds the TypedDicts that annotations need, and removes what only the edited text read.
func (w *writer) updateImports() {
	keepsLines := w.pickled() != nil
	orphans := map[*syntax.Alias]bool{}
	if !keepsLines {
		orphans = w.orphans()
	}
	for alias, names := range w.imports {
		gap := ", "
		if !keepsLines && w.startsLine(alias.Start) && strings.HasSuffix(w.tree.Text(alias.Parent()), ")") {
			gap = "," + w.newline(alias.Start) + w.indentAt(alias.Start)
		}
		if orphans[alias] {
			delete(orphans, alias)
			w.replace(alias.Span, strings.Join(names, gap))
		} else {
			w.insert(alias.End, gap+strings.Join(names, gap))
		}
	}
	emptied := map[syntax.Stmt]bool{}
	for stmt := range statementsOf(orphans) {
		if slices.ContainsFunc(stmt.Names, func(a *syntax.Alias) bool { return !orphans[a] }) {
			dropFrom(w, stmt.Names, func(n syntax.Node) bool { return orphans[n.(*syntax.Alias)] }, span(stmt.Names[0].Start, stmt.End))
		} else if w.isFromSDK(stmt) { // importing a module of the program may deploy something
			emptied[stmt] = true
		}
	}
	for stmt := range emptied {
		w.removeStatement(stmt, emptied)
	}
}

func statementsOf(aliases map[*syntax.Alias]bool) map[*syntax.Import]bool {
	found := map[*syntax.Import]bool{}
	for alias := range aliases {
		found[alias.Parent().(*syntax.Import)] = true
	}
	return found
}

// orphans returns the imports that nothing reads once the edits are made.
func (w *writer) orphans() map[*syntax.Alias]bool {
	found := map[*syntax.Alias]bool{}
	seen := map[syntax.Node]bool{}
	for _, name := range w.released {
		b := w.source.BindingAt(name.text, name.at)
		if len(b.Binds) == 0 || seen[b.Binds[0]] {
			continue
		}
		seen[b.Binds[0]] = true
		if !w.isOrphan(name.text, b) {
			continue
		}
		for _, bind := range b.Binds {
			found[bind.(*syntax.Alias)] = true
		}
	}
	return found
}

func (w *writer) isOrphan(name string, b index.Binding) bool {
	for _, bind := range b.Binds {
		alias, ok := bind.(*syntax.Alias)
		// "import x as x" says that the name is re-exported.
		if !ok || w.wanted[bind] || len(alias.Path) == 1 && alias.As.Text == alias.Path[0].Text {
			return false
		}
		if !alias.Parent().(*syntax.Import).From && !w.isSDKValue(w.r.ImportValues(alias)) {
			return false
		}
	}
	for _, read := range b.Reads {
		if _, gone := w.released[read.Span]; !gone {
			return false
		}
	}
	return !b.Exposed && !b.Deleted && !w.isQuoted(name) && (!b.TopLevel || !w.r.IsExported(w.source, name))
}

func (w *writer) isFromSDK(stmt *syntax.Import) bool {
	return !stmt.From || w.isSDKValue(w.r.ImportedModule(stmt))
}

func (w *writer) isSDKValue(values []eval.Value) bool {
	if len(values) != 1 {
		return false
	}
	_, ok := values[0].(eval.Member)
	return ok
}

// isQuoted reports whether name is still used where the tree has no Name for it: in a quoted
// annotation, in the type given to cast, or in a "# type:" comment.
func (w *writer) isQuoted(name string) bool {
	var texts []text.Span
	syntax.Inspect(w.tree, func(n syntax.Node) bool {
		if s, ok := n.(*syntax.Str); ok && (syntax.InAnnotation(s) || isTypeArgument(w.tree, s)) {
			texts = append(texts, s.Span)
		}
		return true
	})
	for _, comment := range w.tree.Comments {
		if strings.HasPrefix(strings.TrimLeft(w.src[comment.Start:comment.End], "# "), "type:") {
			texts = append(texts, comment)
		}
	}
	return slices.ContainsFunc(texts, func(s text.Span) bool { return w.hasWord(s, name) })
}

func isTypeArgument(tree *syntax.Module, s *syntax.Str) bool {
	switch p := s.Parent().(type) {
	case *syntax.Subscript:
		return true
	case *syntax.Seq:
		_, inSubscript := p.Parent().(*syntax.Subscript)
		return inSubscript
	case *syntax.Arg:
		call, ok := p.Parent().(*syntax.Call)
		return ok && strings.HasSuffix(tree.Text(call.Func), "cast")
	}
	return false
}

// hasWord reports whether name stands in s as a word that no edit takes away.
func (w *writer) hasWord(s text.Span, name string) bool {
	isWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	start := s.Start
	for i, r := range w.src[s.Start:s.End] + " " {
		if isWord(r) {
			continue
		}
		if _, gone := w.released[span(start, s.Start+i)]; !gone && w.src[start:s.Start+i] == name {
			return true
		}
		start = min(s.Start+i+len(string(r)), s.End)
	}
	return false
}

// removeStatement deletes an import, with its line if it has one to itself. A block is never left empty.
func (w *writer) removeStatement(stmt syntax.Stmt, removed map[syntax.Stmt]bool) {
	s := stmt.Range()
	block := syntax.BlockOf(stmt)
	_, topLevel := stmt.Parent().(*syntax.Module)
	sole := !topLevel && block[0] == stmt && !slices.ContainsFunc(block, func(other syntax.Stmt) bool { return !removed[other] })
	next := w.skipBlanks(s.End)
	switch {
	case sole || !w.startsLine(s.Start) || next < len(w.src) && w.src[next] == ';':
		w.replace(s, "pass")
	case w.endsLine(s.End):
		w.replace(span(w.lineStart(s.Start), w.nextLine(s.End)), w.commentLines(s))
	default: // a comment follows
		w.replace(span(w.lineStart(s.Start), next), w.commentLines(s)+w.indentAt(s.Start))
	}
}

// commentLines returns the comments inside s, each on a line of its own.
func (w *writer) commentLines(s text.Span) string {
	var b strings.Builder
	for _, comment := range w.tree.CommentsIn(s) {
		b.WriteString(w.indentAt(s.Start) + w.src[comment.Start:comment.End] + w.newline(comment.Start))
	}
	return b.String()
}
