// Package docs describes the entries of a catalog: as the text of a hover, and as a page with a tree of
// fields. It reads no program.
package docs

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Options says how documentation is written.
type Options struct {
	Plain     bool // plain text in place of Markdown
	SnakeKeys bool // the project writes dict keys in snake_case
	// WireNames is for a program without an SDK: names and types are the schema's, and an example is in YAML.
	WireNames bool
	NoLists   bool // leave out the lists of fields and members, for a caller that shows them in full
	// Example picks, from the examples in a member's documentation, the code to show, or returns "". Nil shows none.
	Example func(m catalog.Member, examples []string) string
}

// Hover is the documentation of the code in Span.
type Hover struct {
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
	Value *Choice
}

// FieldSubject returns the subject that f is.
func FieldSubject(f catalog.Field) Subject { return Subject{Member: f.Owner, Property: f.Property} }

// MemberSubject returns the subject that m is. A name in a package's config module is a provider's setting.
func MemberSubject(m catalog.Member) Subject {
	if name, ok := m.(*catalog.Opaque); ok && name.Module.Path == "config" && name.Module.Package.Config != nil {
		if f, ok := catalog.FieldsOf(name.Module.Package.Config()).ByKey(name.Name); ok {
			return FieldSubject(f)
		}
	}
	return Subject{Member: m}
}

// EnumSubject returns the subject that is the named member of enum.
func EnumSubject(enum *catalog.Enum, name string) Subject {
	for _, v := range enum.Values {
		if v.Name == name {
			return Subject{Member: enum, Value: new(EnumChoice(v))}
		}
	}
	return Subject{}
}

// UserModule holds the objects that describe the user's own classes and functions.
var UserModule = &catalog.Module{Package: &catalog.Package{}}
