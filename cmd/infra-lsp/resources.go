package main

import (
	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
)

func newResourcesCommand(g *globals) *cobra.Command {
	var o cli.ResourcesOptions
	command := &cobra.Command{
		Use:   "resources [PATH]",
		Short: "List what each program would deploy",
		Long: `List the resources of the programs under PATH (default: the current folder) as a
tree by parent, with their config keys, their exports and the stacks that they
read. What is not known of a name is in braces. No program is run.
--format also takes mermaid and dot.`,
		Example: `  infra-lsp resources                     for any stack
  infra-lsp resources --stack prod        with the name and the config of one stack
  infra-lsp resources --format mermaid    as a diagram, with the dependencies
  infra-lsp resources --stacks            which project reads which`,
		Annotations: map[string]string{moreFormats: "mermaid dot"},
		Args:        cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			o.Path, o.Format = pathArgument(args), g.format
			return exitCode(g.newRun(args).Resources(o))
		},
	}
	command.Flags().StringVar(&o.Stack, "stack", "", "evaluate the programs for the stack `NAME`")
	command.Flags().BoolVar(&o.Stacks, "stacks", false, "show which project reads which, in place of the resources")
	return command
}
