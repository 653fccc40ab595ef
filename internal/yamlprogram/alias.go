package yamlprogram

import (
	"errors"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Former is what a resource was before a change. The zero value of a field says that this has not changed.
type Former struct {
	Name, Type string
	Parent     *model.Resource // what has become of its old parent
	NoParent   bool
}

// KeyOfResource returns the key under which a YAML program defines a resource, or "".
func KeyOfResource(r *model.Resource) string {
	if key, ok := r.Made.Node.(*yaml.Node); ok {
		return key.Value
	}
	return ""
}

// AliasEdits returns the edits that give the resource with a key an alias.
func (p *Program) AliasEdits(key string, was Former) ([]text.Edit, error) {
	var entries []Entry
	for _, e := range []Entry{{Key: "name", Value: was.Name}, {Key: "type", Value: was.Type}} {
		if e.Value != "" {
			entries = append(entries, Entry{Key: e.Key, Value: p.Scalar(Escape(e.Value), true)})
		}
	}
	if was.Parent != nil {
		entries = append(entries, Entry{Key: "parent", Value: doubleQuoted("${" + KeyOfResource(was.Parent) + "}")})
	} else if was.NoParent {
		entries = append(entries, Entry{Key: "noParent", Value: "true"})
	}
	d, alias := p.byName[key], "{"+p.inBrackets(entries)+"}"
	option := Entry{Key: "aliases", Value: "[" + alias + "]"}
	options := Lookup(d.Value, "options").Value
	var edits []text.Edit
	switch list := Lookup(options, "aliases").Value; {
	case options == nil:
		edits = p.AddEntries(d.Value, "", Entry{Key: "options", Entries: []Entry{option}})
	case list == nil:
		edits = p.AddEntries(options, "", option)
	case list.Style == yaml.Flow && len(list.Items) == 0:
		edits = []text.Edit{{Span: p.outer(list), Text: option.Value}}
	case list.Style == yaml.Flow:
		edits = []text.Edit{insert(p.outer(list.Items[len(list.Items)-1]).End, ", "+alias)}
	case list.Kind == yaml.Sequence:
		edits = []text.Edit{insert(text.LineEnd(p.Text, p.outer(list).End), p.Newline()+p.Margin(list)+"- "+alias)}
	}
	if edits == nil {
		return nil, errors.New("its aliases are not written as a list")
	}
	return edits, nil
}
