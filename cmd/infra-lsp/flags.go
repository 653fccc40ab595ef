package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// globals is what every command shares.
type globals struct {
	out, err *terminal.Stream
	settings project.Settings // a command adds the flags for its own settings
	format   string
	dir      string
	started  bool // the arguments were accepted
}

// moreFormats is the annotation in which a command lists its formats besides text and json, with spaces.
const moreFormats = "formats"

func formatsOf(command *cobra.Command) []string {
	return append([]string{"text", "json"}, strings.Fields(command.Annotations[moreFormats])...)
}

func (g *globals) addFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringArrayVar(&g.settings.SitePackages, "site-packages", nil, "read SDKs from the folder `DIR` (repeatable)")
	flags.StringVar(&g.settings.Python, "python", "", "read SDKs from the virtualenv or interpreter at `PATH`")
	flags.StringArrayVar(&g.settings.Schemas, "schema", nil, "also read a provider's schema from `FILE` (repeatable)")
	flags.StringVar(&g.format, "format", "text", "write results as `FORMAT`: text or json; check also concise; check, diff and impact also sarif or github, the last two also markdown; resources also mermaid or dot")
	must(root.MarkPersistentFlagDirname("site-packages"))
	must(root.MarkPersistentFlagFilename("schema", "json"))
	must(root.RegisterFlagCompletionFunc("format", func(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		return formatsOf(command), cobra.ShellCompDirectiveNoFileComp
	}))
}

// start checks the shared flags before a command runs.
func (g *globals) start(command *cobra.Command, _ []string) (err error) {
	if formats := formatsOf(command); !slices.Contains(formats, g.format) {
		return fmt.Errorf("--format must be one of %s, not %q", strings.Join(formats, ", "), g.format)
	}
	if err := command.ValidateFlagGroups(); err != nil {
		return err
	}
	g.started = true
	for _, schema := range g.settings.Schemas {
		if _, err := os.Stat(schema); err != nil {
			return fmt.Errorf("--schema: %s: %w", schema, fserror.Cause(err))
		}
	}
	if g.dir, err = os.Getwd(); err != nil {
		return fmt.Errorf("cannot find the working folder: %w", err)
	}
	return nil
}

func (g *globals) json() bool { return g.format == "json" }

// options returns the workspace's options as the flags give them.
func (g *globals) options() workspace.Options {
	return workspace.Options{Flags: g.settings, Dir: g.dir}
}

// newRun starts a command that works on paths and then exits.
func (g *globals) newRun(paths []string) *cli.Run {
	if os.Getenv("GOGC") == "" {
		// Most of what a run allocates stays in use to its end, so collecting half as often saves a
		// seventh of its time for a twentieth more memory.
		debug.SetGCPercent(200)
	}
	return cli.NewRun(context.Background(), g.options(), paths, os.Stdin, g.out, g.err)
}

var keyStyles = []string{project.CamelKeys, project.SnakeKeys}

// addKeysFlag gives a command --keys. The command calls checkKeys when it runs.
func (g *globals) addKeysFlag(command *cobra.Command) {
	command.Flags().StringVar(&g.settings.Keys, "keys", "", "spell dict keys in `STYLE`: camel or snake (default: the setting, or camel)")
	must(command.RegisterFlagCompletionFunc("keys", cobra.FixedCompletions(keyStyles, cobra.ShellCompDirectiveNoFileComp)))
}

func (g *globals) checkKeys() error {
	if keys := g.settings.Keys; keys != "" && !slices.Contains(keyStyles, keys) {
		return usageError(fmt.Sprintf("--keys must be camel or snake, not %q", keys))
	}
	return nil
}

// readsStdin reports whether the arguments ask for standard input.
func readsStdin(args []string, name string) (bool, error) {
	switch dash := slices.Contains(args, "-"); {
	case dash && len(args) > 1:
		return false, usageError(`"-" cannot be combined with other paths`)
	case name != "" && !dash && len(args) > 0:
		return false, usageError(`--stdin-filename goes with "-", not with paths`)
	default:
		return dash || name != "", nil
	}
}

// pathArgument returns the one optional PATH.
func pathArgument(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

// must is for setting up flags, which fails only on a misspelled name.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
