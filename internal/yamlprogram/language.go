package yamlprogram

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
)

// The mappings of the language, as objects of the catalog. The Wire of a property is its key, and the Name of an option
// is that in the model.
var (
	Sections = object(
		field("name", catalog.String, "The name of the project. It is part of every URN, and the namespace of the project's config keys."),
		field("runtime", catalog.Any, "The language of the program: `yaml`."),
		field("description", catalog.String, "What the project is for."),
		field("config", mapOf(catalog.TypeOf(ConfigEntry)), "The config keys of the program, with their types and defaults."),
		field("variables", mapOf(catalog.Any), "Named values, such as the results of functions."),
		field("resources", mapOf(catalog.TypeOf(ResourceEntry)), "The resources to deploy, by the names that `${…}` refers to."),
		field("outputs", mapOf(catalog.Any), "What the stack exports."),
		field("pulumi", catalog.TypeOf(object(field("requiredVersion", catalog.String, "The versions of the Pulumi CLI that may run the program."))), "Settings of the language."),
		deprecated(field("configuration", mapOf(catalog.TypeOf(ConfigEntry)), "The earlier name of `config`."), "Use config."),
	)
	ConfigEntry = object(
		field("type", choice("string", "integer", "boolean", "array", "object"), "The type of the value."),
		field("default", catalog.Any, "The value in a stack that sets none."),
		field("value", catalog.Any, "The value in all stacks that set no other."),
		field("secret", catalog.Bool, "Whether the value is a secret."),
		field("description", catalog.String, "What the key is for."),
		field("items", catalog.Any, "The type of the items of an array."),
		field("name", catalog.String, "The key in the stack's configuration, if that is another than the name in the program."),
	)
	ResourceEntry = object(
		required(field("type", catalog.String, "The type token, such as `package:module:Name`.")),
		field("properties", catalog.Any, "The inputs of the resource."),
		field("options", catalog.TypeOf(Options), "How Pulumi manages the resource: its parent, provider, dependencies and protection."),
		field("name", catalog.String, "The name in the URN; by default the key. Changing it replaces the resource, unless an alias keeps the old one."),
		field("get", catalog.TypeOf(Get), "Reads an existing resource instead of managing one."),
		field("defaultProvider", catalog.Bool, "Makes this provider that of all resources of its package which name no other."),
	)
	Get = object(
		field("id", catalog.String, "The provider's ID of the existing resource."),
		field("state", catalog.Any, "Outputs that help the provider to find it."),
	)
	Options = object(
		option("parent", "parent"), option("dependsOn", "depends_on"), option("protect", "protect"), option("provider", "provider"),
		option("providers", "providers"), option("deleteBeforeReplace", "delete_before_replace"), option("ignoreChanges", "ignore_changes"),
		option("version", "version"), typed(option("aliases", "aliases"), listOf(catalog.Union(catalog.String, catalog.TypeOf(Alias)))),
		option("additionalSecretOutputs", "additional_secret_outputs"), option("import", "import_"),
		typed(option("customTimeouts", "custom_timeouts"), catalog.TypeOf(Timeouts)), option("replaceOnChanges", "replace_on_changes"),
		option("replacementTrigger", "replacement_trigger"), option("pluginDownloadURL", "plugin_download_url"),
		option("retainOnDelete", "retain_on_delete"), option("deletedWith", "deleted_with"), option("replaceWith", "replace_with"),
		option("hideDiffs", "hide_diffs"), option("envVarMappings", "env_var_mappings"),
	)
	Alias = object(
		field("name", catalog.String, "The earlier name."),
		field("type", catalog.String, "The earlier type token."),
		field("parent", catalog.Any, "The earlier parent, or its URN."),
		field("noParent", catalog.Bool, "Says that the resource had no parent."),
		field("stack", catalog.String, "The earlier stack."),
		field("project", catalog.String, "The earlier project."),
		field("urn", catalog.String, "The whole earlier URN."),
	)
	Timeouts = object(
		field("create", catalog.String, "How long to wait for a create, such as `30m`."),
		field("update", catalog.String, "How long to wait for an update."),
		field("delete", catalog.String, "How long to wait for a delete."),
		field("read", catalog.String, "How long to wait for a read."),
	)
	Invoke = object(
		required(field("function", catalog.String, "The token of the function, such as `package:module:getName`.")),
		field("arguments", catalog.Any, "The arguments of the function."),
		field("return", catalog.String, "The one field of the result to return, in place of all of it."),
		field("options", catalog.TypeOf(InvokeOptions), "Options for the call, such as the provider to ask."),
	)
	InvokeOptions = object(
		option("provider", "provider"), option("parent", "parent"), option("dependsOn", "depends_on"), option("version", "version"),
		option("pluginDownloadURL", "plugin_download_url"),
	)
	// Pulumi is what "${pulumi}" has.
	Pulumi = outputs(
		field("stack", catalog.String, "The name of the stack."),
		field("project", catalog.String, "The name of the project."),
		field("organization", catalog.String, "The name of the organization."),
		field("cwd", catalog.String, "The folder that the program runs in."),
		field("rootDirectory", catalog.String, "The folder of Pulumi.yaml."),
	)
	// StackReference is the one type of resource that needs no provider.
	StackReference = &catalog.Resource{
		Decl:   catalog.Decl{Name: "StackReference", Module: module, Doc: core.FixedDoc("Reads the outputs of another stack.")},
		Token:  "pulumi:pulumi:StackReference",
		Inputs: object(field("name", catalog.String, "The stack, as `organization/project/stack`; by default the key of the resource.")),
		Outputs: outputs(
			field("outputs", mapOf(catalog.Any), "The outputs of the stack."),
			field("name", catalog.String, "The name of the stack."),
			field("secretOutputNames", listOf(catalog.String), "The names of the outputs that are secret."),
		),
	}
	// Builtins has each "fn::" key, with the type of its argument.
	Builtins = object(
		field("fn::invoke", catalog.TypeOf(Invoke), "Calls a function of a provider."),
		field("fn::toJSON", catalog.Any, "Gives the JSON text of a value."),
		field("fn::join", listOf(catalog.Any), "Joins a list of strings: `[delimiter, list]`."),
		field("fn::split", listOf(catalog.Any), "Splits a string into a list: `[delimiter, string]`."),
		field("fn::select", listOf(catalog.Any), "Gives one item of a list: `[index, list]`."),
		field("fn::secret", catalog.Any, "Makes a secret of a value."),
		field("fn::unsecret", catalog.Any, "Makes a plain value of a secret."),
		field("fn::readFile", catalog.String, "Gives the text of a file."),
		field("fn::toBase64", catalog.String, "Encodes a string in Base64."),
		field("fn::fromBase64", catalog.String, "Decodes a string from Base64."),
		field("fn::filebase64", catalog.String, "Gives the contents of a file in Base64."),
		field("fn::filebase64sha256", catalog.String, "Gives the SHA-256 hash of a file in Base64."),
		field("fn::sha1", catalog.String, "Gives the SHA-1 hash of a string in hexadecimal."),
		field("fn::length", catalog.Any, "Gives the length of a list, a map or a string."),
		field("fn::singleOrNone", listOf(catalog.Any), "Gives the one item of a list, or null if it is empty."),
		field("fn::stringAsset", catalog.String, "Makes an asset of a text."),
		field("fn::fileAsset", catalog.String, "Makes an asset of a file."),
		field("fn::remoteAsset", catalog.String, "Makes an asset of what is at a URL."),
		field("fn::fileArchive", catalog.String, "Makes an archive of a folder, or of a file that is one."),
		field("fn::remoteArchive", catalog.String, "Makes an archive of what is at a URL."),
		field("fn::assetArchive", mapOf(catalog.Asset), "Makes an archive of assets and archives, by their paths in it."),
		field("fn::pulumiResourceName", core.Class("Resource"), "Gives the name of a resource in its stack."),
		field("fn::pulumiResourceType", core.Class("Resource"), "Gives the type token of a resource."),
		deprecated(field("fn::stackReference", listOf(catalog.Any), "Reads an output of another stack: `[stack, output]`."), "Use a resource of the type pulumi:pulumi:StackReference."),
	)
)

