package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
	"github.com/infra-lsp/infra-lsp/internal/impact"
)

func newImpactCommand(g *globals) *cobra.Command {
	var o cli.ImpactOptions
	table, names := ruleTable(impact.Rules)
	command := &cobra.Command{
		Use:   "impact OLD [PATH]",
		Short: "Show which resources a change recreates, deletes or replaces",
		Long: `Compare the programs under PATH (default: the current folder) with OLD, which is
a git revision or a folder. It needs no credentials and no state, and runs no
Pulumi program. Exit with 1 if there is an error; warnings alone give 0.
--format also takes sarif, github and markdown.

Rules:
` + table,
		Example: `  infra-lsp impact HEAD               what the uncommitted changes would do
  infra-lsp impact origin/main...     what this branch would do
  infra-lsp impact HEAD --fix         add the aliases that renamed resources lack
  infra-lsp impact ../before infra    compare two folders`,
		Annotations: map[string]string{moreFormats: "sarif github markdown"},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) > 2 {
				return usageError("impact needs OLD, a git revision or a folder, and at most one PATH")
			}
			for _, name := range o.Ignore {
				if !slices.Contains(names, name) {
					return usageError(fmt.Sprintf("impact has no rule %q; its rules are %s", name, strings.Join(names, ", ")))
				}
			}
			o.Old, o.Path, o.Format, o.Version = args[0], pathArgument(args[1:]), g.format, versionString()
			return exitCode(g.newRun([]string{o.Path}).Impact(o))
		},
	}
	flags := command.Flags()
	flags.BoolVar(&o.Fix, "fix", false, "add the aliases that keep recreated resources")
	flags.StringSliceVar(&o.Ignore, "ignore", nil, "do not report these `RULES` (comma-separated, repeatable)")
	flags.BoolVarP(&o.Verbose, "verbose", "v", false, "list the resources that could not be compared")
	must(command.RegisterFlagCompletionFunc("ignore", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
	return command
}
