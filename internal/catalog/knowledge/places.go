package knowledge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Path is the steps from a resource, or from an object in it, to an input. Lists on the way stand for
// their items, and JSON text for its value. A step is one of:
//
//	name    a property by its name in snake_case, or the key of a document; it may have wildcards
//	*       each value of a map
//	**      the object itself and every object in it
//	@Class  the inputs of the resource whose output this is, if it has that class
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

// Paths are alternatives, written as "a.b|c". "." is the empty path.
type Paths []Path

func parsePaths(text string) (paths Paths) {
	for one := range strings.SplitSeq(text, "|") {
		paths = append(paths, strings.FieldsFunc(one, func(r rune) bool { return r == '.' }))
	}
	return paths
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (p *Paths) UnmarshalYAML(node *yaml.Node) error {
	var text string
	err := node.Decode(&text)
	*p = parsePaths(text)
	return err
}

// Matches reports whether a type or a step with wildcards stands for name.
func Matches(pattern, name string) bool {
	if literal := pattern[strings.LastIndexAny(pattern, "*?")+1:]; literal == pattern || !strings.HasSuffix(name, literal) {
		return pattern == name
	}
	matches, _ := path.Match(pattern, name)
	return matches
}

// Places are inputs of types of resource. Each is written as "TYPE|TYPE PATH|PATH", where the paths may be
// left out, and where "$name" in place of the types stands for a group of places.
type Places struct {
	written []string
	list    []place
}

type place struct {
	types []string
	paths Paths
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (p *Places) UnmarshalYAML(node *yaml.Node) error { return node.Decode(&p.written) }

func (p *Places) expand(groups map[string][]string) (err error) {
	p.list, err = expand(p.written, groups)
	return err
}

func expand(written []string, groups map[string][]string) (places []place, err error) {
	for _, one := range written {
		types, rest, _ := strings.Cut(one, " ")
		paths := parsePaths(rest)
		name, isGroup := strings.CutPrefix(types, "$")
		if !isGroup {
			places = append(places, place{strings.Split(types, "|"), paths})
			continue
		}
		if groups[name] == nil {
			return nil, fmt.Errorf("there is no group %q", name)
		}
		members, err := expand(groups[name], groups)
		if err != nil {
			return nil, err
		}
		for _, member := range members {
			joined := place{types: member.types}
			for _, outer := range member.paths {
				for _, inner := range paths {
					joined.paths = append(joined.paths, slices.Concat(outer, inner))
				}
			}
			places = append(places, joined)
		}
	}
	return places, nil
}

// In returns the places in a resource whose Facts.Type is name, or nil.
func (p *Places) In(name string) (paths Paths) {
	for _, place := range p.list {
		if slices.ContainsFunc(place.types, func(pattern string) bool { return Matches(pattern, name) }) {
			paths = append(paths, place.paths...)
		}
	}
	return paths
}

// Has reports whether any place is in a resource with these facts, which may be nil.
func (p *Places) Has(facts *Facts) bool { return facts != nil && p.In(facts.Type) != nil }

// IsEmpty reports whether there are no places.
func (p *Places) IsEmpty() bool { return len(p.list) == 0 }
