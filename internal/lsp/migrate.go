package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/service"
)

func (s *Server) migrateFile(ctx context.Context, v *view, p *commandParams) (any, error) {
	var id identifier
	if p.argument(&id.URI, "") != nil || id.URI == "" {
		return nil, invalidParams("the argument of %s must be a document's URI", p.Command)
	}
	path, ok := s.pathOf(&v.state, id.URI)
	if d := v.documents[path]; !ok || d == nil && !service.Reads(path, "") || d != nil && d.ignored {
		return nil, fmt.Errorf("%s is not a file that can be migrated", id.URI)
	}
	m, err := v.analysis().MigrateFile(path)
	if err != nil {
		return nil, errors.New(v.notice(err.Error()))
	}
	return s.finishMigration(ctx, v, m, false)
}

func (s *Server) migrateWorkspace(ctx context.Context, v *view, p *commandParams) (any, error) {
	var options struct{ Preview bool }
	if err := p.argument(&options, `an object such as {"preview": true}`); err != nil {
		return nil, err
	}
	if len(v.roots()) == 0 {
		return nil, errors.New("no folder is open, so there is nothing to migrate")
	}
	ctx, progress := s.beginProgress(ctx, p.WorkDoneToken, "Migrating Args classes to dicts")
	defer progress.end()
	m, err := v.analysis().MigrateAll(ctx, v.roots(), progress.step)
	if err != nil {
		return nil, err
	}
	return s.finishMigration(ctx, v, m, options.Preview)
}

type migrationResult struct {
	Converted int                     `json:"converted"`
	Files     int                     `json:"files"`
	Skipped   []skippedCall           `json:"skipped"`
	Errors    []string                `json:"errors"`
	Summary   string                  `json:"summary"`
	Message   string                  `json:"message"`
	Plan      string                  `json:"plan,omitzero"`
	Edit      *protocol.WorkspaceEdit `json:"edit,omitzero"`
}

// skippedCall has the fields of the fix command's JSON, and a URI and a range for each place.
type skippedCall struct {
	place   `json:",inline"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
	Advice  string `json:"advice"`
	Unsafe  bool   `json:"unsafe"`
	Cause   *place `json:"cause,omitzero"`
}

type place struct {
	URI    string         `json:"uri"`
	Range  protocol.Range `json:"range"`
	Path   string         `json:"path"`
	Line   int            `json:"line"`
	Column int            `json:"column"`
}

func (v *view) skippedCalls(calls []service.SkippedCall) []skippedCall {
	mappers := map[string]*mapper{}
	locate := func(l service.Location) place {
		if mappers[l.Path] == nil {
			mappers[l.Path] = newMapper(l.Text, v.server.client.encoding)
		}
		return place{string(v.uriOf(l.Path)), mappers[l.Path].rangeOf(l.Span), l.Path, l.Line, l.Column}
	}
	list := make([]skippedCall, len(calls))
	for i, c := range calls {
		list[i] = skippedCall{place: locate(c.At), Reason: c.Reason, Message: v.notice(c.Message), Advice: v.notice(c.Advice), Unsafe: c.Unsafe}
		if c.Cause != nil {
			list[i].Cause = new(locate(*c.Cause))
		}
	}
	return list
}

// finishMigration applies m, unless this is a preview, and sums it up.
func (s *Server) finishMigration(ctx context.Context, v *view, m *service.EditorMigration, preview bool) (any, error) {
	edit, err := v.workspaceEdit(m.Changes)
	if err != nil {
		return nil, err
	}
	result := migrationResult{Converted: m.Converted(), Files: len(m.Changes), Errors: m.Errors, Summary: v.notice(m.Summary())}
	if result.Message = result.Summary; result.Converted > 0 {
		result.Message += ` Save, then confirm with "pulumi preview --expect-no-changes".`
	}
	result.Skipped = v.skippedCalls(m.SkippedCalls(!preview && s.client.appliesEdits))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case s.view(ctx).textsDifferFrom(v, m.Changes):
		return nil, jsonrpc2.NewError(codeContentModified, "a file changed while the migration was worked out; nothing was applied, so run it again")
	case preview:
		result.Edit, result.Plan = edit, s.plans.keep(m.Plan())
	case len(m.Changes) == 0:
	case s.client.appliesEdits:
		err = s.applyEdit(edit)
	default:
		result.Edit, result.Message = edit, `Nothing was changed, because the editor takes no edits from a command. Use a code action, or run "infra-lsp fix".`
		s.warn(result.Message)
	}
	return result, err
}

// textsDifferFrom reports whether a buffer was edited since old, or a file that changes were computed
// for has another text. Versions alone would miss a file that was opened or written in between, and
// an edit that makes another file's rewrite unsafe.
func (v *view) textsDifferFrom(old *view, changes []service.Change) bool {
	for path, d := range v.documents {
		if before := old.documents[path]; before != nil && before != d && !d.ignored {
			return true
		}
	}
	return slices.ContainsFunc(changes, func(c service.Change) bool {
		d, err := v.analysis().Document(c.File.Path)
		return err != nil || d.Text != c.File.Text
	})
}

// applyEdit cannot be cancelled: once the edit is sent, only the client knows what became of it.
func (s *Server) applyEdit(edit *protocol.WorkspaceEdit) error {
	var answer protocol.ApplyWorkspaceEditResult
	params := &protocol.ApplyWorkspaceEditParams{Label: new("Migrate Args classes to dicts"), Edit: *edit}
	switch err := s.conn.Call(s.ctx, "workspace/applyEdit", params, &answer); {
	case err != nil:
		return errors.New("the editor did not apply the edit: " + err.Error()) // its code is not ours to pass on
	case answer.Applied:
		return nil
	case answer.FailureReason != nil:
		return errors.New("the editor did not apply the edit: " + *answer.FailureReason)
	}
	return errors.New("the editor did not apply the edit")
}
