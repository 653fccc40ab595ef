package yamlprogram

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// configTypes has both the CLI's names and the language's, in lower case.
var configTypes = map[string]*catalog.Type{
	"string": catalog.String, "number": catalog.Number, "int": catalog.Int, "integer": catalog.Int, "bool": catalog.Bool, "boolean": catalog.Bool,
	"object": catalog.Any, "array": listOf(catalog.Any),
}

// parseConfigType returns nil for what is no type.
func parseConfigType(name string) *catalog.Type {
	name = strings.ToLower(strings.TrimSpace(name))
	if inner, isList := strings.CutPrefix(name, "list<"); isList && strings.HasSuffix(inner, ">") {
		if t := parseConfigType(strings.TrimSuffix(inner, ">")); t != nil {
			return listOf(t)
		}
	}
	return configTypes[name]
}

// KeyName returns the key in a stack's configuration that a Config reads, which its attribute "name" can change.
func (d *Definition) KeyName() string {
	if name := Lookup(d.Value, "name").Value; name != nil && name.Value != "" && (Lookup(d.Value, "type").Key != nil || Lookup(d.Value, "default").Key != nil) {
		return name.Value
	}
	return d.Name
}

// isProjectConfig reports whether the CLI reads d too, and hands its value to the program as if the stack had set it.
func (p *Program) isProjectConfig(d *Definition) bool {
	return p.IsManifest && p.parents[p.parents[d.Key].Node].Key.Value == "config"
}

func (r *reader) readConfig(d *Definition) *model.Value {
	if d.Value == nil || d.Value.Kind != yaml.Mapping {
		r.value(d.Value)
		return r.configValue(d.Name, nil, nil, r.At(d.Key))
	}
	rec := r.record(d.Value, ConfigEntry, quoted(d.Name))
	for _, pair := range rec.unknown {
		isMeant := func(name string) bool { return isTypo(pair.Key.Value, name) && !strings.Contains(d.Name, ":") }
		if slices.ContainsFunc(wireNames(ConfigEntry), isMeant) {
			r.reportUnknown(rec, pair, ConfigEntry, "A config key").Severity = finding.Warning
		}
	}
	var t *catalog.Type
	if n := rec.get("type"); n != nil && n.Kind == yaml.Scalar && !strings.Contains(d.Name, ":") {
		if t = parseConfigType(n.Value); t == nil {
			f := r.report(rules.InvalidProgram, r.At(n), "%q is no type of a config key.", n.Value)
			suggest(f, len(r.findings), n.Value, []string{"string", "integer", "boolean", "array", "object", "number"})
		}
	}
	r.value(rec.get("value"))
	var fallback *model.Value
	if n := rec.get("default"); n != nil {
		if fallback = r.value(n); t == nil && fallback.Kind != model.Object {
			t = TypeOf(fallback)
		}
	}
	v := r.configValue(d.KeyName(), t, fallback, r.At(d.Key))
	if secret := rec.get("secret"); secret != nil && scalarOf(secret).Text == "true" {
		v = &model.Value{Type: t, Secret: true, Output: true, At: v.At}
	}
	if !r.isProjectConfig(d) {
		at := r.At(d.Key)
		if d.KeyName() != d.Name {
			at = r.At(rec.get("name"))
		}
		read := r.readKey(d.KeyName(), at, fallback == nil && t != nil)
		if t == catalog.Bool || t == catalog.Int || t == catalog.Number {
			read.Type = t
		}
	}
	return v
}

// configValue returns the value of a key, as far as the stack is known. Its type and its default may be nil.
func (r *reader) configValue(name string, t *catalog.Type, fallback *model.Value, at model.Location) *model.Value {
	key := r.FullKey(name)
	if d := r.Deployment; d != nil && (d.Uncertain == nil || !d.Uncertain(key)) {
		if v := d.Config[key]; v != nil {
			return asReceived(v, at)
		} else if d.Complete && fallback != nil {
			return fallback
		}
	}
	v := &model.Value{Type: t, At: at, Parts: []model.Part{{Symbol: "config:" + r.ownName(name)}}}
	if t == catalog.String {
		v.Kind, v.Type = model.String, nil
	}
	return v
}

// asReceived returns a stack's value as the program gets it: text that reads as a number, a boolean or JSON is that.
func asReceived(v *model.Value, at model.Location) *model.Value {
	if v.Document != nil {
		v = v.Document
	}
	received := *v
	received.At, received.Output = at, v.Secret
	return &received
}

// readKey adds a read of a key, which is written at a place.
func (r *reader) readKey(name string, at model.Location, required bool) *model.ConfigRead {
	read := &model.ConfigRead{
		Site: model.Site{At: at}, Key: constant(r.ownName(name), at), Type: catalog.String, Required: required, KeepsSecret: true,
		Symbol: "config:" + r.ownName(name), Qualified: strings.Contains(r.Text[at.Span.Start:at.Span.End], ":"),
	}
	if namespace, key, ok := strings.Cut(r.ownName(name), ":"); ok {
		read.Namespace, read.Key = constant(namespace, model.Location{}), constant(key, at)
	}
	r.Model.Config = append(r.Model.Config, read)
	return read
}

// Parses reports whether the language can read the text of a stack's value as a value of type t.
func (*Program) Parses(t *catalog.Type, text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	if t == catalog.Bool {
		_, err = strconv.ParseBool(text)
	}
	return err == nil
}

// In returns the program as it is in one stack.
func (p *Program) In(d model.Deployment) *Program {
	s := p.Source
	s.Deployment = &d
	return Read(s)
}
