package refactor

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// checkTransformations refuses where a callback that gets the resources may make inputs from the text, or drop the alias.
func (n *Name) checkTransformations() error {
	unsafe := []string{"name", "resource"}
	if n.IsToken() {
		unsafe = []string{"type_", "resource"}
	}
	return checkTransformations(n.program, n.marking.Models, n.resources, unsafe...)
}

// checkTransformations looks at every transformation in a program, if any applies to one of resources. None
// may read the unsafe attributes of its argument, or hand back options of its own.
func checkTransformations(p *eval.Program, models []*model.Program, resources []*model.Resource, unsafe ...string) error {
	for _, m := range models {
		own := slices.DeleteFunc(slices.Clone(resources), func(r *model.Resource) bool { return !slices.Contains(m.Resources, r) })
		if len(own) == 0 {
			continue
		}
		if err := checkTransformationsIn(p, p.Loaded(m.Entry), own, unsafe); err != nil {
			return err
		}
	}
	return nil
}

func checkTransformationsIn(p *eval.Program, sources []*index.Source, resources []*model.Resource, unsafe []string) error {
	registered := slices.ContainsFunc(sources, func(s *index.Source) bool {
		return strings.Contains(s.Tree.Source, "register_resource_transform") || strings.Contains(s.Tree.Source, "register_stack_transform(")
	})
	i := slices.IndexFunc(resources, func(r *model.Resource) bool { return registered || r.Transformed || hasTransforms(r) })
	if i < 0 {
		return nil
	}
	found := false
	for _, s := range sources {
		var err error
		syntax.Inspect(s.Tree, func(def syntax.Node) bool {
			reads := transformationReads(s, def)
			found = found || reads != nil
			keepsOptions := !makesResult(def)
			for _, read := range reads {
				a, ok := read.Parent().(*syntax.Attribute)
				if !ok && unsafe != nil || ok && slices.Contains(unsafe, a.Attr.Text) {
					err = refuse(p, read, "a transformation may make inputs from it")
				}
				keepsOptions = keepsOptions || !ok || a.Attr.Text == "opts"
			}
			if err == nil && reads != nil && !keepsOptions {
				err = refuse(p, def, "a transformation replaces the options, and would drop the alias")
			}
			return err == nil
		})
		if err != nil {
			return err
		}
	}
	if !found {
		at, _ := resources[i].Made.Node.(syntax.Node)
		return refuse(p, at, "a transformation that is not followed gets the resource")
	}
	return nil
}

func hasTransforms(r *model.Resource) bool {
	for depth := 0; r != nil && depth < maxDepth; r, depth = urn.Parent(r), depth+1 {
		if len(r.Options.Option("transforms").Values) > 0 {
			return true
		}
	}
	return false
}

// maxDepth bounds a walk up the parents, which a loop can tie into a ring.
const maxDepth = 64

// transformationReads returns where def reads its argument if it looks like a transformation, and else nil.
func transformationReads(s *index.Source, def syntax.Node) []*syntax.Name {
	for _, param := range syntax.ParamsOf(def) {
		reads := s.Binding(param).Reads
		if param.Annotation != nil && strings.Contains(s.Tree.Text(param.Annotation), "ResourceTransform") && strings.HasSuffix(syntax.LastName(param.Annotation), "Args") ||
			slices.ContainsFunc(reads, func(read *syntax.Name) bool {
				a, ok := read.Parent().(*syntax.Attribute)
				return ok && (a.Attr.Text == "props" || a.Attr.Text == "type_" || a.Attr.Text == "opts" && makesResult(def)) && param.Name.Text != "self"
			}) {
			return append([]*syntax.Name{}, reads...)
		}
	}
	return nil
}

// makesResult reports whether def is a function that calls ResourceTransformationResult or ResourceTransformResult.
func makesResult(def syntax.Node) (makes bool) {
	if len(syntax.ParamsOf(def)) > 0 {
		syntax.Inspect(def, func(n syntax.Node) bool {
			call, ok := n.(*syntax.Call)
			makes = makes || ok && strings.HasPrefix(syntax.LastName(call.Func), "ResourceTransform")
			return !makes
		})
	}
	return makes
}
