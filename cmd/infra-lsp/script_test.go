package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the expected files in testdata/cli")

// TestScripts runs testdata/cli against the built command. Besides testscript's own, a script can use:
//
//	infra-lsp CODE ARG...   run the command, and expect that exit code
//	venv DIR NAME           link DIR to the pinned virtualenv of that name
func TestScripts(t *testing.T) {
	binary := testenv.Binary(t)
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join(testenv.Root(), "testdata", "cli"),
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("BIN", binary)
			env.Values["test"] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"infra-lsp": func(ts *testscript.TestScript, _ bool, args []string) { runCommand(ts, binary, args[0], args[1:]) },
			"venv": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Symlink(testenv.Venv(ts.Value("test").(testenv.Failer), args[1]), ts.MkAbs(args[0])))
			},
		},
	})
}

func runCommand(ts *testscript.TestScript, binary, wantCode string, args []string) {
	// Without PATH, SDKs that this machine's own Python may have stay out of sight. A script puts what it needs in $TOOLS.
	defer ts.Setenv("PATH", ts.Getenv("PATH"))
	ts.Setenv("PATH", ts.Getenv("TOOLS"))
	code, err := 0, ts.Exec(binary, args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != wantCode {
		ts.Fatalf("exit code %d, want %s", code, wantCode)
	}
}
