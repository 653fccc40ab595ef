package completion

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// attributeContext is the name after a dot.
type attributeContext struct{ attribute *syntax.Attribute }

func (ctx attributeContext) complete(q *request) candidates.Result {
	var offered []candidates.Candidate
	if m, ok := q.Value(ctx.attribute.Value).(eval.Member); ok {
		switch m := m.Member.(type) {
		case *catalog.Module:
			return q.completeModule(m, isCallable(q, ctx.attribute))
		case *catalog.Enum:
			offered = enumMembers(m)
		case *catalog.Resource:
			if _, ok := q.Attribute(eval.Member{Member: m}, "get")[0].(eval.Getter); ok {
				get := candidates.Item{Label: "get", Kind: candidates.Function, Detail: "read an existing " + m.Name, Doc: docs.Subject{Member: m}}
				offered = []candidates.Candidate{{Item: get}}
			}
		}
	}
	for _, f := range lookup.Attributes(q.Resolver, ctx.attribute.Value) {
		offered = append(offered, candidates.OfField(f, candidates.Output, f.Name))
	}
	return q.ranked(offered)
}

func enumMembers(enum *catalog.Enum) []candidates.Candidate {
	var offered []candidates.Candidate
	for _, v := range enum.Values {
		choice := docs.EnumChoice(v)
		offered = append(offered, candidates.Candidate{Item: candidates.Item{
			Label: v.Name, Kind: candidates.EnumMember, Detail: choice.String(), Doc: docs.Subject{Member: enum, Value: &choice},
		}})
	}
	return offered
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
	kind     candidates.Kind
	detail   string
	priority int
}{
	catalog.ResourceEntry:  {candidates.Resource, "resource", 0},
	catalog.ModuleEntry:    {candidates.Module, "module", 0},
	catalog.FunctionEntry:  {candidates.Function, "function", 1},
	catalog.EnumEntry:      {candidates.Enum, "enum", 2},
	catalog.InputEntry:     {candidates.Class, "Args class", 3},
	catalog.TypedDictEntry: {candidates.Class, "TypedDict", 4},
	catalog.OutputEntry:    {candidates.Class, "output type", 4},
	catalog.OpaqueEntry:    {candidates.Class, "", 4},
}

func entries(m *catalog.Module, keep func(catalog.Entry) bool) []candidates.Candidate {
	all := m.Entries()
	offered := make([]candidates.Candidate, 0, len(all))
	for _, entry := range all {
		if k := entryKinds[entry.Kind]; keep(entry) {
			item := candidates.Item{Label: entry.Name, Kind: k.kind, Detail: k.detail, Doc: docs.Subject{Member: m, Entry: entry.Name}}
			offered = append(offered, candidates.Candidate{Item: item, Priority: k.priority})
		}
	}
	return offered
}

// maxLoaded is how many of a module's best matches are read from the SDK, to learn their required
// inputs and whether they are deprecated. Each is a file, and a module can have hundreds.
const maxLoaded = 8

func (q *request) completeModule(m *catalog.Module, callable bool) candidates.Result {
	ranked := candidates.Sort(q.typed(), entries(m, func(catalog.Entry) bool { return true }))
	var unread bool
	var loaded int
	var withTemplates []*candidates.Candidate
	for _, c := range ranked {
		if c.Kind != candidates.Resource && c.Kind != candidates.Function {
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
	candidates.DeprecatedLast(withTemplates)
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

func (ctx importPathContext) complete(q *request) candidates.Result {
	var offered []candidates.Candidate
	if len(ctx.parents) == 0 {
		for _, p := range q.Catalog().Packages() {
			item := candidates.Item{Label: p.Import, Kind: candidates.Module, Detail: strings.TrimSpace(p.Name + " " + p.Version), Doc: docs.Subject{Member: p.Root}}
			offered = append(offered, candidates.Candidate{Item: item})
		}
	} else if m := sdkModule(q.ModuleValues(q.Source(), ctx.parents)); m != nil {
		offered = entries(m, func(e catalog.Entry) bool { return e.Kind == catalog.ModuleEntry })
	}
	return q.ranked(offered)
}

// importNameContext is a name after "from module import".
type importNameContext struct{ stmt *syntax.Import }

func (ctx importNameContext) complete(q *request) candidates.Result {
	m := sdkModule(q.ImportedModule(ctx.stmt))
	if m == nil {
		return candidates.Result{}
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
