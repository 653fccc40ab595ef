package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

type module struct {
	imports.Module
	Source *index.Source // nil for a folder without __init__.py
	stars  set           // the libraries that it imports all names of
}

func (ev *evaluator) importFile(s *index.Source) set {
	return ev.importModule(imports.ModuleOf(s.Path), nil)
}

// importModule runs a module unless that has been done, and returns it. at may be nil for the entry point.
func (ev *evaluator) importModule(m imports.Module, at syntax.Node) set {
	if sdk := ev.program.imports.SDK(m); sdk != nil && at != nil {
		return set{Member{sdk.Root}}
	}
	c := ev.modules[m.Path]
	if c == nil {
		c = &cell{content: content{flags: absent}}
		ev.modules[m.Path] = c
	}
	if loaded := ev.current(c).vals; len(loaded) > 0 {
		if o := loaded[0].(*object); ev.region != nil && ev.region.modules[o] != 0 && ev.region.modules[o] != ev.region.pass {
			ev.runModule(o)
		}
		return loaded
	}
	source := ev.program.source(m.File)
	if source != nil {
		at = source.Tree
	}
	// A module is made once, however often the import runs.
	loop, summaries, context := ev.loop, ev.summaries, ev.context
	if ev.loop, ev.context = nil, nil; ev.region == nil {
		ev.summaries = nil
	}
	o, _ := ev.allocate(moduleKind, UserModule{m.Path, source}, at)
	o.module = &module{Module: m, Source: source}
	if ev.main == nil {
		ev.main = o
	}
	ev.set(c, content{vals: set{o}})
	if source != nil {
		o.file = ev.fileOf(source)
		ev.runModule(o)
	}
	ev.loop, ev.summaries, ev.context = loop, summaries, context
	return set{o}
}

func (ev *evaluator) runModule(o *object) {
	outer, before, source := ev.place, ev.state, o.module.Source
	if ev.region != nil {
		ev.region.modules[o] = ev.region.pass
	}
	ev.context, ev.exits, ev.within, ev.repeated = nil, &exits{}, nil, ev.region != nil
	ev.allowance, ev.deploying = 0, false
	if !o.file.reachesPulumi {
		ev.allow(plainAllowance)
	} else if source == ev.job.source && ev.policy.top > 0 {
		ev.allow(ev.policy.top)
	}
	if p := ev.program.preview; p != nil && ev.job.traced == nil && source != ev.job.source {
		ev.silent = source.Path != p.path && ev.job.source.Path == p.path || ev.silent
	}
	ev.frame = ev.newFrame(source.Tree, source.Globals(), o.file, nil)
	ev.frame.shared = o
	ev.result.model.WritesFiles = ev.result.model.WritesFiles || mayWriteFiles(source.Calls())
	if ev.block(source.Tree.Body); !ev.reachable() {
		ev.neverReturns(before)
	}
	ev.place, ev.when = outer, before.when
}

func (ev *evaluator) importStatement(s *syntax.Import) {
	for _, alias := range s.Names {
		i, ok := index.ImportOf(alias)
		switch {
		case !ok:
			ev.bind(alias, unknown)
		case !s.From:
			top, last := ev.importPath(i, alias)
			if alias.As.Text != "" {
				top = last
			}
			ev.bind(alias, top)
		case i.Name == "*":
			_, from := ev.importPath(i, alias)
			ev.importAll(from, alias)
		default:
			_, from := ev.importPath(i, alias)
			ev.bind(alias, ev.attributes(from, i.Name, alias))
		}
	}
}

// importPath imports each module of a dotted path, and returns the first and the last.
func (ev *evaluator) importPath(i index.Import, at syntax.Node) (first, last set) {
	from, rest := ev.frame.file.source.Path, i.Module
	switch {
	case i.Level > 0:
		first = ev.importModule(ev.program.imports.Relative(from, i.Level), at)
	case rest[0] == "__main__":
		first, rest = set{ev.main}, rest[1:]
	default:
		first, rest = each(ev.program.topValues(from, i), func(v Value) set {
			if m, ok := v.(UserModule); ok {
				return ev.importModule(m.module(), at)
			}
			return set{v}
		}), rest[1:]
	}
	last = first
	for _, name := range rest {
		last = each(last, func(v Value) set {
			if o, ok := v.(*object); ok {
				return ev.importModule(ev.program.imports.Submodule(o.module.Module, name), at)
			}
			return librarySubmodule(v, name)
		})
	}
	return first, last
}

func (ev *evaluator) moduleAttribute(o *object, name string, at syntax.Node) set {
	found := ev.lookup(o, name)
	if len(found.vals) > 0 {
		return ev.withOutsideStores(o, name, found.vals)
	}
	if starred := ev.starred(o, name); starred != nil {
		return starred
	}
	if o.module.IsPackage() {
		sub := ev.program.imports.Submodule(o.module.Module, name)
		if _, isImport := at.(*syntax.Alias); sub.File != "" || ev.modules[sub.Path] != nil {
			return ev.importModule(sub, at)
		} else if isImport && len(ev.lookup(o, "__getattr__").vals) == 0 {
			return union(ev.importModule(sub, at), unknown)
		}
	}
	if hook := ev.lookup(o, "__getattr__").vals; len(hook) > 0 {
		return ev.callAny(hook, callWith(at, str(name, nil)))
	}
	if o.module.Source == nil {
		return unknown
	}
	return ev.withOutsideStores(o, name, nil)
}

