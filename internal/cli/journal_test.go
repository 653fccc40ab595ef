package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// killedAfter returns a folder in which a process wrote the group, and was killed after that many renames.
func killedAfter(t *testing.T, renames int) *bench {
	b := newBench(t)
	child := exec.Command(os.Args[0], "-test.run=^TestKillBetweenRenames$")
	child.Env = append(os.Environ(), "KILL_IN="+b.dir, "KILL_AFTER="+strconv.Itoa(renames))
	if out, err := child.CombinedOutput(); err == nil {
		t.Fatalf("the process was not killed:\n%s", out)
	}
	if _, err := os.Stat(b.path(journalName)); err != nil {
		t.Fatal(err)
	}
	return b
}

func writeUntilKilled(t *testing.T, dir string, renames int) {
	b := benchIn(t, dir)
	self, err := os.FindProcess(os.Getpid())
	b.must(err)
	dieIfDue := func() {
		if renames == 0 {
			b.must(self.Kill())
			select {}
		}
	}
	changes := b.prepare(b.changes())
	b.writeWith([]*Change{changes[0], changes[2], changes[3]}, writer{func(from, to string) error {
		dieIfDue()
		b.must(os.Rename(from, to))
		renames--
		dieIfDue()
		return nil
	}}, never)
}

func group(text string) map[string]string {
	return map[string]string{"a.py": text, "b.py": text, "c.py": text, "alone.py": before}
}

func TestKillBetweenRenames(t *testing.T) {
	if dir := os.Getenv("KILL_IN"); dir != "" {
		renames, _ := strconv.Atoi(os.Getenv("KILL_AFTER"))
		writeUntilKilled(t, dir, renames)
		return
	}
	for renames, want := range []string{before, after, after, after} {
		b := killedAfter(t, renames)
		if checker := benchIn(t, b.dir); checker.Check(CheckOptions{}) != ExitFailed {
			t.Errorf("after %d renames, check says:\n%s", renames, &checker.stderr)
		}
		b.Fix(FixOptions{Paths: []string{"c.py"}})
		b.expect(group(want))
	}
}

func TestKilledRewriteThatWasUndoneStaysUndone(t *testing.T) {
	b := killedAfter(t, 1)
	b.must(os.WriteFile(b.path("a.py"), []byte(before), 0))
	b.Fix(FixOptions{})
	b.expect(group(before))
}

func TestEditAfterAKillIsKept(t *testing.T) {
	b := killedAfter(t, 1)
	b.must(os.WriteFile(b.path("c.py"), []byte("y = 1\n"), 0))
	want := b.contents()
	b.Fix(FixOptions{})
	b.expect(want, "something else has changed c.py")
}

func TestJournalMovesOnlyTemporaryFiles(t *testing.T) {
	b := newBench(t)
	b.must(os.WriteFile(b.path("b.py"), []byte(after), 0))
	entry := func(path, staged string) string {
		return `{"path": "` + path + `", "staged": "` + staged + `", "before": "` + digest([]byte(before)) + `", "after": "` + digest([]byte(after)) + `"}`
	}
	journal := "[" + entry("b.py", filepath.Base(temporaryName(""))) + "," + entry("a.py", "b.py") + "]"
	b.must(os.WriteFile(b.path(journalName), []byte(journal), 0o644))
	want := b.contents()
	b.Fix(FixOptions{})
	b.expect(want, "the list is damaged")
}

// cutOffAcrossFolders returns a group of files as it is after its first rename.
func cutOffAcrossFolders(t *testing.T, names []string) *bench {
	b, cut := benchIn(t, t.TempDir()), benchIn(t, t.TempDir())
	for _, name := range names {
		b.must(os.MkdirAll(filepath.Dir(b.path(name)), 0o755))
		b.must(os.WriteFile(b.path(name), []byte(before), 0o644))
	}
	renames := 0
	b.writeWith(b.prepare(b.changes()), writer{func(from, to string) error {
		if renames++; renames == 2 {
			b.must(os.CopyFS(cut.dir, os.DirFS(b.dir)))
		}
		return os.Rename(from, to)
	}}, never)
	return cut
}

func TestAnyFolderLeadsToTheWholeGroup(t *testing.T) {
	names := []string{"one/a.py", "two/b.py", "two/deep/c.py"}
	for _, start := range names {
		b := cutOffAcrossFolders(t, names)
		b.Fix(FixOptions{Paths: []string{start}})
		for _, name := range names {
			text, _ := os.ReadFile(b.path(name))
			hidden, _ := filepath.Glob(filepath.Join(filepath.Dir(b.path(name)), ".*"))
			if string(text) != after || len(hidden) > 0 {
				t.Errorf("after fix %s, %s holds %q, beside %q", start, name, text, hidden)
			}
		}
	}
}

func TestPointerGoesWithItsList(t *testing.T) {
	b := cutOffAcrossFolders(t, []string{"one/a.py", "two/b.py"})
	b.must(os.Remove(b.path("one/" + journalName)))
	b.Fix(FixOptions{})
	if _, err := os.Stat(b.path("two/" + journalName)); err == nil {
		t.Error("the pointer stays, and would block the next rewrite")
	}
}
