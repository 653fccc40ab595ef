package yamlprogram

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

func isBuiltinKey(key string) bool {
	return len(key) >= len(BuiltinPrefix) && strings.EqualFold(key[:len(BuiltinPrefix)], BuiltinPrefix)
}

// ShortInvoke returns the token in a key such as "fn::package:module:getName".
func ShortInvoke(key string) (token string, ok bool) {
	if !isBuiltinKey(key) {
		return "", false
	}
	token = key[len(BuiltinPrefix):]
	return token, strings.Contains(token, ":")
}

// assetClasses are the model's names for what the calls that make assets give.
var assetClasses = map[string]string{
	"fn::stringAsset": "StringAsset", "fn::fileAsset": "FileAsset", "fn::remoteAsset": "RemoteAsset",
	"fn::fileArchive": "FileArchive", "fn::remoteArchive": "RemoteArchive", "fn::assetArchive": "AssetArchive",
}

// call returns the result of a mapping that is a call, or else nil.
func (r *reader) call(n *yaml.Node) *model.Value {
	i := slices.IndexFunc(n.Pairs, func(pair yaml.Pair) bool { return isBuiltinKey(pair.Key.Value) })
	if i < 0 {
		return nil
	}
	key, argument := n.Pairs[i].Key, n.Pairs[i].Value
	builtin := KeyOf(Builtins, key.Value)
	token, isInvoke := ShortInvoke(key.Value)
	switch {
	case builtin == nil && !isInvoke:
		// CloudFormation's Fn::GetAtt and its kin are data.
		if strings.HasPrefix(key.Value, "Fn::") {
			return nil
		}
		f := r.report(rules.InvalidBuiltin, r.At(key), "There is no function %q, so Pulumi passes the mapping on as it is.", key.Value)
		f.Severity = finding.Warning
		suggest(f, len(r.findings), key.Value, wireNames(Builtins))
	case len(n.Pairs) > 1:
		f := r.report(rules.InvalidBuiltin, r.At(key), "%q must be the only key of its mapping. As it is, it is not called.", key.Value)
		if builtin == nil || assetClasses[builtin.Wire] == "" {
			f.Severity = finding.Warning
		}
	case isInvoke:
		return r.invoke(n, key, token, record{known: map[string]yaml.Pair{"arguments": n.Pairs[0]}})
	case argument != nil && argument.Kind != yaml.Alias:
		r.checkSpelling(key, builtin)
		return r.callBuiltin(n, builtin, argument)
	}
	r.object(n, true)
	return &model.Value{}
}

func (r *reader) callBuiltin(n *yaml.Node, builtin *catalog.Property, argument *yaml.Node) *model.Value {
	name, at := builtin.Wire, r.At(n)
	if name == "fn::invoke" {
		return r.longInvoke(n, argument)
	}
	given := r.value(argument)
	switch name {
	case "fn::join", "fn::split", "fn::select", "fn::stackReference":
		if len(argument.Items) != 2 {
			_, form, _ := strings.Cut(builtin.Doc.Text(), "`")
			r.refuse(rules.InvalidBuiltin, argument, "%s takes a list of two values: %s.", name, strings.TrimSuffix(form, "`."))
			return &model.Value{}
		}
		return r.callWithTwo(name, at, argument.Items[0], argument.Items[1])
	case "fn::toJSON":
		return inherit(&model.Value{Kind: model.String, Document: given, At: at}, given)
	case "fn::secret", "fn::unsecret":
		v := new(*given)
		v.Output, v.Secret = true, name == "fn::secret"
		return v
	case "fn::length":
		return inherit(&model.Value{Kind: model.Number, At: at}, given)
	}
	r.expect(argument, rules.ShapeOf(builtin.Type), "The argument of "+name)
	switch class := assetClasses[name]; {
	case class != "":
		return &model.Value{Kind: model.Asset, Class: class, Items: []*model.Value{given}, At: at}
	case name == "fn::singleOrNone":
		return inherit(&model.Value{At: at}, given)
	}
	return inherit(&model.Value{Kind: model.String, At: at}, given)
}

