package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// outputsInStrings finds f"gs://{bucket.name}" and the other ways of making text from an Output, which
// give an error message in place of the value, or raise.
func outputsInStrings(p *pass) {
	for _, e := range p.texts {
		switch e := e.(type) {
		case *syntax.Str:
			p.checkFString(e)
		case *syntax.Binary:
			p.checkOperator(e)
		case *syntax.AugAssign:
			p.checkAppend(e)
		case *syntax.Call:
			p.checkTextCall(e)
		}
	}
}

// isText reports whether e is certainly a string that the program writes.
func (p *pass) isText(e syntax.Expr) bool {
	return lists.All(present(p.r, e), func(v eval.Value) bool {
		literal, _ := v.(eval.Literal)
		_, ok := literal.Expr.(*syntax.Str)
		return ok
	})
}

// isString reports whether e is certainly a string, or an Output of one.
func (p *pass) isString(e syntax.Expr) bool {
	return p.isText(e) || lists.All(present(p.r, e), func(v eval.Value) bool {
		data, ok := v.(eval.Data)
		return ok && data.Type.Kind == catalog.KindString
	})
}

// reportOutput reports the first Output among the operands of whole, if there is one. how says what
// is done with it, and rewrite, given the name of the Output class, returns the edits that fix it.
func (p *pass) reportOutput(whole syntax.Expr, operands []syntax.Expr, how, remedy string, rewrite func(class string) []text.Edit) {
	i := slices.IndexFunc(operands, p.isOutput)
	if isFallback(whole) {
		return
	}
	if i < 0 {
		// The other callers need a plain string back, so there is no fix. The text of an exception is never deployed.
		// What another function puts in a container may be for a caller that does not come here.
		i = slices.IndexFunc(operands, func(e syntax.Expr) bool { return p.getsOutput(e) && p.functionOf(e) == p.functionOf(whole) })
		if i >= 0 && !isWithin(whole, "raise") && !isAsserted(whole) {
			found := p.report(operands[i].Range(), "One caller makes this an Output, whose value is not known yet, so %s cannot use it.", how)
			if p.isNeededAsText(whole) {
				found.Message += " Do this inside its apply."
			} else if !p.isResourceName(whole) {
				found.Message += " Use Output." + remedy + "."
			}
			p.relateOutput(found, operands[i])
		}
		return
	}
	found := p.report(operands[i].Range(), "This is an Output, whose value is not known yet, so %s cannot use it.", how)
	if p.isResourceName(whole) {
		found.Message += " A resource's name has to be a plain string."
		return
	}
	if p.isNeededAsText(whole) {
		found.Message += " Do this inside its apply."
		return
	}
	found.Message += " Use Output." + remedy + "."
	if !p.isOutput(whole) && slices.ContainsFunc(p.r.Flow(whole).Escapes, p.needsText) {
		found.Message += " Its result is an Output too, so what is done with this text has to change as well."
		return
	}
	w := spell.NewWriter(p.r.Program, p.r.Source())
	edits := rewrite(w.Core("Output", whole))
	if imports, err := w.Edits(); edits != nil && err == nil {
		offer(found, "Use Output."+remedy, append(imports, edits...)...)
	}
}

// needsText reports whether a use of a string, or of what holds it, may not work on an Output.
func (p *pass) needsText(use eval.Use) bool {
	if _, isArgument := use.Node.Parent().(*syntax.Arg); isArgument {
		if call, ok := use.Node.Parent().Parent().(*syntax.Call); ok {
			f, _ := p.r.Value(call.Func).(eval.Core)
			first := syntax.Argument(call, 0, "") == use.Node
			return !strings.HasPrefix(f.Name, "Output.") && f.Name != "export" && f.Name != "ComponentResource.register_outputs" ||
				first && (f.Name == "export" || f.Name == "Output.format")
		}
	}
	return use.Kind != eval.UseTruth && use.Kind != eval.UseExported
}

func (p *pass) isResourceName(e syntax.Expr) bool {
	call, _ := e.Parent().Parent().(*syntax.Call)
	if call == nil || syntax.Argument(call, 0, "resource_name") != e {
		return false
	}
	callee := p.r.Callee(call)
	return callee != nil && (callee.Kind == eval.ResourceCall || callee.Kind == eval.GetCall)
}

// isNeededAsText reports whether another Output in place of e would be no better: e is printed or
// logged, or a method of it is called.
func (p *pass) isNeededAsText(e syntax.Expr) bool {
	if _, hasMethod := e.Parent().(*syntax.Attribute); hasMethod {
		return true
	}
	call, _ := e.Parent().Parent().(*syntax.Call)
	if call == nil {
		return false
	}
	switch f := p.r.Value(call.Func).(type) {
	case eval.External:
		return f.Name == "print" || strings.HasPrefix(f.Name, "logging.")
	case eval.Core:
		return eval.IsLog(f.Name)
	}
	return false
}

