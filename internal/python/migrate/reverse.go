package migrate

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Reverse plans turning the innermost dict at offset that has an Args class back into a call of it,
// with the dicts inside it. It returns nil when there is no such dict, and a plan without files when
// the class would send something else.
func Reverse(p *eval.Program, s *index.Source, offset int) *Plan {
	if len(s.Tree.Errors) > 0 {
		return nil
	}
	f := newPlanner(p.With(s), false).file(s, Options{})
	for n := syntax.NodeAt(s.Tree, offset); n != nil; n = n.Parent() {
		dict, ok := n.(*syntax.Dict)
		if !ok {
			continue
		}
		if class, h := f.analyzeReverse(dict); h != nil {
			return &Plan{Skipped: []Skip{f.skip(span(dict.Start, dict.Start+1), h)}}
		} else if class != nil {
			return &Plan{Files: []*FilePlan{f.reverse(dict)}}
		}
	}
	return nil
}

func (f *file) reverse(outer *syntax.Dict) *FilePlan {
	w := newWriter(f)
	plan := &FilePlan{Source: f.source}
	imported := map[string]bool{}
	syntax.Inspect(outer, func(n syntax.Node) bool {
		dict, ok := n.(*syntax.Dict)
		if !ok {
			return true
		}
		class, h := f.analyzeReverse(dict)
		if class == nil || h != nil {
			return h == nil
		}
		name, statement := f.className(class, dict)
		if statement != "" && !imported[statement] {
			imported[statement] = true
			w.edits = append(w.edits, syntax.AddImport(w.tree, statement, dict))
		}
		w.writeCall(dict, class, name)
		plan.Converted++
		return true
	})
	plan.Edits = w.finish()
	return plan
}

// analyzeReverse returns the Args class of dict, if it has one, and what keeps it a dict.
func (f *file) analyzeReverse(dict *syntax.Dict) (*catalog.Object, *blocker) {
	flow := f.r.Flow(dict)
	class := f.soleObject(dict, flow)
	if class == nil || !eval.IsArgsClass(class) {
		return nil, nil
	}
	h := f.checkDict(dict, flow, class)
	if h == nil {
		h = firstOf(f.checkFields(dict, flow, class), f.checkReversePlaces(dict, flow, class))
	}
	switch name, statement := f.className(class, dict); {
	case name == "":
		h = firstOf(h, blocked(Invalid, nil, "the name %s means something else here, or is not always imported", class.Name))
	case statement != "" && f.pickled() != nil:
		h = firstOf(h, blocked(Pickled, f.pickled()[0], "a new import would change the line numbers of a dynamic provider, which are sent to the engine"))
	}
	return class, h
}

// checkFields blocks a dict that the class's constructor would refuse or change.
func (f *file) checkFields(dict *syntax.Dict, flow *eval.Flow, class *catalog.Object) *blocker {
	given := map[*catalog.Property]syntax.Expr{}
	last := -1
	for _, item := range dict.Items {
		key, _ := f.r.StringValue(item.Key)
		p := class.ByKey(key)
		index := slices.Index(class.Properties, p)
		switch {
		case p == nil || given[p] != nil:
			return blocked(Invalid, item.Key, "%s would not accept %s", class.Name, f.brief(item.Key))
		case f.noneOrigin(item.Value) != nil || underProvider(flow) && !f.certain(item.Value):
			return blocked(MayBeNone, item.Value, "%s can be None, which the class would leave out", key)
		case underProvider(flow) && index < last:
			return blocked(ProviderOrder, item.Key, "the class would give the provider's JSON text another order")
		}
		given[p], last = item.Value, index
	}
	for _, p := range class.Properties {
		switch value := given[p]; {
		case value == nil && p.Required:
			return blocked(Invalid, nil, "%s requires %s", class.Name, p.Name)
		case (p.Default != "" || p.EnvDefault) && (value == nil || !f.certain(value)):
			return blocked(Default, nil, "%s would fill in a default for %s", class.Name, p.Name)
		case p.Const != "" && value != nil && !f.isLiteral(value, p.Const):
			return blocked(Default, value, "%s would send %s for %s", class.Name, p.Const, p.Name)
		}
	}
	if class.Irregular {
		return blocked(Default, nil, "the constructor of %s does more than store its arguments", class.Name)
	}
	return nil
}

