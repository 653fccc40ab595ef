package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// transformation is a place that registers callbacks which get a resource's inputs as the program
// wrote them. The newer transforms= callbacks get them as sent, and need no care.
type transformation struct {
	site syntax.Node
	// options is the ResourceOptions call that has them. It is nil when any resource may be seen.
	options *syntax.Call
	// callbacks is a list of functions or, with single, one function. It is nil when out of sight.
	callbacks syntax.Expr
	single    bool
}

// Transformer returns a place at which a transformation may read the input that place is in, or nil.
func (r *Resolver) Transformer(place Place) syntax.Node {
	if place.Callee.Kind == FunctionCall {
		return nil
	}
	for _, t := range r.transformationsOf(r.SourceOf(place.Root)) {
		if t.options != nil && !r.mayHaveOptions(place.Root, t.options) {
			continue
		}
		if reader := r.reader(t, place.Input.Name); reader != nil {
			return reader
		}
	}
	return nil
}

// transformationsOf returns the transformations in the files that can run together with s.
func (r *Resolver) transformationsOf(s *Source) []transformation {
	type question *Source
	return remember(r, question(s), []transformation(nil), func() []transformation {
		var found []transformation
		for _, file := range r.runningWith(s, "transformations", func(file *Source) bool { return len(r.transformationsIn(file)) > 0 }) {
			found = append(found, r.transformationsIn(file)...)
		}
		return found
	})
}

func (r *Resolver) transformationsIn(s *Source) []transformation {
	if !strings.Contains(s.Tree.Source, "transformation") {
		return nil
	}
	type question *Source
	return remember(r, question(s), []transformation(nil), func() []transformation {
		var found []transformation
		syntax.Inspect(s.Tree, func(n syntax.Node) bool {
			if t, ok := r.transformationAt(n); ok {
				found = append(found, t)
			}
			return true
		})
		return found
	})
}

func (r *Resolver) transformationAt(n syntax.Node) (t transformation, ok bool) {
	t.site = n
	switch n := n.(type) {
	case *syntax.Call:
		var callees []Value
		if name := methodName(n); name == "" || name == "register_stack_transformation" || Argument(n, -1, "transformations") != nil {
			callees = r.Values(n.Func)
		}
		if slices.Contains(callees, Value(Core{"runtime.register_stack_transformation"})) {
			t.callbacks, t.single = Argument(n, 0, "t"), true
			return t, true
		}
		if key, _ := r.StringValue(Argument(n, 0, "")); key == "transformations" && methodName(n) == "setdefault" {
			return t, true
		}
		t.options, t.callbacks = n, Argument(n, -1, "transformations")
		return t, t.callbacks != nil && slices.Contains(callees, Value(Core{"ResourceOptions"}))
	case *syntax.Attribute: // opts.transformations = [...], opts.transformations.append(f)
		if n.Attr.Text == "transformations" || n.Attr.Text == "_transformations" {
			return changedAt(n)
		}
	case *syntax.Subscript: // keywords["transformations"] = [...]
		if key, _ := r.StringValue(n.Index); key == "transformations" {
			return changedAt(n)
		}
	case *syntax.Item: // ResourceOptions(**{"transformations": [...]})
		key, _ := r.StringValue(n.Key)
		t.callbacks = n.Value
		return t, key == "transformations" && r.spreadIntoOptions(n.Parent().(syntax.Expr))
	case *syntax.Arg:
		call, _ := n.Parent().(*syntax.Call)
		t.callbacks = n.Value
		return t, n.Keyword.Text == "transformations" && call != nil && r.passesKeywordsOn(call)
	}
	return t, false
}

// changedAt returns a transformation if the list e is assigned to, or has a method called.
func changedAt(e syntax.Expr) (t transformation, ok bool) {
	t.site = e
	if assign, isAssigned := setter(e).(*syntax.Assign); isAssigned {
		t.callbacks = assign.Value
	}
	_, isMethod := e.Parent().(*syntax.Attribute)
	return t, IsTarget(e) || isMethod
}

