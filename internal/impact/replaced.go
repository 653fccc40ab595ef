package impact

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/constraints"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// findReplaced reports the resources that keep their place in the stack, and have a changed input that replaces them.
func (c *comparison) findReplaced() {
	for _, old := range c.olds {
		r := old.other
		if r == nil || old.change != nil || old.ambiguous || old.Read || r.Read || r.Component {
			continue
		}
		found := slices.DeleteFunc(c.differences(old, r), func(d difference) bool { return !replaces(r, d) })
		found = append(found, c.changedSettings(old, r)...)
		ignored, known := pathsIn(r.Resource, "ignore_changes")
		found = slices.DeleteFunc(found, func(d difference) bool {
			return slices.ContainsFunc(ignored, func(path []string) bool { return d.overlaps(path) })
		})
		if f := c.changedTrigger(old, r); f != nil {
			found, known = []difference{{path: []step{{key: f.Key}}, at: f.ValueAt}}, true
		}
		switch {
		case len(found) == 0:
		case !known || slices.Contains(c.after.TransformedOptions, "ignore_changes"):
			old.doubt = "an input that replaces it has changed, but its options are not known"
		default:
			c.reportReplaced(old, r, found)
		}
	}
}

// changedTrigger returns the option replacement_trigger of r if it has another value than before, or nil.
func (c *comparison) changedTrigger(old, r *resource) *model.Field {
	was, is := old.Options.Field("replacement_trigger"), r.Options.Field("replacement_trigger")
	if was == nil || is == nil || !was.Certain || !is.Certain || is.ValueAt.Path == "" {
		return nil
	}
	d := &differ{comparison: c, budget: maxLeaves}
	if d.compare(difference{old: was.Value, new: is.Value}, catalog.Any); len(d.found) == 0 {
		return nil
	}
	return is
}

// pathsIn returns the property paths that an option may list, and whether it can list no others.
func pathsIn(r *model.Resource, option string) (paths [][]string, complete bool) {
	o := r.Options.Option(option)
	complete = !o.Unknown
	for _, list := range o.Values {
		complete = complete && list.Kind == model.List && !list.Open
		for _, item := range list.Items {
			for _, v := range item.Cases() {
				path, known := v.Constant()
				if complete = complete && known; known {
					paths = append(paths, rules.PathSteps(path))
				}
			}
		}
	}
	return paths, complete
}

// overlaps reports whether a property path leads to the difference, or into it.
func (d difference) overlaps(path []string) bool {
	for i := range min(len(path), len(d.path)) {
		s := d.path[i]
		if path[i] != "*" && path[i] != s.key && (s.property == nil || path[i] != s.property.Wire) {
			return false
		}
	}
	return len(path) > 0
}

func replaces(r *resource, d difference) bool {
	asked, _ := pathsIn(r.Resource, "replace_on_changes")
	if slices.ContainsFunc(asked, func(path []string) bool {
		return d.overlaps(path) && len(path) <= len(d.path)+1 && (len(path) <= len(d.path) || path[len(d.path)] == "*")
	}) {
		return true
	}
	// The last property on the way decides: what is below it is the keys of a map and the items of a list.
	last := -1
	var names []string
	for i, s := range d.path {
		if s.property != nil {
			last = i
		}
		if !s.isIndex {
			names = append(names, s.key)
		}
	}
	if last < 0 || r.Type == nil || r.Type.Provider {
		return false
	}
	property, facts := d.path[last].property, knowledge.About(r.Type)
	if last == len(d.path)-1 && (d.old == nil || d.new == nil) {
		// An input that is left out has a default or keeps its value, and either may be what is written out.
		isMap := property.Type.Kind == catalog.KindMap
		if d.new == nil || !isMap && !isNewName(r, facts, names, d.new) {
			return false
		}
	}
	return property.Replaces || facts.Replaces(names) || constraints.Replaces(property)
}

// isNewName reports whether v is a physical name for r that its automatic name cannot have been.
func isNewName(r *resource, facts *knowledge.Facts, path []string, v *model.Value) bool {
	given, isKnown := v.Constant()
	logical, _ := r.urn.Name.Constant()
	return isKnown && facts != nil && !strings.Contains(strings.ToLower(given), strings.ToLower(logical)) && r.aliasOf == nil && r.Options.Option("aliases").IsAbsent() &&
		r.other.Options.Option("import_").IsAbsent() && slices.ContainsFunc(facts.Names, func(at knowledge.At[*knowledge.Spelling]) bool {
		return at.Entry.Automatic != nil && slices.Equal(at.Paths[0], path)
	})
}

func (c *comparison) reportReplaced(old, r *resource, found []difference) {
	first := found[0]
	message := fmt.Sprintf("%s, which replaces %s.", c.describeChange(r, first), describe(r))
	var others []string
	for _, d := range found[1:] {
		if others = append(others, strconv.Quote(d.name(c.after.WireNames))); len(others) == 3 {
			break
		}
	}
	if others != nil {
		message += " So does the change to " + strings.Join(others, ", ") + "."
	}
	if c.isSet(c.before, old.Resource, "protect") && c.isSet(c.after, r.Resource, "protect") {
		message += " It is protected, so the deployment fails."
	}
	c.Changes = append(c.Changes, &Change{Rule: Replaced, Severity: finding.Warning, Message: message, Old: old.Resource, New: r.Resource, At: first.at})
}

// name spells the path in snake_case, or with wire names.
func (d difference) name(wire bool) string {
	var b strings.Builder
	for i, s := range d.path {
		if wire && s.property != nil {
			s.key = s.property.Wire
		}
		switch {
		case s.isIndex:
			b.WriteString("[" + s.key + "]")
		case i > 0:
			b.WriteString("." + s.key)
		default:
			b.WriteString(s.key)
		}
	}
	return b.String()
}

func (c *comparison) describeChange(r *resource, d difference) string {
	name := strconv.Quote(d.name(c.after.WireNames))
	if d.setting {
		name = "The provider's " + name
	}
	switch was, is := d.show(r, d.old), d.show(r, d.new); {
	case d.old == nil && d.new != nil:
		return name + " is added"
	case d.new == nil && d.old != nil:
		return name + " is removed"
	case was != "" && is != "" && !c.hasSecret(d.old.Text) && !c.hasSecret(d.new.Text):
		return fmt.Sprintf("%s changes from %s to %s", name, was, is)
	}
	return name + " changes"
}

func (c *comparison) hasSecret(text string) bool {
	return c.before.HasSecret != nil && c.before.HasSecret(text) || c.after.HasSecret != nil && c.after.HasSecret(text)
}

// maxShown is the length of the longest value that a message quotes.
const maxShown = 64

// show spells a short value of an input that the tables list, or returns "". Of other inputs, and of the parts
// of one, it is not known whether they are secret.
func (d difference) show(r *resource, v *model.Value) string {
	if v == nil || !v.Known || v.Secret || len(v.Text) > maxShown || len(d.path) != 1 {
		return ""
	}
	if s := d.path[0]; s.property == nil || s.property.Secret || rules.NamesCredential(s.key) || !knowledge.About(r.Type).Replaces([]string{s.key}) {
		return ""
	}
	if v.Kind == model.String {
		return strconv.Quote(v.Text)
	}
	return v.Text
}
