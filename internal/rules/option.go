package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

const providerTokens = "pulumi:providers:"

// packageName returns the name of the package that r belongs to or is a provider of, or "".
func packageName(r *model.Resource) string {
	if r.Type != nil {
		if pkg := catalog.PackageOf(r.Type); pkg != nil {
			return pkg.Name
		}
		return ""
	}
	token, _ := r.Token.Constant()
	name, _, _ := strings.Cut(strings.TrimPrefix(token, providerTokens), ":")
	return name
}

func isProvider(r *model.Resource) bool {
	token, _ := r.Token.Constant()
	return r.Type != nil && r.Type.Provider || strings.HasPrefix(token, providerTokens)
}

// ProviderOf returns the explicit provider for a package that r has from its options or from its ancestors.
// That is nil for the default provider, and if it is not certain.
func ProviderOf(r *model.Resource, pkg string) (provider *model.Resource, certain bool) {
	for ; ; r = r.Parent {
		if r.Transformed {
			return nil, false
		}
		for _, name := range []string{"provider", "providers"} {
			o := r.Options.Option(name)
			if o.Unknown {
				return nil, false
			}
			for _, v := range o.Values {
				if provider, certain = providerIn(v, pkg); provider != nil || !certain {
					if !certain || o.Unset || len(o.Values) > 1 {
						return nil, false
					}
					return provider, true
				}
			}
		}
		if r.Parent == nil {
			return nil, r.Options.Option("parent").IsAbsent()
		}
	}
}

// providerIn looks in a provider, or in a list or a map of them, for that of a package.
func providerIn(v *model.Value, pkg string) (provider *model.Resource, certain bool) {
	switch {
	case v.Kind == model.Reference && v.Resource != nil && !v.Output && isProvider(v.Resource):
		if packageName(v.Resource) == pkg {
			return v.Resource, !v.Optional
		}
		return nil, true
	case v.Open || v.Kind != model.List && v.Kind != model.Object:
		return nil, false
	}
	members := slices.Clone(v.Items)
	for _, f := range v.Fields {
		members = append(members, f.Value)
	}
	for _, member := range members {
		if provider, certain = providerIn(member, pkg); provider != nil || !certain {
			return provider, certain
		}
	}
	return nil, true
}
