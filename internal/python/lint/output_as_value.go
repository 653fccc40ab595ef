package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// outputsAsValues finds an Output where Python needs the value inside: in a loop, a test, an operation or a call.
func outputsAsValues(p *pass) {
	syntax.Inspect(p.tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.For:
			p.refuseOutput(n.Iter, "a loop over it")
		case *syntax.Clause:
			p.refuseOutput(n.Iter, "a loop over it")
			p.checkTruth(n.Ifs...)
		case *syntax.If:
			p.checkTruth(n.Test)
		case *syntax.While:
			p.checkTruth(n.Test)
		case *syntax.IfExp:
			p.checkTruth(n.Test)
		case *syntax.BoolOp:
			p.checkTruth(n.Values[:len(n.Values)-1]...)
		case *syntax.Unary:
			if n.Op == "not" {
				p.checkTruth(n.Value)
			} else {
				p.refuseOutput(n.Value, quoted(n.Op))
			}
		case *syntax.Compare:
			for i, op := range n.Ops {
				p.checkComparison(op, n.Operands[i], n.Operands[i+1])
			}
		case *syntax.Binary:
			p.checkArithmetic(n)
		case *syntax.AugAssign:
			if n.Op != "+" || !p.isString(n.Value) {
				p.checkOperands(n.Op, n.Target, n.Value)
			}
		case *syntax.Subscript:
			p.checkIndex(n)
		case *syntax.Call:
			p.checkOutputCall(n)
			p.checkPlainArguments(n)
		case *syntax.Dict:
			p.checkKeys(n)
		default:
			p.refuseOutput(unpacked(n), "unpacking it")
		}
		return true
	})
}

func quoted(name string) string { return `"` + name + `"` }

// unpacked returns the expression whose items n takes apart, or nil.
func unpacked(n syntax.Node) syntax.Expr {
	switch n := n.(type) {
	case *syntax.Starred:
		if !syntax.IsTarget(n) {
			return n.Value
		}
	case *syntax.Arg:
		if n.Stars > 0 {
			return n.Value
		}
	case *syntax.Item:
		if n.Key == nil {
			return n.Value
		}
	case *syntax.Yield:
		if n.From {
			return n.Value
		}
	case *syntax.Assign:
		if slices.ContainsFunc(n.Targets, func(e syntax.Expr) bool { _, ok := e.(*syntax.Seq); return ok }) {
			return n.Value
		}
	}
	return nil
}

// refuseOutput reports e, which may be nil, if it is an Output, on which the action raises. It reports whether it is one.
func (p *pass) refuseOutput(e syntax.Expr, action string) bool {
	if e == nil || !p.getsOutput(e) {
		return false
	}
	if !isFallback(e) && !hasFallback(e) {
		p.reportValue(e, action+" raises")
	}
	return true
}

// reportValue reports the Output e, and says what comes of using it.
func (p *pass) reportValue(e syntax.Expr, outcome string) *finding.Finding {
	subject := "This is an Output"
	if !p.isOutput(e) {
		subject = "One caller makes this an Output"
	}
	f := p.report(e.Range(), "%s, whose value is not known yet, so %s. Do this inside its apply.", subject, outcome)
	p.relateOutput(f, e)
	return f
}

// checkTruth reports the tests that cannot be asking whether there is an Output at all.
func (p *pass) checkTruth(tests ...syntax.Expr) {
	isFlag := func(v eval.Value) bool {
		data, _ := v.(eval.Data)
		return data.Output && data.Type.Kind == catalog.KindBool
	}
	for _, test := range tests {
		if chain, ok := test.(*syntax.BoolOp); ok { // the other operands are tested in any case
			p.checkTruth(chain.Values[len(chain.Values)-1])
		} else if p.spellsOutput(test) && !isPresenceTest(p.tree, test) || p.isSecretFlag(test) ||
			p.occasion(test, isFlag) != nil && !slices.ContainsFunc(p.r.Values(test), isNone) {
			p.reportValue(test, "it always counts as true").Severity = finding.Warning
		}
	}
}

