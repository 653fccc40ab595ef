package lsp

import (
	"encoding/json"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/lsp/rpc"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

type phase uint8

const (
	waiting phase = iota // for initialize
	running
	shutDown
)

type initializeParams struct {
	RootPath              string
	RootURI               string
	WorkspaceFolders      []identifier
	InitializationOptions any
	Capabilities          json.RawMessage
}

// initialize touches no file: projects and SDKs are found when a document needs them.
func (s *Server) initialize(r *rpc.Request) error {
	if s.phase != waiting {
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	}
	p, err := decode[initializeParams](r.Params)
	if err != nil {
		return err
	}
	s.client = readCapabilities(p.Capabilities)
	s.state.folders = s.initialFolders(p)
	s.settings.initial = section(p.InitializationOptions, true)
	s.workspace = workspace.New(s.options.Workspace)
	s.workspace.LoadSchemasInBackground(s.schemaLoaded)
	s.phase = running
	s.conn.Reply(r.ID, &protocol.InitializeResult{
		Capabilities: s.capabilities(),
		ServerInfo:   protocol.ServerInfo{Name: serverName, Version: protocol.NewOptional(s.options.Version)},
	}, nil)
	s.reconfigure(func() {})
	go s.report()
	go s.pushPreviews()
	return nil
}

func (s *Server) initialFolders(p *initializeParams) []folder {
	switch {
	case len(p.WorkspaceFolders) > 0:
		return s.withFolders(nil, p.WorkspaceFolders)
	case p.RootURI != "":
		return s.withFolders(nil, []identifier{{p.RootURI}})
	case p.RootPath != "":
		return s.withFolders(nil, []identifier{{s.paths.uri(p.RootPath, nil)}})
	}
	return nil
}

func (s *Server) capabilities() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	c := protocol.ServerCapabilities{
		PositionEncoding: s.client.encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      yes,
		},
		CompletionProvider:      &protocol.CompletionOptions{TriggerCharacters: service.CompletionTriggers(), ResolveProvider: new(true)},
		HoverProvider:           yes,
		SignatureHelpProvider:   &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}, RetriggerCharacters: []string{"="}},
		DefinitionProvider:      yes,
		ReferencesProvider:      yes,
		RenameProvider:          yes,
		DocumentSymbolProvider:  yes,
		WorkspaceSymbolProvider: yes,
		CodeActionProvider:      &protocol.CodeActionOptions{CodeActionKinds: actionKinds[:], ResolveProvider: new(true)},
		CodeLensProvider:        &protocol.CodeLensOptions{ResolveProvider: new(true)},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{
			WorkDoneProgressOptions: protocol.WorkDoneProgressOptions{WorkDoneProgress: new(true)},
			Commands:                []string{commandMigrateFile, commandMigrateWorkspace, commandCheckPlan, commandStatus},
		},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
	if s.client.preparesRename {
		c.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if s.client.pullsDiagnostics {
		c.DiagnosticProvider = &protocol.DiagnosticOptions{Identifier: new(serverName), InterFileDependencies: true}
	}
	return c
}

func (s *Server) initialized([]byte) error {
	if s.client.registersConfiguration {
		// Some clients announce changed settings only to a server that has asked. The answer has no content.
		s.conn.Start("client/registerCapability", &protocol.RegistrationParams{
			Registrations: []protocol.Registration{{ID: "settings", Method: "workspace/didChangeConfiguration"}},
		})
	}
	s.fetchSettings()
	return nil
}

func (s *Server) shutdown(r *rpc.Request) error {
	s.phase = shutDown
	s.update(func(st *state) { st.silent = true })
	s.conn.Reply(r.ID, nil, nil)
	return nil
}
