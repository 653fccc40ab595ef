package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Record is named values that fill an object type: the keywords of a call into an SDK, or a dict.
type Record struct {
	Node syntax.Expr
	// Callee is set when the names are keywords, also for a dict that "**" spreads into a call.
	Callee  *eval.Callee
	Objects []*catalog.Object // the types that it can be; at least one
	Places  []eval.Place      // where a dict ends up; empty for a call
	Fields  []Field

	open bool // it can have more fields than are in sight
}

// Field is one keyword, key or positional input of a Record.
type Field struct {
	Name string
	// Span is the keyword, or the key with its quotes. Text is the part to replace by another name, or zero.
	Span, Text text.Span
	Node       syntax.Node // the *Arg or *Item, also of a later update, or the *Subscript of a later d[key] = value
	Value      syntax.Expr
	Properties []*catalog.Property // what it sets in each of the record's objects that has it
}

// IsCall reports whether rec is a call into an SDK, and no dict.
func (rec *Record) IsCall() bool { return rec.Callee != nil && len(rec.Places) == 0 }

func (p *pass) addCall(call *syntax.Call) {
	callee := p.r.Callee(call)
	if callee == nil {
		if p.r.IsDict(eval.Literal{Expr: call}) && p.r.Value(call) == (eval.Literal{Expr: call}) {
			p.addDictOf(call, func(rec *Record) {
				// Neither a copy nor a field's default spells out its keys.
				if methodCall(receiver(call), "copy") != nil || p.r.Value(call.Func) == (eval.External{Name: "dataclasses.field"}) {
					rec.open = true
				} else {
					p.addKeywords(rec, call)
				}
			})
		}
		return
	}
	params := callee.Params
	if params == nil {
		params = &catalog.Object{Decl: *callee.Member.Declared()}
	}
	rec := &Record{Node: call, Callee: callee, Objects: []*catalog.Object{params}}
	p.addKeywords(rec, call)
	if slices.ContainsFunc(rec.Fields, rec.isUnknown) && p.hasFallback(call) {
		rec.Fields, rec.open = slices.DeleteFunc(rec.Fields, rec.isUnknown), true
	}
	p.records = append(p.records, rec)
}

func (p *pass) addKeywords(rec *Record, call *syntax.Call) {
	for _, arg := range call.Args {
		switch {
		case arg.Keyword.Text != "":
			rec.add(Field{Name: arg.Keyword.Text, Span: arg.Keyword.Span, Text: arg.Keyword.Span, Node: arg, Value: arg.Value})
		case arg.Stars == 0 && rec.IsCall() && rec.Callee.Property(arg) != nil:
			rec.add(Field{Name: rec.Callee.Property(arg).Name, Span: arg.Span, Node: arg, Value: arg.Value})
		case arg.Stars != 0 || !rec.IsCall():
			rec.open = true
		}
	}
}

func (p *pass) addDict(dict *syntax.Dict) {
	p.addDictOf(dict, func(rec *Record) {
		for _, item := range dict.Items {
			rec.open = !p.addKey(rec, item.Key, item, item.Value) || rec.open
		}
	})
}

// addKey adds a field for a key that is a plain string, and reports whether it is one.
func (p *pass) addKey(rec *Record, key syntax.Expr, n syntax.Node, value syntax.Expr) bool {
	name, ok := p.r.StringValue(key)
	if ok {
		f := Field{Name: name, Span: key.Range(), Node: n, Value: value}
		if parts := key.(*syntax.Str).Parts; len(parts) == 1 {
			f.Text = parts[0].Body
		}
		rec.add(f)
	}
	return ok
}

