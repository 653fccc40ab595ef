package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// sdkToken returns the type of an SDK's resource, which a hand-written class may compute from its inputs.
func (ev *evaluator) sdkToken(class *catalog.Resource, inputs []item, c call) set {
	if class.TokenFormat == "" {
		return str(class.Token, nil)
	}
	texts := []string{""}
	for piece := range strings.SplitSeq(class.TokenFormat, "}") {
		literal, key, hasField := strings.Cut(piece, "{")
		if texts = concatenated(texts, []string{literal}); !hasField {
			continue
		}
		var vals set
		if i := slices.IndexFunc(inputs, func(it item) bool { return it.keyed && it.key == key }); i >= 0 {
			vals = inputs[i].vals
		}
		texts = concatenated(texts, textsOf(vals))
	}
	return ev.strings(texts, c.expr())
}

// dynamicToken returns the type of a dynamic resource. The keywords of its own class statement give it, as in
// class Cert(Resource, module="acme", name="Cert"), and no subclass inherits them.
func (ev *evaluator) dynamicToken(selves set) set {
	self, ok := only[*object](selves)
	if !ok || self.class == nil || self.class.def == nil {
		return someString
	}
	module, name := "", "Resource"
	for _, base := range self.class.def.Bases {
		if base.Keyword.Text == "" {
			continue
		}
		literal, ok := base.Value.(*syntax.Str)
		if !ok {
			return someString
		}
		value, known := ev.fileAt(literal).source.Tree.StringValue(literal)
		switch {
		case !known:
			return someString
		case base.Keyword.Text == "module" && value != "":
			module = "/" + value
		case base.Keyword.Text == "name":
			name = value
		}
	}
	return str("pulumi-python:dynamic"+module+":"+name, nil)
}
