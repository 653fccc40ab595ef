package service

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/config"
	"github.com/infra-lsp/infra-lsp/internal/python/refactor"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// configRename is all that must change together with a config key. Code that several projects run ties their
// keys to each other, and so does a stack file that they share.
type configRename struct {
	*configIndex
	keys     []configKey
	literals []model.Location
	// calls are those of the reads that the literals are the keys of.
	calls map[any]bool
}

func (x *configIndex) planRename(keys []configKey) (*configRename, error) {
	if len(keys) == 0 {
		return nil, errors.New("the key is not renamed, because it is not known which stacks set it")
	}
	r := &configRename{configIndex: x, keys: slices.Clone(keys), calls: map[any]bool{}}
	for i := 0; i < len(r.keys); i++ {
		if refusal := r.add(r.keys[i]); refusal != nil {
			return nil, r.explain(refusal)
		}
	}
	for _, step := range []func() *stack.Refusal{r.checkOtherUses, r.addScripts, r.checkFullNames} {
		if refusal := step(); refusal != nil {
			return nil, r.explain(refusal)
		}
	}
	return r, nil
}

func (r *configRename) include(keys ...configKey) {
	for _, k := range keys {
		if !slices.Contains(r.keys, k) {
			r.keys = append(r.keys, k)
		}
	}
}

// add takes in the places of a key, and the other keys that are written there.
func (r *configRename) add(k configKey) *stack.Refusal {
	first := r.keys[0]
	if k.key.Namespace != first.key.Namespace && (k.key.Namespace != k.project.Name || first.key.Namespace != first.project.Name) {
		return stack.Refuse(model.Location{}, "the same string also names %q", k.key)
	}
	if refusal := k.symbol().WhyNoRename(); refusal != nil {
		return refusal
	}
	if k.project.program == nil {
		return stack.Refuse(model.Location{Path: k.project.Manifest.Path}, "a program in another language has it too")
	}
	for _, s := range r.sourcesOf(k.project) {
		if len(s.Tree.Errors) > 0 && (slices.Contains(k.project.program.Sources(), s) || strings.Contains(s.Tree.Source, k.key.Name)) {
			return stack.Refuse(model.Location{Path: s.Path, Span: s.Tree.Errors[0].Span}, "a syntax error may hide a read of it")
		}
	}
	for _, s := range k.project.Settings(k.key) {
		for _, p := range r.projectsAt(s.At.Path) {
			if same := p.SettingAt(s.At.Path, s.At.Span.Start); same != nil {
				r.include(configKey{p, same.Key})
			}
		}
	}
	var known []*model.ConfigRead
	for _, read := range r.readsOf(k) {
		if refusal := r.addRead(read); refusal != nil {
			return refusal
		}
		known = append(known, read.ConfigRead)
	}
	if at := k.project.program.UnfollowedRead(k.key.Name, known); at.Path != "" {
		return stack.Refuse(at, "something that may be a Config is asked for it")
	}
	return nil
}

func (r *configRename) addRead(read stack.Read) *stack.Refusal {
	if _, isSpelled := config.NameSpan(read.KeyAt, read.Key.Name); !isSpelled || !read.IsExact() {
		return stack.Refuse(read.KeyAt, "a read computes it, or its namespace")
	}
	if r.calls[read.At.Node] = true; slices.Contains(r.literals, read.KeyAt) {
		return nil
	}
	r.literals = append(r.literals, read.KeyAt)
	f, err := r.file.Snapshot().File(read.KeyAt.Path)
	if err != nil {
		return stack.Refuse(model.Location{}, "%v", err)
	}
	n := read.KeyAt.Node.(syntax.Node)
	r.include(r.keysAt(f, n)...)
	for _, m := range readersIn(f) {
		projects := r.projectsOf([]*model.Program{m})
		for _, other := range writtenAt(m, "project", n) {
			switch r.calls[other.At.Node] = true; {
			case len(projects) > 0 && !other.IsExact():
				return stack.Refuse(other.At, "the project %q reads it from a computed namespace", projects[0].Name)
			case len(projects) == 0 && !m.Partial && !m.Test && m.Entry != f.Path && !other.Unreached:
				return stack.Refuse(model.Location{Path: m.Entry}, "a program without a Pulumi.yaml reads it too, and its stacks are unknown")
			}
		}
	}
	return nil
}

