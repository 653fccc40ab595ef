//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// describeMachine words the hardware, and its load at this moment.
func (b *bench) describeMachine() string {
	load, _, _ := strings.Cut(b.read("/proc/loadavg"), " ")
	return fmt.Sprintf("%s on %d cores of %s (%s) with %d GiB, at a load average of %s",
		version(b.binary), runtime.NumCPU(), cmp.Or(procField("/proc/cpuinfo", "model name"), "an unnamed processor"),
		runtime.GOARCH, (kilobytes("/proc/meminfo", "MemTotal")+1<<19)>>20, load)
}

func (b *bench) describeTools() string {
	var peers []string
	for _, name := range []string{"ty", "pyrefly", "ruff", "pyright"} {
		peers = append(peers, name+" "+b.pin("peers", name))
	}
	return fmt.Sprintf("The peers are %s on Node %s. %s is built with %s.", strings.Join(peers, ", "), version("node"), product, runtime.Version())
}

func version(program string) string {
	out, err := exec.Command(program, "--version").Output()
	if err != nil {
		return "(" + filepath.Base(program) + " is missing)"
	}
	return strings.TrimSpace(string(out))
}

// pin returns the version of a package in one of the pinned virtualenvs.
func (b *bench) pin(env, name string) string {
	for line := range strings.FieldsSeq(b.read(filepath.Join(testenv.Root(), "testdata", "envs", env+".txt"))) {
		if version, ok := strings.CutPrefix(line, name+"=="); ok {
			return version
		}
	}
	b.Fatalf("%s has no pin for %s", env, name)
	return ""
}