// addDictOf adds a record for the dict e, if every place that it reaches expects an object.
func (p *pass) addDictOf(e syntax.Expr, fill func(*Record)) {
	rec := &Record{Node: e, Places: p.r.Expected(e)}
	for i, place := range rec.Places {
		t := place.Type
		if t.Kind == catalog.KindList { // a wrong shape, whose keys are still meant for the element
			t = t.Elem
		}
		objects := p.r.Candidates(t, e)
		if len(objects) == 0 || takesAnyKey(t) || p.isInDocument(place) || i > 0 && place.Keywords != rec.Places[0].Keywords {
			return
		}
		for _, o := range objects {
			if !slices.Contains(rec.Objects, o) {
				rec.Objects = append(rec.Objects, o)
			}
		}
	}
	if len(rec.Objects) == 0 {
		return
	}
	if first := rec.Places[0]; first.Keywords {
		rec.Callee, rec.open = first.Callee, true
	}
	// A line that is half typed may be about to fill in a dict that has a name.
	rec.open = rec.open || len(p.tree.Errors) > 0 && len(p.r.Flow(e).Carriers) > 0
	fill(rec)
	if rec.Places[0].Type.Kind == catalog.KindList && !slices.ContainsFunc(rec.Fields, func(f Field) bool { return len(f.Properties) > 0 }) {
		return // it is no element at all
	}
	if p.isOtherEntry(rec) || p.isShorthand(rec) || p.isWithdrawn(e) || rec.misfits() && p.r.StaysOnInstance(e) {
		return
	}
	for _, use := range p.r.Flow(e).Escapes {
		if !p.addUse(rec, use) {
			return
		}
	}
	p.records = append(p.records, rec)
}

// misfits reports whether rec has a field that its type lacks, or lacks one that its type requires.
func (rec *Record) misfits() bool {
	return slices.ContainsFunc(rec.Fields, rec.isUnknown) || !rec.open && len(rec.missing()) > 0
}

func takesAnyKey(t *catalog.Type) bool {
	return slices.ContainsFunc(t.Alternatives(), func(t *catalog.Type) bool {
		return t.Kind == catalog.KindMap || t.Kind == catalog.KindObject && t.Object() == nil
	})
}

// isInDocument reports whether place is in an input that takes JSON text or an object in its stead,
// such as a policy. The provider passes on whatever the object holds, and its type is only a guide.
func (p *pass) isInDocument(place eval.Place) bool {
	return place.Input != nil && place.Input.Type.Kind == catalog.KindUnion &&
		slices.ContainsFunc(place.Input.Type.Members, func(t *catalog.Type) bool { return t.Kind == catalog.KindString }) &&
		p.prose(place.Input).takesText
}

// addUse takes in what the program does to a dict on its way. It reports whether the keys that are
// written still arrive: after d.pop("k"), or in code out of sight, they may not.
func (p *pass) addUse(rec *Record, use eval.Use) bool {
	switch use.Kind {
	case eval.UseTruth:
		rec.open = rec.open || len(rec.Fields) == 0 // {} stands for nothing, and the test may keep it back
		return true
	case eval.UseTypeTest, eval.UseExported:
		return true
	case eval.UseRead, eval.UseExtend:
		rec.open = true
		return true
	case eval.UseItem:
		item := use.Node.Parent().(*syntax.Subscript)
		assign, assigned := item.Parent().(*syntax.Assign)
		if assigned && eval.IsTarget(item) {
			rec.open = true
			if p.isCertainly(item.Value, rec) && !p.isAfterCopies(item, rec) {
				p.addKey(rec, item.Index, item, assign.Value)
			}
			return true
		}
		_, augmented := item.Parent().(*syntax.AugAssign)
		return augmented || !eval.IsTarget(item)
	case eval.UseAttribute:
		name := use.Node.Parent().(*syntax.Attribute).Attr.Text
		rec.open = rec.open || name != "get"
		if update := methodCall(use.Node, "update"); update != nil && p.isCertainly(use.Node.(syntax.Expr), rec) && !p.isAfterCopies(update, rec) {
			p.addUpdate(rec, update)
		}
		return name == "get" || name == "copy" || name == "update" || name == "setdefault"
	}
	return false
}

