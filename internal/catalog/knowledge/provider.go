package knowledge

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// Provider is how a provider treats all its resources. The zero value presumes nothing.
type Provider struct {
	// OtherNames are what people call it besides its name: the usual import, or the name of its counterpart in Terraform.
	OtherNames []string `yaml:"other names"`
	// Strict says that it takes no text for a number or a boolean, nor the reverse. Providers that come
	// from Terraform convert what they can.
	Strict bool
	// LenientMaps exempts the values of maps from Strict.
	LenientMaps bool `yaml:"lenient maps"`
	// Quantities are the inputs that take a number although their type is text, as "CLASS.NAME" with wildcards.
	Quantities []string
	// Isolated says that what one instance of the provider manages cannot refer to what another does.
	Isolated bool
	// RejectsUnknownSettings says that it does not start with a key in its namespace that is none of its settings.
	RejectsUnknownSettings bool `yaml:"rejects unknown settings"`
	// UnlistedSettings are those that it reads, although some versions of its SDK do not show them.
	UnlistedSettings []string `yaml:"unlisted settings"`
	Source           string
}

// ProviderOf returns what is known about the provider of a member. The result is never nil.
func ProviderOf(m catalog.Member) *Provider {
	if pkg := catalog.PackageOf(m); pkg != nil && providers()[pkg.Name] != nil {
		if p := providers()[pkg.Name]().Provider; p != nil {
			return p
		}
	}
	return &Provider{}
}

// Products has the names under which people look for a "module" or a "module.Resource", where the SDK has another.
type Products map[string][]string

// ProductsOf returns those of a package. The result may be nil.
func ProductsOf(pkg *catalog.Package) Products {
	if load := providers()[pkg.Name]; load != nil {
		return load().Products
	}
	return nil
}

// IsQuantity reports whether a property of an object takes a number as well as text.
func (p *Provider) IsQuantity(owner *catalog.Object, property *catalog.Property) bool {
	return slices.ContainsFunc(p.Quantities, func(pattern string) bool { return Matches(pattern, owner.Name+"."+property.Name) })
}
