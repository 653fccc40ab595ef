package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

func newCheckCommand(g *globals) *cobra.Command {
	var o cli.CheckOptions
	var rows [][]string
	var names []string
	for _, rule := range rules.All {
		rows, names = append(rows, []string{rule.Name, rule.Summary}), append(names, rule.Name)
	}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find mistakes in the use of provider SDKs",
		Long: `Check the Python files and stack configuration under each PATH (default: the
current folder) against the installed SDKs. "-" reads standard input. Errors and
warnings give exit code 1. A comment "# infra-lsp: ignore[RULE]" silences a line.

Rules (args-class is reported only when it is selected):
` + strings.TrimSuffix(terminal.Table("  ", rows), "\n"),
		Example: `  infra-lsp check
  infra-lsp check --ignore deprecated infra/
  infra-lsp check --format sarif > infra-lsp.sarif`,
		Annotations: map[string]string{moreFormats: "sarif github"},
		RunE: func(_ *cobra.Command, args []string) (err error) {
			for _, name := range slices.Concat(g.settings.Select, g.settings.Ignore) {
				if fault := rules.UnknownRule(name); fault != "" {
					return usageError(fault)
				}
			}
			if o.Stdin, err = readsStdin(args, o.StdinName); err != nil {
				return err
			}
			if o.Stdin && o.Fix {
				return usageError(`--fix cannot be combined with "-"`)
			}
			o.Paths, o.Format, o.Version = args, g.format, versionString()
			return exitCode(g.newRun(args).Check(o))
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&g.settings.Select, "select", nil, "report only these `RULES` (comma-separated, repeatable)")
	flags.StringSliceVar(&g.settings.Ignore, "ignore", nil, "do not report these `RULES`")
	flags.BoolVar(&o.Fix, "fix", false, "apply the fixes that do not change what is deployed")
	flags.StringVar(&o.StdinName, "stdin-filename", "", "treat standard input as the file `NAME`, to find its project")
	for _, flag := range []string{"select", "ignore"} {
		must(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
	}
	return command
}
