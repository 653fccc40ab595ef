package navigate

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// SignatureAt returns the parameters of the innermost call around offset, if that has to do with Pulumi.
func SignatureAt(p *eval.Program, s *index.Source, offset int, o docs.Options) (Signature, bool) {
	call := callAround(s.Tree, offset)
	if call == nil {
		return Signature{}, false
	}
	r := p.Resolver(s)
	params := lookup.ParamsOf(r, call)
	if params == nil {
		return Signature{}, false
	}
	// Keywords have no order, so the required ones can come first, where a short popup shows them.
	fields := slices.Concat(params.Fields[:params.Positional], params.Fields[params.Positional:].RequiredFirst())
	active := activeName(r, params, fields, call, offset)

	signature := Signature{Active: -1}
	label := params.Name + "("
	for i, f := range fields {
		if i > 0 {
			label += ", "
		}
		if i == params.Positional {
			label += "*, "
		}
		param := Param{Span: text.Span{Start: len(label)}}
		label += doctext.Printable(f.Name + ": " + f.Type.String())
		if !f.Required {
			label += " = ..."
		}
		param.Span.End = len(label)
		if f.Name == active {
			signature.Active = i
			param.Doc = docs.Document(docs.FieldSubject(f), o)[1:].Render(o.Plain) // the label has the title
		}
		signature.Params = append(signature.Params, param)
	}
	signature.Label = label + ")"
	if params.Member != nil {
		lead, _ := doctext.ParsePage(params.Member.Declared().Doc.Text()).Summary.Lead()
		signature.Doc = lead.Render(o.Plain)
	}
	return signature, true
}

// callAround returns the innermost call whose parentheses hold offset.
func callAround(tree *syntax.Module, offset int) *syntax.Call {
	if offset < 0 || offset > len(tree.Source) {
		return nil
	}
	// A call that is not closed yet may end before the blanks that lead to the cursor.
	typedEnd := len(strings.TrimRight(tree.Source[:offset], " \t\r\n"))
	for n := syntax.NodeAt(tree, typedEnd); n != nil; n = n.Parent() {
		if call, ok := n.(*syntax.Call); ok && call.Lparen < offset && (offset <= call.Rparen || call.Rparen == syntax.Unclosed) {
			return call
		}
	}
	return nil
}

// activeName returns the parameter that the argument at offset is for. Where that is yet to be
// typed, it is the next positional one, or the first keyword that fits what is there.
func activeName(r *eval.Resolver, params *lookup.Params, fields catalog.Fields, call *syntax.Call, offset int) string {
	tree := r.Source().Tree
	var current *syntax.Arg
	before, keywords := 0, false
	for _, arg := range call.Args {
		if arg.Start > offset {
			break
		}
		if offset <= arg.End || !strings.Contains(tree.Source[arg.End:offset], ",") {
			current = arg
			break
		}
		before++
		keywords = keywords || arg.Keyword.Text != "" || arg.Stars != 0
	}
	passed, typed := params.Passed(r, call, current), ""
	if current != nil {
		if name, ok := current.Value.(*syntax.Name); ok && current.Keyword.Text == "" && current.Stars == 0 {
			typed = name.Text
		} else if i := params.Index(current); i >= 0 {
			return params.Fields[i].Name
		} else {
			return ""
		}
	}
	positional := !keywords && before < params.Positional
	if positional && fields[before].Required {
		return fields[before].Name
	}
	for _, f := range fields {
		if !passed[f.Name] && (typed == "" && f.Required || typed != "" && strings.HasPrefix(f.Name, typed)) {
			return f.Name
		}
	}
	if positional {
		return fields[before].Name
	}
	return ""
}
