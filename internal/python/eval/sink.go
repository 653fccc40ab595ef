package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Sink is where a value ends up among the inputs of an SDK.
type Sink struct {
	Type     *catalog.Type     // what is expected there; never nil
	Property *catalog.Property // the nearest property above it, or nil
	Owner    *catalog.Object   // the object that has Property

	Root   *syntax.Call      // the call of a resource, its get or a function; nil where only an annotation or an Args call gives the place
	Callee *Callee           // what Root runs
	Arg    *syntax.Arg       // the argument of Root that has the value
	Input  *catalog.Property // the property that Arg sets

	// Translated marks a typed place: the runtime knows Type there, and translates snake_case keys.
	Translated bool
	// AsDict is the type that the runtime would know there if every Args call around the value were a
	// dict. It is nil where the runtime would know none.
	AsDict *catalog.Type
	// Within is the innermost Args call around the value, or nil.
	Within *syntax.Call

	Provider bool // under Provider(...), where objects are sent as JSON text
	InTuple  bool // a tuple lies between Root and the value
	// Union is the outermost union of objects that has a dict around the value, and UnionDict that
	// dict if it is a display. The runtime translates such a dict only while all of it, this value
	// included, matches one member under Python names.
	Union     *catalog.Type
	UnionDict syntax.Expr
	// Keywords marks a dict that "**" spreads into a call, so its keys must be Python names.
	Keywords bool
	// OwnArgs marks a resource's own Args object, passed to that resource.
	OwnArgs bool
	// Annotation marks a place that only an annotation gives. Expected returns it; Flow does not.
	Annotation bool
}

// Objects returns the object types that e is expected to have. A union gives each of its members,
// less those that a constant among the keys of e rules out.
func (r *Resolver) Objects(e syntax.Expr) []*catalog.Object {
	var objects []*catalog.Object
	for _, place := range r.Expected(e) {
		for _, o := range r.Candidates(place.Type, e) {
			if !slices.Contains(objects, o) {
				objects = append(objects, o)
			}
		}
	}
	return objects
}

// Candidates returns the objects among the alternatives of t that the dict display e may be.
func (r *Resolver) Candidates(t *catalog.Type, e syntax.Expr) []*catalog.Object {
	var all []*catalog.Object
	for _, alternative := range t.Alternatives() {
		if o := alternative.Object(); o != nil {
			all = append(all, o)
		}
	}
	dict, ok := e.(*syntax.Dict)
	if !ok || len(all) < 2 {
		return all
	}
	fitting := slices.DeleteFunc(slices.Clone(all), func(o *catalog.Object) bool { return r.contradicts(dict, o) })
	if len(fitting) == 0 {
		return all
	}
	return fitting
}

// contradicts reports whether dict gives one of o's constants or discriminators another value.
func (r *Resolver) contradicts(dict *syntax.Dict, o *catalog.Object) bool {
	return slices.ContainsFunc(dict.Items, func(item *syntax.Item) bool {
		key, _ := r.StringValue(item.Key)
		value, isText := r.StringValue(item.Value)
		p := o.ByKey(key)
		if !isText || p == nil {
			return false
		}
		return p.Const != "" && strings.Trim(p.Const, `"'`) != value || p.Selectors != nil && !slices.Contains(p.Selectors, value)
	})
}

// placesAt returns the places of what lies at path in the value that enters an SDK by in.
func (r *Resolver) placesAt(in *inlet, path *Step) []Sink {
	params, property := in.callee.Params, in.property
	resource, _ := in.callee.Member.(*catalog.Resource)
	place := Sink{Root: in.root, Callee: in.callee, Arg: in.arg, Owner: params, Provider: resource != nil && resource.Provider}
	switch {
	case property != nil:
	case path == nil:
		place.Type, place.Keywords, place.OwnArgs = r.typeOf(params), in.keywords, !in.keywords
		return []Sink{place}
	case in.keywords:
		property, path = in.callee.Keyword(path.Key), path.Next
	default:
		place.Within, _ = path.In.(*syntax.Call)
		property, path = params.ByName(path.Key), path.Next
	}
	if property == nil {
		return nil
	}
	place.Type, place.Property, place.Input = property.Type, property, property
	if resource != nil && !resource.Provider {
		place.Translated, place.AsDict = true, property.Type
	}
	return r.descend(nil, place, path)
}

// typeOf is catalog.TypeOf, with one pointer for each object.
func (p *Program) typeOf(o *catalog.Object) *catalog.Type {
	return Cached(p, o, func() *catalog.Type { return catalog.TypeOf(o) })
}

// descend goes down path from place, and appends the places at its end.
func (r *Resolver) descend(places []Sink, place Sink, path *Step) []Sink {
	if place.Type.Kind == catalog.KindUnion {
		place.Translated, place.AsDict = false, nil
	}
	switch {
	case path == nil:
		return append(places, place)
	case path.Kind == InOutput:
		return r.descend(places, place, path.Next)
	case path.Kind == InArgs:
		// An Args object knows its own fields, wherever it stands.
		owner := path.Class
		property := owner.ByName(path.Key)
		if property == nil {
			return places
		}
		place.AsDict = child(place.AsDict, Step{Kind: InDict, Key: property.Wire, Known: true})
		place.Type, place.Property, place.Owner = property.Type, property, owner
		place.Translated = !place.Provider && place.Root != nil
		place.Within, _ = path.In.(*syntax.Call)
		return r.descend(places, place, path.Next)
	}
	if path.Kind == InDict && place.Type.Kind == catalog.KindUnion && !place.Provider && place.Union == nil {
		place.Union, place.UnionDict = place.Type, path.In
	}
	place.InTuple = place.InTuple || path.Kind == InList && path.Index >= 0
	inner := place
	inner.AsDict = child(place.AsDict, *path)
	before := len(places)
	for _, alternative := range place.Type.Alternatives() {
		if alternative.Kind != catalog.KindObject {
			if inner.Type = child(alternative, *path); inner.Type != nil {
				places = r.descend(places, inner, path.Next)
			}
		}
	}
	if path.Kind == InDict && path.Known {
		for _, o := range r.Candidates(place.Type, path.In) {
			if property := o.ByKey(path.Key); property != nil {
				inner.Type, inner.Property, inner.Owner = property.Type, property, o
				places = r.descend(places, inner, path.Next)
			}
		}
	}
	if len(places) > before {
		return places
	}
	place.Type, place.Translated, place.AsDict = catalog.Any, false, nil
	return r.descend(places, place, path.Next)
}

// child returns the type one step inside t, or nil.
func child(t *catalog.Type, step Step) *catalog.Type {
	switch {
	case t == nil:
	case t.Kind == catalog.KindList && step.Kind == InList, t.Kind == catalog.KindMap && step.Kind == InDict:
		return t.Elem
	case t.Object() != nil && step.Kind == InDict && step.Known:
		if property := t.Object().ByKey(step.Key); property != nil {
			return property.Type
		}
	}
	return nil
}
