package migrate

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Pydantic checks a field against its annotation. It cannot build a model that names an SDK's TypedDict, and
// it may rewrite the keys of a dict[str, Any]. Under "FooArgs | dict" both an object and a dict pass unchanged.

// widenField has the annotation of a model's field take c's dict. Other calls that fill the field need not convert.
func (pl *planner) widenField(c *candidate, flowStep eval.FlowStep) {
	what := describeStorage(flowStep.Storage)
	for _, annotation := range c.file.r.Annotations(flowStep.Storage) {
		mentions := c.file.r.TypeReferences(annotation)
		i := slices.IndexFunc(mentions, func(m eval.TypeReference) bool {
			return m.Value == eval.Member{Member: c.class} && m.Describes(flowStep.Path)
		})
		switch {
		case i >= 0 && mentions[i].Rivalled:
			c.block(blocked(Annotated, annotation, "pydantic may take a dict for another member of the union in %s", what).advise(adviceModel))
		case takesAnything(mentions, flowStep.Path):
		case i < 0 || mentions[i].Indirect || mentions[i].AlsoDict || c.isChecked():
			c.block(blocked(Annotated, annotation, "pydantic checks %s, and would not pass a dict on as it is", what).advise(adviceModel))
		case slices.ContainsFunc(c.file.heldAt(flowStep.Storage, flowStep.Path), c.file.r.IsDict):
			c.block(blocked(Annotated, annotation, "%s is also given a dict, which pydantic refuses today", what).advise("Pass an Args object there."))
		case !c.file.hasUnionOperator(annotation) || len(c.file.r.SourceOf(annotation).BindingAt("dict", annotation).Binds) > 0:
			c.block(blocked(Annotated, annotation, "pydantic checks %s, whose annotation must take a dict", what).advise("Annotate the field with Union[" + c.class.Name + ", dict]."))
		default:
			type key struct {
				annotation syntax.Expr
				name       text.Span
				*candidate
			}
			k, _ := pl.constraint(key{annotation, mentions[i].Expr.Range(), c}, "the annotation of "+what, c)
			pl.change(k, c, annotation, func(w *writer) { w.widen(mentions[i].Expr, "dict") })
		}
	}
}

// takesAnything reports whether an annotation leaves what lies at path unchecked, or asks only for a dict there.
func takesAnything(mentions []eval.TypeReference, path *eval.Step) bool {
	return slices.ContainsFunc(mentions, func(m eval.TypeReference) bool {
		name, _ := m.Value.(eval.External)
		above, here := m.Path.Shape(), path.Shape()
		if m.Indirect || m.Validated || !m.Path.Leads(path) {
			return false
		}
		if _, isGeneric := m.Expr.Parent().(*syntax.Subscript); isGeneric && m.Expr.Parent().(*syntax.Subscript).Value == m.Expr || m.Expr.Parent() == nil && name.Name != "typing.Any" {
			return false
		}
		return name.Name == "typing.Any" || name.Name == "object" || name.Name == "dict" || name.Name == "list" && len(above) < len(here)
	})
}

// hasUnionOperator reports whether "A | B" may be written in an annotation, which takes Python 3.10.
func (f *file) hasUnionOperator(annotation syntax.Expr) bool {
	_, usesIt := annotation.(*syntax.Binary)
	return usesIt || f.options.Python >= 10
}

// widen adds a member to the type that name stands for in an annotation, once.
func (w *writer) widen(name syntax.Expr, member string) {
	if !w.widened[name.Range()] {
		if w.widened == nil {
			w.widened = map[text.Span]bool{}
		}
		w.widened[name.Range()] = true
		w.insert(name.Range().End, " | "+member)
	}
}