func (r *configRename) checkOtherUses() *stack.Refusal {
	for _, at := range r.literals {
		literal := at.Node.(*syntax.Str)
		if arg, ok := literal.Parent().(*syntax.Arg); ok && r.calls[arg.Parent()] {
			continue
		}
		f, _ := r.file.Snapshot().File(at.Path) // addRead has read it
		if use := refactor.OtherUse(f.Program, literal, refactor.ConfigKey); use != nil {
			return stack.Refuse(use.At, "the same string serves as something else too: %s", use.Message)
		}
	}
	return nil
}

// addScripts takes in the strings with which Python code sets the key, where they can be for no other project.
func (r *configRename) addScripts() *stack.Refusal {
	for _, k := range r.keys {
		for _, a := range k.symbol().Accesses() {
			_, isSpelled := config.NameSpan(a.At, k.key.Name)
			isOnlyOurs := len(r.all) == 1 || a.Key == k.project.Name+":"+k.key.Name
			switch {
			case a.Key == "" && a.InTest:
			case a.Key == "":
				return stack.Refuse(a.At, "a script sets or gets keys that it computes")
			case !isSpelled || !isOnlyOurs || !config.IsInCall(a.At):
				return stack.Refuse(a.At, "a script or the Automation API uses it too")
			default:
				r.literals = append(r.literals, a.At)
			}
		}
	}
	return nil
}

// checkFullNames finds what has a key with its namespace and is not renamed, such as code that parses a stack's file.
func (r *configRename) checkFullNames() *stack.Refusal {
	scripts := r.file.RepositoryFiles(stack.IsScript)
	for _, k := range r.keys {
		own := r.sourcesOf(k.project)
		for _, s := range r.file.RepositorySourcesWith(":" + k.key.Name) {
			// Another project may well have its own key in a namespace that both use.
			if !slices.Contains(own, s) && (k.key.Namespace != k.project.Name || !r.concerns(s.Path, k.project.files)) {
				continue
			}
			for _, at := range config.FullSpellings(s, k.key) {
				if !slices.Contains(r.literals, at) {
					return stack.Refuse(at, "a string that is no read has its full name")
				}
			}
		}
		for _, path := range scripts {
			if span, ok := k.key.Mention(scriptText(r.file.Snapshot(), path)); ok && r.concerns(path, k.project.files) {
				return stack.Refuse(model.Location{Path: path, Span: span}, "a script has its full name")
			}
		}
	}
	return nil
}

// edits takes the new name with its namespace or without.
func (r *configRename) edits(to string) (map[string][]text.Edit, error) {
	old := r.keys[0].key
	if to = strings.TrimPrefix(to, old.Namespace+":"); to == old.Name {
		return nil, nil
	}
	edits := map[string][]text.Edit{}
	for _, k := range r.keys {
		if refusal := k.symbol().WhyNotTo(to); refusal != nil {
			return nil, r.explain(refusal)
		}
		for path, inFile := range k.symbol().Edits(to) {
			edits[path] = append(edits[path], inFile...)
		}
	}
	for _, at := range r.literals {
		span, _ := config.NameSpan(at, old.Name)
		edits[at.Path] = append(edits[at.Path], text.Edit{Span: span, Text: to})
	}
	return edits, nil
}

func (r *configRename) explain(refusal *stack.Refusal) error {
	message := fmt.Sprintf("%q is not renamed, because %s", r.keys[0].key, refusal.Reason)
	if refusal.At.Path != "" {
		message += fmt.Sprintf(" (%s)", placeNamer(r.file)(refusal.At))
	}
	return errors.New(message)
}
