package completion

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/hover"
	"github.com/infra-lsp/infra-lsp/internal/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// attributeContext is the name after a dot.
type attributeContext struct{ attribute *syntax.Attribute }

func (ctx attributeContext) complete(q *request) Result {
	var candidates []candidate
	if m, ok := q.Value(ctx.attribute.Value).(eval.Member); ok {
		switch m := m.Member.(type) {
		case *catalog.Module:
			return q.completeModule(m, isCallable(q, ctx.attribute))
		case *catalog.Enum:
			candidates = enumMembers(m)
		case *catalog.Resource:
			if _, ok := q.Attribute(eval.Member{Member: m}, "get")[0].(eval.Getter); ok {
				get := Item{Label: "get", Kind: Function, Detail: "read an existing " + m.Name, Doc: hover.Subject{Member: m}}
				candidates = []candidate{{Item: get}}
			}
		}
	}
	for _, f := range lookup.Attributes(q.Resolver, ctx.attribute.Value) {
		candidates = append(candidates, fieldCandidate(f, Output, f.Name))
	}
	return q.ranked(candidates)
}

func enumMembers(enum *catalog.Enum) []candidate {
	var candidates []candidate
	for _, v := range enum.Values {
		choice := lookup.EnumChoice(v)
		candidates = append(candidates, candidate{Item: Item{
			Label: v.Name, Kind: EnumMember, Detail: choice.Source('"'), Doc: hover.Subject{Member: enum, Value: &choice},
		}})
	}
	return candidates
}

// isCallable reports whether arguments may be written after e: it has none yet, and is no type.
func isCallable(q *request, e syntax.Expr) bool {
	if q.followedBy("(") || q.followedBy(".") {
		return false
	}
	for child := syntax.Node(e); child.Parent() != nil; child = child.Parent() {
		switch parent := child.Parent().(type) {
		case *syntax.Param:
			return child != syntax.Node(parent.Annotation)
		case *syntax.AnnAssign:
			return child != syntax.Node(parent.Annotation)
		case *syntax.FuncDef, *syntax.ClassDef:
			_, inBody := child.(syntax.Stmt)
			return inBody
		}
	}
	return true
}

// entryKinds gives each kind of entry its kind of item and its detail, in the order that they are listed.
var entryKinds = [...]struct {
	kind     Kind
	detail   string
	priority int
}{
	catalog.ResourceEntry: {Resource, "resource", 0},
	catalog.ModuleEntry:   {Module, "module", 0},
	catalog.FunctionEntry: {Function, "function", 1},
	catalog.EnumEntry:     {Enum, "enum", 2},
	catalog.InputEntry:    {Class, "Args class", 3},
	catalog.TwinEntry:     {Class, "TypedDict", 4},
	catalog.OutputEntry:   {Class, "output type", 4},
	catalog.OpaqueEntry:   {Class, "", 4},
}

func entries(m *catalog.Module, keep func(catalog.Entry) bool) []candidate {
	all := m.Entries()
	candidates := make([]candidate, 0, len(all))
	for _, entry := range all {
		if k := entryKinds[entry.Kind]; keep(entry) {
			item := Item{Label: entry.Name, Kind: k.kind, Detail: k.detail, Doc: hover.Subject{Member: m, Entry: entry.Name}}
			candidates = append(candidates, candidate{Item: item, priority: k.priority})
		}
	}
	return candidates
}

// maxLoaded is how many of a module's best matches are read from the SDK, to learn their required
// inputs and whether they are deprecated. Each is a file, and a module can have hundreds.
const maxLoaded = 8

func (q *request) completeModule(m *catalog.Module, callable bool) Result {
	ranked := rank(q.typed(), entries(m, func(catalog.Entry) bool { return true }))
	var unread bool
	var loaded int
	var withTemplates []*candidate
	for _, c := range ranked {
		if c.Kind != Resource && c.Kind != Function {
			withTemplates = append(withTemplates, c)
			continue
		}
		if loaded++; loaded > maxLoaded || q.typed() == "" {
			withTemplates, unread = append(withTemplates, c), true
			continue
		}
		member := m.Lookup(c.Label)
		c.Deprecated = member != nil && member.Declared().Deprecated != ""
		withTemplates = append(withTemplates, c)
		if resource, ok := member.(*catalog.Resource); ok && callable {
			withTemplates = append(withTemplates, q.resourceTemplate(*c, resource))
		}
	}
	slices.SortStableFunc(withTemplates, func(a, b *candidate) int { return a.lateness() - b.lateness() })
	result := q.result(withTemplates)
	result.Incomplete = result.Incomplete || unread
	return result
}

// importPathContext is a part of the dotted path in an import; parents are the parts before it.
type importPathContext struct{ parents []string }

func importPath(c *cursor, path []syntax.Ident) context {
	var parents []string
	for _, part := range path {
		if part.Contains(c.span.End) {
			return importPathContext{parents}
		}
		parents = append(parents, part.Text)
	}
	return nil
}

func (ctx importPathContext) complete(q *request) Result {
	var candidates []candidate
	if len(ctx.parents) == 0 {
		for _, p := range q.Catalog().Packages() {
			item := Item{Label: p.Import, Kind: Module, Detail: strings.TrimSpace(p.Name + " " + p.Version), Doc: hover.Subject{Member: p.Root}}
			candidates = append(candidates, candidate{Item: item})
		}
	} else if m := sdkModule(q.ModuleValues(q.Source(), ctx.parents)); m != nil {
		candidates = entries(m, func(e catalog.Entry) bool { return e.Kind == catalog.ModuleEntry })
	}
	return q.ranked(candidates)
}

// importNameContext is a name after "from module import".
type importNameContext struct{ stmt *syntax.Import }

func (ctx importNameContext) complete(q *request) Result {
	m := sdkModule(q.ImportedModule(ctx.stmt))
	if m == nil {
		return Result{}
	}
	return q.ranked(entries(m, func(e catalog.Entry) bool {
		return !slices.ContainsFunc(ctx.stmt.Names, func(a *syntax.Alias) bool { return len(a.Path) > 0 && a.Path[0].Text == e.Name })
	}))
}

func sdkModule(values []eval.Value) *catalog.Module {
	for _, v := range values {
		if member, ok := v.(eval.Member); ok {
			m, _ := member.Member.(*catalog.Module)
			return m
		}
	}
	return nil
}
