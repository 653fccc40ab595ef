package lsp

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/service"
)

// A document is one version of an open buffer. It is immutable, but for its baseline.
type document struct {
	uri     string // as the client spelled it
	path    string // the workspace's name for it
	version int32
	*mapper
	// ignored marks a language that the service does not read. Its text is not kept.
	ignored bool
	// outOfSync marks a buffer that may differ from our text, because a change was lost. Edits
	// computed from that text could damage the buffer, so none are offered.
	outOfSync bool
	edited    bool // it is not the version that was opened
	// baseline is that of the last full analysis, moved to this text. The reporter replaces it.
	baseline *atomic.Pointer[service.Baseline]
}

type identifier struct{ URI string }

type documentParams struct{ TextDocument identifier }

type positionParams struct {
	TextDocument identifier
	Position     protocol.Position
}

type didOpenParams struct {
	TextDocument struct {
		URI, LanguageID string
		Version         int32
		Text            *string
	}
}

type didChangeParams struct {
	TextDocument struct {
		URI     string
		Version int32
	}
	ContentChanges []struct {
		Range *protocol.Range // nil for the whole text
		Text  *string
	}
}

// pathOf returns the workspace's name for a URI. A buffer that has no file yet counts as a file of the
// first workspace folder, so that it gets that project's SDKs. Other schemes, such as the old side
// of a diff, have no name.
func (s *Server) pathOf(st *state, uri string) (string, bool) {
	if path, ok := s.paths.path(uri); ok {
		return path, true
	}
	name, untitled := strings.CutPrefix(uri, "untitled:")
	if !untitled {
		return "", false
	}
	for _, d := range st.documents {
		if d.uri == uri {
			return d.path, true // the folders may have changed since it was opened
		}
	}
	dir, _ := os.Getwd()
	if len(st.folders) > 0 {
		dir = st.folders[0].path
	}
	return filepath.Join(dir, "<"+url.QueryEscape(name)+">"), true
}

// edit replaces the document at uri with what change returns for it. Nil stands for a closed one.
func (s *Server) edit(uri string, typing bool, change func(path string, old *document) *document) {
	s.updateAs(typing, func(st *state) {
		path, ok := s.pathOf(st, uri)
		if !ok {
			return
		}
		d := change(path, st.documents[path])
		if d != nil && d.baseline == nil {
			d.baseline = new(atomic.Pointer[service.Baseline])
		}
		documents := make(map[string]*document, len(st.documents)+1)
		maps.Copy(documents, st.documents)
		documents[path] = d
		st.documents, st.focus = documents, path
		if d == nil {
			delete(documents, path)
		}
		if d == nil || d.ignored || d.mapper == nil {
			s.workspace.DropOverlay(path)
		} else {
			s.workspace.SetOverlay(path, d.text)
		}
	})
}

func (s *Server) didOpen(p *didOpenParams) error {
	item := p.TextDocument
	if item.Text == nil {
		return errors.New("the text is missing")
	}
	s.edit(item.URI, false, func(path string, _ *document) *document {
		s.reporter.opened(path)
		if !service.Reads(path, item.LanguageID) {
			return &document{uri: item.URI, path: path, ignored: true}
		}
		return &document{uri: item.URI, path: path, version: item.Version, mapper: newMapper(*item.Text, s.client.encoding)}
	})
	return nil
}

func (s *Server) didChange(p *didChangeParams) error {
	for _, c := range p.ContentChanges {
		if c.Text == nil {
			return errors.New("a change has no text")
		}
	}
	s.edit(p.TextDocument.URI, true, func(_ string, old *document) *document {
		if old == nil || old.ignored {
			return old
		}
		d, baseline := *old, old.baseline.Load()
		d.version, d.edited, d.baseline = p.TextDocument.Version, true, new(atomic.Pointer[service.Baseline])
		for _, c := range p.ContentChanges {
			switch {
			case c.Range == nil:
				d.mapper, d.outOfSync = newMapper(*c.Text, s.client.encoding), false
			case d.mapper != nil:
				d.mapper = d.replaced(d.span(*c.Range), *c.Text)
			}
			if d.mapper != nil {
				baseline = baseline.Follow(d.text)
			}
		}
		d.baseline.Store(baseline)
		return &d
	})
	return nil
}

func (s *Server) didSave(p *documentParams) error {
	s.update(func(st *state) {
		if path, ok := s.pathOf(st, p.TextDocument.URI); ok && st.documents[path] != nil {
			s.reporter.saved(path)
		}
	})
	if s.client.refreshesLenses { // the file may read another's exports
		s.conn.Start("workspace/codeLens/refresh", nil)
	}
	return nil
}

func (s *Server) didClose(p *documentParams) error {
	s.edit(p.TextDocument.URI, false, func(path string, old *document) *document {
		if old != nil && s.reporter.closed(path) && !s.client.pullsDiagnostics {
			s.publish(old.uri, protocol.Optional[int32]{}, nil)
		}
		return nil
	})
	return nil
}

// didChangeWatchedFiles only asks for a new look: the workspace notices changes on disk by itself.
func (s *Server) didChangeWatchedFiles([]byte) error {
	s.update(func(*state) {})
	return nil
}

// loseSync records that the text of uri, or a change to it, could not be read.
func (s *Server) loseSync(uri string, cause error) {
	s.edit(uri, false, func(path string, old *document) *document {
		d := document{uri: uri, path: path, ignored: !service.Reads(path, "")}
		if old != nil {
			d = *old
		} else {
			s.reporter.opened(path)
		}
		if !d.ignored && !d.outOfSync {
			s.warn(fmt.Sprintf("lost track of %s: %v. Close and reopen it to get edits again.", path, cause))
		}
		d.outOfSync = true
		return &d
	})
}

// firstURI returns the first "uri" in JSON that may be cut short or broken further on.
func firstURI(data []byte) string {
	d := json.NewDecoder(bytes.NewReader(data))
	for previous := json.Token(nil); ; {
		token, err := d.Token()
		if err != nil {
			return ""
		}
		if uri, ok := token.(string); ok && previous == "uri" {
			return uri
		}
		previous = token
	}
}
