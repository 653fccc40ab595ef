package yamlprogram

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

func (r *reader) longInvoke(n, argument *yaml.Node) *model.Value {
	if argument.Kind != yaml.Mapping {
		r.value(argument)
		r.refuse(rules.InvalidBuiltin, argument, `fn::invoke takes a mapping with "function", and "arguments" if there are any.`)
		return &model.Value{}
	}
	rec := r.closedRecord(argument, Invoke, "fn::invoke")
	if !rec.mayHave("function") {
		r.refuse(rules.InvalidBuiltin, argument, `fn::invoke needs a "function".`)
	}
	token, ok := r.literal(rules.InvalidBuiltin, rec.get("function"))
	if arguments := rec.get("arguments"); arguments != nil && arguments.Kind != yaml.Mapping && arguments.Kind != yaml.Alias {
		r.refuse(rules.InvalidBuiltin, arguments, `"arguments" must be a mapping, and is %s.`, describeNode(arguments))
	}
	if !ok {
		r.value(rec.get("arguments"))
		return &model.Value{}
	}
	return r.invoke(n, rec.get("function"), token, rec)
}

// invoke reads the call n of the function whose token is written in the node at.
func (r *reader) invoke(n, at *yaml.Node, token string, rec record) *model.Value {
	call := &model.Invoke{Site: model.Site{At: r.At(at)}, Options: r.options(rec.get("options"), InvokeOptions, "InvokeOptions")}
	holder := inputsAt{rec.known["arguments"].Value, r.parents[at].Node, "arguments"}
	call.Inputs = r.inputs(holder, model.Location{Path: r.Path, Span: n.Span, Node: holder})
	call.Inputs.Open = call.Inputs.Open || len(rec.unknown) > 0
	// Only a call that is all of a variable gets the default provider.
	if provider := r.defaultProviders[PackageName(token)]; provider != nil && provider.state != reading && r.hasDefinitions(r.parents[n].Node) {
		call.Options = r.withProvider(call.Options, "InvokeOptions", provider, call.At)
	}
	call.Function, _ = r.find(catalog.FunctionEntry, at, token, versionIn(call.Options)).(*catalog.Function)
	result := inherit(&model.Value{At: r.At(n)}, call.Inputs)
	result.Secret = false // It may or may not pass its secrets on.
	name, hasName := r.literal(rules.InvalidBuiltin, rec.get("return"))
	if call.Function == nil {
		return result
	}
	r.Model.Invokes = append(r.Model.Invokes, call)
	o := call.Function.Result.Object()
	switch {
	case !hasName && !rec.mayHave("return"):
		result.Type = call.Function.Result
	case !hasName || o == nil || o.Irregular:
	case o.ByWire(name) != nil:
		result.Type, result.Secret = o.ByWire(name).Type, o.ByWire(name).Secret
	default:
		f := r.report(rules.UnknownAttribute, r.At(rec.get("return")), "The result of %s has no %q.", token[strings.LastIndexByte(token, ':')+1:], name)
		suggest(f, len(r.findings), name, wireNames(o))
	}
	return result
}

// inputsAt is where the inputs of a resource or a call are, or would be.
type inputsAt struct {
	mapping *yaml.Node // nil if there is none
	owner   *yaml.Node // the mapping that has it under key
	key     string
}

// inputs returns an Object that is made at a place, which is all of the resource or the call.
func (r *reader) inputs(in inputsAt, at model.Location) *model.Value {
	v := &model.Value{Kind: model.Object}
	isCall := func(pair yaml.Pair) bool { return isBuiltinKey(pair.Key.Value) }
	switch n := in.mapping; {
	case n == nil || n.Kind == yaml.Null:
	case n.Kind == yaml.Mapping && (in.key != "arguments" || !slices.ContainsFunc(n.Pairs, isCall)):
		v = r.object(n, false)
	case r.value(n).Kind == model.Object:
		v = new(*r.value(n))
	default:
		v.Open = true
	}
	v.At = at
	return v
}
