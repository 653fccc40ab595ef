package yamlprogram

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// PathOptions are those that take a list of property paths.
var PathOptions = []string{"ignoreChanges", "replaceOnChanges", "additionalSecretOutputs", "hideDiffs"}

// literalOptions are those in which the language allows no reference.
var literalOptions = append([]string{"deleteBeforeReplace", "retainOnDelete", "import", "version", "pluginDownloadURL"}, PathOptions...)

// options returns the options in n as an Object of a class, or nil for nil.
func (r *reader) options(n *yaml.Node, o *catalog.Object, class string) *model.Value {
	if n == nil {
		return nil
	}
	rec := r.closedRecord(n, o, `"options"`)
	v := &model.Value{Kind: model.Object, Class: class, At: r.At(n), Open: n.Kind != yaml.Mapping || len(rec.unknown) > 0}
	for _, p := range o.Properties {
		if pair := rec.known[p.Wire]; pair.Value != nil {
			v.Fields = append(v.Fields, r.entry(p.Name, pair, r.option(p.Wire, pair.Value)))
		}
	}
	return v
}

func (r *reader) entry(key string, pair yaml.Pair, v *model.Value) *model.Field {
	return &model.Field{Key: key, Certain: true, Value: v, KeyAt: r.At(pair.Key), ValueAt: r.At(pair.Value)}
}

func (r *reader) option(key string, n *yaml.Node) *model.Value {
	switch {
	case key == "customTimeouts" && n.Kind == yaml.Mapping:
		r.closedRecord(n, Timeouts, quoted(key))
		v := r.object(n, false)
		v.Class = "CustomTimeouts"
		return v
	case key == "aliases" && n.Kind == yaml.Sequence:
		v := &model.Value{Kind: model.List, At: r.At(n)}
		for _, item := range n.Items {
			v.Items = append(v.Items, r.alias(item))
		}
		return v
	}
	v := r.value(n)
	for _, part := range append([]*yaml.Node{n}, n.Items...) {
		if slices.Contains(literalOptions, key) && r.uses[part] != nil {
			r.refuse(rules.InvalidOption, part, "%q must be written out, with no ${…} in it.", key)
			return &model.Value{}
		}
	}
	return v
}

// alias returns an item of the option aliases, with the keys that the model has for one.
func (r *reader) alias(n *yaml.Node) *model.Value {
	if n.Kind != yaml.Mapping {
		return r.value(n)
	}
	rec := r.closedRecord(n, Alias, "An alias")
	v := &model.Value{Kind: model.Object, Class: "Alias", At: r.At(n), Open: len(rec.unknown) > 0}
	for _, p := range Alias.Properties {
		switch pair := rec.known[p.Wire]; {
		case pair.Value == nil:
		case p.Wire == "noParent":
			if flag := r.value(pair.Value); flag.Text == "true" {
				v.Fields = append(v.Fields, r.entry("parent", pair, &model.Value{Kind: model.Null}))
			} else {
				v.Open = v.Open || !flag.Known
			}
		case p.Wire == "type":
			v.Fields = append(v.Fields, r.entry("type_", pair, r.value(pair.Value)))
		default:
			v.Fields = append(v.Fields, r.entry(p.Wire, pair, r.value(pair.Value)))
		}
	}
	if urn := v.Field("urn"); urn != nil {
		return urn.Value
	}
	return v
}

// withProvider adds a default provider to options, which may be nil, unless they have one.
func (r *reader) withProvider(options *model.Value, class string, provider *Definition, at model.Location) *model.Value {
	if options == nil {
		options = &model.Value{Kind: model.Object, Class: class}
	}
	if options.Field("provider") == nil {
		options.Fields = append(options.Fields, &model.Field{Key: "provider", Certain: true, Value: r.resultOf(provider, at)})
	}
	return options
}

// versionIn returns the version that options pin, or that of their provider, or "". options may be nil.
func versionIn(options *model.Value) string {
	if f := options.Field("version"); f != nil {
		version, _ := f.Value.Constant()
		return version
	}
	if provider := options.Option("provider").Resource(); provider != nil && provider.Options.Field("version") != nil {
		return versionIn(provider.Options)
	}
	return ""
}
