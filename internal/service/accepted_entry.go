package service

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/baseline"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// aboutSecrets are the rules that may mark a secret. Not even its digest goes into a baseline.
var aboutSecrets = []string{literalSecret, "exposed-secret", rules.UnencryptedSecret}

// entryMaker returns a function that gives the entry for a finding in f. Its fingerprint takes the marked code, the
// first name that the message quotes, and what the code belongs to. It takes no position, and no other wording.
func entryMaker(f *workspace.File, b *project.Baseline) func(finding.Finding) baseline.Entry {
	name := b.NameOf(f.Path)
	return func(x finding.Finding) baseline.Entry {
		parts := []string{f.Text[x.Span.Start:x.Span.End], ""}
		var missing []string
		if quoted := quotedIn(x.Message); x.Rule == "missing-required" {
			for _, input := range quoted {
				missing = append(missing, suggest.Fold(input))
			}
		} else if len(quoted) > 0 {
			parts[1] = quoted[0]
		}
		if slices.Contains(aboutSecrets, x.Rule) {
			parts[0] = ""
		}
		if f.Source == nil {
			parts = append(parts, yamlKeysAt(f.Tree().Root, x.Span.Start)...)
		} else {
			parts = append(parts, ownerAt(f.Source.Tree, x.Span.Start)...)
		}
		return baseline.Entry{Path: name, Rule: x.Rule, Fingerprint: baseline.Fingerprint(parts...), Missing: strings.Join(missing, " ")}
	}
}

// quotedIn returns the names that a message quotes, but for suggestions.
func quotedIn(message string) (names []string) {
	statement, _, _ := strings.Cut(message, " Did you mean")
	for i, part := range strings.Split(statement, `"`) {
		if i%2 == 1 {
			names = append(names, part)
		}
	}
	return names
}

// ownerAt returns the text of the name in the outermost call around offset that has one, as a resource does. Without one, it
// returns the variable that the statement sets, and then the functions and classes around that.
func ownerAt(tree *syntax.Module, offset int) []string {
	var name, variable string
	var scopes []string
	for n := syntax.NodeAt(tree, offset); n != nil; n = n.Parent() {
		switch n := n.(type) {
		case *syntax.Call:
			if literal, ok := syntax.Argument(n, 0, "resource_name").(*syntax.Str); ok && !literal.Range().Contains(offset) {
				name = tree.Text(literal)
			}
		case *syntax.Assign:
			variable = syntax.LastName(n.Targets[0])
		case *syntax.AnnAssign:
			variable = syntax.LastName(n.Target)
		case *syntax.FuncDef:
			scopes = append(scopes, n.Name.Text)
		case *syntax.ClassDef:
			scopes = append(scopes, n.Name.Text)
		}
	}
	if name != "" {
		return []string{name}
	}
	return append([]string{variable}, scopes...)
}
