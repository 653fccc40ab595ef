package sturdy

import (
	"math/rand/v2"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Changes to single bytes seldom leave a program valid, or near enough to reach the resolver. These
// mutations work on tokens, expressions and lines.

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

func tokensOf(text string) (tokens []syntax.Token) {
	for t := syntax.NewTokenizer(text, 0); ; {
		token := t.Next()
		if token.Kind == syntax.TokenEOF {
			return tokens
		}
		tokens = append(tokens, token)
	}
}

func nodesOf[N syntax.Node](text string) (spans []text.Span) {
	syntax.Inspect(syntax.Parse(text), func(n syntax.Node) bool {
		if _, ok := n.(N); ok {
			spans = append(spans, n.Range())
		}
		return true
	})
	return spans
}

func splice(text string, s text.Span, with string) string {
	return text[:s.Start] + with + text[s.End:]
}

func isValid(text string) bool { return len(syntax.Parse(text).Errors) == 0 }

// mutate changes text a few times, in its layout, its meaning or its syntax.
func mutate(r *rand.Rand, text string) string {
	if r.IntN(3) == 0 && isValid(text) {
		text = relayout(r, text)
	}
	for range r.IntN(4) {
		text = pick(r, []func(*rand.Rand, string) string{graft, graft, graft, moveStatement, damage})(r, text)
	}
	return text
}

// In a shape, § is the expression that is replaced and ¤ is another one of the program.
var shapes = []string{
	"¤", "¤", "¤", "None", "()", "[]", "{}", `""`, "...", "-1", "b''", "[§]", "(§,)", "{§}", "{¤: §}", "{**§}", "[*§]", "*§", "**§",
	"§()", "§(¤)", "¤(§)", "§(*¤, **¤)", "§[¤]", "§[0]", "§[-1]", "§[:]", "§[()]", "§.get()", "§.apply()", "§.apply(¤)",
	"§.apply(lambda: ¤)", "§.apply(lambda *v: v)", "§.append()", "§.update()", "§.setdefault()", "§.format()", "§.items()",
	"(§ if ¤ else ¤)", "(§ or ¤)", "(§ | ¤)", "(§ + ¤)", "(§ % ¤)", "(v := §)", "(lambda: §)", "(lambda v=§: v)()", "(yield §)", "(await §)",
	"[§ for v in ¤]", "(v for v in §)", "{k: v for k, v in §}", "dict(§)", "dict(**§)", "dict()", "list()", "zip()", "str()", "enumerate()",
	"super()", "getattr(§)", "isinstance(§)", `f"{§}"`, `f"{§=}"`, `f'''{§!r:>{¤}}'''`, `"§"`, "pulumi.Output.all()", "pulumi.Output.secret()",
	"pulumi.Output.from_input(§)", "pulumi.ResourceOptions.merge()", "pulumi.ResourceOptions(**§)", "typing.cast()", "Optional[§]",
}

func graft(r *rand.Rand, text string) string {
	spans := nodesOf[syntax.Expr](text)
	if len(spans) == 0 {
		return text
	}
	at, other := pick(r, spans), pick(r, spans)
	fill := strings.NewReplacer("§", text[at.Start:at.End], "¤", text[other.Start:other.End])
	return splice(text, at, fill.Replace(pick(r, shapes)))
}

func moveStatement(r *rand.Rand, text string) string {
	spans := nodesOf[syntax.Stmt](text)
	if len(spans) == 0 {
		return text
	}
	at, other := pick(r, spans), pick(r, spans)
	moved := text[other.Start:other.End]
	return splice(text, at, pick(r, []string{"pass", moved, moved + "; " + text[at.Start:at.End]}))
}

// damage leaves text as it may be in the middle of an edit.
func damage(r *rand.Rand, content string) string {
	tokens := tokensOf(content)
	if len(tokens) == 0 {
		return content
	}
	first := r.IntN(len(tokens))
	at := tokens[first].Span
	switch r.IntN(5) {
	case 0:
		return content[:at.End]
	case 1:
		at.End = text.NewLines(content).Line(at.End).End
	case 2:
		at.End = tokens[min(first+r.IntN(5), len(tokens)-1)].End
	case 3:
		return splice(content, at, pick(r, strings.Fields(`( ) [ ] { } , : = . * ** " ' f" @ lambda def class for in if as import from with`)))
	}
	return splice(content, at, "")
}

// relayout keeps the meaning of a valid text. It adds parentheses, comments, continuations, blanks and
// semicolons, and may change the line ends.
func relayout(r *rand.Rand, content string) string {
	try := func(s text.Span, with string) {
		if changed := splice(content, s, with); isValid(changed) {
			content = changed
		}
	}
	for range r.IntN(6) {
		if spans := groupable(content); len(spans) > 0 {
			s := pick(r, spans)
			try(s, "("+content[s.Start:s.End]+")")
		}
	}
	tokens, depth, odds := tokensOf(content), 0, 2+r.IntN(12)
	for i := len(tokens) - 1; i > 0; i-- {
		before, after := tokens[i-1], tokens[i]
		switch after.Kind {
		case syntax.TokenClose:
			depth++
		case syntax.TokenOpen:
			depth--
		}
		if r.IntN(odds) > 0 || before.Kind == syntax.TokenNewline || before.Kind == syntax.TokenComment {
			continue
		}
		gaps := []string{"", " ", "\t", " \f", " \\\n  "}
		switch {
		case after.Kind == syntax.TokenNewline || after.Kind == syntax.TokenComment:
			if gaps = []string{" ", "  # é, (note"}; depth == 0 {
				gaps = append(gaps, ";")
			}
			if depth == 0 && strings.Contains(content[strings.LastIndexByte(content[:before.End], '\n')+1:before.End], "import ") {
				gaps = append(gaps, "; pass")
			}
			if after.Kind == syntax.TokenComment {
				gaps = gaps[:1]
			}
		case depth > 0:
			gaps = append(gaps, "\n", "\n\n\t", "  # é, (note\n    ", "\n# = )\n")
		}
		gap := pick(r, gaps)
		if gap != "" || before.Kind >= syntax.TokenOpen || after.Kind >= syntax.TokenOpen {
			try(text.Span{Start: before.End, End: after.Start}, gap)
		}
	}
	if r.IntN(4) == 0 {
		content = strings.TrimSuffix(content, "\n")
	}
	if strings.Contains(content, "\r") {
		return content
	}
	return strings.ReplaceAll(content, "\n", pick(r, []string{"\n", "\n", "\r\n", "\r"}))
}

// groupable returns the expressions that mean the same in parentheses.
func groupable(text string) (spans []text.Span) {
	syntax.Inspect(syntax.Parse(text), func(n syntax.Node) bool {
		_, declared := n.Parent().(*syntax.AnnAssign)
		_, name := n.(*syntax.Name)
		if _, ok := n.(syntax.Expr); ok && (!declared || !name) {
			spans = append(spans, n.Range())
		}
		_, isString := n.(*syntax.Str)
		return !isString
	})
	return spans
}
