package schema

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// The members of a schema that have tokens as their keys, and the one that stands for the provider and its settings.
const (
	resourceSection = "resources"
	functionSection = "functions"
	typeSection     = "types"
	providerSection = "provider"
)

// key names an entry of a schema.
type key struct{ section, token string }

// index is where each entry of a schema is in its file.
type index struct {
	file *source
	// head is the members that every part needs, each followed by a comma.
	head             []byte
	name             string
	provider, config textRange
	entries          map[key]textRange
	tokens           map[string][]string // by section, sorted

	parts   memo.Map[key, part]
	classes memo.Value[map[[2]string]string] // the token of a type, by its Python module and name
}

// Open returns a schema that is decoded in parts, as they are asked for. It passes over the file once, and checks
// no more than that its brackets match. An error names the file and the cause.
func Open(path string) (*Schema, error) {
	text, file, err := readSource(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	x := &index{file: file, entries: map[key]textRange{}, tokens: map[string][]string{}}
	if !x.scan(text) {
		return Read(path) // which can say what is wrong
	}
	spec, err := decode(slices.Concat([]byte("{"), x.head, []byte(`"types":{}}`)))
	if err != nil || len(x.entries) == 0 {
		return Read(path)
	}
	s, err := spec.identify()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	x.name, s.Path, s.index = s.Name, path, func() *index { return x }
	return s, nil
}

// For returns the schema in a file that is known to be that of an SDK. Nothing is read until one of the SDK's members
// is, and a file that cannot be read adds nothing.
func For(sdk *catalog.Package, path string) *Schema {
	return &Schema{Name: sdk.Name, Import: sdk.Import, Version: sdk.Version, Path: path, index: sync.OnceValue(func() *index {
		if s, err := Open(path); err == nil && s.index != nil && s.Name == sdk.Name {
			return s.index()
		}
		return nil
	})}
}

// scan fills in x, and reports whether text is one JSON object as far as it looks.
func (x *index) scan(text []byte) bool {
	s := &scanner{text: text}
	ok := s.members(func(name string) bool {
		if s.at < len(text) && text[s.at] == '{' && (name == resourceSection || name == functionSection || name == typeSection) {
			return s.members(func(token string) bool {
				at, ok := s.value()
				x.entries[key{name, token}], x.tokens[name] = at, append(x.tokens[name], token)
				return ok
			})
		}
		at, ok := s.value()
		switch name {
		case providerSection:
			x.provider = at
		case "config":
			x.config = at
		case "name", "version", "meta", "language":
			x.head = fmt.Appendf(x.head, "%q:%s,", name, text[at.start:at.end])
		}
		return ok
	})
	for _, tokens := range x.tokens {
		slices.Sort(tokens)
	}
	s.skipSpace()
	return ok && s.at == len(text)
}

// scanner passes over JSON several times faster than a decoder, since it looks only for quotes and brackets.
type scanner struct {
	text []byte
	at   int
}

func (s *scanner) skipSpace() {
	for s.at < len(s.text) && s.text[s.at] <= ' ' {
		s.at++
	}
}

// take passes a character, and the space around it.
func (s *scanner) take(c byte) bool {
	if s.skipSpace(); s.at == len(s.text) || s.text[s.at] != c {
		return false
	}
	s.at++
	s.skipSpace()
	return true
}

// members passes an object. value is called with each name, and must pass what follows it.
func (s *scanner) members(value func(name string) bool) bool {
	if !s.take('{') {
		return false
	}
	for first := true; !s.take('}'); first = false {
		if !first && !s.take(',') {
			return false
		}
		at, ok := s.value()
		name, err := jsontext.AppendUnquote(nil, s.text[at.start:at.end])
		if !ok || err != nil || !s.take(':') || !value(string(name)) {
			return false
		}
	}
	return true
}

// value passes any value.
func (s *scanner) value() (textRange, bool) {
	text, start, depth := s.text, s.at, 0
	for at := start; at < len(text); at++ {
		switch c := text[at]; {
		case c == ' ':
			continue
		case c == '"':
			if at = closingQuote(text, at); at < 0 {
				return textRange{}, false
			}
		case c == '{' || c == '[':
			depth++
		case depth > 0 && (c == '}' || c == ']'):
			depth--
		case depth == 0 && (c == ',' || c == '}'): // after a number or a word
			s.at = at
			return textRange{int32(start), int32(at)}, at > start
		default:
			continue
		}
		if depth == 0 {
			s.at = at + 1
			return textRange{int32(start), int32(s.at)}, true
		}
	}
	return textRange{}, false
}

// closingQuote returns the end of the string that opens at an offset, or -1.
func closingQuote(text []byte, at int) int {
	for {
		next := bytes.IndexByte(text[at+1:], '"')
		if next < 0 {
			return -1
		}
		at += 1 + next
		escapes := 0
		for text[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at
		}
	}
}

func sectionOf(kind catalog.EntryKind) string {
	if kind == catalog.FunctionEntry {
		return functionSection
	}
	return resourceSection
}

// inAnyCase returns the one of the sorted tokens that token is, or else is but for its case, or "".
func inAnyCase(tokens []string, token string) string {
	i, found := slices.BinarySearch(tokens, token)
	if !found {
		i = slices.IndexFunc(tokens, func(other string) bool { return len(other) == len(token) && strings.EqualFold(other, token) })
	}
	if i < 0 {
		return ""
	}
	return tokens[i]
}
