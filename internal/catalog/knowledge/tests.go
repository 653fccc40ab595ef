package knowledge

import (
	"fmt"
	"regexp"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Tests are conditions on the inputs of an object, written as a map from Paths to Test.
type Tests []PathTest

// PathTest is a condition on the values at Paths.
type PathTest struct {
	Paths Paths
	Test  *Test
}

// UnmarshalYAML implements yaml.Unmarshaler. It keeps the order.
func (t *Tests) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: tests are a map", node.Line)
	}
	for i := 0; i < len(node.Content); i += 2 {
		one := PathTest{Paths: parsePaths(node.Content[i].Value)}
		if err := node.Content[i+1].Decode(&one.Test); err != nil {
			return err
		}
		*t = append(*t, one)
	}
	return nil
}

func (t Tests) places() (places []*Places) {
	for _, one := range t {
		places = append(places, one.Test.places()...)
	}
	return places
}

// Test is a condition on a value. It is written as "set", "written" or "unset", as a list of Values in
// which "unset" may stand, or as a map with one condition.
type Test struct {
	Set     bool     `yaml:"-"` // it is given, and is no empty text, list or map
	Written bool     `yaml:"-"` // it is given
	Unset   bool     `yaml:"-"` // it is not Set, or else is one of Values
	Values  []string `yaml:"-"` // case aside

	Matches  *Pattern
	Quoted   bool // with Matches: only text can pass
	Min, Max *float64
	Items    int    // the list has at least so many
	From     Places // it is an output of a resource of these types
	Output   string // with From: it is this output

	Not *Test
	// Some and Every say how many of the values at a path must pass. Without them, that is some for what a
	// constraint presumes, and every one for what it demands unless the path has alternatives.
	Some, Every *Test
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (t *Test) UnmarshalYAML(node *yaml.Node) error {
	switch node.Kind {
	case yaml.ScalarNode:
		t.Set, t.Written, t.Unset = node.Value == "set", node.Value == "written", node.Value == "unset"
		if !t.Set && !t.Written && !t.Unset {
			return fmt.Errorf("line %d: there is no test %q", node.Line, node.Value)
		}
	case yaml.SequenceNode:
		for _, item := range node.Content {
			if item.Value == "unset" {
				t.Unset = true
			} else {
				t.Values = append(t.Values, item.Value)
			}
		}
	default:
		type fields Test
		return node.Decode((*fields)(t))
	}
	return nil
}

func (t *Test) places() []*Places {
	if t == nil {
		return nil
	}
	places := append(t.Not.places(), &t.From)
	return append(append(places, t.Some.places()...), t.Every.places()...)
}

// Pattern is a regular expression that is compiled on first use.
type Pattern struct {
	text string
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (p *Pattern) UnmarshalYAML(node *yaml.Node) error { return node.Decode(&p.text) }

// Finds reports whether p matches a part of text.
func (p *Pattern) Finds(text string) bool { return compiled(p.text).MatchString(text) }

var expressions sync.Map // by their text

func compiled(text string) *regexp.Regexp {
	found, ok := expressions.Load(text)
	if !ok {
		found, _ = expressions.LoadOrStore(text, regexp.MustCompile(text))
	}
	return found.(*regexp.Regexp)
}
