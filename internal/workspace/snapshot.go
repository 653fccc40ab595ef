package workspace

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/schema"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/filestate"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
)

// Snapshot is the workspace at one moment. It is safe for concurrent use.
//
// A file that links give several names has one Source, under the name of its overlay or else the name
// that was asked for first. Otherwise its users under one name would be unknown under another.
type Snapshot struct {
	inputs
	overlaysByRealPath func() map[string]*overlay
	disk               *probe
	finder             *project.Finder

	contents memo.Map[string, *content] // by real path
	catalogs memo.Map[*project.Project, *sdk.Catalog]
	opened   memo.Map[string, *sdk.Catalog] // by search path
	packages memo.Map[*sdk.Catalog, []*catalog.Package]
	hosts    memo.Map[hostKey, *host]

	schemaLoads     memo.Map[schemaKey, *schemaLoad]
	cached          memo.Value[[]cachedSchema]
	cachedByProject memo.Map[*project.Project, []*schema.Schema]
	yamlPrograms    memo.Map[string, *YAMLProgram] // by path
	schemaSets      memo.Map[*project.Project, *schemaSet]

	mu    sync.Mutex
	inUse []*sdk.Catalog // those of opened
}

// inputs is all of a snapshot that does not come from the disk.
type inputs struct {
	ctx       context.Context
	workspace *Workspace
	options   Options
	overlays  map[string]*overlay
	pinned    *catalog.Package // see With; may be nil
	altered   *alteration      // see Altered; may be nil
}

func newSnapshot(in inputs) *Snapshot {
	s := &Snapshot{inputs: in, disk: newProbe(&in.workspace.folders)}
	s.disk.altered = in.altered
	options, system := in.options, *in.options.System
	system.FS, options.System = s.disk, &system
	if in.altered == nil {
		options.Cache = &in.workspace.projects
	}
	s.finder, s.overlaysByRealPath = project.NewFinder(options), sync.OnceValue(s.indexOverlays)
	return s
}

// Disk returns the files as the snapshot sees them. What is read there counts for Outdated.
func (s *Snapshot) Disk() project.FileSystem { return s.disk }

// Err is not nil once the snapshot's context has ended. What it has answered since then means nothing.
func (s *Snapshot) Err() error { return s.ctx.Err() }

// Renewed returns a snapshot with the same options and overlays that has not looked at the disk yet.
func (s *Snapshot) Renewed() *Snapshot { return newSnapshot(s.inputs) }

// Outdated reports whether a file, a setting or an SDK that s has looked at may have changed since.
// That takes a stat of each, which is much less than evaluating them again.
func (s *Snapshot) Outdated() bool {
	s.mu.Lock()
	catalogs := slices.Clone(s.inUse)
	s.mu.Unlock()
	return s.finder.Outdated() || s.disk.outdated() || slices.ContainsFunc(catalogs, (*sdk.Catalog).Stale)
}

// File returns the Python file or the stack's file at path, even with syntax errors. The error is an
// *fs.PathError, which wraps ErrData for a file that is passed over.
func (s *Snapshot) File(path string) (*File, error) {
	path = s.Abs(path)
	c := s.content(path)
	if c.isData && !s.host(path, false).isImported(path) {
		return nil, &fs.PathError{Op: "read", Path: path, Err: ErrData}
	}
	p := c.parsed()
	if p.err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: p.err}
	}
	f := &File{Path: c.path, Text: p.text, Source: p.source, Fault: p.fault, Form: p.form, Disk: p.disk, parsed: p}
	f.Project = s.finder.For(f.Path)
	return f.in(s.host(f.Path, s.hasSchemas(f.Project))), nil
}

// Abs returns a path as a workspace spells it: absolute and clean.
func (s *Snapshot) Abs(path string) string { return absolute(s.options, path) }

// Project returns the project of a file, which need not exist, or of the files in a folder.
func (s *Snapshot) Project(path string) *project.Project {
	path = s.Abs(path)
	if info, err := s.disk.Stat(path); err == nil && info.IsDir() {
		return s.finder.ForDir(path)
	}
	return s.finder.For(path)
}

