package migrate

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// rewrite writes out everything that was decided for f. It returns nil if nothing changes.
func (f *file) rewrite() *FilePlan {
	converted := f.converted()
	if len(converted)+len(f.respelled)+len(f.changes) == 0 {
		return nil
	}
	w := newWriter(f)
	keys := map[*syntax.Str]respelling{}
	for _, list := range f.respelled {
		for _, r := range list {
			keys[r.key] = r
		}
	}
	for _, c := range converted {
		for _, r := range c.inner {
			keys[r.key] = r
		}
	}
	for _, r := range keys {
		w.respell(r)
	}
	for _, ch := range f.changes {
		ch.apply(w)
	}
	// Inner calls come first, so that an outer one can move their finished text.
	for _, c := range slices.Backward(converted) {
		w.release(c.call.Func, c.call)
		if c.form == asKeywords {
			w.writeKeywords(c)
		} else {
			w.writeDict(c)
		}
	}
	return &FilePlan{Source: f.source, Edits: w.finish(), Converted: len(converted), Rekeyed: len(f.respelled)}
}

// finish adds the edits that follow from the others, and returns them all in order.
func (w *writer) finish() []text.Edit {
	w.updateImports()
	w.sortEdits()
	w.realign()
	w.sortEdits()
	return w.edits
}

func (w *writer) sortEdits() {
	slices.SortStableFunc(w.edits, text.CompareEdits)
}

// writeDict touches only the callee, the brackets and the keys, so values, comments and line breaks stay.
func (w *writer) writeDict(c *candidate) {
	call := c.call
	opener := span(call.Start, call.Lparen+1)
	w.replace(opener, "{"+w.commentsOf(opener))
	for _, e := range c.kept() {
		w.writeEntry(c, e)
	}
	added := make([]string, len(c.defaults))
	for i, p := range c.defaults {
		added[i] = w.defaultItem(c, p)
	}
	if c.ordered {
		added = w.reorder(c)
	}
	kept := w.dropNones(c)
	w.appendItems(call, kept, added)
	w.replace(span(call.Rparen, call.Rparen+1), "}")
}

func (w *writer) quoteFor(c *candidate) byte {
	if c.quote != 0 {
		return c.quote
	}
	return w.quoteHabit()
}

func (w *writer) key(c *candidate, p *catalog.Property) string {
	if c.form == asSplat {
		return p.Name
	}
	return w.options.Keys.of(p)
}

// requote gives a literal from the SDK the quotes of the dict that it goes in.
func (w *writer) requote(c *candidate, literal string) string {
	if text, ok := literalText(literal); ok {
		return syntax.Quote(text, w.quoteFor(c))
	}
	return literal
}

func (w *writer) defaultItem(c *candidate, p *catalog.Property) string {
	return syntax.Quote(w.key(c, p), w.quoteFor(c)) + ": " + w.requote(c, cmp.Or(p.Const, p.Default))
}

func (w *writer) writeEntry(c *candidate, e entry) {
	switch n := e.node.(type) {
	case *syntax.Item:
		w.respell(respelling{n.Key.(*syntax.Str), w.key(c, e.property)})
	case *syntax.Arg:
		end, colon := w.skipBlanks(n.Equals+1), ": "
		if next := w.src[end]; next == '#' {
			end, colon = n.Equals+1, ":"
		} else if next == '\r' || next == '\n' {
			colon = ":"
		}
		key := span(n.Start, end)
		w.replace(key, syntax.Quote(w.key(c, e.property), w.quoteFor(c))+colon+w.commentsOf(key))
	}
	if e.literal != "" {
		w.release(e.value, e.value)
		w.replace(e.value.Range(), w.requote(c, e.literal)+w.commentsOf(e.value.Range()))
	}
}

// reorder deals the entries and defaults, in the class's order, into the places of the entries.
// It returns those that are left over.
func (w *writer) reorder(c *candidate) []string {
	kept, sorted := c.kept(), c.inClassOrder()
	texts := make([]string, len(sorted))
	for i, p := range sorted {
		if e := c.entry(p); e == nil || e.dropped {
			texts[i] = w.defaultItem(c, p)
		} else if i >= len(kept) || kept[i].property != p {
			texts[i] = w.take(e.node.Range())
		}
	}
	for i, e := range kept {
		if e.property != sorted[i] {
			w.replace(e.node.Range(), texts[i])
		}
	}
	return texts[len(kept):]
}

