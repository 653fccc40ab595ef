package main

import (
	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
)

func newDiffCommand(g *globals) *cobra.Command {
	var o cli.DiffOptions
	command := &cobra.Command{
		Use:   "diff OLD NEW [PATH...]",
		Short: "Show what a provider upgrade changes, and which lines it hits",
		Long: `Compare two versions of a provider. OLD and NEW are each a wheel, an SDK's folder
or a schema file; OLD may be "installed". Nothing is unpacked or run.

Without PATH, list the changes, breaking ones first; exit with 1 if any is
breaking. With PATH, list only the lines of the program that are hit; exit with 1
if any breaks. --format also takes sarif, github and markdown.`,
		Example: `  pip download --no-deps --only-binary :all: --dest new PACKAGE==VERSION
  infra-lsp diff installed new/*.whl              what changed
  infra-lsp diff installed new/*.whl .            what it means for this program
  infra-lsp diff installed new/*.whl . --fix      make the changes that have one right answer`,
		Annotations: map[string]string{moreFormats: "sarif github markdown"},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return usageError("diff needs two versions, OLD and NEW")
			}
			o.Old, o.New, o.Paths, o.Format, o.Version = args[0], args[1], args[2:], g.format, versionString()
			if o.New == cli.Installed {
				return usageError(`only OLD can be "installed"; name the SDK's folder, which "infra-lsp catalog" shows`)
			}
			if o.Fix && len(o.Paths) == 0 {
				return usageError("--fix needs a PATH")
			}
			if o.Unsafe && !o.Fix {
				return usageError("--unsafe needs --fix")
			}
			return exitCode(g.newRun(o.Paths).Diff(o))
		},
	}
	command.Flags().BoolVar(&o.Fix, "fix", false, "make the changes that have one right answer")
	command.Flags().BoolVar(&o.Unsafe, "unsafe", false, "with --fix, also make the changes that are only probable")
	return command
}
