// Package hover finds the catalog entry under the cursor in a Python file.
package hover

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// At returns the documentation of what is at offset.
func At(p *eval.Program, s *index.Source, offset int, o docs.Options) (docs.Hover, bool) {
	subject, span, ok := SubjectAt(p, s, offset)
	if !ok {
		return docs.Hover{}, false
	}
	return docs.Hover{Span: span, Text: docs.Describe(subject, o)}, true
}

// SubjectAt returns the part of an SDK that the name, keyword, key or value at offset refers to.
func SubjectAt(p *eval.Program, s *index.Source, offset int) (docs.Subject, text.Span, bool) {
	subject, span := locate(p.Resolver(s), syntax.NodeAt(s.Tree, offset), offset)
	return subject, span, subject.Member != nil && span.Contains(offset)
}

func locate(r *eval.Resolver, n syntax.Node, offset int) (docs.Subject, text.Span) {
	switch n := n.(type) {
	case *syntax.Name:
		return valueSubject(r.Value(n)), n.Span
	case *syntax.Attribute:
		if f, ok := lookup.Attributes(r, n.Value).ByName(n.Attr.Text); ok {
			return docs.FieldSubject(f), n.Attr.Span
		}
		// Value(n) would be what a provider's setting holds, not the setting.
		if parent, ok := r.Value(n.Value).(eval.Member); ok {
			return valueSubject(r.Attribute(parent, n.Attr.Text)[0]), n.Attr.Span
		}
		return valueSubject(r.Value(n)), n.Attr.Span
	case *syntax.Arg:
		if f, ok := lookup.KeywordField(r, n); ok {
			return docs.FieldSubject(f), n.Keyword.Span
		}
	case *syntax.Str:
		return stringSubject(r, n, offset)
	case *syntax.Const:
		return choiceSubject(r, n, docs.Choice{Text: r.Source().Tree.Text(n)}), n.Span
	case *syntax.Import:
		if n.Level == 0 {
			return moduleSubject(r, n.Module, offset)
		}
	case *syntax.Alias:
		return aliasSubject(r, n, offset)
	}
	return docs.Subject{}, text.Span{}
}

func valueSubject(v eval.Value) docs.Subject {
	switch v := v.(type) {
	case eval.Member:
		s := docs.MemberSubject(v.Member)
		if _, opaque := s.Member.(*catalog.Opaque); !opaque || v.Declared().Doc.Source != nil {
			return s
		}
	case eval.Getter:
		return docs.Subject{Member: v.Resource}
	case eval.EnumMember:
		return docs.EnumSubject(v.Enum, v.Name)
	}
	return docs.Subject{}
}

func stringSubject(r *eval.Resolver, s *syntax.Str, offset int) (docs.Subject, text.Span) {
	text, ok := r.StringValue(s)
	if !ok {
		return docs.Subject{}, s.Span
	}
	if dict := lookup.DictOf(r, s); dict != nil {
		if f, ok := lookup.Keys(r, dict).ByKey(text); ok {
			return docs.FieldSubject(f), s.Span
		}
		return docs.Subject{}, s.Span
	}
	if paths, ok := lookup.PathsAt(r, s); ok {
		return pathSubject(paths, r.Source().Tree.Source, s.Parts[0].Body, offset)
	}
	if d, ok := lookup.DocumentAt(r, s); ok {
		for _, subject := range d.Strings(text) {
			if strings.EqualFold(subject.Value.Text, text) {
				return subject, s.Span
			}
		}
	}
	return choiceSubject(r, s, docs.Choice{Text: text, IsString: true}), s.Span
}

// pathSubject returns the step at offset of the property path in src[body].
func pathSubject(paths lookup.Paths, src string, body text.Span, offset int) (docs.Subject, text.Span) {
	if !body.Contains(offset) {
		return docs.Subject{}, body
	}
	start := body.Start + strings.LastIndexByte(src[body.Start:offset], '.') + 1
	name := src[start:body.End]
	if end := strings.IndexAny(name, ".["); end >= 0 {
		name = name[:end]
	}
	fields, _ := paths.Below(src[body.Start:start])
	if f, ok := fields.ByKey(name); ok {
		return docs.FieldSubject(f), text.Span{Start: start, End: start + len(name)}
	}
	return docs.Subject{}, body
}

func choiceSubject(r *eval.Resolver, e syntax.Expr, written docs.Choice) docs.Subject {
	for _, place := range r.Expected(e) {
		choices := docs.Choices(place.Type, place.Property)
		i := slices.IndexFunc(choices, func(c docs.Choice) bool { return c.Text == written.Text && c.IsString == written.IsString })
		if i >= 0 && place.Owner != nil && place.Property != nil {
			return docs.Subject{Member: place.Owner, Property: place.Property, Value: &choices[i]}
		}
	}
	return docs.Subject{}
}

func aliasSubject(r *eval.Resolver, alias *syntax.Alias, offset int) (docs.Subject, text.Span) {
	onNewName := alias.As.Text != "" && alias.As.Contains(offset)
	if !alias.Parent().(*syntax.Import).From && !onNewName {
		return moduleSubject(r, alias.Path, offset)
	}
	values := r.ImportValues(alias)
	switch {
	case len(values) != 1:
		return docs.Subject{}, alias.Span
	case onNewName:
		return valueSubject(values[0]), alias.As.Span
	}
	return valueSubject(values[0]), alias.Path[0].Span
}

// moduleSubject returns the module that path names up to its part at offset.
func moduleSubject(r *eval.Resolver, path []syntax.Ident, offset int) (docs.Subject, text.Span) {
	var names []string
	for _, part := range path {
		if names = append(names, part.Text); part.Contains(offset) {
			if values := r.ModuleValues(r.Source(), names); len(values) == 1 {
				return valueSubject(values[0]), part.Span
			}
		}
	}
	return docs.Subject{}, text.Span{}
}
