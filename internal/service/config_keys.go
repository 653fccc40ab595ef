package service

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/config"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// configKeys are the keys of the configuration, in reads and in YAML files.
var configKeys = nameKind{at: configKeyAt, complete: completeConfigKey}

// configKey is a key of one project.
type configKey struct {
	project *configProject
	key     stack.Key
}

func (k configKey) symbol() stack.Symbol { return stack.Symbol{Project: k.project.Project, Key: k.key} }

func configKeyAt(d *Document, offset int) *ownName {
	find := readKeyAt
	if d.file.IsStack() {
		find = settingKeyAt
	}
	span, keys, found := find(d, offset)
	if !found {
		return nil
	}
	x := configOf(d.whole().file)
	plan := sync.OnceValues(func() (*configRename, error) { return x.planRename(keys) })
	return &ownName{
		span: span,
		hover: func(plain bool) string {
			symbols := make([]stack.Symbol, len(keys))
			for i, k := range keys {
				symbols[i] = k.symbol()
			}
			return stack.Describe(symbols, plain)
		},
		definitions: func() []Place { return settingsOf(keys) },
		uses:        func() []Place { return x.usesOf(keys) },
		refusal: func() error {
			_, err := plan()
			return err
		},
		rename: func(to string) (map[string][]text.Edit, error) {
			r, _ := plan()
			return r.edits(to)
		},
	}
}

// isPlainlyConfigKey reports whether offset is in the key of a read, so that it is not worth following the string to an SDK.
func (d *Document) isPlainlyConfigKey(offset int) bool {
	n, isText := config.KeyNodeAt(d.file.Source, offset).(*syntax.Str)
	return isText && config.LooksLikeKey(n) && readsAt(d.file, n) != nil
}

// providerSettingAt is configKeyAt for a place that an SDK has an answer for. It adds to that only if a file sets the key.
func (d *Document) providerSettingAt(offset int) *ownName {
	if !d.file.IsStack() {
		if _, isSetting := config.KeyNodeAt(d.file.Source, offset).(*syntax.Attribute); !isSetting {
			return nil
		}
	}
	if name := configKeyAt(d, offset); name != nil && len(name.definitions()) > 0 {
		return name
	}
	return nil
}

func settingKeyAt(d *Document, offset int) (span text.Span, keys []configKey, found bool) {
	for _, p := range configOf(d.whole().file).projectsAt(d.file.Path) {
		if s := p.SettingAt(d.file.Path, offset); s != nil {
			if span = s.NameSpan(); !span.Contains(offset) {
				span = s.At.Span
			}
			keys = append(keys, configKey{p, s.Key})
		}
	}
	return span, keys, keys != nil
}

func readKeyAt(d *Document, offset int) (span text.Span, keys []configKey, found bool) {
	n := config.KeyNodeAt(d.file.Source, offset)
	if n == nil || !config.IsConstant(n) && !config.LooksLikeKey(n) && readsAt(d.file, n) == nil {
		return span, nil, false
	}
	for _, r := range readsAt(d.whole().file, n) {
		span, _ = config.NameSpan(r.KeyAt, r.Key.Name)
		found = true
	}
	if found {
		keys = configOf(d.whole().file).keysAt(d.whole().file, n)
	}
	return span, keys, found
}

// readsAt returns the reads whose key is written at n, as of no project.
func readsAt(f *workspace.File, n syntax.Node) (reads []stack.Read) {
	for _, m := range readersIn(f) {
		reads = append(reads, writtenAt(m, "", n)...)
	}
	return reads
}

func writtenAt(m *model.Program, project string, n syntax.Node) (reads []stack.Read) {
	for _, c := range m.Config {
		if slices.ContainsFunc(c.Key.Cases(), func(v *model.Value) bool { return v.At.Node == any(n) }) {
			reads = append(reads, stack.CasesOf(c, project)...)
		}
	}
	return slices.DeleteFunc(reads, func(r stack.Read) bool { return r.KeyAt.Node != any(n) })
}

// keysAt returns the keys that are written at n, in each project that runs it. Code that none runs is taken for
// a part of the projects around it.
func (x *configIndex) keysAt(f *workspace.File, n syntax.Node) (keys []configKey) {
	add := func(m *model.Program, projects []*configProject) {
		for _, p := range projects {
			for _, r := range writtenAt(m, p.Name, n) {
				for _, s := range p.SymbolsOf(r) {
					if k := (configKey{p, s.Key}); !slices.Contains(keys, k) {
						keys = append(keys, k)
					}
				}
			}
		}
	}
	for _, m := range readersIn(f) {
		add(m, x.projectsOf([]*model.Program{m}))
	}
	if keys == nil {
		for _, m := range readersIn(f) {
			add(m, x.projectsAround(f))
		}
	}
	return keys
}

