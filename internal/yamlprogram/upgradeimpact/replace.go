package upgradeimpact

import (
	"regexp"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// replace returns the changes that write r in place of an entry, or nil. r may be nil.
func (s *scan) replace(f *model.Field, r *upgrade.Replacement) (changes []rules.Change) {
	var entries []yamlprogram.Entry
	switch {
	case r == nil:
	case r.Integer != "":
		return []rules.Change{rules.ReplaceScalar{At: f.ValueAt, Kind: model.Number, Text: r.Integer}}
	case r.Constants != nil:
		for _, c := range r.Constants {
			entries = append(entries, yamlprogram.Entry{Key: c.Key, Value: s.Scalar(c.Text, true)})
		}
	case r.Nested != nil:
		f, entries = r.Nested[0].Field, []yamlprogram.Entry{{Key: r.Within}}
		for i, nested := range r.Nested {
			value := s.scalarAt(nested.Field.ValueAt)
			if value == "" {
				return nil
			}
			if entries[0].Entries = append(entries[0].Entries, yamlprogram.Entry{Key: nested.Key, Value: value}); i > 0 {
				changes = append(changes, rules.RemoveEntry{Field: nested.Field})
			}
		}
	}
	if entries == nil {
		return nil
	}
	edit, ok := s.ReplaceEntry(f, entries...)
	changes = append(changes, rules.Delete{Span: edit.Span}, rules.Insert{Offset: edit.End, Text: edit.Text})
	if _, err := text.Apply(s.Text, s.Edits(changes...)); !ok || err != nil {
		return nil
	}
	return changes
}

// scalarAt returns the scalar at a place as it can be written anywhere, or "".
func (s *scan) scalarAt(at model.Location) string {
	switch n, _ := at.Node.(*yaml.Node); {
	case n == nil || n.Kind != yaml.Scalar:
		return ""
	case n.Tag == "!!str":
		return s.Scalar(n.Value, true)
	default:
		return n.Value
	}
}

var snakeCase = regexp.MustCompile(`[a-z\d]+(_[a-z\d]+)+`)

// withWireNames respells in a guide's advice the properties of o, and those of its objects. o may be nil.
func withWireNames(advice string, o *catalog.Object) string {
	if o == nil {
		return advice
	}
	return snakeCase.ReplaceAllStringFunc(advice, func(name string) string {
		if p := o.ByName(name); p != nil {
			return p.Wire
		}
		for _, outer := range o.Properties {
			if inner := outer.Type.Object(); inner != nil && inner.ByName(name) != nil {
				return inner.ByName(name).Wire
			}
		}
		return name
	})
}
