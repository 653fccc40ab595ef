package main

import (
	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/mcp"
)

func newMCPCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the Model Context Protocol on standard input and output",
		Long: `Give a coding agent the tools search, docs, check, resources, diff, impact and
migrate, for the projects in the current folder. They write nothing.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return mcp.Serve(command.Context(), g.options(), versionString())
		},
	}
}
