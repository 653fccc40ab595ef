package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
)

func newSearchCommand(g *globals) *cobra.Command {
	var limit int
	command := &cobra.Command{
		Use:   "search WORD...",
		Short: "Find resources, functions and properties in the installed SDKs",
		Long: `Find resources, functions and properties by their names and summaries, in the
SDKs of the current folder's project. "docs" shows any of the results in full.
Exit with 1 if nothing matches.`,
		Example: `  infra-lsp search private dns zone
  infra-lsp search bucket force destroy
  infra-lsp search PROVIDER_terraform_name`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError("search needs one or more words")
			}
			if limit < 1 {
				return usageError(fmt.Sprintf("--limit must be 1 or more, not %d", limit))
			}
			return outcome(g.newRun(nil).Search(cli.LookupOptions{Query: strings.Join(args, " "), Path: ".", Limit: limit, Width: textWidth(), JSON: g.json()}))
		},
	}
	command.Flags().IntVar(&limit, "limit", 10, "show at most `N` results")
	return command
}
