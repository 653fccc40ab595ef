package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// pathEnd is one of the places that a knowledge.Path leads to.
type pathEnd struct {
	// Slot is the value, which is no null. If there is none, it is the last value on the way.
	*Slot
	object   *Object // Slot as an object of the catalog, or nil
	presence presence
	// sure says that every run which gets to the start of the path also gets here.
	sure bool
	// early marks a value that is absent because something above it is.
	early bool
	// leftToSDK marks an absent value that this version of the SDK lacks, or requires by itself.
	leftToSDK bool

	field *model.Field   // the last entry on the way, or nil
	owner *pathEnd       // the object that has field
	near  model.Location // the last place on the way that is written in the program
}

type presence uint8

const (
	present presence = iota
	absent
	undecided // there may be any values, or none
)

// follow returns the ends of the paths from start. A list at the end stays a list.
func (k *knownResources) follow(start pathEnd, paths ...knowledge.Path) (ends []pathEnd) {
	start.sure = true
	for _, path := range paths {
		ends = k.appendEnds(ends, start, path)
	}
	return ends
}

// items is follow with the items of a list in its place.
func (k *knownResources) items(start pathEnd, paths ...knowledge.Path) (ends []pathEnd) {
	for _, end := range k.follow(start, paths...) {
		ends = end.appendItems(ends)
	}
	return ends
}

// values is items without what may not be there.
func (k *knownResources) values(start pathEnd, paths ...knowledge.Path) (ends []pathEnd) {
	start.sure = true
	for _, path := range paths {
		ends = k.appendValues(ends, &start, path)
	}
	return slices.DeleteFunc(ends, func(end pathEnd) bool { return end.presence != present })
}

// appendValues leaves a path at the first step that finds nothing, as most do.
func (k *knownResources) appendValues(ends []pathEnd, from *pathEnd, path knowledge.Path) []pathEnd {
	switch {
	case from.presence != present:
		return ends
	case len(path) == 0:
		return from.appendItems(ends)
	case from.object != nil && path[0] != "**" && path[0][0] != '@' &&
		!slices.ContainsFunc(from.object.Entries, func(e *Entry) bool { return isNamed(e.Property(), path[0]) }):
		return ends
	}
	next := k.step(*from, path[0])
	for i := range next {
		ends = k.appendValues(ends, &next[i], path[1:])
	}
	return ends
}

// isNamed reports whether a step stands for p, which may be nil.
func isNamed(p *catalog.Property, step string) bool {
	return p != nil && (step == p.Wire || knowledge.Matches(step, p.Name))
}

// one returns the end of the paths if that is the same in every run, and else an undecided one.
func (k *knownResources) one(start pathEnd, paths ...knowledge.Path) pathEnd {
	if ends := k.follow(start, paths...); len(ends) == 1 && ends[0].sure {
		return ends[0]
	}
	return start.as(undecided)
}

func (k *knownResources) appendEnds(ends []pathEnd, from pathEnd, path knowledge.Path) []pathEnd {
	if len(path) == 0 {
		return append(ends, from)
	}
	if from.presence != present {
		from.early = true
		return append(ends, from)
	}
	for _, next := range k.step(from, path[0]) {
		ends = k.appendEnds(ends, next, path[1:])
	}
	return ends
}

func (k *knownResources) step(from pathEnd, step string) (next []pathEnd) {
	switch v := from.Value; {
	case v.Kind == model.List:
		for _, item := range from.appendItems(nil) {
			next = k.appendEnds(next, item, knowledge.Path{step})
		}
		return next
	case step == "**":
		r := k.byResource[from.Call.Resource]
		if r.objects == nil {
			r.objects = r.inputs.appendObjects(nil)
		}
		return r.objects
	case step[0] == '@':
		if r, _ := outputOf(v); k.byResource[r] != nil && r.Type.Name == step[1:] && k.byResource[r].isDeployed() {
			inputs := k.byResource[r].inputs
			inputs.sure = from.sure
			return []pathEnd{inputs}
		}
	case from.object != nil:
		return from.properties(step)
	case v.Kind == model.Object:
		return from.keys(step)
	case v.Kind == model.String:
		for _, document := range k.documentIn(from) {
			next = k.appendEnds(next, document, knowledge.Path{step})
		}
		return next
	}
	return []pathEnd{from.as(undecided)}
}

// documentIn returns the value that the text at e is the JSON of.
func (k *knownResources) documentIn(e pathEnd) []pathEnd {
	document := k.documentOf(e.Value)
	if document == nil {
		return []pathEnd{e.as(undecided)}
	}
	e.near = cmp.Or(e.Value.At, e.near)
	return e.appendCases(nil, e.slots(document, document.At, nil), true)
}

func (e pathEnd) as(p presence) pathEnd {
	e.presence = p
	return e
}

