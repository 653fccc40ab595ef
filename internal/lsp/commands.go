package lsp

import (
	"context"
	"encoding/json"

	"github.com/infra-lsp/infra-lsp/internal/doctor"
	"github.com/infra-lsp/infra-lsp/internal/service"
)

const (
	commandMigrateFile      = serverName + ".migrateFile"
	commandMigrateWorkspace = serverName + ".migrateWorkspace"
	commandStatus           = serverName + ".status"
)

type commandParams struct {
	Command       string
	Arguments     []json.RawMessage
	WorkDoneToken any
}

// argument decodes the first argument, if there is one. Lua writes an empty object as [].
func (p *commandParams) argument(into any, what string) error {
	if len(p.Arguments) == 0 || string(p.Arguments[0]) == "[]" {
		return nil
	}
	if json.Unmarshal(p.Arguments[0], into) != nil {
		return invalidParams("the argument of %s must be %s", p.Command, what)
	}
	return nil
}

func (s *Server) executeCommand(ctx context.Context, _ *view, p *commandParams) (any, error) {
	v, err := s.settledView(ctx)
	if err != nil {
		return nil, err
	}
	switch p.Command {
	case commandMigrateFile:
		return s.migrateFile(ctx, v, p)
	case commandMigrateWorkspace:
		return s.migrateWorkspace(ctx, v, p)
	case commandStatus:
		return s.status(v, p)
	}
	return nil, invalidParams("there is no command %.80q", p.Command)
}

func (s *Server) status(v *view, p *commandParams) (any, error) {
	var id identifier
	if err := p.argument(&id.URI, "a document's URI"); err != nil {
		return nil, err
	}
	if f, _ := v.file(id); f != nil {
		return s.stamp(f.Status()), nil
	}
	path, ok := s.pathOf(&v.state, id.URI)
	if roots := v.roots(); !ok && len(roots) > 0 {
		path = roots[0]
	}
	return s.stamp(v.snapshot.Status(path)), nil
}

func (s *Server) stamp(status service.Status) service.Status {
	status.Version, status.Report, status.Details = s.options.Version, doctor.Text(status.Details), nil
	return status
}
