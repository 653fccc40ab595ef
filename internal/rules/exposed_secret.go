package rules

import (
	"cmp"

	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// exposedSecrets finds a secret in an input that the cloud shows to all who may look at the resource. Pulumi
// encrypts it only in its own state.
func exposedSecrets(p *Pass) {
	k := p.known()
	for _, r := range k.list {
		for _, at := range r.Readable {
			if !r.isDeployed() || !k.holds(r.inputs, at.Entry.When) {
				continue
			}
			for _, e := range k.values(r.inputs, at.Paths...) {
				if where, found := secretIn(e.Value, e.near); found {
					f := p.report(where, e.Call, e.arrival, "A secret goes into %q, which %s keeps as plain text. Use %s.", []any{e.key(), r.Name(), at.Entry.Instead})
					f.Severity = at.Entry.Severity.Severity
				}
			}
		}
	}
}

// secretIn returns the expression that puts a secret into v, which the expression at gives.
func secretIn(v *model.Value, at model.Location) (where model.Location, found bool) {
	for _, f := range v.Fields {
		if lists.All(f.Value.Cases(), func(v *model.Value) bool { return v.Secret || v.Kind == model.Null }) && !isNull(f.Value) {
			return cmp.Or(f.ValueAt, at), true
		}
	}
	return at, v.Secret
}
