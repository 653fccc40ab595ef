package workspace

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// dataSize is the size above which a Python file without imports counts as data. Its tree would take some
// fifty times its size, and without an import it can use neither an SDK nor another file's values.
const dataSize = 1 << 20

// ErrData is the reason why a data file that nothing imports is not read.
var ErrData = errors.New("it is a large file that has no import, and that nothing imports")

func mayBeData(path string, size int64) bool {
	return dataSize < size && size <= MaxFileSize && !project.IsYAMLFile(path)
}

// hasImport reports whether Python source has the keyword "import", or may call __import__.
func hasImport(source string) bool {
	if strings.Contains(source, "__import__") {
		return true
	}
	for tokens := syntax.NewTokenizer(source, 0); ; {
		switch token := tokens.Next(); {
		case token.Kind == syntax.TokenEOF:
			return false
		case token.Kind == syntax.TokenName && source[token.Start:token.End] == "import":
			return true
		}
	}
}

// fileHasImport is hasImport for a file, and true for one that cannot be read. The text is held only if
// the word is in it at all.
func fileHasImport(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	found, size, err := search(file, []byte("import"))
	if err != nil || !found {
		return err != nil
	}
	var source strings.Builder
	source.Grow(int(size))
	_, err = io.Copy(&source, io.NewSectionReader(file, 0, size))
	return err != nil || hasImport(source.String())
}

// search reads a file piece by piece, and returns whether it holds word, and its size.
func search(file io.ReaderAt, word []byte) (found bool, size int64, err error) {
	piece := make([]byte, 64<<10)
	for at := int64(0); ; at += int64(len(piece) - len(word)) {
		n, err := file.ReadAt(piece, at)
		found = found || bytes.Contains(piece[:n], word)
		if errors.Is(err, io.EOF) {
			return found, at + int64(n), nil
		} else if err != nil {
			return false, 0, err
		}
	}
}

// IsData reports, without parsing or keeping it, whether the file at path is large and has no import.
func (h *host) IsData(path string) bool {
	if info := h.snapshot.disk.stat(path).info; h.snapshot.overlays[path] == nil && (info == nil || !mayBeData(path, info.Size())) {
		return false
	}
	return h.snapshot.content(path).isData
}

func (h *host) isUnusedData(path string) bool { return h.IsData(path) && !h.isImported(path) }

// isImported reports whether an import in the repository has the name of the module at path.
func (h *host) isImported(path string) bool {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if name == "__init__" {
		name = filepath.Base(filepath.Dir(path))
	}
	isName := func(part syntax.Ident) bool { return part.Text == name }
	return slices.ContainsFunc(h.walk(), func(importer string) (found bool) {
		if h.IsData(importer) {
			return false
		}
		source := h.Source(importer)
		if source == nil || !strings.Contains(source.Tree.Source, name) {
			return false
		}
		syntax.Inspect(source.Tree, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Import:
				found = found || slices.ContainsFunc(n.Module, isName)
			case *syntax.Alias:
				found = found || slices.ContainsFunc(n.Path, isName)
			}
			return !found
		})
		return found
	})
}
