package promise

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// editor asks the built server for refactorings.
type editor struct {
	*lsptest.Client
	t *testing.T
}

// errNotOffered is for a rename that is answered with null, and for an action that is not listed.
var errNotOffered = errors.New("not offered")

func newEditor(t *testing.T, env string) editor {
	binary := cmp.Or(*otherBinary, testenv.Binary(t))
	options := lsptest.Object{"sitePackages": []string{testenv.SitePackages(t, env)}}
	return editor{lsptest.Start(t, lsptest.Config{Binary: binary, Capabilities: lsptest.Rich(), Options: options}), t}
}

// refactoring is what is asked for in one file: a rename at Start if To is set, and else the action with the Title.
type refactoring struct {
	Path       string
	Start, End int
	To, Title  string
}

const (
	setParent = "Set parent="
	extract   = "Move these resources into a new component"
)

// apply returns f as the refactoring leaves it, or the reason for its refusal.
func (e editor) apply(f files, r refactoring) (files, error) {
	dir := f.write(e.t)
	uri := lsptest.URI(filepath.Join(dir, r.Path))
	e.Open(uri, f[r.Path])
	defer e.Close(uri)
	edit, err := e.edit(uri, r)
	if err != nil {
		return nil, err
	}
	texts, err := e.Preview(edit)
	must(e.t, err)
	edited := maps.Clone(f)
	for name := range f {
		edited[name] = cmp.Or(texts[lsptest.URI(filepath.Join(dir, name))], f[name])
	}
	return edited, nil
}

func (e editor) edit(uri string, r refactoring) (*lsptest.WorkspaceEdit, error) {
	if r.To != "" {
		edit, err := e.Rename(uri, r.Start, r.To)
		if edit == nil && err == nil {
			return nil, errNotOffered
		}
		return edit, err
	}
	actions := e.Actions(uri, r.Start, r.End, "refactor")
	i := slices.IndexFunc(actions, func(a lsptest.CodeAction) bool { return strings.HasPrefix(a.Title, r.Title) })
	switch {
	case i < 0:
		return nil, errNotOffered
	case actions[i].Disabled != nil:
		return nil, errors.New(actions[i].Disabled.Reason)
	}
	return e.Resolve(actions[i])
}
