package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// The part of unknown-name that is about the pulumi package: pulumi.format, config.get_string.

func (p *pass) checkCoreAttribute(e *syntax.Attribute) {
	switch owner := p.r.Value(e.Value).(type) {
	case eval.Core:
		if owner.Name != "" || p.isPulumi(e.Value) {
			p.checkCoreMember(owner.Name, e.Attr, e)
		}
	case eval.CoreInstance:
		// With only an annotation it may be of a subclass.
		if owner.Call != nil {
			p.checkCoreMember(owner.Name, e.Attr, e)
		}
	}
}

// isPulumi reports whether e names the package itself. Its files, such as pulumi.output, have the same value.
func (p *pass) isPulumi(e syntax.Expr) bool {
	name, _ := e.(*syntax.Name)
	return name != nil && lists.All(p.r.Source().Binding(name).Binds, func(bind syntax.Node) bool {
		alias, _ := bind.(*syntax.Alias)
		return alias != nil && !alias.Parent().(*syntax.Import).From && (len(alias.Path) == 1 || alias.As.Text == "")
	})
}

func (p *pass) checkCoreImport(stmt *syntax.Import) {
	if !stmt.From || stmt.Level > 0 || len(stmt.Module) != 1 || !slices.Equal(p.r.ImportedModule(stmt), []eval.Value{eval.Core{}}) {
		return
	}
	for _, alias := range stmt.Names {
		if len(alias.Path) == 1 && alias.Path[0].Text != "*" {
			p.checkCoreMember("", alias.Path[0], stmt)
		}
	}
}

// checkCoreMember goes by a table, and the installed package may be newer. So a name is an error only if it is a
// slip for one in the table, or the name of the same thing in another place or language.
func (p *pass) checkCoreMember(owner string, name syntax.Ident, at syntax.Node) {
	members := core.Members(owner)
	e, isExpr := at.(syntax.Expr)
	isModuleCall := owner == "" && isExpr && isCalled(e) && core.IsModule(name.Text)
	if members == nil || name.Text == "" || strings.HasPrefix(name.Text, "_") || slices.Contains(members, name.Text) && !isModuleCall || p.IsExpectedToFail(at, name.Text) {
		return
	}
	subject := strings.TrimSuffix("pulumi."+owner, ".")
	f := p.report(name.Span, "%s has no %q.", subject, name.Text)
	if isModuleCall {
		f.Message = "pulumi." + name.Text + " is a module, so calling it raises."
	}
	meant, near := core.Meant(owner, name.Text), nearCoreNames(name.Text, members)
	switch {
	case meant != "":
		f.Message += " Did you mean " + quoted(meant) + "?"
		if isExpr {
			offer(f, "Change to "+quoted(meant), replace(name.Span, meant))
		}
	case len(near) > 0:
		suggestNames(f, name.Text, near, name.Span)
	case !isModuleCall:
		f.Severity, f.Message = finding.Information, subject+" has no "+quoted(name.Text)+" as of version "+core.Version+"."
	}
}

// nearCoreNames returns the members that name is a slip of the finger away from.
func nearCoreNames(name string, members []string) []string {
	return slices.DeleteFunc(slices.Clone(members), func(member string) bool {
		return member == name || suggest.FoldedDistance(name, member) > 1+len(name)/12
	})
}