func (p *pass) checkFString(s *syntax.Str) {
	if slices.ContainsFunc(s.Parts, func(part syntax.StrPart) bool { return part.Tpl }) {
		return
	}
	operands := make([]syntax.Expr, len(s.Fields))
	for i, field := range s.Fields {
		operands[i] = field.Value
	}
	p.reportOutput(s, operands, "an f-string", "format", func(class string) []text.Edit { return p.fStringAsFormat(s, class) })
}

func (p *pass) checkOperator(e *syntax.Binary) {
	switch outer, _ := e.Parent().(*syntax.Binary); {
	case e.Op == "+" && (outer == nil || outer.Op != "+" || outer.Left != syntax.Expr(e)):
		terms := sumTerms(e)
		if slices.ContainsFunc(terms, p.isString) {
			p.reportOutput(e, terms, `"+"`, "concat", func(class string) []text.Edit { return p.asCall(e, class+".concat", p.sources(terms)) })
		}
	case e.Op == "%" && p.isText(e.Left):
		operands := []syntax.Expr{e.Right}
		if tuple, ok := e.Right.(*syntax.Seq); ok && tuple.Kind == syntax.Tuple {
			operands = tuple.Elems
		}
		p.reportOutput(e, p.interpolated(e), `"%"`, "format", func(class string) []text.Edit { return p.percentAsFormat(e, operands, class) })
	}
}

func (p *pass) checkAppend(stmt *syntax.AugAssign) {
	if strings.HasPrefix(stmt.Op, "+") && p.isString(stmt.Value) {
		p.reportOutput(stmt.Value, []syntax.Expr{stmt.Value}, `"+="`, "concat", func(class string) []text.Edit {
			target := p.tree.Text(stmt.Target)
			return p.asCall(stmt, target+" = "+class+".concat", append([]string{target}, p.sources([]syntax.Expr{stmt.Value})...))
		})
	}
}

func sumTerms(e syntax.Expr) []syntax.Expr {
	if sum, ok := e.(*syntax.Binary); ok && sum.Op == "+" {
		return append(sumTerms(sum.Left), sum.Right)
	}
	return []syntax.Expr{e}
}

func (p *pass) checkTextCall(call *syntax.Call) {
	first := syntax.Argument(call, 0, "obj")
	method, _ := call.Func.(*syntax.Attribute)
	switch callee, _ := p.r.Value(call.Func).(eval.External); {
	case callee.Name == "str" && first != nil:
		p.reportOutput(call, []syntax.Expr{first}, "str", "format", func(class string) []text.Edit {
			return p.asCall(call, class+".format", append([]string{`"{}"`}, p.sources([]syntax.Expr{first})...))
		})
	case callee.Name == "json.dumps" && first != nil && syntax.Argument(call, -1, "cls") == nil && !p.hasOwnDefault(call):
		leaves := p.leaves(first, 0)
		if len(leaves) == 1 && leaves[0] == first {
			p.checkPassedDocument(first)
		}
		p.reportOutput(call, leaves, "json.dumps", "json_dumps", func(class string) []text.Edit {
			return []text.Edit{replace(call.Func.Range(), class+".json_dumps")}
		})
	case method == nil || method.Attr.Text != "format" && method.Attr.Text != "join" || !p.isText(method.Value):
	case method.Attr.Text == "format":
		p.reportOutput(call, p.formatted(call, method.Value), "str.format", "format", func(class string) []text.Edit {
			return []text.Edit{insert(call.Start, class+".format("), replace(span(p.tree.Outer(method.Value).End, call.Lparen+1), ", ")}
		})
	case first != nil:
		p.checkJoin(call, method, first)
	}
}

// checkPassedDocument reports the argument of json.dumps if one caller, or another file, writes it with an Output inside.
func (p *pass) checkPassedDocument(document syntax.Expr) {
	for _, values := range p.r.Occasions(document) {
		if output := p.outputWithin(values, 0); output != nil && !isFallback(document) && !hasFallback(document) {
			found := p.report(document.Range(), "This holds an Output, whose value is not known yet, so json.dumps cannot use it. Use Output.json_dumps.")
			p.relate(found, output, "The Output is put in here.")
			return
		}
	}
}

// outputWithin returns an Output that a display has at any depth, and keeps, or nil.
func (p *pass) outputWithin(values []eval.Value, depth int) syntax.Expr {
	if len(values) != 1 || depth > maxLeafDepth {
		return nil
	}
	literal, _ := values[0].(eval.Literal)
	var parts []syntax.Expr
	switch display := literal.Expr.(type) {
	case *syntax.Seq:
		parts = display.Elems
	case *syntax.Dict:
		for _, item := range display.Items {
			if parts = append(parts, item.Value); item.Key == nil { // it may replace the entries before it
				parts = nil
			}
		}
	}
	for _, part := range parts {
		output := part
		if !p.isOutput(part) {
			output = p.outputWithin(p.r.Values(part), depth+1)
		}
		if output != nil && p.isOnlyReadFrom(literal.Expr) {
			return output
		}
	}
	return nil
}

