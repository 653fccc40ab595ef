package upgrade

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// sightings is what the models tell about the places where members are named.
type sightings struct {
	// wanted has the new classes that the places of a class's values take.
	wanted map[mention][]catalog.Member
	// risks has each call of a resource that moves.
	risks map[mention]risk
}

// mention is a member whose name starts at a place. Without a place it stands for all the member's mentions.
type mention struct {
	member catalog.Member
	path   string
	start  int
}

func mentionOf(m catalog.Member, at model.Location) mention {
	return mention{m, at.Path, at.Span.Start}
}

// risk is why the provider's alias may not be enough for one resource. A greater one is worse.
type risk uint8

const (
	noRisk    risk = iota
	ownAlias       // the engine does not combine an alias for an old name with one for an old type
	duplicate      // another resource comes to have the same URN
)

func (d *Diff) sight(descents []*rules.Inputs) {
	d.sightings = sightings{map[mention][]catalog.Member{}, map[mention]risk{}}
	for _, in := range descents {
		for _, slot := range in.Slots {
			if class := slot.Value.Args; class != nil {
				d.sightClass(class, slot)
			} else if enum := slot.Value.Type.Enum(); enum != nil && slot.Value.Known {
				d.sightClass(enum, slot)
			}
		}
		d.sightMoves(in.Program)
	}
}

func (d *Diff) sightClass(class catalog.Member, slot *rules.Slot) {
	if catalog.PackageOf(class) != d.Old || slot.Entry == nil {
		return
	}
	var wanted []catalog.Member
	for _, link := range d.linksAt(slot.Entry) {
		if link[0] == class {
			wanted = append(wanted, link[1])
		}
	}
	if wanted == nil && !d.hasName(class) {
		wanted = d.adopt(class, slot)
	}
	// Another provider goes on taking the class that it did.
	if named := namesake(d.New, class); named != nil && catalog.PackageOf(slot.Entry.Owner.Candidates[0]) != d.Old {
		wanted = append(wanted, named)
	}
	for _, at := range []mention{mentionOf(class, slot.Value.At), {member: class}} {
		for _, next := range wanted {
			if !slices.Contains(d.wanted[at], next) {
				d.wanted[at] = append(d.wanted[at], next)
			}
		}
	}
}

// adopt returns what the place of slot takes in the new version in the stead of a class that is gone, and that was not
// the place's own but served as well: an enum with the same value, or an object with the same name.
func (d *Diff) adopt(class catalog.Member, slot *rules.Slot) (wanted []catalog.Member) {
	for _, link := range d.linksAt(slot.Entry) {
		before, isEnum := class.(*catalog.Enum)
		if after, ok := link[1].(*catalog.Enum); ok && isEnum && hasValue(after, literalOf(slot.Value)) {
			d.pairEnums(before, after)
		} else if ok || isEnum || link[1].Declared().Name != class.Declared().Name {
			continue
		}
		d.link(class, link[1], &pair{}, false)
		wanted = append(wanted, link[1])
	}
	return wanted
}

func (d *Diff) sightMoves(program *model.Program) {
	becomes := func(r *model.Resource) *catalog.Resource {
		next, _ := d.successors[r.Type].(*catalog.Resource)
		return next
	}
	byNewType := map[*catalog.Resource][]*model.Resource{}
	for _, r := range program.Resources {
		if next := becomes(r); next != nil && !r.Unreached {
			byNewType[next] = append(byNewType[next], r)
		}
	}
	for _, r := range program.Resources {
		if next := becomes(r); next == nil || next.Token == r.Type.Token {
			continue
		}
		worst := noRisk
		if hasUntypedAlias(r) {
			worst = ownAlias
		}
		for _, other := range byNewType[becomes(r)] {
			if other.Type != r.Type && haveOneName(r, other) {
				worst = duplicate
			}
		}
		for _, at := range []mention{mentionOf(r.Type, r.At), {member: r.Type}} {
			d.risks[at] = max(d.risks[at], worst)
		}
	}
}

// hasUntypedAlias reports whether r has an alias that takes whatever type r has.
func hasUntypedAlias(r *model.Resource) bool {
	return slices.ContainsFunc(rules.OptionItems(r, "aliases"), func(alias *model.Value) bool {
		return alias.Kind == model.Object && alias.Field("type_") == nil && alias.Field("type") == nil
	})
}

// haveOneName reports whether two resources would have one URN if they had one type.
func haveOneName(a, b *model.Resource) bool {
	first, second := urn.Of(a), urn.Of(b)
	first.Type = second.Type
	return first.Compare(second) == urn.Same
}

// heldFate returns the fate of a resource that is named at a place. A name that is no call of it, such as the base of a
// class, shares the risks of all the calls.
func (d *Diff) heldFate(r *catalog.Resource, at model.Location) *fate {
	worst, isCall := d.risks[mentionOf(r, at)]
	if !isCall {
		worst = d.risks[mention{member: r}]
	}
	if d.fates[r] == nil || d.fates[r].next == nil || worst == noRisk {
		return d.fates[r]
	}
	f := *d.fates[r]
	f.certain, f.advice = false, "Its own aliases do not combine with that one, so use that name only once every stack has been updated with them."
	if worst == duplicate {
		f.next, f.advice = nil, "It would share its URN with another resource there, so first give it another name, with an alias."
	}
	return &f
}
