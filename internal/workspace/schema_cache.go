package workspace

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/schema"
	"github.com/infra-lsp/infra-lsp/internal/filestate"
)

// smallSchema is the size up to which even an editor waits for a schema, as that takes no longer than
// reading a module of an SDK.
const smallSchema = 2 << 20

// LoadSchemasInBackground keeps a large schema from holding up an answer that an SDK can give. Snapshots
// go without it until it is read; then loaded is called, on another goroutine. Call it before the first
// Snapshot.
func (w *Workspace) LoadSchemasInBackground(loaded func()) { w.schemas.loaded = loaded }

// schemaKey is a schema file, and whether it is decoded in parts.
type schemaKey struct {
	path    string
	inParts bool
}

// schemaLoad is one reading of a schema file.
type schemaLoad struct {
	schemaKey
	info    fs.FileInfo // nil if the file is not there
	settled bool
	done    chan struct{} // closed once the fields below are set
	schema  *schema.Schema
	err     error
}

// holds reports whether the load stands for the file as it is. A file can change again within its time
// stamp, so one that was read fresh is read once more when it has settled.
func (l *schemaLoad) holds(info fs.FileInfo) bool {
	return filestate.Unchanged(l.info, info) && (l.settled || !filestate.Settled(info))
}

// wait returns the error of the reading, once that is done.
func (l *schemaLoad) wait() error {
	<-l.done
	return l.err
}

func (l *schemaLoad) isDone() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

// schemaCache keeps the last reading of each schema file, and the catalogs made with them.
type schemaCache struct {
	loaded func() // nil if snapshots wait for every schema

	ofSDKs sync.Map // import name and path → sdkSchema

	mu    sync.Mutex
	loads map[schemaKey]*schemaLoad
	ready map[schemaKey]*schemaLoad // the last that is done
	joins map[string]*join
}

type join struct {
	sdks    catalog.Catalog
	schemas []*schema.Schema
	catalog catalog.Catalog
}

// load starts to read a file, unless that has been done. info is nil if the file is not there.
func (c *schemaCache) load(path string, info fs.FileInfo, inParts bool) *schemaLoad {
	key := schemaKey{path, inParts}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.loads == nil {
		c.loads, c.ready = map[schemaKey]*schemaLoad{}, map[schemaKey]*schemaLoad{}
	}
	if l := c.loads[key]; l == nil || !l.holds(info) {
		l = &schemaLoad{schemaKey: key, info: info, settled: filestate.Settled(info), done: make(chan struct{})}
		c.loads[key] = l
		go c.read(key, l)
	}
	// While an unchanged file is read once more, the first reading serves.
	if last := c.ready[key]; last != nil && c.inBackground(last) && filestate.Unchanged(last.info, info) {
		return last
	}
	return c.loads[key]
}

func (c *schemaCache) read(key schemaKey, l *schemaLoad) {
	read := schema.Read
	if key.inParts {
		read = schema.Open
	}
	l.schema, l.err = read(key.path)
	c.mu.Lock()
	close(l.done)
	if c.loads[key] == l {
		c.ready[key] = l
	}
	c.mu.Unlock()
	if c.inBackground(l) {
		c.loaded()
	}
}

func (c *schemaCache) inBackground(l *schemaLoad) bool {
	return c.loaded != nil && !l.inParts && l.info != nil && l.info.Size() > smallSchema
}

// join returns the same catalog for as long as its parts stay the same.
func (c *schemaCache) join(key string, sdks catalog.Catalog, schemas []*schema.Schema) catalog.Catalog {
	for _, s := range schemas {
		key += "\x00\x00" + s.Path
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.joins == nil {
		c.joins = map[string]*join{}
	}
	if known := c.joins[key]; known == nil || known.sdks != sdks || !slices.Equal(known.schemas, schemas) {
		c.joins[key] = &join{sdks, schemas, schema.Join(sdks, schemas)}
	}
	return c.joins[key].catalog
}
