package upgrade

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// stackEditor writes the fixes of one stack file, from its top down. No edit holds a value, which may be a secret.
type stackEditor struct {
	stack.File
	root     *yaml.Node
	indented text.Span // the last value whose lines are moved
}

// fix returns the fix for the key at a span, if it can be made as a whole.
func (s *stackEditor) fix(key text.Span, e Effect) []finding.Fix {
	holder, pair := pairAt(s.root, key)
	if holder == nil || pair.Value == nil || e.Kind == ShapeChanged && e.Reshape == SameShape {
		return nil
	}
	namespace, name, isSetting := strings.Cut(pair.Key.Value, ":")
	if !isSetting {
		name = namespace
	} else if name = strings.TrimPrefix(name, "config:"); s.IsRead != nil && s.IsRead(namespace, name) {
		return nil // the program would have to follow
	}
	var edits []text.Edit
	title := "Change to " + quoted(e.After.Wire)
	if e.After.Wire != e.Before.Wire {
		if holder.Get(strings.TrimSuffix(pair.Key.Value, name)+e.After.Wire) != nil || !strings.HasSuffix(s.Text[:key.End], name) || !isWord(e.After.Wire) {
			return nil
		}
		edits = append(edits, text.Edit{Span: text.Span{Start: key.End - len(name), End: key.End}, Text: e.After.Wire})
	}
	if e.Reshape != SameShape {
		if s.IsManifest && isSetting && pair.Value.Kind == yaml.Mapping {
			i := slices.IndexFunc(pair.Value.Pairs, func(p yaml.Pair) bool { return p.Key.Value == "value" && p.Value != nil })
			if i < 0 || pair.Value.Get("type") != nil {
				return nil
			}
			pair = pair.Value.Pairs[i]
		}
		reshape := s.reshape(pair, e)
		if reshape == nil {
			return nil
		}
		title, edits = ReshapeTitle(e.Reshape), append(edits, reshape...)
	}
	if edited, err := text.Apply(s.Text, edits); err != nil || yaml.Parse(edited).Error != nil {
		return nil
	}
	return []finding.Fix{{Title: title, Safe: e.Certain || e.Reshape != SameShape, Edits: edits}}
}

// ReshapeTitle names the fix that changes a value's shape.
func ReshapeTitle(how Reshape) string {
	return [...]string{ToSingle: "Take it out of the list", ToList: "Put it in a list"}[how]
}

func isWord(name string) bool {
	return strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

// pairAt returns the entry whose key has this span, and its mapping.
func pairAt(n *yaml.Node, key text.Span) (*yaml.Node, yaml.Pair) {
	inner := slices.Clone(n.Items)
	for _, pair := range n.Pairs {
		if pair.Key.Span == key {
			return n, pair
		}
		if pair.Value != nil {
			inner = append(inner, pair.Value)
		}
	}
	for _, child := range inner {
		if holder, pair := pairAt(child, key); holder != nil {
			return holder, pair
		}
	}
	return nil, yaml.Pair{}
}

// reshape returns the edits that give a value the other shape, or nil. An empty value, a secret, an alias and a value with an anchor
// or a tag stay as they are.
func (s *stackEditor) reshape(pair yaml.Pair, e Effect) []text.Edit {
	v := pair.Value
	if v.Span.Start == v.Span.End || v.Kind == yaml.Null || v.Kind == yaml.Alias || v.Get("secure") != nil || s.indented.Covers(v.Span) ||
		strings.ContainsAny(s.Text[pair.Key.Span.End:min(v.Span.Start+1, len(s.Text))], "&!") {
		return nil
	}
	span, written := v.Span, s.Text[v.Span.Start:v.Span.End]
	isFlow := v.Kind != yaml.Scalar && strings.ContainsAny(written[:1], "[{")
	if isFlow {
		span.End = s.flowEnd(v)
	}
	isJSON := v.Kind == yaml.Scalar && v.Style == yaml.Quoted && json.Valid([]byte(v.Value)) && strings.TrimSpace(written) == written
	switch toList := e.Reshape == ToList; {
	case span.End < 0:
	case toList && v.Kind == yaml.Mapping && !isFlow:
		return s.intoItem(v)
	case toList && (v.Kind == yaml.Mapping || isJSON && written[0] == '{'):
		return wrap(span)
	case toList && v.Kind == yaml.Scalar && rules.ShapeOf(e.Before.Type) == rules.Scalar && !strings.ContainsAny(written, ",[]{}:?\r\n"):
		if v.Style == yaml.Quoted {
			span = text.Span{Start: span.Start - 1, End: span.End + 1}
		}
		if v.Style != yaml.Block {
			return wrap(span)
		}
	case !toList && len(v.Items) == 1 && written[0] == '-':
		return []text.Edit{{Span: text.Span{Start: span.Start, End: span.Start + 1}, Text: " "}}
	case !toList && len(v.Items) == 1 && isFlow && !strings.Contains(s.Text[v.Span.End:span.End], ","), !toList && isJSON && isOneItem(v.Value):
		return []text.Edit{{Span: text.Span{Start: span.Start, End: span.Start + 1}}, {Span: text.Span{Start: span.End - 1, End: span.End}}}
	}
	return nil
}

// flowEnd returns the offset after the bracket that closes a collection, whose span ends with its last element. It
// returns -1 unless all of it is on one line.
func (s *stackEditor) flowEnd(v *yaml.Node) int {
	depth, quote := 0, byte(0)
	for at := v.Span.Start; at < text.LineEnd(s.Text, v.Span.Start); at++ {
		switch c := s.Text[at]; {
		case c == '\\':
			return -1
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			if depth--; depth == 0 && at+1 >= v.Span.End {
				return at + 1
			}
		}
	}
	return -1
}

func isOneItem(list string) bool {
	var items []map[string]any
	return json.Unmarshal([]byte(list), &items) == nil && len(items) == 1
}

func insertion(at int, with string) text.Edit {
	return text.Edit{Span: text.Span{Start: at, End: at}, Text: with}
}

func wrap(s text.Span) []text.Edit {
	return []text.Edit{insertion(s.Start, "["), insertion(s.End, "]")}
}

// intoItem makes a block mapping the one item of a sequence.
func (s *stackEditor) intoItem(mapping *yaml.Node) []text.Edit {
	lineStart := strings.LastIndexAny(s.Text[:mapping.Span.Start], "\r\n") + 1
	line := s.Text[lineStart:]
	edits := []text.Edit{insertion(lineStart+len(line)-len(strings.TrimLeft(line, " ")), "- ")}
	for at := text.NextLineStart(s.Text, lineStart); at < mapping.Span.End; at = text.NextLineStart(s.Text, at) {
		if text.LineEnd(s.Text, at) > at {
			edits = append(edits, insertion(at, "  "))
		}
	}
	s.indented = mapping.Span
	return edits
}
