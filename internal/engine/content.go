package engine

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"github.com/infra-lsp/infra-lsp/internal/filestate"
	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// content is a parsed file, or the reason why there is none and perhaps a stand-in. It never changes.
type content struct {
	source *eval.Source
	form   syntax.Form
	disk   *Disk
	err    error
}

type overlay struct{ content func() *content }

func newOverlay(path, text string) *overlay {
	return &overlay{sync.OnceValue(func() *content {
		if len(text) > MaxFileSize {
			return &content{err: errTooLarge}
		}
		return &content{source: parse(path, text)}
	})}
}

// fileCache keeps the last contents of each file, by the name that it was read under.
type fileCache struct{ byPath sync.Map }

func (c *fileCache) forget(path string) { c.byPath.Delete(path) }

func (c *fileCache) load(path, real string, info fs.FileInfo) *content {
	var last *content
	if value, ok := c.byPath.Load(path); ok {
		last = value.(*content)
		if last.disk.settled && last.disk.Path == real && filestate.Unchanged(last.disk.Info, info) {
			return last
		}
	}
	disk := &Disk{Path: real, Info: info, settled: filestate.Settled(info)}
	var err error
	if disk.Data, err = readFile(real, info); err != nil {
		c.forget(path)
		return &content{err: fserror.Cause(err)}
	}
	loaded := &content{disk: disk}
	if last != nil && bytes.Equal(last.disk.Data, disk.Data) {
		loaded.source, loaded.form, loaded.err = last.source, last.form, last.err
	} else if text, form, err := Decode(path, disk.Data); err != nil {
		loaded.source, loaded.err = standIn(path, disk.Data, err), err
	} else {
		loaded.source, loaded.form = parse(path, text), form
	}
	c.byPath.Store(path, loaded)
	return loaded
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
// values stay in sight. The error in its tree keeps it from being edited.
func standIn(path string, data []byte, cause error) *eval.Source {
	tree := syntax.Parse(strings.ToValidUTF8(strings.ReplaceAll(string(data), "\x00", ""), ""))
	tree.Errors = slices.Insert(tree.Errors, 0, syntax.Error{Message: cause.Error()})
	return eval.NewSource(path, tree)
}
