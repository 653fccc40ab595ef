package lookup

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Paths is the properties that an option such as ignore_changes can name.
type Paths struct {
	Top catalog.Fields
	// Flat says that the option takes top-level names only.
	Flat bool
}

// PathsAt returns what e can name, if it is an element of the list passed to such an option.
func PathsAt(r *eval.Resolver, e syntax.Expr) (Paths, bool) {
	list, _ := e.Parent().(*syntax.Seq)
	if list == nil {
		return Paths{}, false
	}
	storage := list.Parent()
	for sum, ok := storage.(*syntax.Binary); ok; sum, ok = storage.(*syntax.Binary) {
		storage = sum.Parent()
	}
	arg, _ := storage.(*syntax.Arg)
	if arg == nil {
		return Paths{}, false
	}
	paths := Paths{Flat: arg.Keyword.Text == "additional_secret_outputs"}
	if !paths.Flat && !slices.Contains([]string{"ignore_changes", "replace_on_changes", "hide_diffs"}, arg.Keyword.Text) {
		return Paths{}, false
	}
	options, _ := arg.Parent().(*syntax.Call)
	if options == nil || r.Value(options.Func) != (eval.Core{Name: "ResourceOptions"}) {
		return Paths{}, false
	}
	for _, resource := range r.ResourcesWith(options) {
		if paths.Flat {
			paths.Top = paths.Top.With(resource.Outputs)
		} else {
			paths.Top = paths.Top.With(resource.Inputs)
		}
	}
	return paths, true
}

// Below returns the fields that can follow prefix, which is empty or a path that ends in a dot.
// It also returns prefix as the engine needs it: in wire names, and with an index after each list.
func (p Paths) Below(prefix string) (fields catalog.Fields, wire string) {
	fields = p.Top
	if prefix == "" {
		return fields, ""
	}
	if p.Flat {
		return nil, ""
	}
	for step := range strings.SplitSeq(strings.TrimSuffix(prefix, "."), ".") {
		name, _, indexed := strings.Cut(step, "[")
		f, ok := fields.ByKey(name)
		if !ok {
			return nil, ""
		}
		wire += f.Wire + step[len(name):]
		if !indexed && f.Type.Elem != nil {
			wire += "[*]"
		}
		fields, wire = catalog.FieldsOf(catalog.ObjectsIn(f.Type)...), wire+"."
	}
	return fields, wire
}
