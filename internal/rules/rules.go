// Package rules finds mistakes in the model of a program. It knows no language: a rule asks for a
// change as data, and the language spells it.
//
// A rule is one file with one function, a line in All, and an example in testdata/rules. The function
// ranges over the Calls, Objects, Entries or Slots of its Pass, and reports with the method for that
// kind, which keeps quiet about a value that may never arrive there. Unknown means quiet.
package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Rule is one kind of mistake.
type Rule struct {
	Name     string
	Severity finding.Severity // the usual one
	Summary  string
	check    func(*Pass) // nil if all its findings come from elsewhere
}

// The rules that other packages report or look for.
const (
	ArgsClass         = "args-class"
	Deprecated        = "deprecated"
	IneffectiveOption = "ineffective-option"
	InvalidOption     = "invalid-option"
	ResourceName      = "resource-name"
	WrongType         = "wrong-type"
	MissingRequired   = "missing-required"
	MissingParent     = "missing-parent"
	MissingSDK        = "missing-sdk"
	OutputInString    = "output-in-string"
	OutputOnly        = "output-only"
	PinMismatch       = "pin-mismatch"
	UnknownArgument   = "unknown-argument"
	UnknownAttribute  = "unknown-attribute"
	UnknownConfig     = "unknown-config"
	UnknownName       = "unknown-name"
	UnknownOutput     = "unknown-output"
	UnknownProject    = "unknown-project"
	UnknownPath       = "unknown-path"
	UnusedIgnore      = "unused-ignore"
	UnknownKey        = "unknown-key"
	DuplicateKey      = "duplicate-key"
)

// The rules about Python's Outputs, callbacks and constructors.
const (
	ConcatType          = "concat-type"
	DroppedOptions      = "dropped-options"
	InvalidCallback     = "invalid-callback"
	InvalidComponent    = "invalid-component"
	LateCallback        = "late-callback"
	UnregisteredOutputs = "unregistered-outputs"
	OutputAsValue       = "output-as-value"
)

// The rules about the language Pulumi YAML.
const (
	DuplicateName    = "duplicate-name"
	InvalidBuiltin   = "invalid-builtin"
	InvalidProgram   = "invalid-program"
	ReferenceCycle   = "reference-cycle"
	UnknownReference = "unknown-reference"
)

