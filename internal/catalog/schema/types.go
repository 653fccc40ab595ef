package schema

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

func primitive(name string) *catalog.Type {
	switch name {
	case "string":
		return catalog.String
	case "integer":
		return catalog.Int
	case "number":
		return catalog.Number
	case "boolean":
		return catalog.Bool
	}
	return nil
}

// typeOf returns the type that the generator writes for t in this use.
func (b *builder) typeOf(t *typeSpec, u use) *catalog.Type {
	switch {
	case t == nil:
		return catalog.Any
	case t.target != nil:
		return b.targetType(t.target, u)
	case len(t.OneOf) > 0:
		return b.union(t, u)
	case primitive(t.Type) != nil:
		return primitive(t.Type)
	case t.Type == "array":
		return &catalog.Type{Kind: catalog.KindList, Elem: b.typeOf(t.Items, u)}
	case t.Type == "object" && t.Values == nil:
		return &catalog.Type{Kind: catalog.KindMap, Elem: catalog.String}
	case t.Type == "object":
		return &catalog.Type{Kind: catalog.KindMap, Elem: b.typeOf(t.Values, u)}
	}
	return catalog.Any
}

func (b *builder) union(t *typeSpec, u use) *catalog.Type {
	if u == asOutput {
		return outputUnion(t)
	}
	members := make([]*catalog.Type, len(t.OneOf))
	for i, member := range t.OneOf {
		members[i] = b.typeOf(member, u)
	}
	return catalog.Union(members...)
}

// outputUnion returns what stands for a union in an output, which the generator never writes out.
func outputUnion(t *typeSpec) *catalog.Type {
	name := t.Type
	for _, member := range t.OneOf {
		if member != nil && member.target != nil && member.target.definition != nil && member.target.definition.isEnum() {
			name = member.target.definition.Type
		}
	}
	if plain := primitive(name); plain != nil {
		return plain
	}
	return catalog.Any
}

func (b *builder) targetType(t *target, u use) *catalog.Type {
	switch d := t.definition; {
	case t.asset:
		return catalog.Asset
	case t.foreign != nil:
		return b.foreignType(t.foreign, u)
	case t.resource != nil:
		return b.named(address{t.resource.folder, t.resource.name})
	case d == nil:
		return catalog.Any
	case d.isAlias():
		return b.typeOf(&d.typeSpec, u)
	case d.isEnum():
		return b.named(address{d.folder, d.name})
	case u == asOutput:
		return b.named(address{d.folder.slots["outputs"].folder, b.schema.spec.className(d, u)})
	default:
		return b.named(address{d.folder, b.schema.spec.className(d, u)})
	}
}

// named returns the type of the class at an address, the same pointer each time, and builds no member.
func (b *builder) named(at address) *catalog.Type {
	if at.folder == nil {
		return catalog.Any
	}
	kind := at.folder.slots[at.name].kind.TypeKind()
	if kind == catalog.KindAny {
		return catalog.Any
	}
	return b.types.Get(at, func() *catalog.Type {
		return catalog.Named(kind, at.name, func() catalog.Member { return b.member(at) })
	})
}

// foreignType returns a type of another package, or Any if that is not at hand.
func (b *builder) foreignType(ref *foreignRef, u use) *catalog.Type {
	other := b.otherPackage(ref.pkg)
	if other == nil {
		return catalog.Any
	}
	switch root := other.Root.Members.(type) {
	case *module:
		return root.builder.ownType(ref, u)
	case *inParts:
		return root.foreignType(ref, u)
	}
	// A type is one pointer wherever it occurs, which a union relies on.
	return b.types.Get(address{name: ref.token + string('0'+rune(u))}, func() *catalog.Type { return sdkType(other, ref, u) })
}

// ownType returns the type that another package refers to, or Any.
func (b *builder) ownType(ref *foreignRef, u use) *catalog.Type {
	if found := b.schema.spec.resolve("#/" + ref.key().section + "/" + ref.token); found != nil && !found.isAlias() {
		return b.targetType(found, u)
	}
	return catalog.Any
}

// isAlias tells a target that could lead back into the package that refers to it.
func (t *target) isAlias() bool { return t.definition != nil && t.definition.isAlias() }

func (b *builder) otherPackage(name string) *catalog.Package {
	if b.others == nil {
		return nil
	}
	if p := b.others.Package(defaultImport(name)); p != nil {
		return p
	}
	for _, p := range b.others.Packages() {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// sdkType finds a token in an SDK, whose classes carry none and whose module format is not known.
func sdkType(p *catalog.Package, ref *foreignRef, u use) *catalog.Type {
	parts := strings.Split(ref.token, ":")
	if len(parts) != 3 {
		return catalog.Any
	}
	home, name := sdkModule(p.Root, parts[1]), className(parts[2])
	var found catalog.Member
	switch {
	case strings.HasPrefix(ref.token, providerPrefix):
		found = p.Root.Lookup("Provider")
	case ref.isResource:
		found = home.Lookup(name)
	case u != asOutput:
		found = home.Lookup(name + "Args")
	case home.Submodule("outputs") != nil:
		found = home.Submodule("outputs").Lookup(name)
	}
	if found == nil {
		found = home.Lookup(name)
	}
	load := func() catalog.Member { return found }
	switch found := found.(type) {
	case *catalog.Enum:
		return catalog.Named(catalog.KindEnum, found.Name, load)
	case *catalog.Resource:
		if ref.isResource {
			return catalog.Named(catalog.KindResource, found.Name, load)
		}
	case *catalog.Object:
		if !ref.isResource && found.Owner == nil {
			return catalog.TypeOf(found)
		}
	}
	return catalog.Any
}

// sdkModule follows the middle of a token for as long as its parts name folders of the SDK.
func sdkModule(m *catalog.Module, path string) *catalog.Module {
	for part := range strings.SplitSeq(strings.ToLower(path), "/") {
		part, _, _ = strings.Cut(part, ".") // An API group is known by its first label.
		sub := m.Submodule(snakeCase(part))
		if sub == nil || !strings.HasSuffix(sub.Location.Path, "__init__.py") {
			break
		}
		m = sub
	}
	return m
}
