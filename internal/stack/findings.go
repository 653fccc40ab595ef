package stack

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Finding is a finding of one project. A place in shared code may have one from each project that runs it.
type Finding struct {
	rules.Finding
	project string
	stacks  []*Config // those that it is about
}

// checker gathers the findings of one project.
type checker struct {
	*Project
	found []*Finding
	keys  []Key // that are read, in the order of the first read
	reads map[Key][]Read
	// explained are the unread keys that a finding names already.
	explained map[Key]bool
}

// Check returns what is wrong between the project's program and its configuration, in any of their files.
func (p *Project) Check() []*Finding {
	c := &checker{Project: p, reads: map[Key][]Read{}, explained: map[Key]bool{}}
	for _, r := range p.Reads() {
		switch {
		case r.isUnsettable():
			c.explained[r.meant()] = true
		case r.IsExact() && !r.Unreached:
			if c.reads[r.Key] == nil {
				c.keys = append(c.keys, r.Key)
			}
			c.reads[r.Key] = append(c.reads[r.Key], r)
		}
	}
	if !p.Manifest.Broken {
		c.checkMissing()
		c.checkTypes()
		c.checkSecrets()
		c.checkUnused()
	}
	return c.found
}

func (c *checker) report(at model.Location, rule string, severity finding.Severity, format string, args ...any) *Finding {
	f := &Finding{Finding: rules.Finding{At: at, Rule: rule, Severity: severity, Message: fmt.Sprintf(format, args...)}, project: c.Name}
	c.found = append(c.found, f)
	return f
}

// stacksAt is stackList for a finding at a place, which may be in code that lies outside the project.
func (c *checker) stacksAt(at model.Location, stacks []*Config) string {
	if inside, err := filepath.Rel(filepath.Dir(c.Manifest.Path), at.Path); err == nil && filepath.IsLocal(inside) {
		return stackList(stacks)
	}
	return fmt.Sprintf("%s of the project %q", stackList(stacks), c.Name)
}

// relateRead points to a read, unless the finding is in its very call.
func (f *Finding) relateRead(r Read) {
	if f.At != r.KeyAt {
		f.Relate(r.KeyAt, "It is read here.")
	} else if len(r.Callers) > 0 && r.At.Path != f.At.Path {
		f.Relate(r.At, "It is read here.")
	}
}

// maxNamed is how many other projects the message of a finding in shared code names.
const maxNamed = 3

// In returns the findings that lie in one file, with one for each rule and place.
func In(path string, found []*Finding) (merged []rules.Finding) {
	type place struct {
		span text.Span
		rule string
	}
	index, projects := map[place]int{}, map[place][]string{}
	for _, f := range found {
		at := place{f.At.Span, f.Rule}
		if f.At.Path != path || slices.Contains(projects[at], f.project) {
			continue
		}
		if projects[at] = append(projects[at], f.project); len(projects[at]) == 1 {
			index[at], merged = len(merged), append(merged, f.Finding)
			continue
		}
		first := &merged[index[at]]
		first.Severity, first.Related = min(first.Severity, f.Severity), slices.Concat(first.Related, f.Related)
		if len(f.stacks) > 0 && len(projects[at]) <= 1+maxNamed {
			first.Message += fmt.Sprintf(" The same holds for %s of the project %q.", stackList(f.stacks), f.project)
		}
	}
	return merged
}

// Spell returns a finding in a YAML file with its fixes as edits.
func Spell(f rules.Finding) finding.Finding {
	spelled := finding.Finding{Span: f.At.Span, Rule: f.Rule, Severity: f.Severity, Message: f.Message}
	for _, related := range f.Related {
		spelled.Related = append(spelled.Related, finding.Related{Path: related.At.Path, Span: related.At.Span, Message: related.Message})
	}
	for _, fix := range f.Fixes {
		if c, ok := fix.Changes[0].(rules.ReplaceString); ok {
			spelled.Fixes = append(spelled.Fixes, finding.Fix{Title: fix.Title, Edits: []text.Edit{{Span: c.At.Span, Text: c.Text}}})
		}
	}
	return spelled
}

// stackList names stacks in a sentence.
func stackList(stacks []*Config) string {
	names := make([]string, len(stacks))
	for i, c := range stacks {
		names[i] = c.Stack
	}
	if len(names) == 1 {
		return "the stack " + strconv.Quote(names[0])
	}
	return "the stacks " + rules.QuotedList(names, "and")
}