// projectsAround returns the projects that import a Python file, or else the one in whose folder it lies. It
// evaluates nothing.
func (x *configIndex) projectsAround(f *workspace.File) []*configProject {
	projects := x.projectsAt(f.Path)
	if len(projects) == 0 {
		for _, p := range x.all {
			if entry, err := f.Snapshot().File(p.Entry); err == nil && entry.Source != nil && slices.Contains(f.Program.FilesOf(entry.Source), f.Path) {
				projects = append(projects, x.projectsAt(p.File)...)
			}
		}
	}
	if len(projects) == 0 && f.Project.Program != nil {
		return x.projectsAt(f.Project.Program.File)
	}
	return projects
}

func settingsOf(keys []configKey) (places []Place) {
	for _, k := range keys {
		for _, s := range k.project.Settings(k.key) {
			places = append(places, Place{s.At.Path, s.NameSpan()})
		}
	}
	return places
}

func (x *configIndex) usesOf(keys []configKey) (places []Place) {
	add := func(at model.Location, k configKey) {
		span, _ := config.NameSpan(at, k.key.Name)
		places = append(places, Place{at.Path, span})
	}
	for _, k := range keys {
		for _, r := range x.readsOf(k) {
			add(r.KeyAt, k)
		}
		for _, a := range k.symbol().Accesses() {
			if a.Key != "" && a.At.Node != nil {
				add(a.At, k)
			}
		}
	}
	return places
}

// readsOf returns the reads that name a key: those of its program, and those in the project's code that no program runs.
func (x *configIndex) readsOf(k configKey) []stack.Read {
	reads, seen := k.symbol().Among(k.project.Reads()), map[*model.Program]bool{}
	own := x.sourcesOf(k.project)
	for _, s := range own {
		f, err := x.file.Snapshot().File(s.Path)
		if err != nil || config.Spellings(s, k.key.Name) == nil && config.Spellings(s, k.key.String()) == nil {
			continue
		}
		for _, m := range readersIn(f) {
			if seen[m] || len(x.projectsOf([]*model.Program{m})) > 0 {
				continue
			}
			seen[m] = true
			for _, r := range k.symbol().Among(stack.ReadsOf(m, k.project.Name)) {
				// A helper of the project may be called from code that is no part of it.
				isOwn := slices.ContainsFunc(own, func(s *index.Source) bool { return s.Path == r.KeyAt.Path })
				isKnown := slices.ContainsFunc(k.project.Reads(), func(live stack.Read) bool { return live.KeyAt == r.KeyAt })
				if isOwn && !isKnown {
					reads = append(reads, r)
				}
			}
		}
	}
	return reads
}

// sourcesOf returns the files of a project's program, and the other Python files in its folder.
func (x *configIndex) sourcesOf(p *configProject) (sources []*index.Source) {
	if p.program != nil {
		sources = slices.Clone(p.program.Sources())
	}
	folder := filepath.Dir(p.Manifest.Path) + string(filepath.Separator)
	for s := range x.file.RepositorySources() {
		if strings.HasPrefix(s.Path, folder) && !slices.Contains(sources, s) && x.file.Snapshot().Project(s.Path).Program.File == p.Manifest.Path {
			sources = append(sources, s)
		}
	}
	return sources
}

func completeConfigKey(d *Document, offset int) candidates.Result {
	if d.file.IsStack() {
		return candidates.Result{} // stack.Complete has them among the keys of providers
	}
	literal, _ := config.KeyNodeAt(d.file.Source, offset).(*syntax.Str)
	if literal == nil || !literal.Parts[0].Body.Contains(offset) {
		return candidates.Result{}
	}
	reads := readsAt(d.file, literal)
	if reads == nil && config.LooksLikeKey(literal) {
		reads = readsAt(d.whole().file, literal)
	}
	reads = slices.DeleteFunc(reads, func(r stack.Read) bool { return r.Qualified })
	isNamespace := config.IsNamespace(d.file.Program.Resolver(d.file.Source), literal)
	if len(reads) == 0 && !isNamespace {
		return candidates.Result{}
	}
	var items []candidates.Item
	for _, p := range configOf(d.whole().file).projectsAround(d.whole().file) {
		if isNamespace {
			items = append(items, p.Namespaces()...)
		}
		for _, r := range reads {
			items = append(items, p.KeysFor(stack.CasesOf(r.ConfigRead, p.Name)[0])...)
		}
	}
	seen := map[string]bool{}
	items = slices.DeleteFunc(items, func(item candidates.Item) bool {
		repeated := seen[item.Label]
		seen[item.Label] = true
		return repeated || strings.ContainsAny(item.Label, "\"'\\\r\n")
	})
	body := literal.Parts[0].Body
	if literal.Parts[0].Open {
		body.End = offset
	}
	return candidates.Rank(d.Text, text.Span{Start: body.Start, End: offset}, body.End, items)
}
