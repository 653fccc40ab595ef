package engine

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
)

// Snapshot is the workspace at one moment. It is safe for concurrent use.
//
// A file that links give several names has one Source, under the name of its overlay or else the name
// that was asked for first. Otherwise its users under one name would be out of sight under another.
type Snapshot struct {
	workspace          *Workspace
	options            Options
	overlays           map[string]*overlay
	overlaysByRealPath func() map[string]*overlay
	finder             *project.Finder
	pinned             *catalog.Package // see SnapshotWith; may be nil

	folders  memo.Map[string, folder]
	byName   memo.Map[string, *content]
	byReal   memo.Map[string, *content]
	catalogs memo.Map[*project.Project, catalog.Catalog]
	checked  memo.Map[string, catalog.Catalog] // by search path
	hosts    memo.Map[hostKey, *host]

	schemaLoads memo.Map[string, *schemaLoad]
	schemaSets  memo.Map[*project.Project, *schemaSet]
}

// Abs returns a path as the engine spells it: absolute and clean.
func (s *Snapshot) Abs(path string) string { return absolute(s.options, path) }

// File returns the Python file at path. A file with syntax errors is returned, with the errors in its
// tree. The error is an *fs.PathError.
func (s *Snapshot) File(path string) (*File, error) {
	path = s.Abs(path)
	c := s.content(path)
	if c.err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: c.err}
	}
	p := s.finder.For(c.source.Path)
	h := s.host(c.source.Path, len(p.Schemas()) > 0)
	return &File{Source: c.source, Program: h.program, Project: p, Form: c.form, Disk: c.disk, snapshot: s, host: h}, nil
}

// Project returns the project of a file, which need not exist, or of the files in a folder.
func (s *Snapshot) Project(path string) *project.Project {
	path = s.Abs(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return s.finder.ForDir(path)
	}
	return s.finder.For(path)
}

// Catalog returns a project's providers, from its SDKs and its schemas.
func (s *Snapshot) Catalog(p *project.Project) catalog.Catalog {
	if len(p.Schemas()) == 0 {
		return s.SDKs(p)
	}
	return s.schemasOf(p).catalog
}

// SDKs returns a project's installed providers. Projects with one environment share one catalog.
func (s *Snapshot) SDKs(p *project.Project) catalog.Catalog {
	return s.catalogs.Get(p, func() catalog.Catalog {
		searchPath := p.Environment().SearchPath
		return s.checked.Get(catalogKey(searchPath), func() catalog.Catalog { return s.workspace.catalogs.open(searchPath) })
	})
}

// Walk returns the Python files under paths that a command should work on. See project.Finder.Walk.
func (s *Snapshot) Walk(paths []string) project.Selection { return s.finder.Walk(s.absAll(paths)) }

// WalkWithStacks is Walk for Python files and the configuration files of stacks.
func (s *Snapshot) WalkWithStacks(paths []string) project.Selection {
	return s.finder.WalkWithStacks(s.absAll(paths))
}

func (s *Snapshot) absAll(paths []string) []string {
	absolute := make([]string, len(paths))
	for i, path := range paths {
		absolute[i] = s.Abs(path)
	}
	return absolute
}

// OutOfScope says why a file is not the user's to work on ("is part of an SDK"), or returns "".
func (s *Snapshot) OutOfScope(path string) string { return s.finder.OutOfScope(s.Abs(path)) }

func (s *Snapshot) content(path string) *content {
	return s.byName.Get(path, func() *content {
		if o := s.overlays[path]; o != nil {
			return o.content()
		}
		real, info, err := s.stat(path)
		if o := s.overlaysByRealPath()[real]; o != nil {
			return o.content()
		}
		if err != nil {
			s.workspace.files.forget(path)
			return &content{err: fserror.Cause(err)}
		}
		return s.byReal.Get(real, func() *content { return s.workspace.files.load(path, real, info) })
	})
}

// stat returns where path really is and what is there, with at most one system call for a file that
// is no link.
func (s *Snapshot) stat(path string) (real string, info fs.FileInfo, err error) {
	dir := filepath.Dir(path)
	parent := s.folder(dir)
	if err = parent.absent; err == nil {
		info, err = os.Lstat(path)
	}
	if err != nil || info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		if parent.real != dir {
			path = filepath.Join(parent.real, filepath.Base(path))
		}
		return path, info, err
	}
	if info, err = os.Stat(path); err != nil {
		return path, nil, err
	}
	real, err = filepath.EvalSymlinks(path)
	return real, info, err
}

// folder is where a folder really is. If there is none, absent says so, and nothing below it needs a
// look: imports are tried in many folders, and most are in none of them.
type folder struct {
	real   string
	absent error
}

func (s *Snapshot) folder(dir string) folder {
	if filepath.Dir(dir) == dir {
		return folder{real: dir}
	}
	return s.folders.Get(dir, func() folder {
		switch real, _, err := s.stat(dir); {
		case err == nil:
			return folder{real: real}
		case errors.Is(err, fs.ErrNotExist):
			return folder{dir, err}
		}
		return folder{real: dir}
	})
}

func (s *Snapshot) indexOverlays() map[string]*overlay {
	index := map[string]*overlay{}
	for _, path := range slices.Sorted(maps.Keys(s.overlays)) {
		real, _, _ := s.stat(path)
		index[real] = s.overlays[path]
	}
	return index
}

func (s *Snapshot) host(path string, schemas bool) *host {
	key := hostKey{s.finder.RepositoryOf(path), schemas}
	return s.hosts.Get(key, func() *host {
		h := &host{snapshot: s, hostKey: key}
		h.program = eval.NewProgram(context.Background(), h)
		return h
	})
}