// expect reports an argument that certainly has another shape than want.
func (r *reader) expect(n *yaml.Node, want rules.Shape, subject string) bool {
	v := r.value(n)
	got := rules.ShapeOfValue(v)
	switch {
	case want == rules.AnyShape:
	case v.Kind == model.Null:
		r.report(rules.InvalidBuiltin, r.At(n), "%s must be %s, and is empty.", subject, want)
		return false
	case got != rules.AnyShape && got != want:
		r.report(rules.InvalidBuiltin, r.At(n), "%s must be %s, and is %s.", subject, want, got)
		return false
	}
	return true
}

func (r *reader) callWithTwo(name string, at model.Location, first, second *yaml.Node) *model.Value {
	a, b := r.value(first), r.value(second)
	switch name {
	case "fn::join":
		if a.Kind == model.Null {
			a = constant("", a.At)
		} else {
			r.expect(first, rules.Scalar, "The delimiter of fn::join")
		}
		if !r.expect(second, rules.Sequence, "What fn::join joins") || b.Kind != model.List {
			return inherit(&model.Value{Kind: model.String, At: at}, a, b)
		}
		var pieces []*model.Value
		for i, item := range b.Items {
			if pieces = append(pieces, a, item); i < len(second.Items) && r.expect(second.Items[i], rules.Scalar, "An item for fn::join") && item.Known && item.Kind != model.String {
				f := r.report(rules.InvalidBuiltin, r.At(second.Items[i]), "fn::join takes only strings.")
				f.Offer("Put it in quotes", rules.ReplaceScalar{At: f.At, Kind: model.String, Text: second.Items[i].Value})
			}
		}
		if r.weight += len(b.Items) * (len(a.Text)/16 + len(a.Parts)); r.weight > maxWeight {
			return r.exceeds(second)
		}
		return concat(at, pieces[min(1, len(pieces)):]...)
	case "fn::split":
		r.expect(first, rules.Scalar, "The delimiter of fn::split")
		r.expect(second, rules.Scalar, "What fn::split splits")
		return inherit(&model.Value{Type: listOf(catalog.String), At: at}, a, b)
	case "fn::select":
		return r.selectItem(at, first, second)
	}
	if a.Kind != model.String || r.uses[first] != nil {
		r.refuse(rules.InvalidBuiltin, first, "The stack of fn::stackReference must be a string, with no ${…} in it.")
	}
	all := &model.StackRead{Site: model.Site{At: at}, Stack: a, NameAt: r.At(first)}
	read, v := &model.StackRead{Site: all.Site, Stack: a, Name: b, NameAt: r.At(second), Within: all}, &model.Value{Output: true, At: at}
	r.Model.References, r.stackReads[v] = append(r.Model.References, all, read), read
	return v
}

func (r *reader) selectItem(at model.Location, first, second *yaml.Node) *model.Value {
	index, list := r.value(first), r.value(second)
	if t := TypeOf(index); r.expect(first, rules.Scalar, "The index of fn::select") && (t == catalog.String || t == catalog.Bool) {
		r.report(rules.InvalidBuiltin, r.At(first), "The index of fn::select must be a number.")
	}
	r.expect(second, rules.Sequence, "What fn::select picks from")
	if index.Kind == model.Number && index.Known && list.Kind == model.List {
		if i, err := strconv.Atoi(index.Text); err == nil && i >= 0 && i < len(list.Items) {
			return within(list, list.Items[i])
		}
		r.report(rules.InvalidBuiltin, r.At(first), "The list has no item %s, since its length is %d.", index.Text, len(list.Items))
	}
	v := &model.Value{At: at, Output: list.Output || index.Output, Secret: list.Secret}
	if t := TypeOf(list); t.Kind == catalog.KindList {
		v.Type = t.Elem
	}
	return v
}
