// Package ide answers an editor's questions about a Pulumi YAML program: completion, hover and symbols, and the edits
// that rename a name of its own.
package ide

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// place is what the language and the catalog expect of a node.
type place struct {
	types []*catalog.Type // no unions
	field catalog.Field   // the nearest property above it, if any
	role  role
	// member is the resource or the function that the node is a part of, or nil.
	member catalog.Member
	// inExpression says that references can stand here, and isInputs that a call cannot.
	inExpression, isInputs bool
}

// role is what a string stands for, besides data.
type role uint8

const (
	data role = iota
	resourceToken
	functionToken
	resultName
	propertyPath
)

// maxDepth bounds the way up from a node, which also goes from a variable to where it is used.
const maxDepth = 100

func placeOf(p *yamlprogram.Program, n *yaml.Node) place { return placeWithin(p, n, maxDepth) }

func placeWithin(p *yamlprogram.Program, n *yaml.Node, depth int) place {
	parent := p.ParentOf(n)
	switch {
	case n == p.Document.Root:
		return place{types: typesOf(yamlprogram.Sections)}
	case depth == 0 || parent.Node == nil:
		return place{}
	case parent.Key == nil:
		return placeWithin(p, parent.Node, depth-1).elements(catalog.KindList)
	}
	if d := p.Named(parent.Key.Value); d != nil && d.Kind == yamlprogram.Variable && d.Value == n {
		return placeOfVariable(p, d, depth)
	}
	return placeWithin(p, parent.Node, depth-1).under(p, parent.Node, parent.Key)
}

// placeOfVariable is the first place that gets all of a variable.
func placeOfVariable(p *yamlprogram.Program, d *yamlprogram.Definition, depth int) place {
	for _, use := range p.Uses {
		if use.Definition == d && len(use.Steps) == 1 && use.Span == use.Node.Span {
			at := placeWithin(p, use.Node, depth-1)
			at.inExpression = true
			return at
		}
	}
	return place{inExpression: true}
}

func typesOf(o *catalog.Object) []*catalog.Type {
	if o == nil {
		return nil
	}
	return []*catalog.Type{catalog.TypeOf(o)}
}

// elements returns the place of each item of a list, or of each value of a map.
func (at place) elements(kind catalog.Kind) place {
	outer := at.types
	at.types, at.isInputs = nil, false
	for _, t := range outer {
		if t.Kind == kind {
			at.types = append(at.types, t.Elem.Alternatives()...)
		}
	}
	return at
}

// fields returns the properties that a mapping can have here.
func (at place) fields() (fields catalog.Fields) {
	for _, t := range at.types {
		fields = fields.With(t.Object())
	}
	return fields
}

// takesCalls reports whether a mapping here can be a call.
func (at place) takesCalls() bool {
	return at.inExpression && !at.isInputs && !slices.ContainsFunc(at.fields(), func(f catalog.Field) bool { return yamlprogram.IsOwn(f.Owner) })
}

// fieldAt returns the property or the built-in that a key names here.
func (at place) fieldAt(key string) (catalog.Field, bool) {
	if builtin := yamlprogram.KeyOf(yamlprogram.Builtins, key); builtin != nil && at.takesCalls() {
		return catalog.Field{Property: builtin, Owner: yamlprogram.Builtins}, true
	}
	for _, f := range at.fields() {
		if f.Wire == key || yamlprogram.IsOwn(f.Owner) && yamlprogram.KeyOf(f.Owner, key) == f.Property {
			return f, true
		}
	}
	return catalog.Field{}, false
}

// under returns the place of the value under a key of a mapping that is here.
func (at place) under(p *yamlprogram.Program, mapping, key *yaml.Node) place {
	if _, isInvoke := yamlprogram.ShortInvoke(key.Value); isInvoke && at.takesCalls() {
		return inputsOf(p.MemberAt(key))
	}
	f, ok := at.fieldAt(key.Value)
	if !ok {
		return at.elements(catalog.KindMap)
	}
	return at.of(p, mapping, f)
}