// importAll is "from m import *".
func (ev *evaluator) importAll(from set, at syntax.Node) {
	globals := ev.globals()
	ev.choose(from, at, func(v Value) set {
		o, ok := v.(*object)
		if !ok {
			globals.module.stars = union(globals.module.stars, set{v})
			return nil
		}
		globals.module.stars = union(globals.module.stars, o.module.stars)
		for _, it := range ev.publicNames(o, at) {
			ev.put(globals, it, false)
		}
		return nil
	})
}

// publicNames returns the variables of a module that "*" imports. Without a plain __all__ any may be among them.
func (ev *evaluator) publicNames(o *object, at syntax.Node) []item {
	all := ev.lookup(o, "__all__").vals
	if len(all) == 0 {
		return slices.DeleteFunc(ev.items(o), func(it item) bool { return strings.HasPrefix(it.key, "_") })
	}
	var items []item
	for _, it := range ev.iterate(all, at) {
		name, known := constantString(it.vals)
		if !known {
			for _, any := range ev.items(o) {
				any.optional = true
				items = append(items, any)
			}
			break
		}
		items = append(items, item{slot{key: name, keyed: true}, ev.moduleAttribute(o, name, at), it.optional})
	}
	return items
}

// starred returns what the libraries that a module imports all names of have under name, or nil.
func (ev *evaluator) starred(o *object, name string) set {
	return each(o.module.stars, func(v Value) set { return starMember(v, name) })
}

// loadedModules is sys.modules[key].
func (ev *evaluator) loadedModules(keys set, at syntax.Node) set {
	s, _ := only[scalar](keys)
	if s.known() && s.text != "" {
		_, last := ev.importPath(index.Import{Module: strings.Split(s.text, ".")}, at)
		return last
	}
	if path, ok := strings.CutPrefix(strings.Trim(s.text, gap), "__name__:"); ok && ev.modules[path] != nil {
		return ev.current(ev.modules[path]).vals
	}
	all := builder{list: unknown}
	for _, f := range ev.order {
		if c := ev.modules[imports.ModuleOf(f.source.Path).Path]; c != nil {
			all.addSet(ev.current(c).vals)
		}
	}
	return all.list
}

// importDynamically is import_module, and the functions that load a file. It reports false for another call.
func (ev *evaluator) importDynamically(c call) (set, bool) {
	if c.node() == nil {
		return nil, false
	}
	source := ev.program.SourceOf(c.at)
	lookup, ok := source.LookupAt(c.node())
	if !ok {
		return nil, false
	}
	direct := !lookup.ByPath && syntax.LastName(c.node().Func) != "run_module" && syntax.LastName(c.node().Func) != "__import__"
	if named, ok := ev.namedImports(c); ok && direct {
		return ev.choose(named, c.at, func(v Value) set {
			name := v.(scalar).text
			dotted := strings.TrimLeft(name, ".")
			_, last := ev.importPath(index.Import{Level: len(name) - len(dotted), Module: strings.FieldsFunc(dotted, func(r rune) bool { return r == '.' })}, c.at)
			return last
		}), true
	}
	paths, complete := ev.program.imports.Loads(source.Path, lookup)
	if !complete && !ev.hypothetical && ev.dead == 0 && ev.unfollowed == nil {
		ev.unfollowed, ev.unchecked = c.at, cmp.Or(ev.unchecked, c.at)
	}
	found := builder{list: unknown}
	for _, path := range paths {
		// Any number of them may be imported, in any order.
		before := ev.save()
		ev.when = before.when.sometimes(c.at)
		found.addSet(ev.importModule(imports.ModuleOf(path), c.at))
		ev.dead = before.dead
		ev.join(before, ev.state)
		ev.when = before.when
	}
	if !direct {
		ev.escape(found.list, c.at)
	}
	return found.list, true
}

// namedImports returns the names that import_module is given, if all are known, as an import statement would spell them.
func (ev *evaluator) namedImports(c call) (names set, ok bool) {
	own := ev.globals().module
	anchors := []string{symbolic("__package__:" + own.Path)}
	if own.IsPackage() {
		anchors = append(anchors, symbolic("__name__:"+own.Path))
	}
	anchor, _ := only[scalar](c.arg(1, "package"))
	for _, v := range c.arg(0, "name") {
		s, _ := v.(scalar)
		isRelative := strings.HasPrefix(s.text, ".")
		for _, prefix := range anchors {
			s.text = strings.TrimPrefix(s.text, prefix)
		}
		if s.kind != model.String || !s.known() || s.text == "" || isRelative && !slices.Contains(anchors, anchor.text) {
			return nil, false
		}
		names = append(names, s)
	}
	return names, names != nil
}
