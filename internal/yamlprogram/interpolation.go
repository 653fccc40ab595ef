package yamlprogram

import (
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Use is one "${…}".
type Use struct {
	Node  *yaml.Node
	Span  text.Span // from the dollar sign to the brace
	Steps []*Step   // the first is the name; there is none in "${}"
	// Definition is nil for "pulumi", for a key that only the configuration has, and for a name that is unknown.
	Definition *Definition
	// Key is the "namespace:name" that it reads from the configuration, or "".
	Key string
}

// Step is a name, or what stands in brackets.
type Step struct {
	Name            string
	Bracket, Number bool
	// Span is the name without its brackets and quotes. It is all of the Node unless IsVerbatim, as after an escape.
	Span       text.Span
	IsVerbatim bool
	Result     *model.Value // what the reference gives up to here
	// Field is the output that the step reads, Entry the entry of a mapping, and Read a part of another stack.
	Field catalog.Field
	Entry *model.Field
	Read  *model.StackRead
}

func (p *Program) stepAt(use *Use, s *Step) model.Location {
	return model.Location{Path: p.Path, Span: s.Span, Node: use.Node}
}

// interpolate reads a string. One that is a single reference has the value of that.
func (r *reader) interpolate(n *yaml.Node) *model.Value {
	if !strings.Contains(n.Value, "$") {
		return constant(n.Value, r.At(n))
	}
	var pieces []*model.Value
	// The text in the file may have escapes and indentation, but has each "${" that the string has.
	source := n.Span.Start
	nextOpening := func() int {
		at := strings.Index(r.Text[source:n.Span.End], "${")
		if at < 0 {
			return -1
		}
		source += at + len("${")
		return source - len("${")
	}
	for rest := n.Value; rest != ""; {
		length := 1 + strings.IndexByte(rest[1:], '$')
		switch {
		case strings.HasPrefix(rest, "$$"):
			if pieces, rest = append(pieces, constant("$", model.Location{})), rest[2:]; strings.HasPrefix(rest, "{") {
				nextOpening()
			}
			continue
		case strings.HasPrefix(rest, "${"):
			use, length, fault := r.parseUse(n, rest, nextOpening())
			for range strings.Count(rest[1:length], "${") {
				nextOpening()
			}
			r.Uses, r.uses[n] = append(r.Uses, use), append(r.uses[n], use)
			v := r.resolve(use, fault)
			if length == len(n.Value) {
				return v
			}
			r.useWhole(v)
			pieces, rest = append(pieces, v), rest[length:]
			continue
		case length == 0:
			length = len(rest)
		}
		pieces, rest = append(pieces, constant(rest[:length], model.Location{})), rest[length:]
	}
	return concat(r.At(n), pieces...)
}

// parseUse reads the reference that s starts with, and that is at start in the file, or at -1 if that is not known.
// It returns its length, and what is wrong with it. One that is not closed ends with its line.
func (r *reader) parseUse(n *yaml.Node, s string, start int) (use *Use, length int, fault string) {
	use = &Use{Node: n}
	same := 0 // how much of s is known to be in the file as it is
	spanOf := func(from, to int) (text.Span, bool) {
		for start >= 0 && same < to && start+same < n.Span.End && r.Text[start+same] == s[same] {
			same++
		}
		if same < to {
			return n.Span, false
		}
		return text.Span{Start: start + from, End: start + to}, true
	}
	add := func(step *Step, from, to int) {
		step.Span, step.IsVerbatim = spanOf(from, to)
		use.Steps = append(use.Steps, step)
	}
	at := len("${")
	for fault == "" && at < len(s) && s[at] != '}' && s[at] != '\n' {
		switch rest := s[at:]; {
		case rest[0] == '.':
			at++
		case strings.HasPrefix(rest, `["`):
			end := 2
			for end < len(rest) && rest[end] != '\n' && (rest[end] != '"' || rest[end-1] == '\\') {
				end++
			}
			add(&Step{Name: strings.ReplaceAll(rest[2:end], `\"`, `"`), Bracket: true}, at+2, at+end)
			if at += end; strings.HasPrefix(s[at:], `"]`) {
				at += 2
			} else {
				fault = `A key in brackets must end in "].`
			}
		case rest[0] == '[':
			end := indexAnyOrEnd(rest, "]}\n")
			if _, err := strconv.Atoi(rest[1:end]); err != nil || !strings.HasPrefix(rest[end:], "]") || use.Steps == nil {
				at, fault = at+end, "Brackets take a number after a name, or a key in double quotes."
			} else {
				add(&Step{Name: rest[1:end], Bracket: true, Number: true}, at+1, at+end)
				at += end + 1
			}
		default:
			end := indexAnyOrEnd(rest, ".[}\n")
			add(&Step{Name: rest[:end]}, at, at+end)
			at += end
		}
	}
	switch isClosed := strings.HasPrefix(s[at:], "}"); {
	case isClosed && use.Steps == nil && fault == "":
		at, fault = at+1, "The reference is empty."
	case isClosed:
		at++
	case fault == "":
		fault = "The reference has no closing brace."
	}
	use.Span, _ = spanOf(0, at)
	return use, at, fault
}

func indexAnyOrEnd(s, characters string) int {
	if i := strings.IndexAny(s, characters); i >= 0 {
		return i
	}
	return len(s)
}

// offerEscape offers to make text of a reference, as a shell script needs.
func (p *Program) offerEscape(f *rules.Finding, use *Use) {
	if strings.HasPrefix(p.Text[use.Span.Start:], "${") && (use.Span != use.Node.Span || len(p.uses[use.Node]) == 1) {
		f.Offer("Make it plain text with $$", rules.Insert{Offset: use.Span.Start, Text: "$"})
	}
}
