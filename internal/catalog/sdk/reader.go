package sdk

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// reader reads one SDK.
type reader struct {
	catalog.Package
	fsys     fs.FS // rooted at the top-level package
	root     *module
	others   *Catalog // where types of other providers are found; may be nil
	watcher  *watcher // nil when nobody asks whether the SDK is stale
	unpacked unpacked
	search   search
	registry memo.Value[*registry]
	// watch hands the watcher the files that betray a change. It is put off until the SDK is named or
	// read, so that one that is only listed adds nothing to each check.
	watch func()
	// installed means that fsys is the folder at Path.
	installed bool
}

func newReader(fsys fs.FS, path, importName string, m manifest) *reader {
	r := &reader{fsys: fsys, watch: func() {}}
	if r.Name = m.Name; r.Name == "" {
		r.Name = providerName(fsys, importName)
	}
	r.Import, r.Version, r.Path = importName, m.Version, path
	r.root = newModule(r, nil, importName, true)
	r.Root = &r.root.Module
	r.Config = sync.OnceValue(r.readConfig)
	return r
}

// Read returns the one SDK in fsys, which is either the SDK's own folder or, like a wheel, holds it.
// fsys must stay readable for as long as the package is used. Origin names fsys in paths and errors.
// Types of other providers are looked up in others, and are Any if that is nil.
func Read(fsys fs.FS, origin string, others *Catalog) (*catalog.Package, error) {
	names, err := listNames(fsys, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	if isSDK(fsys, ".") {
		m := readManifest(fsys)
		importName := filepath.Base(origin)
		if m.Name != "" && (!isIdentifier(importName) || !strings.HasPrefix(importName, "pulumi")) {
			importName = "pulumi_" + strings.ReplaceAll(m.Name, "-", "_")
		}
		r := newReader(fsys, origin, importName, m)
		r.others = others
		return &r.Package, nil
	}
	found := slices.DeleteFunc(slices.Sorted(maps.Keys(names.dirs)), func(dir string) bool {
		return !isSDK(fsys, dir)
	})
	if len(found) == 0 {
		return nil, fmt.Errorf("%s: no Pulumi SDK here: no folder has a %s", origin, manifestName)
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("%s: several Pulumi SDKs here (%s): name one", origin, strings.Join(found, ", "))
	}
	sub, err := fs.Sub(fsys, found[0])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	r := newReader(sub, filepath.Join(origin, found[0]), found[0], readManifest(sub))
	r.others = others
	if info := findDistribution(fsys, names, &r.Package); info != "" {
		r.Version = distributionVersion(info)
	}
	return &r.Package, nil
}

// importModule returns the module with this absolute dotted name, or nil if it is in no SDK.
func (r *reader) importModule(dotted string) *module {
	top, rest, _ := strings.Cut(dotted, ".")
	if top != r.Import {
		if r = r.others.reader(top); r == nil {
			return nil
		}
	}
	m := r.root
	for rest != "" {
		var name string
		name, rest, _ = strings.Cut(rest, ".")
		sub := m.submodule(name)
		if sub == nil {
			m.expect(name)
			return nil
		}
		m = sub
	}
	return m
}

func isRegular(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.Mode().IsRegular()
}
