package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// patch notes that the program replaces an attribute of a part of an SDK or of the pulumi package. name is
// empty if it is not known. What such code is given may then go anywhere.
func (ev *evaluator) patch(owner Value, name string, at syntax.Node) {
	m, _ := owner.(Member)
	member := m.Member
	if module, ok := member.(*catalog.Module); ok && name != "" {
		if member = module.Lookup(name); member == nil {
			return
		}
	}
	switch member.(type) {
	case *catalog.Resource, *catalog.Function, *catalog.Object:
		if ev.patches[member] == nil {
			ev.patches[member] = at
		}
	default:
		if c, isCore := owner.(Core); ev.patchedCore == nil && (!isCore || !isHarmlessPatch(coreName(c.Name, name).Name)) {
			ev.patchedCore = at
		}
	}
}

// isHarmlessPatch reports whether a name in the pulumi package is one that sees no inputs.
func isHarmlessPatch(name string) bool {
	first, _, _ := strings.Cut(name, ".")
	return IsLog(name) || slices.Contains([]string{"runtime.is_dry_run", "Output.concat", "Output.format", "Output.json_dumps", "Output.json_loads"}, name) ||
		strings.HasPrefix(name, "get_") || strings.HasSuffix(first, "Options") ||
		assetParameters[first] != "" || slices.Contains([]string{"log", "export", "automation", "Config", "StackReference", "Alias"}, first)
}

// exposeClasses notes that unknown code has the classes and functions of an SDK among vals, and may patch them.
func (ev *evaluator) exposeClasses(vals set, at syntax.Node) {
	for _, v := range vals {
		if m, ok := v.(Member); ok {
			switch m.Member.(type) {
			case *catalog.Resource, *catalog.Object:
				ev.patch(v, "", at)
			}
		}
	}
}

// mock is mock.patch, patch.object, patch.multiple and pytest's monkeypatch.setattr. The replacement is not
// undone, since it is not known when that happens.
func mock(ev *evaluator, c call) set {
	owners, names := c.arg(0, "target"), c.arg(1, "attribute")
	if target, ok := constantString(owners); ok && strings.Contains(target, ".") {
		path := strings.Split(target, ".")
		owners, names = ev.locateTarget(path[:len(path)-1], c.at), str(path[len(path)-1], nil)
	} else if s, isText := only[scalar](owners); isText && !s.known() && c.node() != nil && isPatcher(c.node().Func) {
		ev.patch(nil, "", c.at)
	}
	_, rest := c.shift()
	ev.escapeArguments(rest)
	it := item{slot: keySlot(orUnknown(names), nil), vals: union(unknown, filter(valuesOf(rest.args), isNone)), optional: true}
	ev.setAttribute(owners, it, c.at)
	return unknown
}

// isPatcher tells mock.patch from the patch of an HTTP client.
func isPatcher(callee syntax.Expr) bool {
	method, ok := callee.(*syntax.Attribute)
	return !ok || method.Attr.Text != "patch" || strings.Contains(syntax.LastName(method.Value), "mock")
}

// locateTarget follows a dotted path through modules and their attributes.
func (ev *evaluator) locateTarget(path []string, at syntax.Node) set {
	if path[0] == "" {
		return unknown
	}
	vals, _ := ev.importPath(index.Import{Module: path}, at)
	for _, name := range path[1:] {
		vals = ev.attributes(vals, name, at)
	}
	return vals
}