// isSecretFlag recognises a boolean of the configuration, which counts as true whenever it is set.
func (p *pass) isSecretFlag(e syntax.Expr) bool {
	call, _ := p.definition(e).(*syntax.Call)
	return call != nil && p.r.Value(call.Func) == eval.Core{Name: "Config.get_secret_bool"}
}

func isNone(v eval.Value) bool { return eval.NoneOrigin(v) != nil }

// isPresenceTest recognises "if x: use(x)" with no other branch, which does what is meant whenever x has a value.
func isPresenceTest(tree *syntax.Module, test syntax.Expr) (used bool) {
	n := syntax.Node(test)
	for chain, ok := n.Parent().(*syntax.BoolOp); ok && chain.Op == "and"; chain, ok = n.Parent().(*syntax.BoolOp) {
		n = chain
	}
	switch branch := n.Parent().(type) {
	case *syntax.If:
		if len(branch.Else) > 0 {
			return false
		}
	case *syntax.IfExp:
		if !syntax.IsNone(branch.Else) {
			return false
		}
	default:
		return false
	}
	syntax.Inspect(n.Parent(), func(other syntax.Node) bool {
		_, isExpr := other.(syntax.Expr)
		used = used || isExpr && other != syntax.Node(test) && tree.Text(other) == tree.Text(test)
		return !used
	})
	return used
}

func (p *pass) checkComparison(op string, left, right syntax.Expr) {
	switch op {
	case "is", "is not":
		if c, ok := right.(*syntax.Const); ok && (c.Kind == syntax.True || c.Kind == syntax.False) {
			p.checkEquality(op == "is", left, right)
		} else if syntax.IsNone(right) && p.isStackOutput(left) && !isAsserted(left) {
			p.reportValue(left, "it is never None, even if the stack lacks the output").Severity = finding.Warning
		}
	case "==", "!=":
		if !p.checkEquality(op == "==", left, right) {
			p.checkEquality(op == "==", right, left)
		}
	case "in", "not in":
		switch {
		case p.refuseOutput(right, quoted(op)):
		case p.isString(right):
			p.refuseOutput(left, quoted(op))
		case p.getsOutput(left) && lists.All(p.members(right), p.isConstant):
			p.checkEquality(op == "in", left, p.members(right)[0])
		}
	default:
		p.checkOperands(op, left, right)
	}
}

// isStackOutput recognises the result of get_output, which resolves to None for an output that is not there.
func (p *pass) isStackOutput(e syntax.Expr) bool {
	call, _ := p.definition(e).(*syntax.Call)
	return call != nil && p.r.Value(call.Func) == eval.Core{Name: "StackReference.get_output"} && lists.All(p.r.Values(e), eval.IsOutput)
}

// checkEquality reports e if it is an Output that is compared with what it cannot be: an Output equals only itself.
func (p *pass) checkEquality(asksEqual bool, e, other syntax.Expr) bool {
	switch {
	case p.spellsOutput(e):
		if !lists.All(p.r.Values(other), isPlain) && (!p.isOtherProperty(e, other) || isAsserted(e)) {
			return false
		}
	case !p.getsOutput(e) || !p.isConstant(other) || p.mayBeMarker(e, other):
		return false
	}
	outcome := "the comparison is always true"
	if asksEqual {
		outcome = "the comparison is always false"
	}
	p.reportValue(e, outcome).Severity = finding.Warning
	return true
}

// isPlain reports whether v is certainly neither None nor an Output, nor an object that can equal one.
func isPlain(v eval.Value) bool {
	switch v := v.(type) {
	case eval.Plain, eval.EnumMember, eval.Literal:
		return !isNone(v)
	case eval.Data:
		return !v.Output
	}
	return false
}

// isOtherProperty reports whether a and b are outputs of resources that are made in different places.
func (p *pass) isOtherProperty(a, b syntax.Expr) bool {
	made := func(e syntax.Expr) *syntax.Call {
		if read, ok := p.definition(e).(*syntax.Attribute); ok && p.spellsOutput(e) {
			resource, _ := p.r.Value(read.Value).(eval.Instance)
			return resource.Call
		}
		return nil
	}
	return made(a) != nil && made(b) != nil && made(a) != made(b)
}

