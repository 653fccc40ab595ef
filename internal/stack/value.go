package stack

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// maxNodes bounds the walk over a value, which aliases can make endless.
const maxNodes = 10_000

// isSecure reports whether n is an encrypted value.
func isSecure(n *yaml.Node) bool {
	return n != nil && len(n.Pairs) == 1 && n.Get(secureKey) != nil && n.Get(secureKey).Kind == yaml.Scalar
}

// holdsSecure reports whether n or a part of it is encrypted. Pulumi then takes all of it for a secret.
func holdsSecure(n *yaml.Node) bool {
	var holds func(*model.Value) bool
	holds = func(v *model.Value) bool {
		return v.Secret || slices.ContainsFunc(v.Items, holds) || slices.ContainsFunc(v.Fields, func(f *model.Field) bool { return holds(f.Value) })
	}
	return n != nil && n.Kind != yaml.Scalar && holds(documentOf(n))
}

// received returns a value as a program gets it. Text that is JSON has a Document.
func received(n *yaml.Node) *model.Value {
	v := documentOf(n)
	if v.Kind == model.String && json.Valid([]byte(v.Text)) {
		if parsed := yaml.Parse(v.Text); parsed.Error == nil {
			v.Document = documentOf(parsed.Root)
		}
	}
	return v
}

// documentOf returns a value as data, in which what is encrypted is Unknown and Secret.
func documentOf(root *yaml.Node) *model.Value {
	left := maxNodes
	var convert func(*yaml.Node) *model.Value
	convert = func(n *yaml.Node) *model.Value {
		v := &model.Value{}
		switch n, left = n.Resolve(), left-1; {
		case n == nil || left < 0:
		case isSecure(n):
			v.Secret = true
		case n.Kind == yaml.Null:
			v.Kind = model.Null
		case n.Kind == yaml.Sequence:
			v.Kind = model.List
			for _, item := range n.Items {
				v.Items = append(v.Items, convert(item))
			}
		case n.Kind == yaml.Mapping:
			v.Kind = model.Object
			for _, pair := range n.Entries() {
				v.Fields = append(v.Fields, &model.Field{Key: pair.Key.Resolve().Value, Certain: true, Value: convert(pair.Value)})
			}
		case n.Kind == yaml.Scalar:
			v = scalarOf(n)
		}
		return v
	}
	return convert(root)
}

// scalarOf spells a number or a boolean as JSON does, which is how Pulumi passes it on: 0x10 is "16", and 1.0 is "1".
func scalarOf(n *yaml.Node) *model.Value {
	switch value := n.Decoded().(type) {
	case string:
		return &model.Value{Kind: model.String, Text: value, Known: true}
	case bool:
		return &model.Value{Kind: model.Bool, Text: strconv.FormatBool(value), Known: true}
	case int, int64, uint64, float64:
		written, err := json.Marshal(value)
		return &model.Value{Kind: model.Number, Text: string(written), Known: err == nil}
	}
	return &model.Value{}
}
