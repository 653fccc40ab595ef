// Package lookup lists the names that are valid at a place in a program: the parameters of a call,
// the keys of a dict, the attributes of a value, the steps of a property path. It asks the resolver
// for every type, and gives completion, hover and navigation one view of the answer.
package lookup

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Field is a property and the object that has it.
type Field struct {
	*catalog.Property
	Owner *catalog.Object
}

// Fields is a list of fields with different names.
type Fields []Field

// FieldsOf returns the properties of objects. Of several with one name it keeps the first.
func FieldsOf(objects ...*catalog.Object) Fields {
	var fields Fields
	for _, o := range objects {
		fields = fields.with(o)
	}
	return fields
}

func (fs Fields) with(o *catalog.Object) Fields {
	if o == nil {
		return fs
	}
	earlier := fs
	for _, p := range o.Properties {
		if _, repeated := earlier.ByName(p.Name); !repeated {
			fs = append(fs, Field{p, o})
		}
	}
	return fs
}

// ByName returns the field with this Python name.
func (fs Fields) ByName(name string) (Field, bool) {
	return fs.find(func(f Field) bool { return f.Name == name })
}

// ByKey returns the field with this name in either spelling.
func (fs Fields) ByKey(key string) (Field, bool) {
	return fs.find(func(f Field) bool { return f.Name == key || f.Wire == key })
}

func (fs Fields) find(match func(Field) bool) (Field, bool) {
	if i := slices.IndexFunc(fs, match); i >= 0 {
		return fs[i], true
	}
	return Field{}, false
}

// RequiredFirst returns a copy of fs with the required inputs moved to the front.
func (fs Fields) RequiredFirst() Fields {
	var required, others Fields
	for _, f := range fs {
		if f.Required && f.Owner.Role != catalog.Output {
			required = append(required, f)
		} else {
			others = append(others, f)
		}
	}
	return append(required, others...)
}

// Required returns the properties of o that a program must set.
func Required(o *catalog.Object) []*catalog.Property {
	var properties []*catalog.Property
	for _, p := range o.Properties {
		if p.Required {
			properties = append(properties, p)
		}
	}
	return properties
}

// ObjectsIn returns the object types that t is, or holds in lists, maps and unions.
func ObjectsIn(t *catalog.Type) []*catalog.Object {
	var objects []*catalog.Object
	for _, alternative := range t.Alternatives() {
		if alternative.Elem != nil {
			objects = append(objects, ObjectsIn(alternative.Elem)...)
		} else if o := alternative.Object(); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

// DictOf returns the display in which key stands as a key, or nil. A key that has no colon yet can
// make its dict read as a set. For d[key] it returns the display that made d.
func DictOf(r *eval.Resolver, key syntax.Expr) syntax.Expr {
	switch parent := key.Parent().(type) {
	case *syntax.Subscript:
		if _, quoted := key.(*syntax.Str); quoted && parent.Index == key {
			literal, _ := r.Value(parent.Value).(eval.Literal)
			if dict, ok := literal.Expr.(*syntax.Dict); ok {
				return dict
			}
		}
	case *syntax.Item:
		if dict, ok := parent.Parent().(*syntax.Dict); ok && parent.Key == key {
			return dict
		}
	case *syntax.Seq:
		if parent.Kind == syntax.Set {
			return parent
		}
	}
	return nil
}

// Keys returns the fields that dict can have. A dict whose brackets were forgotten, where a list of
// objects is expected, has those of an element.
func Keys(r *eval.Resolver, dict syntax.Expr) Fields {
	objects := r.Objects(dict)
	if objects == nil {
		for _, place := range r.Expected(dict) {
			if place.Type.Kind == catalog.KindList {
				objects = append(objects, r.Candidates(place.Type.Elem, dict)...)
			}
		}
	}
	return FieldsOf(objects...)
}

// IsDictCall reports whether call builds a dict from its keywords, as dict(...) and a TypedDict do.
func IsDictCall(r *eval.Resolver, call *syntax.Call) bool {
	switch f := r.Value(call.Func).(type) {
	case eval.External:
		return f.Name == "dict"
	case eval.Member:
		_, isTwin := f.Member.(*catalog.Twin)
		return isTwin
	}
	return false
}

// Attributes returns the outputs that can be read from e.
func Attributes(r *eval.Resolver, e syntax.Expr) Fields {
	var fields Fields
	for _, v := range r.Values(e) {
		switch v := v.(type) {
		case eval.Instance:
			fields = fields.withResource(v.Resource)
		case eval.Data:
			for _, t := range v.Type.Alternatives() {
				if resource, ok := t.Member().(*catalog.Resource); ok {
					fields = fields.withResource(resource)
				}
				fields = fields.with(t.Object())
			}
		case eval.UserInstance:
			fields = fields.withExposed(r, v.Def)
		}
	}
	return fields
}

// Outputs returns the outputs of a resource, with those that it inherits.
func Outputs(resource *catalog.Resource) Fields { return Fields(nil).withResource(resource) }

func (fs Fields) withResource(resource *catalog.Resource) Fields {
	if resource.Component {
		return fs.with(resource.Outputs).with(componentOutputs())
	}
	return fs.with(resource.Outputs).with(customOutputs())
}