// of returns the place of the value of a property, in a mapping that is here.
func (at place) of(p *yamlprogram.Program, mapping *yaml.Node, f catalog.Field) place {
	inner := place{types: f.Type.Alternatives(), field: f, member: at.member, inExpression: at.inExpression}
	switch f.Owner {
	case yamlprogram.Sections:
		inner.inExpression = f.Wire == "outputs" || f.Wire == "variables"
		inner.isInputs = inner.inExpression
	case yamlprogram.ResourceEntry:
		inner.member = p.MemberAt(yamlprogram.Lookup(mapping, "type").Value)
		inner.inExpression = f.Wire == "options" || f.Wire == "get"
	case yamlprogram.Invoke:
		inner.member = p.MemberAt(yamlprogram.Lookup(mapping, "function").Value)
	}
	switch resource, _ := inner.member.(*catalog.Resource); {
	case !yamlprogram.IsOwn(f.Owner):
	case f.Wire == "properties", f.Wire == "arguments":
		return inputsOf(inner.member)
	case f.Wire == "state" && resource != nil:
		inner.types, inner.isInputs = typesOf(resource.Outputs), true
	case f.Wire == "fn::secret":
		return at
	case f.Wire == "type" && f.Owner == yamlprogram.ResourceEntry:
		inner.role = resourceToken
	case f.Wire == "function":
		inner.role = functionToken
	case f.Wire == "return":
		inner.role = resultName
	case slices.Contains(yamlprogram.PathOptions, f.Wire):
		inner.role = propertyPath
	}
	return inner
}

// inputsOf returns the place of the inputs of a resource or a function, which may be nil.
func inputsOf(m catalog.Member) place {
	at := place{member: m, inExpression: true, isInputs: true}
	switch m := m.(type) {
	case *catalog.Resource:
		at.types = typesOf(m.Inputs)
	case *catalog.Function:
		at.types = typesOf(m.Inputs)
	}
	return at
}

// ScalarAt returns the key or the value whose text has offset, or nil.
func ScalarAt(p *yamlprogram.Program, offset int) *yaml.Node {
	for n := p.Document.Root; n != nil; {
		if n.Kind == yaml.Scalar && n.Span.Contains(offset) {
			return n
		}
		var inner *yaml.Node
		for _, item := range n.Items {
			if item.Span.Start <= offset {
				inner = item
			}
		}
		for _, pair := range n.Pairs {
			if pair.Key.Span.Contains(offset) {
				return pair.Key
			} else if pair.Key.Span.Start <= offset {
				inner = pair.Value
			}
		}
		n = inner
	}
	return nil
}

// isKey reports whether n is the key of an entry.
func isKey(p *yamlprogram.Program, n *yaml.Node) bool {
	parent := p.ParentOf(n)
	return parent.Node != nil && parent.Key == nil && parent.Kind == yaml.Mapping
}

// StepAt returns the reference that has a name at offset, and the index of that among its steps; or nil.
func StepAt(p *yamlprogram.Program, offset int) (*yamlprogram.Use, int) {
	for _, use := range p.UsesIn(ScalarAt(p, offset)) {
		for i, s := range use.Steps {
			if s.IsVerbatim && s.Span.Contains(offset) {
				return use, i
			}
		}
	}
	return nil, 0
}

// DefinitionAt returns the definition whose key is at offset, or that the name of a reference there refers to; or nil.
func DefinitionAt(p *yamlprogram.Program, offset int) *yamlprogram.Definition {
	if use, i := StepAt(p, offset); use != nil && i == 0 {
		return use.Definition
	}
	if n := ScalarAt(p, offset); n != nil {
		if d := p.Named(n.Value); d != nil && d.Key == n {
			return d
		}
	}
	return nil
}