// All lists every rule that settings and comments can name.
var All = []Rule{
	{UnknownKey, finding.Error, "A dict has a key that its type lacks.", unknownKeys},
	{UnknownArgument, finding.Error, "A call has a keyword that it does not take.", unknownArguments},
	{UnknownName, finding.Error, "This version of the SDK has no such module, resource, function, class or enum member.", nil},
	{UnknownAttribute, finding.Error, "A resource or a function's result has no such output.", nil},
	{OutputOnly, finding.Error, "A property that can only be read is set.", outputOnly},
	{MissingRequired, finding.Error, "A required input is not given.", missingRequired},
	{"wrong-shape", finding.Error, "A list, an object and a scalar are confused.", wrongShapes},
	{WrongType, finding.Error, "A value has a type that its input does not take.", wrongTypes},
	{DuplicateKey, finding.Error, "A property is given twice, in the same spelling or in both.", duplicateKeys},
	{"invalid-value", finding.Warning, "A value is outside a closed list.", invalidValues},
	{OutputAsValue, finding.Error, "An Output is used as if it were the value inside.", nil},
	{ConcatType, finding.Error, "Output.concat gets something other than a string.", nil},
	{InvalidCallback, finding.Error, "A callback of apply does not fit the value that it gets.", nil},
	{LateCallback, finding.Warning, "A callback of apply is written as if it ran at once.", nil},
	{InvalidComponent, finding.Error, "A component makes a child before it is registered, or calls its base class wrongly.", nil},
	{DroppedOptions, finding.Warning, "A component takes options, and does not pass them on.", nil},
	{UnregisteredOutputs, finding.Information, "A component has outputs or hooks, and never calls register_outputs.", nil},
	{OutputInString, finding.Warning, "An Output is turned into text before its value is known.", nil},
	{UnknownPath, finding.Warning, "A property path in a resource's options matches nothing.", unknownPaths},
	{ResourceName, finding.Error, "A resource has no name, two names, or a name that is no plain string.", resourceNames},
	{"ignored-argument", finding.Warning, "A keyword is ignored beside the resource's Args object.", ignoredArguments},
	{"output-in-invoke", finding.Warning, "An Output is passed to the plain form of a function.", outputsInInvokes},
	{"resource-in-apply", finding.Information, "A resource is made inside apply, where a preview may not see it.", resourcesInApply},
	{InvalidOption, finding.Error, "The options of a resource or a function, or one of them, are of the wrong kind.", invalidOptions},
	{IneffectiveOption, finding.Warning, "An option does nothing where it is given.", ineffectiveOptions},
	{"default-provider", finding.Warning, "A resource gets the default provider where an explicit one seems to be meant.", defaultProviders},
	{"duplicate-urn", finding.Error, "Two resources have one URN.", duplicateURNs},
	{MissingParent, finding.Information, "A component makes a resource that is not its child.", missingParents},
	{"invalid-asset", finding.Error, "An asset or an archive is made of the wrong thing, or its file is missing.", invalidAssets},
	{"literal-secret", finding.Information, "A password or a key is written in the program.", literalSecrets},
	{"exposed-secret", finding.Warning, "A secret goes where the cloud keeps it as plain text.", exposedSecrets},
	{"invalid-name", finding.Error, "The cloud does not allow a name or a label, be it given or automatic.", invalidNames},
	{"invalid-cidr", finding.Error, "A CIDR block is malformed, lies outside its network, or overlaps another.", invalidCIDRs},
	{"invalid-document", finding.Error, "A policy or a container definition has a wrong key or value.", invalidDocuments},
	{"unknown-action", finding.Warning, "A policy names an action that its service lacks.", unknownActions},
	{"wrong-reference", finding.Error, "An input gets the wrong output of a resource, or a name that it has only in the program.", wrongReferences},
	{"cloud-constraint", finding.Error, "The SDK takes these inputs, and the cloud does not.", cloudConstraints},
	{"conflicting-resources", finding.Warning, "Two resources overwrite each other.", conflictingResources},
	{"selector-mismatch", finding.Error, "A selector does not match the labels that it is meant for.", selectorMismatches},
	{"untyped-key", finding.Information, "A snake_case key goes untranslated to an API whose fields are in camelCase.", untypedKeys},
	{"untranslated-key", finding.Information, "A snake_case key may be sent as it is written.", untranslatedKeys},
	{Deprecated, finding.Information, "The SDK marks this as deprecated.", deprecatedInputs},
	{"input-combination", finding.Information, "Inputs exclude or need each other, by their documentation.", inputCombinations},
	{"documented-limit", finding.Information, "A number, a text or an automatic name is outside what its documentation allows.", documentedLimits},
	{UnknownConfig, finding.Warning, "A stack's configuration has a key that the provider lacks.", nil},
	{MissingConfig, finding.Error, "A stack does not set a key that the program or Pulumi.yaml requires.", nil},
	{MisspelledConfig, finding.Warning, "An optional key is not set, and one with nearly its name is set and never read.", nil},
	{WrongNamespace, finding.Warning, "A key is read from another namespace than it is set in, or its namespace is passed as part of it.", nil},
	{ConfigType, finding.Error, "A stack's value does not have the type that is read or declared.", nil},
	{SecretReadAsPlain, finding.Warning, "An encrypted value is read as a plain one.", nil},
	{UnencryptedSecret, finding.Warning, "A value that is read or declared as a secret is in plain text in a stack's file.", nil},
	{UnusedConfig, finding.Information, "A key is set and never read.", nil},
	{UnknownOutput, finding.Error, "A stack reference reads an output that its project does not export.", nil},
	{UnknownProject, finding.Warning, "A stack reference misspells the name of a project in the repository.", nil},
	{UnknownReference, finding.Error, "In Pulumi YAML, `${…}` names no resource, variable or config key.", nil},
	{ReferenceCycle, finding.Error, "In Pulumi YAML, a resource or a variable depends on itself.", nil},
	{DuplicateName, finding.Error, "In Pulumi YAML, two resources, variables or config keys have one name.", nil},
	{InvalidBuiltin, finding.Error, "In Pulumi YAML, an `fn::` function is unknown or gets the wrong arguments.", nil},
	{InvalidProgram, finding.Error, "A Pulumi YAML program does not have the form that the language asks for.", nil},
	{MissingSDK, finding.Warning, "An imported provider is not installed, or a YAML program has no schema for one.", nil},
	{PinMismatch, finding.Warning, "The installed version of an SDK is not one that the project asks for.", nil},
	{UnusedIgnore, finding.Information, "An ignore comment silences nothing.", nil},
	{ArgsClass, finding.Hint, "An Args call can be written as a dict.", nil},
}

// aboutDeployments are the rules that have nothing to say about a test, whose names and values are made up.
var aboutDeployments = []string{
	"default-provider", "duplicate-urn", "invalid-asset", "literal-secret", "exposed-secret", "invalid-name", "invalid-cidr", "invalid-document",
	"wrong-reference", "cloud-constraint", "conflicting-resources", "selector-mismatch", "input-combination", "documented-limit",
}

// aboutSDKs are the rules that have nothing to say about a program which uses no SDK.
var aboutSDKs = []string{"untranslated-key", "ignored-argument", "output-in-invoke", ResourceName}

// UnknownRule says that there is no rule of this name, or returns "" if there is one.
func UnknownRule(name string) string {
	names := make([]string, len(All))
	for i, rule := range All {
		names[i] = rule.Name
	}
	if slices.Contains(names, name) {
		return ""
	}
	f := Finding{Message: "There is no rule " + quoted(name) + "."}
	f.Suggest(name, names, nil)
	return f.Message
}

// Options say how the program is written.
type Options struct {
	Syntax Syntax
	// SnakeCase makes suggestions use snake_case keys where a file shows no habit.
	SnakeCase bool
	// Files is the disk that the program runs on. If it is nil, no path is checked.
	Files Files
}

// Syntax tells what the model does not: how its values are written.
type Syntax interface {
	// ItemAt returns the expression that gives list.Items[i], or zero.
	ItemAt(list *model.Value, i int) model.Location
	// SameLiteral reports whether two entries are written in one literal.
	SameLiteral(a, b *model.Field) bool
	// IsAdded reports whether an entry is stored into an object that is already made.
	IsAdded(f *model.Field) bool
	// HasBareKeys reports whether an object's keys are written as identifiers, and not as strings.
	HasBareKeys(object *model.Value) bool
	// Unsendable names the type of the expression at a place if it plainly is one that cannot be serialized, or returns "".
	Unsendable(at model.Location) string
	// IsMerged reports whether an object takes entries from another.
	IsMerged(o *Object) bool
}
