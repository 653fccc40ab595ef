package service

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// configGaps names the namespaces of a stack's file or a Pulumi.yaml whose keys go unchecked, where that takes an
// evaluation to tell and so is not among the file's Gaps. It leaves out a key that one of found is about.
func configGaps(f *workspace.File, found []finding.Finding) (gaps []finding.Finding) {
	program := f.Project.Program
	if !f.IsStack() || f.IsPreview() || f.Fault != nil || project.IsMainFile(f.Path) || program != nil && !program.IsPython() && !program.IsYAML() {
		return nil
	}
	known := f.Gaps()
	if slices.ContainsFunc(known, func(g workspace.Gap) bool { return !g.Certain }) {
		return nil
	}
	projects := configOf(f).projectsAt(f.Path)
	reason := "the program is not seen to read them, and no SDK or schema of that name is found"
	if len(projects) == 0 {
		projects = []*configProject{{Project: &stack.Project{Packages: f.Packages()}}}
		reason = "no Pulumi.yaml with a name is found for this file, and no SDK or schema of that name"
	}
	file := stack.ReadConfig(f.Path, f.Tree(), projects[0].Name, project.StackName(f.Path))
	unjudged := projects[0].Unjudged(file)
	for _, other := range projects[1:] {
		more := other.Unjudged(file)
		unjudged = slices.DeleteFunc(unjudged, func(s *stack.Setting) bool { return !slices.Contains(more, s) })
	}
	for _, s := range unjudged {
		if slices.ContainsFunc(known, func(g workspace.Gap) bool { return g.Span == s.At.Span }) ||
			slices.ContainsFunc(found, func(x finding.Finding) bool { return x.Span == s.At.Span }) {
			continue
		}
		message := projects[0].lacking(f.Snapshot(), s.Namespace)
		if message == "" {
			message = fmt.Sprintf("The keys in the namespace %q are not checked: %s.", s.Namespace, reason)
		}
		gaps = append(gaps, finding.Finding{Span: s.At.Span, Rule: rules.MissingSDK, Severity: finding.Information, Message: message})
	}
	return gaps
}

// lacking returns what is said at the program's use of a provider that has no SDK or schema, or "".
func (p *configProject) lacking(s *workspace.Snapshot, provider string) string {
	if p.Program == nil || !p.Program.Imports(provider) {
		return ""
	}
	paths := []string{p.files.Entry}
	if p.program != nil {
		for _, source := range p.program.Sources() {
			paths = append(paths, source.Path)
		}
	}
	for _, path := range paths {
		if f, err := s.File(path); err == nil {
			for _, missing := range f.MissingImports() {
				if _, name, _ := strings.Cut(missing.Import, "_"); name == strings.ReplaceAll(provider, "-", "_") {
					return missing.Message
				}
			}
		}
	}
	return ""
}
