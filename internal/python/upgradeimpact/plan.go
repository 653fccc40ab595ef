package upgradeimpact

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// plan is the edits that give the sites of one file their new names, with the imports that these need.
type plan struct {
	*scan
	source *index.Source
	least  confidence // of the sites that change

	byRoot    map[text.Span]*site // the sites that change, by the first name of their expression
	spellings map[*site]string
	edits     map[*site][]text.Edit
	// tied has the import statements that change along with a site.
	tied       map[*site][]*importChange
	statements map[*syntax.Import]*importChange
	released   map[text.Span]*site // the reads of names that go away
	wanted     map[*syntax.Alias]bool
	bound      map[string]string      // the dotted name behind each name that a new import binds
	modules    map[string][]newImport // by their dotted names
}

// newImport is a module that a change imports, under a local name.
type newImport struct {
	change *importChange
	local  string
}

func (s *scan) plan(sites []*site, least confidence) *plan {
	p := &plan{
		scan: s, source: s.r.Source(), least: least, byRoot: map[text.Span]*site{}, spellings: map[*site]string{},
		edits: map[*site][]text.Edit{}, tied: map[*site][]*importChange{}, statements: map[*syntax.Import]*importChange{},
		released: map[text.Span]*site{}, wanted: map[*syntax.Alias]bool{}, bound: map[string]string{}, modules: map[string][]newImport{},
	}
	imports := map[*syntax.Alias]*site{}
	for _, n := range sites {
		if n.alias != nil {
			imports[n.alias] = n
		}
	}
	var changing []*site
	for _, n := range sites {
		if n.alias != nil || n.confidence < least || syntax.RootName(n.expr) == nil {
			continue
		}
		// A comment on an import holds all that it binds.
		if !slices.ContainsFunc(p.aliasesOf(n), func(a *syntax.Alias) bool {
			return imports[a] != nil && s.isSilenced(imports[a].name.Span, imports[a].effect)
		}) {
			changing, p.byRoot[syntax.RootName(n.expr).Span] = append(changing, n), n
		}
	}
	p.eachAlias(func(alias *syntax.Alias) { p.retarget(alias, imports[alias]) })
	for _, n := range changing {
		if p.spellings[n] == "" {
			p.qualify(n)
		}
	}
	p.eachAlias(func(alias *syntax.Alias) { p.dropIfUnused(alias, imports[alias], changing) })
	return p
}

func (p *plan) eachAlias(visit func(*syntax.Alias)) {
	for _, stmt := range p.uses.Imports {
		for _, alias := range stmt.Names {
			if p.importedBy(alias) != nil {
				visit(alias)
			}
		}
	}
}

// editsFor returns the fix of a site, or nil, and how sure the least sure part of it is.
func (p *plan) editsFor(n *site) (edits []text.Edit, sure confidence) {
	edits, sure = slices.Clone(p.edits[n]), n.confidence
	if n.alias != nil {
		sure = certain
	}
	for _, change := range p.tied[n] {
		if edits = append(edits, change.edits(p.source.Tree)...); n.alias != nil {
			sure = min(sure, change.sure[n.alias])
		}
	}
	return edits, sure
}

// rewrites reports whether the text of a site changes.
func (p *plan) rewrites(n *site) bool { return len(p.edits[n]) > 0 }

// aliasesOf returns the imports that bind the first name of a site, if nothing else does.
func (p *plan) aliasesOf(n *site) (aliases []*syntax.Alias) {
	for _, bind := range p.source.BindingAt(syntax.RootName(n.expr).Text, n.at).Binds {
		alias, ok := bind.(*syntax.Alias)
		if !ok {
			return nil
		}
		aliases = append(aliases, alias)
	}
	return aliases
}

// readsOf returns where the name that an import binds is read, quoted types included.
func (p *plan) readsOf(alias *syntax.Alias) (reads []text.Span) {
	for _, read := range p.source.Binding(alias).Reads {
		reads = append(reads, read.Span)
	}
	for _, m := range p.quoted {
		if name := m.expr.(*syntax.Name); slices.Contains(p.source.BindingAt(name.Text, m.at).Binds, syntax.Node(alias)) {
			reads = append(reads, name.Span)
		}
	}
	return reads
}

// isPinned reports whether the name that an import binds may be read in a way that no edit here reaches.
func (p *plan) isPinned(alias *syntax.Alias) bool {
	b := p.source.Binding(alias)
	return b.Exposed || b.Deleted || b.TopLevel && p.r.IsExported(p.source, syntax.BoundName(alias))
}

func (p *plan) change(stmt *syntax.Import) *importChange {
	if p.statements[stmt] == nil {
		p.statements[stmt] = &importChange{stmt: stmt, sure: map[*syntax.Alias]confidence{}}
	}
	return p.statements[stmt]
}

