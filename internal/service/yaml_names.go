package service

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/ide"
)

// yamlNames are the resources, the variables and the config keys of a Pulumi YAML program, the last also in its stacks' files.
var yamlNames = nameKind{at: yamlNameAt}

func yamlNameAt(d *Document, offset int) *ownName {
	if !d.file.IsStack() {
		return nil
	}
	file := d.file.YAML()
	if file == nil {
		return yamlSettingAt(d, offset)
	}
	p := file.Program
	use, i := ide.StepAt(p, offset)
	switch definition := ide.DefinitionAt(p, offset); {
	case use != nil && i > 0:
		return yamlEntryAt(p, use.Steps[i])
	case use != nil && use.Key != "" && (definition == nil || definition.KeyName() == definition.Name):
		return yamlKey(d, use.Key, use.Steps[0].Span)
	case definition == nil:
		return yamlSettingAt(d, offset)
	case definition.Kind == yamlprogram.Config && definition.KeyName() == definition.Name:
		return yamlKey(d, p.FullKey(definition.Name), definition.Key.Span)
	case use != nil:
		return yamlDefinition(p, definition, use.Steps[0].Span)
	default:
		return yamlDefinition(p, definition, definition.Key.Span)
	}
}

func yamlDefinition(p *yamlprogram.Program, d *yamlprogram.Definition, span text.Span) *ownName {
	uses := ide.UsesOf(p, d)
	return &ownName{
		span:        span,
		definitions: func() []Place { return []Place{{p.Path, d.Key.Span}} },
		uses:        func() []Place { return yamlPlaces(p, d.Name, uses) },
		refusal:     func() error { return notRenamed(d.Name, ide.WhyNoRename(p, d.Name, uses)) },
		rename: func(to string) (map[string][]text.Edit, error) {
			if err := ide.WhyNotTo(p, to); err != nil {
				return nil, notRenamed(d.Name, err)
			}
			edits, err := ide.Rename(p, d, to)
			return map[string][]text.Edit{p.Path: edits}, notRenamed(d.Name, err)
		},
	}
}

// notRenamed returns nil for nil.
func notRenamed(name string, reason error) error {
	if reason == nil {
		return nil
	}
	return fmt.Errorf("%q is not renamed, because %w", name, reason)
}

func yamlPlaces(p *yamlprogram.Program, name string, uses []*yamlprogram.Use) (places []Place) {
	for _, use := range uses {
		span, _ := ide.NameSpan(p, use.Steps[0].Span, name)
		places = append(places, Place{p.Path, span})
	}
	return places
}

// yamlEntryAt leads from a step of a reference to the key that it reads in a mapping of the program.
func yamlEntryAt(p *yamlprogram.Program, s *yamlprogram.Step) *ownName {
	if s.Entry == nil || s.Entry.KeyAt.Path == "" {
		return nil
	}
	return &ownName{span: s.Span, definitions: func() []Place { return []Place{{p.Path, s.Entry.KeyAt.Span}} }}
}

// yamlSettingAt answers for a key in the configuration of a project whose program is in YAML.
func yamlSettingAt(d *Document, offset int) *ownName {
	if !d.file.Project.Program.IsYAML() {
		return nil
	}
	span, keys, found := settingKeyAt(d, offset)
	if !found {
		return nil
	}
	return yamlKey(d, keys[0].key.String(), span)
}

// yamlKey returns the config key "namespace:name", which is written at span.
func yamlKey(d *Document, full string, span text.Span) *ownName {
	f := d.whole().file
	projects, entry := configOf(f).projectsAt(f.Path), f.Snapshot().YAMLOf(f.Project.Program)
	if len(projects) == 0 || entry == nil {
		return nil
	}
	namespace, name, _ := strings.Cut(full, ":")
	k, p := configKey{projects[0], stack.Key{Namespace: namespace, Name: name}}, entry.YAML().Program
	if strings.HasSuffix(d.Text[span.Start:span.End], name) {
		span.Start = span.End - len(name)
	}
	r := &yamlKeyRename{configKey: k, index: configOf(f), program: p}
	r.uses = slices.DeleteFunc(slices.Clone(p.Uses), func(use *yamlprogram.Use) bool {
		return use.Key != full || use.Definition != nil && use.Definition.KeyName() != use.Definition.Name
	})
	return &ownName{
		span:        span,
		hover:       func(plain bool) string { return stack.Describe([]stack.Symbol{k.symbol()}, plain) },
		definitions: func() []Place { return append(r.declarations(), settingsOf([]configKey{k})...) },
		uses:        func() []Place { return yamlPlaces(p, name, r.uses) },
		refusal:     func() error { return notRenamed(full, r.whyNot()) },
		rename: func(to string) (map[string][]text.Edit, error) {
			edits, err := r.edits(strings.TrimPrefix(to, namespace+":"))
			return edits, notRenamed(full, err)
		},
	}
}

// yamlKeyRename is all that must change together with a config key of a YAML program.
type yamlKeyRename struct {
	configKey
	index   *configIndex
	program *yamlprogram.Program
	uses    []*yamlprogram.Use
}

// declarations returns where the program itself names the key, outside references.
func (r *yamlKeyRename) declarations() (places []Place) {
	for _, d := range r.program.Definitions {
		if d.Kind == yamlprogram.Config && r.program.FullKey(d.KeyName()) == r.key.String() {
			written := d.Key
			if d.KeyName() != d.Name {
				written = yamlprogram.Lookup(d.Value, "name").Value
			}
			span, _ := ide.NameSpan(r.program, written.Span, r.key.Name)
			places = append(places, Place{r.program.Path, span})
		}
	}
	return places
}

func (r *yamlKeyRename) reason(refusal *stack.Refusal) error {
	if refusal.At.Path == "" {
		return errors.New(refusal.Reason)
	}
	return fmt.Errorf("%s (%s)", refusal.Reason, placeNamer(r.index.file)(refusal.At))
}

func (r *yamlKeyRename) whyNot() error {
	if refusal := r.symbol().WhyNoRename(); refusal != nil {
		return r.reason(refusal)
	}
	if accesses := r.symbol().Accesses(); len(accesses) > 0 {
		return r.reason(stack.Refuse(accesses[0].At, "a script or the Automation API may use it too"))
	}
	for _, s := range r.project.Settings(r.key) {
		if len(r.index.projectsAt(s.At.Path)) > 1 {
			return r.reason(stack.Refuse(model.Location{Path: s.At.Path}, "another project has the same file"))
		}
	}
	return ide.WhyNoRename(r.program, r.key.Name, r.uses)
}

func (r *yamlKeyRename) edits(to string) (map[string][]text.Edit, error) {
	if refusal := r.symbol().WhyNotTo(to); refusal != nil {
		return nil, r.reason(refusal)
	}
	if err := ide.WhyNotTo(r.program, to); err != nil {
		return nil, err
	}
	edits, path := r.symbol().Edits(to), r.program.Path
	edits[path] = append(edits[path], ide.RenameUses(r.program, r.key.Name, r.uses, to)...)
	for _, at := range r.declarations() {
		edits[path] = append(edits[path], text.Edit{Span: at.Span, Text: to})
	}
	return edits, nil
}
