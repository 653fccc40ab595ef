package stack

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Trigger is the character that ends a namespace, after which an editor should ask for completions.
const Trigger = ":"

// placeholder is put in at the cursor, so that there is a word there even where nothing is typed.
const placeholder = "x"

// Complete lists the keys or values that can be typed at offset, best first.
func Complete(f File, offset int) candidates.Result {
	r := newReader(f)
	for _, n := range entries(f.Text[:offset]+placeholder+f.Text[offset:], f.IsManifest) {
		switch {
		case n.key.Start <= offset && offset < n.key.End:
			return r.replace(n.key, offset, r.keys(n, f.Text[n.key.Start:offset]))
		case n.value.Start <= offset && offset < n.value.End:
			return r.replace(n.value, offset, r.values(n))
		}
	}
	return candidates.Result{}
}

// replace ranks the items for a word that holds the placeholder.
func (r *reader) replace(word text.Span, offset int, items []candidates.Item) candidates.Result {
	listed := make([]candidates.Candidate, len(items))
	for i, item := range items {
		// The project's own keys come first, and are found by their names alone.
		if listed[i].Item, listed[i].Priority = item, 1; item.Describe != nil {
			listed[i].Alias, listed[i].Priority = keyOf(item.Label, "").Name, 0
		}
	}
	typed := text.Span{Start: word.Start, End: offset}
	query := r.Text[typed.Start:typed.End]
	return candidates.Finish(query, typed, word.End-len(placeholder), candidates.Sort(query, listed))
}

func (r *reader) keys(n *node, typed string) (items []candidates.Item) {
	if !isSetting(n) {
		s, _ := r.locate(n)
		return s.items(n, "")
	}
	namespace, name := split(typed)
	isProviders := slices.ContainsFunc(r.Packages, func(pkg *catalog.Package) bool { return pkg.Name == namespace && namespace != r.Project })
	if r.OwnKeys != nil && !isProviders {
		items = r.ownKeys(n, namespace)
	}
	for _, pkg := range r.Packages {
		switch {
		case namespace == pkg.Name:
			items = append(items, r.provider(pkg).items(n, strings.TrimSuffix(typed, name))...)
		case namespace == "" && isPlain(pkg.Name) && !r.provider(pkg).open:
			items = append(items, r.provider(pkg).items(n, pkg.Name+":")...)
		}
	}
	return items
}

// ownKeys returns the program's keys that the file does not have yet, in any spelling.
func (r *reader) ownKeys(n *node, namespace string) (items []candidates.Item) {
	for _, item := range r.OwnKeys() {
		k := keyOf(item.Label, r.Project)
		if n.hasSibling(item.Label) || k.Namespace == r.Project && n.hasSibling(k.Name) || namespace != "" && namespace != k.Namespace {
			continue
		}
		// Pulumi.yaml is written without the project's namespace.
		if r.IsManifest && namespace == "" && k.Namespace == r.Project && isText(k.Name) {
			item.Label = k.Name
		}
		if n.bare && !n.quoted {
			item.Text = item.Label + ": "
		}
		items = append(items, item)
	}
	return items
}

// items returns the keys of s, which may be nil, that the mapping around n does not have yet.
func (s *scope) items(n *node, prefix string) (items []candidates.Item) {
	if s == nil {
		return nil
	}
	for _, p := range s.keys {
		key := prefix + p.Wire
		if !isPlain(p.Wire) || n.hasSibling(key) {
			continue
		}
		item := candidates.Item{Label: key, Kind: candidates.Key, Detail: p.Type.String(), Deprecated: p.Deprecated != "", Doc: s.subject(p)}
		if p.Secret {
			item.Detail += ", secret"
		}
		if n.bare && !n.quoted {
			item.Text = key + ": "
		}
		items = append(items, item)
	}
	return items
}

func (r *reader) values(n *node) (items []candidates.Item) {
	t, _ := r.typeOf(n)
	var p *catalog.Property
	if s, name := r.locate(n); s != nil {
		p = s.find(name)
	}
	quoted := strings.ContainsAny(r.Text[n.value.Start-1:n.value.Start], `"'`)
	for _, choice := range docs.Choices(t, p) {
		item := candidates.Item{Label: choice.Text, Kind: candidates.Value}
		switch {
		case !choice.IsString:
			item.Label = strings.ToLower(choice.Text)
		case isText(choice.Text):
		case quoted:
			continue
		default:
			item.Text = strconv.Quote(choice.Text)
		}
		items = append(items, item)
	}
	return items
}

// isText reports whether YAML reads a word without quotes as that string.
func isText(word string) bool {
	switch strings.ToLower(word) {
	case "", "true", "false", "yes", "no", "on", "off", "y", "n", "null":
		return false
	}
	return isPlain(word) && !strings.ContainsAny(word[:1], "0123456789-.")
}
