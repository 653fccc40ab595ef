package knowledge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// TestTables checks that each entry names a source, that its regular expressions compile, and that the
// types, inputs and outputs which it names are in the pinned SDK.
func TestTables(t *testing.T) {
	sdks := sdk.Open([]string{testenv.SitePackages(t, "current")})
	for name := range providers() {
		t.Run(name, func(t *testing.T) {
			tables, err := load("data/" + name)
			if err != nil {
				t.Fatal(err)
			}
			pkg := sdks.Package("pulumi_" + strings.ReplaceAll(name, "-", "_"))
			if pkg == nil || pkg.Name != name {
				t.Fatalf("the pinned SDKs have no provider %q", name)
			}
			a := &audit{T: t, tables: tables, modules: map[string]*catalog.Module{}}
			a.list(pkg.Root)
			for _, e := range tables.entries() {
				a.entry(e)
			}
			if tables.Provider != nil {
				a.source(tables.Provider.Source)
			}
			for _, shape := range tables.Shapes {
				a.shape(shape)
			}
			for place := range tables.Products {
				name, class, isResource := strings.Cut(place, ".")
				if module, _ := pkg.Root.Lookup(name).(*catalog.Module); module == nil || isResource && module.Lookup(class) == nil {
					t.Errorf("the SDK has no %s", place)
				}
			}
		})
	}
}

type audit struct {
	*testing.T
	tables  *tables
	modules map[string]*catalog.Module // by the name of a resource in it
	names   []string
	current *Entry
}

func (a *audit) fail(format string, args ...any) {
	a.Errorf("at %s: %s", a.current.At.written[0], fmt.Sprintf(format, args...))
}

// list finds the resources, in the first module that has each, which is the stable version of an API.
func (a *audit) list(m *catalog.Module) {
	for _, e := range m.Entries() {
		switch e.Kind {
		case catalog.ModuleEntry:
			if sub, ok := m.Lookup(e.Name).(*catalog.Module); ok && sub.Package == m.Package && e.Name != "outputs" {
				a.list(sub)
			}
		case catalog.ResourceEntry:
			name := a.tables.typeName(&catalog.Resource{Decl: catalog.Decl{Name: e.Name, Module: m}})
			if a.modules[name] == nil {
				a.modules[name], a.names = m, append(a.names, name)
			}
		}
	}
}

func (a *audit) resource(name string) *catalog.Resource {
	r, _ := a.modules[name].Lookup(name[strings.LastIndex(name, ".")+1:]).(*catalog.Resource)
	return r
}

// some reports whether a resource whose type matches pattern passes the test.
func (a *audit) some(pattern string, test func(*catalog.Resource) bool) bool {
	return slices.ContainsFunc(a.names, func(name string) bool {
		return Matches(pattern, name) && a.resource(name) != nil && test(a.resource(name))
	})
}

func (a *audit) entry(e entry) {
	a.current = e.common()
	a.source(a.current.Source)
	if a.current.Source == "unconfirmed" && a.current.Severity.Severity != finding.Information {
		a.fail("what is not confirmed can only be information")
	}
	for _, places := range append(e.otherPlaces(), &a.current.At) {
		a.below(places, Paths{nil})
	}
	at := &a.current.At
	switch e := e.(type) {
	case *Spelling:
		a.format(&e.Format)
		if e.Automatic != nil {
			a.source(e.Automatic.Source)
		}
	case *Reference:
		a.reference(e)
	case *Constraint:
		a.tests(at, slices.Concat(e.When, e.Then))
		if len(e.Then) == 0 || !strings.HasSuffix(e.Says, ".") {
			a.fail("a constraint needs a demand and a sentence")
		}
	case *Declaration:
		a.below(at, slices.Concat(e.Uses, e.Among))
	case *Distinct:
		for _, by := range e.By {
			a.below(at, Paths{append(slices.Clone(e.List[0]), by)})
		}
	case *Range:
		a.below(at, slices.Concat(e.Block, e.Within, e.ApartIn))
	case *Inline:
		for _, apart := range e.Apart.list {
			a.tests(&Places{list: []place{{apart.types, Paths{nil}}}}, e.When)
		}
	case *Exclusive:
		for _, same := range e.Same {
			a.below(at, Paths{{same}})
			a.below(&e.With, Paths{{same}})
		}
	case *Selector:
		a.below(at, slices.Concat(e.Selector, e.Labels))
	}
}

func (a *audit) source(citations string) {
	for citation := range strings.SplitSeq(citations, "; ") {
		key, _, _ := strings.Cut(strings.ReplaceAll(citation, ",", " "), " ")
		if a.tables.Sources[key] == "" {
			a.fail("there is no source %q", key)
		}
	}
}

