package service

import (
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// yamlFindings returns all that is wrong in a file that is a Pulumi YAML program. One with a syntax error has none.
func yamlFindings(f *workspace.File) []finding.Finding {
	if f.Fault != nil {
		return nil
	}
	found := checkYAML(f)
	// A name that is unknown is also a key that is not set, which needs no second finding.
	taken := map[text.Span]bool{}
	for _, x := range found {
		taken[x.Span] = x.Severity <= finding.Warning
	}
	others := append(configFindings(f), outputFindings(f)...)
	if !project.IsMainFile(f.Path) {
		others = append(others, stack.Check(stackOf(f))...)
	}
	return slices.Concat(found, slices.DeleteFunc(others, func(x finding.Finding) bool { return taken[x.Span] }))
}

func checkYAML(f *workspace.File) []finding.Finding {
	p := f.YAML()
	return p.Check(yamlprogram.CheckOptions{Files: f.Snapshot().Disk(), HasStacks: len(p.Stacks) > 0, MaySet: func(key string) bool {
		if slices.ContainsFunc(p.Stacks, func(c *stack.Config) bool { return c.Environment || c.Broken }) {
			return true
		}
		namespace, name, _ := strings.Cut(key, ":")
		return !f.IsPreview() && slices.ContainsFunc(configOf(f).projectsAt(f.Path), func(p *configProject) bool {
			return slices.ContainsFunc(stack.Symbol{Project: p.Project, Key: stack.Key{Namespace: namespace, Name: name}}.Accesses(), func(a stack.Access) bool { return a.Sets })
		})
	}})
}

// halfTypedYAML returns what an editor shows of a program with a syntax error: that error, and the findings that it is
// not the cause of. No other server can be relied on to report it.
func halfTypedYAML(f *workspace.File) []finding.Finding {
	if f.Fault == nil || f.YAML() == nil {
		return nil
	}
	span := text.Span{Start: f.Fault.Offset, End: text.LineEnd(f.Text, f.Fault.Offset)}
	return append(checkYAML(f), finding.Finding{Span: span, Rule: rules.InvalidProgram, Message: "Syntax error: " + f.Fault.Message + "."})
}

func yamlLimits(f *workspace.File) []finding.Related {
	if p := f.YAML(); p != nil && p.Model.Limit != nil {
		return []finding.Related{{Path: f.Path, Span: p.Mark(*p.Model.Limit), Message: yamlprogram.LimitMessage}}
	}
	return nil
}

// yamlConfig implements stack.Program.
type yamlConfig struct{ *yamlprogram.Program }

func (p yamlConfig) Model() *model.Program                           { return p.Program.Model }
func (p yamlConfig) ConfigIn(d model.Deployment) []*model.ConfigRead { return p.In(d).Model.Config }
func (p yamlConfig) MayRead(string) bool                             { return !p.IsComplete() }
func (p yamlConfig) Imports(provider string) bool                    { return p.UsesPackage(provider) }
func (p yamlConfig) Getter(*model.ConfigRead) string                 { return "" }
func (p yamlConfig) UseOf(*model.ConfigRead) stack.Use               { return stack.UsedOtherwise }
func (p yamlConfig) Library() *model.Location                        { return nil }

// yamlStackOf is stackOf for a file of a project whose program is entry.
func yamlStackOf(f, entry *workspace.File) stack.File {
	p := entry.YAML()
	return stack.File{
		Text: f.Text, IsManifest: !project.IsStackFile(f.Path), Project: p.Project, Packages: f.Snapshot().Packages(f.Project),
		IsRead: func(namespace, name string) bool {
			return slices.ContainsFunc(p.Uses, func(use *yamlprogram.Use) bool { return use.Key == namespace+":"+name })
		},
	}
}

var credentialWord = regexp.MustCompile(`(?i)secret|passw|passphrase|token|credential|(api|access|private)[_-]?key`)

const literalSecret = "literal-secret"

// SecretsAmong returns the places, in order, where findings mark the text of a secret. A report may quote none of them.
func SecretsAmong(found []finding.Finding) (secrets []text.Span) {
	for _, x := range found {
		if x.Rule == literalSecret {
			secrets = append(secrets, x.Span)
		}
	}
	slices.SortFunc(secrets, func(a, b text.Span) int { return a.Start - b.Start })
	return secrets
}

// ShowsLines returns a test of whether a report may quote the line at an offset in content, which is a version of f. In
// YAML it may if that is code of a program, and neither the line nor a key above it hints at a credential.
func ShowsLines(f *workspace.File, content string) func(offset int) bool {
	if f.YAML() == nil {
		return func(int) bool { return !f.IsStack() }
	}
	root := yaml.Parse(content).Root
	return func(offset int) bool {
		keys := yamlKeysAt(root, offset)
		line := content[strings.LastIndexAny(content[:offset], "\r\n")+1 : text.LineEnd(content, offset)]
		return len(keys) > 0 && slices.Contains([]string{"resources", "variables", "outputs"}, strings.ToLower(keys[0])) &&
			!credentialWord.MatchString(strings.Join(keys, " ")+" "+line)
	}
}
