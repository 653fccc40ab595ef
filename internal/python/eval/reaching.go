package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// order says which bindings of a symbol can reach which of its reads. A binding is hidden from a
// read only by another that always runs between the two.
type order struct {
	bindsOf map[*syntax.Name][]syntax.Node
	readsOf map[syntax.Node][]*syntax.Name
}

// reaching returns the bindings whose value read can see.
func (sym *symbol) reaching(read *syntax.Name) []syntax.Node {
	if o := sym.ordered(); o != nil {
		return o.bindsOf[read]
	}
	return sym.binds
}

// reached returns the reads that can see the value that bind sets.
func (sym *symbol) reached(bind syntax.Node) []*syntax.Name {
	if o := sym.ordered(); o != nil {
		return o.readsOf[bind]
	}
	return sym.reads
}

// ordered returns nil when every binding reaches every read.
func (sym *symbol) ordered() *order {
	if len(sym.binds) < 2 {
		return nil
	}
	sym.ordering.Do(func() {
		if slices.ContainsFunc(sym.binds, func(b syntax.Node) bool { return sym.foreign[b] }) {
			return
		}
		sorted := slices.Clone(sym.binds)
		slices.SortStableFunc(sorted, func(a, b syntax.Node) int { return boundAt(a) - boundAt(b) })
		o := &order{map[*syntax.Name][]syntax.Node{}, map[syntax.Node][]*syntax.Name{}}
		for _, read := range sym.reads {
			binds := sorted
			if !sym.foreign[read] {
				binds = visibleAt(read, sorted)
			}
			o.bindsOf[read] = binds
			for _, b := range binds {
				o.readsOf[b] = append(o.readsOf[b], read)
			}
		}
		sym.order = o
	})
	return sym.order
}

// visibleAt picks from the sorted bindings of one scope those that can reach read.
func visibleAt(read *syntax.Name, sorted []syntax.Node) []syntax.Node {
	end, _ := slices.BinarySearchFunc(sorted, read.Start+1, func(b syntax.Node, at int) int { return boundAt(b) - at })
	start := end
	var certain syntax.Node
	for start > 0 && certain == nil {
		start--
		if dominates(sorted[start], read) {
			certain = sorted[start]
		}
	}
	// A loop carries later bindings back, unless it sets the name afresh on each round.
	for n := read.Parent(); n != nil; n = n.Parent() {
		if isLoop(n) && (certain == nil || !n.Range().Covers(certain.Range())) {
			for end < len(sorted) && boundAt(sorted[end]) <= n.Range().End {
				end++
			}
		}
	}
	return sorted[start:end]
}

func isLoop(n syntax.Node) bool {
	switch n.(type) {
	case *syntax.For, *syntax.While, *syntax.Comp:
		return true
	}
	return false
}

// boundAt returns the offset from which a binding has taken effect.
func boundAt(bind syntax.Node) int {
	if name, ok := bind.(*syntax.Name); ok {
		switch by := setter(name).(type) {
		case *syntax.Assign, *syntax.AnnAssign, *syntax.AugAssign:
			return by.Range().End
		case *syntax.Walrus:
			return walrusAt(by)
		case *syntax.For:
			return by.Iter.Range().End
		case *syntax.Clause:
			return by.Parent().Range().Start
		}
	}
	return bind.Range().End
}

// walrusAt is boundAt for "x := y". The test of a conditional runs before the value to its left.
func walrusAt(walrus *syntax.Walrus) int {
	at := walrus.End
	for n := syntax.Node(walrus); n.Parent() != nil; n = n.Parent() {
		if conditional, ok := n.Parent().(*syntax.IfExp); ok && n == syntax.Node(conditional.Test) {
			at = conditional.Start
		}
	}
	return at
}

// AlwaysBefore reports whether bind stands before n, in a block that n is in. An import under
// "if TYPE_CHECKING:" does not.
func AlwaysBefore(bind, n syntax.Node) bool {
	return boundAt(bind) <= n.Range().Start && dominates(bind, n)
}

// dominates reports whether bind, which stands before read, always runs before it.
func dominates(bind syntax.Node, read syntax.Node) bool {
	stmt := bind
	switch bind := bind.(type) {
	case *syntax.Param:
		return true
	case *syntax.Alias:
		stmt = bind.Parent()
	case *syntax.Name:
		switch by := setter(bind).(type) {
		case *syntax.Assign, *syntax.AnnAssign, *syntax.AugAssign:
			stmt = by
		case *syntax.For:
			return blockSpan(by.Body).Covers(read.Range())
		default:
			return false
		}
	}
	return blockSpan(BlockOf(stmt)).Covers(read.Range())
}
