package upgrade

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// scanNames finds the modules, resources, functions, classes and enum members that are gone, renamed
// or deprecated, in imports and in expressions.
func (s *scan) scanNames() {
	for _, stmt := range s.uses.Imports {
		s.scanImport(stmt)
	}
	for _, e := range s.uses.Reads {
		name, ok := lastName(e)
		if !ok || within(s.doomed, e) {
			continue
		}
		switch v := s.r.Value(e).(type) {
		case eval.Member:
			if !s.isPartOfGoneName(e) {
				s.reportName(e, name, v.Member)
			}
		case eval.EnumMember:
			if p := s.enums[v.Enum]; p != nil && name.Text == v.Name && p.fates[v.Name].kind != "" {
				h := s.report(e, name.Span, p.fates[v.Name], catalog.QualifiedName(v.Enum)+"."+v.Name)
				if to := p.fates[v.Name].to; to != "" {
					h.suggest(name.Span, to)
				}
			}
		}
		if attribute, ok := e.(*syntax.Attribute); ok {
			s.scanSetting(attribute)
		}
	}
}

func lastName(e syntax.Expr) (syntax.Ident, bool) {
	switch e := e.(type) {
	case *syntax.Name:
		return syntax.Ident{Span: e.Span, Text: e.Text}, true
	case *syntax.Attribute:
		return e.Attr, true
	}
	return syntax.Ident{}, false
}

// isPartOfGoneName reports whether e is the module in module.Class, and the class is reported.
func (s *scan) isPartOfGoneName(e syntax.Expr) bool {
	parent, ok := e.Parent().(*syntax.Attribute)
	if !ok {
		return false
	}
	m, ok := s.r.Value(parent).(eval.Member)
	return ok && s.fateOf(m.Member) != nil && s.fateOf(m.Member).breaking
}

func (s *scan) scanImport(stmt *syntax.Import) {
	if stmt.From && len(stmt.Module) > 0 {
		if m, ok := only(s.r.ImportedModule(stmt)); ok && s.reportName(stmt, stmt.Module[len(stmt.Module)-1], m) {
			return
		}
	}
	for _, alias := range stmt.Names {
		values := s.r.ImportValues(alias)
		if !stmt.From {
			path := make([]string, len(alias.Path))
			for i, name := range alias.Path {
				path[i] = name.Text
			}
			values = s.r.ModuleValues(s.r.Source(), path)
		}
		if m, ok := only(values); ok && len(alias.Path) > 0 {
			if f := s.fateOf(m); f != nil && f.breaking {
				s.reportName(alias, alias.Path[len(alias.Path)-1], m)
			}
		}
	}
}

func only(values []eval.Value) (catalog.Member, bool) {
	if len(values) != 1 {
		return nil, false
	}
	m, ok := values[0].(eval.Member)
	return m.Member, ok
}

// reportName reports whether name, which stands for m, is hit. A name that the program gave m is not.
func (s *scan) reportName(n syntax.Node, name syntax.Ident, m catalog.Member) bool {
	f := s.fateOf(m)
	if f == nil || name.Text != m.Declared().Name || f.breaking && s.uses.IsExpectedToFail(n, name.Text) {
		return false
	}
	h := s.report(n, name.Span, f.verdict, catalog.QualifiedName(m))
	if f.next != nil && f.next.Declared().Module.Path == m.Declared().Module.Path {
		to := f.next.Declared().Name
		h.offer("Change to "+quoted(to), f.mechanical && s.canRename(n, name.Text, to), text.Edit{Span: name.Span, Text: to})
	}
	return true
}

// canRename reports whether a class can take its new name at n, and at all that is bound with n.
func (s *scan) canRename(n syntax.Node, from, to string) bool {
	source := s.r.Source()
	if attribute, ok := n.(*syntax.Attribute); ok {
		_, inSDK := s.r.Value(attribute.Value).(eval.Member)
		return inSDK
	}
	fromSDK := func(bind syntax.Node) bool {
		alias, ok := bind.(*syntax.Alias)
		if !ok {
			return false
		}
		_, inSDK := only(s.r.ImportedModule(alias.Parent().(*syntax.Import)))
		return inSDK
	}
	if alias, ok := n.(*syntax.Alias); ok && alias.As.Text != "" {
		return fromSDK(alias)
	}
	binding := source.Binding(n)
	unaliased := !slices.ContainsFunc(binding.Binds, func(bind syntax.Node) bool { return !fromSDK(bind) || bind.(*syntax.Alias).As.Text != "" })
	clashes := slices.ContainsFunc(binding.Reads, func(read *syntax.Name) bool { return len(source.BindingAt(to, read).Binds) > 0 })
	return unaliased && !clashes && !binding.Exposed && len(source.BindingAt(to, n).Binds) == 0 && !s.r.IsExported(source, from)
}

// scanSetting finds provider.config.name.
func (s *scan) scanSetting(e *syntax.Attribute) {
	m, _ := s.r.Value(e.Value).(eval.Member)
	if module, ok := m.Member.(*catalog.Module); !ok || module.Package != s.Old || module.Path != "config" {
		return
	}
	before := s.Old.Config().ByName(e.Attr.Text)
	for _, d := range agreed(s.pairsOf[s.Old.Config()], func(d *delta) bool { return before != nil && d.before == before }) {
		if d.kind == SettingRemoved || d.kind == SettingRenamed || d.kind == NewlyDeprecated {
			if h := s.report(e, e.Attr.Span, d.verdict, d.subject()); d.to != "" {
				h.suggest(e.Attr.Span, d.to)
			}
		}
	}
}
