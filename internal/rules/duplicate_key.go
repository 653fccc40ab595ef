package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// duplicateKeys finds {"aB": 1, "a_b": 2}, where the last silently wins.
func duplicateKeys(p *Pass) {
	for _, o := range p.Objects {
		for i, e := range o.Entries {
			for j, dead := range e.Overridden {
				live := *e
				if j+1 < len(e.Overridden) {
					live.Field = e.Overridden[j+1]
				}
				f := p.ReportKey(&live, "%q is given twice, and only the last counts.", e.Key)
				// The first of two equal keys gives the entry its place, which decides between two spellings.
				hasRival := slices.ContainsFunc(o.Entries, func(other *Entry) bool { return other != e && e.Property() != nil && other.Property() == e.Property() })
				offerRemoval(f, o, dead, o.Translation != InProvider && !hasRival)
			}
			if property := e.Property(); property != nil && !o.Keywords {
				j := slices.IndexFunc(o.Entries[:i], func(other *Entry) bool {
					return slices.Contains(other.Properties, property) && p.options.Syntax.SameLiteral(other.Field, e.Field)
				})
				if j >= 0 {
					f := p.ReportKey(e, "%q and %q are one property, and only the last counts.", o.Entries[j].Key, e.Key)
					offerRemoval(f, o, o.Entries[j].Field, o.Translation == Translated && e.Certain)
				}
			}
		}
	}
}

// offerRemoval offers to delete the entry that is overridden. asOne says that both keys arrive as one.
func offerRemoval(f *Finding, o *Object, dead *model.Field, asOne bool) {
	f.Relate(dead.KeyAt, "It is first given here.")
	f.Fixes = []Fix{{Title: "Remove the first, which has no effect", Safe: asOne && !o.Call.Transformed, Changes: []Change{RemoveEntry{dead}}}}
}
