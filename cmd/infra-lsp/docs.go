package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/infra-lsp/infra-lsp/internal/cli"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

func newDocsCommand(g *globals) *cobra.Command {
	var depth int
	command := &cobra.Command{
		Use:   "docs NAME",
		Short: "Show the documentation of a module, resource, function or field",
		Long: `Show the documentation of NAME, from the SDKs of the current folder's project,
with its fields as a tree. NAME is a dotted name, which can go on into fields in
either spelling, or a type token.`,
		Example: `  infra-lsp docs PROVIDER.MODULE
  infra-lsp docs PROVIDER.MODULE.Resource
  infra-lsp docs PROVIDER.MODULE.Resource.some_block.someField
  infra-lsp docs PROVIDER:MODULE/resource:Resource`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError("docs needs one NAME, such as PROVIDER.MODULE.Resource")
			}
			if depth < 1 {
				return usageError(fmt.Sprintf("--depth must be 1 or more, not %d", depth))
			}
			if err := g.checkKeys(); err != nil {
				return err
			}
			return showDocs(g, args[0], depth)
		},
	}
	command.Flags().IntVar(&depth, "depth", 3, "show `N` levels of fields")
	g.addKeysFlag(command)
	return command
}

func showDocs(g *globals, name string, depth int) error {
	run := g.newRun(nil)
	p := run.Snapshot.Project(".")
	if !run.CheckProject(p) || len(run.Errors) > 0 {
		return exitCode(cli.ExitFailed)
	}
	page, err := service.Describe(run.Snapshot, p, name, depth)
	if err != nil {
		return err
	}
	if g.json() {
		cli.WriteJSON(g.out, page)
	} else {
		g.out.Printf("%s", terminal.Text(page.Text(textWidth())))
	}
	return nil
}

// textWidth returns the width that prose is wrapped at: the terminal's, within what reads well.
func textWidth() int {
	const narrowest, widest = 40, 100
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return min(max(width, narrowest), widest)
	}
	return widest
}
