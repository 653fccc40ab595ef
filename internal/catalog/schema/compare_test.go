package schema_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// describe lists what a program can tell of a package, by qualified name.
func describe(p *catalog.Package) map[string]string {
	facts := map[string]string{}
	object := func(name string, o *catalog.Object) {
		if o == nil {
			return
		}
		for _, p := range o.Properties {
			// An SDK knows neither which arguments a function needs, nor the defaults of an output.
			required := p.Required && o.Role != catalog.FunctionInputs
			facts[name+"."+p.Name] = fmt.Sprintf("wire=%s keyword=%s type=%s required=%t default=%s env=%t const=%s deprecated=%t",
				p.Wire, p.KeywordName(), p.Type, required, p.Default, p.EnvDefault, p.Const, p.Deprecated != "")
		}
	}
	catalog.Walk(p, func(m catalog.Member) {
		name := catalog.QualifiedName(m)
		switch m := m.(type) {
		case *catalog.Module:
			facts[name] = "module"
		case *catalog.Resource:
			facts[name] = fmt.Sprintf("resource %s component=%t args=%s", m.Token, m.Component, m.Inputs.Name)
			object(name+"/state", m.Getter().State)
			object(name+"/outputs", m.Outputs)
		case *catalog.Function:
			facts[name] = fmt.Sprintf("function %s output=%t result=%s", m.Token, m.OutputForm, m.Result)
			for _, param := range m.Params {
				facts[name] += " " + param.Name
			}
			object(name, m.Inputs)
		case *catalog.Object:
			facts[name] = fmt.Sprintf("class role=%d twin=%s", m.Role, m.TypedDict)
			object(name, m)
		case *catalog.TypedDict:
			facts[name] = "twin of " + m.Of.Name
		case *catalog.Enum:
			facts[name] = "enum"
			for _, v := range m.Values {
				facts[name+"."+v.Name] = v.Literal
			}
		}
	})
	object(p.Name+"/config", p.Config())
	return facts
}

// differences returns a line for each name that two descriptions disagree on.
func differences(fromSchema, fromSDK map[string]string) (lines []string) {
	names := maps.Clone(fromSchema)
	maps.Copy(names, fromSDK)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if fromSchema[name] != fromSDK[name] {
			lines = append(lines, fmt.Sprintf("%s\n  schema: %s\n  SDK:    %s", name, fromSchema[name], fromSDK[name]))
		}
	}
	return lines
}
