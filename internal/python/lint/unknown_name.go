package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// unknownNames finds storage.Bukcet, in an expression or in an import.
func unknownNames(p *pass) {
	for _, e := range p.Reads {
		if attribute, ok := e.(*syntax.Attribute); ok {
			if owner, ok := p.r.Value(attribute.Value).(eval.Member); ok {
				p.checkMember(owner.Member, attribute.Attr, attribute)
			} else {
				p.checkCoreAttribute(attribute)
			}
		}
	}
	for _, stmt := range p.Imports {
		p.checkCoreImport(stmt)
		var from *catalog.Module
		if stmt.From && stmt.Level == 0 {
			from = p.checkModulePath(stmt.Module, stmt)
		} else if stmt.From {
			from = sdkModule(p.r.ImportedModule(stmt))
		}
		for _, alias := range stmt.Names {
			if !stmt.From {
				p.checkModulePath(alias.Path, stmt)
			} else if from != nil && len(alias.Path) == 1 && alias.Path[0].Text != "*" {
				p.checkMember(from, alias.Path[0], stmt)
			}
		}
	}
}

// checkModulePath returns the SDK's module that a dotted path names, or nil.
func (p *pass) checkModulePath(path []syntax.Ident, at syntax.Node) *catalog.Module {
	if len(path) == 0 || path[0].Text == "" {
		return nil
	}
	// The SDK may be a subpackage of the program's own.
	var module *catalog.Module
	depth := 0
	for module == nil && depth < len(path) {
		depth++
		module = sdkModule(p.r.ModuleValues(p.r.Source(), syntax.Texts(path[:depth])))
	}
	for _, name := range path[depth:] {
		if module == nil {
			break
		}
		parent := module
		// A schema says nothing of the files that an SDK is made of.
		if module = parent.Submodule(name.Text); module == nil && !isComputed(parent) {
			p.checkMember(parent, name, at)
		}
	}
	return module
}

// sdkModule returns the module of an SDK that the likeliest of values is, or nil.
func sdkModule(values []eval.Value) *catalog.Module {
	if len(values) == 0 {
		return nil
	}
	member, _ := values[0].(eval.Member)
	module, _ := member.Member.(*catalog.Module)
	return module
}

func (p *pass) checkMember(owner catalog.Member, name syntax.Ident, at syntax.Node) {
	if name.Text == "" || strings.HasPrefix(name.Text, "_") {
		return
	}
	var names []string
	switch owner := owner.(type) {
	case *catalog.Module:
		if owner.Lookup(name.Text) != nil {
			return
		}
		for _, entry := range owner.Entries() {
			names = append(names, entry.Name)
		}
	case *catalog.Enum:
		for _, member := range owner.Values {
			names = append(names, member.Name)
		}
		// An enum has the methods of str and Enum too.
		if slices.Contains(names, name.Text) || name.Text == strings.ToLower(name.Text) && !hasFolded(names, name.Text) {
			return
		}
	default:
		return
	}
	if p.IsExpectedToFail(at, name.Text) || isComputed(owner) && (hasFolded(names, name.Text) || !isNearAny(name.Text, names)) {
		return
	}
	found := p.report(name.Span, "%s has no %q%s.", catalog.QualifiedName(owner), name.Text, inVersion(owner))
	module, _ := owner.(*catalog.Module)
	if module != nil {
		if moved := whereMoved(module, name.Text, names); moved != "" {
			found.Message += moved
			return
		}
	}
	switch homes := homesOf(module, name.Text); {
	case len(homes) == 0:
		suggestNames(found, name.Text, names, name.Span)
	case len(homes) == 1:
		found.Message += fmt.Sprintf(" Did you mean %q?", homes[0]+"."+name.Text)
		if _, isImport := at.(*syntax.Import); !isImport {
			offer(found, fmt.Sprintf("Change to %q", homes[0]+"."+name.Text), insert(name.Start, homes[0]+"."))
		}
	default:
		found.Message += " It is in " + strings.Join(homes[:min(len(homes), rules.MaxSuggestions)], " and in ") + "."
	}
}

// homesOf returns the modules right under module, which may be nil, that have a name. Another member of module that is
// spelled almost alike does something else.
func homesOf(module *catalog.Module, name string) (homes []string) {
	if module == nil {
		return nil
	}
	for _, entry := range module.Entries() {
		if entry.Kind != catalog.ModuleEntry {
			continue
		}
		if sub, ok := module.Lookup(entry.Name).(*catalog.Module); ok && slices.ContainsFunc(sub.Entries(), func(e catalog.Entry) bool {
			return e.Name == name && (e.Kind == catalog.ResourceEntry || e.Kind == catalog.FunctionEntry)
		}) {
			homes = append(homes, entry.Name)
		}
	}
	return homes
}

func hasFolded(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return suggest.Fold(other) == suggest.Fold(name) })
}

// isNearAny reports whether name is a slip of the finger away from one of names. An SDK has helpers
// that its schema does not show, so with only a schema nothing else counts as a mistake.
func isNearAny(name string, names []string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return suggest.Distance(other, name) <= 2 })
}

func inVersion(m catalog.Member) string {
	if pkg := catalog.PackageOf(m); pkg != nil && pkg.Version != "" {
		return " in version " + pkg.Version
	}
	return ""
}

// isComputed reports whether the Python names of m come from a schema, and may differ from the SDK's
// around digits and acronyms.
func isComputed(m catalog.Member) bool {
	pkg := catalog.PackageOf(m)
	return pkg != nil && pkg.FromSchema
}
