package yamlprogram

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	near "github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// PackageName returns the provider that a token belongs to.
func PackageName(token string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(token, catalog.ProviderPrefix), ":")
	return name
}

// Find returns what a token names in a package that has a Registry, or nil. Like Pulumi, it tries the token as it is
// written, then in the module "index", and then with the file that bridged providers add to each module.
func Find(pkg *catalog.Package, kind catalog.EntryKind, token string) (catalog.Member, error) {
	parts := strings.Split(token, ":")
	if len(parts) == 2 {
		parts = []string{parts[0], "index", parts[1]}
	} else if len(parts) != 3 {
		return nil, nil
	}
	m, err := pkg.Registry().Find(kind, strings.Join(parts, ":"))
	if m == nil && err == nil {
		return pkg.Registry().Find(kind, parts[0]+":"+parts[1]+"/"+parts[2]+":"+parts[2])
	}
	return m, err
}

// find returns the member that the token in n names, or reports why there is none.
func (r *reader) find(kind catalog.EntryKind, n *yaml.Node, token, version string) catalog.Member {
	what := map[catalog.EntryKind]string{catalog.ResourceEntry: "resource", catalog.FunctionEntry: "function"}[kind]
	if _, _, _, ok := catalog.TokenParts(token); !ok || slices.Contains(strings.Split(token, ":"), "") {
		r.refuse(rules.UnknownName, n, "%q is no token of a %s, which has the form package:module:name.", token, what)
		return nil
	}
	name := PackageName(token)
	if name == ReservedName {
		r.checkOwnToken(n, token)
		return nil
	}
	// Pulumi installs the version that the first token of a package asks for.
	if first, seen := r.versions[name]; !seen {
		r.versions[name] = version
	} else if version == "" {
		version = first
	}
	pkg, whyNone := r.Package(name, version)
	if pkg == nil {
		r.noteMissing(n, name, whyNone)
		return nil
	}
	if !slices.Contains(r.packages, pkg) {
		r.packages = append(r.packages, pkg)
	}
	m, err := Find(pkg, kind, token)
	switch _, isOpaque := m.(*catalog.Opaque); {
	case err != nil:
		r.noteMissing(n, name, err.Error())
	case m == nil:
		f := r.refuse(rules.UnknownName, n, "%s has no %s %q.", strings.TrimSpace(pkg.Name+" "+pkg.Version), what, token)
		r.suggestTokens(f, n, token, pkg, kind)
	case isOpaque && pkg.FromSchema:
		r.refuse(rules.UnknownName, n, "%q exists only in the SDKs of other languages.", token)
	case !isOpaque:
		if r.members[n] = m; m.Declared().Deprecated != "" {
			f := r.report(rules.Deprecated, r.At(n), "%s", rules.Deprecation(token, m.Declared().Deprecated))
			f.Severity, f.Deprecated = finding.Information, true
		}
		return m
	}
	return nil
}

// checkOwnToken looks at a token in the package of the engine, which may come to have more types.
func (r *reader) checkOwnToken(n *yaml.Node, token string) {
	parts := strings.Split(token, ":")
	for _, meant := range []string{StackReference.Token, catalog.ProviderPrefix + parts[len(parts)-1]} {
		if isTypo(token, meant) || strings.HasSuffix(token, ":StackReference") {
			f := r.refuse(rules.UnknownName, n, "Pulumi has no type %q. Did you mean %q?", token, meant)
			f.Offer("Change to "+quoted(meant), rules.ReplaceString{At: f.At, Text: meant})
			return
		}
	}
}

// noteMissing says once why there is no schema for a package.
func (r *reader) noteMissing(n *yaml.Node, name, why string) {
	if r.isMissing[why] {
		return
	}
	r.isMissing[why] = true
	// One name that starts with another is more likely a provider of its own.
	isMeant := func(other string) bool {
		return isTypo(name, other) && !strings.HasPrefix(other, name) && !strings.HasPrefix(name, other)
	}
	if all := r.Packages(); !slices.Contains(all, name) && slices.ContainsFunc(all, isMeant) {
		why += " Or did you mean " + quoted(all[slices.IndexFunc(all, isMeant)]) + "?"
	}
	r.Missing = append(r.Missing, MissingPackage{name, n.Span, why})
}

// suggestTokens offers the near names in the token's module, and its own name in other modules.
func (r *reader) suggestTokens(f *rules.Finding, n *yaml.Node, token string, in *catalog.Package, kind catalog.EntryKind) {
	if len(r.findings) > maxSuggested {
		return
	}
	pkg, module, name, _ := catalog.TokenParts(token)
	if i := strings.LastIndexByte(module, '/'); i >= 0 && isTypo(module[i+1:], name) {
		module = module[:i]
	}
	tokens := in.Registry().Tokens(kind, module)
	if kind == catalog.FunctionEntry && !in.FromSchema { // It lists the functions of one module.
		catalog.NewFinder(in).Named(name, func(m catalog.Member) bool {
			if function, ok := m.(*catalog.Function); ok {
				tokens = append(tokens, function.Token)
			}
			return false
		})
	}
	var names, modules []string
	for _, other := range tokens {
		if _, otherModule, otherName, _ := catalog.TokenParts(other); otherModule == module {
			names = append(names, otherName)
		} else if strings.EqualFold(otherName, name) && !slices.Contains(modules, otherModule) {
			modules = append(modules, otherModule)
		}
	}
	slices.SortStableFunc(modules, func(a, b string) int { return near.Distance(a, module) - near.Distance(b, module) })
	var meant []string
	for _, other := range modules {
		meant = append(meant, pkg+":"+other+":"+name)
	}
	for i, other := range near.Nearest(name, names, rules.MaxSuggestions) {
		if i == 0 && near.FoldedDistance(name, other) <= 1 {
			meant = slices.Insert(meant, 0, pkg+":"+module+":"+other)
		} else {
			meant = append(meant, pkg+":"+module+":"+other)
		}
	}
	for i, other := range meant[:min(len(meant), rules.MaxSuggestions)] {
		if strings.Count(token, ":") == 1 {
			other = strings.Replace(other, ":index:", ":", 1)
		}
		if i == 0 && (len(modules) < 2 || isTypo(module, modules[0])) {
			f.Message += " Did you mean " + quoted(other) + "?"
		}
		f.Offer("Change to "+quoted(other), rules.ReplaceString{At: f.At, Text: strings.Replace(n.Value, token, other, 1)})
	}
}

// UsedPackages returns the providers that the program's tokens are found in, by name. Of several versions it has one.
func (p *Program) UsedPackages() []*catalog.Package {
	used := slices.Clone(p.packages)
	slices.SortStableFunc(used, func(a, b *catalog.Package) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(used, func(a, b *catalog.Package) bool { return a.Name == b.Name })
}

// VersionOf returns the version that the first token of a package asks for, or "".
func (p *Program) VersionOf(name string) string { return p.versions[name] }

// UsesPackage reports whether the program has a token of a provider, be that at hand or not.
func (p *Program) UsesPackage(name string) bool {
	return slices.ContainsFunc(p.packages, func(pkg *catalog.Package) bool { return pkg.Name == name }) ||
		slices.ContainsFunc(p.Missing, func(m MissingPackage) bool { return m.Name == name })
}
