package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

var actionKinds = [...]protocol.CodeActionKind{
	service.ActionQuickFix: protocol.CodeActionKindQuickFix,
	service.ActionRewrite:  protocol.CodeActionKindRefactorRewrite,
	service.ActionExtract:  protocol.CodeActionKindRefactorExtract,
	service.ActionFixAll:   protocol.CodeActionKindSourceFixAll + "." + serverName,
}

type codeActionParams struct {
	TextDocument identifier
	Range        protocol.Range
	Context      struct {
		Only        []string
		Diagnostics []struct{ Source any }
	}
}

// actionData is all that it takes to find an action again, so the server keeps nothing between
// listing an action and resolving it.
type actionData struct {
	URI   string             `json:"uri"`
	Text  string             `json:"text"` // a hash of the text that the action was offered for
	Kind  service.ActionKind `json:"kind"`
	Start int                `json:"start"`
	End   int                `json:"end"`
	Title string             `json:"title"`
	Nth   int                `json:"nth"` // among the actions of that kind and title
}

func (s *Server) codeActions(_ context.Context, v *view, p *codeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	f, err := v.file(p.TextDocument)
	if f == nil || f.outOfSync() {
		return actions, err
	}
	query := service.ActionQuery{Span: f.span(p.Range), Kinds: wantedKinds(p.Context.Only)}
	for _, d := range p.Context.Diagnostics {
		query.DiagnosticsShown = query.DiagnosticsShown || d.Source == serverName
	}
	found, text := f.Actions(query), textHash(f.Text)
	type name struct {
		kind  service.ActionKind
		title string
	}
	earlier := map[name]int{}
	for _, a := range found {
		action, nth := f.codeAction(a), earlier[name{a.Kind, a.Title}]
		earlier[name{a.Kind, a.Title}]++
		switch {
		case a.Disabled != "":
		case s.client.lazyActions:
			action.Data, _ = json.Marshal(actionData{string(f.uri), text, a.Kind, query.Span.Start, query.Span.End, a.Title, nth})
		default:
			if action.Edit, err = v.editOf(a); err != nil {
				action.Disabled.Reason = err.Error()
			}
		}
		if action.Disabled.Reason == "" || s.client.disabledActions {
			actions = append(actions, action)
		}
	}
	return actions, nil
}

// wantedKinds applies "only", in which "refactor" also stands for "refactor.rewrite".
func wantedKinds(only []string) []service.ActionKind {
	var kinds []service.ActionKind
	for kind, name := range actionKinds {
		covers := func(o string) bool { return o == "" || strings.HasPrefix(string(name)+".", o+".") }
		if len(only) == 0 || slices.ContainsFunc(only, covers) {
			kinds = append(kinds, service.ActionKind(kind))
		}
	}
	return kinds
}

func (f *file) codeAction(a service.Action) protocol.CodeAction {
	action := protocol.CodeAction{Title: a.Title, Kind: &actionKinds[a.Kind]}
	action.Disabled.Reason = a.Disabled
	if a.Preferred && f.view.server.client.preferredActions {
		action.IsPreferred = new(true)
	}
	if a.Fixes != nil {
		action.Diagnostics = []protocol.Diagnostic{f.diagnostic(*a.Fixes)}
	}
	return action
}

func (v *view) editOf(a service.Action) (*protocol.WorkspaceEdit, error) {
	changes, err := a.Changes()
	if err != nil {
		return nil, err
	}
	return v.workspaceEdit(changes)
}

// resolveCodeAction adds the edit, and returns the rest of the action as it came.
func (s *Server) resolveCodeAction(_ context.Context, v *view, action *map[string]json.RawMessage) (any, error) {
	if raw, lazy := (*action)["data"]; lazy {
		var data actionData
		if json.Unmarshal(raw, &data) != nil || data.URI == "" {
			return nil, invalidParams("the action's data is not from this server")
		}
		edit, err := v.resolveEdit(data)
		if err != nil {
			return nil, err
		}
		if (*action)["edit"], err = protocol.Marshal(edit); err != nil {
			return nil, err
		}
	}
	raw, err := json.Marshal(action)
	return protocol.LSPAny(raw), err
}

func (v *view) resolveEdit(data actionData) (*protocol.WorkspaceEdit, error) {
	if f, _ := v.file(identifier{data.URI}); f != nil && textHash(f.Text) == data.Text {
		query := service.ActionQuery{Span: text.Span{Start: data.Start, End: data.End}, Kinds: []service.ActionKind{data.Kind}}
		same := slices.DeleteFunc(f.Actions(query), func(a service.Action) bool { return a.Title != data.Title })
		if 0 <= data.Nth && data.Nth < len(same) && same[data.Nth].Disabled == "" {
			return v.editOf(same[data.Nth])
		}
	}
	return nil, jsonrpc2.NewError(codeContentModified, "the code has changed since this action was offered")
}

func textHash(text string) string {
	h := fnv.New64a()
	h.Write([]byte(text))
	return fmt.Sprintf("%x", h.Sum64())
}