// isCertainly reports whether e is in this file, and can be nothing but the dict of rec.
func (p *pass) isCertainly(e syntax.Expr, rec *Record) bool {
	return p.isLocal(e) && p.r.Value(e) == eval.Literal{Expr: rec.Node}
}

// addUpdate adds the keys that d.update(key=x) and d.update({"key": x}) spell out.
func (p *pass) addUpdate(rec *Record, update *syntax.Call) {
	p.addKeywords(rec, update)
	if dict, ok := eval.Argument(update, 0, "").(*syntax.Dict); ok {
		for _, item := range dict.Items {
			p.addKey(rec, item.Key, item, item.Value)
		}
	}
}

func (rec *Record) add(f Field) {
	for _, o := range rec.Objects {
		if property := rec.lookup(o, f.Name); property != nil {
			f.Properties = append(f.Properties, property)
		}
	}
	rec.Fields = append(rec.Fields, f)
}

// lookup returns the property of o that a keyword or key of rec names, or nil.
func (rec *Record) lookup(o *catalog.Object, name string) *catalog.Property {
	var property *catalog.Property
	switch {
	case rec.Callee == nil:
		property = cmp.Or(o.ByKey(name), byDashedName(o, name))
	case rec.Callee.Kind == eval.ArgsCall:
		property = o.ByName(name)
	default:
		property = o.ByKeyword(name)
	}
	if property == nil && isComputed(o) {
		return byFoldedName(o, name)
	}
	return property
}

// byDashedName returns the property that name spells as the cloud's own API does. A schema cannot
// have dashes in a name, so its wire name has underscores, and the provider takes both.
func byDashedName(o *catalog.Object, name string) *catalog.Property {
	wire := strings.ReplaceAll(name, "-", "_")
	if property := o.ByKey(wire); property != nil && property.Wire == wire {
		return property
	}
	return nil
}

// isComputed reports whether the Python names of m come from a schema, and may differ from the SDK's
// around digits and acronyms.
func isComputed(m catalog.Member) bool {
	pkg := catalog.PackageOf(m)
	return pkg != nil && pkg.FromSchema
}

// byFoldedName returns the property of o that name could be the Python name of, or nil.
func byFoldedName(o *catalog.Object, name string) *catalog.Property {
	for _, property := range o.Properties {
		if isSnakeCase(name) && suggest.Fold(property.Wire) == suggest.Fold(name) {
			return property
		}
	}
	return nil
}

func isSnakeCase(name string) bool {
	return !slices.ContainsFunc([]byte(name), func(c byte) bool { return 'A' <= c && c <= 'Z' })
}

// isUnknown reports whether f certainly names nothing that rec can have.
func (rec *Record) isUnknown(f Field) bool {
	if len(f.Properties) > 0 || slices.ContainsFunc(rec.Objects, func(o *catalog.Object) bool { return o.Irregular }) {
		return false
	}
	return !slices.Contains(rec.otherKeywords(), f.Name)
}

// otherKeywords returns the keywords of rec's call that are no inputs.
func (rec *Record) otherKeywords() []string {
	if rec.Callee == nil {
		return nil
	}
	switch rec.Callee.Kind {
	case eval.ResourceCall:
		return []string{"resource_name", "opts", "args", "__props__"}
	case eval.GetCall:
		return []string{"resource_name", "id", "opts"}
	case eval.FunctionCall:
		return []string{"opts"}
	}
	return nil
}

// has reports whether rec sets property.
func (rec *Record) has(property *catalog.Property) bool {
	return slices.ContainsFunc(rec.Fields, func(f Field) bool { return slices.Contains(f.Properties, property) })
}

// subject names what rec fills, for a message.
func (rec *Record) subject() string {
	switch {
	case rec.Callee != nil && rec.Callee.Kind == eval.GetCall:
		return rec.Callee.Member.Declared().Name + ".get"
	case rec.Callee != nil:
		return rec.Callee.Member.Declared().Name
	case rec.Places[0].Property != nil:
		return rec.Places[0].Property.Name
	}
	return rec.Objects[0].Name
}
