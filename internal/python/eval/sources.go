package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// maxSourceDepth is how many containers deep the outputs of resources are looked for.
const maxSourceDepth = 12

// madeFrom notes that each of outputs waits for the resources whose outputs are in vals, and returns outputs.
// Only a job for a deployment needs that.
func (ev *evaluator) madeFrom(vals, outputs set) set {
	if ev.job.deployment == nil {
		return outputs
	}
	for _, v := range outputs {
		if o, ok := v.(*object); ok {
			ev.job.deployment.addSources(o, vals, maxSourceDepth, map[*object]bool{})
		}
	}
	return outputs
}

func (d *deployment) addSources(output *object, vals set, depth int, seen map[*object]bool) {
	add := func(sources ...*model.Resource) {
		for _, r := range sources {
			if !slices.Contains(d.sources[output], r) {
				d.sources[output] = append(d.sources[output], r)
			}
		}
	}
	for _, v := range vals {
		if from, ok := v.(data); ok && from.from != nil {
			add(from.from.model)
		}
		o, ok := v.(*object)
		if !ok || seen[o] || depth == 0 || o.kind > argsKind && o.kind != outputKind {
			continue
		}
		seen[o] = true
		add(d.sources[o]...)
		for _, e := range o.entries {
			d.addSources(output, e.vals, depth-1, seen)
		}
	}
}

// sourcesOf returns the resources that an Output is seen to wait for.
func (d *deployment) sourcesOf(output *object) []*model.Resource {
	if d == nil {
		return nil
	}
	return d.sources[output]
}
