package refactor

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/preserve"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// What else the text of a name reaches. A rename changes all of that, and only a URN has an alias.

// checkReach returns why a change of the text would do more than change URNs, or nil.
func (n *Name) checkReach() error {
	if err := requireComplete(n.program, n.marking.Models); err != nil {
		return err
	}
	for _, m := range n.marking.Models {
		if problem := reachIn(m); problem != nil {
			return refuse(n.program, spell.Node(problem.At), "%s", problem.Message)
		}
	}
	for _, c := range n.marking.Steps {
		if misuse := n.misuse(c); misuse != "" && !n.isOnlyShown(c.Expr) {
			return refuse(n.program, c.Expr, "it is also %s", misuse)
		}
	}
	for _, a := range n.marking.Identities {
		if !n.isOnlyShown(a) {
			return refuse(n.program, a, "the program reads it back as %q", a.Attr.Text)
		}
	}
	for _, use := range n.marking.Escapes {
		if use.Kind == eval.UseExported {
			return refuse(n.program, use.Node, "a public name of an installable package leads to it, so other programs may depend on it")
		} else if !n.isOnlyShown(use.Node) {
			return refuse(n.program, use.Node, "it also reaches code that is not followed")
		}
	}
	return n.checkTransformations()
}

func reachIn(m *model.Program) *preserve.Problem {
	seen := map[*model.Value]bool{}
	for _, r := range m.Resources {
		what := preserve.Describe(withoutMarksIn(r))
		switch {
		case eval.IsMarked(r.Name) && r.Type != nil && r.Component:
			return preserve.Problemf(r.Made, "%s makes its children, and their inputs, from its name in code that is not followed", what)
		case eval.IsMarked(r.Token) && !r.Component:
			return preserve.Problemf(r.At, "the type of %s chooses its provider", what)
		case eval.IsMarked(r.Token) && eval.IsMarked(r.Name):
			return preserve.Problemf(r.At, "it is both the name and the type of %s", what)
		}
		for _, inputs := range []*model.Value{r.Inputs, r.Args} {
			if f := markedField(inputs, seen); f != nil && preserve.HasInputs(r) {
				return preserve.Problemf(firstPlace(f.KeyAt, r.Made), "it also reaches the input %q of %s", withoutMarks.Replace(f.Key), what)
			}
		}
		if holdsMark(r.ID, seen) {
			return preserve.Problemf(r.Made, "it is also in the ID by which %s is looked up", what)
		}
		for _, alias := range preserve.Aliases(r) {
			name := alias.Field("name")
			if holdsMark(alias, seen) && (name == nil || len(alias.Fields) > 1 || !inherits(r, name.Value)) {
				return preserve.Problemf(firstPlace(alias.At, r.Made), "it is also in an alias of %s; remove that once all stacks are updated", what)
			}
		}
		for _, options := range r.Options.Cases() {
			for _, f := range options.Fields {
				if f.Key != "aliases" && holdsMark(f.Value, seen) {
					return preserve.Problemf(r.Made, "it also reaches the option %q of %s", f.Key, what)
				}
			}
		}
	}
	for _, invoke := range m.Invokes {
		if holdsMark(invoke.Inputs, seen) {
			return preserve.Problemf(invoke.At, "it also reaches an argument of %s", invoke.Function.Name)
		}
	}
	for _, export := range m.Exports {
		if holdsMark(export.Name, seen) || holdsMark(export.Value, seen) {
			return preserve.Problemf(export.At, "it also reaches an output of the stack")
		}
	}
	return nil
}

func firstPlace(at, otherwise model.Location) model.Location {
	if at.Node != nil {
		return at
	}
	return otherwise
}

func withoutMarksIn(r *model.Resource) *model.Resource {
	plain := *r
	plain.Name = unmark(r.Name)
	return &plain
}

func markedField(object *model.Value, seen map[*model.Value]bool) *model.Field {
	for _, one := range object.Cases() {
		for _, f := range one.Fields {
			if withoutMarks.Replace(f.Key) != f.Key || holdsMark(f.Value, seen) {
				return f
			}
		}
	}
	return nil
}

func holdsMark(v *model.Value, seen map[*model.Value]bool) bool {
	if _, known := seen[v]; v != nil && !known {
		seen[v] = eval.IsMarked(v) || markedField(v, seen) != nil || holdsMark(v.Document, seen) ||
			slices.ContainsFunc(v.Items, func(item *model.Value) bool { return holdsMark(item, seen) })
	}
	return seen[v]
}

