//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// command returns a process that sees env as the active virtualenv, and ends with its children
// when ctx does.
func command(ctx context.Context, dir, env string, argv []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "VIRTUAL_ENV="+env, "PATH="+filepath.Join(env, "bin")+":"+os.Getenv("PATH"), "NO_COLOR=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// outcome is how a command ended.
type outcome struct {
	usage
	code   int
	stdout string
}

// execute runs a command to its end. Exit code 1, which stands for findings, is no error. With
// another, the outcome comes with the error.
func (b *bench) execute(dir, env string, argv ...string) (outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), b.timeout)
	defer cancel()
	// Output goes to files, so that this process takes no core from the tool to read it.
	stdout, stderr := b.create("stdout"), b.create("stderr")
	defer stdout.Close()
	defer stderr.Close()
	cmd := command(ctx, dir, env, argv)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	forgetOwnPeak()
	began := time.Now()
	err := cmd.Run()
	wall := time.Since(began)
	state := cmd.ProcessState
	if state == nil {
		return outcome{}, err
	}
	if state.ExitCode() == 1 {
		err = nil
	} else if err != nil {
		err = fmt.Errorf("%w: %.500s", errors.Join(ctx.Err(), err), b.read(stderr.Name()))
	}
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // It has 32 bits on some systems.
	return outcome{usage{wall, state.UserTime() + state.SystemTime(), peak}, state.ExitCode(), b.read(stdout.Name())}, err
}

// forgetOwnPeak lowers this process's peak memory to what it needs: Linux starts a child's peak at
// its parent's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}

// peakMemory sums the peak resident memory of a running process and of all below it.
func peakMemory(pid string) int64 {
	total := kilobytes("/proc/"+pid+"/status", "VmHWM") << 10
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += peakMemory(child)
		}
	}
	return total
}

// cpuTime returns the CPU time that a running process has used.
func cpuTime(pid string) time.Duration {
	const tick = 10 * time.Millisecond // Linux reports in hundredths of a second on every processor.
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < 13 {
		return 0
	}
	user, _ := strconv.Atoi(fields[11])
	system, _ := strconv.Atoi(fields[12])
	return time.Duration(user+system) * tick
}

// procField returns the value of the first "name: value" line of a file, or "".
func procField(path, name string) string {
	data, _ := os.ReadFile(path)
	for line := range strings.Lines(string(data)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func kilobytes(path, name string) int64 {
	n, _ := strconv.ParseInt(strings.TrimSuffix(procField(path, name), " kB"), 10, 64)
	return n
}
