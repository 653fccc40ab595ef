package service

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/baseline"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// BaselineProblems says why the baseline of a project cannot be read, if so. That is Fatal to a check.
func BaselineProblems(s *workspace.Snapshot, p *project.Project) []project.Problem {
	if p.Settings.Baseline == "" {
		return nil
	}
	b := s.Baseline(p.Settings.Baseline)
	if b.Err == nil {
		return nil
	}
	message := "the baseline hides nothing: " + b.Err.Error()
	if errors.Is(b.Err, fs.ErrNotExist) {
		message = "the baseline does not exist; `infra-lsp check --write-baseline FILE` makes it"
	}
	return []project.Problem{{Path: b.Path, Message: message, Fatal: true}}
}

// newFindings drops the findings that the project's baseline has accepted. It also returns how many of the
// file's entries have no finding any more.
func newFindings(f *workspace.File, found []finding.Finding) (fresh []finding.Finding, stale int) {
	if f.Project.Settings.Baseline == "" {
		return found, 0
	}
	b := f.Snapshot().Baseline(f.Project.Settings.Baseline)
	entries := b.ByFile[b.NameOf(f.Path)]
	if len(entries) == 0 {
		return found, 0
	}
	left, entryOf := count(entries), entryMaker(f, b)
	fresh = slices.DeleteFunc(found, func(x finding.Finding) bool {
		e := entryOf(x)
		accepted := left[e] > 0 && MayBeAccepted(x)
		if accepted {
			left[e]--
		}
		return accepted
	})
	for e, n := range left {
		if n > 0 && hasLookedFor(f, e.Rule) {
			stale += n
		}
	}
	return fresh, stale
}

func count(entries []baseline.Entry) map[baseline.Entry]int {
	counts := map[baseline.Entry]int{}
	for _, e := range entries {
		counts[e]++
	}
	return counts
}

// MayBeAccepted reports whether a baseline can hold a finding: it is about the code, and not about the machine.
func MayBeAccepted(x finding.Finding) bool {
	return x.Rule != rules.PinMismatch && x.Rule != rules.MissingSDK
}

// hasLookedFor reports whether a check of f shows each finding of a rule that it has.
func hasLookedFor(f *workspace.File, rule string) bool {
	return isOn(f, rule) && (rule != rules.ArgsClass || selectsArgsClass(f)) && isFullyChecked(f)
}

// Accept returns the entries that b has once it accepts the findings of a Check of files, which has used no
// baseline. It keeps those that the check could not judge, such as the entries of other files.
func Accept(s *workspace.Snapshot, b *project.Baseline, files []*workspace.File, results []Checked) (entries []baseline.Entry) {
	others := maps.Clone(b.ByFile)
	for i, f := range files {
		old, entryOf := others[b.NameOf(f.Path)], entryMaker(f, b)
		delete(others, b.NameOf(f.Path))
		found := map[baseline.Entry]int{}
		for _, x := range results[i].Findings {
			if e := entryOf(x); MayBeAccepted(x) {
				entries = append(entries, e)
				found[e]++
			}
		}
		for _, e := range old {
			if found[e]--; found[e] < 0 && (results[i].Err != nil || !hasLookedFor(f, e.Rule)) {
				entries = append(entries, e)
			}
		}
	}
	for name, old := range others {
		if _, err := s.Disk().Stat(filepath.Join(filepath.Dir(b.Path), filepath.FromSlash(name))); !errors.Is(err, fs.ErrNotExist) {
			entries = append(entries, old...)
		}
	}
	return entries
}

// aboutSecrets are the rules that may mark a secret. Not even its digest goes into a baseline.
var aboutSecrets = []string{"literal-secret", "exposed-secret", rules.UnencryptedSecret}

// entryMaker returns a function that gives the entry for a finding in f. Its fingerprint takes the marked code, the
// first name that the message quotes, and what the code belongs to. It takes no position, and no other wording.
func entryMaker(f *workspace.File, b *project.Baseline) func(finding.Finding) baseline.Entry {
	name := b.NameOf(f.Path)
	document := sync.OnceValue(func() *yaml.Node { return yaml.Parse(f.Text).Root })
	return func(x finding.Finding) baseline.Entry {
		statement, _, _ := strings.Cut(x.Message, " Did you mean")
		_, quoted, _ := strings.Cut(statement, `"`)
		quoted, _, _ = strings.Cut(quoted, `"`)
		parts := []string{f.Text[x.Span.Start:x.Span.End], quoted}
		if slices.Contains(aboutSecrets, x.Rule) {
			parts[0] = ""
		}
		if f.Source == nil {
			parts = append(parts, yamlKeysAt(document(), x.Span.Start)...)
		} else {
			parts = append(parts, ownerAt(f.Source.Tree, x.Span.Start))
		}
		return baseline.Entry{Path: name, Rule: x.Rule, Fingerprint: baseline.Fingerprint(parts...)}
	}
}

// ownerAt returns the text of the name in the outermost call around offset that has one, as a resource does, or
// else the variable that its statement sets.
func ownerAt(tree *syntax.Module, offset int) (owner string) {
	for n := syntax.NodeAt(tree, offset); n != nil; n = n.Parent() {
		switch n := n.(type) {
		case *syntax.Call:
			if name, ok := syntax.Argument(n, 0, "resource_name").(*syntax.Str); ok && !name.Range().Contains(offset) {
				owner = tree.Text(name)
			}
		case *syntax.Assign:
			if owner == "" {
				return syntax.LastName(n.Targets[0])
			}
		}
	}
	return owner
}
