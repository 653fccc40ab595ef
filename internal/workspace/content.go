package workspace

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"sync"
	"syscall"

	"golang.org/x/text/encoding/unicode"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// content is one version of a file. It never changes, and snapshots share it while the file stays the same.
type content struct {
	path string
	// isData marks a large Python file without imports, which is not even kept until parsed is called.
	isData bool
	text   string // that of parsed, if it is at hand without parsing; else ""
	parsed func() *parsed
	// outline is that of parsed's source, or nil. Unlike parsed, it keeps no tree in memory.
	outline func() *index.Outline
}

// lazyContent parses on first use, and keeps the result.
func lazyContent(path string, isData bool, parse func() *parsed) *content {
	c := &content{path: path, isData: isData, parsed: sync.OnceValue(parse)}
	c.outline = func() *index.Outline { return c.parsed().outline() }
	return c
}

// parsed is a file's text and what is made of it, or the reason why there is none.
type parsed struct {
	text    string
	source  *index.Source  // nil for a stack's file; with err, perhaps a stand-in
	tree    *yaml.Document // nil for Python
	fault   *SyntaxError
	ignores func(offset int, rule string) bool
	form    syntax.Form
	disk    *Disk
	err     error
}

func (p *parsed) outline() *index.Outline {
	if p.source == nil {
		return nil
	}
	return p.source.Outline()
}

// asYAML also takes a file that is not named like YAML, such as a sample of a stack's file.
func (p *parsed) asYAML() *yaml.Document {
	if p.tree == nil {
		return yaml.Parse(p.text)
	}
	return p.tree
}

// absentFile is shared, since most paths that an import is tried at lead nowhere.
var absentFile = withError(syscall.ENOENT)

func unreadable(err error) *content {
	if errors.Is(err, fs.ErrNotExist) {
		return absentFile
	}
	return withError(fserror.Cause(err))
}

func withError(err error) *content {
	return lazyContent("", false, func() *parsed { return &parsed{err: err} })
}

func parse(path, text string) *parsed {
	if project.IsYAMLFile(path) {
		return parseStack(path, text)
	}
	p := &parsed{text: text, source: index.NewSource(path, syntax.Parse(text))}
	if faults := p.source.Tree.Errors; len(faults) > 0 {
		p.fault = &SyntaxError{faults[0].Start, faults[0].Message}
	}
	p.ignores = p.source.Ignored
	return p
}

func parseStack(path, text string) *parsed {
	document := yaml.Parse(text)
	p := &parsed{text: text, tree: document, ignores: finding.ReadIgnores(text, document.Comments).Silences}
	if document.Error != nil {
		p.fault = &SyntaxError{document.Error.Offset, document.Error.Message}
	}
	// JSON is read as YAML, which takes more than Pulumi does there.
	if project.IsJSON(path) {
		if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
			p.fault = &SyntaxError{max(int(fault.Offset)-1, 0), "not valid JSON"}
		}
	}
	return p
}

type overlay struct{ content func() *content }

func newOverlay(path, text string) *overlay {
	return &overlay{sync.OnceValue(func() *content {
		if len(text) > MaxFileSize {
			return withError(errTooLarge)
		}
		isData := mayBeData(path, int64(len(text))) && !hasImport(text)
		return lazyContent(path, isData, func() *parsed { return parse(path, text) })
	})}
}

// Decode returns the text of the file at path. Unlike Python, YAML may be in UTF-16, which is what
// PowerShell's redirection writes.
func Decode(path string, data []byte) (string, syntax.Form, error) {
	wide := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	if !wide || !project.IsYAMLFile(path) {
		return syntax.Decode(data)
	}
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	return string(text), syntax.Form{BOM: true, Encoding: "UTF-16"}, err
}
