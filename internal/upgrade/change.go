// Package upgrade compares two versions of a provider, and finds their impact on the model of a program
// and on its stacks. It knows no language.
//
// Types are matched by the place where they are used and not by their names, which the generator
// derives from that place. Each pair of types is compared once, however often it is used.
package upgrade

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Kind says what happened. It is also the rule of the findings that a change causes.
type Kind string

// The kinds of Change. The last two occur only in findings.
const (
	ResourceRemoved Kind = "resource-removed"
	ResourceMoved   Kind = "resource-moved"
	ResourceRenamed Kind = "resource-renamed"
	FunctionRemoved Kind = "function-removed"
	FunctionMoved   Kind = "function-moved"
	FunctionRenamed Kind = "function-renamed"
	PropertyRemoved Kind = "property-removed"
	PropertyRenamed Kind = "property-renamed"
	NewlyRequired   Kind = "newly-required"
	ShapeChanged    Kind = "shape-changed"
	TypeChanged     Kind = "type-changed"
	DefaultChanged  Kind = "default-changed"
	OutputRemoved   Kind = "output-removed"
	OutputRenamed   Kind = "output-renamed"
	ValueRemoved    Kind = "enum-value-removed"
	ValueRenamed    Kind = "enum-value-renamed"
	SettingRemoved  Kind = "setting-removed"
	SettingRenamed  Kind = "setting-renamed"
	ClassRenamed    Kind = "class-renamed"
	APIChanged      Kind = "api-version-changed"
	NewlyReplacing  Kind = "newly-replacing"
	NewlyDeprecated Kind = "newly-deprecated"
	ResourceAdded   Kind = "resource-added"
	FunctionAdded   Kind = "function-added"
	PropertyAdded   Kind = "property-added"
	OutputAdded     Kind = "output-added"
	ValueAdded      Kind = "enum-value-added"
	SettingAdded    Kind = "setting-added"
	NameRemoved     Kind = "name-removed"
	ArgumentMoved   Kind = "argument-moved"
)

// Heading is a kind with its name for people.
type Heading struct {
	Kind  Kind
	Title string
}

// Kinds lists every kind, in the order of a report.
var Kinds = []Heading{
	{ResourceRemoved, "Removed resources"},
	{ResourceMoved, "Moved resources"},
	{ResourceRenamed, "Renamed resources"},
	{FunctionRemoved, "Removed functions"},
	{FunctionMoved, "Moved functions"},
	{FunctionRenamed, "Renamed functions"},
	{PropertyRemoved, "Removed inputs"},
	{PropertyRenamed, "Renamed inputs"},
	{NewlyRequired, "Newly required inputs"},
	{ShapeChanged, "Changed shapes"},
	{TypeChanged, "Changed types"},
	{DefaultChanged, "Changed defaults"},
	{OutputRemoved, "Removed outputs"},
	{OutputRenamed, "Renamed outputs"},
	{ValueRemoved, "Removed values"},
	{ValueRenamed, "Renamed enum members"},
	{SettingRemoved, "Removed provider settings"},
	{SettingRenamed, "Renamed provider settings"},
	{ClassRenamed, "Renamed classes"},
	{APIChanged, "Changed API versions"},
	{NewlyReplacing, "Inputs that newly replace their resource"},
	{NewlyDeprecated, "Newly deprecated"},
	{ResourceAdded, "Added resources"},
	{FunctionAdded, "Added functions"},
	{PropertyAdded, "Added inputs"},
	{OutputAdded, "Added outputs"},
	{ValueAdded, "Added values"},
	{SettingAdded, "Added provider settings"},
	{NameRemoved, "Removed classes and modules"},
	{ArgumentMoved, "Moved positional arguments"},
}

// Rules describes the kinds as the rules of findings.
func Rules() []rules.Rule {
	all := make([]rules.Rule, len(Kinds))
	for i, heading := range Kinds {
		all[i] = rules.Rule{Name: string(heading.Kind), Severity: finding.Warning, Summary: heading.Title}
	}
	return all
}

func (k Kind) rank() int {
	return slices.IndexFunc(Kinds, func(h Heading) bool { return h.Kind == k })
}

// Title returns the heading for changes of this kind.
func (k Kind) Title() string { return Kinds[k.rank()].Title }

// Change is one difference between two versions.
type Change struct {
	Kind Kind `json:"kind"`
	// Name is the dotted path in Python's spelling, starting with the provider.
	Name string `json:"name"`
	// Breaking means that a program which works with the old version may fail, or deploy something else.
	Breaking bool   `json:"breaking"`
	Message  string `json:"message"`
	// To is the new name after a rename.
	To string `json:"to,omitempty"`
}

// Sort puts breaking changes first, then orders by kind and name. It drops repeats.
func Sort(changes []Change) []Change {
	slices.SortFunc(changes, func(a, b Change) int {
		if a.Breaking != b.Breaking {
			return map[bool]int{true: -1, false: 1}[a.Breaking]
		}
		if a.Kind != b.Kind {
			return a.Kind.rank() - b.Kind.rank()
		}
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(changes)
}

// verdict is a change before it has a name.
type verdict struct {
	kind     Kind
	breaking bool
	what     string // follows the name in a sentence: "is removed"
	note     string // the provider's own words; may be empty
	advice   string // what to do on a line that has its impact
	to       string
	certain  bool // to is the one right answer
	// formerly are the kinds by which an ignore comment may name it as well.
	formerly []Kind
}

// sentences joins the parts that are not empty.
func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ")
}

func (v verdict) change(name string) Change {
	return Change{Kind: v.kind, Name: name, Breaking: v.breaking, Message: sentences("It "+v.what+".", v.note), To: v.to}
}

// maxNote is how many characters of a provider's message are repeated.
const maxNote = 300

// deprecationNote returns a provider's deprecation message as one line of plain text, or "".
func deprecationNote(message string) string {
	text := doctext.Shorten(strings.Join(strings.Fields(doctext.Clean(message).Plain(0)), " "), maxNote)
	if text == "" {
		return ""
	}
	return "The provider says: " + strings.TrimSuffix(text, ".") + "."
}

// instruction finds a notice that says what to do.
var instruction = regexp.MustCompile(`(?i)\b(use|using|instead|in favou?r of|replaced (by|with)|migrate|switch to)\b`)

// advised returns v with the advice, unless the provider's words have an instruction of their own.
func (v verdict) advised(advice string) verdict {
	if !instruction.MatchString(v.note) {
		v.advice = advice
	}
	return v
}

func deprecated(message string) verdict {
	v := verdict{kind: NewlyDeprecated, what: "is deprecated", note: deprecationNote(message), advice: "It still works."}
	return v.advised("It still works; move off it before it is removed.")
}

func quoted(name string) string { return strconv.Quote(name) }
