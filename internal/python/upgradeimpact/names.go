package upgradeimpact

import (
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// scanNames finds the modules, resources, functions, classes and enum members that are gone, renamed
// or deprecated, in imports and in expressions.
func (s *scan) scanNames() {
	for _, stmt := range s.uses.Imports {
		s.scanImport(stmt)
	}
	for _, e := range s.uses.Reads {
		name, ok := lastName(e)
		if !ok {
			continue
		}
		switch v := s.r.Value(e).(type) {
		case eval.Member:
			if !s.isPartOfGoneName(e) {
				s.reportName(e, name, v.Member)
			}
		case eval.EnumMember:
			if effect, changed := s.diff.OfEnumMember(v.Enum, v.Name); changed && name.Text == v.Name {
				s.report(name.Span, effect).suggest(name.Span, effect.To)
			}
		}
		if attribute, ok := e.(*syntax.Attribute); ok {
			s.scanSetting(attribute)
			s.scanArgsField(attribute)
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
	return ok && s.isGone(m.Member)
}

func (s *scan) isGone(m catalog.Member) bool {
	e, _ := s.diff.OfMember(m)
	return e.Breaking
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
		if m, ok := only(values); ok && len(alias.Path) > 0 && s.isGone(m) {
			s.reportName(alias, alias.Path[len(alias.Path)-1], m)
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

// reportName reports whether name, which stands for m, is affected. A name that the program gave m is not.
func (s *scan) reportName(n syntax.Node, name syntax.Ident, m catalog.Member) bool {
	e, changed := s.diff.OfMember(m)
	if !changed || name.Text != m.Declared().Name || e.Breaking && s.uses.IsExpectedToFail(n, name.Text) {
		return false
	}
	found := s.report(name.Span, e)
	if e.Next != nil && e.Next.Declared().Module.Path == m.Declared().Module.Path {
		to := e.Next.Declared().Name
		found.offer("Change to "+strconv.Quote(to), e.Mechanical && s.canRename(n, name.Text, to), text.Edit{Span: name.Span, Text: to})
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
	if module, ok := m.Member.(*catalog.Module); !ok || module.Package != s.diff.Old || module.Path != "config" {
		return
	}
	for _, effect := range s.diff.OfProperty(e.Attr.Text, s.diff.Old.Config()) {
		if effect.Kind == upgrade.SettingRemoved || effect.Kind == upgrade.SettingRenamed || effect.Kind == upgrade.NewlyDeprecated {
			s.report(e.Attr.Span, effect).suggest(e.Attr.Span, effect.To)
		}
	}
}
