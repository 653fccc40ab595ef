package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// A flow does not follow the tests that a value meets, nor the order of stores into a dict. This file
// recognises the dicts that only seem to reach an SDK, because the program builds others from them.

// isOtherEntry reports whether rec is an entry of one of the program's own tables, and is nothing like
// its type. A lookup with a computed key is taken to give every entry, although it may never give this one.
func (p *pass) isOtherEntry(rec *Record) bool {
	if p.r.Flow(rec.Node).Guessed && slices.ContainsFunc(rec.Fields, func(f Field) bool { return rec.isUnknown(f) && !rec.isTypo(f) }) {
		return true
	}
	item, _ := rec.Node.Parent().(*syntax.Item)
	if item == nil || rec.Places[0].Direct || len(p.r.Expected(item.Parent().(syntax.Expr))) > 0 {
		return false
	}
	return all(rec.Fields, func(f Field) bool { return rec.isUnknown(f) && nearestProperty(rec.Objects[0], f.Name) == nil })
}

// isTypo reports whether f is a letter or two away from a property of rec.
func (rec *Record) isTypo(f Field) bool {
	return slices.ContainsFunc(rec.Objects, func(o *catalog.Object) bool { return slices.ContainsFunc(o.Properties, f.misspells) })
}

// isShorthand reports whether the program reads the dict of rec by key where it sorts it out, as in
//
//	if isinstance(x, dict): ...        if x: x = {"enabled": x["on"]}        x = kwargs.pop("x")
//	if "on" in x: return {"enabled": x["on"]}        self.all = [{"enabled": x["on"]} for x in self.all]
func (p *pass) isShorthand(rec *Record) bool {
	flow := p.r.Flow(rec.Node)
	sorted := flow.Popped || slices.ContainsFunc(flow.Escapes, func(use eval.Use) bool { return use.Kind == eval.UseTypeTest })
	asked := slices.ContainsFunc(flow.Escapes, func(use eval.Use) bool { _, is := use.Node.Parent().(*syntax.Compare); return is })
	return slices.ContainsFunc(flow.Escapes, func(use eval.Use) bool {
		key, how := accessOf(use)
		if how != readsKey {
			return false
		}
		isOwnKey := slices.ContainsFunc(rec.Fields, func(f Field) bool { return rec.isUnknown(f) && p.isKey(key, f.Name) })
		return sorted || isOwnKey && (asked || isInChoice(use.Node)) || slices.ContainsFunc(flow.Carriers, func(c eval.Carrier) bool {
			return p.isSetBeside(c, use.Node) || isReturnedInstead(c, use.Node)
		})
	})
}

// isInChoice reports whether n is in code that can drop or replace a value: a branch, a comprehension,
// or a store into an attribute or an item.
func isInChoice(n syntax.Node) bool {
	for ; n != nil && !isDef(n); n = n.Parent() {
		switch n := n.(type) {
		case *syntax.If, *syntax.IfExp, *syntax.Match, *syntax.Comp:
			return true
		case *syntax.Assign:
			if _, isName := n.Targets[0].(*syntax.Name); !isName {
				return true
			}
		}
	}
	return false
}

// isReturnedInstead reports whether c is the result of a function, and n is in one of the values that
// the function chooses from.
func isReturnedInstead(c eval.Carrier, n syntax.Node) bool {
	for ; c.Kind == eval.Result && c.Path == nil && n != nil; n = n.Parent() {
		if ret, ok := n.(*syntax.Return); ok {
			_, underIf := ret.Parent().(*syntax.If)
			_, isChoice := ret.Value.(*syntax.IfExp)
			return (underIf || isChoice) && hasAncestor(ret, c.Node)
		}
	}
	return false
}

func hasAncestor(n, ancestor syntax.Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent()
	}
	return n != nil
}