// hasOwnDefault reports whether a call of json.dumps has a function of its own for what is no JSON.
func (p *pass) hasOwnDefault(call *syntax.Call) bool {
	f := syntax.Argument(call, -1, "default")
	return f != nil && p.r.Value(f) != eval.External{Name: "str"}
}

func (p *pass) checkJoin(call *syntax.Call, method *syntax.Attribute, parts syntax.Expr) {
	if p.r.IsDict(p.r.Value(parts)) {
		return // only its keys are joined
	}
	seq, _ := parts.(*syntax.Seq)
	if seq == nil || slices.ContainsFunc(seq.Elems, func(e syntax.Expr) bool { _, starred := e.(*syntax.Starred); return starred }) {
		p.reportOutput(call, p.leaves(parts, 0), "join", "from_input", func(class string) []text.Edit {
			if comp, ok := parts.(*syntax.Comp); ok && comp.Kind != syntax.List {
				return nil
			}
			return []text.Edit{replace(call.Span, class+".from_input("+p.tree.Text(parts)+").apply("+p.tree.Text(method)+")")}
		})
		return
	}
	p.reportOutput(call, seq.Elems, "join", "concat", func(class string) []text.Edit {
		var terms []string
		separator, isLiteral := p.r.StringValue(method.Value)
		for i, term := range p.sources(seq.Elems) {
			if i > 0 && (!isLiteral || separator != "") {
				terms = append(terms, p.tree.Text(method.Value))
			}
			terms = append(terms, term)
		}
		return p.asCall(call, class+".concat", terms)
	})
}

// isList reports whether e is certainly a list that the program writes.
func (p *pass) isList(e syntax.Expr) bool {
	return lists.All(present(p.r, e), func(v eval.Value) bool {
		literal, _ := v.(eval.Literal)
		switch literal.Expr.(type) {
		case *syntax.Seq, *syntax.Comp:
			return true
		}
		return false
	})
}

// maxLeafDepth ends the descent into a list that holds itself.
const maxLeafDepth = 16

// leaves returns the values in e, looking into its lists and dicts and into those of variables and helpers.
func (p *pass) leaves(e syntax.Expr, depth int) []syntax.Expr {
	inner := e
	if literal, ok := p.r.Value(e).(eval.Literal); ok && p.r.SourceOf(literal.Expr) == p.r.Source() && p.isCollection(literal) && p.isOnlyReadFrom(literal.Expr) {
		inner = literal.Expr
	}
	var parts []syntax.Expr
	switch inner := inner.(type) {
	case *syntax.Seq:
		parts = inner.Elems
	case *syntax.Comp:
		parts = []syntax.Expr{inner.Elem}
	case *syntax.IfExp:
		parts = []syntax.Expr{inner.Then, inner.Else}
	case *syntax.Binary:
		if inner.Op != "+" || !p.isList(inner.Left) && !p.isList(inner.Right) {
			return []syntax.Expr{e}
		}
		parts = []syntax.Expr{inner.Left, inner.Right}
	case *syntax.Dict:
		for i, item := range inner.Items {
			if item.Key != nil || i == len(inner.Items)-1 { // what follows a ** may replace its entries
				parts = append(parts, item.Value)
			}
		}
	case *syntax.Call:
		if p.r.Value(inner.Func) != (eval.External{Name: "dict"}) {
			return []syntax.Expr{e}
		}
		for i, arg := range inner.Args {
			if arg.Keyword.Text != "" || i == len(inner.Args)-1 {
				parts = append(parts, arg.Value)
			}
		}
	default:
		return []syntax.Expr{e}
	}
	var found []syntax.Expr
	for _, part := range parts {
		if depth < maxLeafDepth {
			found = append(found, p.leaves(part, depth+1)...)
		}
	}
	return found
}

func (p *pass) isCollection(v eval.Literal) bool {
	if sum, ok := v.Expr.(*syntax.Binary); ok {
		return p.isList(sum.Left) || p.isList(sum.Right)
	}
	return p.isList(v.Expr) || p.r.IsDict(v)
}

// isOnlyReadFrom reports whether nothing can replace the contents of the list or dict e.
func (p *pass) isOnlyReadFrom(e syntax.Expr) bool {
	return !slices.ContainsFunc(p.r.Flow(e).Escapes, func(use eval.Use) bool {
		call, _ := use.Node.Parent().Parent().(*syntax.Call)
		method, _ := use.Node.Parent().(*syntax.Attribute)
		joined := call != nil && method == nil && p.isText(receiver(call))
		return use.Kind != eval.UseRead && use.Kind != eval.UseTruth && !joined
	})
}

func receiver(call *syntax.Call) syntax.Expr {
	if method, ok := call.Func.(*syntax.Attribute); ok {
		return method.Value
	}
	return call.Func
}