func (a *audit) reference(r *Reference) {
	if remedies := slices.DeleteFunc([]string{r.Use, r.MoveTo, r.Wants}, func(s string) bool { return s == "" }); len(remedies) != 1 {
		a.fail("a reference needs one remedy, and has %q", remedies)
	}
	if r.UnlessDocumented != nil {
		r.UnlessDocumented.Finds("")
	}
	for _, output := range append(slices.Clone(r.Not), r.Use) {
		first, _, _ := strings.Cut(output, ".")
		has := func(r *catalog.Resource) bool { return r.Outputs != nil && r.Outputs.ByName(first) != nil }
		if output != "" && output != "id" && !slices.ContainsFunc(r.To.list, func(p place) bool {
			return slices.ContainsFunc(p.types, func(pattern string) bool { return a.some(pattern, has) })
		}) {
			a.fail("none of %s has the output %q", r.To.written, output)
		}
	}
}

func (a *audit) tests(at *Places, tests Tests) {
	for _, one := range tests {
		a.below(at, one.Paths)
		for _, test := range []*Test{one.Test, one.Test.Not, one.Test.Some, one.Test.Every} {
			if test != nil && test.Matches != nil {
				test.Matches.Finds("")
			}
		}
	}
}

// below checks that each type of the places has one of their paths, and each path one of the types; and
// that each of inner can follow at one of the places.
func (a *audit) below(places *Places, inner Paths) {
	has := func(types []string, paths Paths, rest Path) bool {
		return slices.ContainsFunc(types, func(pattern string) bool {
			return a.some(pattern, func(r *catalog.Resource) bool {
				return slices.ContainsFunc(paths, func(p Path) bool { return r.Inputs == nil || a.leads(catalog.TypeOf(r.Inputs), slices.Concat(p, rest)) })
			})
		})
	}
	for _, rest := range inner {
		if len(rest) > 0 {
			if !places.IsEmpty() && !slices.ContainsFunc(places.list, func(p place) bool { return has(p.types, p.paths, rest) }) {
				a.fail("there is no input %q", rest)
			}
			continue
		}
		for _, place := range places.list {
			for _, pattern := range place.types {
				if !has([]string{pattern}, place.paths, nil) {
					a.fail("there is no %s with %q", pattern, place.paths)
				}
			}
			for _, path := range place.paths {
				if !has(place.types, Paths{path}, nil) {
					a.fail("none of %s has %q", place.types, path)
				}
			}
		}
	}
}

// leads reports whether path can be followed from a value of type t.
func (a *audit) leads(t *catalog.Type, path Path) bool {
	switch {
	case len(path) == 0:
		return true
	case path[0] == "**":
		return a.leadsWithin(t, path[1:], 3)
	case strings.HasPrefix(path[0], "@"):
		return a.some("*."+path[0][1:], func(r *catalog.Resource) bool { return a.leads(catalog.TypeOf(r.Inputs), path[1:]) })
	}
	switch t.Kind {
	case catalog.KindUnion:
		return slices.ContainsFunc(t.Members, func(member *catalog.Type) bool { return a.leads(member, path) })
	case catalog.KindList:
		return a.leads(t.Elem, path)
	case catalog.KindMap:
		return path[0] == "*" && a.leads(t.Elem, path[1:])
	case catalog.KindObject:
		return slices.ContainsFunc(t.Object().Properties, func(p *catalog.Property) bool {
			return Matches(path[0], p.Name) && a.leads(p.Type, path[1:])
		})
	case catalog.KindString:
		return slices.ContainsFunc(a.tables.Documents, func(d *Document) bool { return leadsInShape(d.Shape, path) })
	}
	return false
}

func (a *audit) leadsWithin(t *catalog.Type, path Path, depth int) bool {
	if t.Kind == catalog.KindList {
		t = t.Elem
	}
	return t.Object() != nil && (a.leads(t, path) || depth > 0 &&
		slices.ContainsFunc(t.Object().Properties, func(p *catalog.Property) bool { return a.leadsWithin(p.Type, path, depth-1) }))
}

func leadsInShape(s *Shape, path Path) bool {
	return len(path) == 0 || s.Keys[path[0]] != nil && leadsInShape(s.Keys[path[0]], path[1:])
}

func (a *audit) format(f *Format) {
	for _, class := range []string{f.Chars, f.First, f.Last} {
		isOutside(class, 'a')
	}
	compiled(f.whole())
	if f.Pattern != "" && f.Wants == "" {
		a.Errorf("the pattern %s has no description", f.Pattern)
	}
}

func (a *audit) shape(s *Shape) {
	if s.Format != nil {
		a.format(s.Format)
	}
	if s.Words != nil && len(s.Words.Prefixes()) == 0 {
		a.Errorf("the list %q is empty", s.WordsName)
	}
	for _, key := range slices.Concat(slices.Concat(s.Required...), slices.Concat(s.Exclusive...)) {
		if s.Keys[key[0]] == nil {
			a.Errorf("%s has no key %q", s.Name, key)
		}
	}
	for _, inner := range s.Keys {
		a.shape(inner)
	}
}