// passesKeywordsOn reports whether call may hand its keywords to ResourceOptions as a dict.
func (r *Resolver) passesKeywordsOn(call *syntax.Call) bool {
	return slices.ContainsFunc(r.Values(call.Func), func(callee Value) bool {
		switch f := callee.(type) {
		case External:
			return f.Name != "dict" || r.spreadIntoOptions(call)
		case UserClass:
			init := r.Constructor(f.Def).Init
			return init != nil && takesAnyKeyword(init) || init == nil && r.class(f.Def).foreign != nil
		case UserFunc:
			return takesAnyKeyword(f.Def)
		case Unknown, preset:
			return true
		}
		return false
	})
}

func takesAnyKeyword(fn syntax.Node) bool {
	return slices.ContainsFunc(paramsOf(fn), func(p *syntax.Param) bool { return p.Kind == syntax.VarKeywords })
}

func (r *Resolver) spreadIntoOptions(dict syntax.Expr) bool {
	return slices.ContainsFunc(r.Flow(dict).Escapes, func(use Use) bool {
		arg, _ := use.Node.Parent().(*syntax.Arg)
		return arg != nil && arg.Stars == 2
	})
}

// reader returns a place where one of t's callbacks may read the input with this Python name.
func (r *Resolver) reader(t transformation, input string) syntax.Node {
	if t.callbacks == nil {
		return t.site
	}
	callbacks := r.Values(t.callbacks)
	if !t.single {
		callbacks = r.Elements(callbacks)
	}
	for _, callback := range callbacks {
		param := r.firstFreeParam(callback)
		if param == nil {
			return t.callbacks
		}
		if at := r.readerOf(param, input); at != nil {
			return at
		}
	}
	return nil
}

// firstFreeParam returns the parameter that a function of the program, or a partial of one, takes its
// next argument in. It is nil if that is out of sight.
func (r *Resolver) firstFreeParam(callback Value) *syntax.Param {
	taken := 0
	if p, isPreset := callback.(preset); isPreset && Argument(p.call, 0, "") != nil {
		for _, arg := range p.call.Args[1:] {
			if arg.Stars == 1 {
				return nil
			}
			taken = max(taken, argIndex(arg))
		}
		callback = r.Value(p.call.Args[0].Value)
	}
	f, _ := callback.(UserFunc)
	if params := f.Params(); taken < len(params) && (params[taken].Kind == syntax.Ordinary || params[taken].Kind == syntax.PositionalOnly) {
		return params[taken]
	}
	return nil
}

// readerOf follows the ResourceTransformationArgs in param to each use of its props.
func (r *Resolver) readerOf(param *syntax.Param, input string) syntax.Node {
	type question struct {
		*syntax.Param
		input string
	}
	type found struct{ at syntax.Node }
	return remember(r, question{param, input}, found{param}, func() found {
		args := r.newWalk(param)
		args.bind(param, state{})
		props := r.newWalk(param)
		for _, use := range args.run().Escapes {
			if use.Kind != UseAttribute {
				return found{use.Node}
			}
			if attribute := use.Node.Parent().(*syntax.Attribute); isDunder(attribute.Attr.Text) {
				return found{attribute}
			} else if attribute.Attr.Text == "props" && !isOverwritten(attribute) {
				props.push(attribute, props.into(Step{Kind: InDict, Key: input, Known: true}, state{}))
			}
		}
		flow := props.run()
		if props.surfaced != nil {
			return found{props.surfaced}
		}
		for _, use := range flow.Escapes {
			if use.Kind != UseReference || !isReturned(use.Node.Parent().Parent()) {
				return found{use.Node}
			}
		}
		if len(flow.Places) > 0 {
			return found{flow.Places[0].Root}
		}
		return found{}
	}).at
}

// isReturned reports whether n is what a function returns, so that the function does no more with it.
func isReturned(n syntax.Node) bool {
	switch p := n.Parent().(type) {
	case *syntax.Return, *syntax.Lambda:
		return true
	case *syntax.IfExp:
		return isReturned(p)
	}
	return false
}
