package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Place is where a value ends up among the inputs of an SDK.
type Place struct {
	Type     *catalog.Type     // what is expected there; never nil
	Property *catalog.Property // the nearest property above it, or nil
	Owner    *catalog.Object   // the object that has Property

	Root   *syntax.Call      // the call of a resource, its get or a function; nil for Annotation and Loose
	Callee *Callee           // what Root runs
	Arg    *syntax.Arg       // the argument of Root that has the value
	Input  *catalog.Property // the property that Arg sets

	// Translated marks a typed place: the runtime knows Type there, and translates snake_case keys.
	Translated bool
	// Bare is the type that the runtime would know there if every Args call around the value were a
	// dict. It is nil where the runtime would know none.
	Bare *catalog.Type
	// Within is the innermost Args call around the value, or nil.
	Within *syntax.Call

	Provider bool // under Provider(...), where objects are sent as JSON text
	InTuple  bool // a tuple lies between Root and the value
	Direct   bool // written in place, with no variable or function between
	// Union is the outermost union of objects that has a dict around the value, and UnionDict that
	// dict if it is a display. The runtime translates such a dict only while all of it, this value
	// included, matches one member under Python names.
	Union     *catalog.Type
	UnionDict syntax.Expr
	// Keywords marks a dict that "**" spreads into a call, so its keys must be Python names.
	Keywords bool
	// OwnArgs marks a resource's own Args object, passed to that resource.
	OwnArgs bool
	// Annotation marks a place that only an annotation gives, and Loose one that only an Args call
	// around the value gives. Expected returns them; Flow does not.
	Annotation, Loose bool
}

// Expected returns the places where the value of e ends up. Where it is not seen to reach a
// resource or a function, the Args calls around it and the annotations on its way stand in.
func (r *Resolver) Expected(e syntax.Expr) []Place {
	flow := r.Flow(e)
	if len(flow.Places) > 0 {
		return flow.Places
	}
	if len(flow.loose) > 0 {
		return flow.loose
	}
	var places []Place
	for _, c := range flow.Carriers {
		for _, annotation := range r.Annotations(c.Holder) {
			if t := r.annotationType(annotation); t != nil {
				places = r.descend(places, Place{Type: t, Annotation: true}, c.Path)
			}
		}
	}
	return slices.DeleteFunc(places, func(p Place) bool { return p.Type.Kind == catalog.KindAny })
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

// passToSDK follows the value into an Args object, or records the place where it arrives.
func (w *walk) passToSDK(callee *Callee, call *syntax.Call, arg *syntax.Arg, s state) bool {
	if callee.Params == nil {
		return false
	}
	resource, _ := callee.Member.(*catalog.Resource)
	place := Place{Root: call, Callee: callee, Arg: arg, Owner: callee.Params, Direct: s.direct}
	place.Provider = resource != nil && resource.Provider
	name, s := keyword(arg, s)
	property := callee.Keyword(name)
	if name == "" {
		property = callee.Property(arg)
	}
	switch {
	case arg.Stars == 2 && name == "" && s.path == nil:
		place.Type, place.Keywords = catalog.TypeOf(callee.Params), true
		w.flow.Places = append(w.flow.Places, place)
		return true
	case callee.Kind == ResourceCall && (name == "args" || argIndex(arg) == 1) && w.outermostArgs(s) == callee.Params:
		if s.path == nil {
			place.Type, place.OwnArgs = catalog.TypeOf(callee.Params), true
			w.flow.Places = append(w.flow.Places, place)
			return true
		}
		place.Within = s.path.In.(*syntax.Call)
		property, s = callee.Params.ByName(s.path.Key), s.out()
	case property == nil:
		return false
	case callee.Kind == ArgsCall:
		if w.ArgsClass(call) == nil {
			return false
		}
		if !s.path.Passes(InArgs) {
			loose := Place{Type: property.Type, Property: property, Owner: callee.Params, Within: call, Loose: true, Direct: s.direct}
			w.flow.loose = w.descend(w.flow.loose, loose, s.path)
		}
		w.push(call, w.into(Step{Kind: InArgs, Key: property.Name, Known: true, In: call}, s))
		return true
	}
	place.Type, place.Property, place.Input = property.Type, property, property
	if resource != nil && !resource.Provider {
		place.Translated, place.Bare = true, property.Type
	}
	w.flow.Places = w.descend(w.flow.Places, place, s.path)
	return true
}

// outermostArgs returns the class of the Args object that the walk has in hand, or nil.
func (w *walk) outermostArgs(s state) *catalog.Object {
	switch {
	case s.path == nil:
		return w.ArgsClass(asExpr(w.origin))
	case s.path.is(InArgs):
		return w.ArgsClass(s.path.In)
	}
	return nil
}

// descend goes down path from place, and appends the places at its end.
func (r *Resolver) descend(places []Place, place Place, path *Step) []Place {
	if place.Type.Kind == catalog.KindUnion {
		place.Translated, place.Bare = false, nil
	}
	switch {
	case path == nil:
		return append(places, place)
	case path.Kind == InOutput:
		return r.descend(places, place, path.Next)
	case path.Kind == InArgs:
		// An Args object knows its own fields, wherever it stands.
		owner := r.ArgsClass(path.In)
		property := owner.ByName(path.Key)
		place.Bare = child(place.Bare, Step{Kind: InDict, Key: property.Wire, Known: true})
		place.Type, place.Property, place.Owner = property.Type, property, owner
		place.Translated, place.Within = !place.Provider && place.Root != nil, path.In.(*syntax.Call)
		return r.descend(places, place, path.Next)
	}
	if path.Kind == InDict && place.Type.Kind == catalog.KindUnion && !place.Provider && place.Union == nil {
		place.Union, place.UnionDict = place.Type, path.In
	}
	place.InTuple = place.InTuple || path.Kind == InList && path.Index >= 0
	inner := place
	inner.Bare = child(place.Bare, *path)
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
	place.Type, place.Translated, place.Bare = catalog.Any, false, nil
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
