package schema

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// part is a schema of its own, with one entry of an index and all that this refers to.
type part struct {
	*Schema
	err error
}

// holderName names a resource that has a type as its input and its output, so that a part has both its classes.
const holderName = ":index:_Holder"

func (x *index) part(root key) part {
	return x.parts.Get(root, func() part {
		text, err := x.extract(root)
		if err != nil {
			return part{err: fmt.Errorf("%s: %w", x.file.path, err)}
		}
		s, err := parse(text, &source{text: text})
		if err != nil {
			return part{err: fmt.Errorf("%s: in %q and its types: %w", x.file.path, root.token, err)}
		}
		s.Path = x.file.path
		return part{Schema: s}
	})
}

// extract writes the text of a part.
func (x *index) extract(root key) ([]byte, error) {
	read, done := x.file.open()
	defer done()
	text, sections := slices.Concat([]byte("{"), x.head), map[string][][]byte{}
	add := func(k key, value []byte) {
		name, _ := jsontext.AppendQuote(nil, k.token)
		sections[k.section] = append(sections[k.section], slices.Concat(name, []byte(":"), value))
	}
	queue, seen := []key{root}, map[key]bool{root: true}
	follow := func(at textRange) []byte {
		value := read(int(at.start), int(at.end))
		for _, k := range references(value) {
			if _, exists := x.entries[k]; exists && !seen[k] {
				queue, seen[k] = append(queue, k), true
			}
		}
		return value
	}
	for i := 0; i < len(queue); i++ {
		if k := queue[i]; k.section == providerSection {
			for name, at := range map[string]textRange{providerSection: x.provider, "config": x.config} {
				if value := follow(at); len(value) > 0 {
					text = fmt.Appendf(text, "%q:%s,", name, value)
				}
			}
		} else if value := follow(x.entries[k]); len(value) > 0 {
			add(k, value)
		} else {
			return nil, errors.New("has changed since it was opened")
		}
	}
	if root.section == typeSection {
		ref, _ := jsontext.AppendQuote(nil, "#/types/"+url.PathEscape(root.token))
		add(key{resourceSection, x.name + holderName}, fmt.Appendf(nil, `{"inputProperties":{"p":{"$ref":%s}},"properties":{"p":{"$ref":%[1]s}}}`, ref))
	}
	for _, name := range []string{resourceSection, functionSection, typeSection} {
		text = fmt.Appendf(text, "%q:{%s},", name, bytes.Join(sections[name], []byte(",")))
	}
	text[len(text)-1] = '}'
	return text, nil
}

// maxRef is longer than any reference, and shorter than most descriptions.
const maxRef = 1000

// references returns the entries that the strings in a JSON value may refer to.
func references(value []byte) (keys []key) {
	for at := 0; ; at++ {
		next := bytes.IndexByte(value[at:], '"')
		if next < 0 {
			return keys
		}
		start := at + next
		if at = closingQuote(value, start); at < 0 {
			return keys
		}
		if quoted := value[start : at+1]; len(quoted) < maxRef && bytes.IndexByte(quoted, '#') >= 0 {
			ref, _ := jsontext.AppendUnquote(nil, quoted)
			_, section, token := splitRef(string(ref))
			keys = append(keys, key{section, token})
		}
	}
}

// partFor returns the part that describes a member of an SDK, or nil. x may be nil.
func (x *index) partFor(m catalog.Member) *Schema {
	if x == nil {
		return nil
	}
	k := key{section: providerSection}
	switch m := m.(type) {
	case *catalog.Resource:
		if !m.Provider {
			k = key{resourceSection, m.Token}
		}
	case *catalog.Function:
		k = key{functionSection, m.Token}
	case *catalog.Object:
		k = key{typeSection, x.classes.Get(x.placeTypes)[[2]string{strings.TrimSuffix(strings.TrimSuffix("."+m.Module.Path, ".outputs"), "."), strings.TrimSuffix(m.Name, "Args")}]}
	}
	if _, exists := x.entries[k]; !exists && k.section != providerSection {
		return nil
	}
	return x.part(k).Schema
}

// placeTypes returns the token of each type by its Python module, with a dot before each name, and its class.
func (x *index) placeTypes() map[[2]string]string {
	head, _ := decode(slices.Concat([]byte("{"), x.head, []byte(`"types":{}}`))) // Open has seen that it is valid.
	format, err := regexp.Compile(head.moduleFormat())
	if err != nil {
		return nil
	}
	l, classes := &layout{spec: head, format: format}, map[[2]string]string{}
	for _, token := range x.tokens[typeSection] {
		if parts := strings.Split(token, ":"); len(parts) == 3 {
			module := strings.TrimSuffix("."+strings.ReplaceAll(l.modulePath(parts[1]), "/", "."), ".")
			classes[[2]string{module, className(parts[2])}] = token
		}
	}
	return classes
}
