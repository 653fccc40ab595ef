// Package lookup lists the names that are valid at a place in a program: the parameters of a call,
// the keys of a dict, the attributes of a value, the steps of a property path. It asks the evaluator
// for every type, and gives completion, hover and navigation one view of the answer.
package lookup

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// DictOf returns the literal in which key stands as a key, or nil. A key that has no colon yet can
// make its dict read as a set. For d[key] it returns the literal that made d.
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
// objects is expected, has those of an element. One in a JSON document has the keys of that.
func Keys(r *eval.Resolver, dict syntax.Expr) catalog.Fields {
	objects := r.Objects(dict)
	if objects == nil {
		for _, place := range r.Expected(dict) {
			if place.Type.Kind == catalog.KindList {
				objects = append(objects, r.Candidates(place.Type.Elem, dict)...)
			}
		}
	}
	if objects == nil {
		if d, ok := DocumentAt(r, dict); ok {
			return d.Keys()
		}
	}
	return catalog.FieldsOf(objects...)
}

// IsDictCall reports whether call builds a dict from its keywords, as dict(...) and a TypedDict do.
func IsDictCall(r *eval.Resolver, call *syntax.Call) bool {
	switch f := r.Value(call.Func).(type) {
	case eval.External:
		return f.Name == "dict"
	case eval.Member:
		_, isTypedDict := f.Member.(*catalog.TypedDict)
		return isTypedDict
	}
	return false
}

// Attributes returns the outputs that can be read from e.
func Attributes(r *eval.Resolver, e syntax.Expr) catalog.Fields {
	var fields catalog.Fields
	for _, v := range r.Values(e) {
		switch v := v.(type) {
		case eval.Instance:
			fields = fields.With(v.Resource.Outputs).With(core.Inherited(v.Resource))
		case eval.Data:
			for _, t := range v.Type.Alternatives() {
				if resource, ok := t.Member().(*catalog.Resource); ok {
					fields = fields.With(resource.Outputs).With(core.Inherited(resource))
				}
				fields = fields.With(t.Object())
			}
		case eval.UserInstance:
			fields = withExposed(fields, r, v.Def)
		}
	}
	return fields
}