// dropNones removes the entries that are a literal None, and returns the arguments that remain.
func (w *writer) dropNones(c *candidate) (kept []*syntax.Arg) {
	isDropped := func(n syntax.Node) bool {
		return slices.ContainsFunc(c.entries, func(e entry) bool { return e.node == n && e.dropped })
	}
	for _, arg := range c.call.Args {
		if dict, ok := arg.Value.(*syntax.Dict); ok && arg.Stars == 2 {
			dropFrom(w, dict.Items, isDropped, span(dict.Start+1, dict.Rbrace))
		}
		if !isDropped(arg) {
			kept = append(kept, arg)
		}
	}
	dropFrom(w, c.call.Args, isDropped, span(c.call.Lparen+1, c.call.Rparen))
	return kept
}

func dropFrom[T syntax.Node](w *writer, list []T, isDropped func(syntax.Node) bool, inner text.Span) {
	spans, drop := make([]text.Span, len(list)), make([]bool, len(list))
	for i, n := range list {
		spans[i], drop[i] = n.Range(), isDropped(n)
	}
	w.dropElements(spans, drop, inner)
}

// appendItems adds items after the last argument, laid out as the arguments are.
func (w *writer) appendItems(call *syntax.Call, kept []*syntax.Arg, items []string) {
	if len(items) == 0 {
		return
	}
	if len(kept) == 0 {
		w.insert(call.Lparen+1, strings.Join(items, ", "))
		return
	}
	last := kept[len(kept)-1]
	gap := " "
	if w.startsLine(last.Start) {
		gap = w.newline(last.Start) + w.indentAt(last.Start)
	}
	end := min(w.lineEnd(last.End), call.Rparen)
	if !w.hasComment(last.End, end) || gap == " " {
		w.insert(last.End, ","+gap+strings.Join(items, ","+gap))
		return
	}
	// The comment stays with its argument, and the items start on the next line.
	comma := w.commaAfter(last.End)
	if comma < 0 || comma > end {
		w.insert(last.End, ",")
	}
	if comma > end {
		w.insert(end, gap+strings.Join(items, ","+gap))
	} else {
		w.insert(end, gap+strings.Join(items, ","+gap)+",")
	}
}

// writeKeywords turns Bucket("b", BucketArgs(location="US"), options) into
// Bucket("b", location="US", opts=options).
func (w *writer) writeKeywords(c *candidate) {
	call, place := c.call, c.flow.Sinks[0]
	arg := place.Arg
	w.nameOptions(arg)
	if len(call.Args) == 0 {
		dropFrom(w, place.Root.Args, func(n syntax.Node) bool { return n == syntax.Node(arg) }, span(place.Root.Lparen+1, place.Root.Rparen))
		return
	}
	first, last := call.Args[0], call.Args[len(call.Args)-1]
	switch head := span(arg.Start, first.Start); {
	case w.hasComment(head.Start, head.End) && (!w.startsLine(arg.Start) || w.hasComment(arg.Start, w.lineEnd(call.Lparen))):
		w.replace(span(arg.Start, call.Lparen+1), w.commentsOf(span(arg.Start, call.Lparen+1)))
	case w.startsLine(first.Start) && !w.startsLine(arg.Start):
		w.remove(w.backBlanks(arg.Start), w.lineEnd(call.Lparen))
	case w.startsLine(first.Start):
		if comments := w.tree.CommentsIn(head); len(comments) > 0 {
			head.End = comments[0].Start
		}
		w.remove(head.Start, head.End)
		if w.outdents == nil {
			w.outdents = map[*syntax.Call]int{}
		}
		w.outdents[call] = w.column(first.Start) - w.column(arg.Start)
	default:
		w.remove(head.Start, head.End)
	}
	if !w.hasComment(last.End, arg.End) {
		w.remove(last.End, arg.End)
		return
	}
	// The last keyword keeps its comment, so its own comma stands in for the one after the call.
	closer := span(call.Rparen, arg.End)
	if comma := w.commaAfter(arg.End); comma >= 0 {
		if w.commaAfter(last.End) < 0 {
			w.insert(last.End, ",")
		}
		closer.End = w.skipBlanks(comma + 1)
	}
	if w.startsLine(closer.Start) && w.endsLine(closer.End) {
		closer = span(w.lineStart(closer.Start), w.nextLine(closer.End))
	}
	w.replace(closer, w.commentsOf(closer))
}

