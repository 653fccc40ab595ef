package spell

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Syntax is Python's rules.Syntax.
type Syntax struct{}

// ItemAt knows the elements of a display that still has all of them and no others, and of a comprehension.
func (Syntax) ItemAt(list *model.Value, i int) model.Location {
	var item syntax.Expr
	switch n := list.At.Node.(type) {
	case *syntax.Seq:
		if len(n.Elems) == len(list.Items) && !list.Open && !isStarred(n.Elems[i]) {
			item = n.Elems[i]
		}
	case *syntax.Comp:
		item = n.Elem
	}
	// An element that makes a value of its own has been replaced, unless the item is that value.
	if item == nil || isDisplay(item) && list.Items[i].At.Node != any(item) {
		return model.Location{}
	}
	return model.Location{Path: list.At.Path, Span: item.Range(), Node: item}
}

func isStarred(e syntax.Expr) bool {
	_, is := e.(*syntax.Starred)
	return is
}

func isDisplay(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Dict, *syntax.Seq, *syntax.Comp, *syntax.Str, *syntax.Const:
		return true
	}
	return false
}

// SameLiteral holds for two items of a dict display, and for two keywords of a call.
func (Syntax) SameLiteral(a, b *model.Field) bool {
	first, second := EntryOf(a), EntryOf(b)
	return first != nil && second != nil && first != second && first.Parent() == second.Parent()
}

// IsAdded recognises d[key] = x, d.update(key=x), d.update({key: x}), d.setdefault(key, x) and d |= {key: x}.
func (Syntax) IsAdded(f *model.Field) bool {
	for n := Node(f.ValueAt); n != nil; n = n.Parent() {
		switch parent := n.Parent().(type) {
		case *syntax.Assign:
			_, isItem := parent.Targets[0].(*syntax.Subscript)
			return isItem && n == Node(f.ValueAt)
		case *syntax.AugAssign:
			return true
		case *syntax.Call:
			name := syntax.LastName(parent.Func)
			return name == "update" || name == "setdefault"
		case *syntax.Item:
			if n != Node(f.ValueAt) {
				return false
			}
		}
	}
	return false
}

// HasBareKeys holds for dict(key=x).
func (Syntax) HasBareKeys(object *model.Value) bool {
	_, isCall := object.At.Node.(*syntax.Call)
	return isCall
}

// IsMerged holds for all but a display or a call that spells out its own keys.
func (Syntax) IsMerged(o *rules.Object) bool {
	switch n := o.Value.At.Node.(type) {
	case *syntax.Dict:
		return slices.ContainsFunc(n.Items, func(item *syntax.Item) bool { return item.Key == nil })
	case *syntax.Call:
		return syntax.LastName(n.Func) == "copy" ||
			slices.ContainsFunc(n.Args, func(arg *syntax.Arg) bool { return arg.Stars != 0 || !o.Keywords && arg.Keyword.Text == "" })
	}
	return true
}

// unsendable has the functions of the standard library whose results programs most often forget to make text of.
var unsendable = map[string]string{
	"base64.b64encode": "bytes", "base64.urlsafe_b64encode": "bytes", "uuid.uuid4": "a UUID", "uuid.uuid5": "a UUID", "pathlib.Path": "a Path",
	"datetime.now": "a datetime", "datetime.utcnow": "a datetime", "date.today": "a date",
}

// Unsendable knows a bytes literal, and a call of one of those functions through its module or class.
func (Syntax) Unsendable(at model.Location) string {
	switch n := at.Node.(type) {
	case *syntax.Str:
		if n.Parts[0].Bytes {
			return "bytes"
		}
	case *syntax.Call:
		if callee, ok := n.Func.(*syntax.Attribute); ok {
			return unsendable[syntax.LastName(callee.Value)+"."+callee.Attr.Text]
		}
	}
	return ""
}
