package spell

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Alias has the arguments of a pulumi.Alias, as Python expressions. An empty one is left out.
type Alias struct{ Name, Type, Parent, Stack, Project string }

// Alias spells a at n.
func (w *Writer) Alias(a Alias, n syntax.Node) string {
	var keywords []string
	for _, k := range [][2]string{{"name", a.Name}, {"type_", a.Type}, {"parent", a.Parent}, {"stack", a.Stack}, {"project", a.Project}} {
		if k[1] != "" {
			keywords = append(keywords, k[0]+"="+k[1])
		}
	}
	return w.Core("Alias", n) + "(" + strings.Join(keywords, ", ") + ")"
}

// NoParent spells, at n, the parent of a resource that has none.
func (w *Writer) NoParent(n syntax.Node) string { return w.Core("ROOT_STACK_RESOURCE", n) }

// String spells v at n, if it is a string whose only unknown parts are the names of the stack, the
// project and the organization. Otherwise it returns "".
func (w *Writer) String(v *model.Value, n syntax.Node) string {
	quote := QuoteIn(n)
	if known, ok := v.Constant(); ok {
		return syntax.Quote(known, quote)
	}
	if v == nil || v.Kind != model.String || len(v.Parts) == 0 || slices.ContainsFunc(v.Parts, func(part model.Part) bool {
		return !part.Known && !slices.Contains([]string{"stack", "project", "organization"}, part.Symbol)
	}) {
		return ""
	}
	var b strings.Builder
	for _, part := range v.Parts {
		if part.Known {
			b.WriteString(InFormat(part.Text, quote))
		} else {
			b.WriteString("{" + w.Core("get_"+part.Symbol, n) + "()}")
		}
	}
	return "f" + string(quote) + b.String() + string(quote)
}

// InFormat returns value as it is written inside an f-string.
func InFormat(value string, quote byte) string {
	quoted := syntax.Quote(value, quote)
	return strings.NewReplacer("{", "{{", "}", "}}").Replace(quoted[1 : len(quoted)-1])
}

// Former is what a resource was in an earlier version of its program.
type Former struct {
	// Resource is from the model of that version.
	Resource *model.Resource
	// Name, Type and Parent say what has changed since.
	Name, Type, Parent bool
	// NowParent is the former parent as it is in the present model, or nil if there was none or it is gone.
	NowParent *model.Resource
}

// AliasEdit is one way to give a resource an alias.
type AliasEdit struct {
	Path  string
	Edits []text.Edit
}

// AliasEdits returns the ways to give r, a resource of p, the alias of what it was, the plainest first. One call
// may make many resources, and an old expression may have a new meaning, so the caller evaluates the edited
// program to choose. The error says why there is no way.
func AliasEdits(p *eval.Program, r *model.Resource, was Former) (ways []AliasEdit, err error) {
	slots := []func(*eval.Program, *model.Resource) (Slot, error){InstanceSlot, BaseSlot}
	if was.Type && !was.Name && !was.Parent {
		slices.Reverse(slots)
	}
	for _, guarded := range []bool{false, true} {
		for _, find := range slots {
			slot, noSlot := find(p, r)
			if err = cmp.Or(err, noSlot); noSlot != nil {
				continue
			}
			for _, name := range append(formerNames(was, r, slot), nil) {
				way, unspelled := aliasEdit(p, r, slot, was, name, guarded)
				if name == nil {
					err = cmp.Or(err, unspelled)
				}
				if unspelled == nil && !slices.ContainsFunc(ways, func(other AliasEdit) bool { return other.Path == way.Path && slices.Equal(other.Edits, way.Edits) }) {
					ways = append(ways, way)
				}
			}
		}
	}
	if ways != nil {
		return ways, nil
	}
	return nil, err
}

// aliasEdit spells the old name as an expression of the old program, or by its value if that is nil. A guarded alias applies
// only where the name is that of r.
func aliasEdit(p *eval.Program, r *model.Resource, slot Slot, was Former, oldName syntax.Expr, guarded bool) (AliasEdit, error) {
	source, old := p.SourceOf(slot.Call), was.Resource
	w := NewWriter(p, source)
	var a Alias
	if was.Name {
		if oldName != nil {
			a.Name = w.repeated(oldName, slot)
		} else {
			a.Name = w.String(old.Name, slot.Call)
		}
	}
	if was.Type {
		a.Type = w.String(tokenOf(old), slot.Call)
	}
	if was.Parent {
		a.Parent = w.formerParent(was, slot.Call)
	}
	if was.Name && a.Name == "" || was.Type && a.Type == "" || was.Parent && a.Parent == "" {
		return AliasEdit{}, errors.New("its old name, type or parent cannot be written there")
	}
	o := Options{Aliases: []string{w.Alias(a, slot.Call)}}
	if guarded {
		name := w.String(r.Name, slot.Call)
		if slot.Name == nil || name == "" || !IsRepeatable(w.r, slot.Name) {
			return AliasEdit{}, errors.New("it cannot be told from the other resources that the call makes")
		}
		o.When = Operand(slot.Name) + " == " + name
	}
	w.AddOptions(slot, o)
	edits, err := w.Edits()
	return AliasEdit{source.Path, edits}, err
}

