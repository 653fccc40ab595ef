package eval

import "github.com/infra-lsp/infra-lsp/internal/python/syntax"

// passToLibrary knows the builtins and the few standard functions that programs pass lists and dicts through.
func (w *walk) passToLibrary(name string, call *syntax.Call, arg *syntax.Arg, s state) bool {
	e, index := arg.Value, argIndex(arg)
	switch name {
	case "len":
		w.shallow(UseRead, e, s)
	case "bool":
		w.shallow(UseTruth, e, s)
	case "isinstance", "issubclass", "super":
		if index == 1 && s.path.is(InList) { // a tuple of classes
			s = s.out()
		}
		w.shallow(UseTypeTest, e, s)
	case "hasattr":
		w.shallow(UseTypeTest, e, s)
	case "type":
		if name, _ := call.Parent().(*syntax.Attribute); name == nil || name.Attr.Text != "__name__" {
			return false
		}
		w.shallow(UseTypeTest, e, s)
	case "print", "str", "repr", "json.dumps":
		w.use(UseRead, e)
	case "dict":
		return w.passToDict(call, arg, s)
	case "typing.cast":
		if index == 0 {
			w.use(UseTypeTest, e)
		} else {
			w.push(call, s)
		}
	case "copy.copy", "copy.deepcopy":
		w.push(call, s)
	case "dataclasses.field":
		if arg.Keyword.Text != "default_factory" {
			return false
		}
		w.own(UseFactory, e, s)
	case "collections.defaultdict":
		// The name list or dict stands for the containers that it makes; see autoCreated.
		if w.autoCreated(call) != e {
			return false
		}
		w.push(call, w.into(*anyEntry, s))
	default:
		return w.passToIterator(name, call, arg, s)
	}
	return true
}

// passToIterator follows the value through the functions that make one iterable of others.
func (w *walk) passToIterator(name string, call *syntax.Call, arg *syntax.Arg, s state) bool {
	index := argIndex(arg)
	flattens := index == 0 && (name == "sum" || name == "itertools.chain.from_iterable") || arg.Stars == 1 && name == "itertools.chain"
	switch {
	case name == "map" && index == 0 && len(call.Args) == 2:
		w.own(UseMapper, arg.Value, s)
	case !IsIterator(name) && name != "sum" || index < 0 && !flattens || index == 0 && (name == "map" || name == "filter"):
		return false
	case !s.path.is(InList):
		w.iterated(arg.Value, s)
	case flattens:
		if !s.path.Next.is(InList) {
			return false
		}
		w.push(call, w.reordered(s.out()))
	case name == "enumerate":
		w.push(call, w.inPairs(1, s.out()))
	case name == "zip":
		w.push(call, w.inPairs(index, s.out()))
	case name == "map":
		return len(call.Args) == 2 && w.passToCallback(call.Args[0].Value, s.out())
	default:
		w.push(call, w.reordered(s))
		return w.passToSorter(name, call, s.out())
	}
	return true
}

// passToSorter hands an element to the function that filter or sorted looks at it with.
func (w *walk) passToSorter(name string, call *syntax.Call, s state) bool {
	switch name {
	case "filter":
		if test := call.Args[0].Value; !IsNone(test) {
			return w.passToCallback(test, s)
		}
		w.shallow(UseTruth, call, s)
	case "sorted":
		if key := Argument(call, -1, "key"); key != nil {
			return w.passToCallback(key, s)
		}
	}
	return true
}

// IsIterator reports whether a library function gives a new iterable with elements from its arguments.
func IsIterator(name string) bool {
	switch name {
	case "list", "tuple", "sorted", "reversed", "enumerate", "zip", "map", "filter", "itertools.chain", "itertools.chain.from_iterable":
		return true
	}
	return false
}

// autoCreated returns the name list or dict in defaultdict(list), or nil.
func (r *Resolver) autoCreated(call *syntax.Call) syntax.Expr {
	if len(call.Args) == 1 && r.Value(call.Func) == (External{"collections.defaultdict"}) {
		if f := r.Value(call.Args[0].Value); f == (External{"list"}) || f == (External{"dict"}) {
			return call.Args[0].Value
		}
	}
	return nil
}

// passToDict follows an argument of dict(...) or of a TypedDict.
func (w *walk) passToDict(call *syntax.Call, arg *syntax.Arg, s state) bool {
	switch {
	case arg.Keyword.Text != "":
		w.push(call, w.into(Step{Kind: InDict, Key: arg.Keyword.Text, Known: true}, s))
	case arg.Stars != 1 && (s.path == nil || s.path.is(InDict)):
		w.merge(call, arg.Value, s)
	default:
		return false
	}
	return true
}
