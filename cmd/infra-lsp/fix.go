package main

import (
	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
)

func newFixCommand(g *globals) *cobra.Command {
	var o cli.FixOptions
	command := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Rewrite Args classes as dict literals",
		Long: `Rewrite calls of Args classes as dict literals, in place, in the Python files
under each PATH (default: the current folder). "-" reads standard input and
writes standard output.

A call is converted only if the program then sends Pulumi the same inputs. The
others are left alone and listed with the reason; they do not change the exit
code. Virtualenvs, SDKs, and what git ignores or "exclude" matches are not touched.`,
		Example: `  infra-lsp fix --diff              show the changes, write nothing
  infra-lsp fix infra/              migrate one folder
  infra-lsp fix --keys snake        write keys that pyright and mypy accept
  infra-lsp fix --check             exit with 1 if anything is left to convert
  infra-lsp fix - --stdin-filename infra/db.py < infra/db.py`,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if err := g.checkKeys(); err != nil {
				return err
			}
			if o.Stdin, err = readsStdin(args, o.StdinName); err != nil {
				return err
			}
			o.Paths, o.JSON = args, g.json()
			return exitCode(g.newRun(args).Fix(o))
		},
	}
	flags := command.Flags()
	flags.BoolVar(&o.Diff, "diff", false, "print a unified diff and write nothing; exit with 1 if there is one")
	flags.BoolVar(&o.Check, "check", false, "list the files that would change and write nothing; exit with 1 if any")
	flags.BoolVar(&o.Rekey, "rekey", false, "also respell the keys of dicts that are already there")
	flags.BoolVar(&o.Unsafe, "unsafe", false, "also make rewrites that may change what the program sends")
	flags.StringVar(&o.StdinName, "stdin-filename", "", "treat standard input as the file `NAME`, to find its project")
	g.addKeysFlag(command)
	return command
}
