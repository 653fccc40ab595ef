// Package workspace joins projects, catalogs, files on disk and unsaved buffers into snapshots whose
// programs can be evaluated, and keeps what one snapshot has read for the next.
package workspace

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/project"
)

// Options is the flags, the editor's settings and the workspace folders. An empty Dir is the working
// folder, and a nil System is this machine. Files are always read from the disk.
type Options = project.Options

// Workspace holds what outlives a request: the options, the unsaved buffers, and the files and SDKs that
// have been read. It is safe for concurrent use.
type Workspace struct {
	folders   folderCache
	files     fileCache
	catalogs  catalogCache
	schemas   schemaCache
	libraries sync.Map // the path of a Pulumi.yaml → its *library
	projects  project.Cache
	walks     sync.Map // project.Repository → the Python files that were last found on disk

	mu       sync.Mutex
	options  Options
	overlays map[string]*overlay // replaced and never changed, since snapshots share it
}

// New returns a Workspace that has read nothing yet.
func New(o Options) *Workspace {
	w := &Workspace{overlays: map[string]*overlay{}}
	w.Configure(o)
	return w
}

// Configure replaces the options for later snapshots.
func (w *Workspace) Configure(o Options) {
	if o.System == nil {
		o.System = project.Local()
	}
	if o.Dir == "" {
		o.Dir, _ = os.Getwd() // Without one, only absolute paths work.
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.options = o
}

// SetOverlay makes text the contents of the file at path, which need not exist. It is parsed on first use.
func (w *Workspace) SetOverlay(path, text string) {
	w.changeOverlay(path, func(overlays map[string]*overlay, path string) {
		overlays[path] = newOverlay(path, text)
	})
}

// DropOverlay goes back to the file on disk.
func (w *Workspace) DropOverlay(path string) {
	w.changeOverlay(path, func(overlays map[string]*overlay, path string) { delete(overlays, path) })
}

func (w *Workspace) changeOverlay(path string, change func(map[string]*overlay, string)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.overlays = maps.Clone(w.overlays)
	change(w.overlays, absolute(w.options, path))
}

// Snapshot returns the present state. It costs no I/O: a snapshot looks at each file, setting and SDK
// when it is first asked for it, and keeps that answer. The end of ctx stops its evaluations.
func (w *Workspace) Snapshot(ctx context.Context) *Snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	return newSnapshot(inputs{ctx: ctx, workspace: w, options: w.options, overlays: w.overlays})
}

// absolute returns the one spelling of a path that a workspace uses.
func absolute(o Options, path string) string {
	if !filepath.IsAbs(path) {
		if len(path) > 0 && os.IsPathSeparator(path[0]) {
			path = filepath.VolumeName(o.Dir) + path
		} else {
			path = filepath.Join(o.Dir, path)
		}
	}
	return o.System.Clean(path)
}
