package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/service"
)

// maxWorkspaceSymbols bounds an answer that the user narrows by typing on.
const maxWorkspaceSymbols = 1000

func (s *Server) hover(_ context.Context, v *view, p *positionParams) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil {
		return nil, err
	}
	found, ok := f.preview().Hover(f.offset(p.Position), !s.client.hoverMarkdown)
	if !ok {
		return nil, nil
	}
	return &protocol.Hover{Contents: markup(found.Text, s.client.hoverMarkdown), Range: new(f.rangeOf(found.Span))}, nil
}

func (s *Server) signatureHelp(_ context.Context, v *view, p *positionParams) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil {
		return nil, err
	}
	markdown := s.client.signatureMarkdown
	found, ok := f.preview().Signature(f.offset(p.Position), !markdown)
	if !ok {
		return nil, nil
	}
	info := protocol.SignatureInformation{Label: found.Label, Documentation: documentation(found.Doc, markdown)}
	label := newMapper(found.Label, s.client.encoding)
	for _, param := range found.Params {
		out := protocol.ParameterInformation{
			Label:         protocol.String(found.Label[param.Span.Start:param.Span.End]),
			Documentation: documentation(param.Doc, markdown),
		}
		if s.client.labelOffsets {
			out.Label = protocol.ParameterInformationLabelTuple{label.units(param.Span.Start), label.units(param.Span.End)}
		}
		info.Parameters = append(info.Parameters, out)
	}
	// Without an index, clients highlight the first parameter; with one past the end, none.
	active := found.Active
	if active < 0 {
		active = len(found.Params)
	}
	return &protocol.SignatureHelp{
		Signatures:      []protocol.SignatureInformation{info},
		ActiveSignature: new(uint32(0)),
		ActiveParameter: protocol.NewNullable(uint32(active)),
	}, nil
}

func (s *Server) definition(_ context.Context, v *view, p *positionParams) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil {
		return nil, err
	}
	var locations []protocol.Location
	var links []protocol.LocationLink
	for _, target := range f.preview().Definition(f.offset(p.Position)) {
		line := newMapper(target.LineText, s.client.encoding)
		at := protocol.Range{
			Start: protocol.Position{Line: uint32(target.Line), Character: line.units(target.Column)},
			End:   protocol.Position{Line: uint32(target.Line), Character: line.units(target.EndColumn)},
		}
		locations = append(locations, protocol.Location{URI: v.uriOf(target.Path), Range: at})
		links = append(links, protocol.LocationLink{
			OriginSelectionRange: new(f.rangeOf(target.Origin)),
			TargetURI:            v.uriOf(target.Path),
			TargetRange:          at,
			TargetSelectionRange: at,
		})
	}
	switch {
	case len(links) == 0:
		return nil, nil
	case s.client.definitionLinks:
		return links, nil
	}
	return locations, nil
}

func (s *Server) documentSymbols(_ context.Context, v *view, p *documentParams) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil {
		return nil, err
	}
	if s.client.symbolTree {
		return f.symbolTree(f.preview().Symbols()), nil
	}
	return f.symbolList(f.preview().SymbolsMatching(""), s.client.documentSymbolKinds), nil
}

type workspaceSymbolParams struct{ Query string }

func (s *Server) workspaceSymbols(ctx context.Context, v *view, p *workspaceSymbolParams) (any, error) {
	v = s.settle(ctx, v)
	var found []protocol.SymbolInformation
	for _, path := range v.analysis().FilesWithSymbols(v.roots()) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if f, _ := v.file(identifier{string(v.uriOf(path))}); f != nil {
			found = append(found, f.symbolList(f.SymbolsMatching(p.Query), s.client.workspaceSymbolKinds)...)
		}
		if len(found) >= maxWorkspaceSymbols {
			return found[:maxWorkspaceSymbols], nil
		}
	}
	return found, nil
}

func (f *file) symbolTree(symbols []service.Symbol) []protocol.DocumentSymbol {
	var tree []protocol.DocumentSymbol
	for _, s := range symbols {
		tree = append(tree, protocol.DocumentSymbol{
			Name:           s.Name,
			Detail:         &s.Detail,
			Kind:           symbolKind(s, f.view.server.client.documentSymbolKinds),
			Range:          f.rangeOf(s.Span),
			SelectionRange: f.rangeOf(s.Selection),
			Children:       f.symbolTree(s.Children),
		})
	}
	return tree
}

func (f *file) symbolList(symbols []service.Symbol, kinds valueSet) []protocol.SymbolInformation {
	list := make([]protocol.SymbolInformation, len(symbols))
	for i, s := range symbols {
		list[i].BaseSymbolInformation = protocol.BaseSymbolInformation{Name: s.Name, Kind: symbolKind(s, kinds), ContainerName: &s.Detail}
		list[i].Location = protocol.Location{URI: f.uri, Range: f.rangeOf(s.Span)}
	}
	return list
}

func symbolKind(s service.Symbol, kinds valueSet) protocol.SymbolKind {
	switch {
	case s.Component:
		return protocol.SymbolKindClass
	case !s.Value && kinds.has(uint32(protocol.SymbolKindObject)):
		return protocol.SymbolKindObject
	}
	return protocol.SymbolKindVariable // the first version of the protocol has no objects
}
