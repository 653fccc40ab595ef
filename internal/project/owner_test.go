package project

import (
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"testing"
)

func TestOwners(t *testing.T) {
	m := newMachine(t, "linux", "/work/.git/HEAD", "/work/app/lib/a.py", "/work/stacks/Pulumi.dev.yaml", "/work/tools/a.py",
		"/work/envs/dev/Pulumi.yaml = main: ../../app",
		"/work/envs/prod/Pulumi.yaml = {main: ../../app/prod.py, runtime: {name: python, options: {typechecker: mypy}}}",
		"/work/infra/Pulumi.yaml = stackConfigDir: ../stacks", "/work/app/own/Pulumi.yaml",
		"/work/both/Pulumi.yaml", "/work/both/Pulumi.json = {\n\t\"name\": \"p\",\n\t\"description\": \"a\\/b \\ud83d\\ude00\"\n}")
	finder := m.finder(Options{})
	for file, want := range map[string]string{
		"/work/app/lib/a.py": "/work/envs/prod/Pulumi.yaml", "/work/app/own/a.py": "/work/app/own/Pulumi.yaml", "/work/tools/a.py": "",
		"/work/stacks/Pulumi.dev.yaml": "/work/infra/Pulumi.yaml", "/work/envs/dev/Pulumi.dev.yaml": "/work/envs/dev/Pulumi.yaml",
		"/work/both/a.py": "/work/both/Pulumi.json",
	} {
		got, p := "", finder.For(file)
		if p.Program != nil {
			got = p.Program.File
		}
		if got != want || len(p.Problems()) > 0 {
			t.Errorf("%s belongs to %q, want %q; problems: %v", file, got, want, p.Problems())
		}
	}
	beyond := finder.Walk([]string{"/work/envs/dev"}).Beyond
	if !slices.ContainsFunc(beyond, func(b Beyond) bool { return b.Dir == "/work/app" }) || len(finder.Walk([]string{"/work"}).Beyond) > 0 {
		t.Errorf("beyond envs/dev: %v", beyond)
	}
}

func TestAnEditorSearchesOnlyForLikelyPrograms(t *testing.T) {
	m := newMachine(t, "linux", "/work/.git/HEAD", "/work/app/__main__.py", "/work/lib/a.py", "/work/dev/Pulumi.yaml = main: ../app", "/work/qa/Pulumi.yaml = main: ../lib/a.py")
	if m.finder(Options{Interactive: true}).For("/work/app/__main__.py").Program == nil {
		t.Error("a __main__.py has no project")
	}
	o := Options{Interactive: true, Cache: new(Cache)}
	first := m.finder(o)
	p := first.For("/work/lib/a.py")
	if first.OutOfScope("/work/dev/a.py"); p.Program != nil || first.Outdated() {
		t.Fatal("the repository was searched")
	}
	if first.Files(p.Repository()); !first.Outdated() || m.finder(o).For("/work/lib/a.py").Program == nil {
		t.Error("the project went unnoticed after a survey")
	}
}

func TestANewOwnerIsNoticedAfterASurvey(t *testing.T) {
	files, o := lines("/work/.git/HEAD", "/work/app/a.py"), Options{Cache: new(Cache)}
	newMachine(t, "linux", files...).finder(o).For("/work/app/a.py")
	m := newMachine(t, "linux", lines(files, "/work/dev/Pulumi.yaml = main: ../app")...)
	quick := m.finder(o)
	p := quick.For("/work/app/a.py")
	if p.Program != nil || quick.Outdated() {
		t.Fatal("the repository was searched again")
	}
	if quick.Files(p.Repository()); !quick.Outdated() || m.finder(o).For("/work/app/a.py").Program == nil {
		t.Error("the new project went unnoticed")
	}
}

func TestOwnersOutsideGit(t *testing.T) {
	m := newMachine(t, "linux", "/home/me/a/src/__main__.py", "/home/me/a/src/lib/x.py", "/home/me/a/stacks/Pulumi.dev.yaml",
		"/home/me/a/infra/Pulumi.yaml = {main: ../src, stackConfigDir: ../stacks}",
		"/home/me/b/apps/web/run.py", "/home/me/b/apps/web/pyproject.toml", "/home/me/b/envs/dev/Pulumi.yaml = main: ../../apps/web/run.py",
		"/home/me/c/__main__.py", "/home/me/c/dev/Pulumi.yaml = main: ..",
		"/home/me/d/__main__.py", "/home/me/e/Pulumi.yaml = main: ../d")
	for file, want := range map[string]string{
		"/home/me/a/src/lib/x.py": "/home/me/a/infra", "/home/me/a/stacks/Pulumi.dev.yaml": "/home/me/a/infra",
		"/home/me/b/apps/web/run.py": "/home/me/b/envs/dev", "/home/me/c/__main__.py": "/home/me/c/dev", "/home/me/d/__main__.py": "",
	} {
		got := ""
		if program := m.finder(Options{Folders: []Folder{{Path: file + "/.."}}}).For(file).Program; program != nil {
			got = program.Dir
		}
		if got != want {
			t.Errorf("%s belongs to %q, want %q", file, got, want)
		}
	}
}

// listings is a machine that notes the folders that are listed.
type listings struct {
	*machine
	mu   sync.Mutex
	dirs []string
}

func (l *listings) ReadDir(dir string) ([]fs.DirEntry, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.dirs = append(l.dirs, dir)
	return l.machine.ReadDir(dir)
}

func TestALooseFileStartsNoWalk(t *testing.T) {
	for _, top := range []string{"/home/me", "/tmp", "/var/tmp", "/srv"} {
		files := lines(top+"/__main__.py", top+"/code/try/__main__.py")
		for i := range 200 {
			files = append(files, fmt.Sprintf("%s/code/p%d/q%d/r/a.py", top, i%20, i))
		}
		m := newMachine(t, "linux", files...)
		for _, interactive := range []bool{false, true} {
			disk, finder := &listings{machine: m}, m.finder(Options{Interactive: interactive})
			finder.system.FS = disk
			finder.For(top + "/code/try/__main__.py")
			if top != "/srv" {
				finder.For(top + "/__main__.py")
			}
			if len(disk.dirs) > 3*neighbourFolders || top != "/srv" && slices.Contains(disk.dirs, top) {
				t.Errorf("below %s, %d folders were listed: %v", top, len(disk.dirs), disk.dirs[:3])
			}
		}
	}
}

func TestABaselineThroughALink(t *testing.T) {
	finder := newMachine(t, "linux", "/work/app/lib/a.py", "/work/app/base.json", "/link -> work/app").finder(Options{})
	for baseline, file := range map[string]string{"/work/app/base.json": "/link/lib/a.py", "/link/base.json": "/work/app/lib/a.py"} {
		if got := finder.Baseline(baseline).NameOf(file); got != "lib/a.py" {
			t.Errorf("in %s, %s is called %s", baseline, file, got)
		}
	}
}
