package stack

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Refusal is why a key cannot be renamed safely.
type Refusal struct {
	Reason string
	At     model.Location // may be zero
}

// Refuse returns a Refusal whose reason goes on from "because".
func Refuse(at model.Location, format string, args ...any) *Refusal {
	return &Refusal{fmt.Sprintf(format, args...), at}
}

// WhyNoRename returns what would still have the old name after the key is renamed in the project's files and in
// the reads that spell it out, or nil. It leaves scripts to the caller.
func (s Symbol) WhyNoRename() *Refusal {
	m, namespace := s.model(), s.Key.Namespace
	isOpened := slices.ContainsFunc(s.Reads(), func(r Read) bool { return mayBe(r.namespace, namespace) })
	switch {
	case m == nil:
		return Refuse(s.Manifest.location(), "the program of the project %q is not found", s.Name)
	case m.Limit != nil:
		return Refuse(*m.Limit, "not all of the program could be followed")
	case s.property() != nil || s.isForeign(namespace) && (s.provider(namespace) == nil || len(s.Among(s.Reads())) == 0):
		return Refuse(model.Location{}, "it is for %s to name its settings", namespace)
	case namespace != s.Name && !isOpened && len(s.Settings(s.Key)) > 0:
		return Refuse(model.Location{}, "the program reads nothing from the namespace %q, which may be that of a provider or a tool", namespace)
	case len(s.Among(s.Reads())) == 0 && s.Program.Library() != nil:
		return Refuse(*s.Program.Library(), "the program does not read it, but code that is not followed may")
	case len(s.Stacks) == 0 && s.Manifest.byKey[s.Key] == nil:
		return Refuse(s.Manifest.location(), "the project %q has no stack files, so its values are kept elsewhere", s.Name)
	}
	for _, r := range s.Reads() {
		if r.MayRead(s.Key) && !r.IsExact() {
			return Refuse(r.At, "a computed key or namespace may stand for it, or a Config goes to code that is not followed")
		}
	}
	for _, a := range s.Scripts() {
		if a.File != "" && !a.InTest && !strings.HasPrefix(path.Base(a.File), "Pulumi.") {
			return Refuse(a.At, "a script deploys with a --config-file that is not named like a stack's, and may set it")
		}
	}
	return s.whyNotInFiles()
}

func (s Symbol) whyNotInFiles() *Refusal {
	for _, c := range s.Files() {
		switch setting := c.byKey[s.Key]; {
		case c.Broken:
			return Refuse(c.location(), "a file of the configuration cannot be read in full")
		case c.Environment && (setting == nil || setting.Value.Kind == yaml.Mapping && !isSecure(setting.Value)):
			return Refuse(c.location(), "%s has an environment, which may set it", c.owner())
		}
	}
	for _, setting := range s.Settings(s.Key) {
		if !setting.verbatim {
			return Refuse(setting.At, "it is written as a path, with an escape or through an alias")
		}
	}
	return nil
}

// WhyNotTo returns what speaks against a new name for the key, or nil.
func (s Symbol) WhyNotTo(name string) *Refusal {
	to := Symbol{s.Project, Key{s.Key.Namespace, name}}
	switch {
	case strings.Contains(name, ":"):
		return Refuse(model.Location{}, "a rename cannot change the namespace")
	case !isText(name) || strings.Contains(name, "."):
		return Refuse(model.Location{}, "%q is not a plain name: start with a letter, go on with letters, digits, \"_\" and \"-\", and use no word of YAML's", name)
	case to.property() != nil:
		return Refuse(model.Location{}, "%q is a setting of the provider", to.Key)
	case len(s.Settings(to.Key)) > 0:
		return Refuse(s.Settings(to.Key)[0].At, "%q is set already", to.Key)
	}
	for _, r := range s.Reads() {
		if r.MayRead(to.Key) {
			return Refuse(r.KeyAt, "the program may read %q already", to.Key)
		}
	}
	return nil
}

// Edits returns, by path, those that give the key a new name in the project's files.
func (s Symbol) Edits(name string) map[string][]text.Edit {
	edits := map[string][]text.Edit{}
	for _, setting := range s.Settings(s.Key) {
		edits[setting.At.Path] = append(edits[setting.At.Path], text.Edit{Span: setting.NameSpan(), Text: name})
	}
	return edits
}

// Accesses returns what scripts do that may concern the key.
func (s Symbol) Accesses() []Access {
	return slices.DeleteFunc(slices.Clone(s.Scripts()), func(a Access) bool { return !a.mayBe(s.Key, s.Name) })
}
