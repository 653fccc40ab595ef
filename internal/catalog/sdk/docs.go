package sdk

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// docstring is the text of a definition, split at its first ":param".
type docstring struct {
	summary catalog.Doc
	params  string // from the line end before the first ":param"
	marker  string // what starts each of them
	offset  int    // of params in the file
}

// docs returns the docstring of a class or function.
func (s *scanner) docs(def *block) docstring {
	if len(def.body) == 0 {
		return docstring{}
	}
	return s.docstring(def.body[0].words)
}

// docstring returns nothing unless line is a plain string.
func (s *scanner) docstring(line words) docstring {
	if !line.is("STR") || isLetter(line[0].text[0]) {
		return docstring{}
	}
	w := line[0]
	body := syntax.TokenBody(w.text, w.token())
	text, start := w.text[body.Start:body.End], int(w.at)+body.Start
	// An example in the text may have a ":param" too, but the generator's are indented like the quotes.
	before := s.text[:int(w.at)-s.offset]
	marker := "\n" + before[len(strings.TrimRight(before, " \t")):] + ":param "
	end := strings.Index(text, marker)
	if end < 0 {
		end = len(text)
	}
	return docstring{s.doc(text[:end], start), text[end:], marker, start + end}
}

func (s *scanner) doc(text string, offset int) catalog.Doc {
	if strings.TrimSpace(text) == "" {
		return catalog.Doc{}
	}
	return catalog.Doc{Source: s.file, Start: int32(offset), End: int32(offset + len(text))}
}

// paramDocs gives each property without documentation the text of its ":param type name: text".
func (s *scanner) paramDocs(d docstring, o *catalog.Object) {
	if d.params == "" || !slices.ContainsFunc(o.Properties, func(p *catalog.Property) bool { return p.Doc.Source == nil }) {
		return
	}
	offset := d.offset
	for entry := range strings.SplitSeq(d.params, d.marker) {
		header, text, _ := strings.Cut(entry, ": ")
		name := header[strings.LastIndexByte(header, ' ')+1:]
		if p := o.ByName(name); p != nil && p.Doc.Source == nil {
			p.Doc = s.doc(text, offset+len(entry)-len(text))
		}
		offset += len(entry) + len(d.marker)
	}
}

// DocText implements catalog.DocSource.
func (f *file) DocText(start, end int) string {
	raw, ok := f.read(new(buffer), start, end)
	if !ok {
		return ""
	}
	return docText(raw)
}

// DocTexts is DocText for documentation that lies close together, in one read. An empty Doc gives "".
func (f *file) DocTexts(docs []catalog.Doc) []string {
	texts := make([]string, len(docs))
	start, end := int32(maxFileSize), int32(0)
	for _, d := range docs {
		if d.Source != nil {
			start, end = min(start, d.Start), max(end, d.End)
		}
	}
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	if raw, ok := f.read(b, int(start), int(end)); ok {
		for i, d := range docs {
			if d.Source != nil {
				texts[i] = docText(raw[d.Start-start : d.End-start])
			}
		}
	}
	return texts
}

// docText returns the value of a piece of a docstring, in memory of its own.
func docText(raw string) string {
	// The line end keeps a last quote or backslash of the text from touching the closing quotes.
	literal := word{text: `"""` + dedent(raw) + "\n" + `"""`, kind: syntax.TokenString}
	return strings.TrimSpace(strings.ToValidUTF8(message(literal), "\uFFFD"))
}

// dedent removes the indentation that all lines but the first share.
func dedent(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	margin := len(text)
	for _, line := range lines[1:] {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			margin = min(margin, len(line)-len(rest))
		}
	}
	for i, line := range lines[1:] {
		lines[i+1] = line[min(margin, len(line)):]
	}
	return strings.Join(lines, "\n")
}

// message returns the text of a string literal for people to read, as written if an escape is bad.
func message(w word) string {
	if text := w.value(); text != "" {
		return strings.Clone(text)
	}
	body := syntax.TokenBody(w.text, w.token())
	return strings.Clone(w.text[body.Start:body.End])
}

// warning reads a statement that reports a deprecation, and returns the provider's message.
func warning(line words) (text string, ok bool) {
	var c captures
	if line.match("warnings . warn ( STR , DeprecationWarning )", &c) {
		return message(c[0][0]), true
	}
	if line.match("pulumi . log . warn ( STR )", &c) {
		_, text, _ = strings.Cut(message(c[0][0]), " is deprecated: ")
		return text, true
	}
	return "", false
}

// deprecation returns the message of the first warning among statements, or "".
func deprecation(statements []block) string {
	for _, s := range statements {
		if text, ok := warning(s.words); ok {
			return text
		}
	}
	return ""
}
