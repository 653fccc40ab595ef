package cli

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Several files cannot be renamed at one stroke, and a program with half of a group may not run. So
// while a group is renamed, each of its folders holds a journal, from which a later run can finish it.
// The first folder's lists the files. The others only name that folder, or their total size would grow
// with the square of the group's; they are written after it and removed before it.
const journalName = ".infra-lsp-unfinished"

// renaming is one file of a journal.
type renaming struct {
	Path   string `json:"path"`   // relative to the journal, with forward slashes
	Staged string `json:"staged"` // the name of its new contents, in the same folder
	Backup string `json:"backup,omitempty"`
	Before string `json:"before"` // the digest of its old contents
	After  string `json:"after"`
}

// A folder has room for one journal, so groups take turns.
var recording sync.Mutex

// record writes the journals of a staged group. forget removes them.
func record(group []*Change, staged, backups []string) (forget func(), err error) {
	var dirs, written []string
	for _, c := range group {
		dirs = append(dirs, filepath.Dir(c.File.Disk.Path))
	}
	slices.Sort(dirs)
	entries, err := renamings(dirs[0], group, staged, backups)
	if err != nil {
		return nil, err
	}
	recording.Lock()
	forget = func() {
		for _, path := range slices.Backward(written) {
			_ = os.Remove(path) // The next run finds that nothing is left to do.
		}
		recording.Unlock()
	}
	for i, dir := range slices.Compact(dirs) {
		if i == 0 {
			err = writeJournal(dir, entries)
		} else {
			err = writePointer(dir, dirs[0])
		}
		if err != nil {
			forget()
			return nil, err
		}
		written = append(written, filepath.Join(dir, journalName))
	}
	return forget, nil
}

// renamings returns the entries of a journal in dir.
func renamings(dir string, group []*Change, staged, backups []string) ([]renaming, error) {
	entries := make([]renaming, len(group))
	for i, c := range group {
		relative, err := filepath.Rel(dir, c.File.Disk.Path)
		if err != nil {
			return nil, err
		}
		_, backup := filepath.Split(backups[i])
		entries[i] = renaming{filepath.ToSlash(relative), filepath.Base(staged[i]), backup, digest([]byte(c.File.Disk.Data)), digest(c.Data)}
	}
	return entries, nil
}

// pointer is a journal that names the folder of the one with the list.
type pointer struct {
	ListIn string `json:"listIn"` // relative to the journal, with forward slashes
}

func writePointer(dir, listDir string) error {
	relative, err := filepath.Rel(dir, listDir)
	if err != nil {
		return err
	}
	return writeJournal(dir, pointer{filepath.ToSlash(relative)})
}

// listOf returns the journal that a pointer leads to, and any other journal itself.
func listOf(journal string) string {
	var p pointer
	if data, err := readRegular(journal); err != nil || json.Unmarshal(data, &p) != nil {
		return journal
	}
	return filepath.Join(filepath.Dir(journal), filepath.FromSlash(p.ListIn), journalName)
}

func writeJournal(dir string, contents any) error {
	path := filepath.Join(dir, journalName)
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("another rewrite is unfinished; see %s", path)
	}
	data, err := json.MarshalIndent(contents, "", "  ")
	partial := temporaryName(dir)
	if err == nil {
		err = os.WriteFile(partial, data, 0o644)
	}
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial)
		return fserror.Cause(err)
	}
	return nil
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// journalsBeside returns the journals in the folders of files.
func journalsBeside(files []*workspace.File) (paths []string) {
	seen := map[string]bool{}
	for _, file := range files {
		if dir := filepath.Dir(file.Disk.Path); !seen[dir] {
			seen[dir] = true
			if _, err := os.Lstat(filepath.Join(dir, journalName)); err == nil {
				paths = append(paths, filepath.Join(dir, journalName))
			}
		}
	}
	return paths
}

// finish completes the group of a journal, and removes the journal and its temporary files.
func (r *Run) finish(found string) {
	journal := listOf(found)
	entries, err := readJournal(journal)
	if errors.Is(err, fs.ErrNotExist) {
		if found != journal {
			_ = os.Remove(found) // Someone has deleted its list.
		}
		return // It went with another of its group.
	}
	var pending []renaming
	if err == nil {
		pending, err = r.pending(entries)
	}
	for _, e := range pending {
		if err == nil {
			err = fserror.Cause(os.Rename(e.Staged, e.Path))
		}
	}
	if err != nil {
		r.fail(Place{Path: r.Path(journal)}, "cannot finish the rewrite that was cut off: %v. Make sure that the files in this list fit each other, then delete it", err)
		return
	}
	for _, e := range entries {
		_, _ = os.Remove(e.Staged), os.Remove(e.Backup)
		if sibling := filepath.Join(filepath.Dir(e.Path), journalName); sibling != journal && listOf(sibling) == journal {
			_ = os.Remove(sibling)
		}
	}
	_ = os.Remove(journal)
	if len(pending) > 0 {
		r.warn(Place{Path: r.Path(pending[0].Path)}, "finished a rewrite of %s that was cut off", terminal.Count(len(entries), "file"))
	}
}

// readJournal returns the entries with full paths. Since a checkout can bring any file, an entry can name
// only a temporary file beside its target.
func readJournal(path string) (entries []renaming, err error) {
	data, err := readRegular(path)
	if err != nil {
		return nil, err
	}
	damaged := errors.New("the list is damaged")
	if json.Unmarshal(data, &entries) != nil || len(entries) == 0 {
		return nil, damaged
	}
	for i := range entries {
		e := &entries[i]
		if !isTemporary(e.Staged) || e.Backup != "" && !isTemporary(e.Backup) {
			return nil, damaged
		}
		e.Path = filepath.Join(filepath.Dir(path), filepath.FromSlash(e.Path))
		if e.Staged = filepath.Join(filepath.Dir(e.Path), e.Staged); e.Backup != "" {
			e.Backup = filepath.Join(filepath.Dir(e.Path), e.Backup)
		}
	}
	return entries, nil
}

// pending returns the files that are still to be renamed. There are none if all are as they were before.
func (r *Run) pending(entries []renaming) (old []renaming, err error) {
	var edited []string
	for _, e := range entries {
		switch digestOf(e.Path) {
		case e.After:
		case e.Before:
			old = append(old, e)
		default:
			edited = append(edited, r.Path(e.Path))
		}
	}
	if len(old) == len(entries) {
		return nil, nil
	}
	if len(edited) > 0 {
		return nil, fmt.Errorf("something else has changed %s", strings.Join(edited, ", "))
	}
	for _, e := range old {
		if digestOf(e.Staged) != e.After {
			return nil, fmt.Errorf("the new contents of %s are gone", r.Path(e.Path))
		}
	}
	return old, nil
}

func digestOf(path string) string {
	data, err := readRegular(path)
	if err != nil {
		return err.Error()
	}
	return digest(data)
}

func readRegular(path string) ([]byte, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > workspace.MaxFileSize {
		return nil, errors.New("not a regular file, or too large")
	}
	return os.ReadFile(path)
}
