package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/filestate"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// folderCache keeps what has been learnt about each folder, by its real path.
type folderCache struct{ byPath sync.Map }

// folder is what holds for as long as a folder keeps its time stamp. Imports and project files are looked
// for in many folders and are in few, so one stat of the folder stands in for many that would fail.
type folder struct {
	info    fs.FileInfo
	absent  sync.Map // the names that are not in it
	entries atomic.Pointer[[]fs.DirEntry]
	isSDK   memo.Value[bool]
}

// get returns nil for a folder that could still change within its time stamp.
func (c *folderCache) get(real string, info fs.FileInfo) *folder {
	if !filestate.Settled(info) {
		return nil
	}
	if known, ok := c.byPath.Load(real); ok && filestate.Unchanged(known.(*folder).info, info) {
		return known.(*folder)
	}
	fresh := &folder{info: info}
	c.byPath.Store(real, fresh)
	return fresh
}

// probe is the disk as one snapshot sees it. It looks at each path once, and can tell later whether
// all that it saw is still so. It implements project.FileSystem.
type probe struct {
	cache   *folderCache
	altered *alteration // may be nil

	mu    sync.RWMutex
	nodes map[string]node
	// checks say whether an answer still holds that rests on something whose time stamp cannot tell.
	checks []func() bool
	// listings are those of the folders that have just changed, which the cache does not keep.
	listings memo.Map[string, listing]
}

type listing struct {
	entries []fs.DirEntry
	err     error
}

// node is what a path leads to, after links.
type node struct {
	real   string
	info   fs.FileInfo // nil with an error
	err    error
	folder *folder // nil for a file, and for a folder that has just changed
}

func newProbe(cache *folderCache) *probe { return &probe{cache: cache, nodes: map[string]node{}} }

// stat returns what is at a clean, absolute path. It costs at most one system call for what is no link.
func (p *probe) stat(path string) node {
	p.mu.RLock()
	n, seen := p.nodes[path]
	p.mu.RUnlock()
	if seen {
		return n
	}
	parent, real := node{}, path
	dir, name := filepath.Split(path) // Dir would clean the path again, which is most of the time for an absent one.
	if name != "" && dir != "" {
		if len(dir) > len(filepath.VolumeName(dir))+1 {
			dir = dir[:len(dir)-1]
		}
		if parent = p.stat(dir); parent.real != dir {
			real = filepath.Join(parent.real, name)
		}
	}
	if n, ok := p.altered.node(real); ok {
		return n
	}
	if errors.Is(parent.err, fs.ErrNotExist) || parent.folder.lacks(name) {
		return node{real: real, err: fs.ErrNotExist}
	}
	info, err := os.Lstat(path)
	if parent.folder != nil && errors.Is(err, fs.ErrNotExist) {
		parent.folder.absent.Store(strings.Clone(name), true)
		return node{real: real, err: fs.ErrNotExist}
	}
	if err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if info, err = os.Stat(path); err == nil {
			real, err = filepath.EvalSymlinks(path)
		}
	}
	return p.remember(path, real, info, err)
}

func (f *folder) lacks(name string) bool {
	if f == nil {
		return false
	}
	_, absent := f.absent.Load(name)
	return absent
}

func (p *probe) remember(path, real string, info fs.FileInfo, err error) node {
	n := node{real: real, info: info}
	switch {
	case err != nil:
		n = node{real: path, err: err}
		if errors.Is(err, fs.ErrNotExist) && real != "" {
			n.real = real
		}
	case info.IsDir():
		n.folder = p.cache.get(real, info)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if first, raced := p.nodes[path]; raced {
		return first
	}
	p.nodes[path] = n
	return n
}

// outdated reports whether a new probe might give another answer than p has given.
func (p *probe) outdated() bool {
	p.mu.RLock()
	seen, checks := maps.Clone(p.nodes), slices.Clone(p.checks)
	p.mu.RUnlock()
	now := newProbe(p.cache)
	for path, before := range seen {
		if !before.holds(now.stat(path)) {
			return true
		}
	}
	return slices.ContainsFunc(checks, func(holds func() bool) bool { return !holds() })
}

func (p *probe) addCheck(holds func() bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.checks = append(p.checks, holds)
}

func (n node) holds(now node) bool {
	switch {
	case n.real != now.real:
		return false
	case n.info != nil && n.info.IsDir() && n.folder == nil:
		return now.info != nil && now.info.IsDir() // each name that was looked for in it has a node
	}
	return filestate.Unchanged(n.info, now.info)
}

func (p *probe) Stat(path string) (fs.FileInfo, error) {
	n := p.stat(path)
	return n.info, n.err
}

func (p *probe) RealPath(path string) (string, error) {
	n := p.stat(path)
	return n.real, n.err
}

func (p *probe) ReadFile(path string) ([]byte, error) {
	if f := p.altered.file(p.stat(path).real); f != nil {
		return f.read()
	}
	settled := filestate.Settled(p.stat(path).info)
	data, err := os.ReadFile(path)
	if !settled {
		p.addCheck(func() bool { again, _ := os.ReadFile(path); return bytes.Equal(again, data) })
	}
	return data, err
}

func (p *probe) ReadDir(path string) ([]fs.DirEntry, error) {
	entries, err := p.readDisk(path)
	return p.altered.list(p.stat(path).real, entries, err)
}

func (p *probe) readDisk(path string) ([]fs.DirEntry, error) {
	n := p.stat(path)
	if n.err != nil {
		return nil, n.err
	}
	if n.folder == nil {
		found := p.listings.Get(path, func() listing {
			entries, err := os.ReadDir(path)
			same := func(a, b fs.DirEntry) bool { return a.Name() == b.Name() && a.Type() == b.Type() }
			p.addCheck(func() bool { again, _ := os.ReadDir(path); return slices.EqualFunc(again, entries, same) })
			return listing{entries, err}
		})
		return found.entries, found.err
	}
	if entries := n.folder.entries.Load(); entries != nil {
		return *entries, nil
	}
	entries, err := os.ReadDir(path)
	if err == nil {
		n.folder.entries.Store(&entries)
	}
	return entries, err
}

func (p *probe) IsSDK(dir string) bool {
	n := p.stat(dir)
	if n.folder != nil {
		return n.folder.isSDK.Get(func() bool { return sdk.IsSDK(dir) })
	}
	if n.err != nil {
		return false
	}
	is := sdk.IsSDK(dir)
	p.addCheck(func() bool { return sdk.IsSDK(dir) == is })
	return is
}
