package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

const byteOrderMark = "\uFEFF"

// Form is how a file's text is stored. The zero Form is plain UTF-8.
type Form struct {
	BOM      bool
	Encoding string // as the coding comment spells it; empty for UTF-8
}

// Decode returns the text of a Python file, without its byte order mark and with its line ends as
// they are. It refuses a file that Encode would not give back byte for byte.
func Decode(data []byte) (string, Form, error) {
	if name := wideEncoding(data); name != "" {
		return "", Form{}, fmt.Errorf("the file is %s, which Python cannot read; save it as UTF-8", name)
	}
	raw, bom := strings.CutPrefix(string(data), byteOrderMark)
	if i := strings.IndexByte(raw, 0); i >= 0 {
		return "", Form{}, errorAt(raw, i, "a NUL byte: the file is binary or UTF-16, not Python source")
	}
	form := Form{BOM: bom}
	name, at := codingComment(raw)
	if name == "" || isUTF8(name) {
		if i := invalidUTF8(raw); i >= 0 {
			return "", Form{}, errorAt(raw, i, "byte 0x%02X is not UTF-8, and no coding comment names another encoding", raw[i])
		}
		return raw, form, nil
	}
	if bom {
		return "", Form{}, errorAt(raw, at, "the coding comment says %s, but the file starts with a UTF-8 byte order mark", name)
	}
	codec := lookupCodec(name)
	if codec == nil {
		return "", Form{}, errorAt(raw, at, "the encoding %s is unknown or not supported", name)
	}
	form.Encoding = name
	text, err := decodeExactly(raw, name, codec)
	return text, form, err
}

func decodeExactly(raw, name string, codec encoding.Encoding) (string, error) {
	text, err := codec.NewDecoder().String(raw)
	if err != nil {
		return "", fmt.Errorf("the file is not valid %s: %w", name, err)
	}
	back, _ := encodePrefix(codec, text)
	if string(back) == raw {
		return text, nil
	}
	i := 0
	for i < len(raw)-1 && i < len(back) && raw[i] == back[i] {
		i++
	}
	return "", errorAt(raw, i, "byte 0x%02X is not %s, or would not be written back the same", raw[i], name)
}

// Encode returns text as the bytes of a file in this form. A character that the encoding lacks is
// an error.
func (f Form) Encode(text string) ([]byte, error) {
	if f.Encoding == "" {
		if f.BOM {
			text = byteOrderMark + text
		}
		return []byte(text), nil
	}
	codec := lookupCodec(f.Encoding)
	if codec == nil {
		return nil, errors.New("the encoding " + f.Encoding + " is unknown or not supported")
	}
	data, done := encodePrefix(codec, text)
	if done < len(text) {
		r, _ := utf8.DecodeRuneInString(text[done:])
		return nil, errorAt(text, done, "%q cannot be written in %s", r, f.Encoding)
	}
	return data, nil
}

// encodePrefix encodes text up to the first character that codec lacks, and says how far that is.
func encodePrefix(codec encoding.Encoding, text string) (data []byte, done int) {
	data, done, _ = transform.Bytes(codec.NewEncoder(), []byte(text))
	return data, done
}

func wideEncoding(data []byte) string {
	has := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case has("\xff\xfe\x00\x00"), has("\x00\x00\xfe\xff"):
		return "UTF-32"
	case has("\xff\xfe"), has("\xfe\xff"):
		return "UTF-16"
	}
	return ""
}

// codingComment returns the encoding that the first or second line declares, and that line's offset.
func codingComment(src string) (name string, offset int) {
	for range 2 {
		end := text.LineEnd(src, offset)
		line := strings.TrimLeft(src[offset:end], " \t\f")
		if line != "" && line[0] != '#' {
			break
		}
		if name := declaredEncoding(line); name != "" {
			return name, offset
		}
		offset = end + text.NewlineLen(src, end)
	}
	return "", 0
}

func declaredEncoding(comment string) string {
	for {
		var found bool
		if _, comment, found = strings.Cut(comment, "coding"); !found {
			return ""
		}
		if c := byteAt(comment, 0); c != ':' && c != '=' {
			continue
		}
		rest := strings.TrimLeft(comment[1:], " \t")
		end := 0
		for c := byteAt(rest, 0); c < utf8.RuneSelf && isNameByte(c) || c == '-' || c == '.'; c = byteAt(rest, end) {
			end++
		}
		if end > 0 {
			return rest[:end]
		}
	}
}

func errorAt(src string, offset int, format string, args ...any) error {
	line, _ := text.NewLines(src).Position(offset)
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}