// drop takes an alias out of its import, as a part of the fixes of the sites. One of them may be nil.
func (p *plan) drop(alias *syntax.Alias, sites ...*site) *importChange {
	change := p.change(statementOf(alias))
	change.sure[alias] = certain
	for _, n := range sites {
		if n == nil {
			continue
		}
		if p.tie(n, change); n.alias == nil || len(sites) == 1 {
			change.sure[alias] = min(change.sure[alias], n.confidence)
		}
	}
	return change
}

func (p *plan) tie(n *site, change *importChange) {
	if !slices.Contains(p.tied[n], change) {
		p.tied[n] = append(p.tied[n], change)
	}
}

// write puts a text in place of the end of a site, from an offset on.
func (p *plan) write(n *site, from int, with string) {
	span := text.Span{Start: from, End: n.expr.Range().End}
	if p.spellings[n] = strings.TrimPrefix(with, "."); p.source.Tree.Source[span.Start:span.End] != with {
		p.edits[n] = append(p.edits[n], text.Edit{Span: span, Text: with})
	}
}

// retarget makes an import bind the successor of what it binds, if all its reads want the same. own is the import's
// site, or nil. A module keeps a name that the program gave it; without one, qualify does better.
func (p *plan) retarget(alias *syntax.Alias, own *site) {
	_, isModule := p.importedBy(alias).(*catalog.Module)
	local := syntax.BoundName(alias)
	renamed := alias.As.Text != "" && local != alias.Path[len(alias.Path)-1].Text
	if !p.isFromSDK(alias) || isModule && (!renamed || p.isPinned(alias)) || len(p.source.Binding(alias).Binds) != 1 {
		return
	}
	var next catalog.Member
	if own != nil && own.confidence >= p.least {
		next = own.effect.Next
	}
	var sites []*site
	for i, read := range p.readsOf(alias) {
		n := p.byRoot[read]
		if n == nil {
			return
		}
		wanted := n.effect.Next
		if attribute, ok := n.expr.(*syntax.Attribute); isModule && ok && attribute.Value.Range() == read {
			wanted = wanted.Declared().Module
		} else if n.expr.Range() != read {
			return
		}
		if (i > 0 || p.isPinned(alias)) && wanted != next {
			return
		}
		next, sites = wanted, append(sites, n)
	}
	if next == nil {
		return
	}
	if name := next.Declared().Name; !renamed && !p.isPinned(alias) && (name == local || p.canBind(name, dottedName(next), alias, sites)) {
		local = name
	}
	change := p.drop(alias, append(sites, own)...)
	if p.bound[local] = dottedName(next); p.existingImport(dottedName(next), local, alias, statementOf(alias)) == nil {
		change.add(importOf(next, local, !statementOf(alias).From))
	}
	for _, n := range sites {
		if isModule {
			p.write(n, n.name.Start, n.effect.Next.Declared().Name)
		} else {
			p.write(n, n.name.Start, local)
		}
	}
}

// canBind reports whether name is free to stand for a dotted name at a node and at the sites, or already does.
func (p *plan) canBind(name, dotted string, at syntax.Node, sites []*site) bool {
	if other, taken := p.bound[name]; taken && other != dotted {
		return false
	}
	places := []syntax.Node{at}
	for _, n := range sites {
		places = append(places, n.at)
	}
	return lists.All(places, func(place syntax.Node) bool {
		b := p.source.BindingAt(name, place)
		return len(b.Binds)+len(b.Reads) == 0 || lists.All(b.Binds, func(bind syntax.Node) bool {
			alias, ok := bind.(*syntax.Alias)
			return ok && dottedImport(alias) == dotted && p.stays(alias)
		})
	})
}

// stays reports whether an import stands for the same name in the new version.
func (p *plan) stays(alias *syntax.Alias) bool {
	m := p.importedBy(alias)
	if m == nil {
		return true // it is written for the new version
	}
	_, changed := p.diff.OfMember(m)
	return !changed
}

// existingImport returns the import that gives a dotted name a local one by the time of a node, or in the block of a
// statement, which may be nil. It returns nil if there is none. An empty local name stands for any.
func (p *plan) existingImport(dotted, local string, at syntax.Node, beside *syntax.Import) *syntax.Alias {
	for _, stmt := range p.uses.Imports {
		for _, alias := range stmt.Names {
			if dottedImport(alias) != dotted || local != "" && syntax.BoundName(alias) != local || !p.stays(alias) || p.change(stmt).sure[alias] != stays {
				continue
			}
			binds := p.source.BindingAt(syntax.BoundName(alias), at).Binds
			if len(binds) == 1 && binds[0] == syntax.Node(alias) && (syntax.AlwaysBefore(alias, at) || beside != nil && isAmongImports(stmt, beside)) {
				p.wanted[alias] = true
				return alias
			}
		}
	}
	return nil
}

