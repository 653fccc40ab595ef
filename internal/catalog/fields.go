package catalog

import "slices"

// Field is a property and the object that has it.
type Field struct {
	*Property
	Owner *Object
}

// Fields is a list of fields with different names.
type Fields []Field

// FieldsOf returns the properties of objects. Of several with one name it keeps the first.
func FieldsOf(objects ...*Object) Fields {
	var fields Fields
	for _, o := range objects {
		fields = fields.With(o)
	}
	return fields
}

// With returns fs and those properties of o, which may be nil, whose names it lacks.
func (fs Fields) With(o *Object) Fields {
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
		if f.Required && f.Owner.Role != Output {
			required = append(required, f)
		} else {
			others = append(others, f)
		}
	}
	return append(required, others...)
}

// RequiredOf returns the properties of o that a program must set.
func RequiredOf(o *Object) []*Property {
	var properties []*Property
	for _, p := range o.Properties {
		if p.Required {
			properties = append(properties, p)
		}
	}
	return properties
}

// ObjectsIn returns the object types that t is, or holds in lists, maps and unions.
func ObjectsIn(t *Type) []*Object {
	var objects []*Object
	for _, alternative := range t.Alternatives() {
		if alternative.Elem != nil {
			objects = append(objects, ObjectsIn(alternative.Elem)...)
		} else if o := alternative.Object(); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}
