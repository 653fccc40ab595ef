package schema

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// facts adds what only a schema knows to the copies of an SDK's members. Resources and functions are
// matched by token, classes by name, and properties by wire name.
type facts struct {
	spec *packageSpec
	root *folder
	// inStep is false where the versions differ. Then nothing is added that could lead to a finding.
	inStep bool
}

// factsFor returns what the schema of a package says about m. That is its root for the provider's settings.
func (j *joined) factsFor(m catalog.Member) facts {
	sdk := catalog.PackageOf(m)
	s := j.schemas[sdk.Import]
	if s != nil && s.index != nil {
		s = s.index().partFor(m)
	}
	if s == nil {
		return facts{spec: &packageSpec{Provider: &resourceSpec{}}, root: &folder{}}
	}
	return facts{s.spec, s.root, s.Mismatch(sdk) == ""}
}

func (f facts) resource(r *catalog.Resource) {
	spec := f.spec.Resources[r.Token]
	if r.Provider {
		spec = f.spec.Provider
	}
	if spec != nil {
		spec.addFacts(r)
	}
}

// addFacts also lets an output speak for the input of its name, as the generator does.
func (spec *resourceSpec) addFacts(r *catalog.Resource) {
	addFacts(r.Inputs, spec.Inputs)
	for _, o := range []*catalog.Object{r.Inputs, r.Getter().State, r.Outputs} {
		addFacts(o, spec.Outputs)
	}
}

func (f facts) function(fn *catalog.Function) {
	spec := f.spec.Functions[fn.Token]
	if spec == nil || spec.Inputs == nil {
		return
	}
	addFacts(fn.Inputs, spec.Inputs.Properties)
	// Many schemas state no version. Other arguments show that the function has changed all the same.
	unknown := func(p *catalog.Property) bool { return spec.Inputs.Properties[p.Wire] == nil }
	if !f.inStep || len(fn.Inputs.Properties) != len(spec.Inputs.Properties) || slices.ContainsFunc(fn.Inputs.Properties, unknown) {
		return
	}
	required := spec.Inputs.requiredArguments()
	for _, p := range fn.Inputs.Properties {
		p.Required = p.Required || required[p.Wire]
	}
}

func (f facts) class(o *catalog.Object) {
	home := f.root
	for name := range strings.FieldsFuncSeq(o.Module.Path, func(r rune) bool { return r == '.' }) {
		if home = home.slots[name].folder; home == nil {
			return
		}
	}
	s := home.slots[o.Name]
	if s.kind == catalog.OutputEntry && s.function != nil {
		s.definition = s.function.resultObject()
	}
	if s.definition == nil {
		return
	}
	addFacts(o, s.definition.Properties)
	for _, p := range o.Properties {
		if spec := s.definition.Properties[p.Wire]; spec != nil && f.inStep {
			p.Selectors = spec.selectors
		}
	}
}

func (f facts) settings(config *catalog.Object) {
	addFacts(config, f.spec.Config.Variables)
	addFacts(config, f.spec.Provider.Inputs)
}

func addFacts(o *catalog.Object, specs properties) {
	if o == nil {
		return
	}
	for _, p := range o.Properties {
		if spec := specs[p.Wire]; spec != nil {
			p.Secret, p.Replaces = p.Secret || spec.Secret, p.Replaces || spec.replaces()
		}
	}
}
