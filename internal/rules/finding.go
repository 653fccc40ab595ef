package rules

import (
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Finding is a finding.Finding whose place and fixes the language has yet to spell.
type Finding struct {
	At model.Location
	// Head narrows At to the callee of a call, or to the opening bracket of a literal.
	Head       bool
	Rule       string
	Severity   finding.Severity
	Message    string
	Deprecated bool
	Related    []Related
	Fixes      []Fix // best first

	unless []place // it is dropped if what is written at one of these fits some other type that it reaches
}

// Related is another place that a finding is about.
type Related struct {
	At      model.Location
	Message string
}

// Fix is offered if the language can spell all its Changes in the file of the finding.
type Fix struct {
	Title string
	// Safe means that the requests stay the same. The language must also see that nothing else can tell.
	Safe    bool
	Changes []Change
}

// Change is an edit in terms of no language.
type Change interface{ isChange() }

type (
	// RenameKey gives an entry another key or keyword.
	RenameKey struct {
		Field *model.Field
		To    string
	}
	// RemoveEntry deletes an entry.
	RemoveEntry struct{ Field *model.Field }
	// AddFields adds entries to the literal or call at To, each with an empty value of its type.
	AddFields struct {
		To     model.Location
		Fields []NewField
	}
	// ReplaceString puts a string in place of the literal at At.
	ReplaceString struct {
		At   model.Location
		Text string
	}
	// ReplaceOutput makes the expression at At read another output of the same resource, if it reads From itself.
	// With an empty To, it becomes the resource.
	ReplaceOutput struct {
		At       model.Location
		From, To string // in snake_case, with dots between the levels
	}
	// ReplaceScalar puts a number, a boolean or a string in place of the literal at At.
	ReplaceScalar struct {
		At   model.Location
		Kind model.Kind
		Text string // as in model.Value
	}
	// ReadOutput makes the expression at At, which is a resource, read one of its outputs.
	ReadOutput struct {
		At   model.Location
		Name string
	}
	// RenameCallee makes the call at At call another member of the same module, if it names From itself.
	RenameCallee struct {
		At       model.Location
		From, To string
	}
	// WrapInList makes the expression at At the one item of a list.
	WrapInList struct{ At model.Location }
	// UnwrapList replaces the list literal at At by its one item.
	UnwrapList struct{ At model.Location }
)

// Only a language's own findings ask for these changes, since they know its syntax.
type (
	// Insert adds text at an offset.
	Insert struct {
		Offset int
		Text   string
	}
	// Delete takes text out.
	Delete struct{ Span text.Span }
)

// NewField is a property with the key to write for it.
type NewField struct {
	Key      string
	Property *catalog.Property
}

func (Insert) isChange()        {}
func (Delete) isChange()        {}
func (RenameKey) isChange()     {}
func (RemoveEntry) isChange()   {}
func (AddFields) isChange()     {}
func (ReplaceString) isChange() {}
func (ReplaceOutput) isChange() {}
func (ReplaceScalar) isChange() {}
func (ReadOutput) isChange()    {}
func (RenameCallee) isChange()  {}
func (WrapInList) isChange()    {}
func (UnwrapList) isChange()    {}

// Offer adds a fix that changes what is deployed.
func (f *Finding) Offer(title string, changes ...Change) {
	f.Fixes = append(f.Fixes, Fix{Title: title, Changes: changes})
}

// Relate adds a related location, unless at is no place.
func (f *Finding) Relate(at model.Location, message string) {
	if at.Path != "" {
		f.Related = append(f.Related, Related{at, message})
	}
}

// MaxSuggestions is how many near names a finding offers as fixes. Its message names the first.
const MaxSuggestions = 3

// Suggest adds the candidates that are near name, each with the fix that change gives, if that is
// not nil. It reports whether there are any.
func (f *Finding) Suggest(name string, candidates []string, change func(near string) Change) bool {
	nearest := suggest.Nearest(name, candidates, MaxSuggestions)
	for i, near := range nearest {
		if i == 0 {
			f.Message += " Did you mean " + quoted(near) + "?"
		}
		if change != nil {
			f.Offer("Change to "+quoted(near), change(near))
		}
	}
	return len(nearest) > 0
}

// quoted sets off a name or a value in a message.
func quoted(name string) string { return strconv.Quote(name) }

// quotedList joins names as a sentence does.
func quotedList(names []string, conjunction string) string {
	var b strings.Builder
	for i, name := range names {
		switch {
		case i == 0:
		case i == len(names)-1:
			b.WriteString(" " + conjunction + " ")
		default:
			b.WriteString(", ")
		}
		b.WriteString(quoted(name))
	}
	return b.String()
}