func tokenOf(r *model.Resource) *model.Value {
	if r.Type != nil && r.Token == nil {
		return &model.Value{Kind: model.String, Known: true, Text: r.Type.Token}
	}
	return r.Token
}

// formerNames returns the expressions that gave r its old name: the one that made the text, and the argument in the place
// where the slot has the name. Only the latter serves all the rounds of a loop over a list of names.
func formerNames(was Former, r *model.Resource, slot Slot) []syntax.Expr {
	old := was.Resource
	if !was.Name || old.Name == nil {
		return nil
	}
	names, at := []syntax.Expr{Expr(old.Name.At)}, old.Made
	if r.At.Node == any(slot.Call) {
		at = old.At
	}
	if call, ok := at.Node.(*syntax.Call); ok && slot.Name != nil {
		arg := slot.Name.Parent().(*syntax.Arg)
		names = append(names, syntax.Argument(call, arg.Position(), arg.Keyword.Text))
	}
	return slices.DeleteFunc(names, func(e syntax.Expr) bool { return e == nil })
}

// repeated returns an expression of the old program, if all its variables are still there at the slot, or "".
func (w *Writer) repeated(e syntax.Expr, slot Slot) string {
	if !IsRepeatable(nil, e) {
		return ""
	}
	inScope := true
	syntax.Inspect(e, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			inScope = inScope && slices.ContainsFunc(w.r.Source().BindingAt(name.Text, slot.Call).Binds, func(bind syntax.Node) bool {
				return bind.Range().End <= slot.Call.Start
			})
		}
		return inScope
	})
	if !inScope {
		return ""
	}
	return Source(e)
}

// formerParent spells the parent that a resource had: by its variable, or else by its old URN. It may return "".
func (w *Writer) formerParent(was Former, at *syntax.Call) string {
	parent := was.Resource.Parent
	if parent == nil {
		return w.NoParent(at)
	}
	if variable := w.Variable(was.NowParent, at); variable != "" {
		return variable
	}
	// Only the types of the parent and of its ancestors count.
	var types []string
	for ancestor := parent; ancestor != nil; ancestor = ancestor.Parent {
		token, known := tokenOf(ancestor).Constant()
		if !known {
			return ""
		}
		types = slices.Insert(types, 0, token)
	}
	name, known := parent.Name.Constant()
	if !known {
		name = "parent"
	}
	return w.String(&model.Value{Kind: model.String, Parts: []model.Part{
		{Text: "urn:pulumi:", Known: true}, {Symbol: "stack"}, {Text: "::", Known: true}, {Symbol: "project"},
		{Text: "::" + strings.Join(types, "$") + "::" + name, Known: true},
	}}, at)
}

// Variable returns what holds r by the time of the call at: self, or what r is assigned to. It may return "", and r may be nil.
func (w *Writer) Variable(r *model.Resource, at *syntax.Call) string {
	if r == nil {
		return ""
	}
	source := w.r.Source()
	if base := Node(r.At); base != nil && r.Made.Node != r.At.Node && r.At.Path == source.Path {
		if init, ok := source.ScopeOf(at).Frame.Node.(*syntax.FuncDef); ok && source.ScopeOf(base).Node == syntax.Node(init) &&
			len(init.Params) > 0 && base.Range().End <= at.Start {
			return init.Params[0].Name.Text
		}
	}
	made := Node(r.Made)
	if made == nil || r.Made.Path != source.Path {
		return ""
	}
	var target syntax.Expr
	switch stmt := made.Parent().(type) {
	case *syntax.Assign:
		target = stmt.Targets[0]
	case *syntax.AnnAssign:
		target = stmt.Target
	}
	switch target := target.(type) {
	case *syntax.Name:
		if binds := source.BindingAt(target.Text, at).Binds; len(binds) == 1 && binds[0] == syntax.Node(target) && syntax.AlwaysBefore(target, at) {
			return target.Text
		}
	case *syntax.Attribute:
		if isPath(target) && len(source.Stores(target.Attr.Text)) == 1 && source.ScopeOf(target) == source.ScopeOf(at) && syntax.AlwaysBefore(made.Parent(), at) {
			return source.Tree.Text(target)
		}
	}
	return ""
}
