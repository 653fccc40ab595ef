// Package yamlprogram reads a Pulumi YAML program into the model, and spells the fixes of findings as edits of its text.
//
// The language has no loops and no conditions, so one pass gives the model. That pass also reports what is wrong with
// the language's own forms. All that is about providers is left to package rules.
package yamlprogram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Source is the file of a program, in its project.
type Source struct {
	Path, Text string
	Dir        string // the folder that it runs in
	Project    string // the name in Pulumi.yaml
	// IsManifest says that the file is Pulumi.yaml itself.
	IsManifest bool
	// Package returns a provider in a version, or in the project's own for "". Without one, it returns nil and says why.
	Package func(name, version string) (*catalog.Package, string)
	// Packages names the providers that are at hand.
	Packages func() []string
	// Keys are those that Pulumi.yaml or the file of a stack sets, each as "namespace:name".
	Keys []string
	// Deployment is the stack to read the program for, or nil for any.
	Deployment *model.Deployment
}

// Program is a Source that has been read. It does not change.
type Program struct {
	Source
	Document *yaml.Document
	Model    *model.Program
	// Definitions are in the order of the text, but for those that repeat a name.
	Definitions []*Definition
	Uses        []*Use
	// Missing has the first token of each provider that there is no schema for.
	Missing []MissingPackage

	byName   map[string]*Definition
	parents  map[*yaml.Node]Parent
	values   map[*yaml.Node]*model.Value
	uses     map[*yaml.Node][]*Use
	members  map[*yaml.Node]catalog.Member // by the node of a token
	packages []*catalog.Package
	versions map[string]string // see VersionOf
	findings []*rules.Finding
	// undeclared are the uses of names that nothing in sight gives a value.
	undeclared []*Use
	// isBroken says that a mistake keeps some of the program from the model.
	isBroken bool
}

// MissingPackage is a token whose provider is not at hand.
type MissingPackage struct {
	Name    string
	Span    text.Span
	Message string
}

// Kind is the section that a Definition is in.
type Kind uint8

// The kinds of Definition.
const (
	Config Kind = iota
	Variable
	Resource
)

func (k Kind) String() string { return [...]string{"config key", "variable", "resource"}[k] }

// Definition gives a name that "${…}" can refer to.
type Definition struct {
	Kind Kind
	Name string // of a config key, without the project's namespace
	yaml.Pair
	Result   *model.Value
	Resource *model.Resource // of a Resource

	state  readState
	weight int // how many values Result has, with those of the names in it
	// outputs stands for all the outputs of the stack that a stack reference reads.
	outputs *model.StackRead
}

type readState uint8

const (
	unread readState = iota
	reading
	read
)

// Parent is the collection that a node is in.
type Parent struct {
	*yaml.Node
	Key *yaml.Node // under which a mapping has it; nil for a key or an item
}

// Read reads a program. It accepts any text.
func Read(s Source) *Program {
	p := &Program{
		Source: s, Document: yaml.Parse(s.Text), Model: &model.Program{Entry: s.Path, Dir: s.Dir, WireNames: true, TypeChecked: true},
		byName: map[string]*Definition{}, parents: map[*yaml.Node]Parent{}, values: map[*yaml.Node]*model.Value{},
		uses: map[*yaml.Node][]*Use{}, members: map[*yaml.Node]catalog.Member{}, versions: map[string]string{},
	}
	r := &reader{
		Program: p, stackReads: map[*model.Value]*model.StackRead{}, records: map[*yaml.Node]record{},
		isMissing: map[string]bool{},
	}
	r.checkTree(p.Document.Root)
	r.readSections()
	slices.SortStableFunc(p.Uses, func(a, b *Use) int { return a.Span.Start - b.Span.Start })
	slices.SortStableFunc(p.Missing, func(a, b MissingPackage) int { return a.Span.Start - b.Span.Start })
	return p
}

// IsComplete reports whether the model has all that the file would deploy.
func (p *Program) IsComplete() bool {
	return p.Document.Error == nil && p.Model.Limit == nil && !p.isBroken
}

// Named returns the definition of a name as "${…}" has it, or nil.
func (p *Program) Named(name string) *Definition {
	if d := p.byName[name]; d != nil {
		return d
	}
	if d := p.byName[p.ownName(name)]; d != nil && d.Kind == Config {
		return d
	}
	return nil
}

// ownName drops the project's namespace from a config key.
func (p *Program) ownName(key string) string { return strings.TrimPrefix(key, p.Project+":") }

// FullKey adds the project's namespace to a config key that has none.
func (p *Program) FullKey(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return p.Project + ":" + name
}