// Baseline returns the file of accepted findings at an absolute path.
func (s *Snapshot) Baseline(path string) *project.Baseline { return s.finder.Baseline(path) }

// Catalog returns a project's providers, from its SDKs and its schemas.
func (s *Snapshot) Catalog(p *project.Project) catalog.Catalog {
	if !s.hasSchemas(p) {
		return s.SDKs(p)
	}
	return s.schemasOf(p).catalog
}

// packagesOf is c.Packages. It lists the SDKs of an environment once, since that looks into each of its folders.
func (s *Snapshot) packagesOf(c catalog.Catalog) []*catalog.Package {
	if installed, ok := c.(*sdk.Catalog); ok {
		return slices.Clone(s.packages.Get(installed, c.Packages))
	}
	return c.Packages()
}

// SDKs returns a project's installed providers. Projects with one environment share one catalog.
func (s *Snapshot) SDKs(p *project.Project) catalog.Catalog { return s.installed(p) }

func (s *Snapshot) installed(p *project.Project) *sdk.Catalog {
	return s.catalogs.Get(p, func() *sdk.Catalog {
		searchPath := p.Environment().SearchPath
		return s.opened.Get(catalogKey(searchPath), func() *sdk.Catalog {
			c := s.workspace.catalogs.open(searchPath)
			s.mu.Lock()
			defer s.mu.Unlock()
			s.inUse = append(s.inUse, c)
			return c
		})
	})
}

// Walk returns the Python files under paths that a command should work on. See project.Finder.Walk.
func (s *Snapshot) Walk(paths []string) project.Selection { return s.finder.Walk(s.absAll(paths)) }

// WalkWithStacks is Walk for Python files and the configuration files of stacks.
func (s *Snapshot) WalkWithStacks(paths []string) project.Selection {
	return s.finder.WalkWithStacks(s.absAll(paths))
}

// WalkWithOverlays is Walk with the files that are not saved yet.
func (s *Snapshot) WalkWithOverlays(roots []string) project.Selection {
	selection := s.Walk(roots)
	for path := range s.overlays {
		below := func(root string) bool {
			rest, err := filepath.Rel(root, path)
			return err == nil && filepath.IsLocal(rest)
		}
		if s.disk.stat(path).err != nil && slices.ContainsFunc(roots, below) && s.OutOfScope(path) == "" && !project.IsYAMLFile(path) {
			selection.Files = append(selection.Files, path)
		}
	}
	slices.Sort(selection.Files)
	return selection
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
	if o := s.overlays[path]; o != nil {
		return o.content()
	}
	n := s.disk.stat(path)
	if o := s.overlaysByRealPath()[n.real]; o != nil {
		return o.content()
	}
	if f := s.altered.file(n.real); f != nil {
		return s.contents.Get(n.real, func() *content { return f.content(path) })
	}
	if n.err != nil {
		s.workspace.files.forget(path)
		return unreadable(n.err)
	}
	return s.contents.Get(n.real, func() *content {
		settled := filestate.Settled(n.info)
		f := s.workspace.files.load(path, n.real, n.info)
		if !settled {
			s.disk.addCheck(func() bool { return f.decoded != nil && f.disk.Unchanged() })
		}
		return f.content
	})
}

func (s *Snapshot) indexOverlays() map[string]*overlay {
	index := map[string]*overlay{}
	for _, path := range slices.Sorted(maps.Keys(s.overlays)) {
		index[s.disk.stat(path).real] = s.overlays[path]
	}
	return index
}

func (s *Snapshot) host(path string, schemas bool) *host {
	key := hostKey{s.finder.RepositoryOf(path), schemas}
	return s.hosts.Get(key, func() *host {
		h := &host{snapshot: s, hostKey: key}
		h.program = eval.NewProgram(s.ctx, h)
		return h
	})
}
