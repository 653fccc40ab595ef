package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// The rules about the __init__ of a resource class of the program.

// baseCall is the call with which an __init__ runs that of its base class.
type baseCall struct {
	*syntax.Call
	init *syntax.FuncDef
	// props and opts are the positions of those parameters among the arguments, or -1.
	props, opts int
}

// isResourceBase reports whether v is a class of the pulumi package whose __init__ takes two arguments, props and opts.
func isResourceBase(v eval.Value) bool {
	class, _ := v.(eval.Core)
	return slices.Contains([]string{"ComponentResource", "CustomResource", "dynamic.Resource"}, class.Name)
}

// baseCalls returns those of the file that have no stars, and whose target is certain.
func (p *pass) baseCalls() (calls []baseCall) {
	for _, call := range p.Calls {
		method, _ := call.Func.(*syntax.Attribute)
		if method == nil || method.Attr.Text != "__init__" || slices.ContainsFunc(call.Args, func(arg *syntax.Arg) bool { return arg.Stars > 0 }) {
			continue
		}
		init, _ := p.functionOf(call).(*syntax.FuncDef)
		if init == nil || syntax.ClassOf(init) == nil || !slices.ContainsFunc(p.r.Bases(syntax.ClassOf(init)), isResourceBase) {
			continue
		}
		self := 1
		if _, viaSuper := method.Value.(*syntax.Call); viaSuper {
			self = 0
		}
		switch target := p.r.Value(method).(type) {
		case eval.Core:
			if isResourceBase(eval.Core{Name: strings.TrimSuffix(target.Name, ".__init__")}) {
				calls = append(calls, baseCall{call, init, self + 2, self + 3})
			}
		case eval.UserFunc:
			if i := slices.IndexFunc(target.Params(), func(param *syntax.Param) bool { return param.Name.Text == "opts" }); i >= 0 {
				calls = append(calls, baseCall{call, init, -1, i})
			}
		}
	}
	return calls
}

// invalidComponents finds a child that is made before its parent is a resource, and wrong arguments for the base class.
func invalidComponents(p *pass) {
	for _, call := range p.baseCalls() {
		if call.props >= 0 {
			p.checkIdentity(call)
			p.checkProps(call)
		}
	}
	for _, call := range p.Calls {
		if len(call.Args) == 0 && p.r.Value(call.Func) == (eval.Core{Name: "ComponentResource.register_outputs"}) {
			offer(p.report(call.Span, "register_outputs needs a dict, so this call raises."), "Pass an empty one", insert(call.Rparen, "{}"))
		}
	}
	var constructors []syntax.Node
	for _, def := range p.r.Source().Functions() {
		if class := syntax.ClassOf(def); class != nil && def.Name.Text == "__init__" && p.r.IsComponent(class) {
			constructors = append(constructors, def)
		}
	}
	if len(constructors) == 0 {
		return
	}
	reported := map[syntax.Node]bool{}
	for _, m := range p.r.Models(p.r.Source()) {
		for _, child := range m.Resources {
			if child.EarlyParent == nil {
				continue
			}
			if init := p.r.Constructor(spell.Node(*child.EarlyParent).(*syntax.ClassDef)); init != nil && !reported[init] && slices.Contains(constructors, syntax.Node(init)) {
				reported[init] = p.reportEarlyChild(child, init)
			}
		}
	}
}

// reportEarlyChild marks the call in init that leads to child, and reports whether there is one.
func (p *pass) reportEarlyChild(child *model.Resource, init *syntax.FuncDef) bool {
	for _, at := range append(slices.Clip(child.Callers), child.At) {
		if n := spell.Node(at); n != nil && encloses(init, n) {
			f := p.report(at.Span, "This makes a child of %s, which has not called super().__init__ yet, so it raises. Call that first.", syntax.ClassOf(init).Name.Text)
			if made := spell.Node(child.At); made != n {
				p.relate(f, made, "The child is made here.")
			}
			return true
		}
	}
	return false
}

// checkIdentity finds super().__init__(name), which lacks the type that comes before the name.
func (p *pass) checkIdentity(call baseCall) {
	if syntax.Argument(call.Call, call.props-1, "name") == nil {
		p.report(call.Func.Range(), "This takes two arguments before \"props\", of which the second is the name, so the call raises.")
	}
}

