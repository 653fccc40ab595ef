package stack

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

const redacted = "[secret]"

// display writes the values of one key for a hover. Where in doubt it hides, since the file is one jump away.
type display struct {
	name   string
	secret bool
	// encrypted has the names of the fields that some file encrypts.
	encrypted map[string]bool
}

func (s Symbol) newDisplay() *display {
	d := &display{name: s.Key.Name, secret: s.isSecret(), encrypted: map[string]bool{}}
	for _, setting := range s.Settings(s.Key) {
		d.noteEncrypted(documentOf(setting.Value))
	}
	return d
}

func (d *display) noteEncrypted(v *model.Value) {
	for _, item := range v.Items {
		d.noteEncrypted(item)
	}
	for _, f := range v.Fields {
		d.encrypted[f.Key] = d.encrypted[f.Key] || f.Value.Secret || slices.ContainsFunc(f.Value.Items, func(item *model.Value) bool { return item.Secret })
		d.noteEncrypted(f.Value)
	}
}

// shown returns a setting's value. Of an object with encrypted parts, the others are shown.
func (d *display) shown(s *Setting) doctext.Span {
	switch {
	case isSecure(s.Value):
		return doctext.Text("a secret")
	case d.secret && !holdsSecure(s.Value):
		return doctext.Text("a secret, not encrypted")
	}
	return doctext.Code(doctext.Shorten(doctext.Printable(d.under(d.name, received(s.Value))), maxValueLength))
}

// HasSecret reports whether a text has, in any case, a value that a hover of its key would hide.
func (p *Project) HasSecret(text string) bool {
	text = strings.ToLower(text)
	for _, c := range p.Files() {
		for _, s := range c.Settings {
			value := received(s.Value)
			for _, leaf := range leavesOf(value) {
				if !strings.Contains(text, strings.ToLower(leaf)) {
					continue
				}
				if d := (Symbol{p, s.Key}).newDisplay(); d.secret && !holdsSecure(s.Value) || !strings.Contains(d.under(d.name, value), leaf) {
					return true
				}
			}
		}
	}
	return false
}

// leavesOf returns the text of each scalar in v that has any.
func leavesOf(v *model.Value) (leaves []string) {
	if v.Document != nil {
		return leavesOf(v.Document)
	}
	if v.Text != "" {
		leaves = append(leaves, v.Text)
	}
	for _, item := range v.Items {
		leaves = append(leaves, leavesOf(item)...)
	}
	for _, f := range v.Fields {
		leaves = append(leaves, leavesOf(f.Value)...)
	}
	return leaves
}

// under writes on one line a value that has a name.
func (d *display) under(name string, v *model.Value) string {
	if v.Kind != model.Bool && v.Kind != model.Null && (rules.NamesCredential(name) || mayNameCredential(name)) {
		return redacted
	}
	var parts []string
	switch {
	case v.Secret:
		return redacted
	case v.Kind == model.Null:
		return "null"
	case v.Document != nil && (v.Document.Kind == model.List || v.Document.Kind == model.Object):
		return d.under("", v.Document)
	case v.Kind == model.List:
		for _, item := range v.Items {
			parts = append(parts, d.under("", item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind == model.Object:
		for _, f := range v.Fields {
			parts = append(parts, f.Key+": "+d.field(v, f))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case !v.Known:
		return "…"
	case v.Kind == model.String && (v.Text == "" || strings.ContainsAny(v.Text, "\r\n")):
		return strconv.Quote(withoutCredentials(v.Text))
	}
	return withoutCredentials(v.Text)
}

// field knows that the name of an entry such as {name: DB_PASSWORD, value: …} is beside its value.
func (d *display) field(owner *model.Value, f *model.Field) string {
	if d.encrypted[f.Key] {
		return redacted
	}
	for _, label := range owner.Fields {
		if f.Key == "value" && (label.Key == "name" || label.Key == "key") {
			return d.under(label.Value.Text, f.Value)
		}
	}
	return d.under(f.Key, f.Value)
}

var (
	// credentialName matches a name whose words are joined by "_".
	credentialName = regexp.MustCompile(`(passw(or)?d|passphrase|secret|token|credentials?|(^|_)(pass|pwd?|pat|salt|creds)|` +
		`(private|secret|access|api|admin|master|license|signing|encryption|session)_?key)(_(base64|b64|pem|hash|value|string|json|\d+))?$`)
	wordStart = regexp.MustCompile(`([a-z\d])([A-Z])|[-. ]`)

	privateKey  = regexp.MustCompile(`(?s)(PRIVATE KEY[A-Z ]*-----).*`)
	urlPassword = regexp.MustCompile(`(://[^/\s:@]*:)\S+(@)`)
	assignment  = regexp.MustCompile(`([\w.-]+)["']?(?:[ \t]*=[ \t]*|:[ \t]+)("[^"]*"|'[^']*'|[^\s;&?]+)`)
	longWord    = regexp.MustCompile(`[A-Za-z\d]{24,}`)
)

func mayNameCredential(name string) bool {
	return credentialName.MatchString(strings.ToLower(wordStart.ReplaceAllString(name, "${1}_${2}")))
}

// withoutCredentials hides a private key, the password of a URL or a connection string, and what looks like a token.
func withoutCredentials(text string) string {
	text = urlPassword.ReplaceAllString(privateKey.ReplaceAllString(text, "${1}"+redacted), "${1}"+redacted+"${2}")
	text = assignment.ReplaceAllStringFunc(text, func(whole string) string {
		if m := assignment.FindStringSubmatch(whole); mayNameCredential(m[1]) {
			return strings.TrimSuffix(whole, m[2]) + redacted
		}
		return whole
	})
	return longWord.ReplaceAllStringFunc(text, func(word string) string {
		if strings.ContainsAny(word, "0123456789") && word != strings.ToLower(word) && word != strings.ToUpper(word) {
			return redacted
		}
		return word
	})
}
