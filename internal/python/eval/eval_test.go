package eval_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Each archive in testdata/eval is a project. A comment "#@ QUESTION TEXT => ANSWER" asks about the last expression
// on its line that is spelled TEXT: "is" for its values, "at" for its places, "uses" for the kinds of its other uses.
func TestMarkers(t *testing.T) {
	providers := fixture(t)
	eachArchive(t, testdata, func(t *testing.T, _ string, archive *txtar.Archive) {
		files := map[string]string{}
		for _, f := range archive.Files {
			files[f.Name] = string(f.Data)
		}
		p := evaltest.New(providers, files)
		for _, f := range archive.Files {
			checkMarkers(t, p.StrictResolver(p.File(f.Name)))
		}
	})
}

func checkMarkers(t *testing.T, r *eval.Resolver) {
	tree := r.Source().Tree
	lines := text.NewLines(tree.Source)
	for _, comment := range tree.Comments {
		marker, ok := strings.CutPrefix(tree.Source[comment.Start:comment.End], "#@ ")
		if !ok {
			continue
		}
		question, want, _ := strings.Cut(marker, " =>")
		verb, text, _ := strings.Cut(question, " ")
		var subject syntax.Expr
		syntax.Inspect(tree, func(n syntax.Node) bool {
			if e, ok := n.(syntax.Expr); ok && lines.Line(comment.Start).Covers(e.Range()) && tree.Text(e) == text {
				subject = e
			}
			return true
		})
		line, _ := lines.Position(comment.Start)
		if subject == nil {
			t.Fatalf("%s:%d has no expression %s", evaltest.Name(r.Source()), line, text)
		}
		if got := ask(r, verb, subject); got != strings.TrimSpace(want) {
			t.Errorf("%s:%d: %s => %s, want%s", evaltest.Name(r.Source()), line, question, got, want)
		}
	}
}

var useNames = map[eval.UseKind]string{
	eval.UseUnknown: "unknown", eval.UseExported: "exported", eval.UseTransformed: "transformed", eval.UsePatched: "patched",
	eval.UseChanged: "changed", eval.UseLimit: "limit", eval.UseRead: "read", eval.UseTruth: "truth", eval.UseTypeTest: "type test",
	eval.UseAttribute: "attribute", eval.UseItem: "item", eval.UseExtend: "extend", eval.UseCall: "call", eval.UseDefault: "default",
	eval.UseReference: "reference",
}

func ask(r *eval.Resolver, verb string, e syntax.Expr) string {
	var answers []string
	switch verb {
	case "is":
		for _, v := range r.Values(e) {
			answers = append(answers, describe(r, v))
		}
	case "uses":
		for _, use := range r.Flow(e).Escapes {
			answers = append(answers, useNames[use.Kind])
		}
	case "at":
		for _, place := range r.Program.Resolver(r.Source()).Expected(e) {
			answers = append(answers, place.Type.String()+map[bool]string{false: " as written"}[place.Translated])
		}
		if len(r.Flow(e).Escapes) > 0 {
			answers = append(answers, "escapes")
		}
	default:
		return "no such question"
	}
	slices.Sort(answers)
	return strings.Join(slices.Compact(answers), ", ")
}

func describe(r *eval.Resolver, v eval.Value) string {
	switch v := v.(type) {
	case eval.Member:
		return catalog.QualifiedName(v.Member)
	case eval.Core:
		return "pulumi." + v.Name
	case eval.External:
		return v.Name
	case eval.Instance:
		return "a " + v.Resource.Name
	case eval.UserInstance:
		return "a " + v.Def.Name.Text
	case eval.Data:
		if v.Output {
			return "Output[" + v.Type.String() + "]"
		}
		return v.Type.String()
	case eval.Literal:
		return r.SourceOf(v.Expr).Tree.Text(v.Expr)
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", v), "eval.")
}