func isAsserted(n syntax.Node) bool { return isWithin(n, "assert") }

// isWithin reports whether n is part of a statement that starts with keyword.
func isWithin(n syntax.Node, keyword string) bool {
	for ; n != nil; n = n.Parent() {
		if stmt, ok := n.(*syntax.Simple); ok {
			return stmt.Keyword == keyword
		}
	}
	return false
}

// mayBeMarker reports whether a comparison with the constant may be meant to tell it from a real value, as
// "" or the default of a parameter is. That works for an Output too.
func (p *pass) mayBeMarker(e, constant syntax.Expr) bool {
	if !p.isOutput(e) || p.tree.Text(constant) == `""` || p.tree.Text(constant) == "''" {
		return true
	}
	param := p.parameter(e)
	return param != nil && (param.Default != nil || slices.ContainsFunc(p.r.TypeReferences(param.Annotation), func(m eval.TypeReference) bool {
		return m.Path != nil && m.Path.Kind == eval.InOutput
	}))
}

// isConstant reports whether e is a string, a number or a boolean that the program writes.
func (p *pass) isConstant(e syntax.Expr) bool {
	return lists.All(p.r.Values(e), func(v eval.Value) bool {
		literal, _ := v.(eval.Literal)
		switch literal.Expr.(type) {
		case *syntax.Str, *syntax.Const:
			return !isNone(v)
		}
		return false
	})
}

// members returns what "in" searches in e, if that is a tuple or is written in place, so that nothing is added to it.
func (p *pass) members(e syntax.Expr) []syntax.Expr {
	seq, _ := p.definition(e).(*syntax.Seq)
	if seq == nil || seq != e && seq.Kind != syntax.Tuple && !p.isOnlySearched(e) {
		return nil
	}
	return seq.Elems
}

// isOnlySearched reports whether e is a variable that its file uses only in comparisons and lookups.
func (p *pass) isOnlySearched(e syntax.Expr) bool {
	name, _ := e.(*syntax.Name)
	return name != nil && lists.All(p.r.Source().Binding(name).Reads, func(read *syntax.Name) bool {
		switch use := read.Parent().(type) {
		case *syntax.Compare:
			return true
		case *syntax.Subscript:
			return !syntax.IsTarget(use)
		}
		return false
	})
}

// checkArithmetic leaves the operations on strings to output-in-string.
func (p *pass) checkArithmetic(e *syntax.Binary) {
	whole := e
	for outer, ok := whole.Parent().(*syntax.Binary); ok && outer.Op == "+" && outer.Left == syntax.Expr(whole); outer, ok = whole.Parent().(*syntax.Binary) {
		whole = outer
	}
	if (p.getsOutput(e.Left) || p.getsOutput(e.Right)) && !syntax.InAnnotation(e) && (e.Op != "+" || !slices.ContainsFunc(sumTerms(whole), p.isString)) {
		p.checkOperands(e.Op, e.Left, e.Right)
	}
}

// checkOperands reports an Output beside an operator, unless the other operand may define that for it.
func (p *pass) checkOperands(op string, left, right syntax.Expr) {
	mayOverload := func(e syntax.Expr) bool {
		return slices.ContainsFunc(p.r.Values(e), func(v eval.Value) bool { _, ok := v.(eval.UserInstance); return ok })
	}
	// With a string on its left, "%" makes text.
	if !mayOverload(left) && !mayOverload(right) && !p.refuseOutput(left, quoted(op)) && (op != "%" || p.isNumber(left)) {
		p.refuseOutput(right, quoted(op))
	}
}

