package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// callback is a function of the program that is given to apply.
type callback struct {
	eval.UserFunc
	apply  *syntax.Call
	output syntax.Expr
	arg    syntax.Expr
}

// callbacks returns those that the applies of the file are certainly given.
func (p *pass) callbacks() (found []callback) {
	for _, call := range p.Calls {
		output, arg := p.appliedTo(call), syntax.Argument(call, 0, "func")
		if output == nil || arg == nil {
			continue
		}
		if f, ok := p.r.Value(arg).(eval.UserFunc); ok {
			found = append(found, callback{f, call, output, arg})
		}
	}
	return found
}

// invalidCallbacks finds Output.all(a, b).apply(lambda a, b: ...), and a callback that reads from the values of
// Output.all what is not there.
func invalidCallbacks(p *pass) {
	for _, call := range p.Calls {
		if g, ok := p.gathered(call); ok && g.count > 0 && len(g.keys) > 0 {
			p.report(call.Func.Range(), "Output.all takes positional arguments or keywords, and raises for both at once.")
		}
		if arg := syntax.Argument(call, 0, "func"); arg != nil && p.appliedTo(call) != nil && lists.All(p.r.Values(arg), isNoFunction) {
			p.report(arg.Range(), "apply takes a function, and this is a value, so it raises once the Output is known.")
		}
	}
	for _, c := range p.callbacks() {
		g, isGathered := p.gathered(p.madeBy(c.output))
		params := c.Params()
		required := slices.DeleteFunc(slices.Clone(params), func(param *syntax.Param) bool { return param.Default != nil || param.Kind >= syntax.VarArgs })
		switch {
		case p.isInput(c.apply) && returnsNothing(c.Def):
			p.report(c.head(), "This function returns nothing, so the input gets None and is left out.").Severity = finding.Warning
		case len(params) == 0 || params[0].Kind == syntax.KeywordOnly || params[0].Kind == syntax.VarKeywords:
			p.report(c.head(), "apply passes one value, and this function takes none, so it raises once the value is known.")
		case len(required) > 1:
			p.reportSurplus(c, required, g, isGathered)
		case isGathered && params[0].Kind != syntax.VarArgs && p.r.SourceOf(c.Def) == p.r.Source():
			p.checkGatheredReads(params[0], g)
		}
	}
}

// isInput reports whether e, perhaps by way of a variable, is the value of a keyword of an SDK's call.
func (p *pass) isInput(e syntax.Expr) bool {
	isKeyword := func(e syntax.Expr) bool {
		return callOf(e) != nil && p.r.Callee(callOf(e)) != nil && p.takesOutput(e)
	}
	if set, ok := e.Parent().(*syntax.Assign); ok {
		name, _ := set.Targets[0].(*syntax.Name)
		return name != nil && slices.ContainsFunc(p.r.Source().Binding(name).Reads, func(read *syntax.Name) bool {
			return p.definition(read) == e && isKeyword(read)
		})
	}
	return isKeyword(e)
}

// returnsNothing reports whether fn is a plain def with neither a return nor a yield.
func returnsNothing(fn syntax.Node) bool {
	def, ok := fn.(*syntax.FuncDef)
	ok = ok && len(def.Decorators) == 0
	syntax.Inspect(fn, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.Return, *syntax.Yield:
			ok = false
		}
		return ok
	})
	return ok
}

func isNoFunction(v eval.Value) bool {
	_, isLiteral := v.(eval.Literal)
	return isLiteral || isNone(v) || eval.IsOutput(v)
}

// head returns the part of the argument to mark, which leaves out the body of a lambda.
func (c callback) head() syntax.Span {
	lambda, _ := c.arg.(*syntax.Lambda)
	switch {
	case lambda == nil:
		return c.arg.Range()
	case len(lambda.Params) == 0:
		return span(lambda.Start, lambda.Start+len("lambda"))
	}
	return span(lambda.Start, lambda.Params[len(lambda.Params)-1].End)
}

func (p *pass) reportSurplus(c callback, required []*syntax.Param, g gathering, isGathered bool) {
	f := p.report(c.head(), "apply passes one value, and this function needs %d, so it raises once the value is known.", len(required))
	if !isGathered {
		return
	}
	stars, fits := "*", g.count == len(required)
	if len(g.keys) == 0 {
		f.Message += " Output.all gives one list."
	} else {
		f.Message += " Output.all gives one dict."
		stars, fits = "**", len(g.keys) == len(required) && lists.All(required, func(param *syntax.Param) bool { return slices.Contains(g.keys, param.Name.Text) })
	}
	if root := syntax.RootName(c.arg); fits && root != nil && root.Text != "values" {
		offer(f, "Spread the values", insert(c.arg.Range().Start, "lambda values: "), insert(c.arg.Range().End, "("+stars+"values)"))
	}
}