// isAmongImports reports whether only imports part two statements of one block.
func isAmongImports(a, b *syntax.Import) bool {
	block := syntax.BlockOf(a)
	i, j := slices.Index(block, syntax.Stmt(a)), slices.Index(block, syntax.Stmt(b))
	return j >= 0 && lists.All(block[min(i, j):max(i, j)+1], func(stmt syntax.Stmt) bool {
		_, ok := stmt.(*syntax.Import)
		return ok
	})
}

// qualify spells the successor at a site through a module: one that is on the site's own way, or else one that is imported.
func (p *plan) qualify(n *site) {
	next := n.effect.Next
	dotted := dottedName(next)
	for e, ok := n.expr.(*syntax.Attribute); ok; e, ok = e.Value.(*syntax.Attribute) {
		module, _ := memberOf(p.valueOf(e.Value, scopeNode(e.Value, n.mention))).(*catalog.Module)
		if module == nil {
			break
		}
		if rest, within := strings.CutPrefix(dotted, dottedName(module)+"."); within {
			p.write(n, e.Attr.Start, rest)
			return
		}
	}
	home := next.Declared().Module
	if home.Name == "outputs" {
		home = home.Module
	}
	root := syntax.RootName(n.expr)
	p.released[root.Span] = n
	p.write(n, root.Start, p.importModule(home, n)+strings.TrimPrefix(dotted, dottedName(home)))
}

// importModule returns the name of a module at a site, and imports it beside the site's own import if need be.
func (p *plan) importModule(module *catalog.Module, n *site) string {
	var beside *syntax.Import
	if aliases := p.aliasesOf(n); len(aliases) == 1 {
		beside = statementOf(aliases[0])
	}
	dotted := dottedName(module)
	if alias := p.existingImport(dotted, "", n.at, beside); alias != nil {
		return syntax.BoundName(alias)
	}
	isFree := func(local string) bool {
		return p.canBind(local, dotted, n.at, nil) && len(p.source.BindingAt(local, n.at).Binds) == 0
	}
	for _, made := range p.modules[dotted] {
		_, topLevel := made.change.stmt.Parent().(*syntax.Module)
		if topLevel && isFree(made.local) && syntax.AlwaysBefore(made.change.stmt.Names[0], n.at) {
			p.tie(n, made.change)
			return made.local
		}
	}
	local := dotted[strings.LastIndex(dotted, ".")+1:]
	if !isFree(local) {
		local = strings.TrimPrefix(module.Package.Import, "pulumi_") + "_" + local
	}
	for !isFree(local) {
		local += "_"
	}
	p.bound[local] = dotted
	if beside == nil {
		wanted := importOf(module, local, false)
		p.edits[n] = append(p.edits[n], syntax.AddImport(p.source.Tree, statementText(wanted.from, []string{wanted.text()}), n.at))
		return local
	}
	p.change(beside).add(importOf(module, local, !beside.From))
	p.tie(n, p.change(beside))
	p.modules[dotted] = append(p.modules[dotted], newImport{p.change(beside), local})
	return local
}

// dropIfUnused takes out an import that only the changing sites read. own is the import's site, or nil.
func (p *plan) dropIfUnused(alias *syntax.Alias, own *site, changing []*site) {
	stmt := statementOf(alias)
	change := p.change(stmt)
	if module, ok := p.importedBy(alias).(*catalog.Module); ok && own != nil && !stmt.From && alias.As.Text == "" {
		// "import a.b" binds a, through which the sites go on.
		for _, n := range changing {
			isWritten := strings.HasPrefix(p.source.Tree.Text(n.expr), p.source.Tree.Text(alias)+".")
			if (isWritten || strings.HasPrefix(dottedName(n.member), dottedName(module)+".")) && slices.Contains(p.aliasesOf(n), alias) {
				p.drop(alias, own, n).add(wish{name: dottedName(n.effect.Next.Declared().Module)})
			}
		}
		return
	}
	sites := []*site{own}
	for _, read := range p.readsOf(alias) {
		if p.released[read] == nil {
			return
		}
		sites = append(sites, p.released[read])
	}
	// To import a module of the program may deploy something.
	isLast := !p.isFromSDK(alias) && len(change.sure) == len(stmt.Names)-1
	if len(sites) > 1 && !p.wanted[alias] && !p.isPinned(alias) && !isLast {
		p.drop(alias, sites...)
	}
}

// dottedName returns the absolute name of a member in Python.
func dottedName(m catalog.Member) string {
	pkg := catalog.PackageOf(m)
	return pkg.Import + strings.TrimPrefix(catalog.QualifiedName(m), pkg.Name)
}

// dottedImport returns the absolute name of what an import binds, or "" for a relative one.
func dottedImport(alias *syntax.Alias) string {
	switch stmt := statementOf(alias); {
	case stmt.Level > 0 || len(alias.Path) == 0:
		return ""
	case !stmt.From && alias.As.Text == "":
		return alias.Path[0].Text
	default:
		return strings.Join(syntax.Texts(slices.Concat(stmt.Module, alias.Path)), ".")
	}
}
