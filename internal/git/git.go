// Package git reads the files of a revision, by asking git itself. It is the one place where the product starts
// a program. The commands that it uses write nothing, run no hook or filter, and fetch nothing.
package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Repository is a checkout.
type Repository struct {
	Root string
	ctx  context.Context
}

// The reasons why Open finds no repository.
var (
	ErrNotInstalled  = errors.New("git is not installed, or not on PATH")
	ErrNotRepository = errors.New("not in a git repository")
)

// Open returns the repository that dir is in.
func Open(ctx context.Context, dir string) (*Repository, error) {
	r := &Repository{dir, ctx}
	top, err := r.line("rev-parse", "--show-toplevel")
	switch {
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot):
		return nil, ErrNotInstalled
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return nil, ErrNotRepository
	case err != nil:
		return nil, err
	}
	r.Root = filepath.FromSlash(top)
	return r, nil
}

func (r *Repository) run(input io.Reader, args ...string) ([]byte, error) {
	// A repository's own settings can name a monitor to start, and a remote to fetch missing objects from.
	command := exec.CommandContext(r.ctx, "git", append([]string{"-c", "core.fsmonitor=", "-c", "protocol.allow=never"}, args...)...)
	command.Dir, command.Stdin = r.Root, input
	command.Env = append(os.Environ(), "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("git %s: %s", args[0], strings.Join(strings.Fields(strings.TrimPrefix(string(exit.Stderr), "fatal: ")), " "))
	}
	return out, err
}

func (r *Repository) line(args ...string) (string, error) {
	out, err := r.run(nil, args...)
	return strings.TrimRight(string(out), "\r\n"), err
}

// records runs a command that has been given -z.
func (r *Repository) records(args ...string) ([]string, error) {
	out, err := r.run(nil, args...)
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 }), err
}

// Resolve returns the commit that a revision names. As for git diff, "main..." is where HEAD left main.
func (r *Repository) Resolve(revision string) (string, error) {
	name, isForkPoint := strings.CutSuffix(strings.Replace(revision, "...HEAD", "...", 1), "...")
	commit, err := r.line("rev-parse", "--quiet", "--verify", "--end-of-options", name)
	if err == nil && !strings.HasPrefix(commit, "^") {
		commit, err = r.line("rev-parse", "--quiet", "--verify", commit+"^{commit}")
	}
	problem := "git knows no such commit"
	if err == nil && isForkPoint {
		commit, err = r.line("merge-base", commit, "HEAD")
		problem = "it has no commit in common with HEAD"
	}
	if err == nil && !strings.HasPrefix(commit, "^") {
		return commit, nil
	}
	if shallow, _ := r.line("rev-parse", "--is-shallow-repository"); shallow == "true" {
		problem += `. This clone is shallow: fetch more of the history, as with "git fetch --unshallow" or "fetch-depth: 0"`
	}
	return "", errors.New(problem)
}

// entry is a file, a link or a submodule in a commit.
type entry struct{ mode, object, path string }

const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

func (r *Repository) tree(commit string) (entries []entry, err error) {
	records, err := r.records("ls-tree", "-r", "-z", "--full-tree", commit)
	for _, record := range records {
		head, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && filepath.IsLocal(path) {
			entries = append(entries, entry{fields[0], fields[2], path})
		}
	}
	return entries, err
}

// blobs returns the contents of the entries.
func (r *Repository) blobs(entries []entry) ([][]byte, error) {
	var request strings.Builder
	for _, e := range entries {
		request.WriteString(e.object + "\n")
	}
	out, runErr := r.run(strings.NewReader(request.String()), "cat-file", "--batch")
	reader, contents := bufio.NewReader(bytes.NewReader(out)), make([][]byte, len(entries))
	for i, e := range entries {
		header, _ := reader.ReadString('\n')
		size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
		if err == nil {
			contents[i] = make([]byte, size+1)
			_, err = io.ReadFull(reader, contents[i])
		}
		if err != nil {
			return nil, fmt.Errorf("the clone lacks the contents of %s, and nothing is fetched; clone without --filter", e.path)
		}
		contents[i] = contents[i][:size]
	}
	return contents, runErr
}