func (p *pass) checkIndex(e *syntax.Subscript) {
	if syntax.IsTarget(e) {
		if set, ok := e.Parent().(*syntax.Assign); ok && p.r.Value(e.Value) == (eval.External{Name: "os.environ"}) {
			p.refuseOutput(set.Value, "putting it in the environment")
		}
		p.refuseOutput(e.Value, "changing an item of it")
		return
	}
	if !p.getsOutput(e.Index) {
		return
	}
	table, _ := p.definition(e.Value).(*syntax.Dict)
	hasConstantKey := func(item *syntax.Item) bool { return item.Key != nil && p.isConstant(item.Key) }
	if p.isText(e.Value) || p.isList(e.Value) && !p.r.IsDict(p.r.Value(e.Value)) ||
		table != nil && lists.All(table.Items, hasConstantKey) && (table == e.Value || p.isOnlySearched(e.Value)) {
		p.refuseOutput(e.Index, "using it as an index")
	}
}

// checkKeys finds tags={bucket.id: "x"}. A resource resolves only the values of a dict, unlike Output.from_input.
func (p *pass) checkKeys(dict *syntax.Dict) {
	for _, item := range dict.Items {
		if item.Key != nil && p.isOutput(item.Key) && p.isSentAsWritten(dict) {
			p.refuseOutput(item.Key, "sending it as a key")
		}
	}
}

// isSentAsWritten reports whether e is an input of a resource, or a part of a literal that is one.
func (p *pass) isSentAsWritten(e syntax.Node) bool {
	switch e.Parent().(type) {
	case *syntax.Item, *syntax.Dict, *syntax.Seq:
		return p.isSentAsWritten(e.Parent())
	case *syntax.Arg:
		call := callOf(e)
		if call == nil || p.r.Callee(call) == nil {
			return false
		}
		class, _ := p.r.Callee(call).Member.(*catalog.Resource)
		return class != nil && !class.Provider || p.r.Callee(call).Kind == eval.ArgsCall && p.isSentAsWritten(call)
	}
	return false
}

// checkOutputCall finds queue.id() and queue.id.upper(). An attribute of an Output is another, which cannot be called.
func (p *pass) checkOutputCall(call *syntax.Call) {
	method, _ := call.Func.(*syntax.Attribute)
	if method == nil || !p.getsOutput(method.Value) {
		if p.getsOutput(call.Func) && !hasFallback(call) {
			f := p.report(call.Func.Range(), "This is an Output and no function, so calling it raises.")
			if len(call.Args) == 0 && p.isOutput(call.Func) {
				offer(f, "Remove the call", replace(span(call.Lparen, call.End), ""))
			}
		}
		return
	}
	// Output.get raises in a deployment.
	name := method.Attr.Text
	if name == "" || strings.HasPrefix(name, "_") || slices.Contains(core.Members("Output"), name) && (name != "get" || len(call.Args) == 0 && p.r.InTest()) ||
		isFallback(call) || hasFallback(call) || p.IsExpectedToFail(call, name) {
		return
	}
	if near := nearCoreNames(name, []string{"apply"}); len(near) > 0 {
		suggestNames(p.report(method.Attr.Span, "An Output has no method %q.", name), name, near, method.Attr.Span)
		return
	}
	f := p.reportValue(method.Value, "calling its method "+quoted(name)+" raises")
	isFixed := func(arg *syntax.Arg) bool {
		_, isName := arg.Value.(*syntax.Name)
		return !isName && p.isConstant(arg.Value)
	}
	if p.isOutput(method.Value) && p.takesOutput(call) && (len(call.Args) == 0 && name != "get" || lists.All(call.Args, isFixed)) {
		offer(f, "Call it inside apply", insert(method.Attr.Start, "apply(lambda value: value."), insert(call.End, ")"))
	}
}

// takesOutput reports whether e is given straight to something that takes an Output as well: an input or an export.
func (p *pass) takesOutput(e syntax.Expr) bool {
	call := callOf(e)
	if call == nil {
		return false
	}
	if callee := p.r.Callee(call); callee != nil {
		return callee.Kind != eval.FunctionCall && callee.Property(e.Parent().(*syntax.Arg)) != nil
	}
	return p.r.Value(call.Func) == eval.Core{Name: "export"} && syntax.Argument(call, 1, "value") == e
}
