package cli

import (
	"github.com/infra-lsp/infra-lsp/internal/inventory"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// ResourcesOptions is what "infra-lsp resources" was asked to do.
type ResourcesOptions struct {
	Path, Stack string
	Stacks      bool   // show which project reads which, in place of the resources
	Format      string // text, json, mermaid or dot
}

// resourcesReport is the JSON of "infra-lsp resources".
type resourcesReport struct {
	Programs []listedProgram `json:"programs"`
	Errors   []Message       `json:"errors"`
	Warnings []Message       `json:"warnings"`
}

type listedProgram struct {
	Name       string           `json:"name"`
	Path       string           `json:"path"`
	Resources  []listedResource `json:"resources"`
	Config     []string         `json:"config"`
	Exports    []string         `json:"exports"`
	References []string         `json:"references"`
	Reads      []listedRead     `json:"reads"`
	Notes      []string         `json:"notes"`
}

// listedResource has the names of its parent and its dependencies and, since names repeat, their positions in the list.
type listedResource struct {
	Type             string          `json:"type"`
	Name             string          `json:"name"`
	Parent           *string         `json:"parent"`
	DependsOn        []string        `json:"dependsOn"`
	Path             string          `json:"path"`
	Line             int             `json:"line"`
	Kind             inventory.Kind  `json:"kind"`
	Certain          bool            `json:"certain"`
	Doubt            inventory.Doubt `json:"doubt,omitempty"`
	URN              string          `json:"urn"`
	ParentIndex      *int            `json:"parentIndex"`
	DependsOnIndexes []int           `json:"dependsOnIndexes"`
}

type listedRead struct {
	Project string   `json:"project,omitempty"`
	Path    string   `json:"path,omitempty"`
	Stacks  []string `json:"stacks"`
	Outputs []string `json:"outputs"`
}

// Resources lists what the programs would deploy, and returns the exit code.
func (r *Run) Resources(o ResourcesOptions) int {
	programs := r.listPrograms(o)
	diagram, tree := inventory.ResourceDiagram, inventory.Tree
	if o.Stacks {
		diagram, tree = inventory.StackDiagram, inventory.StackTree
	}
	switch {
	case o.Format == "json":
		report := resourcesReport{[]listedProgram{}, r.Errors, r.Warnings}
		for _, p := range programs {
			report.Programs = append(report.Programs, r.placeProgram(p))
		}
		WriteJSON(r.Out, report)
	case len(programs) == 0:
	case o.Format == "mermaid":
		r.Out.Printf("%s", diagram(programs).Mermaid())
	case o.Format == "dot":
		r.Out.Printf("%s", diagram(programs).Dot())
	default:
		r.Out.Printf("%s", tree(programs, r.Path))
		r.printResourceCount(programs)
	}
	return r.ExitCode(false)
}

func (r *Run) listPrograms(o ResourcesOptions) []*inventory.Program {
	var listing *service.Listing
	var err error
	r.during("Evaluating", func() {
		if fault := service.Guard(func() { listing, err = service.ListResources(r.ctx, r.Snapshot, o.Path, o.Stack) }); fault != nil {
			err = fault
		}
	})
	if err != nil {
		r.fail(Place{}, "%v", err)
		return nil
	}
	r.CheckProject(r.Snapshot.Project(o.Path))
	if r.reportProgramProblems(listing.Problems); len(listing.Programs)+len(listing.Problems) == 0 {
		r.warn(Place{}, "no Pulumi program found")
	}
	return listing.Programs
}

func (r *Run) printResourceCount(programs []*inventory.Program) {
	total, uncertain := 0, 0
	for _, p := range programs {
		for _, resource := range p.Resources {
			if total++; resource.Doubt != inventory.Certain {
				uncertain++
			}
		}
	}
	r.Err.Printf("%s in %s; %d not certain.\n", terminal.Count(total, "resource"), terminal.Count(len(programs), "program"), uncertain)
}

func (r *Run) placeProgram(p *inventory.Program) listedProgram {
	placed := listedProgram{p.Name, r.Path(p.Path), []listedResource{}, p.Config, p.Exports, p.References, []listedRead{}, p.Notes}
	indexes := map[*inventory.Resource]int{}
	for i, resource := range p.Resources {
		indexes[resource] = i
	}
	for _, one := range p.Resources {
		listed := listedResource{
			Type: one.Type, Name: one.Name, DependsOn: []string{}, Path: r.Path(one.At.Path), Line: one.At.Line,
			Kind: one.Kind, Certain: one.Doubt == inventory.Certain, Doubt: one.Doubt, URN: one.URN, DependsOnIndexes: []int{},
		}
		if one.Parent != nil {
			listed.Parent, listed.ParentIndex = &one.Parent.Name, new(indexes[one.Parent])
		} else if one.UnknownParent {
			listed.Parent = new("{}")
		}
		for _, other := range one.DependsOn {
			listed.DependsOn, listed.DependsOnIndexes = append(listed.DependsOn, other.Name), append(listed.DependsOnIndexes, indexes[other])
		}
		placed.Resources = append(placed.Resources, listed)
	}
	for _, read := range p.Reads {
		listed := listedRead{read.Project, "", read.Stacks, read.Outputs}
		if read.Path != "" {
			listed.Path = r.Path(read.Path)
		}
		placed.Reads = append(placed.Reads, listed)
	}
	return placed
}
