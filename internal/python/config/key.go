package config

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// KeyNodeAt returns the syntax at offset if it could be the key of a read, or nil: a string, or the
// attribute of a provider's config module. It looks at the text alone.
func KeyNodeAt(s *index.Source, offset int) syntax.Node {
	switch n := syntax.NodeAt(s.Tree, offset).(type) {
	case *syntax.Str:
		if len(n.Parts) == 1 && len(n.Fields) == 0 && !n.Parts[0].Bytes {
			return n
		}
	case *syntax.Attribute:
		if n.Attr.Contains(offset) && strings.HasSuffix(syntax.LastName(n.Value), "config") {
			return n
		}
	}
	return nil
}

// IsConstant reports whether n is all that a variable is given, so that only its users can tell what it is for.
func IsConstant(n syntax.Node) bool {
	switch n.Parent().(type) {
	case *syntax.Assign, *syntax.AnnAssign:
		return true
	}
	return false
}

// LooksLikeKey reports whether n is the first argument of what, by its names, is a method of a Config.
func LooksLikeKey(n syntax.Node) bool {
	arg, ok := n.Parent().(*syntax.Arg)
	if !ok || arg.Position() != 0 {
		return false
	}
	call, ok := arg.Parent().(*syntax.Call)
	return ok && looksLikeRead(call)
}

func looksLikeRead(call *syntax.Call) bool {
	method, ok := call.Func.(*syntax.Attribute)
	if !ok || !eval.IsConfigMethod(method.Attr.Text) {
		return false
	}
	owner := strings.ToLower(syntax.Root(call).(*syntax.Module).Text(method.Value))
	return method.Attr.Text != "get" || strings.Contains(owner, "conf") || strings.Contains(owner, "cfg")
}

// IsNamespace reports whether n is the argument of pulumi.Config.
func IsNamespace(r *eval.Resolver, n syntax.Node) bool {
	arg, ok := n.Parent().(*syntax.Arg)
	if !ok {
		return false
	}
	call, ok := arg.Parent().(*syntax.Call)
	return ok && r.Value(call.Func) == eval.Value(eval.Core{Name: "Config"})
}

// NameSpan returns where the syntax at a place has the name of a key, without quotes or namespace. It reports
// whether that is a string which spells the name out; if not, the span is the nearest thing.
func NameSpan(at model.Location, name string) (text.Span, bool) {
	switch n := at.Node.(type) {
	case *syntax.Attribute:
		return n.Attr.Span, false
	case *syntax.Str:
		body := n.Parts[len(n.Parts)-1].Body
		written := syntax.Root(n).(*syntax.Module).Source[body.Start:body.End]
		if len(n.Parts) == 1 && (written == name && len(n.Fields) == 0 || strings.HasSuffix(written, ":"+name)) {
			return text.Span{Start: body.End - len(name), End: body.End}, true
		}
	}
	return at.Span, false
}

// Spellings returns the strings of s that are exactly word.
func Spellings(s *index.Source, word string) []model.Location {
	return stringsWith(s, word, func(literal *syntax.Str) bool {
		value, _ := s.Tree.StringValue(literal)
		return value == word
	})
}

// FullSpellings returns the strings of s that are a key with its namespace, or f"{namespace}:name".
func FullSpellings(s *index.Source, k stack.Key) []model.Location {
	return append(Spellings(s, k.String()), stringsWith(s, "}:"+k.Name, func(literal *syntax.Str) bool {
		return len(literal.Fields) == 1 && textOf(s, literal) == "$:"+k.Name
	})...)
}

// stringsWith returns the strings of s that pass a test, if s has word at all.
func stringsWith(s *index.Source, word string, test func(*syntax.Str) bool) (found []model.Location) {
	if strings.Contains(s.Tree.Source, word) {
		syntax.Inspect(s.Tree, func(n syntax.Node) bool {
			if literal, ok := n.(*syntax.Str); ok && test(literal) {
				found = append(found, model.Location{Path: s.Path, Span: literal.Span, Node: literal})
			}
			return true
		})
	}
	return found
}

// UnfollowedRead returns a call that seems to read a key of this name from a Config, and is none of known; or zero.
func (p *Program) UnfollowedRead(name string, known []*model.ConfigRead) model.Location {
	for _, call := range p.LooseReads(slices.Concat(known, p.Model().Config)) {
		if key, _ := KeyOf(call); key != name || !looksLikeRead(call) {
			continue
		}
		source := p.program.SourceOf(call)
		if owners := p.program.Resolver(source).Values(call.Func.(*syntax.Attribute).Value); len(owners) == 0 || slices.ContainsFunc(owners, eval.IsUnknown) {
			return model.Location{Path: source.Path, Span: call.Range(), Node: call}
		}
	}
	return model.Location{}
}

// IsInCall reports whether the string at a place is written in the call that takes it, and so has no other use.
func IsInCall(at model.Location) bool {
	parent := at.Node.(syntax.Node).Parent()
	if item, ok := parent.(*syntax.Item); ok {
		parent = item.Parent().Parent()
	}
	arg, ok := parent.(*syntax.Arg)
	if !ok {
		return false
	}
	call, ok := arg.Parent().(*syntax.Call)
	return ok && slices.Contains([]string{"set_config", "get_config", "set_all_config", "StackSettings"}, syntax.LastName(call.Func))
}
