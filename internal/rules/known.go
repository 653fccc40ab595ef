package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// knownResource is a managed resource of a provider that package knowledge has tables for.
type knownResource struct {
	*Call
	*knowledge.Facts
	inputs  pathEnd
	objects []pathEnd // what "**" stands for; made on first use
}

// knownResources is what the rules that read those tables share.
type knownResources struct {
	list       []*knownResource
	byResource map[*model.Resource]*knownResource
	documents  map[*model.Value]*model.Value // see documentOf
}

func (p *Pass) known() *knownResources {
	if p.knownResources != nil {
		return p.knownResources
	}
	k := &knownResources{byResource: map[*model.Resource]*knownResource{}, documents: map[*model.Value]*model.Value{}}
	for _, c := range p.Calls {
		if c.Resource == nil || c.Resource.Read {
			continue
		}
		if facts, inputs := knowledge.About(c.Resource.Type), c.Inputs(); facts != nil && len(inputs) == 1 {
			r := &knownResource{Call: c, Facts: facts}
			r.inputs = pathEnd{Slot: inputs[0].Slot, object: inputs[0], sure: true, near: c.Site.At}
			k.list, k.byResource[c.Resource] = append(k.list, r), r
		}
	}
	p.knownResources = k
	return k
}

// hasAny reports whether the program makes a resource of one of these types.
func (p *Pass) hasAny(types *knowledge.Places) bool {
	return !types.IsEmpty() && slices.ContainsFunc(p.Program.Resources, func(r *model.Resource) bool { return types.Has(knowledge.About(r.Type)) })
}

// isDeployed reports whether r is made in some run, with the inputs that the model has for it.
func (r *knownResource) isDeployed() bool { return !r.strict && !r.MayOnlyRead }

// isDeployedWith reports whether r and other are both made in some run.
func (r *knownResource) isDeployedWith(other *knownResource) bool {
	a, b := r.Site.When, other.Site.When
	return r.isDeployed() && other.isDeployed() && r.in.areInOneRun(r.Resource, other.Resource) && (a.FollowsFrom(b) || b.FollowsFrom(a))
}

// mayHaveOption reports whether the options of r may have this one with a value that passes the test.
func (r *knownResource) mayHaveOption(name string, test func(*model.Value) bool) bool {
	return slices.ContainsFunc(r.Resource.Options.Cases(), func(options *model.Value) bool {
		if f := options.Field(name); f != nil {
			return slices.ContainsFunc(f.Value.Cases(), func(v *model.Value) bool { return v.Kind != model.Null && test(v) })
		}
		return options.Kind == model.Unknown || options.Open
	})
}

// outputOf returns the resource that v is an output of, and which. A resource stands for its id.
func outputOf(v *model.Value) (r *model.Resource, output string) {
	switch {
	case v.Resource == nil || v.Resource.Type == nil:
		return nil, ""
	case v.Kind == model.Reference:
		return v.Resource, "id"
	}
	return v.Resource, v.Property
}

// identityOf returns a text that two values share only if they are equal in every run, or "". The outputs
// that each identify a resource count as equal.
func identityOf(v *model.Value) string {
	if r, output := outputOf(v); r != nil {
		switch property := outputProperty(r, output); {
		case r.Repeated || r.Merged:
			return ""
		case output == "id" || output == "name" || isNameInput(knowledge.About(r.Type), output):
			return fmt.Sprintf("%p", r)
		case property != nil && property.Type.Kind == catalog.KindString:
			return fmt.Sprintf("%p.%s", r, output)
		}
		return ""
	}
	switch {
	case v.Known:
		return "=" + v.Text
	case v.Kind == model.String && !strings.Contains(v.Pattern(), "{}"):
		return "=" + v.Pattern()
	}
	return ""
}

func outputProperty(r *model.Resource, name string) *catalog.Property {
	if r.Type.Outputs == nil {
		return nil
	}
	return r.Type.Outputs.ByName(name)
}

// isNameInput reports whether path is the input that a resource gets its automatic name in. facts may be nil.
func isNameInput(facts *knowledge.Facts, path string) bool {
	return facts != nil && slices.ContainsFunc(facts.Names, func(at knowledge.At[*knowledge.Spelling]) bool {
		return at.Entry.Automatic != nil && at.Paths[0].String() == path
	})
}

const deploymentFails = " The deployment fails."

// conclude gives f the severity of the entry that it comes from, and says what follows from an error.
func conclude(f *Finding, e *knowledge.Entry) *Finding {
	if f.Severity = e.Severity.Severity; f.Severity == finding.Error {
		f.Message += deploymentFails
	}
	return f
}
