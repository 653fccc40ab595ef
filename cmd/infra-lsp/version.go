package main

import (
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/infra-lsp/infra-lsp/internal/cli"
)

// version is set by the linker: -X main.version=1.2.3.
var version string

// versionString falls back on the module's version, which "go install" records.
func versionString() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "dev"
}

func newVersionCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		Run: func(*cobra.Command, []string) {
			if g.json() {
				cli.WriteJSON(g.out, map[string]string{"version": versionString(), "platform": runtime.GOOS + "/" + runtime.GOARCH})
			} else {
				g.out.Printf("infra-lsp %s\n", versionString())
			}
		},
	}
}
