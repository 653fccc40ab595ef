package sdk

import (
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
)

// Skim implements catalog.Skimmer. It searches the text of the files for the lines that the generator writes,
// since the SDK of a large cloud has too many to tokenize in a second.
func (m *module) Skim(visit func(*catalog.Synopsis)) {
	var files []memberFile
	var last *module
	for _, f := range m.reader.memberFiles() {
		if f.folder != last && f.folder.list().modules["_inputs"] {
			files = append(files, memberFile{f.folder, "_inputs"})
		}
		files, last = append(files, f), f.folder
	}
	parallel.For(len(files), func(i int) {
		f := files[i]
		f.withText(func(text string) {
			if f.stem == "_inputs" {
				skimInputs(f.folder.Path, text, visit)
			} else if s := skimMember(f.stem, text); s != nil {
				s.Module = f.folder.Path
				visit(s)
			}
		})
	})
}

// withText calls use with the content of f, which is valid only during the call.
func (f memberFile) withText(use func(text string)) {
	opened, err := newFile(f.folder.reader, path.Join(path.Dir(f.folder.file.name), f.stem+".py")).open()
	if err != nil {
		return
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil || info.Size() > maxFileSize {
		return
	}
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	*b = slices.Grow((*b)[:0], int(info.Size()))[:info.Size()]
	n, _ := io.ReadFull(opened, *b)
	use(asString((*b)[:n]))
}

// skimMember returns the resource or the function that a file is named for, or nil.
func skimMember(stem, text string) *catalog.Synopsis {
	s := &catalog.Synopsis{Name: stem, Kind: catalog.FunctionEntry}
	start := -1
	for rest := text; start < 0; {
		var found bool
		if _, rest, found = strings.Cut(rest, "\nclass "); !found {
			break
		}
		line, _, _ := strings.Cut(rest, "\n")
		if name, base, _ := strings.Cut(line, "("); strings.HasPrefix(base, "pulumi.") && strings.Contains(base, "Resource") {
			s.Name, s.Kind, start = name, catalog.ResourceEntry, len(text)-len(rest)
		}
	}
	if start < 0 {
		if start = strings.Index(text, "\ndef "+stem+"("); start < 0 {
			return nil
		}
	}
	// The generator warns of a deprecated member on the line before it.
	const lookBack = 600
	s.Deprecated = strings.Contains(text[max(0, start-lookBack):start], "\nwarnings.warn(")
	body := text[start:]
	if s.Kind == catalog.ResourceEntry {
		_, body, _ = strings.Cut(body, "def __init__(")
	}
	s.Doc, s.Inputs = skimDocstring(body)
	return s
}

func skimInputs(module, text string, visit func(*catalog.Synopsis)) {
	for class := range strings.SplitSeq(text, "\n@pulumi.input_type") {
		_, class, _ = strings.Cut(class, "class ")
		name, body, _ := strings.Cut(class, ":")
		if signature := strings.Index(body, "):"); signature >= 0 && isIdentifier(name) && strings.HasPrefix(strings.TrimSpace(body[signature+2:]), `"""`) {
			s := &catalog.Synopsis{Module: module, Name: name, Kind: catalog.InputEntry}
			s.Doc, s.Inputs = skimDocstring(body[signature:])
			visit(s)
		}
	}
}

// skimDocstring takes apart the first docstring in text.
func skimDocstring(text string) (summary string, params iter.Seq2[string, string]) {
	_, text, _ = strings.Cut(text, `"""`)
	text, _, _ = strings.Cut(text, `"""`)
	summary, text, _ = strings.Cut(text, " :param ")
	return summary, func(yield func(name, doc string) bool) {
		for entry := range strings.SplitSeq(text, " :param ") {
			header, doc, found := strings.Cut(entry, ": ")
			name := header[strings.LastIndexByte(header, ' ')+1:]
			if found && name != "opts" && name != "resource_name" && !yield(name, doc) {
				return
			}
		}
	}
}
