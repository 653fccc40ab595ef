package promise

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// The engine's rules for aliases, after pkg/resource/deploy/step_generator.go, applied to recorded requests.
// They share nothing with the product's.

const stackType = "pulumi:pulumi:Stack"

// resourceURN is a URN of the one stack that the monitor has. Its types are joined by "$".
type resourceURN struct{ types, name string }

// parseURN leaves out the root stack, which the monitor spells as an ancestor. Its own URN is zero.
func parseURN(text string) resourceURN {
	fields := strings.SplitN(text, "::", 4)
	if len(fields) < 4 || fields[2] == stackType {
		return resourceURN{}
	}
	return resourceURN{strings.TrimPrefix(fields[2], stackType+"$"), fields[3]}
}

func (u resourceURN) child(typ, name string) resourceURN {
	if u.types != "" {
		typ = u.types + "$" + typ
	}
	return resourceURN{typ, name}
}

func (u resourceURN) ownType() string { return u.types[strings.LastIndexByte(u.types, '$')+1:] }

// registration is a request that registers or reads a resource.
type registration struct {
	Method, Type, Name, Parent string
	Custom, Remote             bool
	Aliases                    []struct {
		URN  string
		Spec struct {
			Name, Type, ParentURN string
			NoParent              bool
		}
	}

	urn    resourceURN
	fields map[string]any
}

// registrations returns the resources of r, each after its parent.
func (r recording) registrations(t *testing.T) (all []*registration) {
	t.Helper()
	for _, request := range r.Requests {
		g := &registration{}
		must(t, json.Unmarshal([]byte(request), g))
		must(t, json.Unmarshal([]byte(request), &g.fields))
		if g.urn = parseURN(g.Parent).child(g.Type, g.Name); (g.Method == "register" || g.Method == "read") && g.Type != stackType {
			all = append(all, g)
		}
	}
	slices.SortStableFunc(all, func(a, b *registration) int { return strings.Count(a.urn.types, "$") - strings.Count(b.urn.types, "$") })
	return all
}

// update is what the engine makes of a program, given a state.
type update struct {
	found  map[resourceURN]*registration // by the URN in the state
	errors []string
}

func replay(state, program []*registration) update {
	u := update{found: map[resourceURN]*registration{}}
	olds, urns, matched := map[resourceURN]bool{}, map[resourceURN]bool{}, map[resourceURN]resourceURN{}
	for _, old := range state {
		olds[old.urn] = true
	}
	for _, r := range program {
		if urns[r.urn] {
			u.errors = append(u.errors, fmt.Sprintf("%v is a duplicate URN", r.urn))
		}
		urns[r.urn] = true
		candidates := append([]resourceURN{r.urn}, r.aliases(matched)...)
		i := slices.IndexFunc(candidates, func(c resourceURN) bool { return olds[c] })
		if i < 0 {
			continue
		}
		if other := u.found[candidates[i]]; other != nil {
			u.errors = append(u.errors, fmt.Sprintf("both %v and %v claim %v", other.urn, r.urn, candidates[i]))
		}
		if u.found[candidates[i]] = r; i > 0 {
			matched[r.urn] = candidates[i]
		}
	}
	return u
}

// aliases is generateAliases. matched has the old URN of each resource that was found through an alias.
func (r *registration) aliases(matched map[resourceURN]resourceURN) (aliases []resourceURN) {
	parent := parseURN(r.Parent)
	for _, alias := range r.Aliases {
		under, spec := parent, alias.Spec
		switch {
		case alias.URN != "":
			aliases = append(aliases, parseURN(alias.URN))
			continue
		case spec.NoParent:
			under = resourceURN{}
		case spec.ParentURN != "":
			under = cmp.Or(matched[parseURN(spec.ParentURN)], parseURN(spec.ParentURN))
		}
		aliases = append(aliases, under.child(cmp.Or(spec.Type, r.Type), cmp.Or(spec.Name, r.Name)))
	}
	if was, ok := matched[parent]; ok {
		for _, own := range append([]resourceURN{r.urn}, aliases...) {
			name := own.name
			if rest, ok := strings.CutPrefix(name, parent.name); ok {
				name = was.name + rest
			}
			aliases = append(aliases, was.child(own.ownType(), name))
		}
	}
	return aliases
}

