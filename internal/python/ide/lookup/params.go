package lookup

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Params is what a call takes.
type Params struct {
	Name   string         // of the class or function
	Member catalog.Member // what an SDK documents the call as; nil for any other
	Fields catalog.Fields // in the order of the signature
	// Positional is how many of the first Fields may be passed by position.
	Positional int
	// Own names the parameters of the user's own class or function that reach no resource.
	Own map[string]bool
}

// ParamsOf returns the parameters of call, or nil if it has nothing to do with Pulumi.
func ParamsOf(r *eval.Resolver, call *syntax.Call) *Params {
	if callee := r.Callee(call); callee != nil {
		return sdkParams(r, call, callee)
	}
	switch f := r.Value(call.Func).(type) {
	case eval.Core:
		if f.Name == "ResourceOptions" {
			return &Params{Name: f.Name, Fields: catalog.FieldsOf(core.ResourceOptions())}
		}
	case eval.Member:
		if typedDict, ok := f.Member.(*catalog.TypedDict); ok {
			return &Params{Name: typedDict.Name, Member: typedDict, Fields: catalog.FieldsOf(typedDict.Of)}
		}
	case eval.External:
		if f.Name == "dict" {
			if fields := Keys(r, call); fields != nil {
				return &Params{Name: f.Name, Fields: fields}
			}
		}
	case eval.UserClass:
		return userParams(r, f.Def.Name.Text, r.Constructor(f.Def), true)
	case eval.UserFunc:
		if def, ok := f.Def.(*syntax.FuncDef); ok {
			return userParams(r, def.Name.Text, def, f.Bound)
		}
	}
	return nil
}

func sdkParams(r *eval.Resolver, call *syntax.Call, callee *eval.Callee) *Params {
	params := &Params{Name: callee.Member.Declared().Name, Member: callee.Member}
	switch callee.Kind {
	case eval.ResourceCall:
		params.Fields, params.Positional = withKeywords(catalog.FieldsOf(core.ResourceParams()), callee.Params), len(core.ResourceParams().Properties)
		// Bucket("b", BucketArgs(...)) ignores any input that is given as a keyword.
		if args := syntax.Argument(call, 1, "args"); args != nil && r.ArgsClass(args) == callee.Params {
			params.Fields = catalog.FieldsOf(core.ArgsParams(callee.Params))
			params.Positional = len(params.Fields)
		}
	case eval.GetCall:
		params.Name += ".get"
		params.Fields, params.Positional = withKeywords(catalog.FieldsOf(core.GetParams()), callee.Params), len(core.GetParams().Properties)
	case eval.FunctionCall:
		params.Fields = catalog.FieldsOf(callee.Params, core.FunctionParams())
		params.Positional = len(params.Fields)
	case eval.ArgsCall:
		params.Fields = catalog.FieldsOf(callee.Params)
	}
	return params
}

// withKeywords adds a resource's inputs under the names that its constructor has for them.
func withKeywords(fs catalog.Fields, inputs *catalog.Object) catalog.Fields {
	own := fs
	for _, f := range catalog.FieldsOf(inputs) {
		if f.Keyword != "" {
			renamed := *f.Property
			renamed.Name, f.Property = f.Keyword, &renamed
		}
		if _, taken := own.ByName(f.Name); !taken {
			fs = append(fs, f)
		}
	}
	return fs
}

// KeywordField returns the parameter that arg names, unless it is one of the user's that reaches no resource.
func KeywordField(r *eval.Resolver, arg *syntax.Arg) (catalog.Field, bool) {
	if call, ok := arg.Parent().(*syntax.Call); ok && arg.Keyword.Text != "" {
		if params := ParamsOf(r, call); params != nil && !params.Own[arg.Keyword.Text] {
			if i := params.Index(arg); i >= 0 {
				return params.Fields[i], true
			}
		}
	}
	return catalog.Field{}, false
}

// Index returns the position in Fields of the parameter that arg is passed for, or -1.
func (p *Params) Index(arg *syntax.Arg) int {
	if arg.Keyword.Text != "" {
		for i, f := range p.Fields {
			if f.Name == arg.Keyword.Text || p.Name == "dict" && f.Wire == arg.Keyword.Text {
				return i
			}
		}
		return -1
	}
	for i, other := range arg.Parent().(*syntax.Call).Args {
		if i >= p.Positional || other.Stars != 0 || other.Keyword.Text != "" {
			break
		}
		if other == arg {
			return i
		}
	}
	return -1
}

// Passed returns the names of the parameters that call has an argument for, other than except.
func (p *Params) Passed(r *eval.Resolver, call *syntax.Call, except *syntax.Arg) map[string]bool {
	passed := map[string]bool{}
	for _, arg := range call.Args {
		if i := p.Index(arg); i >= 0 && arg != except {
			passed[p.Fields[i].Name] = true
		}
		if arg.Stars == 2 {
			for _, key := range KeysIn(r, arg.Value) {
				passed[key] = true
			}
		}
	}
	return passed
}

// KeysIn returns the literal keys of the dict that e certainly is, with those of the dicts that it unpacks.
func KeysIn(r *eval.Resolver, e syntax.Expr) []string {
	return appendKeys(nil, r, e, map[syntax.Expr]bool{})
}

func appendKeys(keys []string, r *eval.Resolver, e syntax.Expr, seen map[syntax.Expr]bool) []string {
	literal, _ := r.Value(e).(eval.Literal)
	if seen[literal.Expr] {
		return keys
	}
	seen[literal.Expr] = true
	add := func(key syntax.Expr) {
		if text, ok := r.StringValue(key); ok {
			keys = append(keys, text)
		}
	}
	switch display := literal.Expr.(type) {
	case *syntax.Dict:
		for _, item := range display.Items {
			if item.Key == nil {
				keys = appendKeys(keys, r, item.Value, seen)
			}
			add(item.Key)
		}
	case *syntax.Seq:
		for _, elem := range display.Elems {
			add(elem)
		}
	case *syntax.Call:
		for _, arg := range display.Args {
			if arg.Keyword.Text != "" {
				keys = append(keys, arg.Keyword.Text)
			}
		}
	}
	return keys
}