func (f *file) checkReversePlaces(dict *syntax.Dict, flow *eval.Flow, class *catalog.Object) *blocker {
	if len(dict.Items) == 0 && len(flow.Escapes) > 0 {
		return blocked(Escapes, flow.Escapes[0].Node, "it is tested for truth, and an Args object is always true")
	}
	for _, place := range flow.Sinks {
		if place.Provider && place.InTuple {
			return blocked(Invalid, place.Arg, "a provider cannot turn an Args object in a tuple into JSON")
		}
		keys := speller{file: f}
		if place.Union != nil && (place.UnionDict == nil || !keys.walk(place.UnionDict, place.Union)) {
			return blocked(Opaque, place.Arg, "the dict around it stands in a union, whose keys could then be read in another way")
		}
		if !isTyped(place, class) && f.reachesUnion([]eval.Value{eval.Literal{Expr: dict}}, catalog.TypeOf(class), f.mayBeList, 0) {
			return blocked(Invalid, nil, "a union of %s may get a list, for which pulumi before 3.281 raises in an Args object", class.Name)
		}
		if !place.Translated && (!keys.walk(dict, catalog.TypeOf(class)) || len(keys.found) > 0) {
			return blocked(Untranslated, place.Arg, "its keys are sent as they are written %s, and the class would translate them", describePlace(place))
		}
	}
	for _, flowStep := range flow.Steps {
		for _, annotation := range f.r.Annotations(flowStep.Storage) {
			if flowStep.Path.Passes(eval.InArgs) || slices.ContainsFunc(f.r.TypeReferences(annotation), func(m eval.TypeReference) bool {
				return m.Value == eval.Member{Member: class} || flowStep.Path.Passes(eval.InDict)
			}) {
				continue
			}
			return blocked(Annotated, annotation, "the annotation of %s does not name %s", describeStorage(flowStep.Storage), class.Name)
		}
	}
	return nil
}

// className returns the shortest name for class that the imports give at the node at. Without one
// it returns the bare name and the import that it needs, or "" if that name is taken.
func (f *file) className(class *catalog.Object, at syntax.Node) (name, statement string) {
	path := append(strings.FieldsFunc(class.Module.Path, func(r rune) bool { return r == '.' }), class.Name)
	for _, variable := range append(f.source.NamesAt(at.Range().Start), class.Name) {
		binds := f.source.BindingAt(variable, at).Binds
		if slices.ContainsFunc(binds, func(b syntax.Node) bool { _, ok := b.(*syntax.Alias); return !ok }) ||
			len(binds) > 0 && !slices.ContainsFunc(binds, func(b syntax.Node) bool { return syntax.AlwaysBefore(b, at) }) {
			continue
		}
		for start := range len(path) + 1 {
			dotted := strings.Join(append([]string{variable}, path[start:]...), ".")
			if (name == "" || len(dotted) < len(name)) && f.leadsTo(variable, path[start:], class, at) {
				name = dotted
			}
		}
	}
	if name != "" || len(f.source.BindingAt(class.Name, at).Binds) > 0 {
		return name, ""
	}
	if f.r.Catalog().Package(class.Module.Package.Import) == nil {
		return "", "" // The SDK is a subpackage, which has no such name.
	}
	module := strings.TrimSuffix(class.Module.Package.Import+"."+class.Module.Path, ".")
	return class.Name, "from " + module + " import " + class.Name
}

func (f *file) leadsTo(variable string, path []string, class *catalog.Object, at syntax.Node) bool {
	values := f.r.Denotes(&syntax.Name{Text: variable}, at)
	for _, part := range path {
		if len(values) != 1 {
			return false
		}
		values = f.r.Attribute(values[0], part)
	}
	return len(values) == 1 && values[0] == eval.Member{Member: class}
}

func (w *writer) writeCall(dict *syntax.Dict, class *catalog.Object, name string) {
	if before := w.src[:dict.Start]; before != "" && syntax.IsIdentifier("_"+before[len(before)-1:]) {
		name = " " + name // return{...}
	}
	w.replace(span(dict.Start, dict.Start+1), name+"(")
	for _, item := range dict.Items {
		key, _ := w.r.StringValue(item.Key)
		head := span(item.Start, item.Colon+1)
		if !w.hasComment(head.End, w.tree.Outer(item.Value).Start) {
			head.End = w.skipBlanks(head.End)
		}
		w.replace(head, class.ByKey(key).Name+"="+w.commentsOf(head))
	}
	w.replace(span(dict.Rbrace, dict.Rbrace+1), ")")
}
