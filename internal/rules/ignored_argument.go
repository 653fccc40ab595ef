package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// ignoredArguments finds Queue("q", QueueArgs(...), tags=...), where the constructor looks only at the Args.
func ignoredArguments(p *Pass) {
	for _, c := range p.Calls {
		isOwn := func(v *model.Value) bool { return v.Args != nil && v.Args == c.Resource.Type.Inputs }
		if c.Resource == nil || !lists.All(c.Resource.Args.Cases(), isOwn) {
			continue
		}
		for _, e := range c.Keywords.Entries {
			if !slices.Contains(c.otherKeywords(), e.Key) && !e.IsNull() {
				f := p.ReportKey(e, "%q is ignored, since %s gets its inputs as one %s. Move it there.", e.Key, c.Name(), c.Resource.Type.Inputs.Name)
				f.Relate(c.Args[0].Value.At, "The inputs are here.")
			}
		}
	}
}
