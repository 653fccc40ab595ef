package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/infra-lsp/infra-lsp/internal/cli"
)

func newDocsCommand(g *globals) *cobra.Command {
	var depth int
	command := &cobra.Command{
		Use:   "docs NAME",
		Short: "Show the documentation of a module, resource, function, field or rule",
		Long: `Show the documentation of NAME, from the SDKs of the current folder's project,
with its fields as a tree. NAME is a dotted name, which can go on into fields in
either spelling, a type token, a name in the pulumi package, or a rule. Anything
else is searched for.`,
		Example: `  infra-lsp docs PROVIDER.MODULE
  infra-lsp docs PROVIDER.MODULE.Resource
  infra-lsp docs PROVIDER.MODULE.Resource.some_block.someField
  infra-lsp docs PROVIDER:MODULE/resource:Resource
  infra-lsp docs pulumi.ResourceOptions
  infra-lsp docs output-in-string`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError("docs needs one NAME, such as PROVIDER.MODULE.Resource")
			}
			if depth < 1 {
				return usageError(fmt.Sprintf("--depth must be 1 or more, not %d", depth))
			}
			if err := g.checkKeys(); err != nil {
				return err
			}
			return outcome(g.newRun(nil).Docs(cli.LookupOptions{Query: strings.Join(args, " "), Path: ".", Depth: depth, Width: textWidth(), JSON: g.json()}))
		},
	}
	command.Flags().IntVar(&depth, "depth", 3, "show `N` levels of fields")
	g.addKeysFlag(command)
	return command
}

// textWidth returns the width that prose is wrapped at: the terminal's, within what reads well.
func textWidth() int {
	const narrowest, widest = 40, 100
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return min(max(width, narrowest), widest)
	}
	return widest
}
