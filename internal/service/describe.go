package service

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	manual "github.com/infra-lsp/infra-lsp/docs"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/impact"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/hover"
	"github.com/infra-lsp/infra-lsp/internal/python/pydoc"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/search"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Describe returns the page of a dotted name, a type token or a rule, with depth levels of fields. Any other
// text is searched for: if it spells one name that is described, and else the error lists the best hits.
func Describe(s *workspace.Snapshot, p *project.Project, name string, depth int) (*docs.Page, error) {
	if page := rulePage(name); page != nil {
		return page, nil
	}
	o := hover.Options(p.Settings.Keys == project.SnakeKeys, false)
	if parts := strings.Split(name, "."); parts[0] == "pulumi" {
		return corePage(p, parts, depth, o)
	}
	packages, err := packagesOf(s, p)
	if err != nil {
		return nil, err
	}
	page, err := docs.Lookup(packages, name, depth, o)
	unknown, ok := errors.AsType[*docs.UnknownName](err)
	if !ok {
		return page, err
	}
	if method := methodPage(packages, name); method != nil {
		return method, nil
	}
	words := search.Words(name)
	if len(unknown.Near) > 0 && strings.ContainsAny(name, ".:") || len(words) == 0 || len(words) > search.MaxWords {
		return nil, err
	}
	hits := search.Find(packages, words)
	if len(hits) > 0 && hits[0].Exact && !strings.ContainsAny(name, ".:") {
		return docs.Lookup(packages, hits[0].Name, depth, o)
	}
	if len(hits) > 0 && len(unknown.Near) == 0 && !strings.ContainsAny(name, ".:") {
		unknown.Problem = fmt.Sprintf("nothing is named %q", name)
	}
	for _, found := range describeHits(packages, hits, docs.MaxNear) {
		unknown.Near = append(unknown.Near, found.Name)
	}
	return nil, unknown
}

func packagesOf(s *workspace.Snapshot, p *project.Project) ([]*catalog.Package, error) {
	if packages := s.Packages(p); len(packages) > 0 {
		return packages, nil
	}
	return nil, fmt.Errorf("no Pulumi SDK found: %s. %s", p.Environment().Looked(), project.InstallAdvice)
}

func rulePage(name string) *docs.Page {
	all := slices.Concat(rules.All, impact.Rules, upgrade.Rules())
	i := slices.IndexFunc(all, func(rule rules.Rule) bool { return rule.Name == name })
	if i < 0 {
		return nil
	}
	text := all[i].Summary // Some rules are described on the page of their subject.
	if page, err := manual.Rules.ReadFile("rules/" + name + ".md"); err == nil {
		_, text, _ = strings.Cut(string(page), "# "+name+"\n")
	}
	return docs.ProsePage(name, "rule", name, text)
}

// corePage describes a name in the pulumi package, from its installed source. The options have a table of ours.
func corePage(p *project.Project, parts []string, depth int, o docs.Options) (*docs.Page, error) {
	if len(parts) > 1 && parts[1] == "ResourceOptions" {
		if page, err := docs.LookupOptions(parts[2:], depth, o); err == nil {
			return page, nil
		}
	}
	for _, dir := range p.Environment().SearchPath {
		file := filepath.Join(dir, "pulumi", "__init__.py")
		// The longest part of the name that is there tells what else it has.
		for known := len(parts); known > 0; known-- {
			if found := pydoc.Find(file, parts[1:known]...); found != nil && known == len(parts) {
				return definitionPage(strings.Join(parts, "."), "pulumi", found), nil
			} else if found != nil {
				return nil, docs.NoMember(definitionPage(strings.Join(parts[:known], "."), "pulumi", found), parts[known])
			}
		}
	}
	return nil, fmt.Errorf("the pulumi package is not installed: %s. %s", p.Environment().Looked(), project.InstallAdvice)
}

// methodPage describes a method that the class of a resource defines, such as its get, or returns nil.
func methodPage(packages []*catalog.Package, name string) *docs.Page {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return nil
	}
	owner, qualified, _ := docs.Find(packages, name[:dot])
	resource, ok := owner.Member.(*catalog.Resource)
	if !ok || resource.Location.Path == "" {
		return nil
	}
	found := pydoc.Find(resource.Location.Path, resource.Name, name[dot+1:])
	if found == nil {
		return nil
	}
	page := definitionPage(qualified+name[dot:], resource.Module.Package.Name, found)
	page.Version = resource.Module.Package.Version
	return page
}

func definitionPage(name, pkg string, d *pydoc.Definition) *docs.Page {
	title := name
	if d.Signature != "" {
		title = name[:strings.LastIndexByte(name, '.')+1] + d.Signature
	}
	page := docs.ProsePage(name, d.Kind, title, d.Doc)
	page.Package = pkg
	for _, m := range d.Members {
		page.Members = append(page.Members, docs.Member(m))
	}
	return page
}
