package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/project"
)

// Altered returns a new snapshot in which some files are not as s has them. files has their bytes by absolute
// path, and nil for a file or a folder that is not there. All other files, and so the environments, are shared.
func (s *Snapshot) Altered(files map[string][]byte) *Snapshot {
	a := &alteration{files: map[string]*alteredFile{}, children: map[string][]*alteredFile{}}
	if s.altered != nil {
		maps.Copy(a.files, s.altered.files)
	}
	for path, data := range files {
		dir := filepath.Dir(path)
		real := filepath.Join(s.disk.stat(dir).real, filepath.Base(path))
		a.files[real] = &alteredFile{name: filepath.Base(path), data: data}
		for ; data != nil && s.disk.stat(dir).err != nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			a.files[s.disk.stat(dir).real] = &alteredFile{name: filepath.Base(dir), isDir: true}
		}
	}
	for path, f := range a.files {
		a.children[filepath.Dir(path)] = append(a.children[filepath.Dir(path)], f)
	}
	in := s.inputs
	in.altered = a
	return newSnapshot(in)
}

// Overlaid returns a new snapshot in which the files at some absolute paths have these texts, as if they were unsaved buffers.
func (s *Snapshot) Overlaid(texts map[string]string) *Snapshot {
	in := s.inputs
	in.overlays = maps.Clone(in.overlays)
	for path, text := range texts {
		in.overlays[path] = newOverlay(path, text)
	}
	return newSnapshot(in)
}

// Lending returns a new snapshot in which each folder that has no environment of its own uses the one that
// environments gives for it.
func (s *Snapshot) Lending(environments map[string]string) *Snapshot {
	in := s.inputs
	in.options.Folders = slices.Clone(in.options.Folders)
	for _, dir := range slices.Sorted(maps.Keys(environments)) {
		in.options.Folders = slices.Insert(in.options.Folders, 0, project.Folder{Path: dir, EditorPython: environments[dir]})
	}
	return newSnapshot(in)
}

// alteration is the files that a probe sees otherwise than the disk has them, by real path. It may be nil.
type alteration struct {
	files    map[string]*alteredFile
	children map[string][]*alteredFile // by folder
}

func (a *alteration) file(real string) *alteredFile {
	if a == nil {
		return nil
	}
	return a.files[real]
}

func (a *alteration) node(real string) (node, bool) {
	switch f := a.file(real); {
	case f == nil:
		return node{}, false
	case f.isAbsent():
		return node{real: real, err: fs.ErrNotExist}, true
	default:
		return node{real: real, info: f}, true
	}
}

// list returns the entries of a folder, given those on the disk.
func (a *alteration) list(dir string, entries []fs.DirEntry, err error) ([]fs.DirEntry, error) {
	if a == nil || a.children[dir] == nil || err != nil && !os.IsNotExist(err) {
		return entries, err
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool { return a.files[filepath.Join(dir, e.Name())] != nil })
	for _, f := range a.children[dir] {
		if !f.isAbsent() {
			entries = append(entries, fs.FileInfoToDirEntry(f))
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

// alteredFile is a file or a folder that is in memory, or the lack of one. It is its own fs.FileInfo.
type alteredFile struct {
	name  string
	data  []byte
	isDir bool
}

func (f *alteredFile) isAbsent() bool { return f.data == nil && !f.isDir }

func (f *alteredFile) read() ([]byte, error) {
	if f.data == nil {
		return nil, fs.ErrNotExist
	}
	return f.data, nil
}

func (f *alteredFile) content(path string) *content {
	switch {
	case f.data == nil:
		return absentFile
	case len(f.data) > MaxFileSize:
		return withError(errTooLarge)
	}
	isData := mayBeData(path, f.Size()) && !hasImport(string(f.data))
	return lazyContent(path, isData, func() *parsed { return decode(path, f.data).parsed() })
}

func (f *alteredFile) Name() string       { return f.name }
func (f *alteredFile) Size() int64        { return int64(len(f.data)) }
func (f *alteredFile) ModTime() time.Time { return time.Time{} }
func (f *alteredFile) IsDir() bool        { return f.isDir }
func (f *alteredFile) Sys() any           { return nil }

func (f *alteredFile) Mode() fs.FileMode {
	if f.isDir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}
