package lsp

import (
	"context"
	"encoding/json"
)

const (
	commandMigrateFile      = serverName + ".migrateFile"
	commandMigrateWorkspace = serverName + ".migrateWorkspace"
	commandCheckPlan        = serverName + ".checkPlan"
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
	case commandCheckPlan:
		return s.checkPlan(ctx, v, p)
	case commandStatus:
		return s.status(v, p)
	}
	return nil, invalidParams("there is no command %.80q", p.Command)
}
