package sdk

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
)

// search is what an SDK is searched by. The generator names a file for the resource or function in it, so a
// name is found from the lists of the folders alone.
type search struct {
	files   memo.Value[[]memberFile]
	byStem  memo.Value[map[string][]memberFile]
	aliases memo.Value[map[string][]*catalog.Module]
}

// memberFile is a file that may define a resource or a function.
type memberFile struct {
	folder *module
	stem   string
}

// maxFolderDepth ends the walk in folders that link to each other. No SDK is as deep.
const maxFolderDepth = 4

// memberFiles lists them level by level.
func (r *reader) memberFiles() []memberFile {
	return r.search.files.Get(func() (files []memberFile) {
		level := []*module{r.root}
		for range maxFolderDepth {
			parallel.For(len(level), func(i int) { level[i].list() })
			var next []*module
			for _, folder := range level {
				for _, stem := range slices.Sorted(maps.Keys(folder.list().modules)) {
					if isPublic(stem) && stem != "outputs" {
						files = append(files, memberFile{folder, stem})
					}
				}
				for _, name := range slices.Sorted(maps.Keys(folder.list().dirs)) {
					if sub := folder.submodule(name); sub != nil && sub.isPackage {
						next = append(next, sub)
					}
				}
			}
			level = next
		}
		return files
	})
}

// list returns the names in the folder of a package.
func (m *module) list() dirNames {
	return m.listed.Get(func() dirNames {
		names, _ := listNames(m.reader.fsys, path.Dir(m.file.name)) // What is missed is reported to expect.
		return names
	})
}

// Size implements catalog.Searcher.
func (m *module) Size() int { return len(m.reader.memberFiles()) }

// Defining implements catalog.Searcher.
func (m *module) Defining(name string) (modules []*catalog.Module) {
	byStem := m.reader.search.byStem.Get(func() map[string][]memberFile {
		byStem := map[string][]memberFile{}
		for _, f := range m.reader.memberFiles() {
			byStem[fold(f.stem)] = append(byStem[fold(f.stem)], f)
		}
		return byStem
	})
	files := byStem[fold(name)]
	if plain, ok := strings.CutSuffix(name, "_output"); ok && files == nil {
		files = byStem[fold(plain)]
	}
	for _, f := range files {
		if sub := f.folder.submodule(f.stem); sub != nil {
			modules = append(modules, &sub.Module)
		}
	}
	return modules
}

// Aliasing implements catalog.Searcher. It searches the text of the files, and describes no class.
func (m *module) Aliasing() map[string][]*catalog.Module {
	return m.reader.search.aliases.Get(func() map[string][]*catalog.Module {
		files := m.reader.memberFiles()
		tokens := make([][]string, len(files))
		parallel.For(len(files), func(i int) { tokens[i] = files[i].aliases() })
		byToken := map[string][]*catalog.Module{}
		for i, f := range files {
			for _, token := range tokens[i] {
				if sub := f.folder.submodule(f.stem); sub != nil {
					byToken[token] = append(byToken[token], &sub.Module)
				}
			}
		}
		return byToken
	})
}

func (f memberFile) aliases() (tokens []string) {
	if strings.HasPrefix(f.stem, "get_") {
		return nil
	}
	const lead = `Alias(type_="`
	f.withText(func(text string) {
		for _, rest, ok := strings.Cut(text, lead); ok; _, rest, ok = strings.Cut(rest, lead) {
			token, _, _ := strings.Cut(rest, `"`)
			tokens = append(tokens, strings.Clone(token))
		}
	})
	return tokens
}