// isSetBeside reports whether c is a variable that an if statement around n sets anew.
func (p *pass) isSetBeside(c eval.Carrier, n syntax.Node) bool {
	source := p.r.SourceOf(n)
	if c.Kind != eval.Variable || p.r.SourceOf(c.Node) != source {
		return false
	}
	return slices.ContainsFunc(source.Binding(c.Node).Binds, func(bind syntax.Node) bool {
		branch, ok := bind.Parent().Parent().(*syntax.If)
		return ok && bind != c.Node && branch.Covers(n.Range())
	})
}

// isWithdrawn reports whether e is written in an entry of a dict that the program takes out, or reads and replaces.
func (p *pass) isWithdrawn(e syntax.Node) bool { return p.isInEntry(e, p.withdraws) }

// isInEntry reports whether e is written, at any depth, under a key of a dict that passes the test.
func (p *pass) isInEntry(e syntax.Node, test func(dict syntax.Expr, key string) bool) bool {
	switch parent := e.Parent().(type) {
	case *syntax.Item:
		dict := parent.Parent().(*syntax.Dict)
		key, isText := p.r.StringValue(parent.Key)
		return isText && test(dict, key) || p.isInEntry(dict, test)
	case *syntax.Arg:
		call, _ := parent.Parent().(*syntax.Call)
		return call != nil && p.r.IsDict(eval.Literal{Expr: call}) && (test(call, parent.Keyword.Text) || p.isInEntry(call, test))
	case *syntax.Seq, *syntax.Comp, *syntax.IfExp:
		return p.isInEntry(parent, test)
	}
	return false
}

func (p *pass) withdraws(dict syntax.Expr, key string) bool {
	var read, stored bool
	for _, use := range p.r.Flow(dict).Escapes {
		index, how := accessOf(use)
		if !p.isKey(index, key) {
			continue
		}
		read, stored = read || how == readsKey, stored || how == storesKey
		if how == removesKey || read && stored {
			return true
		}
	}
	return false
}

// replaces reports whether the program gives key another value, in dict or in a copy of it:
//
//	d[key] = x        d.update(key=x)        {**d, key: x}        dict(d, key=x)        d | {key: x}
func (p *pass) replaces(dict syntax.Expr, key string) bool {
	return slices.ContainsFunc(p.r.Flow(dict).Escapes, func(use eval.Use) bool {
		if update := methodCall(use.Node, "update"); update != nil {
			return p.setsAfter(update, key, update.Lparen)
		}
		if index, how := accessOf(use); how == storesKey {
			return p.isKey(index, key)
		}
		switch parent := use.Node.Parent().(type) {
		case *syntax.Item, *syntax.Arg:
			merged := p.copyOf(use)
			return merged != nil && p.setsAfter(merged, key, parent.Range().End)
		case *syntax.Binary, *syntax.AugAssign:
			return p.setsAfter(parent, key, use.Node.Range().End)
		}
		return false
	})
}

// isAfterCopies reports whether the dict of rec is copied, or spread into a call, only before n changes it.
func (p *pass) isAfterCopies(n syntax.Node, rec *Record) bool {
	var copies []syntax.Node
	for _, place := range rec.Places {
		if place.Keywords {
			copies = append(copies, place.Arg)
		}
	}
	for _, use := range p.r.Flow(rec.Node).Escapes {
		if p.copyOf(use) != nil {
			copies = append(copies, use.Node)
		}
	}
	return all(copies, func(c syntax.Node) bool { return p.isLocal(c) && c.Range().End <= n.Range().Start && runsInOrder(c, n) })
}

// copyOf returns the {**d}, dict(d), d.copy() or d | other that a use of the dict d makes, or nil.
func (p *pass) copyOf(use eval.Use) syntax.Expr {
	switch parent := use.Node.Parent().(type) {
	case *syntax.Item, *syntax.Arg:
		if merged, _ := parent.Parent().(syntax.Expr); use.Kind == eval.UseRead && p.r.IsDict(eval.Literal{Expr: merged}) {
			return merged
		}
	case *syntax.Binary:
		if parent.Op == "|" {
			return parent
		}
	case *syntax.Attribute:
		if copied := methodCall(use.Node, "copy"); copied != nil {
			return copied
		}
	}
	return nil
}