// misuse says what is done with a step other than handing it on or making another step of it, or returns "".
func (n *Name) misuse(c *eval.MarkFlowStep) string {
	e, isText := c.Expr, len(c.Texts) > 0
	lostIn := func(result syntax.Node, how string) string {
		if n.marking.FlowStep(result.(syntax.Expr)) == nil {
			return how
		}
		return ""
	}
	switch parent := e.Parent().(type) {
	case *syntax.Field:
		if c.Inside {
			return "formatted with the object that holds it"
		}
	case *syntax.Binary:
		return lostIn(parent, "used with \""+parent.Op+"\"")
	case *syntax.AugAssign:
		if isText {
			return "used with \"" + parent.Op + "=\""
		}
	case *syntax.Compare:
		return n.misuseInTest(c, parent)
	case *syntax.Subscript:
		if e == parent.Value && isText {
			return lostIn(parent, "cut into parts")
		}
		return n.misuseAsKey(parent.Value, parent.Index, syntax.IsTarget(parent))
	case *syntax.Attribute:
		if call, ok := parent.Parent().(*syntax.Call); ok && call.Func == syntax.Expr(parent) {
			return n.misuseInCall(c, call, nil)
		}
	case *syntax.Arg:
		if call, ok := parent.Parent().(*syntax.Call); ok {
			return n.misuseInCall(c, call, parent)
		}
	case *syntax.Match, *syntax.Case:
		return "matched against a pattern"
	case *syntax.For, *syntax.Clause, *syntax.Starred:
		if isText {
			return "cut into parts"
		}
	}
	return ""
}

func (n *Name) misuseInTest(c *eval.MarkFlowStep, test *syntax.Compare) string {
	switch op := test.Ops[0]; {
	case len(test.Ops) > 1:
	case op == "is" || op == "is not":
		return ""
	case (op == "in" || op == "not in") && n.isDict(test.Operands[1]):
		return n.misuseAsKey(test.Operands[1], test.Operands[0], false)
	case len(c.Texts) > 0 && n.isAliasGuard(test):
		return "tested by an alias from an earlier rename; remove that alias once all stacks are updated"
	}
	return "compared with something"
}

// isAliasGuard recognises the test in [Alias(...)] if name == "x" else [].
func (n *Name) isAliasGuard(test *syntax.Compare) bool {
	for arg := enclosing[*syntax.Arg](test); arg != nil; arg = enclosing[*syntax.Arg](arg) {
		if arg.Keyword.Text == "aliases" {
			return true
		}
	}
	return false
}

func (n *Name) values(e syntax.Expr) []eval.Value {
	return eval.WithoutNone(n.program.Resolver(n.program.SourceOf(e)).Values(e))
}

func (n *Name) isDict(e syntax.Expr) bool {
	r, values := n.program.Resolver(n.program.SourceOf(e)), n.values(e)
	return len(values) > 0 && !slices.ContainsFunc(values, func(v eval.Value) bool { return !r.IsDict(v) })
}

// misuseAsKey allows the text as a key of a dict of the program, as long as no other key can stand for it.
func (n *Name) misuseAsKey(dict, key syntax.Expr, stores bool) string {
	owner, used := n.marking.FlowStep(dict), n.marking.FlowStep(key)
	isKeyed := owner != nil && owner.Keyed
	switch {
	case used != nil && (!n.isDict(dict) || !isKeyed && !stores && n.isFilledElsewhere(dict, key)):
		return "used as a key"
	case isKeyed && (used == nil || used.Unmarked) && slices.ContainsFunc(n.values(key), n.mayBeOwnText):
		return "a key of a dict that is read with other keys"
	}
	return ""
}

// isFilledElsewhere reports whether a dict may have the text as a key that the literal has not put there.
func (n *Name) isFilledElsewhere(dict, key syntax.Expr) bool {
	for _, v := range n.values(dict) {
		if literal, _ := v.(eval.Literal).Expr.(*syntax.Dict); literal == nil || len(literal.Items) > 0 {
			return true
		}
	}
	// It starts empty, and counts as a cache if this key is stored in it.
	return !slices.ContainsFunc(n.marking.Steps, func(c *eval.MarkFlowStep) bool {
		store, ok := c.Expr.Parent().(*syntax.Subscript)
		return ok && syntax.IsTarget(store) && spell.Source(store.Value) == spell.Source(dict) && spell.Source(store.Index) == spell.Source(key)
	})
}

// mayBeOwnText is false only for the literal itself, and for a constant that differs from each marked string.
func (n *Name) mayBeOwnText(v eval.Value) bool {
	literal, _ := v.(eval.Literal)
	s, ok := literal.Expr.(*syntax.Str)
	if !ok || s == n.literal {
		return !ok
	}
	constant, known := n.program.SourceOf(s).Tree.StringValue(s)
	return !known && n.marking.FlowStep(s) == nil || slices.ContainsFunc(n.marking.Steps, func(c *eval.MarkFlowStep) bool {
		return slices.ContainsFunc(c.Texts, func(text *model.Value) bool { return unmark(text).Text == constant && known })
	})
}

