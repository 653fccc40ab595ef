package spell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Writer collects edits to one file, and the imports that they need.
type Writer struct {
	r     *eval.Resolver
	edits []text.Edit
	// firstUse is the first place that needs a new "import pulumi", or nil.
	firstUse syntax.Node
	imported map[string]bool // the names that edits add to a "from pulumi import"
	taken    string          // a name of the pulumi package that cannot be written
}

// NewWriter returns a Writer for s.
func NewWriter(p *eval.Program, s *index.Source) *Writer {
	return &Writer{r: p.Resolver(s), imported: map[string]bool{}}
}

// Add takes more edits.
func (w *Writer) Add(edits ...text.Edit) { w.edits = append(w.edits, edits...) }

// Append adds an item to a list.
func (w *Writer) Append(list *syntax.Seq, item string) { w.Add(appendItems(list, item)...) }

// Edits returns all that has been written.
func (w *Writer) Edits() ([]text.Edit, error) {
	if w.taken != "" {
		return nil, fmt.Errorf("the edit needs pulumi.%s, and \"pulumi\" means something else there", w.taken)
	}
	if w.firstUse == nil {
		return w.edits, nil
	}
	return append([]text.Edit{syntax.AddImport(w.r.Source().Tree, "import pulumi", w.firstUse)}, w.edits...), nil
}

// Core spells a name of the pulumi package at n, in the file's own style, and imports it if need be.
func (w *Writer) Core(name string, n syntax.Node) string {
	source := w.r.Source()
	var viaPackage string
	var sibling *syntax.Alias // in a "from pulumi import"
	for _, variable := range source.NamesAt(n.Range().Start) {
		switch alias, meaning := w.coreImport(variable, n); {
		case alias == nil:
		case meaning == name:
			return variable
		case meaning == "" && namesPackage(alias):
			viaPackage = variable + "." + name
		case slices.Equal(syntax.Texts(alias.Parent().(*syntax.Import).Module), []string{"pulumi"}):
			sibling = alias
		}
	}
	switch {
	case viaPackage != "":
		return viaPackage
	case sibling != nil && isModuleLevel(sibling.Parent()) && !w.isMentioned(name):
		if !w.imported[name] {
			w.imported[name] = true
			w.Add(addToImport(sibling.Parent().(*syntax.Import), name))
		}
		return name
	case slices.ContainsFunc(source.BindingAt("pulumi", n).Binds, func(bind syntax.Node) bool { return !importsPulumi(bind) }):
		w.taken = name
	case w.firstUse == nil || n.Range().Start < w.firstUse.Range().Start:
		w.firstUse = n
	}
	return "pulumi." + name
}

// coreImport returns an import that has run by n, and the name in the pulumi package that it gives to variable.
func (w *Writer) coreImport(variable string, n syntax.Node) (ran *syntax.Alias, meaning string) {
	for i, bind := range w.r.Source().BindingAt(variable, n).Binds {
		alias, ok := bind.(*syntax.Alias)
		if !ok {
			return nil, ""
		}
		values := w.r.ImportValues(alias)
		if len(values) != 1 {
			return nil, ""
		}
		core, ok := values[0].(eval.Core)
		if !ok || i > 0 && core.Name != meaning {
			return nil, ""
		}
		if meaning = core.Name; syntax.AlwaysBefore(alias, n) {
			ran = alias
		}
	}
	return ran, meaning
}

// isMentioned reports whether any scope of the file has a variable of this name, or may get one from a star import.
func (w *Writer) isMentioned(name string) bool {
	source := w.r.Source()
	return len(source.StarImports()) > 0 || slices.ContainsFunc(source.Symbols(), func(s *index.Symbol) bool { return s != nil && s.Name == name })
}

func isModuleLevel(stmt syntax.Node) bool {
	_, is := stmt.Parent().(*syntax.Module)
	return is
}

func importsPulumi(bind syntax.Node) bool {
	alias, ok := bind.(*syntax.Alias)
	return ok && !alias.Parent().(*syntax.Import).From && alias.As.Text == ""
}

// namesPackage tells the pulumi package from its modules, such as pulumi.asset, which the evaluator takes for the package.
func namesPackage(alias *syntax.Alias) bool {
	return importsPulumi(alias) || slices.Equal(syntax.Texts(alias.Path), []string{"pulumi"})
}

// addToImport puts name before the first that sorts after it, on a line of its own if that has one.
func addToImport(stmt *syntax.Import, name string) text.Edit {
	src, last := treeOf(stmt).Source, stmt.Names[len(stmt.Names)-1]
	i := slices.IndexFunc(stmt.Names, func(alias *syntax.Alias) bool {
		other := alias.Path[0].Text
		return other > name && other != strings.ToUpper(other) // constants come first
	})
	next := last
	if i >= 0 {
		next = stmt.Names[i]
	}
	gap := " "
	if before := strings.TrimRight(src[:next.Start], " \t"); strings.HasSuffix(before, "\n") && !strings.HasSuffix(strings.TrimRight(before, "\r\n"), `\`) {
		gap = src[len(strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r")):next.Start]
	}
	if i < 0 && len(treeOf(stmt).CommentsIn(span(last.End, stmt.End))) == 0 {
		return insert(last.End, ","+gap+name)
	}
	return insert(next.Start, name+","+gap)
}
