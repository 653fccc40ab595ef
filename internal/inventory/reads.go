package inventory

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
)

// Read is what a program takes from one project of the repository, or from one stack of no such project.
type Read struct {
	// Project is its name, and Path that of its Pulumi.yaml. Both are empty for a stack of no known project.
	Project, Path   string
	Stacks, Outputs []string
}

// Source returns the name of the project, or else that of the stack.
func (r *Read) Source() string {
	if r.Path != "" {
		return r.Project
	}
	return r.Stacks[0]
}

// ReadsOf returns what m reads when the project from runs it. from may be nil.
func ReadsOf(m *model.Program, repository *outputs.Repository, from *outputs.Project) []*Read {
	type key struct {
		project *outputs.Project
		stack   string
	}
	reads, byKey, byStack := []*Read{}, map[key]*Read{}, map[*model.Value][]*Read{}
	sources := func(name *model.Value) (found []*Read) {
		for _, one := range name.Cases() {
			stacks := spellings(one)
			if stacks == nil {
				continue
			}
			for _, t := range repository.Resolve(one, from) {
				k, read := key{stack: stacks[0]}, &Read{}
				if t.Project != nil {
					k, read = key{project: t.Project}, &Read{Project: t.Project.Name, Path: t.Project.File}
				}
				if byKey[k] == nil {
					reads, byKey[k] = append(reads, read), read
				}
				found, byKey[k].Stacks = append(found, byKey[k]), append(byKey[k].Stacks, stacks[0])
			}
		}
		return found
	}
	for _, read := range m.References {
		// Of a read from a reference that is not known, not even the pattern of the stack is.
		if read.Unreached || read.Name != nil && (read.Within == nil || read.IsKey()) {
			continue
		}
		if byStack[read.Stack] == nil {
			byStack[read.Stack] = sources(read.Stack)
		}
		for _, source := range byStack[read.Stack] {
			source.Outputs = append(source.Outputs, spellings(read.Name)...)
		}
	}
	for _, read := range reads {
		read.Stacks, read.Outputs = distinct(read.Stacks), distinct(read.Outputs)
	}
	return slices.Clip(reads)
}
