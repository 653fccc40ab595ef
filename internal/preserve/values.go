package preserve

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// checkOptions wants the new aliases to arrive where they are meant for and nowhere else, and all else to stay.
func (c *comparison) checkOptions() *Problem {
	for _, old := range c.before.Resources {
		now := c.now[old]
		switch gained := c.gainsAlias(old); {
		case c.Aliased(old) && !gained && !IsRead(old):
			return Problemf(old.At, "%s does not pass its \"opts\" to super().__init__, so no alias would reach it", Describe(old))
		case c.Adopted(old) && !c.HasParent(now):
			return Problemf(old.Made, "%s would not get the new parent", Describe(old))
		case gained && old.Within != nil && c.Aliased(old.Within) && old.Made.Node != old.Within.Made.Node && sharesAlias(now, now.Within):
			return Problemf(old.Made, "%s shares its options with %s, which would get its alias too; give the child ResourceOptions(parent=self)", Describe(old.Within), Describe(old))
		}
		for _, options := range slices.Concat(old.Options.Cases(), now.Options.Cases()) {
			for _, f := range options.Fields {
				if f.Key == "aliases" || f.Key == "parent" && c.Adopted(old) {
					continue
				}
				if a, b := old.Options.Option(f.Key), now.Options.Option(f.Key); !c.sameSet(a.Values, b.Values) {
					return Problemf(old.Made, "the option %q of %s would change", f.Key, Describe(old))
				}
			}
		}
	}
	return nil
}

func (c *comparison) gainsAlias(old *model.Resource) bool {
	return countAliases(c.now[old]) > countAliases(old) || slices.ContainsFunc(Aliases(c.now[old]), func(alias *model.Value) bool {
		return !slices.ContainsFunc(Aliases(old), func(earlier *model.Value) bool { return c.same(earlier, alias) })
	})
}

// countAliases counts the calls that make the aliases of r. Options that may be one of several repeat them.
func countAliases(r *model.Resource) int {
	places := map[model.Location]bool{}
	for _, alias := range Aliases(r) {
		if alias.Class == "Alias" {
			places[alias.At] = true
		}
	}
	return len(places)
}

func sharesAlias(a, b *model.Resource) bool {
	return b != nil && slices.ContainsFunc(Aliases(a), func(alias *model.Value) bool {
		return alias.Class == "Alias" && slices.ContainsFunc(Aliases(b), func(other *model.Value) bool { return other.At == alias.At })
	})
}

// HasInputs reports whether a provider gets the inputs of r. Those of the program's own components are only recorded.
func HasInputs(r *model.Resource) bool { return r.Type != nil || !r.Component }

func (c *comparison) checkInputs() *Problem {
	for _, old := range c.before.Resources {
		if now := c.now[old]; HasInputs(old) && (!c.same(old.Inputs, now.Inputs) || !c.same(old.Args, now.Args) || !c.same(old.ID, now.ID)) {
			return Problemf(old.Made, "the inputs of %s would change", Describe(old))
		}
	}
	return nil
}

func (c *comparison) checkEffects() *Problem {
	if !slices.EqualFunc(c.before.Invokes, c.after.Invokes, func(a, b *model.Invoke) bool { return a.Function == b.Function && c.same(a.Inputs, b.Inputs) }) {
		return Problemf(model.Location{}, "the arguments of a provider's function would change")
	}
	if !slices.EqualFunc(c.before.Exports, c.after.Exports, func(a, b *model.Export) bool { return c.same(a.Name, b.Name) && c.same(a.Value, b.Value) }) {
		return Problemf(model.Location{}, "the outputs of the stack would change")
	}
	return nil
}

// same reports whether nothing that is known tells an old value from a new one. Either may be nil.
func (c *comparison) same(old, now *model.Value) bool {
	if old == nil || now == nil {
		return old == now
	}
	key := [2]*model.Value{old, now}
	if equal, known := c.equal[key]; known {
		return equal
	}
	equal := old.Kind == now.Kind && old.Text == now.Text && old.Secret == now.Secret && old.Property == now.Property &&
		slices.Equal(old.Parts, now.Parts) && (c.now[old.Resource] == now.Resource || c.now[old.Resource] == nil) &&
		c.same(old.Document, now.Document) && slices.EqualFunc(old.Items, now.Items, c.same) && len(old.Fields) == len(now.Fields) &&
		!slices.ContainsFunc(old.Fields, func(f *model.Field) bool {
			other := now.Field(f.Key)
			return other == nil || !c.same(f.Value, other.Value)
		})
	c.equal[key] = equal
	return equal
}

func (c *comparison) sameSet(old, now []*model.Value) bool {
	matches := make([]bool, len(now))
	for _, a := range old {
		found := false
		for i, b := range now {
			if c.same(a, b) {
				found, matches[i] = true, true
			}
		}
		if !found {
			return false
		}
	}
	return !slices.Contains(matches, false)
}
