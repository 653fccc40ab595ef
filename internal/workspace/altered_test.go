package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAltered(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }
	for _, name := range []string{"same.py", "changed.py", "added.py"} {
		if err := os.WriteFile(at(name), []byte("now = 1\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	now := New(Options{Dir: root}).Snapshot(t.Context())
	before := now.Altered(map[string][]byte{
		at("changed.py"): []byte("before = 1\n"), at("added.py"): nil, at("gone/app/__main__.py"): {}, at("gone/Pulumi.yaml"): []byte("name: gone\nmain: app\n"),
	})
	if got, want := before.Walk([]string{root}).Files, []string{at("changed.py"), at("gone/app/__main__.py"), at("same.py")}; !slices.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
	if p := before.Project(at("gone/app")).Program; p == nil || p.Entry != at("gone/app/__main__.py") {
		t.Errorf("the program is %+v", p)
	}
	file := func(s *Snapshot, name string) *File {
		f, err := s.File(at(name))
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	if file(before, "changed.py").Text != "before = 1\n" || file(now, "changed.py").Text != "now = 1\n" {
		t.Error("each snapshot should have its own changed.py")
	}
	if file(before, "same.py").Source != file(now, "same.py").Source {
		t.Error("a file that is not altered is parsed again")
	}
}
