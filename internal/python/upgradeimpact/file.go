package upgradeimpact

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// file is what one target has of SDKs, whatever becomes of them.
type file struct {
	r        *eval.Resolver
	uses     *lint.Uses
	programs []*model.Program
	// mentions are the names, dotted or not, that stand for a member of an SDK or of one of its enums.
	mentions []mention
	// quoted are the names in quoted types, for which the tree has no nodes.
	quoted []mention
	texts  []*syntax.Str
	reads  []read // of outputs
	// used are the members that it names, and those whose outputs it reads.
	used []catalog.Member
}

type mention struct {
	expr  syntax.Expr
	at    syntax.Node // expr, or the string that it is quoted in
	value eval.Value
}

func readFile(program *eval.Program, source *index.Source) *file {
	r := program.Resolver(source)
	f := &file{r: r, uses: lint.UsesOf(r), programs: program.Models(source)}
	for _, e := range f.uses.Reads {
		if _, isName := lastName(e); isName {
			f.add(mention{e, e, f.valueOf(e, e)})
		}
		f.addRead(e)
	}
	for _, call := range f.uses.Calls {
		f.addRead(call)
	}
	for _, stmt := range f.uses.Imports {
		for _, alias := range stmt.Names {
			if m := f.importedBy(alias); m != nil {
				f.used = append(f.used, m)
			}
		}
	}
	syntax.Inspect(source.Tree, f.visitText)
	return f
}

func (f *file) addRead(e syntax.Expr) {
	owner, name := partsOfRead(f.r, e)
	if owner == nil {
		return
	}
	objects, only := lint.OutputsAt(f.r, owner)
	for _, o := range objects {
		f.used = append(f.used, o)
	}
	if len(objects) > 0 {
		f.reads = append(f.reads, read{e, name, objects, only})
	}
}

func (f *file) add(m mention) {
	switch v := m.value.(type) {
	case eval.Member:
		f.mentions, f.used = append(f.mentions, m), append(f.used, v.Member)
	case eval.EnumMember:
		f.mentions = append(f.mentions, m)
	}
}

// valueOf returns what a name stands for, also in an annotation or another place that is never evaluated.
func (f *file) valueOf(e syntax.Expr, at syntax.Node) eval.Value {
	if syntax.Node(e) == at {
		if v := f.r.Value(e); !syntax.InAnnotation(e) || memberOf(v) != nil {
			return v
		}
	}
	if values := f.r.Denotes(e, at); len(values) == 1 {
		return values[0]
	}
	return nil
}

func (f *file) visitText(n syntax.Node) bool {
	literal, ok := n.(*syntax.Str)
	if !ok || len(literal.Parts) != 1 || len(literal.Fields) > 0 {
		return true
	}
	if !syntax.InAnnotation(literal) && !isCastTo(literal) {
		f.texts = append(f.texts, literal)
	} else if quoted, ok := syntax.ParseExpr(f.r.Source().Tree.Source, literal.Parts[0].Body); ok {
		syntax.Inspect(quoted, func(n syntax.Node) bool {
			switch e := n.(type) {
			case *syntax.Name:
				f.quoted = append(f.quoted, mention{expr: e, at: literal})
				f.add(mention{e, literal, f.valueOf(e, literal)})
			case *syntax.Attribute:
				f.add(mention{e, literal, f.valueOf(e, literal)})
			}
			return true
		})
	}
	return true
}

func isCastTo(literal *syntax.Str) bool {
	arg, ok := literal.Parent().(*syntax.Arg)
	if !ok || arg.Position() != 0 {
		return false
	}
	call, ok := arg.Parent().(*syntax.Call)
	return ok && syntax.LastName(call.Func) == "cast"
}

// importedBy returns the member that the last name in an import's alias stands for, or nil.
func (f *file) importedBy(alias *syntax.Alias) catalog.Member {
	if len(alias.Path) == 0 || alias.Path[0].Text == "*" {
		return nil
	}
	if statementOf(alias).From {
		return only(f.r.ImportValues(alias))
	}
	return only(f.r.ModuleValues(f.r.Source(), syntax.Texts(alias.Path)))
}

// isFromSDK reports whether bind is an import that takes its name from an SDK itself.
func (f *file) isFromSDK(bind syntax.Node) bool {
	alias, ok := bind.(*syntax.Alias)
	return ok && f.importedBy(alias) != nil && (!statementOf(alias).From || only(f.r.ImportedModule(statementOf(alias))) != nil)
}

func statementOf(alias *syntax.Alias) *syntax.Import { return alias.Parent().(*syntax.Import) }

func memberOf(v eval.Value) catalog.Member {
	m, _ := v.(eval.Member)
	return m.Member
}

func only(values []eval.Value) catalog.Member {
	if len(values) != 1 {
		return nil
	}
	return memberOf(values[0])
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

// modelsOf returns the programs that contain any of the files.
func modelsOf(files []*file) (models []*model.Program) {
	for _, f := range files {
		for _, m := range f.programs {
			if !slices.Contains(models, m) {
				models = append(models, m)
			}
		}
	}
	return models
}
