package docs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// MaxNear is how many near names an error proposes.
const MaxNear = 5

// Find returns what a dotted name or a type token stands for, and its full dotted name.
func Find(packages []*catalog.Package, name string) (Subject, string, error) {
	if strings.Contains(name, ":") {
		return findToken(packages, name)
	}
	parts := strings.Split(name, ".")
	pkg := findPackage(packages, parts[0])
	if pkg == nil {
		return Subject{}, "", unknownPackage(packages, parts)
	}
	subject, path := Subject{Member: pkg.Root}, pkg.Name
	for i, part := range parts[1:] {
		next, spelled, names := step(subject, part)
		if next.Member == nil {
			var near []string
			if module, isModule := subject.Member.(*catalog.Module); isModule {
				if moved := movedNames(module, parts[i+1:]); moved != nil {
					return Subject{}, "", notFound(fmt.Sprintf("%s has no %q any more", path, part), moved)
				}
				near = qualifiedNames(namedAnywhere(pkg.Root, part, 0))
			}
			for _, name := range suggest.Nearest(part, names, MaxNear) {
				near = append(near, strings.Join(slices.Concat([]string{path, name}, parts[i+2:]), "."))
			}
			return Subject{}, "", notFound(fmt.Sprintf("%s has no %q", path, part), near)
		}
		subject, path = next, path+"."+spelled
	}
	return subject, path, nil
}

// movedNames returns what a dotted name below module, whose first part it lacks, has become.
func movedNames(module *catalog.Module, parts []string) (names []string) {
	finder, path := catalog.NewFinder(module.Package), module.Path
	for i, part := range parts {
		for _, m := range finder.Moved(path, part, true) {
			names = append(names, strings.Join(append([]string{catalog.QualifiedName(m)}, parts[i+1:]...), "."))
		}
		if path = strings.TrimPrefix(path+"."+part, "."); names != nil {
			return names
		}
	}
	for _, successor := range finder.Successors(path) {
		names = append(names, catalog.QualifiedName(successor))
	}
	return names
}

// UnknownName is the error for a name that is not there. Near are names that are, the likeliest first.
type UnknownName struct {
	Problem string
	Near    []string
}

func notFound(problem string, near []string) error { return &UnknownName{problem, near} }

func (e *UnknownName) Error() string {
	var names []string
	for _, name := range e.Near {
		if len(names) < MaxNear && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return e.Problem
	}
	return fmt.Sprintf("%s. Did you mean:\n  %s", e.Problem, strings.Join(names, "\n  "))
}

func findPackage(packages []*catalog.Package, name string) *catalog.Package {
	for _, p := range packages {
		if suggest.Fold(name) == suggest.Fold(p.Name) || name == p.Import {
			return p
		}
	}
	for _, p := range packages {
		if slices.Contains(knowledge.ProviderOf(p.Root).OtherNames, name) {
			return p
		}
	}
	return nil
}

func unknownPackage(packages []*catalog.Package, parts []string) error {
	var installed, near []string
	for _, p := range packages {
		installed = append(installed, p.Name)
	}
	for _, name := range suggest.Nearest(parts[0], installed, MaxNear) {
		near = append(near, strings.Join(append([]string{name}, parts[1:]...), "."))
	}
	if near == nil { // The provider may have been left out.
		for _, p := range packages {
			near = append(near, qualifiedNames(namedAnywhere(p.Root, parts[len(parts)-1], 0))...)
		}
	}
	return notFound(fmt.Sprintf("%q is none of the installed providers (%s)", parts[0], strings.Join(installed, ", ")), near)
}

// step returns the part of s with this name and its Python name; or else the names that s has.
func step(s Subject, name string) (next Subject, spelled string, names []string) {
	switch m := s.Member.(type) {
	case *catalog.Module:
		if found := m.Lookup(name); found != nil {
			return MemberSubject(found), name, nil
		}
		for _, entry := range m.Entries() {
			names = append(names, entry.Name)
		}
		return Subject{}, "", names
	case *catalog.Enum:
		if s.Value != nil {
			return Subject{}, "", nil
		}
		for _, v := range m.Values {
			names = append(names, v.Name)
		}
		return EnumSubject(m, name), name, names
	}
	inputs, outputs := fieldsOf(s)
	fields := slices.Concat(inputs, outputs)
	if f, ok := fields.ByKey(name); ok {
		return FieldSubject(f), f.Name, nil
	}
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return Subject{}, "", names
}

