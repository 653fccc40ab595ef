package core

import (
	"slices"
	"strings"
)

// Version is the release of the pulumi package for Python that Members describes.
const Version = "3.272.0"

const resourceMembers = "get_provider pulumi_resource_name pulumi_resource_type translate_input_property translate_output_property urn "

var modules = strings.Fields(`asset automation config dynamic errors invoke log metadata output policy provider resource resource_hooks
	run runtime stack_reference stash urn`)

var members = map[string][]string{
	"": append(strings.Fields(`Alias Archive Asset AssetArchive ComponentResource Config ConfigMissingError ConfigTypeError CustomResource
		CustomTimeouts ErrorHook ErrorHookArgs ErrorHookFunction FileArchive FileAsset Input InputPropertiesError InputPropertyError
		InputPropertyErrorDetails InputType Inputs InvokeOptions InvokeOutputOptions InvokeTransform InvokeTransformArgs InvokeTransformResult
		MISSING Output ProviderResource ROOT_STACK_RESOURCE RemoteArchive RemoteAsset Resource ResourceHook ResourceHookArgs ResourceHookBinding
		ResourceHookFunction ResourceHookOptions ResourceOptions ResourceTransform ResourceTransformArgs ResourceTransformResult
		ResourceTransformation ResourceTransformationArgs ResourceTransformationResult RunError StackReference StackReferenceOutputDetails Stash
		StateMigration StateMigrationArgs StateMigrationResult StringAsset UNKNOWN contains_unknowns create_urn debug deferred_output deprecated
		error error_hook export get get_organization get_project get_root_directory get_stack get_type_token getter info input_type output_type
		property require_pulumi_version resource_hook set type_token warn`), modules...),
	"log":    strings.Fields("debug error info warn"),
	"Output": strings.Fields("all apply concat format from_input future get is_known is_secret json_dumps json_loads recover resources secret unsecret"),
	"Config": strings.Fields(`full_key get get_bool get_float get_int get_object get_secret get_secret_bool get_secret_float get_secret_int
		get_secret_object name require require_bool require_float require_int require_object require_secret require_secret_bool
		require_secret_float require_secret_int require_secret_object`),
	"StackReference": strings.Fields(resourceMembers + "get_output get_output_details id name outputs require_output secret_output_names"),
	"Resource":       strings.Fields(resourceMembers),
}

// Members returns the public names of a module or a class of the pulumi package, which is itself "", or nil if they
// are not listed. The caller must not change the slice.
func Members(owner string) []string { return members[owner] }

// IsModule reports whether pulumi.name is a module.
func IsModule(name string) bool { return slices.Contains(modules, name) }

// borrowed gives the member for a name that the same thing has in Pulumi's other languages, or in Python's own
// library. The keys are in lower case and have no underscores.
var borrowed = map[string]map[string]string{
	"": {
		"output": "Output.from_input", "interpolate": "Output.format", "sprintf": "Output.format", "jsonstringify": "Output.json_dumps",
		"jsonparse": "Output.json_loads", "tosecret": "Output.secret", "isdryrun": "runtime.is_dry_run", "log": "log.info", "warning": "warn",
		"customresourceoptions": "ResourceOptions", "componentresourceoptions": "ResourceOptions", "getstackname": "get_stack",
		"getprojectname": "get_project",
	},
	"log": {"warning": "warn"},
	"Output": {
		"create": "from_input", "of": "from_input", "createsecret": "secret", "tuple": "all", "interpolate": "format",
		"jsonstringify": "json_dumps", "jsonserialize": "json_dumps", "jsonparse": "json_loads", "jsondeserialize": "json_loads",
	},
	"Config": {
		"getstring": "get", "getstr": "get", "getboolean": "get_bool", "getnumber": "get_float", "getinteger": "get_int",
		"getlist": "get_object", "getdict": "get_object", "requirestring": "require", "requirestr": "require", "requireboolean": "require_bool",
		"requirenumber": "require_float", "requireinteger": "require_int", "requirelist": "require_object", "requiredict": "require_object",
	},
	"StackReference": {"get": "get_output", "require": "require_output", "getoutputvalue": "get_output", "requireoutputvalue": "require_output"},
}

// Meant returns the dotted name under owner that does what name stands for elsewhere, or "".
func Meant(owner, name string) string {
	folded := strings.ToLower(strings.ReplaceAll(name, "_", ""))
	if owner == "" && slices.Contains([]string{"all", "concat", "format", "from_input", "json_dumps", "json_loads", "secret", "unsecret"}, name) {
		return "Output." + name
	}
	return borrowed[owner][folded]
}
