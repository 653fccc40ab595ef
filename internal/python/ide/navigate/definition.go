package navigate

import (
	"bytes"
	"os"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/hover"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
)

// Definition returns the line of an SDK that declares the name, keyword, key or output at offset.
func Definition(p *eval.Program, s *index.Source, offset int) (Target, bool) {
	subject, origin, ok := hover.SubjectAt(p, s, offset)
	if !ok {
		return Target{}, false
	}
	location := subject.Member.Declared().Location
	if subject.Property != nil {
		location = subject.Property.Location
	}
	if location.Path == "" {
		return Target{}, false
	}
	data, err := os.ReadFile(location.Path)
	if err != nil || location.Offset > len(data) {
		return Target{}, false
	}
	before, after := data[:location.Offset], data[location.Offset:]
	start := bytes.LastIndexByte(before, '\n') + 1
	if end := bytes.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	}
	rest := bytes.TrimLeftFunc(after, func(r rune) bool {
		return r == '_' || r > 127 || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
	})
	column := location.Offset - start
	return Target{
		Origin:    origin,
		Path:      location.Path,
		Line:      bytes.Count(before, []byte("\n")),
		Column:    column,
		EndColumn: column + len(after) - len(rest),
		LineText:  string(data[start : location.Offset+len(after)]),
	}, true
}
