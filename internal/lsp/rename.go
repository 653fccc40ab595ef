package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/service"
)

type referenceParams struct {
	positionParams
	Context struct{ IncludeDeclaration bool }
}

func (s *Server) references(_ context.Context, v *view, p *referenceParams) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil {
		return nil, err
	}
	found, ok := f.References(f.offset(p.Position), p.Context.IncludeDeclaration)
	if !ok {
		return nil, nil
	}
	return v.locations(found), nil
}

func (v *view) locations(references []service.Reference) []protocol.Location {
	locations := make([]protocol.Location, len(references))
	var m *mapper
	for i, r := range references {
		if i == 0 || r.File.Path != references[i-1].File.Path {
			m = v.mapperOf(r.File.Path, r.File.Text)
		}
		locations[i] = protocol.Location{URI: v.uriOf(r.File.Path), Range: m.rangeOf(r.Span)}
	}
	return locations
}

func (s *Server) prepareRename(_ context.Context, v *view, p *positionParams) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil || f.outOfSync() {
		return nil, err
	}
	span, err := f.PrepareRename(f.offset(p.Position))
	if err != nil {
		if refusal(err) != nil && s.client.hidesRefusals {
			s.warn(err.Error())
		}
		return nil, refusal(err)
	}
	return &protocol.PrepareRenamePlaceholder{Range: f.rangeOf(span), Placeholder: f.Text[span.Start:span.End]}, nil
}

type renameParams struct {
	positionParams
	NewName *string
}

func (s *Server) rename(ctx context.Context, v *view, p *renameParams) (any, error) {
	if p.NewName == nil {
		return nil, invalidParams("newName is missing")
	}
	f, err := v.file(p.TextDocument)
	if f == nil || f.outOfSync() {
		return nil, err
	}
	changes, err := f.Rename(f.offset(p.Position), *p.NewName)
	if err != nil {
		return nil, refusal(err)
	}
	if s.view(ctx).textsDifferFrom(v, changes) {
		return nil, jsonrpc2.NewError(codeContentModified, "a file changed while the rename was worked out")
	}
	edit, err := v.workspaceEdit(changes)
	if err == nil && len(changes) > 0 {
		if advice := f.RenameAdvice(f.offset(p.Position)); advice != "" {
			s.warn(advice)
		}
	}
	return edit, err
}

// refusal drops the error for a name that is not ours. On null, an editor turns to its next server.
func refusal(err error) error {
	if errors.Is(err, service.ErrNoName) {
		return nil
	}
	return err
}
