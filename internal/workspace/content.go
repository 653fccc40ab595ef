package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/text/encoding/unicode"

	"github.com/infra-lsp/infra-lsp/internal/filestate"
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
	parsed func() *parsed
}

// parsed is a file's text and what is made of it, or the reason why there is none.
type parsed struct {
	text    string
	source  *index.Source // nil for a stack's file; with err, perhaps a stand-in
	fault   *SyntaxError
	ignores func(offset int, rule string) bool
	form    syntax.Form
	disk    *Disk
	err     error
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
	p := &parsed{err: err}
	return &content{parsed: func() *parsed { return p }}
}

func parse(path, text string) *parsed {
	if project.IsStackFile(path) {
		return parseStack(text)
	}
	p := &parsed{text: text, source: index.NewSource(path, syntax.Parse(text))}
	if faults := p.source.Tree.Errors; len(faults) > 0 {
		p.fault = &SyntaxError{faults[0].Start, faults[0].Message}
	}
	p.ignores = p.source.Ignored
	return p
}

func parseStack(text string) *parsed {
	document := yaml.Parse(text)
	p := &parsed{text: text, ignores: finding.ReadIgnores(text, document.Comments).Silences}
	if document.Error != nil {
		p.fault = &SyntaxError{document.Error.Offset, document.Error.Message}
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
		return &content{path, isData, sync.OnceValue(func() *parsed { return parse(path, text) })}
	})}
}

// fileCache keeps the last contents of each file, by the name that it was read under.
type fileCache struct{ byPath sync.Map }

type cachedFile struct {
	*content
	disk *Disk // without Data for a data file
}

func (c *fileCache) forget(path string) { c.byPath.Delete(path) }

func (c *fileCache) load(path, real string, info fs.FileInfo) *content {
	value, _ := c.byPath.Load(path)
	last, _ := value.(cachedFile)
	if last.disk != nil && last.disk.settled && last.disk.Path == real && filestate.Unchanged(last.disk.Info, info) {
		return last.content
	}
	disk := Disk{Path: real, Info: info, settled: filestate.Settled(info)}
	loaded := cachedFile{&content{path: path}, &disk}
	if mayBeData(path, info.Size()) && !fileHasImport(real) {
		loaded.isData, loaded.parsed = true, sync.OnceValue(func() *parsed { return readAndParse(path, disk) })
		c.byPath.Store(path, loaded)
		return loaded.content
	}
	data, err := readFile(real, info)
	if err != nil {
		c.forget(path)
		return unreadable(err)
	}
	// A file that is only touched, or read again because it was fresh, keeps its Source.
	var p parsed
	if last.disk != nil && !last.isData && last.disk.Data == string(data) {
		p, disk.Data = *last.parsed(), last.disk.Data
	} else {
		p = *decodeAndParse(path, data)
		disk.Data = p.bytes(data)
	}
	p.disk, loaded.parsed = &disk, func() *parsed { return &p }
	c.byPath.Store(path, loaded)
	return loaded.content
}

func readAndParse(path string, disk Disk) *parsed {
	data, err := readFile(disk.Path, disk.Info)
	if err != nil {
		return &parsed{err: fserror.Cause(err)}
	}
	p := decodeAndParse(path, data)
	p.disk, disk.Data = &disk, p.bytes(data)
	return p
}

// bytes returns the data that p was decoded from as a string, which for UTF-8 takes no more memory.
func (p *parsed) bytes(data []byte) string {
	if p.text == string(data) {
		return p.text
	}
	return string(data)
}

func decodeAndParse(path string, data []byte) *parsed {
	text, form, err := Decode(path, data)
	if err != nil && project.IsStackFile(path) {
		return &parsed{err: err}
	} else if err != nil {
		return &parsed{source: standIn(path, data, err), err: err}
	}
	p := parse(path, text)
	p.form = form
	return p
}

// Decode returns the text of the file at path. Unlike Python, YAML may be in UTF-16, which is what
// PowerShell's redirection writes.
func Decode(path string, data []byte) (string, syntax.Form, error) {
	wide := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	if !wide || !project.IsStackFile(path) {
		return syntax.Decode(data)
	}
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	return string(text), syntax.Form{BOM: true, Encoding: "UTF-16"}, err
}

// standIn parses what can be made out of a file that does not decode, so that its uses of other files'
// values are still known. The error in its tree keeps it from being edited.
func standIn(path string, data []byte, cause error) *index.Source {
	tree := syntax.Parse(strings.ToValidUTF8(strings.ReplaceAll(string(data), "\x00", ""), ""))
	tree.Errors = slices.Insert(tree.Errors, 0, syntax.Error{Message: cause.Error()})
	return index.NewSource(path, tree)
}
