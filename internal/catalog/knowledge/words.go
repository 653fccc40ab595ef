package knowledge

import (
	"compress/gzip"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Words is a long list of names of the form "prefix:Name", in which case does not matter. It is read on first use.
//
// Its file has a line for each prefix, with these fields between tabs: the prefix, its title, and
// "Name=note" for each name.
type Words struct {
	lines func() map[string]string // by prefix
}

// Word is a name without its prefix.
type Word struct{ Name, Note string }

func newWords(file string) *Words {
	return &Words{sync.OnceValue(func() map[string]string {
		text, err := unzip(file)
		if err != nil {
			panic(err) // the file is part of the binary, and a test reads it
		}
		lines := map[string]string{}
		for line := range strings.Lines(string(text)) {
			prefix, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			lines[prefix] = rest
		}
		return lines
	})}
}

func unzip(file string) ([]byte, error) {
	zipped, err := data.Open(file)
	if err != nil {
		return nil, err
	}
	defer zipped.Close()
	reader, err := gzip.NewReader(zipped)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

// Prefixes lists the prefixes in order.
func (w *Words) Prefixes() []string { return slices.Sorted(maps.Keys(w.lines())) }

// Title returns what a prefix stands for, or "" if there is no such prefix.
func (w *Words) Title(prefix string) string {
	title, _, _ := strings.Cut(w.lines()[strings.ToLower(prefix)], "\t")
	return title
}

// Under lists the words that have a prefix.
func (w *Words) Under(prefix string) []Word { return w.Matching(prefix, "*") }

// Matching lists the words under a prefix that name stands for. It may have the wildcards "*" and "?".
func (w *Words) Matching(prefix, name string) (words []Word) {
	_, fields, ok := strings.Cut(w.lines()[strings.ToLower(prefix)], "\t")
	if !ok {
		return nil
	}
	wild, lower := strings.ContainsAny(name, "*?"), strings.ToLower(name)
	for field := range strings.SplitSeq(fields, "\t") {
		word, note, _ := strings.Cut(field, "=")
		if name == "*" || strings.EqualFold(word, name) || wild && Matches(lower, strings.ToLower(word)) {
			words = append(words, Word{word, note})
		}
	}
	return words
}
