package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// whereMoved returns the sentence that says what a name has become which module had in an earlier version, or "".
// names are those that it has. The thorough search is too slow for a name that may be misspelled or half typed.
func whereMoved(module *catalog.Module, name string, names []string) string {
	finder := catalog.NewFinder(module.Package)
	thorough := !slices.ContainsFunc(names, func(other string) bool { return strings.HasPrefix(other, name) }) &&
		(strings.HasSuffix(name, "Args") || strings.HasSuffix(name, "ArgsDict") || !isNearAny(name, names))
	var now []string
	for _, m := range finder.Moved(module.Path, name, thorough) {
		now = append(now, catalog.QualifiedName(m))
	}
	lead := " It has moved to "
	if now == nil && thorough {
		for _, successor := range finder.Successors(strings.TrimPrefix(module.Path+"."+name, ".")) {
			lead, now = " Its resources have moved to ", append(now, catalog.QualifiedName(successor))
		}
	}
	if now == nil {
		return ""
	}
	slices.Sort(now)
	return lead + strings.Join(now[:min(len(now), rules.MaxSuggestions)], " and to ") + "."
}
