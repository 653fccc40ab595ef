package eval

import "github.com/infra-lsp/infra-lsp/internal/python/syntax"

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