// losses describes what goes wrong when a stack that r has deployed is updated to after: an error of the engine, a
// resource that is deleted or created, or one whose inputs or options differ. It is empty if all is well.
// Only components may be new.
func (r recording) losses(t *testing.T, after recording) (losses []string) {
	t.Helper()
	if r.Exception != after.Exception {
		return []string{"it ends with " + cmp.Or(after.Traceback, "no exception")}
	}
	state, program := r.registrations(t), after.registrations(t)
	u := replay(state, program)
	losses = u.errors
	was, ids := map[resourceURN]resourceURN{}, []string{}
	for old, now := range u.found {
		was[now.urn] = old
	}
	for _, g := range slices.Concat(state, program) {
		ids = append(ids, g.Name+"-id")
	}
	slices.SortFunc(ids, func(a, b string) int { return len(b) - len(a) })
	for _, old := range state {
		switch now := u.found[old.urn]; {
		case old.Method == "read":
		case now == nil:
			losses = append(losses, fmt.Sprintf("%v is deleted", old.urn))
		default:
			if a, b := old.settings(nil, ids), now.settings(was, ids); a != b {
				losses = append(losses, fmt.Sprintf("%v changes\n  from %s\n  to   %s", old.urn, a, b))
			}
		}
	}
	for _, now := range program {
		if _, kept := was[now.urn]; !kept && now.Method != "read" && (now.Custom || now.Remote) {
			losses = append(losses, fmt.Sprintf("%v is created", now.urn))
		}
	}
	if a, b := r.effects(nil, ids), after.effects(was, ids); !slices.Equal(a, b) {
		losses = append(losses, fmt.Sprintf("the exports or invokes change\n  from %s\n  to   %s", a, b))
	}
	return losses
}

// settings spells the inputs and options of r. A component passes its inputs to no provider, and a new child
// adds to what waits for its parent.
func (r *registration) settings(was map[resourceURN]resourceURN, ids []string) string {
	fields := maps.Clone(r.fields)
	for _, name := range []string{"name", "type", "parent", "aliases", "dependencies"} {
		delete(fields, name)
	}
	if fields["protect"] == false {
		delete(fields, "protect")
	}
	if !r.Custom && !r.Remote {
		delete(fields, "object")
		delete(fields, "propertyDependencies")
	}
	text, _ := json.Marshal(asItWas(fields, was, ids))
	return string(text)
}

// effects returns the invokes and the exports.
func (r recording) effects(was map[resourceURN]resourceURN, ids []string) (effects []string) {
	for _, request := range r.Requests {
		var fields map[string]any
		_ = json.Unmarshal([]byte(request), &fields)
		urn, _ := fields["urn"].(string)
		if fields["method"] == "invoke" && fields["tok"] != "pulumi:pulumi:getResource" || fields["method"] == "outputs" && parseURN(urn) == (resourceURN{}) {
			text, _ := json.Marshal(asItWas([]any{fields["tok"], fields["args"], fields["outputs"]}, was, ids))
			effects = append(effects, string(text))
		}
	}
	slices.Sort(effects)
	return effects
}

// asItWas puts the old URNs into a JSON value. The monitor makes an ID from a name, while a real one stays, so ids are left out.
func asItWas(v any, was map[resourceURN]resourceURN, ids []string) any {
	switch v := v.(type) {
	case string:
		for _, id := range ids {
			v = strings.ReplaceAll(v, id, "ID")
		}
		if strings.HasPrefix(v, "urn:pulumi:") {
			u := parseURN(strings.TrimSuffix(v, "::ID"))
			return fmt.Sprint("urn", cmp.Or(was[u], u))
		}
		return v
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = asItWas(item, was, ids)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for key, item := range v {
			if object[key] = asItWas(item, was, ids); key == "urns" {
				object[key] = len(item.([]any))
			}
		}
		return object
	}
	return v
}

// Each of these edits is one that a person could make by mistake.
func TestEngineNoticesWrongEdits(t *testing.T) {
	t.Parallel()
	monitor := newMonitor(t, "current")
	for _, c := range loadCases(t, "wrong-aliases.txtar") {
		t.Run(c.name, func(t *testing.T) {
			runs := monitor.recordAll(t, []files{c.files, c.golden["right"], c.golden["wrong"]}, true)
			for _, r := range runs {
				if r.Exception != "" {
					t.Fatal(r.Traceback)
				}
			}
			if losses := runs[0].losses(t, runs[1]); losses != nil {
				t.Errorf("the right edit loses %q", losses)
			}
			if runs[0].losses(t, runs[2]) == nil {
				t.Error("the wrong edit loses nothing")
			}
		})
	}
}
