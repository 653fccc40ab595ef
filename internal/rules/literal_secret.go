package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// Names of credentials, without case and separators. An SDK marks whole maps and general values as secret,
// so the name must agree; where it marks nothing, as in nested types, the name must leave no doubt.
var (
	credential      = regexp.MustCompile(`(password|passwd|passphrase|secret|secretstring|secretdata|token|key|keypem|credentials?|connectionstring)(wo)?$`)
	plainCredential = regexp.MustCompile(`(password|clientsecret|secretaccesskey|apikey|(auth|access|api)token)$`)
)

// literalSecrets finds a password or a key that is written in the program. It never shows the value.
func literalSecrets(p *Pass) {
	for _, s := range p.Slots {
		if text, _ := s.Value.Constant(); s.Entry == nil || s.Value.Type != nil || !mayBeSecret(text) {
			continue
		}
		if name := secretName(s); name != "" {
			p.report(s.Value.At, s.Call, s.arrival, "%q gets a secret that is written in the program, for all who can read that. Read it from the configuration as a secret.", []any{name})
		}
	}
}

// mayBeSecret leaves out what refers to a secret, or switches one off.
func mayBeSecret(text string) bool {
	return len(text) > 3 && !strings.ContainsAny(text[:1], "$<{/@") && !strings.Contains(text, "{{") &&
		!slices.Contains([]string{"true", "false", "none", "null"}, strings.ToLower(text))
}

// secretName returns the name under which s holds a credential, or "".
func secretName(s *Slot) string {
	e := s.Entry
	name := e.Key
	if s.Depth > 0 { // the key in a map
		for _, m := range e.Value.Cases() {
			for _, f := range m.Fields {
				if f.Value == s.Value {
					name = f.Key
				}
			}
		}
	} else if label := e.Owner.Value.Field("name"); e.Key == "value" && label != nil && !e.Owner.IsCall() { // an environment variable
		name, _ = label.Value.Constant()
	}
	isMarked := slices.ContainsFunc(e.Properties, func(p *catalog.Property) bool { return p.Secret })
	if folded := suggest.Fold(name); isMarked && credential.MatchString(folded) && !strings.Contains(folded, "public") ||
		e.Property() != nil && plainCredential.MatchString(folded) && isText(s) {
		return name
	}
	return ""
}

// isText reports whether the place of s takes free text, and is no choice among names.
func isText(s *Slot) bool {
	return len(s.Types) == 1 && takesKind(s.Types, model.String) && s.Types[0].Kind != catalog.KindEnum && s.limits().Values == nil
}