// ParentOf returns the collection that has n. Its Node is nil for the root.
func (p *Program) ParentOf(n *yaml.Node) Parent { return p.parents[n] }

// UsesIn returns the references in a scalar.
func (p *Program) UsesIn(n *yaml.Node) []*Use { return p.uses[n] }

// MemberAt returns the resource or the function that the token in a scalar names, or nil.
func (p *Program) MemberAt(token *yaml.Node) catalog.Member { return p.members[token] }

// At returns the place of a node, or none for nil.
func (p *Program) At(n *yaml.Node) model.Location {
	if n == nil {
		return model.Location{}
	}
	return model.Location{Path: p.Path, Span: n.Span, Node: n}
}

// Extent returns the text of an entry, from its key to the end of its value.
func (p *Program) Extent(pair yaml.Pair) text.Span {
	return text.Span{Start: p.outer(pair.Key).Start, End: max(p.outer(pair.Key).End, p.outer(cmp.Or(pair.Value, pair.Key)).End)}
}

// reader is the work of Read.
type reader struct {
	*Program
	depth int // of the values and the names that are being read
	// weight counts the values so far, as if each reference were a copy.
	weight int
	// stackReads has the read of each value that comes from another stack.
	stackReads map[*model.Value]*model.StackRead
	records    map[*yaml.Node]record
	// defaultProviders are by the name of their package.
	defaultProviders map[string]*Definition
	isMissing        map[string]bool // by the message
}

// The bounds of a program. References share their values, but a rule may visit each copy.
const (
	maxDepth  = 500
	maxWeight = 1_000_000
)

// exceeds notes that a bound keeps n from being read.
func (r *reader) exceeds(n *yaml.Node) *model.Value {
	if r.Model.Limit == nil {
		r.Model.Limit = new(r.At(n))
	}
	return &model.Value{}
}

// LimitMessage says what the Limit of a model means.
var LimitMessage = fmt.Sprintf("Values nest more than %d deep here, or references add up to more than %d values, so not all of them are checked.", maxDepth, maxWeight)

func (r *reader) report(rule string, at model.Location, format string, args ...any) *rules.Finding {
	f := &rules.Finding{At: at, Head: true, Rule: rule, Severity: finding.Error, Message: fmt.Sprintf(format, args...)}
	r.findings = append(r.findings, f)
	return f
}

// refuse reports a mistake that keeps Pulumi from reading n at all.
func (r *reader) refuse(rule string, n *yaml.Node, format string, args ...any) *rules.Finding {
	r.isBroken = true
	return r.report(rule, r.At(n), format, args...)
}

// maxSuggested is how many findings get a search for a near name, which takes as long as there are names.
const maxSuggested = 200

// suggest offers each near name in place of the text at the finding.
func suggest(f *rules.Finding, earlier int, name string, names []string) bool {
	return earlier < maxSuggested && f.Suggest(name, names, func(near string) rules.Change { return rules.ReplaceString{At: f.At, Text: near} })
}

// checkTree notes the parent of each node, and finds what YAML allows and Pulumi does not.
func (r *reader) checkTree(n *yaml.Node) {
	if n.Kind == yaml.Alias {
		r.refuse(rules.InvalidProgram, n, "Pulumi YAML has no aliases. Put the value in a variable, and refer to that with ${…}.")
	}
	for _, item := range n.Items {
		r.parents[item] = Parent{Node: n}
		r.checkTree(item)
	}
	first := map[string]yaml.Pair{}
	for _, pair := range n.Pairs {
		r.parents[pair.Key] = Parent{Node: n}
		if pair.Value != nil {
			r.parents[pair.Value] = Parent{n, pair.Key}
			r.checkTree(pair.Value)
		}
		if _, isText := scalarOf(pair.Key).Constant(); !isText {
			f := r.refuse(rules.InvalidProgram, pair.Key, "A key must be a string.")
			if pair.Key.Kind == yaml.Scalar {
				f.Offer("Put it in quotes", rules.ReplaceScalar{At: f.At, Kind: model.String, Text: pair.Key.Value})
			}
		} else if earlier, repeated := first[pair.Key.Value]; repeated && !r.hasDefinitions(n) {
			f := r.report(rules.DuplicateKey, r.At(pair.Key), "%q is given twice.", pair.Key.Value)
			f.Relate(r.At(earlier.Key), "It is first given here.")
			f.Offer("Remove the first", rules.RemoveEntry{Field: &model.Field{KeyAt: r.At(earlier.Key)}})
		}
		first[pair.Key.Value] = pair
	}
}
