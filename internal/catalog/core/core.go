// Package core is the table of the core pulumi package's API, which is written by hand and has no schema.
package core

import (
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

var coreModule = &catalog.Module{Package: &catalog.Package{Name: "pulumi", Import: "pulumi"}}

// Has reports whether m belongs to the core pulumi package.
func Has(m catalog.Member) bool { return m.Declared().Module == coreModule }

type fixedText string

func (t fixedText) DocText(_, _ int) string { return string(t) }

// FixedDoc returns documentation that is in no file.
func FixedDoc(text string) catalog.Doc { return catalog.Doc{Source: fixedText(text)} }

// Class returns a type that is known by its name alone.
func Class(name string) *catalog.Type {
	return catalog.Named(catalog.KindResource, name, func() catalog.Member { return nil })
}

func listOf(t *catalog.Type) *catalog.Type { return &catalog.Type{Kind: catalog.KindList, Elem: t} }

func field(name string, t *catalog.Type, doc string) *catalog.Property {
	return &catalog.Property{Name: name, Wire: name, Type: t, Doc: FixedDoc(doc)}
}

func required(p *catalog.Property) *catalog.Property {
	p.Required = true
	return p
}

func coreObject(name string, role catalog.Role, properties ...*catalog.Property) *catalog.Object {
	return &catalog.Object{Decl: catalog.Decl{Name: name, Module: coreModule}, Role: role, Properties: properties}
}

const pathsNote = " Write paths with wire names, as in `outerBlock.innerField` or `items[*].name`: snake_case is translated only in a bare top-level name."

// ResourceOptions returns the keywords of pulumi.ResourceOptions.
var ResourceOptions = sync.OnceValue(func() *catalog.Object {
	resource, provider, text, flag := Class("Resource"), Class("ProviderResource"), catalog.String, catalog.Bool
	return coreObject("ResourceOptions", catalog.Input,
		field("parent", resource, "The resource or component that this one belongs to. It becomes part of the URN, and passes on its providers."),
		field("depends_on", listOf(resource), "Resources to wait for, besides those whose outputs this one uses."),
		field("protect", flag, "Makes every deployment fail that would delete or replace the resource."),
		field("provider", provider, "The provider that manages the resource, in place of its parent's or the default one."),
		field("providers", listOf(provider), "The providers for the children of a component."),
		field("delete_before_replace", flag, "Deletes the old resource before its replacement is created, which means downtime."),
		field("ignore_changes", listOf(text), "Inputs that keep their deployed value whatever the program says."+pathsNote),
		field("version", text, "The version of the provider plugin, in place of the SDK's own."),
		field("aliases", listOf(Class("Alias")), "Earlier names, types or parents of the resource, so that renaming or moving it does not replace it."),
		field("additional_secret_outputs", listOf(text), "Top-level outputs to encrypt in the state, besides those that the provider marks as secret."),
		field("id", text, "Reads the existing resource with this ID instead of managing one."),
		field("import_", text, "Adopts the existing resource with this ID instead of creating one."),
		field("custom_timeouts", Class("CustomTimeouts"), "How long to wait for a create, an update or a delete."),
		field("transformations", listOf(Class("ResourceTransformation")), "Callbacks that rewrite the inputs and options of the resource and of the children made in this program."),
		field("transforms", listOf(Class("ResourceTransform")), "Callbacks that rewrite the inputs and options of the resource and of all its children, those of packaged components too."),
		field("hooks", Class("ResourceHookBinding"), "Callbacks to run before or after the resource is created, updated or deleted."),
		field("urn", text, "Reads the resource that is already registered under this URN."),
		field("replace_on_changes", listOf(text), "Inputs whose change replaces the resource even where it could be updated; `*` means all."+pathsNote),
		field("replacement_trigger", catalog.Any, "A value whose change replaces the resource."),
		field("plugin_download_url", text, "Where to download the provider plugin, in place of the SDK's own address."),
		field("retain_on_delete", flag, "Leaves the resource in the cloud when Pulumi deletes it from the stack."),
		field("deleted_with", resource, "A resource whose deletion takes this one with it, so that no separate delete is sent."),
		field("replace_with", listOf(resource), "Resources whose replacement replaces this one too."),
		field("hide_diffs", listOf(text), "Properties whose changes are applied but not shown in detail."),
		field("env_var_mappings", &catalog.Type{Kind: catalog.KindMap, Elem: text}, "For a provider: environment variables to pass on under other names."),
		field("state_migrations", listOf(Class("StateMigration")), "Callbacks that rewrite the stored state of the resource and its children."),
	)
})

// The parameters that a generated call has besides its inputs.
var (
	ResourceParams = sync.OnceValue(func() *catalog.Object {
		return coreObject("Resource", catalog.Input, nameParam(), optionsParam())
	})
	GetParams = sync.OnceValue(func() *catalog.Object {
		id := required(field("id", catalog.String, "The provider's ID of the existing resource."))
		return coreObject("Resource", catalog.Input, nameParam(), id, optionsParam())
	})
	FunctionParams = sync.OnceValue(func() *catalog.Object {
		return coreObject("InvokeOptions", catalog.Input,
			field("opts", Class("InvokeOptions"), "Options for the call, such as the provider to ask."))
	})
)

func nameParam() *catalog.Property {
	return required(field("resource_name", catalog.String, "The name of the resource in the stack. Changing it replaces the resource, unless an alias keeps the old one."))
}

func optionsParam() *catalog.Property {
	return field("opts", Class("ResourceOptions"), "How Pulumi manages the resource: its parent, provider, dependencies and protection.")
}

// The outputs that resources inherit. A component has no ID.
var (
	ComponentOutputs = sync.OnceValue(func() *catalog.Object {
		return coreObject("Resource", catalog.Output,
			required(field("urn", catalog.String, "The name that identifies the resource among all stacks.")))
	})
	CustomOutputs = sync.OnceValue(func() *catalog.Object {
		id := required(field("id", catalog.String, "The ID that the provider gave the resource. It is unknown in a preview until the resource exists."))
		return coreObject("CustomResource", catalog.Output, id, ComponentOutputs().Properties[0])
	})
)

// ArgsParams returns the parameters of a resource that is given its inputs as one Args object.
func ArgsParams(inputs *catalog.Object) *catalog.Object {
	args := required(field("args", catalog.TypeOf(inputs), "All the inputs of the resource."))
	return coreObject("Resource", catalog.Input, nameParam(), args, optionsParam())
}

// Inherited returns the outputs that a resource has from its base class.
func Inherited(resource *catalog.Resource) *catalog.Object {
	if resource.Component {
		return ComponentOutputs()
	}
	return CustomOutputs()
}
