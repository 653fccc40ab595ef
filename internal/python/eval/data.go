package eval

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// data is Data with the resource and the property that it comes from, where those are known.
type data struct {
	Data
	from   *resource
	path   string
	at     syntax.Node // may be nil
	secret bool
}

// maxPath ends the growth of a path through a type that contains itself.
const maxPath = 4

func (d data) element() data {
	d.Type = d.Type.Elem
	return d
}

// property returns the output with this name, or nil.
func (d data) property(o *catalog.Object, name string, at syntax.Node) set {
	if o == nil || o.ByKey(name) == nil {
		return nil
	}
	p := o.ByKey(name)
	if strings.Count(d.path, ".") < maxPath && d.from != nil {
		d.path = strings.TrimPrefix(d.path+"."+p.Name, ".")
	} else {
		d.from, d.path = nil, ""
	}
	d.Type, d.at, d.secret = p.Type, at, d.secret || p.Secret
	return set{d}
}

// other is the value of a part of d that the catalog does not describe.
func (d data) other() set {
	if d.Output {
		return set{AnyOutput{}}
	}
	return unknown
}

func (d data) attribute(name string, at syntax.Node) set {
	if class := ResourceOf(d.Data); class != nil {
		return orUnknown(outputOf(class, nil, name, at))
	}
	if o := d.Type.Object(); o != nil && o.ByName(name) != nil {
		return d.property(o, name, at)
	}
	return unknown
}

func (d data) item(key string, at syntax.Node) set {
	if d.Type.Elem != nil {
		d.at = at
		return set{d.element()}
	}
	if found := d.property(d.Type.Object(), key, at); found != nil {
		return found
	}
	return d.other()
}

// outputOf returns an output of a resource, or nil. class is nil for a resource of the program's own type.
func outputOf(class *catalog.Resource, r *resource, name string, at syntax.Node) set {
	isComponent := class != nil && class.Component || r != nil && r.model.Component
	if name == "urn" || name == "id" && !isComponent {
		return set{data{Data: Data{catalog.String, true}, from: r, path: name, at: at}}
	}
	if class == nil || class.Outputs == nil || class.Outputs.ByName(name) == nil {
		return nil
	}
	return data{Data: Data{Output: true}, from: r}.property(class.Outputs, name, at)
}
