package docs

import (
	"net/url"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

// maxImports is how many forms of the import command are shown.
const maxImports = 4

func (w *writer) resource(r *catalog.Resource) {
	page := doctext.ParsePage(r.Doc.Text())
	lead, rest := page.Summary.Lead()
	w.heading("Resource", r, r.Token, "class "+catalog.QualifiedName(r))
	w.deprecation(r.Deprecated)
	w.add(lead...)
	if len(catalog.RequiredOf(r.Inputs)) == 0 {
		w.line(doctext.Text("No input is required."))
	}
	w.required("Required inputs", r.Inputs, (*catalog.Property).KeywordName)
	w.remarks(rest)
	w.example(r, page)
	if imports := page.Imports; len(imports) > 0 {
		w.line(doctext.Bold("Import"))
		w.add(doctext.Source("sh", strings.Join(imports[:min(len(imports), maxImports)], "\n")))
	}
	w.registryLink(r)
}

func (w *writer) function(f *catalog.Function) {
	page := doctext.ParsePage(f.Doc.Text())
	lead, rest := page.Summary.Lead()
	result := f.Result.String()
	if f.OutputForm {
		result = "Output[" + result + "]"
	}
	w.heading("Function", f, f.Token, "def "+catalog.QualifiedName(f)+"(...) -> "+result)
	w.deprecation(f.Deprecated)
	w.add(lead...)
	w.required("Required arguments", f.Inputs, (*catalog.Property).KeywordName)
	var arguments, results []string
	for _, p := range f.Inputs.Properties {
		if !p.Required {
			arguments = append(arguments, w.name(p, p.Name))
		}
	}
	for _, field := range catalog.FieldsOf(f.Result.Object()) {
		results = append(results, w.name(field.Property, field.Name))
	}
	w.names("Arguments", arguments)
	w.names("Returns", results)
	w.remarks(rest)
	w.example(f, page)
	w.registryLink(f)
}

// heading names a resource or a function, and where it comes from.
func (w *writer) heading(kind string, m catalog.Member, token, inPython string) {
	if p := catalog.PackageOf(m); w.WireNames {
		w.title(catalog.ShortToken(token))
		w.line(doctext.Text(kind+" of "), doctext.Code(strings.TrimSpace(p.Name+" "+p.Version)), doctext.Text("."))
		return
	}
	w.title(inPython)
	w.line(doctext.Text(kind+" "), doctext.Code(token), doctext.Text(" from "), doctext.Code(origin(m)), doctext.Text("."))
}

func (w *writer) example(m catalog.Member, page doctext.Page) {
	if w.WireNames && page.YAML != "" {
		w.line(doctext.Bold("Example"))
		w.add(doctext.Source("yaml", page.YAML))
	}
	if w.Example == nil {
		return
	}
	if code := w.Example(m, page.Examples); code != "" {
		w.line(doctext.Bold("Example"))
		w.add(doctext.Source("python", code))
	}
}

// remarks writes the rest of a summary, which must not read as part of the list before it.
func (w *writer) remarks(rest doctext.Doc) {
	if len(rest) > 0 && !w.NoLists {
		w.line(doctext.Bold("Details"))
	}
	w.add(rest...)
}

func (w *writer) registryLink(m catalog.Member) {
	if w.WireNames && catalog.PackageOf(m).Name == "pulumi" {
		return
	}
	w.line(doctext.Span{Text: "Pulumi registry", URL: RegistryURL(m)})
}

// RegistryURL returns the page of a module, resource or function in the Pulumi registry.
func RegistryURL(m catalog.Member) string {
	name := catalog.QualifiedName(m)
	if f, ok := m.(*catalog.Function); ok && f.OutputForm {
		name = strings.TrimSuffix(name, "_output")
	}
	provider := catalog.PackageOf(m).Name
	address := "https://www.pulumi.com/registry/packages/" + url.PathEscape(provider) + "/api-docs/"
	for part := range strings.FieldsFuncSeq(strings.TrimPrefix(name, provider), func(r rune) bool { return r == '.' }) {
		address += url.PathEscape(strings.ToLower(strings.ReplaceAll(part, "_", ""))) + "/"
	}
	return address
}
