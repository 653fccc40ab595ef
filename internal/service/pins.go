package service

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Mismatch is an installed SDK whose version its project does not ask for.
type Mismatch struct {
	Import    string      `json:"import"`
	Installed string      `json:"installed"`
	Pin       project.Pin `json:"pin"`
	Message   string      `json:"message"`
}

// mismatchOf returns nil if p allows the version of pkg, which may be nil.
func mismatchOf(p *project.Project, pkg *catalog.Package) *Mismatch {
	if pkg == nil || pkg.FromSchema || !p.Environment().Holds(pkg.Path) {
		return nil
	}
	pin := p.UnmetPin(pkg.Import, pkg.Version)
	if pin == nil {
		return nil
	}
	file, err := filepath.Rel(p.Repository().Root, pin.File)
	if err != nil {
		file = pin.File
	}
	return &Mismatch{pkg.Import, pkg.Version, *pin, fmt.Sprintf(
		"%s %s is installed, but %s asks for %s, so findings about it may be wrong. Run `pulumi install`, or change the pin.",
		distribution(pkg.Import), pkg.Version, filepath.ToSlash(file), pin.Constraint)}
}

func distribution(importName string) string { return strings.ReplaceAll(importName, "_", "-") }

// mismatchesOf returns those of all of a project's SDKs.
func mismatchesOf(s *workspace.Snapshot, p *project.Project) (found []Mismatch) {
	for _, pkg := range s.SDKs(p).Packages() {
		if m := mismatchOf(p, pkg); m != nil {
			found = append(found, *m)
		}
	}
	return found
}

// pinFindings marks the first import of each SDK that is outside its pin.
func pinFindings(f *workspace.File) (found []finding.Finding) {
	if f.Source == nil {
		return nil
	}
	var seen []string
	for _, ref := range f.Source.Imports() {
		if slices.Contains(seen, ref.Name) {
			continue
		}
		seen = append(seen, ref.Name)
		if m := mismatchOf(f.Project, f.Catalog().Package(ref.Name)); m != nil {
			found = append(found, finding.Finding{Span: ref.Span, Rule: rules.PinMismatch, Severity: finding.Warning, Message: m.Message})
		}
	}
	return found
}

// PinWarnings returns the findings of pin-mismatch in f, for a command that has no findings of its own.
func PinWarnings(f *workspace.File) []finding.Finding { return unsilenced(f, pinFindings(f)) }

// keepFirstMismatches leaves each mismatch to the first file that has it.
func keepFirstMismatches(results []Checked) {
	said := map[string]bool{}
	for i := range results {
		results[i].Findings = slices.DeleteFunc(results[i].Findings, func(x finding.Finding) bool {
			if x.Rule != rules.PinMismatch {
				return false
			}
			repeated := said[x.Message]
			said[x.Message] = true
			return repeated
		})
	}
}

// aboutVersions are the rules that judge by what one version of an SDK declares.
var aboutVersions = []string{
	"unknown-key", rules.UnknownArgument, rules.UnknownName, rules.UnknownAttribute, rules.OutputOnly, rules.MissingRequired, "wrong-shape",
	rules.WrongType, "invalid-value", rules.UnknownPath, rules.Deprecated, "input-combination", "documented-limit", rules.UnknownConfig,
}

// doubt adds to each finding that may follow from a mismatch that it may, and keeps its fixes from being applied unasked.
func doubt(f *workspace.File, found []finding.Finding) {
	for i, x := range found {
		if f.YAML() != nil || !slices.Contains(aboutVersions, x.Rule) {
			continue
		}
		for _, pkg := range packagesBehind(f, x) {
			if m := mismatchOf(f.Project, pkg); m != nil {
				found[i].Message += fmt.Sprintf(" This may be because %s %s is installed, while %s asks for %s.",
					distribution(m.Import), m.Installed, filepath.Base(m.Pin.File), m.Pin.Constraint)
				found[i].Fixes = slices.Clone(x.Fixes)
				for n := range x.Fixes {
					found[i].Fixes[n].Safe, found[i].Fixes[n].Manual = false, true
				}
				break
			}
		}
	}
}

// packagesBehind returns the SDKs that a finding may be about: the one of the code around it or around a place
// that it relates to, or else those that its file names. A nil one stands for the pulumi package.
func packagesBehind(f *workspace.File, x finding.Finding) (packages []*catalog.Package) {
	if f.Source == nil {
		keys := yamlKeysAt(f.Tree().Root, x.Span.Start)
		return slices.DeleteFunc(f.Packages(), func(pkg *catalog.Package) bool {
			return !slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, pkg.Name+":") })
		})
	}
	for _, at := range append([]finding.Related{{Path: f.Path, Span: x.Span}}, x.Related...) {
		other := f
		if at.Path != f.Path {
			if other, _ = f.Snapshot().File(at.Path); other == nil || other.Source == nil {
				continue
			}
		}
		if pkg, ok := packageAround(f.Program.Resolver(other.Source), syntax.NodeAt(other.Source.Tree, at.Span.Start), x.Rule); ok {
			return []*catalog.Package{pkg}
		}
	}
	for _, ref := range f.Source.Imports() {
		if pkg := f.Catalog().Package(ref.Name); pkg != nil {
			packages = append(packages, pkg)
		}
	}
	return packages
}

// packageAround returns the SDK of the innermost attribute or call around n that is one's.
func packageAround(r *eval.Resolver, n syntax.Node, rule string) (*catalog.Package, bool) {
	isAboutName := rule == rules.UnknownName || rule == rules.UnknownAttribute || rule == rules.Deprecated
	for ; n != nil; n = n.Parent() {
		var values []eval.Value
		switch n := n.(type) {
		case *syntax.Attribute:
			if isAboutName {
				values = r.Values(n.Value)
			}
		case *syntax.Call:
			values = r.Values(n.Func)
		case *syntax.Import:
			if n.From {
				values = r.ImportedModule(n)
			}
		}
		for _, v := range values {
			switch v := v.(type) {
			case eval.Member:
				return catalog.PackageOf(v.Member), true
			case eval.Instance:
				return catalog.PackageOf(v.Resource), true
			case eval.Data:
				if member := v.Type.Member(); member != nil {
					return catalog.PackageOf(member), true
				}
			case eval.Core:
				if rule == rules.UnknownName || rule == rules.UnknownArgument {
					return nil, true
				}
			}
		}
	}
	return nil, false
}
