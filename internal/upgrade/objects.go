package upgrade

import (
	"maps"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// side says which way the values of a type travel.
type side uint8

const (
	input side = iota
	output
	setting
)

// The kinds for a property that comes, goes or is renamed, by side.
var (
	addedKinds   = [...]Kind{input: PropertyAdded, output: OutputAdded, setting: SettingAdded}
	removedKinds = [...]Kind{input: PropertyRemoved, output: OutputRemoved, setting: SettingRemoved}
	renamedKinds = [...]Kind{input: PropertyRenamed, output: OutputRenamed, setting: SettingRenamed}
)

// pair is the object types that the two versions have at one place.
type pair struct {
	before, after *catalog.Object
	side          side
	path          string // the shortest way to it
	parent        *pair
	shared        bool  // there are other ways to it
	unlisted      bool  // its changes are listed elsewhere
	reshaped      bool  // it lies in a property that changed between a list and a single value
	match         match // the resource or function at the start of path; zero for the settings
	deltas        []*delta
	// links has the old and the new class of each object and enum in a property, by the old property.
	links map[*catalog.Property][][2]catalog.Member
}

func (p *pair) isShared() bool { return p.shared || p.parent != nil && p.parent.isShared() }

// delta is a change to one property. Before is nil for a new property, and after for a removed one.
type delta struct {
	verdict
	before, after *catalog.Property
	reshape       Reshape
	widens        bool              // the new type takes all that the old one did
	value         string            // the one that left a documented list
	step          *step             // what the provider's guide says of it, or nil
	move          *catalog.Resource // see Effect.Move
}

func (d *delta) name() string {
	if d.before != nil {
		return d.before.Name
	}
	return d.after.Name
}

// subject names a property of p for a line that may have come to it by any way.
func (p *pair) subject(delta *delta) string {
	if p.isShared() {
		return catalog.QualifiedName(p.before) + "." + delta.name()
	}
	return p.path + "." + delta.name()
}

// root queues the inputs or outputs of a member for comparison. It returns nil if a version has none.
func (d *Diff) root(before, after *catalog.Object, path string, s side, m match) *pair {
	if before == nil || after == nil {
		return nil
	}
	p := d.enqueue(&pair{before: before, after: after, path: path, side: s, match: m})
	// Of the roots, programs name only a resource's Args class and a function's result.
	if before.Role == catalog.ResourceInputs || before.Role == catalog.Output && before.Owner == nil && m.before != nil {
		d.link(before, after, p, false)
	}
	return p
}

// enqueue returns p, or the pair of the same objects that was met before.
func (d *Diff) enqueue(p *pair) *pair {
	key := [2]*catalog.Object{p.before, p.after}
	if known := d.pairs[key]; known != nil {
		known.shared = known.shared || !p.unlisted && known.path != p.path
		return known
	}
	d.pairs[key], d.pairsOf[p.before], d.queue = p, append(d.pairsOf[p.before], p), append(d.queue, p)
	return p
}

func (d *Diff) compareObjects(p *pair) {
	byWire := make(map[string]*catalog.Property, len(p.after.Properties))
	for _, after := range p.after.Properties {
		byWire[after.Wire] = after
	}
	var removed []*catalog.Property
	for _, before := range p.before.Properties {
		if after := byWire[before.Wire]; after == nil {
			removed = append(removed, before)
		} else {
			if after.Name != before.Name && !d.mixed {
				d.addRename(p, before, after, "is renamed to ", true)
			}
			delete(byWire, before.Wire)
			d.compareProperties(p, before, after)
		}
	}
	if len(removed)+len(byWire) > 0 {
		added := slices.DeleteFunc(slices.Clone(p.after.Properties), func(after *catalog.Property) bool { return byWire[after.Wire] == nil })
		d.compareRest(p, removed, added)
	}
	d.addGuidedDefaults(p)
	if p.match.optional {
		d.markMoveOnly(p)
	}
}

// compareRest takes the properties whose wire name only one version has.
func (d *Diff) compareRest(p *pair, removed, added []*catalog.Property) {
	renames := d.likelyPropertyRenames(removed, added, p.side)
	claimed := slices.Collect(maps.Values(renames))
	unclaimed := slices.DeleteFunc(slices.Clone(added), func(after *catalog.Property) bool { return slices.Contains(claimed, after) })
	for _, before := range removed {
		after, guided := renames[before], d.guide.stepFor(p, before)
		switch namesake := p.after.ByName(before.Name); {
		case slices.Contains(added, namesake):
			after = namesake
			d.addRename(p, before, after, "is sent as "+quoted(after.Wire)+", and still called ", true)
		case guided.target(p) != nil:
			if after = guided.target(p); d.reshapeOf(before.Type, after.Type, p.side) == SameShape {
				d.addRename(p, before, after, "is renamed to ", true)
			}
			if !slices.Contains(added, after) {
				d.compareTypes(p, before, after)
				continue
			}
		case guided != nil || !slices.Contains(added, after):
			d.addRemoval(p, before, guided, standIns(before, unclaimed))
			continue
		case d.isPluralised(before, after, p.side):
		case isCertainRename(before, after):
			d.addRename(p, before, after, "is renamed to ", true)
		default:
			d.addRename(p, before, after, "is removed, and probably renamed to ", false)
		}
		added = slices.DeleteFunc(added, func(other *catalog.Property) bool { return other == after })
		d.compareProperties(p, before, after)
	}
	for _, after := range added {
		v := verdict{kind: addedKinds[p.side], what: "is added"}
		if d.knowsRequired(p) && isNeeded(after) {
			v = verdict{kind: NewlyRequired, breaking: true, what: "is added, and required", advice: "Give it a value."}
		} else if after.Default != "" && p.side != output {
			v.what += ", with the default " + after.Default
		}
		p.deltas = append(p.deltas, &delta{verdict: v, after: after})
	}
}

func (d *Diff) addRename(p *pair, before, after *catalog.Property, what string, certain bool) {
	v := verdict{kind: renamedKinds[p.side], breaking: true, to: after.Name, what: what + quoted(after.Name), certain: certain}
	v.formerly = []Kind{removedKinds[p.side]}
	p.deltas = append(p.deltas, &delta{verdict: v, before: before, after: after})
}

func (d *Diff) addRemoval(p *pair, before *catalog.Property, guided *step, standIns []string) {
	v := verdict{kind: removedKinds[p.side], breaking: true, what: "is removed", note: deprecationNote(before.Deprecated)}
	owner := p.after.Owner
	switch {
	case guided != nil && guided.Advice != "" && (p.side != output || guided.Output):
		v.note, v.advice = "", guided.Advice
	case p.side == output:
		v = v.advised("Get the value elsewhere, or stop reading it.")
	case owner != nil && !owner.Provider && owner.Outputs != nil && owner.Outputs.ByKey(before.Wire) != nil:
		v.what = "can no longer be set, only read"
		v = v.advised("Take it out.")
	case standIns != nil:
		v = v.advised("See whether the new " + strings.Join(standIns, " or ") + " takes its place.")
	default:
		v = v.advised("Take it out.")
	}
	p.deltas = append(p.deltas, &delta{verdict: v, before: before, step: guided})
}

// addDeprecation records a new notice, and the property to use in the old one's place if that is known.
func (d *Diff) addDeprecation(p *pair, before, after *catalog.Property) {
	change := &delta{verdict: deprecated(after.Deprecated), before: before, after: after}
	if next := d.guide.stepFor(p, before).target(p); next != nil && next.Type.String() == before.Type.String() {
		change.after, change.to, change.certain = next, next.Name, true
	} else if next := d.namedSuccessor(p, after); next != nil && after.Wire == before.Wire {
		change.after, change.to = next, next.Name
	}
	p.deltas = append(p.deltas, change)
}

func (d *Diff) compareProperties(p *pair, before, after *catalog.Property) {
	add := func(v verdict) { p.deltas = append(p.deltas, &delta{verdict: v, before: before, after: after}) }
	// An SDK keeps only the names and types of a function's parameters and of the provider's settings.
	bare := d.mixed && (p.after.Role == catalog.FunctionInputs || p.after.Role == catalog.Settings)
	if !d.mixed || p.after.Role != catalog.Settings {
		d.compareTypes(p, before, after)
	}
	if after.Deprecated != "" && before.Deprecated == "" && !bare {
		d.addDeprecation(p, before, after)
	}
	if p.side == output || bare || p.after.Role == catalog.ResourceState {
		return
	}
	if after.Replaces && !before.Replaces && !d.mixed {
		add(verdict{kind: NewlyReplacing, what: "replaces the resource when it changes", advice: "Nothing happens until you change its value; preview before you do."})
	}
	switch {
	case d.knowsRequired(p) && isNeeded(after) && !isNeeded(before):
		add(verdict{kind: NewlyRequired, breaking: true, what: "is required", advice: "Give it a value."})
	case before.EnvDefault || after.EnvDefault || before.Const != "" || after.Const != "":
	case plainLiteral(before.Default) != plainLiteral(after.Default):
		add(changedDefault(before.Default, after.Default))
	}
	d.compareProse(p, before, after)
}

// knowsRequired reports whether both versions tell which of p's properties must be given.
func (d *Diff) knowsRequired(p *pair) bool {
	switch p.after.Role {
	case catalog.ResourceState, catalog.Settings, catalog.Output:
		return false
	case catalog.FunctionInputs:
		return d.New.FromSchema
	}
	return p.side != output
}

// isNeeded reports whether a program must give a value for p.
func isNeeded(p *catalog.Property) bool {
	return p.Required && p.Default == "" && !p.EnvDefault && p.Const == ""
}

func changedDefault(before, after string) verdict {
	v := verdict{
		kind: DefaultChanged, breaking: true, what: "defaults to " + after + " instead of " + before,
		advice: "Set it to " + before + " to keep what is deployed.",
	}
	switch {
	case before == "":
		v.what, v.advice = "defaults to "+after+", and had no default", "Set it to the value that is deployed."
	case after == "":
		v.what = "no longer defaults to " + before
	}
	return v
}
