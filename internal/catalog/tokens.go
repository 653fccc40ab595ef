package catalog

import "strings"

// ProviderPrefix starts the token of a provider, which ends in the name of its package.
const ProviderPrefix = "pulumi:providers:"

// Registry finds the resources and functions of a package by their type tokens. kind is ResourceEntry or FunctionEntry.
type Registry interface {
	// Find returns the member that has a token, in any case, or nil. It is Opaque if only hand-written code in
	// the SDKs has it. The error says why a member that is listed cannot be read.
	Find(kind EntryKind, token string) (Member, error)
	// Tokens lists the tokens, sorted. Where that would take long, a reader lists those of one module, and
	// stands in for each other module with the start of its tokens, which ends in a colon.
	Tokens(kind EntryKind, module string) []string
}

// Registry returns the tokens of p, or nil if its reader cannot tell them.
func (p *Package) Registry() Registry {
	if root, ok := p.Root.Members.(interface{ Registry() Registry }); ok {
		return root.Registry()
	}
	return nil
}

// Provider returns the provider of p as a resource, or nil. Of a large schema it decodes no more than that.
func (p *Package) Provider() *Resource {
	var m Member
	if p.FromSchema {
		m, _ = p.Registry().Find(ResourceEntry, ProviderPrefix+p.Name)
	} else {
		m = p.Root.Lookup("Provider")
	}
	provider, _ := m.(*Resource)
	return provider
}

// TokenParts returns the parts of a token. The module is without the file that many providers add to it, so
// that of "a:s3/bucket:Bucket" is "s3". A token of two parts is in "index".
func TokenParts(token string) (pkg, module, name string, ok bool) {
	parts := strings.Split(token, ":")
	switch len(parts) {
	case 2:
		return parts[0], "index", parts[1], true
	case 3:
		module = parts[1]
		if i := strings.LastIndexByte(module, '/'); i >= 0 && strings.EqualFold(module[i+1:], parts[2]) {
			module = module[:i]
		}
		return parts[0], module, parts[2], true
	}
	return "", "", "", false
}

// ShortToken returns a token as people write it, without the file in its module.
func ShortToken(token string) string {
	pkg, module, name, ok := TokenParts(token)
	if !ok {
		return token
	}
	return pkg + ":" + module + ":" + name
}

// WireString writes the type as Pulumi does apart from any language, such as "List<string>".
func (t *Type) WireString() string {
	switch t.Kind {
	case KindString:
		return "string"
	case KindInt:
		return "integer"
	case KindNumber:
		return "number"
	case KindBool:
		return "boolean"
	case KindAsset:
		return "Asset | Archive"
	case KindResource, KindEnum, KindObject:
		return strings.TrimSuffix(t.Name, "Args")
	case KindList:
		return "List<" + t.Elem.WireString() + ">"
	case KindMap:
		return "Map<" + t.Elem.WireString() + ">"
	case KindUnion:
		parts := make([]string, len(t.Members))
		for i, member := range t.Members {
			parts[i] = member.WireString()
		}
		return strings.Join(parts, " | ")
	}
	return "any"
}

// TokenOf returns the token of a resource or function, or "".
func TokenOf(m Member) string {
	switch m := m.(type) {
	case *Resource:
		return m.Token
	case *Function:
		return m.Token
	}
	return ""
}
