package stack

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Use is what a program takes a value for.
type Use uint8

// The uses.
const (
	UsedOtherwise Use = iota
	UsedAsFlag        // it is only tested for truth
	UsedAsData        // it is only looped over, or asked for an item
	UsedAsTrue        // it is only compared with True
	UsedAsInteger     // it is converted at once, and nothing catches a failure
	UsedAsNumber      // likewise
)

// checkReadAsText finds a key that is read as text, and then treated as the boolean, list or object that a stack has.
func (c *checker) checkReadAsText(k Key) {
	// Beside another use of the key, a test may only ask whether it is set.
	isFlag := !slices.ContainsFunc(c.reads[k], func(r Read) bool { return c.Program.UseOf(r.ConfigRead) != UsedAsFlag })
	for _, r := range c.reads[k] {
		if r.Type != catalog.String || r.Secret || r.Qualified || r.Caught {
			continue
		}
		switch use := c.Program.UseOf(r.ConfigRead); {
		case use == UsedAsTrue:
			c.reportText(r, catalog.Bool, "%q is true in %s, but is read as text, which never equals a boolean.", func(v *model.Value) bool {
				return v.Text == "true" || v.Text == "True"
			})
		case (use == UsedAsInteger || use == UsedAsNumber) && !r.Tried:
			c.checkConverts(r, map[Use]*catalog.Type{UsedAsInteger: catalog.Int, UsedAsNumber: catalog.Number}[use])
		case isFlag:
			c.reportText(r, catalog.Bool, "%q is false in %s, but is read as text, and the text \"false\" counts as true.", func(v *model.Value) bool {
				return v.Text == "false" || v.Text == "False"
			})
		case use == UsedAsData:
			c.reportText(r, catalog.Any, "%q is a list or an object in %s, but is read as text, which gives its JSON.", func(v *model.Value) bool {
				return v.Kind == model.List || v.Kind == model.Object
			})
		}
	}
}

// checkConverts treats text that the program converts as a read of that type. Empty text may give way to a default.
func (c *checker) checkConverts(r Read, to *catalog.Type) {
	typed, skipped := *r.ConfigRead, map[*Setting]bool{}
	typed.Type, r.ConfigRead = to, &typed
	for _, s := range c.Settings(r.Key) {
		skipped[s] = documentOf(s.Value).Text == ""
	}
	c.checkParses(r, skipped)
}

// reportText reports r if it is made in a stack whose value passes a test. meant is the type that it should read.
func (c *checker) reportText(r Read, meant *catalog.Type, format string, test func(*model.Value) bool) {
	stacks := slices.DeleteFunc(slices.Clone(c.Stacks), func(stack *Config) bool {
		s := c.settingIn(stack, r.Key)
		return s == nil || stack.Broken || s.In != stack && stack.Environment || !test(documentOf(s.Value)) || !c.reaches(stack, r) || c.isScripted(r.Key)
	})
	if len(stacks) == 0 {
		return
	}
	typed := *r.ConfigRead
	typed.Type = meant
	getter := c.Program.Getter(&typed)
	f := c.report(r.KeyAt, rules.ConfigType, finding.Warning, format+" Use %s.", r.Key, c.stacksAt(r.KeyAt, stacks), getter)
	f.stacks = stacks
	for _, stack := range stacks {
		f.Relate(c.settingIn(stack, r.Key).At, "It is set here.")
	}
	// A helper or a loop may read other keys with the same call.
	if r.KeyAt.Path == r.At.Path && !slices.ContainsFunc(c.Reads(), func(other Read) bool { return other.At == r.At && other.Key != r.Key }) {
		f.Offer("Change to "+getter, rules.RenameCallee{At: r.At, From: c.Program.Getter(r.ConfigRead), To: getter})
	}
}
