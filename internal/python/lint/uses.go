package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Uses is the places where one file may use an SDK's names and outputs.
type Uses struct {
	Reads   []syntax.Expr // the names, attributes and subscripts that are read
	Imports []*syntax.Import
	Calls   []*syntax.Call

	r      *eval.Resolver
	tree   *syntax.Module
	texts  []syntax.Node // the nodes that may build a string
	broken []text.Span   // the statements that are half typed
}

// UsesOf returns the uses in r's file.
func UsesOf(r *eval.Resolver) *Uses {
	u := &Uses{r: r, tree: r.Source().Tree, broken: brokenSpans(r.Source().Tree)}
	if isUnrelated(r) {
		return u
	}
	u.Calls = r.Source().Calls()
	syntax.Inspect(u.tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Import:
			u.Imports = append(u.Imports, n)
		case *syntax.Name, *syntax.Attribute, *syntax.Subscript:
			if e := n.(syntax.Expr); !syntax.IsTarget(e) && !u.restsOnBroken(e) {
				u.Reads = append(u.Reads, e)
			}
		case *syntax.Str:
			if len(n.Fields) > 0 {
				u.texts = append(u.texts, n)
			}
		case *syntax.Binary, *syntax.AugAssign, *syntax.Call:
			u.texts = append(u.texts, n)
		}
		return true
	})
	return u
}

// isUnrelated reports whether r's file has nothing to do with Pulumi.
func isUnrelated(r *eval.Resolver) bool { return !r.MeetsPulumi(r.Source()) }

// present returns what e can be, but for None. It takes an annotation at its word.
func present(r *eval.Resolver, e syntax.Expr) []eval.Value { return atTheirWord(r.Values(e)) }

func atTheirWord(values []eval.Value) []eval.Value {
	values = eval.WithoutNone(values)
	isDeclared := func(v eval.Value) bool { unknown, _ := v.(eval.Unknown); return unknown.Declared }
	if slices.ContainsFunc(values, isDeclared) {
		return slices.DeleteFunc(slices.Clone(values), isDeclared)
	}
	return values
}

// OutputsAt returns the output objects that e can be, and whether it can be nothing else.
func OutputsAt(r *eval.Resolver, e syntax.Expr) (objects []*catalog.Object, only bool) {
	values := present(r, e)
	for _, v := range values {
		var o *catalog.Object
		// A resource without a token of its own has whatever outputs it is given.
		if resource := eval.ResourceOf(v); resource != nil && resource.Token != "" {
			o = resource.Outputs
		} else if data, ok := v.(eval.Data); ok {
			o = data.Type.Object()
		}
		if o != nil {
			objects = append(objects, o)
		}
	}
	return objects, len(objects) > 0 && len(objects) == len(values)
}
