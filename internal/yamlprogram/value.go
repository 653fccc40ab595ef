package yamlprogram

import (
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

func quoted(name string) string { return strconv.Quote(name) }

func constant(text string, at model.Location) *model.Value {
	return &model.Value{Kind: model.String, Text: text, Known: true, At: at}
}

// scalarOf returns a node as data, with no reference resolved. A date is a string, and a collection Unknown.
func scalarOf(n *yaml.Node) *model.Value {
	switch {
	case n.Kind == yaml.Null:
		return &model.Value{Kind: model.Null}
	case n.Kind != yaml.Scalar:
		return &model.Value{}
	case n.Tag == "!!bool" || n.Tag == "!!int" || n.Tag == "!!float":
		switch value := n.Decoded().(type) {
		case bool:
			return &model.Value{Kind: model.Bool, Text: strconv.FormatBool(value), Known: true}
		case int:
			return &model.Value{Kind: model.Number, Text: strconv.Itoa(value), Known: true}
		case float64:
			return &model.Value{Kind: model.Number, Text: strconv.FormatFloat(value, 'f', -1, 64), Known: true}
		}
		return &model.Value{Kind: model.Number}
	}
	return constant(n.Value, model.Location{})
}

// TypeOf returns the type that v is known to have, or Any.
func TypeOf(v *model.Value) *catalog.Type {
	switch {
	case v.Type != nil:
		return v.Type
	case v.Kind == model.String:
		return catalog.String
	case v.Kind == model.Number:
		return catalog.Number
	case v.Kind == model.Bool:
		return catalog.Bool
	case v.Kind == model.List:
		return listOf(catalog.Any)
	case v.Kind == model.Object:
		return mapOf(catalog.Any)
	case v.Kind == model.Asset:
		return catalog.Asset
	}
	return catalog.Any
}

// value reads an expression whose value is used, and not only given a name. n may be nil.
func (r *reader) value(n *yaml.Node) *model.Value {
	v := r.held(n)
	r.useWhole(v)
	return v
}

func (r *reader) useWhole(v *model.Value) {
	if read := r.stackReads[v]; read != nil {
		read.Whole = true
	}
}

// held reads an expression, once. n may be nil.
func (r *reader) held(n *yaml.Node) *model.Value {
	switch {
	case n == nil:
		return &model.Value{}
	case r.values[n] != nil:
		return r.values[n]
	case r.depth >= maxDepth:
		return r.exceeds(n)
	}
	r.depth, r.weight = r.depth+1, r.weight+1+len(n.Value)/16
	v := r.evaluate(n)
	r.depth, r.values[n] = r.depth-1, v
	return v
}

func (r *reader) evaluate(n *yaml.Node) *model.Value {
	v := scalarOf(n)
	switch v.At = r.At(n); {
	case v.Kind == model.String:
		return r.interpolate(n)
	case n.Kind == yaml.Sequence:
		v.Kind = model.List
		for _, item := range n.Items {
			v.Items = append(v.Items, r.value(item))
		}
	case n.Kind == yaml.Mapping:
		if result := r.call(n); result != nil {
			return result
		}
		return r.object(n, true)
	}
	return v
}

// object reads a mapping as data. Of two entries with one key, the last counts.
func (r *reader) object(n *yaml.Node, keysAreExpressions bool) *model.Value {
	v, index := &model.Value{Kind: model.Object, At: r.At(n)}, map[string]int{}
	for _, pair := range n.Pairs {
		key, known := pair.Key.Value, true
		if keysAreExpressions && scalarOf(pair.Key).Kind == model.String {
			key, known = r.value(pair.Key).Constant()
		}
		f := &model.Field{Key: key, Certain: true, Value: r.value(pair.Value), KeyAt: r.At(pair.Key), ValueAt: r.At(pair.Value)}
		switch i, repeated := index[key]; {
		case !known || key == yaml.MergeKey:
			v.Open = true
		case repeated:
			v.Fields[i] = f
		default:
			index[key], v.Fields = len(v.Fields), append(v.Fields, f)
		}
	}
	return v
}

// inherit makes v an output or a secret if one of the values that it is made of has one, and notes their resources.
func inherit(v *model.Value, from ...*model.Value) *model.Value {
	for _, other := range from {
		for _, source := range append(slices.Clip(other.Sources), other.Resource) {
			if source != nil && !slices.Contains(v.Sources, source) {
				v.Sources = append(v.Sources, source)
			}
		}
		v.Output, v.Secret = v.Output || other.Output, v.Secret || other.Secret
		inherit(v, other.Items...)
		for _, f := range other.Fields {
			inherit(v, f.Value)
		}
	}
	return v
}

// concat returns the string that values make, one after the other.
func concat(at model.Location, values ...*model.Value) *model.Value {
	v := inherit(&model.Value{Kind: model.String, At: at}, values...)
	var text []byte
	flush := func() {
		if len(text) > 0 {
			v.Parts, text = append(v.Parts, model.Part{Text: string(text), Known: true}), nil
		}
	}
	for _, piece := range values {
		parts := piece.Parts
		if piece.Known || len(parts) == 0 {
			parts = []model.Part{{Text: piece.Text, Known: piece.Known}}
		}
		for _, part := range parts {
			if part.Known {
				text = append(text, part.Text...)
			} else {
				flush()
				v.Parts = append(v.Parts, part)
			}
		}
	}
	if v.Parts == nil {
		v.Text, v.Known = string(text), true
	} else {
		flush()
	}
	return v
}
