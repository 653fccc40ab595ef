package catalog

import "iter"

// Synopsis is what a search sees of a resource, a function or a nested input class. Its strings are valid
// only during the call that gets it.
type Synopsis struct {
	Module string // dotted, below the package
	Name   string
	Kind   EntryKind
	// Doc is its documentation, which may be as its source spells it.
	Doc        string
	Deprecated bool
	// Inputs gives the Python name and the documentation of each.
	Inputs iter.Seq2[string, string]
}

// Skimmer is how the Members of a root module save Skim from loading the whole package.
type Skimmer interface{ Skim(visit func(*Synopsis)) }

// Skim visits the members of p that a search can find, in no order and on any goroutine. Of the two forms of a
// function it visits the plain one.
func Skim(p *Package, visit func(*Synopsis)) {
	if skimmer, ok := p.Root.Members.(Skimmer); ok {
		skimmer.Skim(visit)
		return
	}
	Walk(p, func(m Member) {
		switch m := m.(type) {
		case *Resource:
			visit(synopsisOf(&m.Decl, ResourceEntry, m.Inputs))
		case *Function:
			if !m.OutputForm {
				visit(synopsisOf(&m.Decl, FunctionEntry, m.Inputs))
			}
		case *Object:
			if m.Role == Input {
				visit(synopsisOf(&m.Decl, InputEntry, m))
			}
		}
	})
}

func synopsisOf(d *Decl, kind EntryKind, inputs *Object) *Synopsis {
	return &Synopsis{d.Module.Path, d.Name, kind, d.Doc.Text(), d.Deprecated != "", func(yield func(name, doc string) bool) {
		if inputs == nil {
			return
		}
		for i, doc := range PropertyDocs(inputs) {
			if !yield(inputs.Properties[i].Name, doc) {
				return
			}
		}
	}}
}
