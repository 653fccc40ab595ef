package lsp

import (
	"context"
	"encoding/json"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// commandShowReaders is the client's to carry out. Its arguments are a URI, a position and a list of locations.
const commandShowReaders = serverName + ".showReaders"

// A lens is a CodeLens with the data that resolves it.
type lens struct {
	Range   protocol.Range `json:"range"`
	Command *lensCommand   `json:"command,omitempty"`
	Data    struct {
		URI string `json:"uri"`
	} `json:"data"`
}

type lensCommand struct {
	Title     string `json:"title"`
	Command   string `json:"command"`
	Arguments []any  `json:"arguments,omitempty"`
}

// codeLenses only says where the exports are. Finding their readers takes other programs, and is left to resolveCodeLens.
func (s *Server) codeLenses(_ context.Context, v *view, p *struct{ TextDocument identifier }) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil {
		return nil, err
	}
	lenses := []lens{}
	for _, span := range f.preview().Exports() {
		l := lens{Range: f.rangeOf(span)}
		l.Data.URI = p.TextDocument.URI
		lenses = append(lenses, l)
	}
	return asJSON(lenses)
}

// resolveCodeLens is no query: like the full diagnostics, it waits for a pause in the typing.
func (s *Server) resolveCodeLens(ctx context.Context, v *view, l *lens) (any, error) {
	if v.generation.typing {
		select {
		case <-time.After(typingPause):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if now := s.backgroundView().generation; now != v.generation && now.typing {
			return nil, jsonrpc2.NewError(codeContentModified, "a document changed while the lens waited")
		}
	}
	v = s.settle(ctx, v)
	f, err := v.file(identifier{l.Data.URI})
	if err != nil {
		return nil, err
	}
	l.Command = &lensCommand{}
	if f != nil {
		summary, readers := f.Readers(f.offset(l.Range.Start))
		if l.Command.Title = summary; len(readers) > 0 {
			l.Command.Command, l.Command.Arguments = commandShowReaders, []any{l.Data.URI, l.Range.Start, v.locations(readers)}
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return asJSON(l)
}

func asJSON(value any) (any, error) {
	raw, err := json.Marshal(value)
	return protocol.LSPAny(raw), err
}
