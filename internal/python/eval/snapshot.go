package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// snapshot turns values, as they are at one moment, into those of the model.
type snapshot struct {
	*evaluator
	done map[*object]*model.Value // nil while it is being made
	// sent says that rules will check the values against their types, so that they need no Fragment.
	sent bool
}

var unknownValue = &model.Value{}

func (ev *evaluator) snapshotOf(vals set, sent bool) *model.Value {
	return (&snapshot{evaluator: ev, sent: sent}).values(vals)
}

func (ev *evaluator) snapshotKeywords(items []item, at syntax.Node) *model.Value {
	v := &model.Value{Kind: model.Object, At: ev.locate(at), Fields: make([]*model.Field, 0, len(items))}
	s := &snapshot{evaluator: ev, sent: true}
	for _, it := range withoutRepeats(items) {
		s.addField(v, it)
	}
	return v
}

func (s *snapshot) values(vals set) *model.Value {
	if len(vals) == 1 {
		return s.value(vals[0])
	}
	var cases []*model.Value
	for _, v := range vals {
		if o, ok := v.(*object); !ok || o.kind != tracerKind && !o.declared && !o.blurred {
			cases = append(cases, s.value(v).Cases()...)
		}
	}
	switch cases = slices.Compact(cases); len(cases) {
	case 0:
		return unknownValue
	case 1:
		return cases[0]
	}
	return &model.Value{Kind: model.Choice, Items: cases}
}

func (s *snapshot) value(v Value) *model.Value {
	switch v := v.(type) {
	case Optional:
		return &model.Value{Kind: model.Null, At: s.locate(v.Origin)}
	case scalar:
		return s.scalar(v)
	case EnumMember:
		made := s.scalar(enumValue(v))
		made.Type = catalog.Named(catalog.KindEnum, v.Enum.Name, func() catalog.Member { return v.Enum })
		return made
	case data:
		made := &model.Value{At: s.locate(v.at), Type: v.Type, Output: v.Output, Secret: v.secret && v.Output}
		if v.from != nil {
			made.Resource, made.Property = v.from.model, v.path
		}
		return made
	case stackValue:
		usedWhole(v)
	case AnyOutput:
		return &model.Value{Output: true}
	case Core:
		if strings.HasPrefix(v.Name, "get_") {
			return &model.Value{Kind: model.Opaque, Class: "function"}
		} else if strings.HasSuffix(v.Name, "Options") {
			return &model.Value{Kind: model.Opaque, Class: "class"}
		} else if v.Name == "ROOT_STACK_RESOURCE" {
			return &model.Value{Kind: model.Null}
		}
	case Member:
		switch v.Member.(type) {
		case *catalog.Module:
			return &model.Value{Kind: model.Opaque, Class: "module"}
		case *catalog.Resource, *catalog.Object:
			return &model.Value{Kind: model.Opaque, Class: "class"}
		case *catalog.Function:
			return &model.Value{Kind: model.Opaque, Class: "function"}
		}
	case bound:
		return &model.Value{Kind: model.Opaque, Class: "function"}
	case *object:
		if made, known := s.done[v]; made != nil {
			return made
		} else if known { // it holds itself
			return unknownValue
		}
		if s.done == nil {
			s.done = map[*object]*model.Value{}
		}
		s.step(v.at)
		s.depth++
		s.done[v] = nil
		made := s.object(v)
		s.done[v] = made
		s.depth--
		return made
	}
	return unknownValue
}

func (s *snapshot) scalar(v scalar) *model.Value {
	made := &model.Value{Kind: v.kind, Known: v.known(), Document: v.document}
	if v.at != nil {
		made.At = s.locate(v.at)
	}
	if made.Known {
		made.Text = v.text
	} else if v.kind == model.String && v.text != anyText {
		for i, part := range v.parts() {
			if i%2 == 1 {
				made.Parts = append(made.Parts, model.Part{Symbol: part})
			} else if part != "" {
				made.Parts = append(made.Parts, model.Part{Text: part, Known: true})
			}
		}
	}
	return made
}

// enumValue returns the string or number that a member of an SDK's enum stands for.
func enumValue(m EnumMember) scalar {
	for _, v := range m.Enum.Values {
		if v.Name != m.Name || v.Literal == "" {
			continue
		}
		if text, ok := syntax.TokenValue(v.Literal, new(syntax.NewTokenizer(v.Literal, 0)).Next()); strings.ContainsAny(v.Literal[:1], `"'`) && ok {
			return scalar{kind: model.String, text: text}
		}
		return scalar{kind: model.Number, text: v.Literal}
	}
	return scalar{kind: model.String, text: anyText}
}