var (
	// passingFunctions hand the text on as it is, or do nothing with it.
	passingFunctions = []string{
		"list", "tuple", "dict", "set", "iter", "next", "enumerate", "zip", "reversed", "isinstance", "bool", "hasattr", "getattr", "typing.cast",
		"copy.copy", "copy.deepcopy", "dataclasses.replace", "functools.partial", "types.SimpleNamespace", "itertools.chain", "itertools.product",
	}
	passingMethods = []string{"append", "extend", "insert", "add", "update", "items", "keys", "values", "copy", "apply", "__init__", "model_copy", "model_dump"}
	// coreCalls are judged by what arrives in the model.
	coreCalls = []string{
		"ComponentResource", "CustomResource", "ComponentResource.__init__", "CustomResource.__init__", "dynamic.Resource.__init__",
		"ComponentResource.register_outputs", "ResourceOptions", "ResourceOptions.merge", "Alias", "export",
	}
	splices = []string{"Output.concat", "Output.format", "Output.all", "Output.from_input", "Output.secret"}
)

// misuseInCall judges a step that is an argument of call, or with a nil arg the owner of its method.
func (n *Name) misuseInCall(c *eval.MarkFlowStep, call *syntax.Call, arg *syntax.Arg) string {
	callees, name := n.values(call.Func), syntax.LastName(call.Func)
	method, _ := call.Func.(*syntax.Attribute)
	result := n.marking.FlowStep(call)
	if method != nil && slices.Contains([]string{"get", "pop", "setdefault"}, name) && len(call.Args) > 0 && (n.isDict(method.Value) || arg == nil) && !slices.ContainsFunc(callees, isUserCode) {
		if arg != nil && arg != call.Args[0] {
			return ""
		}
		return n.misuseAsKey(method.Value, call.Args[0].Value, name == "setdefault")
	}
	if n.isOptionalArgument(call, arg) && !slices.ContainsFunc(callees, isUserCode) {
		return ""
	}
	passes := func(callee eval.Value) bool {
		switch callee := callee.(type) {
		case eval.UserFunc, eval.UserClass, eval.Getter:
			return true
		case eval.Member:
			_, isArgs := callee.Member.(*catalog.Object)
			return isArgs && result != nil || !isArgs && (arg == nil || slices.Contains([]string{"", "resource_name", "opts"}, arg.Keyword.Text))
		case eval.Core:
			return slices.Contains(coreCalls, callee.Name) || slices.Contains(splices, callee.Name) && result != nil
		case eval.External:
			if slices.Contains(passingFunctions, callee.Name) && (len(c.Texts) == 0 || name != "getattr" && name != "hasattr") {
				return true
			}
			if callee.Name == "len" && len(c.Texts) == 0 || callee.Name == "str" && !c.Inside && result != nil {
				return true
			}
		}
		switch {
		case method == nil:
			return false
		case arg == nil && len(c.Texts) > 0 || name == "format" && !c.Inside || name == "join" && !n.isImported(method.Value):
			return result != nil && len(result.Texts) > 0
		}
		return slices.Contains(passingMethods, name)
	}
	if len(callees) == 0 {
		callees = []eval.Value{eval.Unknown{}}
	}
	if !slices.ContainsFunc(callees, func(callee eval.Value) bool { return !passes(callee) }) {
		return ""
	}
	if arg == nil {
		return "used with its method " + name
	}
	return "passed to " + spell.Source(call.Func)
}

func isUserCode(v eval.Value) bool {
	switch v.(type) {
	case eval.UserFunc, eval.UserClass:
		return true
	}
	return false
}

// isOptionalArgument recognises the default in config.get("key", default), which is only handed back.
func (n *Name) isOptionalArgument(call *syntax.Call, arg *syntax.Arg) bool {
	return arg != nil && slices.Contains([]string{"get", "getenv"}, syntax.LastName(call.Func)) &&
		arg.Value == syntax.Argument(call, 1, "default") && n.marking.FlowStep(call) != nil
}

// isImported tells os.path.join from "-".join.
func (n *Name) isImported(e syntax.Expr) bool {
	return slices.ContainsFunc(n.values(e), func(v eval.Value) bool { _, is := v.(eval.External); return is })
}

// isOnlyShown reports whether e is part of a message for people: of a log, a print, an exception or an assertion.
func (n *Name) isOnlyShown(e syntax.Node) bool {
	// A lookup can fail, wherever its result goes.
	if e != nil {
		if item, ok := e.Parent().(*syntax.Subscript); ok && (item.Index == e || n.isDict(item.Value)) {
			return false
		}
	}
	for ; e != nil; e = e.Parent() {
		switch parent := e.Parent().(type) {
		case *syntax.Simple:
			return parent.Keyword == "raise" || parent.Keyword == "assert" && e != syntax.Node(parent.Values[0])
		case *syntax.ExprStmt:
			call, ok := e.(*syntax.Call)
			return ok && isLog(call) && !slices.ContainsFunc(n.values(call.Func), isUserCode)
		case syntax.Stmt:
			return false
		}
	}
	return false
}

func isLog(call *syntax.Call) bool {
	name := syntax.LastName(call.Func)
	return name == "print" && syntax.Argument(call, -1, "file") == nil ||
		slices.Contains([]string{"debug", "info", "warn", "warning", "error", "exception", "critical"}, name)
}
