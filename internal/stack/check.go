package stack

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// maxSuggestions is how many names are offered for an unknown key.
const maxSuggestions = 3

// Check returns the keys that their provider lacks or has deprecated, in order. It does not heed
// ignore comments.
func Check(f File) []finding.Finding {
	r := newReader(f)
	var found []finding.Finding
	for _, n := range entries(f.Text, f.IsManifest) {
		s, name := r.judged(n)
		if s == nil {
			continue
		}
		if p := s.find(name); p == nil && !r.isAllowed(n, s, name) {
			found = append(found, r.explain(unknown(n, s, name), n, s.pkg, name))
		} else if p != nil && p.Deprecated != "" {
			message := fmt.Sprintf("%q is deprecated: %s", n.name, doctext.Clean(p.Deprecated).Sentence(deprecationLength))
			found = append(found, finding.Finding{Span: n.key, Rule: "deprecated", Severity: finding.Information, Message: message, Deprecated: true})
		}
	}
	return found
}

const deprecationLength = 200

// judged is locate for the keys that can be judged: whole ones, outside the project's own namespace unless
// a provider of that name rejects them.
func (r *reader) judged(n *node) (*scope, string) {
	if s, name := r.locate(n); s != nil && !n.bare && (s.pkg.Name != r.Project || r.rejects(s.pkg)) {
		return s, name
	}
	return nil, ""
}

// isAllowed reports whether a key that is not in its scope may be right all the same.
func (r *reader) isAllowed(n *node, s *scope, name string) bool {
	if s.open || name == "" || name == yaml.MergeKey || slices.Contains(s.hidden, name) {
		return true
	}
	isNear := func(p *catalog.Property) bool { return suggest.FoldedDistance(name, p.Wire) <= 2 }
	if s.partial && !r.Strict && !slices.ContainsFunc(s.keys, isNear) {
		return true
	}
	// An escape or an alias can stand for any name.
	if strings.ContainsAny(name, `\*`) {
		return true
	}
	return isSetting(n) && r.IsRead != nil && r.IsRead(s.pkg.Name, name) && !r.rejects(s.pkg)
}

func (r *reader) rejects(pkg *catalog.Package) bool { return r.Rejects != nil && r.Rejects(pkg) }

// explain adds to f why a key of the program's own is not left alone.
func (r *reader) explain(f finding.Finding, n *node, pkg *catalog.Package, name string) finding.Finding {
	switch {
	case !isSetting(n) || len(f.Fixes) > 0:
	case pkg.Name == r.Project:
		f.Message += " The project has the provider's name, so the provider gets its keys too, and rejects them. Use another namespace."
	case r.IsRead != nil && r.IsRead(pkg.Name, name):
		f.Message += " The program reads it, but the provider gets it too, and rejects it. Use another namespace."
	}
	return f
}

func unknown(n *node, s *scope, name string) finding.Finding {
	f := finding.Finding{Span: n.key, Rule: rules.UnknownConfig, Severity: finding.Warning}
	provider := strings.TrimSpace(s.pkg.Name + " " + s.pkg.Version)
	f.Message = fmt.Sprintf("%s has no setting %q.", provider, name)
	if !isSetting(n) {
		holder := n.parent
		for holder.isItem {
			holder = holder.parent
		}
		f.Message = fmt.Sprintf("%q has no key %q in %s.", holder.name, name, provider)
	}
	names := make([]string, len(s.keys))
	for i, p := range s.keys {
		names[i] = p.Wire
	}
	prefix := strings.TrimSuffix(n.name, name)
	for i, near := range suggest.Nearest(name, names, maxSuggestions) {
		if i == 0 {
			f.Message += fmt.Sprintf(" Did you mean %q?", prefix+near)
		}
		// YAML refuses a key that is there twice.
		if isPlain(near) && !n.hasSibling(prefix+near) {
			edit := text.Edit{Span: text.Span{Start: n.key.End - len(name), End: n.key.End}, Text: near}
			f.Fixes = append(f.Fixes, finding.Fix{Title: fmt.Sprintf("Change to %q", prefix+near), Edits: []text.Edit{edit}})
		}
	}
	return f
}

// hasSibling reports whether another key of n's mapping is that one, in either form.
func (n *node) hasSibling(key string) bool {
	namespace, name := split(key)
	return slices.ContainsFunc(n.parent.children, func(other *node) bool {
		otherNamespace, otherName := split(other.name)
		return other != n && !other.bare && otherNamespace == namespace && otherName == name
	})
}

// isPlain reports whether a provider's name for a key can be written into YAML as it is.
func isPlain(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	})
}
