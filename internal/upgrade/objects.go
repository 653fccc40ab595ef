package upgrade

import (
	"slices"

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
	shared        bool // there are other ways to it
	unlisted      bool // its changes are listed elsewhere
	reshaped      bool // it lies in a property that changed between a list and a single value
	deltas        []*delta
}

// delta is a change to one property. Before is nil for a new property, and after for a removed one.
type delta struct {
	verdict
	before, after *catalog.Property
	reshape       Reshape
	widens        bool   // the new type takes all that the old one did
	value         string // the one that left a documented list
}

func (d *delta) name() string {
	if d.before != nil {
		return d.before.Name
	}
	return d.after.Name
}

// subject names a property of p for a line that may have come to it by any way.
func (p *pair) subject(delta *delta) string {
	if p.shared {
		return catalog.QualifiedName(p.before) + "." + delta.name()
	}
	return p.path + "." + delta.name()
}

// root queues the inputs or outputs of a member for comparison. It returns nil if a version has none.
func (d *Diff) root(before, after *catalog.Object, path string, s side) *pair {
	if before == nil || after == nil {
		return nil
	}
	return d.enqueue(&pair{before: before, after: after, path: path, side: s})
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
				d.addRename(p, before, after, "is renamed to ")
			}
			delete(byWire, before.Wire)
			d.compareProperties(p, before, after)
		}
	}
	if len(removed)+len(byWire) > 0 {
		added := slices.DeleteFunc(slices.Clone(p.after.Properties), func(after *catalog.Property) bool { return byWire[after.Wire] == nil })
		d.compareRest(p, removed, added)
	}
}

// compareRest takes the properties whose wire name only one version has.
func (d *Diff) compareRest(p *pair, removed, added []*catalog.Property) {
	renames := d.likelyPropertyRenames(removed, added, p.side)
	for _, before := range removed {
		after := renames[before]
		switch namesake := p.after.ByName(before.Name); {
		case slices.Contains(added, namesake):
			after = namesake
			d.addRename(p, before, after, "is sent as "+quoted(after.Wire)+", and still called ")
		case !slices.Contains(added, after):
			d.addRemoval(p, before)
			continue
		case !d.isPluralised(before, after, p.side):
			d.addRename(p, before, after, "is removed, and probably renamed to ")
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

func (d *Diff) addRename(p *pair, before, after *catalog.Property, what string) {
	v := verdict{kind: renamedKinds[p.side], breaking: true, to: after.Name, what: what + quoted(after.Name), note: deprecationNote(before.Deprecated)}
	p.deltas = append(p.deltas, &delta{verdict: v, before: before, after: after})
}

func (d *Diff) addRemoval(p *pair, before *catalog.Property) {
	v := verdict{kind: removedKinds[p.side], breaking: true, what: "is removed", note: deprecationNote(before.Deprecated), advice: "Take it out."}
	if p.side == output {
		v.advice = "Get the value elsewhere, or stop reading it."
	} else if owner := p.after.Owner; owner != nil && !owner.Provider && owner.Outputs != nil && owner.Outputs.ByKey(before.Wire) != nil {
		v.what = "can no longer be set, only read"
	}
	p.deltas = append(p.deltas, &delta{verdict: v, before: before})
}

func (d *Diff) compareProperties(p *pair, before, after *catalog.Property) {
	add := func(v verdict) { p.deltas = append(p.deltas, &delta{verdict: v, before: before, after: after}) }
	// An SDK keeps only the names and types of a function's parameters and of the provider's settings.
	bare := d.mixed && (p.after.Role == catalog.FunctionInputs || p.after.Role == catalog.Settings)
	if !d.mixed || p.after.Role != catalog.Settings {
		d.compareTypes(p, before, after)
	}
	if after.Deprecated != "" && before.Deprecated == "" && !bare {
		add(deprecated(after.Deprecated))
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