func (p *pass) checkProps(call baseCall) {
	props := syntax.Argument(call.Call, call.props, "props")
	if props == nil {
		return
	}
	values := p.occasion(props, func(v eval.Value) bool { return p.otherThanMapping(v) != "" })
	if values == nil {
		return
	}
	f := p.report(props.Range(), "The argument \"props\" must be a mapping, and this is %s, so the call raises.", p.otherThanMapping(values[0]))
	if isOptions(values[0]) {
		p.offerAsOptions(f, call)
	} else if _, ok := values[0].(eval.UserInstance); ok {
		f.Message += " Pass None, or a dict of its fields."
	}
}

func isOptions(v eval.Value) bool {
	instance, _ := v.(eval.CoreInstance)
	return instance.Name == "ResourceOptions"
}

// offerAsOptions adds the fix for options that stand in the place of props.
func (p *pass) offerAsOptions(f *finding.Finding, call baseCall) {
	if syntax.Argument(call.Call, call.opts, "opts") == nil && call.Args[call.props].Position() == call.props {
		offer(f, "Pass it as opts", insert(call.Args[call.props].Start, "opts="))
	}
}

// otherThanMapping says what v is if Resource.__init__ certainly refuses it as props, and else returns "".
func (p *pass) otherThanMapping(v eval.Value) string {
	switch v := v.(type) {
	case eval.CoreInstance:
		return "a " + v.Name
	case eval.AnyOutput:
		return "an Output"
	case eval.Literal:
		if _, isText := v.Expr.(*syntax.Str); isText {
			return "a string"
		} else if seq, ok := v.Expr.(*syntax.Seq); ok {
			return map[syntax.SeqKind]string{syntax.List: "a list", syntax.Tuple: "a tuple", syntax.Set: "a set"}[seq.Kind]
		}
	case eval.UserInstance:
		if p.isPlainClass(v.Def, "pydantic.BaseModel", "typing.NamedTuple") {
			return "an instance of " + v.Def.Name.Text
		}
	}
	return ""
}

// isPlainClass reports whether def has only what its class statements give it, and the named bases.
func (p *pass) isPlainClass(def *syntax.ClassDef, bases ...string) bool {
	return lists.All(p.r.Bases(def), func(base eval.Value) bool {
		switch base := base.(type) {
		case eval.UserClass:
			return !slices.ContainsFunc(base.Def.Decorators, func(d syntax.Expr) bool {
				if call, ok := d.(*syntax.Call); ok {
					d = call.Func
				}
				return !slices.Contains([]string{"dataclass", "define", "frozen", "final"}, syntax.LastName(d))
			})
		case eval.External:
			return slices.Contains(bases, base.Name) || slices.Contains([]string{"object", "abc.ABC", "typing.Generic"}, base.Name)
		case eval.Core:
			return slices.Contains(bases, base.Name)
		}
		return false
	})
}

// droppedOptions finds a constructor that takes options, and gives none to its base class.
func droppedOptions(p *pass) {
	for _, call := range p.baseCalls() {
		param := spell.OptionsParam(p.r.Program, call.init)
		if param == nil {
			continue
		}
		reads := p.r.Source().Binding(param).Reads
		given := syntax.Argument(call.Call, call.opts, "opts")
		if given != nil && (len(reads) > 0 && !syntax.IsNone(given) || p.r.Source().Binding(param).Exposed) {
			continue
		}
		isGiven := slices.ContainsFunc(p.r.Held(eval.Storage{Kind: eval.Variable, Node: param, Name: param.Name.Text}), isOptions)
		class := syntax.ClassOf(call.init).Name.Text
		if props, _ := syntax.Argument(call.Call, call.props, "").(*syntax.Name); props != nil && slices.Contains(reads, props) {
			if p.occasion(props, isOptions) == nil { // else it is an invalid-component
				p.offerAsOptions(p.report(props.Span, "This is the place of \"props\", so %s raises as soon as it is given options.", class), call)
			}
			continue
		}
		f := p.report(call.Func.Range(), "%s does not pass %q on, so its parent, providers, dependencies and protection are lost.", class, param.Name.Text)
		if len(reads) > 0 {
			f.Message = class + " does not pass " + quoted(param.Name.Text) + " on, so they do not apply to it or to the children that it is the parent of."
		}
		// With no options in sight nothing is lost yet, and a constructor that reads them may hand them on in its own way.
		if !isGiven || len(reads) > 0 {
			f.Severity = finding.Information
		}
		f.Message += " If it is deployed already, a new parent needs an alias."
	}
}
