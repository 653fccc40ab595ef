// Package mcp serves the commands that only read as tools of the Model Context Protocol. An answer is the
// command's text, cut to a length that suits a language model.
package mcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/infra-lsp/infra-lsp/internal/cli"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

const instructions = `These tools know the Pulumi provider SDKs that this project has installed, in the installed versions. ` +
	`Use search and docs before writing a resource, check after each edit, and impact before renaming or moving resources. ` +
	`They run no program, need no credentials and write no file. Paths are relative to the folder that the server runs in.`

// maxAnswer is in bytes: about 4,000 tokens.
const maxAnswer = 16_000

type server struct {
	*mcp.Server
	options workspace.Options
	// workspace keeps the files and SDKs that have been read. Each call checks that they are unchanged.
	workspace *workspace.Workspace
	// turn admits one call at a time, since each uses all cores and may set an overlay.
	turn chan struct{}
}

// Serve answers on standard input and output until the client closes them.
func Serve(ctx context.Context, o workspace.Options, version string) error {
	s := &server{
		Server:  mcp.NewServer(&mcp.Implementation{Name: "infra-lsp", Version: version}, &mcp.ServerOptions{Instructions: instructions}),
		options: o, workspace: workspace.New(o), turn: make(chan struct{}, 1),
	}
	s.addTools()
	return s.Run(ctx, &mcp.StdioTransport{})
}

// tool is a command with its arguments In.
type tool[In any] struct {
	name, description string
	// narrow says how to get an answer that is not cut.
	narrow string
	// paths returns those that the arguments name.
	paths func(In) []string
	run   func(*cli.Run, In) (exitCode int, err error)
}

func add[In any](s *server, t tool[In]) {
	described := &mcp.Tool{Name: t.name, Description: t.description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}}
	mcp.AddTool(s.Server, described, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
		var out, notes strings.Builder
		var code int
		var err error
		run := cli.NewRunIn(ctx, s.workspace, s.options, t.paths(in), terminal.NewStream(&out), terminal.NewStream(&notes))
		defer run.Close()
		if fault := service.Guard(func() { code, err = t.run(run, in) }); fault != nil {
			err = fault
		}
		if err != nil {
			return nil, nil, err
		}
		// The notes hold the totals and what could not be done, so they keep a part of the room.
		result := &mcp.CallToolResult{IsError: code == cli.ExitFailed && out.Len() == 0}
		for _, text := range []string{cut(out.String(), maxAnswer, t.narrow), cut(notes.String(), maxAnswer/4, t.narrow)} {
			if text != "" {
				result.Content = append(result.Content, &mcp.TextContent{Text: text})
			}
		}
		return result, nil, nil
	})
}

// cut keeps whole lines, and says what it has left out.
func cut(text string, limit int, narrow string) string {
	if len(text) <= limit {
		return text
	}
	end := strings.LastIndexByte(text[:limit], '\n') + 1
	return fmt.Sprintf("%s[Cut: %s left out. %s]\n", text[:end], terminal.Count(strings.Count(text[end:], "\n"), "line"), narrow)
}
