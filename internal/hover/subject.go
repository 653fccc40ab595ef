// Package hover finds the catalog entry under the cursor and writes it up as clean Markdown or plain text.
package hover

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Options says how documentation is written.
type Options struct {
	Plain     bool // plain text in place of Markdown
	SnakeKeys bool // the project writes dict keys in snake_case
	NoLists   bool // leave out the lists of fields and members, for a caller that shows them in full
}

// Result is the documentation of the code in Span.
type Result struct {
	Span text.Span
	Text string // Markdown, or plain text with Options.Plain
}

// Subject is something that has documentation. It holds only pointers and short strings, so it is
// cheap to keep until Describe is asked for the text. The zero value has no documentation.
type Subject struct {
	// Member is a module, resource, function, class or enum; or, with Property, the object that has it.
	Member catalog.Member
	// Entry names a member of the module Member, which is loaded only when it is described.
	Entry    string
	Property *catalog.Property
	// Value is one of the values of Property, or of an enum Member.
	Value *lookup.Choice
}

// FieldSubject returns the subject that f is.
func FieldSubject(f lookup.Field) Subject { return Subject{Member: f.Owner, Property: f.Property} }

// At returns the documentation of what is at offset.
func At(p *eval.Program, s *eval.Source, offset int, o Options) (Result, bool) {
	subject, span, ok := SubjectAt(p, s, offset)
	if !ok {
		return Result{}, false
	}
	return Result{span, Describe(subject, o)}, true
}

// SubjectAt returns the part of an SDK that the name, keyword, key or value at offset refers to.
func SubjectAt(p *eval.Program, s *eval.Source, offset int) (Subject, text.Span, bool) {
	subject, span := locate(p.Resolver(s), syntax.NodeAt(s.Tree, offset), offset)
	return subject, span, subject.Member != nil && span.Contains(offset)
}

func locate(r *eval.Resolver, n syntax.Node, offset int) (Subject, text.Span) {
	switch n := n.(type) {
	case *syntax.Name:
		return valueSubject(r.Value(n)), n.Span
	case *syntax.Attribute:
		if f, ok := lookup.Attributes(r, n.Value).ByName(n.Attr.Text); ok {
			return FieldSubject(f), n.Attr.Span
		}
		// Value(n) would be what a provider's setting holds, not the setting.
		if parent, ok := r.Value(n.Value).(eval.Member); ok {
			return valueSubject(r.Attribute(parent, n.Attr.Text)[0]), n.Attr.Span
		}
		return valueSubject(r.Value(n)), n.Attr.Span
	case *syntax.Arg:
		if f, ok := lookup.KeywordField(r, n); ok {
			return FieldSubject(f), n.Keyword.Span
		}
	case *syntax.Str:
		return stringSubject(r, n, offset)
	case *syntax.Const:
		return choiceSubject(r, n, lookup.Choice{Text: r.Source().Tree.Text(n)}), n.Span
	case *syntax.Import:
		if n.Level == 0 {
			return moduleSubject(r, n.Module, offset)
		}
	case *syntax.Alias:
		return aliasSubject(r, n, offset)
	}
	return Subject{}, text.Span{}
}

func valueSubject(v eval.Value) Subject {
	switch v := v.(type) {
	case eval.Member:
		s := MemberSubject(v.Member)
		if _, opaque := s.Member.(*catalog.Opaque); !opaque || v.Declared().Doc.Source != nil {
			return s
		}
	case eval.Getter:
		return Subject{Member: v.Resource}
	case eval.EnumMember:
		return EnumSubject(v.Enum, v.Name)
	}
	return Subject{}
}

// MemberSubject returns the subject that m is. A name in a package's config module is a provider's setting.
func MemberSubject(m catalog.Member) Subject {
	if name, ok := m.(*catalog.Opaque); ok && name.Module.Path == "config" && name.Module.Package.Config != nil {
		if f, ok := lookup.FieldsOf(name.Module.Package.Config()).ByKey(name.Name); ok {
			return FieldSubject(f)
		}
	}
	return Subject{Member: m}
}

// EnumSubject returns the subject that is the named member of enum.
func EnumSubject(enum *catalog.Enum, name string) Subject {
	for _, v := range enum.Values {
		if v.Name == name {
			return Subject{Member: enum, Value: new(lookup.EnumChoice(v))}
		}
	}
	return Subject{}
}

func stringSubject(r *eval.Resolver, s *syntax.Str, offset int) (Subject, text.Span) {
	text, ok := r.StringValue(s)
	if !ok {
		return Subject{}, s.Span
	}
	if dict := lookup.DictOf(r, s); dict != nil {
		if f, ok := lookup.Keys(r, dict).ByKey(text); ok {
			return FieldSubject(f), s.Span
		}
		return Subject{}, s.Span
	}
	if paths, ok := lookup.PathsAt(r, s); ok {
		return pathSubject(paths, r.Source().Tree.Source, s.Parts[0].Body, offset)
	}
	return choiceSubject(r, s, lookup.Choice{Text: text, IsString: true}), s.Span
}

// pathSubject returns the step at offset of the property path in src[body].
func pathSubject(paths lookup.Paths, src string, body text.Span, offset int) (Subject, text.Span) {
	if !body.Contains(offset) {
		return Subject{}, body
	}
	start := body.Start + strings.LastIndexByte(src[body.Start:offset], '.') + 1
	name := src[start:body.End]
	if end := strings.IndexAny(name, ".["); end >= 0 {
		name = name[:end]
	}
	fields, _ := paths.Below(src[body.Start:start])
	if f, ok := fields.ByKey(name); ok {
		return FieldSubject(f), text.Span{Start: start, End: start + len(name)}
	}
	return Subject{}, body
}

func choiceSubject(r *eval.Resolver, e syntax.Expr, written lookup.Choice) Subject {
	for _, place := range r.Expected(e) {
		choices := lookup.Choices(place.Type, place.Property)
		i := slices.IndexFunc(choices, func(c lookup.Choice) bool { return c.Text == written.Text && c.IsString == written.IsString })
		if i >= 0 && place.Owner != nil && place.Property != nil {
			return Subject{Member: place.Owner, Property: place.Property, Value: &choices[i]}
		}
	}
	return Subject{}
}

func aliasSubject(r *eval.Resolver, alias *syntax.Alias, offset int) (Subject, text.Span) {
	onNewName := alias.As.Text != "" && alias.As.Contains(offset)
	if !alias.Parent().(*syntax.Import).From && !onNewName {
		return moduleSubject(r, alias.Path, offset)
	}
	values := r.ImportValues(alias)
	switch {
	case len(values) != 1:
		return Subject{}, alias.Span
	case onNewName:
		return valueSubject(values[0]), alias.As.Span
	}
	return valueSubject(values[0]), alias.Path[0].Span
}

// moduleSubject returns the module that path names up to its part at offset.
func moduleSubject(r *eval.Resolver, path []syntax.Ident, offset int) (Subject, text.Span) {
	var names []string
	for _, part := range path {
		if names = append(names, part.Text); part.Contains(offset) {
			if values := r.ModuleValues(r.Source(), names); len(values) == 1 {
				return valueSubject(values[0]), part.Span
			}
		}
	}
	return Subject{}, text.Span{}
}
