package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// kindOf returns what v is. Where only its type is known, as for an output, it goes by that; but not by
// what only an annotation says.
func kindOf(v *model.Value) model.Kind {
	if v.Kind != model.Unknown {
		return v.Kind
	}
	if v.Type == nil || v.At.Path == "" && v.Resource == nil {
		return model.Unknown
	}
	switch v.Type.Kind {
	case catalog.KindString:
		return model.String
	case catalog.KindInt, catalog.KindNumber:
		return model.Number
	case catalog.KindBool:
		return model.Bool
	case catalog.KindList:
		return model.List
	case catalog.KindMap, catalog.KindObject:
		return model.Object
	}
	return model.Unknown
}

var kindPhrases = map[model.Kind]string{
	model.Null: "None", model.Bool: "a boolean", model.Number: "a number", model.String: "a string", model.List: "a list",
	model.Object: "a dict", model.Reference: "a resource", model.Asset: "an asset", model.Opaque: "an object",
}

// describe names the type of v, which is no Choice, in a message.
func describe(v *model.Value) string {
	switch {
	case v.Output && v.Resource != nil && v.Property != "":
		return "the output " + quoted(v.Property) + " of " + className(v.Resource)
	case v.Output:
		return "an Output"
	case v.Kind == model.Unknown && v.Type != nil && v.Type.Name != "":
		return "an instance of " + v.Type.Name
	case v.Kind == model.Opaque && slices.Contains([]string{"function", "class", "module", "set"}, v.Class):
		return "a " + v.Class
	case v.Kind == model.Opaque && v.Class == "iterator":
		return "an iterator or a view"
	case v.Args != nil:
		return "an instance of " + v.Args.Name
	case v.Class != "":
		return "an instance of " + v.Class
	}
	return kindPhrases[kindOf(v)]
}

// className names the type of r in a message.
func className(r *model.Resource) string {
	if r.Type != nil {
		return r.Type.Name
	}
	if token, known := r.Token.Constant(); known {
		return token
	}
	if r.Component {
		return "the component"
	}
	return "the resource"
}

// walk calls visit for v and for each value within it that is not in seen, and adds them to seen. It goes
// into those for which visit returns true. v may be nil.
func walk(v *model.Value, seen map[*model.Value]bool, visit func(*model.Value) bool) {
	if v == nil || seen[v] {
		return
	}
	if seen[v] = true; !visit(v) {
		return
	}
	walk(v.Document, seen, visit)
	for _, item := range v.Items {
		walk(item, seen, visit)
	}
	for _, f := range v.Fields {
		walk(f.Value, seen, visit)
	}
}
