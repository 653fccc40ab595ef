package eval

import "github.com/infra-lsp/infra-lsp/internal/catalog"

// The props of a component are sent like the inputs of an SDK's resource that declares no types.

var (
	propsCallee = &Callee{Kind: PropsCall}
	anyProps    = &catalog.Property{Name: "props", Wire: "props", Type: catalog.Any}
)

// sendProps notes that c, the __init__ of ComponentResource, sends a dict with its keys as they are written.
// It reports false if that is not certain.
func (ev *evaluator) sendProps(c call, props item) bool {
	self, isOne := only[*object](c.arg(0, ""))
	dict, isDict := only[*object](WithoutNone(props.vals))
	if !isOne || !isDict || dict.kind != dictKind || c.node() == nil || props.arg == nil || ev.mayTranslateKeys(self) {
		return false
	}
	if !ev.silent && ev.floor == 0 {
		ev.sdkCalls = append(ev.sdkCalls, &sdkCall{root: c.node(), callee: propsCallee, props: props})
	}
	return true
}

func (ev *evaluator) mayTranslateKeys(self *object) bool {
	const hook = "translate_input_property"
	if ev.isOpen(self) || len(ev.lookup(self, hook).vals) > 0 {
		return true
	}
	if self.class == nil {
		return false
	}
	overriding, _ := ev.ownAttribute(self.class, 0, hook)
	return self.class.foreign != nil || ev.isOpen(self.class.object) || len(overriding.vals) > 0
}
