package upgradeimpact

import (
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// confidence is how sure it is that a name should become its successor.
type confidence uint8

const (
	stays confidence = iota
	probable
	certain
)

// site is a place that names a member which is affected: an expression, or else an import's alias.
type site struct {
	mention
	alias      *syntax.Alias
	name       syntax.Ident
	member     catalog.Member
	effect     upgrade.Effect
	confidence confidence
}

// scanNames finds the modules, resources, functions, classes and enum members that are gone, moved, renamed
// or deprecated, in imports, expressions and quoted types.
func (s *scan) scanNames() {
	s.imported, s.secondHand = map[catalog.Member]bool{}, map[*syntax.Alias]*impact{}
	var sites []*site
	for _, stmt := range s.uses.Imports {
		for _, alias := range stmt.Names {
			if m := s.importedBy(alias); m != nil {
				sites = s.addSite(sites, &site{mention: mention{at: alias}, alias: alias, name: alias.Path[len(alias.Path)-1], member: m})
			}
		}
	}
	for _, m := range s.mentions {
		name, _ := lastName(m.expr)
		if v, ok := m.value.(eval.EnumMember); ok {
			if effect, changed := s.diff.OfEnumMember(v.Enum, v.Name, s.locate(m.expr)); changed && name.Text == v.Name {
				s.report(name.Span, effect).rename(effect.To)
			}
		} else if !s.isPartOfChangedName(m) {
			sites = s.addSite(sites, &site{mention: m, name: name, member: memberOf(m.value)})
		}
	}
	for _, e := range s.uses.Reads {
		if attribute, ok := e.(*syntax.Attribute); ok {
			s.scanSetting(attribute)
			s.scanArgsField(attribute)
		}
	}
	holdArguments(sites)
	s.reportSites(sites)
}

func (s *scan) locate(e syntax.Expr) model.Location {
	return model.Location{Path: s.r.Source().Path, Span: e.Range()}
}

// addSite adds n if its member is affected, and a name of the program's own only if an import gives it that.
func (s *scan) addSite(sites []*site, n *site) []*site {
	var at model.Location
	if n.expr != nil {
		at = s.locate(n.expr)
	}
	var changed bool
	if n.effect, changed = s.diff.OfMemberAt(n.member, at); !changed || n.effect.Breaking && s.uses.IsGuarded(n.at, n.name.Text) {
		return sites
	}
	switch direct := s.isDirect(n); {
	case !direct && n.name.Text != n.member.Declared().Name:
		return sites
	case !direct:
		found := s.report(n.name.Span, n.effect)
		if found.isName = true; n.effect.Next != nil && !s.mayBeOfSDK(n) {
			found.passedOn = n.member
		}
		if n.alias != nil {
			s.secondHand[n.alias] = found
		}
		return sites
	case n.effect.Next == nil || s.isSilenced(n.name.Span, n.effect):
	case n.effect.Certain:
		n.confidence = certain
	default:
		n.confidence = probable
	}
	if n.effect.Next != nil {
		s.imported[n.member] = true
	}
	return append(sites, n)
}

// isDirect reports whether a site takes its name from the SDK, and not from a variable or another file of the program.
func (s *scan) isDirect(n *site) bool {
	switch e := n.expr.(type) {
	case *syntax.Attribute:
		return memberOf(s.valueOf(e.Value, scopeNode(e.Value, n.mention))) != nil
	case *syntax.Name:
		binds := s.r.Source().BindingAt(e.Text, n.at).Binds
		if len(binds) == 0 {
			return slices.ContainsFunc(s.r.Source().StarImports(), func(star *syntax.Import) bool {
				module, _ := only(s.r.ImportedModule(star)).(*catalog.Module)
				return module != nil && module.Lookup(e.Text) == n.member
			})
		}
		return lists.All(binds, s.isFromSDK)
	}
	return s.isFromSDK(n.alias)
}

// mayBeOfSDK reports whether a site is an attribute of what may be a module of the SDK, which no other file can mend.
func (s *scan) mayBeOfSDK(n *site) bool {
	e, ok := n.expr.(*syntax.Attribute)
	return ok && n.expr == n.at && slices.ContainsFunc(s.r.Values(e.Value), func(v eval.Value) bool { return memberOf(v) != nil })
}

// scopeNode returns the node of the tree at which part, which is in the expression of m, stands.
func scopeNode(part syntax.Expr, m mention) syntax.Node {
	if syntax.Node(m.expr) == m.at {
		return part
	}
	return m.at
}

// isPartOfChangedName reports whether m is the module in module.Class, and the class is reported.
func (s *scan) isPartOfChangedName(m mention) bool {
	parent, ok := m.expr.Parent().(*syntax.Attribute)
	if _, isModule := memberOf(m.value).(*catalog.Module); !ok || !isModule {
		return false
	}
	inner := memberOf(s.valueOf(parent, scopeNode(parent, m)))
	if inner == nil {
		return false
	}
	e, _ := s.diff.OfMemberAt(inner, s.locate(parent))
	return e.Breaking
}

// holdArguments makes the classes in the call of a resource or function as sure to move as that is.
func holdArguments(sites []*site) {
	for _, callee := range sites {
		call, ok := callee.at.Parent().(*syntax.Call)
		if !ok || callee.confidence == certain || callee.effect.Kind != upgrade.ResourceMoved && callee.effect.Kind != upgrade.FunctionMoved {
			continue
		}
		for _, n := range sites {
			if n.effect.Kind == upgrade.ClassRenamed && call.Covers(n.name.Span) {
				n.confidence = min(n.confidence, callee.confidence)
			}
		}
	}
}

// reportSites reports each site with its fix. Where an import is mended, the name that it binds needs no other word.
func (s *scan) reportSites(sites []*site) {
	plans := map[confidence]*plan{probable: s.plan(sites, probable)}
	if plans[certain] = plans[probable]; !s.unsafe && slices.ContainsFunc(sites, func(n *site) bool { return n.confidence == probable }) {
		plans[certain] = s.plan(sites, certain)
	}
	for _, n := range sites {
		edits, sure := plans[certain].editsFor(n)
		if edits == nil {
			edits, sure = plans[probable].editsFor(n)
		}
		span, effect := n.name.Span, n.effect
		switch {
		case n.alias == nil && n.name.Text != n.member.Declared().Name && !plans[probable].rewrites(n):
			continue
		case n.alias != nil && effect.Kind == upgrade.NewlyDeprecated:
			continue
		case n.alias != nil && edits != nil && n.confidence != certain && effect.Kind != upgrade.NameRemoved:
			effect.Advice = "Import what its uses become."
		case n.alias != nil && effect.Kind != upgrade.ClassRenamed && !effect.Breaking && edits == nil:
			continue // it still works, and its uses are reported
		}
		found := s.report(span, effect)
		if found.isName = true; edits != nil {
			title := "Change the import"
			if n.alias == nil {
				title = "Change to " + strconv.Quote(plans[probable].spellings[n])
			}
			found.offer(title, sure == certain, edits...)
		}
	}
	for alias, found := range s.secondHand {
		if change := plans[certain].statements[statementOf(alias)]; change != nil && change.sure[alias] != stays {
			found.offer("Change the import", change.sure[alias] == certain, change.edits(s.r.Source().Tree)...)
		}
	}
	for _, stmt := range s.uses.Imports {
		s.scanModuleOf(stmt, sites)
	}
}

// scanModuleOf finds "from module import name" where the module is gone, and no finding on a name says so.
func (s *scan) scanModuleOf(stmt *syntax.Import, sites []*site) {
	if !stmt.From || len(stmt.Module) == 0 || slices.ContainsFunc(sites, func(n *site) bool { return n.alias != nil && statementOf(n.alias) == stmt }) {
		return
	}
	last := stmt.Module[len(stmt.Module)-1]
	if m := only(s.r.ImportedModule(stmt)); m != nil {
		if e, changed := s.diff.OfMember(m); changed && !s.uses.IsGuarded(stmt, last.Text) {
			s.report(last.Span, e)
		}
	}
}

// scanSetting finds provider.config.name.
func (s *scan) scanSetting(e *syntax.Attribute) {
	if module, ok := memberOf(s.r.Value(e.Value)).(*catalog.Module); !ok || module.Package != s.diff.Old || module.Path != "config" {
		return
	}
	for _, effect := range s.diff.OfProperty(e.Attr.Text, s.diff.Old.Config()) {
		switch {
		case effect.Kind == upgrade.SettingRemoved || effect.Kind == upgrade.SettingRenamed || effect.Kind == upgrade.NewlyDeprecated:
			s.report(e.Attr.Span, effect).rename(effect.To)
		case effect.Retypes() && effect.To != "":
			effect.Advice = "Read " + strconv.Quote(effect.To) + ", and adapt the code that uses it."
			s.report(e.Attr.Span, effect)
		}
	}
}
