package stack

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// checkSecrets finds the keys on which a stack and the program disagree whether they are secret.
func (c *checker) checkSecrets() {
	for _, stack := range c.Stacks {
		for _, s := range stack.Settings {
			if !stack.Broken && !holdsSecure(s.Value) {
				c.checkUnencrypted(s)
			}
		}
	}
	for _, k := range c.keys {
		c.checkReadAsPlain(k)
	}
}

func (c *checker) checkUnencrypted(s *Setting) {
	advice := fmt.Sprintf("Encrypt it with `pulumi config set --secret %s`.", s.Key)
	if declared := c.Manifest.byKey[s.Key]; declared.isDeclaredSecret() {
		// Pulumi checks only a declaration that has a type.
		severity := finding.Error
		if declared.attribute("type") == "" {
			severity = finding.Warning
		}
		if !c.isScripted(s.Key) {
			f := c.report(s.At, rules.UnencryptedSecret, severity, "%q is declared secret, but %s has it in plain text. %s", s.written, s.In.owner(), advice)
			f.Relate(declared.At, "It is declared here.")
		}
		return
	}
	if data := documentOf(s.Value); s.Value.Kind == yaml.Null || data.Text == "" && len(data.Items)+len(data.Fields) == 0 {
		return
	}
	for _, r := range c.reads[s.Key] {
		if r.Secret && c.applies(s.In, r) && !c.isScripted(s.Key) {
			c.report(s.At, rules.UnencryptedSecret, finding.Warning, "%q is read as a secret, but %s has it in plain text. %s", s.written, s.In.owner(), advice).relateRead(r)
			return
		}
	}
}

// isReadBothWays reports whether k has a read as a secret and one as a plain value.
func (c *checker) isReadBothWays(k Key) bool {
	return slices.ContainsFunc(c.reads[k], func(r Read) bool { return r.Secret != c.reads[k][0].Secret })
}

// applies reports whether r is how a stack's key is read. A program that reads it both ways may choose by the stack.
func (c *checker) applies(stack *Config, r Read) bool {
	return !c.isReadBothWays(r.Key) || c.reaches(stack, r)
}

// checkReadAsPlain warns where the value is seen to be stored unencrypted. Otherwise it only advises, since a
// program may need the text itself, and an SDK makes a secret of what goes into a secret input.
func (c *checker) checkReadAsPlain(k Key) {
	for _, r := range c.reads[k] {
		var stacks []*Config
		for _, stack := range c.Stacks {
			if s := stack.byKey[k]; !r.Secret && s != nil && holdsSecure(s.Value) && c.applies(stack, r) {
				stacks = append(stacks, stack)
			}
		}
		if r.KeepsSecret || len(stacks) == 0 && (r.Secret || !c.Manifest.byKey[k].isDeclaredSecret()) {
			continue
		}
		exposure := rules.ExposureOf(c.model(), r.ConfigRead)
		isExposed := exposure.At.Path != ""
		if !isExposed && (exposure.Protected || c.isReadBothWays(k) || c.isForeign(k.Namespace)) {
			continue
		}
		secret, source := *r.ConfigRead, "is declared secret"
		if secret.Secret = true; len(stacks) > 0 {
			source = "is encrypted in " + c.stacksAt(r.KeyAt, stacks)
		}
		f := c.report(r.KeyAt, rules.SecretReadAsPlain, finding.Information, "%q %s, but is read as a plain value", k, source)
		if isExposed {
			f.Severity, f.Message = finding.Warning, f.Message+", and "+exposure.Sink+" puts it in the state unencrypted"
			f.Relate(exposure.At, "It is passed on here.")
		}
		f.stacks, f.Message = stacks, f.Message+"."
		if getter := c.Program.Getter(&secret); !r.Qualified {
			if f.Message += " Use " + getter + "."; exposure.Direct {
				f.Offer("Change to "+getter, rules.RenameCallee{At: r.At, From: c.Program.Getter(r.ConfigRead), To: getter})
			}
		}
		for _, stack := range stacks {
			f.Relate(stack.byKey[k].At, "It is set here.")
		}
		return
	}
}
