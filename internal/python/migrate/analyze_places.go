package migrate

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// isTyped reports whether the runtime translates a dict of class at place, whichever of the calls
// around it are converted.
func isTyped(place eval.Sink, class *catalog.Object) bool {
	return place.Translated && place.Type.Object() == class && place.AsDict.Object() == class
}

// untypedPlace returns a place where nothing would translate the dict's keys, or nil.
func (c *candidate) untypedPlace() *eval.Sink {
	for i, place := range c.flow.Sinks {
		if !isTyped(place, c.class) {
			return &c.flow.Sinks[i]
		}
	}
	return nil
}

// checkPlaces looks at what the runtime would make of the dict, and of those in and around it,
// where it does not know the class.
func (c *candidate) checkPlaces() *blocker {
	if c.form != asDict {
		return nil
	}
	losesType := false
	for _, place := range c.flow.Sinks {
		if h := firstOf(c.checkUnion(place), c.checkDeclared(place)); h != nil {
			return h
		}
		// A provider's settings are never translated, not even inside an Args object.
		losesType = losesType || !place.Provider && !isTyped(place, c.class)
	}
	if !losesType {
		return nil
	}
	keys := speller{file: c.file}
	for _, e := range c.kept() {
		if c.file.reachesUnion(c.file.r.Values(e.value), e.property.Type, isList, 0) {
			return blocked(Invalid, e.value, "pulumi before 3.281 raises for a list in a union of %s, and would take it from a dict", c.class.Name)
		}
		if !keys.walk(e.value, e.property.Type) {
			return blocked(Opaque, keys.obstacle, "%s may rely on %s to translate its keys", c.file.brief(keys.obstacle), c.class.Name)
		}
	}
	if c.inner = keys.found; len(c.inner) > 0 && underProvider(c.flow) {
		return blocked(Opaque, c.inner[0].key, "the key %s is translated for a resource, but not for a provider", c.file.brief(c.inner[0].key))
	}
	return nil
}

// checkUnion blocks a call inside a snake_case dict that stands in a union.
func (c *candidate) checkUnion(place eval.Sink) *blocker {
	if place.Union == nil {
		return nil
	}
	if keys := (speller{file: c.file}); place.UnionDict == nil || !keys.walk(place.UnionDict, place.Union) {
		return blocked(Opaque, place.Arg, "the dict around it stands in a union, and is translated only while all its keys are snake_case")
	}
	return nil
}

// checkDeclared blocks a call at a place that declares another type, by which a dict would be read.
func (c *candidate) checkDeclared(place eval.Sink) *blocker {
	declared := []*catalog.Type{place.AsDict}
	if place.Translated {
		declared = append(declared, place.Type)
	}
	for _, t := range declared {
		if t == nil || t.Object() == c.class && c.file.options.Keys == Snake {
			continue
		}
		for _, p := range c.inClassOrder() {
			if !fitsIn(p, t, map[[2]*catalog.Object]bool{}) {
				return blocked(Mistyped, place.Arg, "%s declares %s, which would read %s in another way than %s does", place.Property.Name, t, p.Name, c.class.Name)
			}
		}
	}
	return nil
}

// fitsIn reports whether the runtime sends p the same when it reads the dict around it as declared.
func fitsIn(p *catalog.Property, declared *catalog.Type, seen map[[2]*catalog.Object]bool) bool {
	if declared.Kind == catalog.KindMap {
		return readsAlike(p.Type, declared.Elem, seen)
	}
	if declared.Object() == nil {
		return true
	}
	other := declared.Object().ByKey(p.Wire)
	return other == nil || other.Wire == p.Wire && readsAlike(p.Type, other.Type, seen)
}

func readsAlike(own, declared *catalog.Type, seen map[[2]*catalog.Object]bool) bool {
	switch {
	case declared.Kind == catalog.KindAny || own == declared:
		return true
	case own.Kind == catalog.KindUnion || own.Kind == catalog.KindAny:
		return own.String() == declared.String() || !isStructured(own)
	case own.Kind == catalog.KindList:
		return declared.Kind == catalog.KindList && readsAlike(own.Elem, declared.Elem, seen)
	case own.Kind == catalog.KindMap:
		return declared.Kind != catalog.KindObject && (declared.Kind != catalog.KindMap || readsAlike(own.Elem, declared.Elem, seen))
	case own.Object() != nil:
		pair := [2]*catalog.Object{own.Object(), declared.Object()}
		if pair[0] == pair[1] || seen[pair] {
			return true
		}
		seen[pair] = pair[1] != nil
		for _, p := range own.Object().Properties {
			if !fitsIn(p, declared, seen) {
				return false
			}
		}
	}
	return true
}

