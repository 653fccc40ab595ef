package service

import (
	"cmp"
	"errors"

	"github.com/infra-lsp/infra-lsp/internal/impact"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/urn"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// variableOf returns what a program in either language calls a resource, besides its name in the stack, or "".
func variableOf(r *model.Resource) string {
	if yamlprogram.Has(r.Made) {
		return yamlprogram.KeyOfResource(r)
	}
	return spell.VariableOf(r)
}

// yamlAlias is aliasFor in the file of a YAML program.
func (c *comparer) yamlAlias(f *ImpactFinding, file *workspace.File) (*Change, error) {
	first := f.causes[0]
	old, move := first.Old, first.Move
	var was yamlprogram.Former
	if move.Name {
		if was.Name, _ = old.Name.Constant(); was.Name == "" {
			return nil, errors.New("its old name is not known")
		}
	}
	if move.Type {
		was.Type = urn.Of(old).Type.String()
	}
	if move.Parent {
		was.Parent, was.NoParent = move.FormerParent, urn.Parent(old) == nil
	}
	edits, err := file.YAML().AliasEdits(yamlprogram.KeyOfResource(first.New), was)
	if err == nil {
		change := &Change{File: file, Edits: edits}
		if left, harmless := c.try(f, change); harmless && left < len(f.causes) {
			return change, nil
		}
	}
	return nil, cmp.Or(err, errors.New("none that can be written there is seen to keep the resource"))
}

// deployYAML returns what a YAML program would do in a stack if its file had another text.
func deployYAML(file *workspace.File, edited string, in model.Deployment) impact.Version {
	source := file.YAML().Source
	source.Text, source.Deployment = edited, &in
	p := yamlprogram.Read(source)
	return impact.Version{Deployment: in, Outcome: model.Outcome{Program: p.Model, Raises: !p.IsComplete()}}
}