func (s *snapshot) object(o *object) *model.Value {
	o.modelled = o.modelled || s.sent
	at := o.at
	if literal, ok := o.view.(Literal); ok { // of the original, for a copy
		at = literal.Expr
	}
	made := &model.Value{At: s.locate(at)}
	switch {
	case o.resource != nil:
		made.Kind, made.Resource = model.Reference, o.resource.model
	case o.kind == outputKind:
		return s.output(o, made.At)
	case o.kind == listKind || o.kind == tupleKind:
		made.Kind = model.List
		s.addItems(made, o)
	case o.kind == dictKind && o.attributeOwner == nil, isOptions(o), o.name == "Alias", o.name == "CustomTimeouts":
		made.Kind, made.Class = model.Object, o.name
		s.addEntries(made, o)
	case o.kind == argsKind:
		made.Kind, made.Args = model.Object, o.args
		s.addArgsFields(made, o)
	case assetParameters[o.name] != "":
		made.Kind, made.Class = model.Asset, o.name
		made.Items = []*model.Value{s.values(s.lookup(o, assetParameters[o.name]).vals)}
	case o.kind == instanceKind && o.class.enum:
		return s.values(s.lookup(o, "value").vals)
	case o.kind == instanceKind && o.class.def != nil && o.class.foreign == nil && !o.class.namedTuple && !o.class.sendable && !o.declared:
		made.Kind, made.Class = model.Opaque, o.class.def.Name.Text
	case o.kind == functionKind:
		made.Kind, made.Class = model.Opaque, "function"
	case o.kind == libraryKind && o.name == "Config":
		made.Kind, made.Class = model.Opaque, o.name
	case o.kind == iteratorKind && !o.declared:
		made.Kind, made.Class = model.Opaque, "iterator"
	case o.kind == setKind:
		made.Kind, made.Class = model.Opaque, "set"
	}
	return made
}

func (s *snapshot) output(o *object, at model.Location) *model.Value {
	inner := s.values(s.contents(o))
	if inner.Kind == model.Choice && len(inner.Items) > maxNestedRounds { // Outputs that may be each other multiply their cases
		inner = unknownValue
	}
	if !IsOutput(o.view) { // a coroutine
		return inner
	}
	marked := func(v *model.Value) *model.Value {
		made := *v
		made.Sources = slices.Concat(made.Sources, s.job.deployment.sourcesOf(o))
		if made.Output, made.Secret = true, (made.Secret || o.secret) && !o.revealed; made.At.Path == "" {
			made.At = at
		}
		return &made
	}
	made := marked(inner)
	if inner.Kind == model.Choice {
		made.Items = make([]*model.Value, len(inner.Items))
		for i, v := range inner.Items {
			made.Items[i] = marked(v)
		}
	}
	return made
}

func (s *snapshot) addItems(list *model.Value, o *object) {
	if list.Open = s.isOpen(o); list.Open {
		return
	}
	list.Items = make([]*model.Value, 0, len(o.entries))
	for it := range s.eachItem(o) {
		v := s.values(it.vals)
		if !it.isExact() {
			optional := *v
			optional.Optional, v = true, &optional
			list.Open = list.Open || it.many && v.Kind == model.Unknown
		}
		list.Items = append(list.Items, v)
	}
}

func (s *snapshot) addEntries(dict *model.Value, o *object) {
	dict.Fields = make([]*model.Field, 0, len(o.entries))
	open := s.isOpen(o)
	for it := range s.eachItem(o) {
		if open {
			it.vals = unknown
		} else if it.keyed && len(o.computed) > 0 {
			it.vals = s.lookup(o, it.key).vals
		}
		s.addField(dict, it)
	}
}

// addArgsFields adds the keywords that an Args object was made with, and the fields that were set on it.
func (s *snapshot) addArgsFields(args *model.Value, o *object) {
	args.Fields = make([]*model.Field, 0, len(o.entries))
	for _, e := range o.entries {
		if v := s.read(&e.cell); (len(v.vals) > 0 || v.present()) && (e.arg != nil || !e.keyed || o.args.ByName(e.key) != nil) {
			s.addField(args, item{e.slot, v.vals, !v.present()})
		}
	}
	s.depend(o.cells, &o.shape)
}

func (s *snapshot) addField(v *model.Value, it item) {
	if !it.keyed || strings.HasPrefix(it.key, gap) {
		v.Open = true
		return
	}
	f := s.field(it)
	for earlier := it.overridden; earlier != nil; earlier = earlier.overridden {
		f.Overridden = append(f.Overridden, s.field(*earlier))
	}
	slices.Reverse(f.Overridden)
	v.Fields = append(v.Fields, f)
}

func (s *snapshot) field(it item) *model.Field {
	keyAt := s.locate(it.keyAt)
	if attribute, ok := it.keyAt.(*syntax.Attribute); ok {
		keyAt.Span = attribute.Attr.Span
	}
	return &model.Field{Key: it.key, Certain: !it.optional, Value: s.values(it.vals), KeyAt: keyAt, ValueAt: s.locate(it.valueAt)}
}

// addFragments adds to the model the Args objects and the annotated values that are not seen to be sent.
func (ev *evaluator) addFragments() {
	s := &snapshot{evaluator: ev, sent: true}
	add := func(o *object, t *catalog.Type) {
		if !o.modelled {
			ev.result.partial.Fragments = append(ev.result.partial.Fragments, &model.Fragment{Type: t, Value: s.value(o)})
		}
	}
	for _, d := range ev.declarations {
		add(d.object, d.typ)
	}
	for _, o := range slices.Backward(ev.containers) {
		if o.kind == argsKind && o.original {
			add(o, catalog.TypeOf(o.args))
		}
	}
}
