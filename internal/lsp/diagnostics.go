package lsp

import (
	"context"
	"fmt"
	"hash/fnv"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/service"
)

var severities = [...]protocol.DiagnosticSeverity{
	finding.Error:       protocol.DiagnosticSeverityError,
	finding.Warning:     protocol.DiagnosticSeverityWarning,
	finding.Information: protocol.DiagnosticSeverityInformation,
	finding.Hint:        protocol.DiagnosticSeverityHint,
}

// diagnostics are none for a buffer whose text we cannot be sure of.
func (f *file) diagnostics(of *service.Document) []protocol.Diagnostic {
	if f.outOfSync() {
		return nil
	}
	var list []protocol.Diagnostic
	for _, d := range of.Diagnostics() {
		list = append(list, f.diagnostic(d))
	}
	return list
}

func (f *file) diagnostic(d finding.Finding) protocol.Diagnostic {
	out := protocol.Diagnostic{
		Range:    f.rangeOf(d.Span),
		Severity: severities[d.Severity],
		Code:     protocol.String(d.Rule),
		Source:   protocol.NewOptional(serverName),
		Message:  protocol.String(d.Message),
	}
	if d.Deprecated && f.view.server.client.deprecatedDiagnostics {
		out.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagDeprecated)
	}
	for _, related := range d.Related {
		if m := f.mapperFor(related.Path); m != nil && f.view.server.client.relatedInformation {
			at := protocol.Location{URI: f.view.uriOf(related.Path), Range: m.rangeOf(related.Span)}
			out.RelatedInformation = append(out.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: at, Message: related.Message})
		}
	}
	return out
}

// mapperFor returns the mapper of a file in the same view, or nil if it cannot be read.
func (f *file) mapperFor(path string) *mapper {
	other, err := f.view.analysis().Document(path)
	if err != nil {
		return nil
	}
	return f.view.mapperOf(path, other.Text)
}

// fingerprint is equal for equal lists. It also serves as the resultId of a pull.
func fingerprint(list []protocol.Diagnostic) string {
	h := fnv.New64a()
	for _, d := range list {
		fmt.Fprintln(h, d.Range, d.Severity, d.Code, d.Message, d.Tags.Len(), d.RelatedInformation)
	}
	return fmt.Sprintf("%x", h.Sum64())
}

func (s *Server) publish(to string, version protocol.Optional[int32], list []protocol.Diagnostic) {
	s.notify("textDocument/publishDiagnostics", &protocol.PublishDiagnosticsParams{URI: uri.URI(to), Version: version, Diagnostics: list})
}

type diagnosticParams struct {
	TextDocument     identifier
	PreviousResultID string
}

// pullDiagnostics answers for the text that the request was about, or not at all: if that text has
// changed by the time of the answer, the client is told to ask again.
func (s *Server) pullDiagnostics(ctx context.Context, asked *view, p *diagnosticParams) (any, error) {
	outdated := &jsonrpc2.Error{Code: codeServerCancelled, Message: "the document has changed", Data: []byte(`{"retriggerRequest":true}`)}
	path, _ := s.pathOf(&asked.state, p.TextDocument.URI)
	// Pulls take turns, so that those which typing overtakes
	// meanwhile are never begun.
	select {
	case s.pulling <- struct{}{}:
		defer func() { <-s.pulling }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.reporter.awaitTurn()
	v, err := s.settledView(ctx)
	if err != nil {
		return nil, err
	}
	if v.documents[path] != asked.documents[path] {
		return nil, outdated
	}
	f, err := v.file(p.TextDocument)
	if err != nil {
		return nil, err
	}
	var list []protocol.Diagnostic
	preview := f != nil && s.answersPullByPreview(v, f)
	if preview {
		list = f.diagnostics(f.preview())
	} else if f != nil {
		list = f.diagnostics(f.Document)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	mark := fingerprint(list)
	if !s.recordPull(v, path, mark, preview) {
		return nil, outdated
	}
	if mark == p.PreviousResultID {
		return &protocol.UnchangedDocumentDiagnosticReport{Kind: "unchanged", ResultID: mark}, nil
	}
	return &protocol.FullDocumentDiagnosticReport{Kind: "full", ResultID: &mark, Items: list}, nil
}

// answersPullByPreview reports whether the user is typing, and the client can be told to pull again
// should the full answer differ.
func (s *Server) answersPullByPreview(v *view, f *file) bool {
	d := f.open
	return d != nil && v.generation.typing && !v.generation.isChecked(d.path) && s.client.refreshesDiagnostics && (d.edited || d.baseline.Load() != nil)
}

// recordPull notes what the client is about to get, unless the document has changed since v.
func (s *Server) recordPull(v *view, path, mark string, preview bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.documents[path] != v.documents[path] {
		return false
	}
	if t := s.reporter.told[path]; t != nil && s.client.pullsDiagnostics {
		t.of, t.diagnostics = v.documents[path], mark
	}
	if preview || s.state.generation != v.generation || !v.generation.isChecked(path) {
		s.reporter.wake.kick() // The pass that would follow up on this answer may be over.
	}
	return true
}