// fieldsOf returns what s takes or is made of, and what it gives back.
func fieldsOf(s Subject) (fields, outputs catalog.Fields) {
	if s.Property != nil {
		return catalog.FieldsOf(catalog.ObjectsIn(s.Property.Type)...), nil
	}
	switch m := s.Member.(type) {
	case *catalog.Resource:
		return catalog.FieldsOf(m.Inputs), catalog.FieldsOf(m.Outputs, core.Inherited(m))
	case *catalog.Function:
		return catalog.FieldsOf(m.Inputs), catalog.FieldsOf(m.Result.Object())
	case *catalog.Object:
		return catalog.FieldsOf(m), nil
	case *catalog.TypedDict:
		return catalog.FieldsOf(m.Of), nil
	}
	return nil, nil
}

// maxModuleDepth keeps a search out of the per-version copies that some providers have of each module.
const maxModuleDepth = 2

// namedAnywhere returns the resources, functions and types in m and below that have this name in any spelling.
func namedAnywhere(m *catalog.Module, name string, depth int) []catalog.Member {
	var own, below []catalog.Member
	folded := suggest.Fold(name)
	for _, entry := range m.Entries() {
		if entry.Kind != catalog.ModuleEntry {
			if suggest.Fold(entry.Name) == folded && m.Lookup(entry.Name) != nil {
				own = append(own, m.Lookup(entry.Name))
			}
		} else if depth < maxModuleDepth && entry.Name != "outputs" {
			if sub, ok := m.Lookup(entry.Name).(*catalog.Module); ok && sub.Package == m.Package {
				below = append(below, namedAnywhere(sub, name, depth+1)...)
			}
		}
	}
	return append(own, below...)
}

func qualifiedNames(members []catalog.Member) []string {
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = catalog.QualifiedName(m)
	}
	return names
}

// findToken looks up "provider:module/file:Type", its short form without the file, or "pulumi:providers:name".
func findToken(packages []*catalog.Package, token string) (Subject, string, error) {
	parts := strings.Split(token, ":")
	if len(parts) != 3 {
		return Subject{}, "", fmt.Errorf("%q is no type token, which has the form provider:module:Type", token)
	}
	if parts[0] == "pulumi" && parts[1] == "providers" {
		return Find(packages, parts[2]+".Provider")
	}
	pkg := findPackage(packages, parts[0])
	if pkg == nil {
		return Find(packages, parts[0])
	}
	module, complete := tokenModule(pkg.Root, parts[1], parts[2])
	if found := namedAnywhere(module, parts[2], maxModuleDepth); complete && len(found) > 0 {
		return Subject{Member: found[0]}, catalog.QualifiedName(found[0]), nil
	}
	// A package can rename its modules and classes for Python.
	for _, m := range namedAnywhere(pkg.Root, parts[2], 0) {
		if catalog.TokenOf(m) == token {
			return Subject{Member: m}, catalog.QualifiedName(m), nil
		}
	}
	if moved := catalog.NewFinder(pkg).Aliasing(token); moved != nil {
		return Subject{}, "", notFound(fmt.Sprintf("%s has no %q any more", pkg.Name, token), qualifiedNames(moved))
	}
	return Find(packages, catalog.QualifiedName(module)+"."+parts[2])
}

// tokenModule follows a token's module path as far as it can, and reports whether that is all of it.
func tokenModule(module *catalog.Module, path, typeName string) (*catalog.Module, bool) {
	for i, part := range strings.Split(path, "/") {
		if part == "index" || part == "" || i > 0 && strings.EqualFold(part, typeName) {
			continue
		}
		part, _, _ = strings.Cut(part, ".") // an API group's domain
		entries := module.Entries()
		at := slices.IndexFunc(entries, func(e catalog.Entry) bool {
			return e.Kind == catalog.ModuleEntry && suggest.Fold(e.Name) == suggest.Fold(part)
		})
		if at < 0 {
			return module, false
		}
		sub, ok := module.Lookup(entries[at].Name).(*catalog.Module)
		if !ok {
			return module, false
		}
		module = sub
	}
	return module, true
}
