package stack

import (
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

var typeNames = map[*catalog.Type]string{catalog.Bool: "true or false", catalog.Int: "an integer", catalog.Number: "a number", catalog.Any: "JSON"}

// checkTypes finds the values that do not have the type which Pulumi.yaml declares, or which the program reads.
// It shows none of them.
func (c *checker) checkTypes() {
	refused := map[*Setting]bool{}
	for _, file := range c.deployed() {
		for _, s := range file.Settings {
			declared := c.Manifest.byKey[s.Key]
			if file.Broken || declared.attribute("type") == "" || s.Value == nil || s.Value == s.declaration.Get("value") {
				continue
			}
			if refused[s] = !hasType(s.asValidated(), declared.declaration); refused[s] {
				f := c.report(s.At, rules.ConfigType, finding.Error, "The value of %q in %s is not of its declared type, %s.", s.written, file.owner(), typeName(declared.declaration))
				if s != declared {
					f.Relate(declared.At, "It is declared here.")
				}
			}
		}
	}
	for _, k := range c.keys {
		c.checkReadAsText(k)
		for _, r := range c.reads[k] {
			if r.Type != catalog.String && !r.Caught {
				c.checkParses(r, refused)
			}
		}
	}
}

func (c *checker) checkParses(r Read, refused map[*Setting]bool) {
	var wrong []*Setting
	var stacks []*Config
	parses := false
	for _, stack := range c.Stacks {
		s := c.settingIn(stack, r.Key)
		switch {
		case s == nil || refused[s] || stack.Broken || s.In != stack && stack.Environment:
		case c.parses(r.Type, s.Value):
			parses = true
		case c.reaches(stack, r) && !c.isScripted(r.Key):
			if stacks = append(stacks, stack); !slices.Contains(wrong, s) {
				wrong = append(wrong, s)
			}
		}
	}
	// Where several values agree against the read, it is the read that is wrong.
	if len(wrong) > 1 && !parses {
		f := c.report(r.KeyAt, rules.ConfigType, finding.Error, "%q is read as %s, which it is not in %s.", r.Key, typeNames[r.Type], c.stacksAt(r.KeyAt, stacks))
		f.stacks = stacks
		for _, s := range wrong {
			f.Relate(s.At, "It is set here.")
		}
	}
	for _, s := range wrong {
		if refused[s] = true; len(wrong) == 1 || parses {
			c.report(s.At, rules.ConfigType, finding.Error, "%q is read as %s, which its value in %s is not.", s.written, typeNames[r.Type], s.In.owner()).relateRead(r)
		}
	}
}

func (c *checker) parses(t *catalog.Type, value *yaml.Node) bool {
	v := documentOf(value)
	if v.Known {
		return c.Program.Parses(t, v.Text)
	}
	return v.Kind != model.List && v.Kind != model.Object || t == catalog.Any
}

// asValidated returns a value as Pulumi compares it with a declaration. A stack's scalars are text by then.
func (s *Setting) asValidated() *model.Value {
	v := documentOf(s.Value)
	if v.Known && s.In.Stack != "" {
		v.Kind = model.String
	}
	return v
}

// hasType follows ValidateConfigValue in Pulumi's package workspace. What is not known has every type.
func hasType(v *model.Value, declaration *yaml.Node) bool {
	name := declaration.Get("type")
	if name == nil || v.Kind == model.Unknown || v.Kind == model.Null {
		return true
	}
	switch name.Value {
	case "string":
		return v.Kind == model.String
	case "integer":
		_, err := strconv.Atoi(v.Text)
		return err == nil
	case "boolean":
		return v.Text == "true" || v.Text == "false"
	case "object":
		return v.Kind == model.Object
	case "array":
		items := declaration.Get("items")
		return v.Kind == model.List && !slices.ContainsFunc(v.Items, func(item *model.Value) bool { return !hasType(item, items) })
	}
	return true
}

// typeName spells the type of a declaration, which has one.
func typeName(declaration *yaml.Node) string {
	name := declaration.Get("type").Value
	if items := declaration.Get("items").Get("type"); items != nil {
		return name + " of " + items.Value
	}
	return name
}
