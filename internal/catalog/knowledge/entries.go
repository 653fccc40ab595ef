package knowledge

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/infra-lsp/infra-lsp/internal/finding"
)

// Entry is what the entries of all tables have.
type Entry struct {
	At       Places
	Severity Severity // an error unless it is given
	// Source is one or more citations, separated by ";". Each starts with a key of the provider's sources.
	Source string
}

type entry interface {
	common() *Entry
	otherPlaces() []*Places
}

func (e *Entry) common() *Entry         { return e }
func (e *Entry) otherPlaces() []*Places { return nil }

// Severity is a finding.Severity that a table gives by name.
type Severity struct{ finding.Severity }

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *Severity) UnmarshalYAML(node *yaml.Node) error {
	for s.Severity = finding.Error; s.Severity < finding.Hint; s.Severity++ {
		if s.String() == node.Value {
			return nil
		}
	}
	return fmt.Errorf("line %d: there is no severity %q", node.Line, node.Value)
}

// Spelling says which texts an input takes.
type Spelling struct {
	Entry  `yaml:",inline"`
	Format `yaml:",inline"`
	Keys   bool // it is about the keys of a map
	// Automatic is how the provider fills the input if it is left out, or nil.
	Automatic *Automatic
	// InText is what stands before the name where other text refers to the resource, as in a URL.
	InText string `yaml:"in text"`
}

// Automatic is how a provider makes a name from the resource's name in the program.
type Automatic struct {
	Separator string
	Random    int  // how many random characters follow the separator
	Lower     bool // capitals are lowered
	// Mention says that earlier versions of the provider did not lower them.
	Mention bool
	Unless  []Paths // inputs beside which the name is made in some other way
	Source  string
}

// Reference says which output of another resource an input wants.
type Reference struct {
	Entry `yaml:",inline"`
	When  Tests    // of the object that has the input
	To    Places   // the types of the other resource
	Not   []string // its outputs that are wrong here
	// One of these three is the remedy: another output, another input, or a description.
	Use    string
	MoveTo string `yaml:"move to"`
	Wants  string
	Says   string // what happens, if the deployment does not fail
	// UnlessDocumented exempts the inputs whose documentation it matches.
	UnlessDocumented *Pattern `yaml:"unless documented"`
}

func (r *Reference) otherPlaces() []*Places { return append(r.When.places(), &r.To) }

// Constraint says that an object which passes all of When must pass all of Then.
type Constraint struct {
	Entry      `yaml:",inline"`
	When, Then Tests
	Says       string
}

func (c *Constraint) otherPlaces() []*Places { return append(c.When.places(), c.Then.places()...) }

// Declaration says that each value at Uses must be one of those at Among.
type Declaration struct {
	Entry       `yaml:",inline"`
	Uses, Among Paths
	// Unused is the message, with a verb for the value, if the reverse must hold as well.
	Unused string
}

// Distinct says that no two items of List agree in all of By.
type Distinct struct {
	Entry `yaml:",inline"`
	List  Paths
	By    []string
}

// Range says that the values at Block are CIDR blocks.
type Range struct {
	Entry    `yaml:",inline"`
	Block    Paths
	Family   int    // 4 or 6, if only one is taken
	Address  bool   // a single address is taken too
	Exact    bool   // the bits after the prefix must be zero
	Doubtful bool   // Exact is not confirmed, and gives only information
	Prefix   [2]int // the shortest and the longest prefix of IPv4, unless zero
	// Within are the blocks of the network, one of which must hold it, unless the program has one of ExtendedBy.
	Within     Paths
	ExtendedBy Places `yaml:"extended by"`
	// ApartIn is the network, in which no two blocks may overlap.
	ApartIn Paths `yaml:"apart in"`
}

func (r *Range) otherPlaces() []*Places { return []*Places{&r.ExtendedBy} }

// Inline says that an input is the whole of something that other resources manage a part of.
type Inline struct {
	Entry `yaml:",inline"`
	Apart Places // the inputs by which those refer to the resource
	When  Tests  // of those
}

func (i *Inline) otherPlaces() []*Places { return append(i.When.places(), &i.Apart) }

// Exclusive says that two resources which agree in some inputs manage the same thing.
type Exclusive struct {
	Entry `yaml:",inline"`
	// The other resource has one of the types With; or its type's name has the ending that Sibling gives for
	// that of the first; or else it has the same type.
	With    Places
	Sibling map[string]string
	// The inputs are Same, or else all that the resources have but AllBut. Those in Needs must be given.
	Same, Needs []string
	AllBut      []string `yaml:"all but"`
}

func (e *Exclusive) otherPlaces() []*Places { return []*Places{&e.With} }

// Selector says that the labels at Selector must be among those at Labels, or else among those at one of the
// places Among in the program. The latter holds only if the program has no resource of the types Unless.
type Selector struct {
	Entry            `yaml:",inline"`
	Selector, Labels Paths
	Among, Unless    Places
}

func (s *Selector) otherPlaces() []*Places { return []*Places{&s.Among, &s.Unless} }

// Document says that an input is JSON of some shape.
type Document struct {
	Entry     `yaml:",inline"`
	ShapeName string `yaml:"shape"`
	Shape     *Shape `yaml:"-"`
}

// Untyped says that the keys of an input are sent as they are written, to an API whose fields are in camelCase.
type Untyped struct {
	Entry `yaml:",inline"`
	// Surely are tests of the resource under which no field is in snake_case.
	Surely Tests
	// Structural are the keys whose values have fields in turn, and are no maps with keys of the user's.
	Structural []string
}

// Readable says that the cloud keeps an input as plain text, for all who may look at the resource.
type Readable struct {
	Entry `yaml:",inline"`
	When  Tests // of the resource
	// Instead names a better place for a secret.
	Instead string
}

func (r *Readable) otherPlaces() []*Places { return r.When.places() }
