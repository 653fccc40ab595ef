// Command infra-lsp checks, navigates and migrates Pulumi programs, on the command line and as a language server.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

func main() {
	// A reader that goes away must not end the process in the middle of its work.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(execute(&globals{out: terminal.NewStream(os.Stdout), err: terminal.NewStream(os.Stderr)}))
}

func execute(g *globals) int {
	command, err := newRootCommand(g).ExecuteC()
	if writeErr := g.out.Err(); writeErr != nil && !errors.Is(writeErr, syscall.EPIPE) {
		err = fmt.Errorf("cannot write the output: %w", writeErr)
	}
	if err == nil {
		return cli.ExitClean
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	g.err.Printf("%s %s\n", g.err.Paint(terminal.Red, "error:"), terminal.Text(err.Error()))
	if _, ok := errors.AsType[usageError](err); ok || !g.started {
		g.err.Printf("Run `%s --help` for usage.\n", command.CommandPath())
	}
	return cli.ExitFailed
}

// exitCode is the error of a command that has said all it has to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// outcome is the error of a command that may also fail with a message of several lines.
func outcome(code int, err error) error { return cmp.Or(err, error(exitCode(code))) }

// usageError is a fault in the arguments that only the command itself can see.
type usageError string

func (e usageError) Error() string { return string(e) }

func newRootCommand(g *globals) *cobra.Command {
	root := &cobra.Command{
		Use:   "infra-lsp",
		Short: "Check, navigate and migrate Pulumi programs in Python and YAML",
		Long: `Check, navigate and migrate Pulumi programs in Python and YAML.

It reads the provider SDKs that are installed for your project. It never runs
your code, and uses no network.

Exit codes: 0 done and clean, 1 findings or changes pending, 2 something could
not be done.`,
		Example: `  infra-lsp fix --diff    show how Args classes would become dict literals
  infra-lsp fix           make those changes
  infra-lsp check         find misspelled keys, missing inputs and the like
  infra-lsp impact HEAD   show which resources your changes recreate or delete
  infra-lsp doctor        show which environment and SDKs are used, and why`,
		Version:           versionString(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: g.start,
	}
	root.SetVersionTemplate("infra-lsp {{.Version}}\n")
	g.addFlags(root)
	root.AddCommand(
		newServeCommand(g),
		newMCPCommand(g),
		newFixCommand(g),
		newCheckCommand(g),
		newDiffCommand(g),
		newImpactCommand(g),
		newResourcesCommand(g),
		newCatalogCommand(g),
		newSearchCommand(g),
		newDocsCommand(g),
		newDoctorCommand(g),
		newVersionCommand(g),
	)
	return root
}