// isStructured reports whether a value of t can be a list or a dict.
func isStructured(t *catalog.Type) bool {
	for _, alternative := range t.Alternatives() {
		switch alternative.Kind {
		case catalog.KindAny, catalog.KindList, catalog.KindMap, catalog.KindObject:
			return true
		}
	}
	return false
}

// checkSpelling blocks a call whose snake_case keys would be sent as they are.
func (c *candidate) checkSpelling() *blocker {
	if c.file.options.Keys != Snake || c.form != asDict {
		return nil
	}
	place := c.untypedPlace()
	if place == nil {
		return nil
	}
	inner := c.inner
	c.inner = nil
	for _, p := range c.inClassOrder() {
		if p.Name != p.Wire {
			return blocked(Untranslated, place.Arg, "nothing translates %s to %s %s", p.Name, p.Wire, describePlace(*place))
		}
	}
	if len(inner) > 0 {
		return blocked(Untranslated, inner[0].key, "nothing would translate %s %s", c.file.brief(inner[0].key), describePlace(*place))
	}
	return nil
}

func describePlace(place eval.Sink) string {
	switch {
	case place.Provider:
		return "in a provider's settings"
	case place.Callee.Kind == eval.FunctionCall:
		return "in a function's arguments"
	case place.Callee.Kind == eval.PropsCall:
		return "in a component's props"
	case place.Type.Kind == catalog.KindUnion || place.Union != nil:
		return "in a union"
	}
	return "where the SDK does not declare this class"
}

// chooseForm tells a resource's own Args, which become keywords, from all others.
func (c *candidate) chooseForm() *blocker {
	own := 0
	for _, place := range c.flow.Sinks {
		if !place.OwnArgs {
			continue
		}
		own++
		if h := c.checkOwnPlace(place); h != nil {
			return h
		}
	}
	first := c.flow.Sinks[max(0, slices.IndexFunc(c.flow.Sinks, func(p eval.Sink) bool { return p.Arg.Value == syntax.Expr(c.call) }))]
	switch {
	case own == 0:
		return nil
	case own < len(c.flow.Sinks):
		return blocked(Mixed, first.Arg, "it is both a resource's own Args and a part of an input")
	case len(c.flow.Steps) > 0 && first.Arg.Value == syntax.Expr(c.call):
		return blocked(Mixed, first.Arg, "%s is not always a resource, and may not take its keywords", c.file.brief(first.Root.Func))
	case first.Arg.Value == syntax.Expr(c.call):
		c.form = asKeywords
	case c.file.options.Keys == Snake && hasTypedDicts(c.class):
		return blocked(Annotated, first.Arg, "a resource's own Args have no TypedDict, so a type checker would reject them as a dict")
	default:
		c.form = asSplat
	}
	for _, e := range c.entries {
		if e.property.Keyword != "" {
			return blocked(Invalid, e.node, "the resource cannot take %s from its Args", e.property.Name)
		}
	}
	return nil
}

// hasTypedDicts reports whether the module of o has TypedDicts, as SDKs from mid-2024 on do.
func hasTypedDicts(o *catalog.Object) bool {
	if o.TypedDict != "" {
		return true
	}
	for _, entry := range o.Module.Entries() {
		if entry.Kind == catalog.TypedDictEntry {
			return true
		}
	}
	return false
}

// checkOwnPlace blocks own Args beside arguments that the resource ignores only while it has them.
func (c *candidate) checkOwnPlace(place eval.Sink) *blocker {
	options := 0
	for i, arg := range place.Root.Args {
		switch name := arg.Keyword.Text; {
		case arg == place.Arg || name == "resource_name" || i == 0 && name == "" && arg.Stars == 0:
		case arg.Stars != 0:
			return blocked(Mixed, arg, "the resource also gets %s, whose inputs it ignores today", c.file.brief(arg))
		case name == "opts" || name == "" && c.file.mayBeOptions(arg.Value):
			if options++; options > 1 {
				return blocked(Mixed, arg, "the resource gets its options twice")
			}
		default:
			return blocked(Mixed, arg, "the resource also gets %s, which it ignores today", c.file.brief(arg))
		}
	}
	return nil
}

func (f *file) mayBeOptions(e syntax.Expr) bool {
	for _, v := range f.r.Values(e) {
		if _, isOptions := v.(eval.CoreInstance); !isOptions && !eval.IsUnknown(v) && eval.NoneOrigin(v) == nil {
			return false
		}
	}
	return true
}
