package workspace

import (
	"io/fs"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/infra-lsp/infra-lsp/internal/filestate"
	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// fileCache keeps the last contents of each file, by the name that it was read under.
type fileCache struct{ byPath sync.Map }

type cachedFile struct {
	*content
	disk    *Disk    // without Data for a data file
	decoded *decoded // nil for a data file
}

func (c *fileCache) forget(path string) { c.byPath.Delete(path) }

func (c *fileCache) load(path, real string, info fs.FileInfo) cachedFile {
	value, _ := c.byPath.Load(path)
	last, _ := value.(cachedFile)
	if last.disk != nil && last.disk.settled && last.disk.Path == real && filestate.Unchanged(last.disk.Info, info) {
		return last
	}
	disk := &Disk{Path: real, Info: info, settled: filestate.Settled(info)}
	if mayBeData(path, info.Size()) && !fileHasImport(real) {
		loaded := cachedFile{content: lazyContent(path, true, func() *parsed { return readAndParse(path, *disk) }), disk: disk}
		c.byPath.Store(path, loaded)
		return loaded
	}
	data, err := readFile(real, info)
	if err != nil {
		c.forget(path)
		return cachedFile{content: unreadable(err)}
	}
	// A file that is only touched, or read again because it was fresh, keeps its Source.
	d := last.decoded
	if d == nil || d.data != string(data) {
		d = decode(path, data)
	}
	disk.Data = d.data
	parsed := sync.OnceValue(func() *parsed { return d.parsed().on(disk) })
	loaded := cachedFile{&content{path: path, text: d.text, parsed: parsed, outline: d.outline}, disk, d}
	c.byPath.Store(path, loaded)
	return loaded
}

// on returns a copy of p that comes from a file on disk.
func (p parsed) on(disk *Disk) *parsed {
	p.disk = disk
	return &p
}

func readAndParse(path string, disk Disk) *parsed {
	data, err := readFile(disk.Path, disk.Info)
	if err != nil {
		return &parsed{err: fserror.Cause(err)}
	}
	d := decode(path, data)
	disk.Data = d.data
	return d.parsed().on(&disk)
}

// decoded is the text of a file. The import graph needs the outline of every file, and an editor the trees
// of few, which take ten times the memory of the text. So a tree is kept only once it has been asked for.
type decoded struct {
	path, data, text string
	form             syntax.Form
	err              error
	parsed           func() *parsed
	outline          func() *index.Outline

	mu   sync.Mutex
	tree weak.Pointer[parsed]
}

func decode(path string, data []byte) *decoded {
	d := &decoded{path: path}
	if d.text, d.form, d.err = Decode(path, data); d.text == string(data) {
		d.data = d.text
	} else {
		d.data = string(data)
	}
	d.parsed = sync.OnceValue(d.parse)
	d.outline = sync.OnceValue(func() *index.Outline { return d.parse().outline() })
	return d
}

// parse reuses its last result for as long as that is in memory.
func (d *decoded) parse() *parsed {
	d.mu.Lock()
	defer d.mu.Unlock()
	p := d.tree.Value()
	switch {
	case p != nil:
		return p
	case d.err == nil:
		p = parse(d.path, d.text)
		p.form = d.form
	case project.IsYAMLFile(d.path):
		p = &parsed{err: d.err}
	default:
		p = &parsed{source: standIn(d.path, d.data, d.err), err: d.err}
	}
	d.tree = weak.Make(p)
	return p
}

// standIn parses what can be made out of a file that does not decode, so that its uses of other files'
// values are still known. The error in its tree keeps it from being edited.
func standIn(path, data string, cause error) *index.Source {
	tree := syntax.Parse(strings.ToValidUTF8(strings.ReplaceAll(data, "\x00", ""), ""))
	tree.Errors = slices.Insert(tree.Errors, 0, syntax.Error{Message: cause.Error()})
	return index.NewSource(path, tree)
}
