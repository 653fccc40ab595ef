package schema

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"

	"github.com/infra-lsp/infra-lsp/internal/filestate"
	"github.com/infra-lsp/infra-lsp/internal/fserror"
)

// maxSize is the largest file that is read. The largest published schemas are a fraction of it, even
// as UTF-16.
const maxSize = 1 << 30

const utf8BOM = "\xef\xbb\xbf"

// source gives the descriptions of a schema.
type source struct {
	path string
	info fs.FileInfo
	skip int    // the length of the byte order mark
	text []byte // set where the file's own bytes are not the text
}

// readSource returns a file's text as UTF-8.
func readSource(path string) ([]byte, *source, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, nil, fserror.Cause(err)
	case info.IsDir():
		return nil, nil, errors.New("is a folder, not a schema file")
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("is not a regular file; save the schema to a file first")
	case info.Size() > maxSize:
		return nil, nil, fmt.Errorf("is too large for a schema: %d MiB, and the limit is %d MiB", info.Size()>>20, maxSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, fserror.Cause(err)
	}
	docs := &source{path: path, info: info}
	text, err := docs.toUTF8(data)
	return text, docs, err
}

// toUTF8 undoes what PowerShell's redirections do. JSON starts with an ASCII character, so a zero
// byte shows UTF-16 even without a byte order mark.
func (s *source) toUTF8(data []byte) (text []byte, err error) {
	order := unicode.LittleEndian
	switch {
	case bytes.HasPrefix(data, []byte(utf8BOM)):
		s.skip = len(utf8BOM)
		return data[s.skip:], nil
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return nil, errors.New("is UTF-32; save it as UTF-8 or UTF-16")
	case len(data) < 2:
		return data, nil
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		order = unicode.BigEndian
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
	default:
		return data, nil
	}
	s.text, err = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data[:len(data)&^1])
	return s.text, err
}

// DocText implements catalog.DocSource.
func (s *source) DocText(start, end int) string {
	read, done := s.open()
	defer done()
	text, _ := jsontext.AppendUnquote(nil, read(start, end)) // Bad bytes become U+FFFD.
	return string(bytes.TrimSpace(text))
}

// open returns a function that reads a range, and gives nil if the file has changed.
func (s *source) open() (read func(start, end int) []byte, done func()) {
	if s.text != nil {
		return func(start, end int) []byte { return s.text[start:end] }, func() {}
	}
	var file *os.File
	if info, err := os.Stat(s.path); err == nil && filestate.Unchanged(s.info, info) {
		file, _ = os.Open(s.path) // The methods of a nil File fail.
	}
	return func(start, end int) []byte {
		text := make([]byte, end-start)
		if _, err := file.ReadAt(text, int64(s.skip+start)); err != nil {
			return nil
		}
		return text
	}, func() { _ = file.Close() }
}

func decode(text []byte) (*packageSpec, error) {
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return nil, errors.New("is empty; write a schema to it with `pulumi package get-schema NAME`")
	case start[0] != '{':
		return nil, errors.New("not a Pulumi package schema: it is not a JSON object")
	}
	spec := &packageSpec{}
	// A console's code page can damage the descriptions, which is no reason to refuse the rest.
	err := json.Unmarshal(text, spec, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err == nil {
		return spec, nil
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("the JSON is cut short at %s; download the schema again", position(text, int64(len(text))))
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, fmt.Errorf("invalid JSON at %s: %w", position(text, syntax.ByteOffset), syntax.Err)
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return nil, fmt.Errorf("not a Pulumi package schema: %q at %s has the wrong kind of value",
			wrong.JSONPointer, position(text, wrong.ByteOffset))
	}
	return nil, err
}

func position(text []byte, offset int64) string {
	before := text[:max(0, min(offset, int64(len(text))))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}