// runsInOrder reports whether earlier is in no function or loop that could run it after later.
func runsInOrder(earlier, later syntax.Node) bool {
	for n := earlier; n != nil; n = n.Parent() {
		switch n.(type) {
		case *syntax.FuncDef, *syntax.Lambda:
			return hasAncestor(later, n)
		case *syntax.For, *syntax.While:
			if hasAncestor(later, n) {
				return false
			}
		}
	}
	return true
}

// methodCall returns the call receiver.name(...) that receiver is written in, or nil.
func methodCall(receiver syntax.Node, name string) *syntax.Call {
	method, _ := receiver.Parent().(*syntax.Attribute)
	if method == nil || method.Attr.Text != name {
		return nil
	}
	if call, ok := method.Parent().(*syntax.Call); ok && call.Func == syntax.Expr(method) {
		return call
	}
	return nil
}

// setsAfter reports whether n, or a dict that it takes in, can have key among its keys or keywords past offset.
func (p *pass) setsAfter(n syntax.Node, key string, offset int) (found bool) {
	syntax.Inspect(n, func(n syntax.Node) bool {
		if found || n.Range().Start < offset {
			return !found && n.Range().End > offset
		}
		switch n := n.(type) {
		case *syntax.Item:
			found = p.isKey(n.Key, key)
			return n.Key == nil
		case *syntax.Arg:
			found = n.Keyword.Text == key
			return n.Keyword.Text == ""
		case syntax.Expr:
			found = len(p.r.Within(p.r.Values(n), &eval.Step{Kind: eval.InDict, Key: key, Known: true})) > 0
			return false
		}
		return true
	})
	return found
}

func (p *pass) isKey(e syntax.Expr, key string) bool {
	text, isText := p.r.StringValue(e)
	return isText && text == key
}

// isPlaceholder reports whether rec is a {} that stands in until, or unless, there is a real value:
//
//	def f(x={})        x or {}        d.get(k, {})        x = {} before x = {"a": 1}        return {}
func (p *pass) isPlaceholder(rec *Record) bool {
	if len(rec.Fields) > 0 {
		return false
	}
	switch parent := rec.Node.Parent().(type) {
	case *syntax.BoolOp, *syntax.Param, *syntax.Lambda, *syntax.Return:
		return true
	case *syntax.Item: // in a table of the program's own
		return len(p.r.Expected(parent.Parent().(syntax.Expr))) == 0
	case *syntax.Arg:
		call, _ := parent.Parent().(*syntax.Call)
		return call != nil && len(p.r.Values(call)) > 1
	case *syntax.Assign, *syntax.AnnAssign:
		return slices.ContainsFunc(p.r.Flow(rec.Node).Carriers, func(c eval.Carrier) bool {
			return c.First && (c.Kind != eval.Variable || len(p.r.SourceOf(c.Node).Binding(c.Node).Binds) > 1)
		})
	}
	return false
}

// access is what a use of a dict does with one of its keys.
type access uint8

const (
	noKey      access = iota
	readsKey          // d[k], d.get(k)
	storesKey         // d[k] = x
	removesKey        // del d[k], d.pop(k)
)

func accessOf(use eval.Use) (key syntax.Expr, how access) {
	switch use.Kind {
	case eval.UseItem:
		item := use.Node.Parent().(*syntax.Subscript)
		if !eval.IsTarget(item) {
			return item.Index, readsKey
		}
		if _, deleted := item.Parent().(*syntax.Simple); deleted {
			return item.Index, removesKey
		}
		return item.Index, storesKey
	case eval.UseAttribute:
		if call := methodCall(use.Node, "get"); call != nil {
			return eval.Argument(call, 0, ""), readsKey
		}
		if call := methodCall(use.Node, "pop"); call != nil {
			return eval.Argument(call, 0, ""), removesKey
		}
	}
	return nil, noKey
}
