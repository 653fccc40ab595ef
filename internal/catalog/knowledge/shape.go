package knowledge

import (
	"maps"
	"slices"
	"strings"
)

// Shape describes a value in a JSON document. Whatever is zero does not restrict it.
type Shape struct {
	Name string // of an object, for a message
	Doc  string // Markdown
	Type string // "string", "number", "boolean" or "object"
	List string // "allowed" or "required", if the value is a list of what the rest describes

	Values []string // the texts that it can be, beside an object if that is its Type
	Format *Format
	// Words is the list that its text is from, or nil.
	Words     *Words `yaml:"-"`
	WordsName string `yaml:"words"`

	Keys map[string]*Shape
	// A key may also have one of KeyPrefixes, one of KeySuffixes, or both.
	KeyPrefixes []string `yaml:"key prefixes"`
	KeySuffixes []string `yaml:"key suffixes"`
	// Lenient says that the reader ignores the case of keys, and drops those that it does not know.
	Lenient bool
	// Of the keys in each item of Required, one must be there. Of those in each of Exclusive, one at most.
	Required, Exclusive []Paths
	Forbidden           []string
}

// Key returns the shape of the value under key, or nil.
func (s *Shape) Key(key string) *Shape {
	for _, prefix := range s.KeyPrefixes {
		key = strings.TrimPrefix(key, prefix)
	}
	for _, suffix := range s.KeySuffixes {
		key = strings.TrimSuffix(key, suffix)
	}
	if found := s.Keys[key]; found != nil || !s.Lenient {
		return found
	}
	for name, found := range s.Keys {
		if strings.EqualFold(name, key) {
			return found
		}
	}
	return nil
}

// KeyNames lists the keys that an object may have: the plain ones in order, then those with a prefix or a suffix.
func (s *Shape) KeyNames() (names []string) {
	plain := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Keys)), func(key string) bool { return slices.Contains(s.Forbidden, key) })
	for _, prefix := range slices.Concat([]string{""}, s.KeyPrefixes) {
		for _, suffix := range slices.Concat([]string{""}, s.KeySuffixes) {
			for _, key := range plain {
				names = append(names, prefix+key+suffix)
			}
		}
	}
	return names
}

func (s *Shape) link(words func(name string) *Words) {
	if s.WordsName != "" {
		s.Words = words(s.WordsName)
	}
	for _, inner := range s.Keys {
		inner.link(words)
	}
}
