package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// state is what the client has told us. Its map and slice are replaced, never changed, so a copy
// of the struct is a snapshot.
type state struct {
	generation *generation          // replaced at each update
	documents  map[string]*document // by path
	folders    []folder
	focus      string // the path that was opened or changed last
	silent     bool   // after shutdown, nothing is sent unasked
}

// update changes the state and has the reporter look at the result.
func (s *Server) update(change func(*state)) { s.updateAs(false, change) }

func (s *Server) updateAs(typing bool, change func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.state)
	if old := s.state.generation; old != nil {
		old.retire()
	}
	s.state.generation = s.newGeneration(typing)
	s.reporter.wake.kick()
	if typing && !s.client.pullsDiagnostics {
		s.reporter.typed.kick()
	}
}

// A view is the editor and the workspace at one moment.
type view struct {
	state
	analysis  func() *service.Analysis
	server    *Server
	unsettled bool // the client has been asked for settings and has not answered
}

// view returns the present view for a request. Its answers hold until ctx ends.
func (s *Server) view(ctx context.Context) *view {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state.generation.hold(ctx)
	return s.lockedView()
}

// backgroundView returns the present view for work that the next update cancels. Its answers hold only under ifCurrent.
func (s *Server) backgroundView() *view {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lockedView()
}

func (s *Server) lockedView() *view {
	return &view{s.state, sync.OnceValue(s.state.generation.analysis), s, s.settings.settled != nil && s.settings.settled.Err() == nil}
}

// roots returns the workspace folders or, if there are none, the open documents.
func (v *view) roots() []string {
	var roots []string
	for _, f := range v.folders {
		roots = append(roots, f.path)
	}
	if len(roots) > 0 {
		return roots
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v.documents)), func(path string) bool { return v.documents[path].mapper == nil })
}

// A file is a document as the service sees it, with the means to talk about it to the client.
type file struct {
	*service.Document
	*mapper
	uri  uri.URI
	open *document // nil if it was read from disk
	view *view
}

func (f *file) outOfSync() bool { return f.open != nil && f.open.outOfSync }

// preview returns the document that answers at once, from one program.
func (f *file) preview() *service.Document {
	if f.open == nil {
		return f.Preview(nil)
	}
	return f.Preview(f.open.baseline.Load())
}

// file returns nil, and no error, for a URI that there is nothing to say about: another language
// or scheme, or a file that is neither open nor readable.
func (v *view) file(id identifier) (*file, error) {
	if id.URI == "" {
		return nil, invalidParams("textDocument.uri is missing")
	}
	path, ok := v.server.pathOf(&v.state, id.URI)
	open := v.documents[path]
	if !ok || open == nil && !service.Reads(path, "") || open != nil && open.mapper == nil {
		return nil, nil
	}
	d, err := v.analysis().Document(path)
	if err != nil {
		if !errors.Is(err, workspace.ErrData) {
			v.server.log.Print(err)
		}
		return nil, nil
	}
	return &file{d, v.mapperOf(path, d.Text), uri.URI(id.URI), open, v}, nil
}

func (v *view) mapperOf(path, text string) *mapper {
	if d := v.documents[path]; d != nil && d.mapper != nil {
		return d.mapper
	}
	return newMapper(text, v.server.client.encoding)
}

// uriOf spells path as the client does. The library's type is only a wrapper here: its functions
// would make the spelling canonical.
func (v *view) uriOf(path string) uri.URI {
	if d := v.documents[path]; d != nil {
		return uri.URI(d.uri)
	}
	return uri.URI(v.server.paths.uri(path, v.folders))
}

// workspaceEdit converts changes, with the version of each open document if the client takes versions.
func (v *view) workspaceEdit(changes []service.Change) (*protocol.WorkspaceEdit, error) {
	edit := &protocol.WorkspaceEdit{}
	if !v.server.client.versionedEdits {
		edit.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	for _, c := range changes {
		id := protocol.OptionalVersionedTextDocumentIdentifier{}
		id.URI = v.uriOf(c.File.Path)
		if d := v.documents[c.File.Path]; d != nil {
			if d.outOfSync || d.ignored {
				return nil, fmt.Errorf("the server does not have the editor's text of %s; close and reopen it", c.File.Path)
			}
			id.Version = &d.version
		}
		m := v.mapperOf(c.File.Path, c.File.Text)
		edits := make([]protocol.TextEdit, len(c.Edits))
		elements := make([]protocol.TextDocumentEditElement, len(c.Edits))
		for i, e := range c.Edits {
			edits[i] = protocol.TextEdit{Range: m.rangeOf(e.Span), NewText: e.Text}
			elements[i] = &edits[i]
		}
		if v.server.client.versionedEdits {
			edit.DocumentChanges = append(edit.DocumentChanges, &protocol.TextDocumentEdit{TextDocument: id, Edits: elements})
		} else {
			edit.Changes[id.URI] = edits
		}
	}
	return edit, nil
}