// gathering is the arguments of Output.all.
type gathering struct {
	count int
	keys  []string
}

// gathered returns the arguments of call, which may be nil, if it is Output.all and they are spelled out.
func (p *pass) gathered(call *syntax.Call) (g gathering, ok bool) {
	if call == nil || syntax.LastName(call.Func) != "all" || p.r.Value(call.Func) != (eval.Core{Name: "Output.all"}) {
		return g, false
	}
	for _, arg := range call.Args {
		switch {
		case arg.Stars > 0:
			return g, false
		case arg.Keyword.Text == "":
			g.count++
		default:
			g.keys = append(g.keys, arg.Keyword.Text)
		}
	}
	return g, len(call.Args) > 0
}

// madeBy returns the one call that makes the Output e, or nil.
func (p *pass) madeBy(e syntax.Expr) *syntax.Call {
	output, _ := p.r.Value(e).(eval.AnyOutput)
	call, _ := output.At.(*syntax.Call)
	return call
}

// checkGatheredReads reports the first item of param that g lacks. The function must do nothing with param but
// take items from it, so that it neither changes nor tests it, and must get nothing else from another caller.
func (p *pass) checkGatheredReads(param *syntax.Param, g gathering) {
	binding := p.r.Source().Binding(param)
	if len(binding.Binds) != 1 || g.count > 0 && len(g.keys) > 0 || !lists.All(binding.Reads, takesItems) {
		return
	}
	for _, read := range binding.Reads {
		if isGuarded(read, param.Parent()) {
			continue
		}
		switch use := read.Parent().(type) {
		case *syntax.Subscript:
			if p.checkGatheredItem(use.Index, g) {
				return
			}
		case *syntax.Attribute:
			p.report(use.Attr.Span, "Output.all gives a list or a dict, which has no attribute %q, so this raises once the values are known.", use.Attr.Text)
			return
		case *syntax.Assign:
			targets := use.Targets[0].(*syntax.Seq).Elems
			if g.count > 0 && len(targets) != g.count && !slices.ContainsFunc(targets, func(e syntax.Expr) bool { _, ok := e.(*syntax.Starred); return ok }) {
				p.report(use.Targets[0].Range(), "Output.all gives a list of %d, and this unpacks %d, so it raises once the values are known.", g.count, len(targets))
				return
			}
		}
	}
}

var collectionMethods = strings.Fields("append clear copy count extend fromkeys get index insert items keys pop popitem remove reverse setdefault sort update values")

func takesItems(read *syntax.Name) bool {
	switch use := read.Parent().(type) {
	case *syntax.Subscript:
		return use.Value == syntax.Expr(read) && !syntax.IsTarget(use)
	case *syntax.Attribute:
		return !slices.Contains(collectionMethods, use.Attr.Text) && !strings.HasPrefix(use.Attr.Text, "_")
	case *syntax.Assign:
		_, unpacks := use.Targets[0].(*syntax.Seq)
		return unpacks && len(use.Targets) == 1
	}
	return false
}

// isGuarded reports whether a try, or in a def that may have other callers a test, stands between function and n.
func isGuarded(n, function syntax.Node) bool {
	for ; n != function; n = n.Parent() {
		switch n.(type) {
		case *syntax.Try:
			return true
		case *syntax.If, *syntax.IfExp:
			if isDef(function) {
				return true
			}
		}
	}
	return false
}

func (p *pass) checkGatheredItem(index syntax.Expr, g gathering) (reported bool) {
	const outcome = ", so this raises once the values are known."
	key, isKey := p.r.StringValue(index)
	position, err := strconv.Atoi(strings.ReplaceAll(p.tree.Text(index), " ", ""))
	switch isPosition := err == nil; {
	case isKey && g.count > 0:
		p.report(index.Range(), "Output.all without keywords gives a list"+outcome)
	case isKey && !slices.Contains(g.keys, key):
		suggestNames(p.report(index.Range(), "Output.all has no keyword %q here"+outcome, key), key, g.keys, index.(*syntax.Str).Parts[0].Body)
	case isPosition && g.count == 0:
		p.report(index.Range(), "Output.all with keywords gives a dict"+outcome)
	case isPosition && (position >= g.count || position < -g.count):
		p.report(index.Range(), "Output.all gives a list of %d, with an item for each argument"+outcome, g.count)
	default:
		return false
	}
	return true
}
