package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"

	"github.com/infra-lsp/infra-lsp/internal/lsp/rpc"
)

// The error codes that LSP adds to those of JSON-RPC.
const (
	codeRequestCancelled jsonrpc2.Code = -32800
	codeContentModified  jsonrpc2.Code = -32801
	codeServerCancelled  jsonrpc2.Code = -32802
	codeRequestFailed    jsonrpc2.Code = -32803
)

// A requestHandler runs on its own goroutine, with the view of the moment its request was read.
type requestHandler func(ctx context.Context, v *view, params []byte) (any, error)

// A notificationHandler runs on the reading goroutine, so it must not wait for the client.
type notificationHandler func(params []byte) error

func (s *Server) requestTable() map[string]requestHandler {
	return map[string]requestHandler{
		"textDocument/completion":     s.query(request(s.completion)),
		"completionItem/resolve":      s.query(request(s.resolveCompletion)),
		"textDocument/hover":          s.query(request(s.hover)),
		"textDocument/signatureHelp":  s.query(request(s.signatureHelp)),
		"textDocument/definition":     s.query(request(s.definition)),
		"textDocument/references":     s.query(request(s.references)),
		"textDocument/prepareRename":  s.query(request(s.prepareRename)),
		"textDocument/rename":         s.query(request(s.rename)),
		"textDocument/documentSymbol": s.query(request(s.documentSymbols)),
		"textDocument/codeAction":     s.query(request(s.codeActions)),
		"codeAction/resolve":          s.query(request(s.resolveCodeAction)),
		"textDocument/codeLens":       s.query(request(s.codeLenses)),
		"codeLens/resolve":            request(s.resolveCodeLens),
		"textDocument/diagnostic":     request(s.pullDiagnostics),
		"workspace/symbol":            request(s.workspaceSymbols),
		"workspace/executeCommand":    request(s.executeCommand),
		"infraLsp/resources":          s.query(request(s.resources)),
	}
}

func (s *Server) notificationTable() map[string]notificationHandler {
	return map[string]notificationHandler{
		"initialized":                         s.initialized,
		"$/cancelRequest":                     notification(s.cancelRequest),
		"window/workDoneProgress/cancel":      notification(s.cancelProgress),
		"textDocument/didOpen":                notification(s.didOpen),
		"textDocument/didChange":              notification(s.didChange),
		"textDocument/didSave":                notification(s.didSave),
		"textDocument/didClose":               notification(s.didClose),
		"workspace/didChangeConfiguration":    notification(s.didChangeConfiguration),
		"workspace/didChangeWorkspaceFolders": notification(s.didChangeFolders),
		"workspace/didChangeWatchedFiles":     s.didChangeWatchedFiles,
	}
}

// request gives h its params decoded. Params are structs of this package, because the library's
// types respell URIs and read "range": null as an empty range.
func request[P any](h func(context.Context, *view, *P) (any, error)) requestHandler {
	return func(ctx context.Context, v *view, raw []byte) (any, error) {
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		return h(ctx, v, params)
	}
}

func notification[P any](h func(*P) error) notificationHandler {
	return func(raw []byte) error {
		params, err := decode[P](raw)
		if err != nil {
			return err
		}
		return h(params)
	}
}

func decode[P any](raw []byte) (*P, error) {
	if len(raw) == 0 {
		return nil, invalidParams("params are missing")
	}
	params := new(P)
	err := json.Unmarshal(raw, params)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, invalidParams("unexpected %s at params.%s", wrong.Value, wrong.Field)
	}
	if err != nil {
		return nil, invalidParams("%v", err)
	}
	return params, nil
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.InvalidParams, format, args...)
}

// query marks h as one that a user is waiting for: it takes one of the workers, holds back the
// reporter, and is dropped if it is cancelled while it queues.
func (s *Server) query(h requestHandler) requestHandler {
	return func(ctx context.Context, v *view, params []byte) (any, error) {
		defer s.reporter.yield()()
		v = s.settle(ctx, v)
		select {
		case s.workers <- struct{}{}:
			defer func() { <-s.workers }()
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		result, err := h(ctx, v, params)
		if ctx.Err() != nil {
			return nil, ctx.Err() // Its evaluation may have been stopped.
		}
		return result, err
	}
}

// dispatch handles one message on the reading goroutine. Nothing in it ends the server.
func (s *Server) dispatch(r *rpc.Request) {
	switch {
	case r.Refused != nil:
		s.refuse(r)
	case r.ID.IsValid():
		if err := s.protect(r.Method, func() error { return s.call(r) }); err != nil {
			s.conn.Reply(r.ID, nil, err)
		}
	case s.phase == running && s.notifications[r.Method] != nil:
		if err := s.protect(r.Method, func() error { return s.notifications[r.Method](r.Params) }); err != nil {
			s.dropped(r, err)
		}
	}
}

// refuse answers a message that could not be read. What is known to be a notification gets no reply.
func (s *Server) refuse(r *rpc.Request) {
	if r.ID.IsValid() || s.notifications[r.Method] == nil {
		s.conn.Reply(r.ID, nil, r.Refused)
	}
	s.dropped(r, r.Refused)
}

func (s *Server) dropped(r *rpc.Request, cause error) {
	s.log.Printf("dropped %.80q: %v", r.Method, cause)
	if s.phase == running && (r.Method == "textDocument/didOpen" || r.Method == "textDocument/didChange") {
		s.loseSync(firstURI(r.Params), cause)
	}
}

// call answers r or starts its handler. If it returns an error, r has not been answered.
func (s *Server) call(r *rpc.Request) error {
	switch {
	case s.phase == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down; only exit may follow")
	case r.Method == "initialize":
		return s.initialize(r)
	case s.phase == waiting:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case r.Method == "shutdown":
		return s.shutdown(r)
	case s.requests[r.Method] == nil:
		return jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "the method %.80q is not supported", r.Method)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	v := s.view(ctx)
	s.cancels.Store(r.ID, cancel)
	s.inFlight.Go(func() {
		defer cancel()
		var result any
		err := s.protect(r.Method, func() (err error) {
			result, err = s.requests[r.Method](ctx, v, r.Params)
			return err
		})
		s.cancels.Delete(r.ID)
		s.conn.Reply(r.ID, result, coded(err))
	})
	return nil
}

// protect runs f, and turns a panic into an error.
func (s *Server) protect(what string, f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Printf("panic in %s: %v\n%s", what, cause, debug.Stack())
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error in %s: %v (the server's log has the stack)", what, cause)
		}
	}()
	return f()
}

// coded gives a handler's error its protocol code.
func coded(err error) error {
	if _, ok := errors.AsType[*jsonrpc2.Error](err); ok || err == nil {
		return err
	}
	if errors.Is(err, context.Canceled) {
		return jsonrpc2.NewError(codeRequestCancelled, "the request was cancelled")
	}
	return jsonrpc2.NewError(codeRequestFailed, err.Error())
}

type cancelParams struct{ ID any }

func (s *Server) cancelRequest(p *cancelParams) error {
	switch id := p.ID.(type) {
	case string:
		s.cancel(jsonrpc2.NewStringID(id))
	case float64:
		s.cancel(jsonrpc2.NewNumberID(int64(id)))
	default:
		return fmt.Errorf("%v is not the id of a request", id)
	}
	return nil
}

func (s *Server) cancel(key any) {
	if cancel, ok := s.cancels.Load(key); ok {
		cancel.(context.CancelFunc)()
	}
}
