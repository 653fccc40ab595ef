package project

import (
	"io/fs"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/filestate"
)

// Cache keeps for later Finders what would take too long to find again on each keystroke. The zero value is
// ready, and it is safe for concurrent use.
type Cache struct {
	files    sync.Map // path → parsedFile
	reaching sync.Map // Repository → the folders of the programs that reach outside, as of the last survey
}

type parsedFile struct {
	info  fs.FileInfo
	value any
}

// readCached returns what read made of the file at path, and calls it again only if the file has changed.
func readCached[T any](f *Finder, path string, read func() T) T {
	info, _ := f.system.FS.Stat(path)
	if known, ok := f.options.Cache.files.Load(path); ok && filestate.Unchanged(known.(parsedFile).info, info) {
		if value, ok := known.(parsedFile).value.(T); ok {
			return value
		}
	}
	value := read()
	if filestate.Settled(info) {
		f.options.Cache.files.Store(path, parsedFile{info, value})
	}
	return value
}
