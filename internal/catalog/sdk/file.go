package sdk

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"github.com/infra-lsp/infra-lsp/internal/filestate"
)

// maxFileSize keeps offsets within an int32, and is far beyond any SDK's file.
const maxFileSize = 256 << 20

// file is a source file that is opened anew for each read, and refuses to be read once it has changed.
type file struct {
	reader *reader
	name   string // within the reader's file system
	path   string // for people
	first  atomic.Pointer[sighting]
}

func newFile(r *reader, name string) *file {
	return &file{reader: r, name: name, path: filepath.Join(r.Path, filepath.FromSlash(name))}
}

// with calls use with the file's content, and reports whether both went well.
func (f *file) with(use func(content io.ReaderAt, size int) bool) bool {
	if data := f.reader.unpacked.get(f); data != nil {
		return use(bytes.NewReader(data), len(data))
	}
	opened, err := f.open()
	if err != nil {
		if f.first.Load() != nil || !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			f.reader.watcher.trip()
		}
		return false
	}
	defer opened.Close()
	size, ok := f.vouch(opened)
	if !ok {
		return false
	}
	if content, ok := opened.(io.ReaderAt); ok {
		return use(content, size)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(opened, data); err != nil {
		return false
	}
	f.reader.unpacked.put(f, data)
	return use(bytes.NewReader(data), len(data))
}

// vouch returns the size of f, unless that is too large or f has changed since it was first opened.
func (f *file) vouch(opened fs.File) (size int, ok bool) {
	info, err := opened.Stat()
	if err != nil || info.Size() > maxFileSize {
		return 0, false
	}
	if !f.first.CompareAndSwap(nil, &sighting{info: info}) && !filestate.Unchanged(f.first.Load().info, info) {
		f.reader.watcher.trip()
		return 0, false
	}
	return int(info.Size()), true
}

func (f *file) open() (fs.File, error) {
	if f.reader.installed {
		f.reader.watch()
		return os.OpenFile(f.path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // The flag saves package os four system calls.
	}
	return f.reader.fsys.Open(f.name)
}

// buffer is memory to read into. Each read overwrites the text of the one before.
type buffer []byte

// buffers are reused, because fresh memory costs more than the scan of what is read into it.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

func (b *buffer) read(content io.ReaderAt, offset, n int) (text string, ok bool) {
	*b = slices.Grow((*b)[:0], n)[:n]
	got, _ := content.ReadAt(*b, int64(offset))
	return asString(*b), got == n
}

// read returns a range of the file, in b's memory.
func (f *file) read(b *buffer, start, end int) (text string, ok bool) {
	ok = f.with(func(content io.ReaderAt, size int) bool {
		if start < 0 || start > end || end > size {
			return false
		}
		text, ok = b.read(content, start, end-start)
		return ok
	})
	return text, ok
}

// statements calls visit with each top-level statement until that returns false, and reports whether
// the file could be read. It looks through a window that grows as needed, so the text is only valid
// during the call.
func (f *file) statements(window int, visit func(text string, offset int) bool) bool {
	return f.with(func(content io.ReaderAt, size int) bool {
		b := buffers.Get().(*buffer)
		defer buffers.Put(b)
		// The longest statement of a file of types is its __all__, at about a thirtieth of it.
		if window = max(window, min(size/16, outlineWindow)); size <= 2*window {
			window = size // A package's __init__.py can be nearly all one statement.
		}
		for offset := 0; offset < size; {
			n := min(window, size-offset)
			text, ok := b.read(content, offset, n)
			if !ok {
				return false
			}
			rest, atEnd := 0, offset+n == size
			for s := range split(text, 0) {
				if rest = s.Start; s.End == n && !atEnd {
					break
				}
				if !visit(text[s.Start:s.End], offset+s.Start) {
					return true
				}
			}
			if atEnd {
				break
			}
			if rest == 0 {
				window *= 4
			}
			offset += rest
		}
		return true
	})
}

// suspect asks for the catalog to go stale when this file changes: it looks half-written.
func (f *file) suspect() {
	if first := f.first.Load(); first != nil {
		f.reader.watcher.expect(f.path, first.info)
	}
}

// asString views data as a string without copying it.
func asString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
