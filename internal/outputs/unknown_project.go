package outputs

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// unknownProjects reports the references to a project that the repository lacks, where one that it has must be meant.
func (c *checker) unknownProjects(program *model.Program) {
	for _, r := range c.Reads(program) {
		if r.Name != nil || !isLive(r) {
			continue
		}
		for _, t := range r.Targets {
			if t.organization != "" {
				c.checkOrganization(r, t)
			}
			if t.ProjectName == "" || len(c.Named(t.ProjectName)) > 0 {
				continue
			}
			near := slices.DeleteFunc(slices.Clone(c.Projects), func(p *Project) bool {
				return !isTypo(t.ProjectName, p.Name) && (filepath.Base(filepath.Dir(p.File)) != t.ProjectName || !c.exportsAll(p, r))
			})
			if len(near) > 0 {
				c.reportProject(r, t, near)
			}
		}
	}
}

// checkOrganization reports "project/stack", which Pulumi takes for "organization/stack", and so for a stack of the reader.
func (c *checker) checkOrganization(reference *Read, t Target) {
	meant := c.Named(t.organization)[0]
	at := c.projectAt(reference, Target{ProjectName: meant.Name, Via: t.Via})
	if at.Path != c.path || !c.exportsAll(meant, reference) || !slices.ContainsFunc(c.namesRead(reference), reference.From.Outputs().Lacks) {
		return
	}
	f := finding.Finding{Span: at.Span, Rule: rules.UnknownProject, Severity: finding.Warning}
	if word, ok := c.Word(at, meant.Name); ok {
		f.Span = word
	}
	f.Message = fmt.Sprintf("In a name of two parts, %q is the organization, so this refers to a stack of %q. Write \"<organization>/%s/<stack>\".", meant.Name, reference.From.Name, meant.Name)
	f.Related = []finding.Related{{Path: meant.File, Message: fmt.Sprintf("This is the project %q.", meant.Name)}}
	c.report(f)
}

// namesRead returns the outputs that are read through a reference, but for those that are computed.
func (c *checker) namesRead(reference *Read) (names []string) {
	for _, r := range c.Reads(reference.Program) {
		if name, known := r.Name.Constant(); known && r.Within == reference.StackRead {
			names = append(names, name)
		}
	}
	return names
}

// exportsAll reports whether something is read through a reference, and p has all of it.
func (c *checker) exportsAll(p *Project, reference *Read) bool {
	names := c.namesRead(reference)
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return p.Outputs().Named(name) == nil })
}

func (c *checker) reportProject(reference *Read, t Target, near []*Project) {
	at := c.projectAt(reference, t)
	if at.Path != c.path {
		return
	}
	i := slices.IndexFunc(near, func(p *Project) bool { return c.couldServe(p, reference) })
	if i < 0 {
		return
	}
	f := finding.Finding{Span: at.Span, Rule: rules.UnknownProject, Severity: finding.Warning}
	if f.Message = fmt.Sprintf("The repository has no project %q.", t.ProjectName); t.Via != nil {
		f.Message = fmt.Sprintf("The repository has no project %q, which the configuration of the stack %q names.", t.ProjectName, t.Via.Name)
	}
	word, ok := c.Word(at, t.ProjectName)
	if ok {
		f.Span = word
	}
	offer(&f, []string{near[i].Name}, word)
	f.Related = []finding.Related{{Path: near[i].File, Message: fmt.Sprintf("This is the project %q.", near[i].Name)}}
	c.report(f)
}

// projectAt returns the literal that spells the project of a reference, or else the argument that names its stack.
func (c *checker) projectAt(reference *Read, t Target) model.Location {
	for _, v := range reference.Stack.Cases() {
		if _, ok := c.Word(v.At, t.ProjectName); ok {
			return v.At
		}
	}
	at := cmp.Or(c.Argument(reference.Site, reference.NameAt), reference.At)
	if t.Via != nil {
		return at
	}
	return cmp.Or(c.Literal(reference.Program.Entry, t.ProjectName), at)
}

// couldServe reports whether p is another project than the reader, and has an output that is read through the
// reference. A project elsewhere may have a similar name, but hardly the same outputs too.
func (c *checker) couldServe(p *Project, reference *Read) bool {
	if p == reference.From {
		return false
	}
	names := c.namesRead(reference)
	if names == nil {
		return suggest.FoldedDistance(reference.Targets[0].ProjectName, p.Name) <= 1
	}
	return slices.ContainsFunc(names, func(name string) bool { return p.Outputs().Named(name) != nil })
}

// isTypo reports whether a slip of the fingers makes name of meant. Names that are numbered or lettered, as are
// "app-v2" and "zone-b", or that differ in a short word, as do "aws-net" and "gcp-net", are different names.
func isTypo(name, meant string) bool {
	a, b := suggest.Fold(name), suggest.Fold(meant)
	if a == b {
		return name != meant
	}
	letters := func(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsDigit), "") }
	if distance := suggest.Distance(a, b); distance > 2 || distance == 2 && len(b) < 12 || len(b) < 3 || letters(a) == letters(b) {
		return false
	}
	own, other := words(name), words(meant)
	if len(own) != len(other) {
		return false
	}
	for i, word := range own {
		if isSwap := slices.Equal(sortedRunes(word), sortedRunes(other[i])); !isSwap && max(len(word), len(other[i])) < 4 {
			return false
		}
	}
	return true
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || r == '.' })
}

func sortedRunes(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }
