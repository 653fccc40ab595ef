package inventory

import "fmt"

// Diagram is boxes and arrows, for Mermaid and DOT to spell. Only its labels have a program's text.
type Diagram struct {
	nodes  []*node
	arrows []arrow
	count  int
}

// node is a box. One that has others inside is a frame around them.
type node struct {
	id     string
	label  []string // its lines
	dashed bool
	inside []*node
	outer  *node
}

type arrow struct {
	from, to *node
	label    string
	dashed   bool
}

// add puts a new node into outer, which is nil for the diagram itself.
func (d *Diagram) add(outer *node, dashed bool, label ...string) *node {
	n := &node{id: fmt.Sprint("n", d.count), label: label, dashed: dashed, outer: outer}
	if d.count++; outer == nil {
		d.nodes = append(d.nodes, n)
	} else {
		outer.inside = append(outer.inside, n)
	}
	return n
}

func (n *node) encloses(inner *node) bool {
	for inner != nil && inner != n {
		inner = inner.outer
	}
	return inner != nil
}

// ResourceDiagram has a frame for each component, and for each program if there are several. An arrow leads from a
// resource to one that it depends on, and a dashed one to a parent that is no component.
func ResourceDiagram(programs []*Program) *Diagram {
	d := &Diagram{}
	for _, p := range programs {
		var frame *node
		if len(programs) > 1 {
			frame = d.add(nil, false, p.Name)
		}
		nodes := map[*Resource]*node{}
		for _, r := range p.Resources {
			outer, parent := frame, nodes[r.Parent]
			if parent != nil && r.Parent.Kind == Component {
				outer = parent
			} else if parent != nil {
				outer = parent.outer
			}
			if nodes[r] = d.add(outer, r.Doubt != Certain, r.Name, r.Type+r.remarks()); parent != nil && parent != outer {
				d.arrows = append(d.arrows, arrow{nodes[r], parent, "parent", true})
			}
		}
		for _, r := range p.Resources {
			for _, other := range r.DependsOn {
				if from, to := nodes[r], nodes[other]; !from.encloses(to) && !to.encloses(from) {
					d.arrows = append(d.arrows, arrow{from: from, to: to})
				}
			}
		}
	}
	return d
}

// StackDiagram has an arrow from each program to what it reads. A stack of no known project is dashed.
func StackDiagram(programs []*Program) *Diagram {
	type key struct{ path, name string }
	d, nodes := &Diagram{}, map[key]*node{}
	box := func(k key) *node {
		if nodes[k] == nil {
			nodes[k] = d.add(nil, k.path == "", k.name)
		}
		return nodes[k]
	}
	for _, p := range programs {
		from := box(key{p.Path, p.Name})
		for _, read := range p.Reads {
			d.arrows = append(d.arrows, arrow{from: from, to: box(key{read.Path, read.Source()}), label: some(read.Outputs)})
		}
	}
	return d
}