// BuiltinPrefix starts the key of a call.
const BuiltinPrefix = "fn::"

var module = &catalog.Module{Package: &catalog.Package{Name: "pulumi", Import: "pulumi"}}

// IsOwn reports whether m is part of the language, and not of a provider.
func IsOwn(m catalog.Member) bool { return m.Declared().Module == module }

// KeyOf returns the property that key names in one of the language's mappings, where case does not matter, or nil.
func KeyOf(o *catalog.Object, key string) *catalog.Property {
	for _, p := range o.Properties {
		if strings.EqualFold(p.Wire, key) {
			return p
		}
	}
	return nil
}

func wireNames(objects ...*catalog.Object) (names []string) {
	for _, f := range catalog.FieldsOf(objects...) {
		names = append(names, f.Wire)
	}
	return names
}

func object(properties ...*catalog.Property) *catalog.Object {
	return &catalog.Object{Decl: catalog.Decl{Module: module}, Properties: properties}
}

func outputs(properties ...*catalog.Property) *catalog.Object {
	o := object(properties...)
	o.Role = catalog.Output
	return o
}

func field(key string, t *catalog.Type, doc string) *catalog.Property {
	return &catalog.Property{Name: key, Wire: key, Type: t, Doc: core.FixedDoc(doc)}
}

// option takes the type and the documentation from the option of that name in package core, but for what it says of SDKs.
func option(key, name string) *catalog.Property {
	own := core.ResourceOptions().ByName(name)
	doc, _, _ := strings.Cut(own.Doc.Text(), ": snake_case")
	doc, _, _ = strings.Cut(doc, ", in place of the SDK's")
	p := field(key, own.Type, strings.TrimSuffix(doc, ".")+".")
	p.Name = name
	return p
}

func required(p *catalog.Property) *catalog.Property {
	p.Required = true
	return p
}

func typed(p *catalog.Property, t *catalog.Type) *catalog.Property {
	p.Type = t
	return p
}

func deprecated(p *catalog.Property, reason string) *catalog.Property {
	p.Deprecated = reason
	return p
}

func listOf(t *catalog.Type) *catalog.Type { return &catalog.Type{Kind: catalog.KindList, Elem: t} }
func mapOf(t *catalog.Type) *catalog.Type  { return &catalog.Type{Kind: catalog.KindMap, Elem: t} }

func choice(values ...string) *catalog.Type {
	enum := &catalog.Enum{Decl: catalog.Decl{Name: "string", Module: module}}
	for _, v := range values {
		enum.Values = append(enum.Values, catalog.EnumValue{Name: v, Literal: `"` + v + `"`})
	}
	return catalog.Named(catalog.KindEnum, enum.Name, func() catalog.Member { return enum })
}