func (w *writer) column(offset int) int {
	return utf8.RuneCountInString(w.src[w.lineStart(offset):offset])
}

// spread turns the argument that has a resource's own Args into a ** argument.
func (w *writer) spread(arg *syntax.Arg) {
	value := w.tree.Outer(arg.Value)
	if arg.Keyword.Text == "" {
		value.Start = arg.Start
	}
	w.replace(span(arg.Start, value.Start), "**"+w.commentsOf(span(arg.Start, value.Start)))
	w.groupWalrus(arg)
	w.nameOptions(arg)
}

// nameOptions gives the options that follow arg by position their keyword.
func (w *writer) nameOptions(arg *syntax.Arg) {
	for _, other := range arg.Parent().(*syntax.Call).Args {
		if other.Start > arg.Start && other.Keyword.Text == "" {
			w.insert(other.Start, "opts=")
			w.groupWalrus(other)
		}
	}
}

// groupWalrus adds the parentheses that "x := y" needs after a keyword or "**".
func (w *writer) groupWalrus(arg *syntax.Arg) {
	if _, ok := arg.Value.(*syntax.Walrus); ok && arg.Span == arg.Value.Range() {
		w.insert(arg.Start, "(")
		w.insert(arg.End, ")")
	}
}

// rename has an annotation name the TypedDict in place of the class.
func (w *writer) rename(name, annotation syntax.Expr, typedDict typedDictName) {
	if attribute, ok := name.(*syntax.Attribute); ok {
		w.replace(attribute.Attr.Span, typedDict.name)
		return
	}
	w.release(name, annotation)
	w.replace(name.Range(), typedDict.name)
	w.importTypedDict(typedDict)
}

// annotate declares the type of a variable, attribute, parameter or result. callee is the class's name.
func (w *writer) annotate(at syntax.Node, text string, callee syntax.Expr, typedDict typedDictName) {
	if strings.Contains(text, "|") && w.options.Python < 10 && w.isEvaluated(at) { // before 3.10 a class has no "|"
		text = syntax.Quote(text, w.quoteHabit())
	}
	switch at := at.(type) {
	case *syntax.FuncDef:
		w.insert(w.paramsEnd(at), " -> "+text)
	case *syntax.Param:
		if at.Default == nil {
			w.insert(at.Name.End, ": "+text)
		} else {
			equals := span(at.Name.End, w.tree.Outer(at.Default).Start)
			w.replace(equals, ": "+text+" = "+strings.TrimPrefix(w.commentsOf(equals), " "))
		}
	case syntax.Expr:
		target := w.tree.Outer(at)
		if target == at.Range() && w.src[target.Start] == '(' { // CPython rejects "(a).b: T", and takes "((a).b): T"
			w.replace(span(target.Start, target.Start+1), "((")
			w.insert(target.End, "): "+text)
		} else {
			w.insert(target.End, ": "+text)
		}
	}
	if typedDict.prefix != "" {
		w.want(syntax.RootName(callee))
	}
	w.importTypedDict(typedDict)
}

// isEvaluated reports whether Python runs an annotation of at. It passes over those of a function's variables.
func (w *writer) isEvaluated(at syntax.Node) bool {
	if _, isVariable := at.(*syntax.Name); isVariable {
		if _, inFunction := w.source.ScopeOf(at).Node.(*syntax.FuncDef); inFunction {
			return false
		}
	}
	return !slices.ContainsFunc(w.source.Outline().Imports, func(i index.Import) bool {
		return slices.Equal(i.Module, []string{"__future__"}) && i.Name == "annotations"
	})
}

// paramsEnd returns the offset after the parenthesis that closes a def's parameters.
func (w *writer) paramsEnd(def *syntax.FuncDef) int {
	at := def.Name.End
	for _, p := range slices.Concat(def.TypeParams, def.Params) {
		at = max(at, p.End)
	}
	for ; w.src[at] != ')'; at++ {
		if w.src[at] == '#' {
			at = w.lineEnd(at)
		}
	}
	return at + 1
}
