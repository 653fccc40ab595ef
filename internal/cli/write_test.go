package cli

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

const before, after = "x = 1\n", "x = 2\n"

// bench is a folder in which a.py, b.py and c.py must change together, and alone.py need not.
type bench struct {
	*testing.T
	*Run
	dir    string
	stderr bytes.Buffer
}

func newBench(t *testing.T) *bench {
	b := benchIn(t, t.TempDir())
	for _, name := range []string{"a.py", "alone.py", "b.py", "c.py"} {
		b.must(os.WriteFile(b.path(name), []byte(before), 0o644))
	}
	return b
}

func benchIn(t *testing.T, dir string) *bench {
	b := &bench{T: t, dir: dir}
	b.Run = NewRun(t.Context(), workspace.Options{Dir: b.dir}, nil, nil, terminal.NewStream(new(bytes.Buffer)), terminal.NewStream(&b.stderr))
	return b
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) changes() (changes []*Change) {
	for _, file := range b.loadToRead(nil) {
		at := strings.LastIndex(file.Text, "1")
		change := &Change{Change: service.Change{File: file, Edits: []text.Edit{{Span: text.Span{Start: at, End: at + 1}, Text: "2"}}}}
		if filepath.Base(file.Path) != "alone.py" {
			change.Group = 7
		}
		changes = append(changes, change)
	}
	return changes
}

func (b *bench) contents() map[string]string {
	entries, err := os.ReadDir(b.dir)
	b.must(err)
	got := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(b.path(entry.Name()))
		b.must(err)
		got[entry.Name()] = string(data)
	}
	return got
}

// expect checks every file of the folder, so a temporary file that is left behind fails it too.
func (b *bench) expect(want map[string]string, messages ...string) {
	b.Helper()
	if got := b.contents(); !maps.Equal(got, want) {
		b.Errorf("files\n got %q\nwant %q", got, want)
	}
	for _, message := range messages {
		if !strings.Contains(b.stderr.String(), message) {
			b.Errorf("no %q in:\n%s", message, &b.stderr)
		}
	}
	if failed := b.ExitCode(false) == ExitFailed; failed != (len(messages) > 0) {
		b.Errorf("exit code %d after:\n%s", b.ExitCode(false), &b.stderr)
	}
}

func groupUntouched() map[string]string {
	return map[string]string{"a.py": before, "b.py": before, "c.py": before, "alone.py": after}
}

func never() bool { return false }

func TestWriteKeepsEncodingAndMode(t *testing.T) {
	b := newBench(t)
	b.must(os.WriteFile(b.path("a.py"), []byte("\ufeffx = 1\r\n"), 0))
	b.must(os.WriteFile(b.path("b.py"), []byte("# coding: cp1252\n# \xe9\x80\nx = 1"), 0))
	b.must(os.Chmod(b.path("c.py"), 0o777))
	b.write(b.prepare(b.changes()))
	b.expect(map[string]string{"a.py": "\ufeffx = 2\r\n", "b.py": "# coding: cp1252\n# \xe9\x80\nx = 2", "c.py": after, "alone.py": after})
	if info, err := os.Stat(b.path("c.py")); err != nil || info.Mode() != 0o777 {
		t.Errorf("c.py is now %v, %v", info, err)
	}
}

func TestBrokenResultIsNotWritten(t *testing.T) {
	b := newBench(t)
	changes := b.changes()
	changes[2].Edits[0].Text = "("
	b.write(b.prepare(changes))
	b.expect(groupUntouched(), "b.py: not changed: the result would have a syntax error in line 1", "c.py: not changed: it must change together with b.py")
}

func TestReadOnlyFileHoldsBackItsGroup(t *testing.T) {
	b := newBench(t)
	b.must(os.Chmod(b.path("c.py"), 0o444))
	if written := b.write(b.prepare(b.changes())); len(written) != 1 {
		t.Errorf("%d changes count as written", len(written))
	}
	b.expect(groupUntouched(), "c.py: not changed: the file is read-only", "a.py: not changed: it must change together with c.py")
}

func TestFileChangedMeanwhile(t *testing.T) {
	for name, age := range map[string]time.Duration{"within its time stamp": 0, "long after the last write": time.Hour} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			stamp := time.Now().Add(-age)
			b.must(os.Chtimes(b.path("b.py"), stamp, stamp))
			changes := b.prepare(b.changes())
			b.must(os.WriteFile(b.path("b.py"), []byte("y = 1\n"), 0))
			if age == 0 {
				b.must(os.Chtimes(b.path("b.py"), stamp, stamp))
			}
			b.write(changes)
			want := groupUntouched()
			want["b.py"] = "y = 1\n"
			b.expect(want, "b.py: not changed: something else changed it")
		})
	}
}

func TestFailedRenameRollsBack(t *testing.T) {
	b := newBench(t)
	b.writeWith(b.prepare(b.changes()), writer{func(from, to string) error {
		if strings.HasSuffix(from, ".py") || !strings.HasPrefix(filepath.Base(from), ".") {
			t.Errorf("%s could be taken for a source file", from)
		}
		if filepath.Base(to) == "c.py" {
			return errors.New("in use")
		}
		return os.Rename(from, to)
	}}, never)
	b.expect(groupUntouched(), "c.py: not changed: in use", "b.py: not changed: it must change together with c.py")
}

func TestFailedRollbackKeepsTheOriginal(t *testing.T) {
	b := newBench(t)
	changes := b.changes()
	var renames []string
	b.writeWith(b.prepare([]*Change{changes[0], changes[2]}), writer{func(from, to string) error {
		if renames = append(renames, from); len(renames) > 1 {
			return errors.New("device gone")
		}
		return os.Rename(from, to)
	}}, never)
	backup := filepath.Base(renames[2])
	b.expect(map[string]string{"a.py": after, backup: before, "b.py": before, "c.py": before, "alone.py": before}, "a.py: changed, and could not be put back (device gone)", backup)
}

func TestInterruptWaitsForTheGroup(t *testing.T) {
	b := newBench(t)
	changes := b.prepare(b.changes())
	interrupted := false
	w := writer{func(from, to string) error {
		interrupted = true
		return os.Rename(from, to)
	}}
	b.writeWith([]*Change{changes[0], changes[2], changes[3]}, w, func() bool { return interrupted })
	b.writeWith(changes[1:2], w, func() bool { return interrupted })
	b.expect(map[string]string{"a.py": after, "b.py": after, "c.py": after, "alone.py": before}, "interrupted with 1 file still to write")
}
