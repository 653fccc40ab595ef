package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// addForwarded adds a record for the keywords of call that one of the program's own functions or
// classes gathers in **kwargs, and spreads into a call of an SDK.
func (p *pass) addForwarded(call *syntax.Call) {
	kwargs := p.varKeywords(call)
	if kwargs == nil {
		return
	}
	place, taken := p.spreadOf(kwargs)
	if place.Callee == nil {
		return
	}
	rec := &Record{Node: call, Callee: place.Callee, Objects: []*catalog.Object{place.Callee.Params}, Places: []eval.Place{place}, open: true}
	for _, arg := range call.Args {
		name := arg.Keyword
		if name.Text != "" && !slices.Contains(taken, name.Text) &&
			slices.ContainsFunc(p.r.Flow(arg.Value).Carriers, func(c eval.Carrier) bool { return c.First && c.Node == syntax.Node(kwargs) }) {
			rec.add(Field{Name: name.Text, Span: name.Span, Text: name.Span, Node: arg, Value: arg.Value})
		}
	}
	p.records = append(p.records, rec)
}

// varKeywords returns the **kwargs of the program's function or class that call certainly runs, or nil.
func (p *pass) varKeywords(call *syntax.Call) *syntax.Param {
	var params []*syntax.Param
	switch callee := p.r.Value(call.Func).(type) {
	case eval.UserFunc:
		params = callee.Params()
	case eval.UserClass:
		if init := p.r.Constructor(callee.Def).Init; init != nil {
			params = init.Params
		}
	}
	if len(params) == 0 || params[len(params)-1].Kind != syntax.VarKeywords {
		return nil
	}
	return params[len(params)-1]
}

// spreadOf returns the one call of an SDK that kwargs is spread into, and the keys that are popped
// from it. It returns nothing if anything else is done with kwargs, but to set defaults.
func (p *pass) spreadOf(kwargs *syntax.Param) (place eval.Place, taken []string) {
	binding := p.r.SourceOf(kwargs).Binding(kwargs)
	if len(binding.Binds) != 1 || binding.Exposed {
		return eval.Place{}, nil
	}
	for _, read := range binding.Reads {
		if places := p.r.Flow(read).Places; place.Callee == nil && len(places) == 1 && places[0].Keywords && places[0].Arg.Value == syntax.Expr(read) {
			place = places[0]
			continue
		}
		if pop := methodCall(read, "pop"); pop != nil {
			if key, isText := p.r.StringValue(eval.Argument(pop, 0, "")); isText {
				taken = append(taken, key)
				continue
			}
		}
		if methodCall(read, "setdefault") == nil {
			return eval.Place{}, nil
		}
	}
	return place, taken
}
