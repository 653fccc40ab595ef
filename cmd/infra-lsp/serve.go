package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/infra-lsp/infra-lsp/internal/lsp"
)

func newServeCommand(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the language server on standard input and output",
		Long: `Run the language server on standard input and output. An editor starts it.

Faults are logged to standard error. The exit code is 0 after the editor's
shutdown request, 1 if the editor left without one, and 2 if the input was not
a stream of LSP messages.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				g.err.Printf("infra-lsp is waiting for an editor's messages on standard input. Press Ctrl+C to leave.\n")
			}
			server := lsp.New(lsp.Options{Version: versionString(), Workspace: g.options(), Log: os.Stderr})
			err := server.Serve(os.Stdin, os.Stdout)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitCode(1)
			}
			return err
		},
	}
	// Clients add these two unasked. The end of the input already tells that the editor is gone.
	command.Flags().Bool("stdio", true, "use standard input and output (the only transport)")
	command.Flags().Int("clientProcessId", 0, "")
	_ = command.Flags().MarkHidden("clientProcessId")
	return command
}
