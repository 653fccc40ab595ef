package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/inventory"
)

type resourcesParams struct {
	TextDocument   identifier
	Program, Stack string
}

type resourcesResult struct {
	Programs []programChoice  `json:"programs"`
	Graph    *resourceGraph   `json:"graph"`
	Problems []programProblem `json:"problems"`
}

type programChoice struct {
	Name   string   `json:"name"`
	URI    string   `json:"uri"`
	Stacks []string `json:"stacks"`
}

type programProblem struct {
	URI     string `json:"uri,omitzero"`
	Message string `json:"message"`
}

type resourceGraph struct {
	Name       string          `json:"name"`
	URI        string          `json:"uri"`
	Resources  []graphResource `json:"resources"`
	Config     []string        `json:"config"`
	Exports    []string        `json:"exports"`
	References []string        `json:"references"`
	Notes      []string        `json:"notes"`
}

type graphResource struct {
	ID            string            `json:"id"`
	Type          string            `json:"type"`
	Name          string            `json:"name"`
	URN           string            `json:"urn"`
	Kind          inventory.Kind    `json:"kind"`
	Doubt         inventory.Doubt   `json:"doubt,omitzero"`
	Parent        string            `json:"parent,omitzero"`
	UnknownParent bool              `json:"unknownParent,omitzero"`
	DependsOn     []string          `json:"dependsOn"`
	Location      protocol.Location `json:"location"`
}

// resources answers infraLsp/resources.
func (s *Server) resources(ctx context.Context, v *view, p *resourcesParams) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil {
		return nil, err
	}
	program, _ := s.pathOf(&v.state, p.Program)
	found := f.Graph(ctx, program, p.Stack)
	result := &resourcesResult{Programs: []programChoice{}, Problems: []programProblem{}}
	for _, choice := range found.Choices {
		result.Programs = append(result.Programs, programChoice{choice.Name, string(v.uriOf(choice.Path)), choice.Stacks})
	}
	for _, problem := range found.Problems {
		placed := programProblem{Message: v.notice(problem.Message)}
		if problem.Path != "" {
			placed.URI = string(v.uriOf(problem.Path))
		}
		result.Problems = append(result.Problems, placed)
	}
	if len(found.Programs) > 0 {
		result.Graph, err = v.graphOf(found.Programs[0])
	}
	return result, err
}

func (v *view) graphOf(p *inventory.Program) (*resourceGraph, error) {
	graph := &resourceGraph{p.Name, string(v.uriOf(p.Path)), []graphResource{}, p.Config, p.Exports, p.References, p.Notes}
	mappers := map[string]*mapper{}
	for _, r := range p.Resources {
		if mappers[r.At.Path] == nil {
			d, err := v.analysis().Document(r.At.Path)
			if err != nil {
				return nil, err
			}
			mappers[r.At.Path] = v.mapperOf(r.At.Path, d.Text)
		}
		node := graphResource{
			ID: r.ID, Type: r.Type, Name: r.Name, URN: r.URN, Kind: r.Kind, Doubt: r.Doubt, UnknownParent: r.UnknownParent, DependsOn: []string{},
			Location: protocol.Location{URI: v.uriOf(r.At.Path), Range: mappers[r.At.Path].rangeOf(r.At.Span)},
		}
		if r.Parent != nil {
			node.Parent = r.Parent.ID
		}
		for _, other := range r.DependsOn {
			node.DependsOn = append(node.DependsOn, other.ID)
		}
		graph.Resources = append(graph.Resources, node)
	}
	return graph, nil
}
