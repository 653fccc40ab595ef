package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Type is the type of a property, without the Input, Output and Optional wrappers. An Args class
// in a union with its own TypedDict is just that class.
type Type struct {
	Kind    Kind
	Elem    *Type   // of a list or a map
	Members []*Type // of a union: two or more, none of them a union
	// Name is the Python name of an object, enum or resource. It is known without loading the member.
	Name string
	load func() Member
}

// The types that have no parts.
var (
	Any    = &Type{Kind: KindAny}
	String = &Type{Kind: KindString}
	Int    = &Type{Kind: KindInt}
	Number = &Type{Kind: KindNumber}
	Bool   = &Type{Kind: KindBool}
	Asset  = &Type{Kind: KindAsset}
	// Archive is Asset where an SDK says that only an archive will do.
	Archive = &Type{Kind: KindAsset}
)

// Named returns an object, enum or resource type whose member is loaded on first use.
// load returns nil when the member cannot be found, as when its package is not installed.
func Named(kind Kind, name string, load func() Member) *Type {
	return &Type{Kind: kind, Name: name, load: sync.OnceValue(load)}
}

// TypeOf returns the type whose values are o.
func TypeOf(o *Object) *Type {
	return &Type{Kind: KindObject, Name: o.Name, load: func() Member { return o }}
}

// Member returns the object, enum or resource that t names, or nil.
func (t *Type) Member() Member {
	if t == nil || t.load == nil {
		return nil
	}
	return t.load()
}

// Object returns the object that t names, or nil.
func (t *Type) Object() *Object {
	o, _ := t.Member().(*Object)
	return o
}

// Enum returns the enum that t names, or nil.
func (t *Type) Enum() *Enum {
	e, _ := t.Member().(*Enum)
	return e
}

// Alternatives returns the members of a union, or else t alone.
func (t *Type) Alternatives() []*Type {
	if t.Kind == KindUnion {
		return t.Members
	}
	return []*Type{t}
}

// String writes the type as Python would, such as "list[str]" or "str | Tier".
func (t *Type) String() string {
	switch t.Kind {
	case KindString:
		return "str"
	case KindInt:
		return "int"
	case KindNumber:
		return "float"
	case KindBool:
		return "bool"
	case KindAsset:
		return "Asset | Archive"
	case KindResource, KindEnum, KindObject:
		return t.Name
	case KindList:
		return "list[" + t.Elem.String() + "]"
	case KindMap:
		return "dict[str, " + t.Elem.String() + "]"
	case KindUnion:
		parts := make([]string, len(t.Members))
		for i, member := range t.Members {
			parts[i] = member.String()
		}
		return strings.Join(parts, " | ")
	}
	return "Any"
}

// Union returns the type of a value that has one of these types. Unions are flattened, a type that
// occurs twice counts once, and Any absorbs the rest.
func Union(types ...*Type) *Type {
	var members []*Type
	for _, t := range types {
		for _, member := range t.Alternatives() {
			if member.Kind == KindAny {
				return Any
			}
			if i := slices.IndexFunc(members, member.same); i < 0 {
				members = append(members, member)
			} else if member == Asset {
				members[i] = Asset
			}
		}
	}
	switch len(members) {
	case 0:
		return Any
	case 1:
		return members[0]
	}
	return &Type{Kind: KindUnion, Members: members}
}

// same compares named types by identity, so that it loads nothing.
func (t *Type) same(u *Type) bool {
	if t == u || t.Kind != u.Kind || t.load != nil {
		return t == u
	}
	return (t.Elem == nil || t.Elem.same(u.Elem)) && slices.EqualFunc(t.Members, u.Members, (*Type).same)
}

// ByName returns the property with this Python name, or nil.
func (o *Object) ByName(name string) *Property {
	for _, p := range o.Properties {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// ByKeyword returns the property that a keyword of the owner's constructor or .get names, or nil.
// A call of the Args class itself goes ByName.
func (o *Object) ByKeyword(keyword string) *Property {
	for _, p := range o.Properties {
		if p.KeywordName() == keyword {
			return p
		}
	}
	return nil
}

// KeywordName returns the keyword for p in its resource's constructor or .get.
func (p *Property) KeywordName() string { return cmp.Or(p.Keyword, p.Name) }

// ByWire returns the property with this wire name, or nil.
func (o *Object) ByWire(wire string) *Property {
	for _, p := range o.Properties {
		if p.Wire == wire {
			return p
		}
	}
	return nil
}

// ByKey returns the property that a dict key names in either spelling, or nil.
func (o *Object) ByKey(key string) *Property {
	if p := o.ByName(key); p != nil {
		return p
	}
	return o.ByWire(key)
}