// appendCases appends the values that one place below e can have.
func (e pathEnd) appendCases(ends []pathEnd, cases []*Slot, certain bool) []pathEnd {
	e.sure = e.sure && certain && len(cases) == 1
	for _, s := range cases {
		switch {
		case s.muted:
			ends = append(ends, e.as(undecided))
		case s.Value.Kind == model.Null:
			ends = append(ends, e.as(absent))
		default:
			inner := e
			inner.Slot, inner.object, inner.near = s, s.Object(), cmp.Or(s.At, e.near)
			ends = append(ends, inner)
		}
	}
	return ends
}

func (e pathEnd) appendItems(ends []pathEnd) []pathEnd {
	if e.presence != present || e.Value.Kind != model.List {
		return append(ends, e)
	}
	slots := e.Items()
	for _, item := range e.Value.Items {
		cases := len(item.Cases())
		for _, inner := range e.appendCases(nil, slots[:cases], !item.Optional) {
			if inner.presence != absent {
				ends = append(ends, inner)
			}
		}
		slots = slots[cases:]
	}
	if e.Value.Open {
		ends = append(ends, e.as(undecided))
	}
	return ends
}

func (e pathEnd) appendObjects(objects []pathEnd) []pathEnd {
	if e.presence != present || e.object == nil {
		return objects
	}
	objects = append(objects, e)
	for _, inner := range e.properties("*") {
		for _, item := range inner.appendItems(nil) {
			objects = item.appendObjects(objects)
		}
	}
	return objects
}

// below returns e as the start of a step through one of its entries.
func (e pathEnd) below(f *model.Field) pathEnd {
	owner := e
	e.field, e.owner = f, &owner
	return e
}

func (e pathEnd) properties(step string) (ends []pathEnd) {
	o := e.object
	for _, entry := range o.Entries {
		if isNamed(entry.Property(), step) {
			ends = e.below(entry.Field).appendCases(ends, entry.Values(), entry.Certain)
		}
	}
	switch {
	case ends != nil && !strings.Contains(step, "*"):
		return ends
	// A key that is not known may be meant for this property, and has a finding of its own.
	case !o.IsComplete() || e.Call.Transformed || e.Call.strict || len(o.Candidates) > 1 || slices.ContainsFunc(o.Entries, (*Entry).IsUnknown):
		return append(ends, e.as(undecided))
	case ends != nil:
		return ends
	}
	properties := o.Candidates[0].Properties
	i := slices.IndexFunc(properties, func(p *catalog.Property) bool { return isNamed(p, step) })
	if i >= 0 && (properties[i].Default != "" || properties[i].EnvDefault) {
		return []pathEnd{e.as(undecided)}
	}
	e.leftToSDK = i < 0 || properties[i].Required
	return []pathEnd{e.as(absent)}
}

func (e pathEnd) keys(step string) (ends []pathEnd) {
	for _, f := range e.Value.Fields {
		if step == "*" || strings.EqualFold(step, f.Key) {
			ends = e.below(f).appendCases(ends, e.slots(f.Value, f.ValueAt, nil), f.Certain)
		}
	}
	// A dict without a type may have the key in another spelling.
	if ends == nil && step != "*" || e.Value.Open {
		return append(ends, e.as(undecided))
	}
	return ends
}

// key names the input at e for a message.
func (e pathEnd) key() string {
	if e.field == nil {
		return e.Call.Name()
	}
	return e.field.Key
}

// reportEnd adds a finding about the value at e, or else about the object that lacks it.
func (p *Pass) reportEnd(e pathEnd, format string, args ...any) *Finding {
	switch {
	case e.object != nil:
		return p.ReportObject(e.object, format, args...)
	case e.At.Path == "" && e.Value.At.Path == "":
		return p.report(e.near, e.Call, e.arrival, format, args)
	case e.Value.Kind == model.Object || e.Value.Kind == model.List:
		f := p.report(cmp.Or(e.Value.At, e.At), e.Call, e.arrival, format, args)
		f.Head = true
		return f
	}
	alike := func(other *Slot) bool {
		return other.Value.Pattern() == e.Value.Pattern() && other.Value.Property == e.Value.Property
	}
	return p.ReportValue(e.Slot, alike, format, args...)
}

// reportField adds a finding at the key of an entry of the object at e.
func (p *Pass) reportField(e pathEnd, f *model.Field, format string, args ...any) *Finding {
	return p.report(cmp.Or(f.KeyAt, e.near), e.Call, e.arrival, format, args)
}

// offerText adds a fix that gives the value at e another text, unless it is part of a longer one.
func offerText(f *Finding, e pathEnd, text string) {
	if e.Value.At.Path != "" {
		f.Offer("Change to "+quoted(text), ReplaceString{e.Value.At, text})
	}
}
