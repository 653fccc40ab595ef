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
	table, names := ruleTable(rules.All)
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find mistakes in the use of provider SDKs",
		Long: `Check the Python files and stack configuration under each PATH (default: the
current folder) against the installed SDKs. "-" reads standard input. Errors and
warnings give exit code 1. A comment "# infra-lsp: ignore[RULE]" silences a line.

Rules (args-class is reported only when it is selected):
` + table,
		Example: `  infra-lsp check
  infra-lsp check --ignore deprecated infra/
  infra-lsp check --diff --unsafe                  show the fixes, write nothing
  infra-lsp check --write-baseline baseline.json   accept the findings of today
  infra-lsp check --format sarif > infra-lsp.sarif`,
		Annotations: map[string]string{moreFormats: "concise sarif github"},
		RunE: func(_ *cobra.Command, args []string) (err error) {
			for _, name := range slices.Concat(g.settings.Select, g.settings.Ignore) {
				if fault := rules.UnknownRule(name); fault != "" {
					return usageError(fault)
				}
			}
			if o.Stdin, err = readsStdin(args, o.StdinName); err != nil {
				return err
			}
			switch {
			case o.Stdin && o.Fix && !o.Diff:
				return usageError(`--fix cannot be combined with "-"`)
			case o.Unsafe && !o.Fix && !o.Diff:
				return usageError("--unsafe goes with --fix or --diff")
			case o.Diff && (g.format == "sarif" || g.format == "github"):
				return usageError("--diff cannot be combined with --format " + g.format)
			case o.WriteBaseline != "" && (o.Stdin || o.Fix || o.Diff):
				return usageError(`--write-baseline cannot be combined with --fix, --diff or "-"`)
			}
			o.Paths, o.Format, o.Version = args, g.format, versionString()
			return exitCode(g.newRun(args).Check(o))
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&g.settings.Select, "select", nil, "report only these `RULES` (comma-separated, repeatable)")
	flags.StringSliceVar(&g.settings.Ignore, "ignore", nil, "do not report these `RULES`")
	flags.BoolVar(&o.Fix, "fix", false, "apply the fixes that do not change what is deployed")
	flags.BoolVar(&o.Unsafe, "unsafe", false, "with --fix or --diff, also take each fix that is the only candidate")
	flags.BoolVar(&o.Diff, "diff", false, "print the fixes as a unified diff and write nothing")
	flags.StringVar(&g.settings.Baseline, "baseline", "", "hide the findings that `FILE` has recorded")
	flags.BoolVar(&o.NoBaseline, "no-baseline", false, "show the findings that the baseline hides too")
	flags.StringVar(&o.WriteBaseline, "write-baseline", "", "record the findings in `FILE`")
	command.MarkFlagsMutuallyExclusive("baseline", "no-baseline")
	flags.StringVar(&o.StdinName, "stdin-filename", "", "treat standard input as the file `NAME`, to find its project")
	for _, flag := range []string{"select", "ignore"} {
		must(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
	}
	return command
}

// ruleTable returns the rules of a command as its help lists them, and their names.
func ruleTable(all []rules.Rule) (table string, names []string) {
	var rows [][]string
	for _, rule := range all {
		rows, names = append(rows, []string{rule.Name, rule.Summary}), append(names, rule.Name)
	}
	return strings.TrimSuffix(terminal.Table("  ", rows), "\n"), names
}
