package stackref

import (
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

func locate(s *index.Source, n syntax.Node) model.Location {
	if arg, ok := n.(*syntax.Arg); ok {
		return model.Location{Path: s.Path, Span: arg.Keyword.Span, Node: n}
	}
	return model.Location{Path: s.Path, Span: n.Range(), Node: n}
}

// Cursor is a place in a string, or in a keyword that may be the key of a dict.
type Cursor struct {
	Literal model.Location
	// Body is the text between the quotes, and Word the part of it between slashes. Word is empty if a
	// replacement field is part of it.
	Body, Word text.Span
	// Slashes is how many slashes the string has before Word.
	Slashes int
}

// CursorAt returns the cursor at offset, if a name may be written there.
func CursorAt(s *index.Source, offset int) (Cursor, bool) {
	switch n := syntax.NodeAt(s.Tree, offset).(type) {
	case *syntax.Arg:
		call, _ := n.Parent().(*syntax.Call)
		makesDict := call != nil && slices.Contains([]string{"dict", "all", "update"}, syntax.LastName(call.Func))
		return Cursor{Literal: locate(s, n), Body: n.Keyword.Span, Word: n.Keyword.Span}, makesDict && n.Keyword.Text != "" && n.Keyword.Contains(offset)
	case *syntax.Str:
		if _, isStatement := n.Parent().(*syntax.ExprStmt); isStatement {
			break
		}
		c := Cursor{Literal: locate(s, n)}
		for _, part := range n.Parts {
			if body := s.Tree.Source[part.Body.Start:part.Body.End]; part.Body.Contains(offset) && !part.Bytes && !strings.Contains(body, "\n") {
				before, after := body[:offset-part.Body.Start], body[offset-part.Body.Start:]
				c.Body, c.Slashes = part.Body, c.Slashes+strings.Count(before, "/")
				c.Word = text.Span{Start: part.Body.Start + strings.LastIndex(before, "/") + 1, End: offset + strings.Index(after+"/", "/")}
				if part.Open { // it runs to the end of the line, over what was there before
					c.Body.End, c.Word.End = offset, offset
				}
				return c, !part.Format || !strings.ContainsAny(s.Tree.Source[c.Word.Start:c.Word.End], "{}")
			}
			c.Slashes += strings.Count(s.Tree.Source[part.Body.Start:part.Body.End], "/")
		}
	}
	return Cursor{}, false
}

// getters are the methods of a StackReference that take the name of an output.
var getters = []string{"get_output", "require_output", "get_output_details"}

// LooksLikeRead reports whether the text alone shows that a string names an output, a key in one, or a stack.
func LooksLikeRead(literal model.Location) bool {
	n, _ := literal.Node.(*syntax.Str)
	if n == nil {
		return false
	}
	if arg, ok := n.Parent().(*syntax.Arg); ok {
		if call, ok := arg.Parent().(*syntax.Call); ok && syntax.LastName(call.Func) == "StackReference" {
			return true
		}
	}
	return readDepth(n) > 0
}

// readDepth returns 1 for the name in x.get_output(name) or x.outputs[name], more for a key that is read from
// that, and else 0. The outputs of the Automation API are read in the same way.
func readDepth(name syntax.Expr) int {
	var owner syntax.Expr
	switch parent := name.Parent().(type) {
	case *syntax.Subscript:
		if parent.Index == name {
			owner = parent.Value
		}
	case *syntax.Arg:
		call, _ := parent.Parent().(*syntax.Call)
		if call == nil || call.Args[0] != parent {
			return 0
		} else if slices.Contains(getters, syntax.LastName(call.Func)) {
			return 1
		} else if method, ok := call.Func.(*syntax.Attribute); ok && method.Attr.Text == "get" {
			owner = method.Value
		}
	}
	if attribute, ok := owner.(*syntax.Attribute); ok && attribute.Attr.Text == "value" {
		owner = attribute.Value
	}
	var outer syntax.Expr
	switch owner := owner.(type) {
	case *syntax.Subscript:
		outer = owner.Index
	case *syntax.Call:
		if strings.HasSuffix(syntax.LastName(owner.Func), "outputs") {
			return 1
		} else if len(owner.Args) > 0 {
			outer = owner.Args[0].Value
		}
	case *syntax.Name, *syntax.Attribute:
		if name := syntax.LastName(owner); strings.HasSuffix(name, "outputs") || name == "outs" {
			return 1
		}
	}
	if outer != nil && readDepth(outer) > 0 {
		return 1 + readDepth(outer)
	}
	return 0
}

// ApparentReads returns the strings of a file that are name, and look like a read of an output or a key in one.
func (s Syntax) ApparentReads(source *index.Source, name string, depth int) []model.Location {
	return slices.DeleteFunc(s.Literals(source, name), func(at model.Location) bool { return readDepth(at.Node.(syntax.Expr)) != depth })
}

var stackOutputCommand = regexp.MustCompile(`pulumi["',\s]+stack["',\s]+output`)

// RunsStackOutput reports whether a file has the command "pulumi stack output", as a string or as a list of them.
func RunsStackOutput(source *index.Source) bool {
	return stackOutputCommand.MatchString(source.Tree.Source)
}

// PossibleReads returns the strings of a file that are name, but for those that can hardly reach a read of an output.
func (s Syntax) PossibleReads(p *eval.Program, source *index.Source, name string) []model.Location {
	indexesOutputs := strings.Contains(source.Tree.Source, "outputs")
	return slices.DeleteFunc(s.Literals(source, name), func(at model.Location) bool {
		n := at.Node.(*syntax.Str)
		if value, _ := source.Tree.StringValue(n); value != name {
			return true
		}
		switch parent := n.Parent().(type) {
		case *syntax.Item:
			return parent.Key == syntax.Expr(n)
		case *syntax.Compare, *syntax.Subscript:
			return !indexesOutputs && readDepth(n) == 0
		case *syntax.Arg:
			call, _ := parent.Parent().(*syntax.Call)
			if call == nil {
				return true
			}
			_, isDecorator := call.Parent().(*syntax.FuncDef)
			return isDecorator || syntax.LastName(call.Func) == "export" || isOtherPulumi(p.With(source), call)
		}
		return false
	})
}

// isOtherPulumi recognises, without evaluating anything, a call of an SDK or of pulumi.Config.
func isOtherPulumi(p *eval.Program, call *syntax.Call) bool {
	return !slices.ContainsFunc(p.Denotes(call.Func, call), func(v eval.Value) bool {
		_, isSDK := v.(eval.Member)
		return !isSDK && v != eval.Value(eval.Core{Name: "Config"})
	})
}

// IsArgumentOf reports whether a literal is an argument of one of the calls that lead to a site, or of its own.
func IsArgumentOf(literal model.Location, site model.Site) bool {
	arg, ok := literal.Node.(syntax.Node).Parent().(*syntax.Arg)
	return ok && slices.ContainsFunc(append(slices.Clip(site.Callers), site.At), func(call model.Location) bool { return call.Node == any(arg.Parent()) })
}

// IsConstant reports whether a literal is all that is assigned to a variable.
func IsConstant(literal model.Location) bool {
	switch literal.Node.(syntax.Node).Parent().(type) {
	case *syntax.Assign, *syntax.AnnAssign:
		return true
	}
	return false
}

// CanSpell reports whether name can stand in place of the word in a literal.
func CanSpell(literal model.Location, name string) bool {
	_, isKeyword := literal.Node.(*syntax.Arg)
	return !isKeyword || syntax.IsIdentifier(name)
}
