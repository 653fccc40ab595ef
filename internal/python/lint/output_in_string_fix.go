package lint

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// sources returns the text of each expression, fit to be an argument.
func (p *pass) sources(list []syntax.Expr) []string {
	texts := make([]string, len(list))
	for i, e := range list {
		outer := p.tree.Outer(e)
		texts[i] = p.tree.Source[outer.Start:outer.End]
	}
	return texts
}

// asCall replaces e by a call, unless that would lose a comment.
func (p *pass) asCall(e syntax.Node, callee string, args []string) []text.Edit {
	if len(p.tree.CommentsIn(e.Range())) > 0 {
		return nil
	}
	return []text.Edit{replace(e.Range(), callee+"("+strings.Join(args, ", ")+")")}
}

// fStringAsFormat turns f"a{x:>3}" into Output.format("a{0:>3}", x).
func (p *pass) fStringAsFormat(s *syntax.Str, class string) []text.Edit {
	src := p.tree.Source
	edits := []text.Edit{insert(s.Start, class+".format(")}
	for _, part := range s.Parts {
		if !part.Format && strings.ContainsAny(src[part.Body.Start:part.Body.End], "{}") {
			return nil
		}
		prefix := span(part.Start, part.Body.Start-len(part.Quote))
		edits = append(edits, replace(prefix, strings.NewReplacer("f", "", "F", "").Replace(src[prefix.Start:prefix.End])))
	}
	args := ""
	for i, field := range s.Fields {
		outer := p.tree.Outer(field.Value)
		if _, isTuple := field.Value.(*syntax.Seq); field.Debug || isTuple {
			return nil
		}
		end := outer.End + strings.IndexAny(src[outer.End:field.End], "!:}")
		edits = append(edits, replace(span(field.Start+1, end), fmt.Sprint(i)))
		args += ", " + src[outer.Start:outer.End]
	}
	return append(edits, insert(s.End, args+")"))
}

// percentAsFormat turns "a%s" % x into Output.format("a{}", x), where every placeholder is that plain.
func (p *pass) percentAsFormat(e *syntax.Binary, operands []syntax.Expr, class string) []text.Edit {
	literal, ok := e.Left.(*syntax.Str)
	if !ok || len(literal.Fields) > 0 {
		return nil
	}
	text := p.tree.Text(literal)
	rest := strings.NewReplacer("%%", "", "%s", "\x00").Replace(text)
	if strings.Contains(rest, "%") || strings.Count(rest, "\x00") != len(operands) || strings.Contains(text, `\N`) {
		return nil
	}
	format := strings.NewReplacer("{", "{{", "}", "}}", "%%", "%", "%s", "{}").Replace(text)
	return p.asCall(e, class+".format", append([]string{format}, p.sources(operands)...))
}
