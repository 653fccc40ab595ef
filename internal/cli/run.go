// Package cli is the command line's side of each command: it chooses the files, calls package service,
// writes the changes safely, and prints the results and what went wrong.
package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// The exit codes.
const (
	ExitClean   = 0
	ExitPending = 1 // findings, or changes that were not written
	ExitFailed  = 2 // something could not be done
)

// Run is one command's state. One bad file does not stop it: the fault is reported, and shows in
// ExitCode. Its methods are for one goroutine; they start others as they see fit.
type Run struct {
	Snapshot *workspace.Snapshot
	In       io.Reader
	Out, Err *terminal.Stream
	// Errors and Warnings are what has been reported, for a command's JSON. Neither is nil.
	Errors, Warnings []Message

	ctx       context.Context
	workspace *workspace.Workspace
	options   workspace.Options
	dir       string
	overlay   string // the file that the input stands for, once that is read
	progress  *progress
	silent    bool // standard error is taken by a report that holds the messages
	stacks    bool // loading takes the configuration files of stacks too
	halfTyped bool // loading reports a file with a syntax error, and still takes it
	rewriting bool // loading reads no schema, since no rewrite may rest on one
	reported  map[Message]bool
	gaps      map[string]bool        // the messages about missing SDKs, which are given once wherever they apply
	lines     map[string]*text.Lines // by the text
	// missingIsMinor makes a package that is not installed a warning, for a command about another one.
	missingIsMinor bool
	refused        int       // the files that fix has left for want of a key style
	subject        string    // the path that a finding without a place is about; may be empty
	readsBeyond    bool      // loading follows a project's main and stackConfigDir out of the named paths
	unchecked      []Message // those of Warnings that name something that goes unchecked
}

// NewRun returns a Run for the working folder o.Dir. paths are the command's arguments: outside git, the
// working folder and the folders among them bound the search for a value's uses.
func NewRun(ctx context.Context, o workspace.Options, paths []string, in io.Reader, out, errOut *terminal.Stream) *Run {
	r := NewRunIn(ctx, workspace.New(o), o, paths, out, errOut)
	r.In = in
	return r
}

// NewRunIn is NewRun without input, for a workspace that outlives the Run and has no other user until Close.
func NewRunIn(ctx context.Context, w *workspace.Workspace, o workspace.Options, paths []string, out, errOut *terminal.Stream) *Run {
	o.Folders = []project.Folder{{Path: o.Dir}}
	for _, path := range paths {
		if !strings.HasSuffix(path, ".py") {
			o.Folders = append(o.Folders, project.Folder{Path: path})
		}
	}
	w.Configure(o)
	snapshot := w.Snapshot(ctx)
	return &Run{
		Snapshot: snapshot, Out: out, Err: errOut, Errors: []Message{}, Warnings: []Message{},
		ctx: ctx, workspace: w, options: o, dir: snapshot.Abs("."), progress: &progress{stream: errOut},
		reported: map[Message]bool{}, gaps: map[string]bool{}, lines: map[string]*text.Lines{},
	}
}

// Close takes the Run's input out of its workspace.
func (r *Run) Close() {
	if r.overlay != "" {
		r.workspace.DropOverlay(r.overlay)
	}
}

// ExitCode returns the command's exit code, given whether it has findings or unwritten changes.
func (r *Run) ExitCode(pending bool) int {
	switch {
	case len(r.Errors) > 0:
		return ExitFailed
	case pending:
		return ExitPending
	}
	return ExitClean
}

// Place is a file, or a position in one. Lines and columns count from 1, columns in characters.
type Place struct {
	Path   string `json:"path,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return fmt.Sprintf("%s:%d:%d", p.Path, p.Line, p.Column)
}

// Place returns the position of an offset in a file's content, with the path as Path gives it.
func (r *Run) Place(path, content string, offset int) Place {
	if r.lines[content] == nil {
		r.lines[content] = text.NewLines(content)
	}
	line, column := r.lines[content].Position(offset)
	return Place{r.Path(path), line, column}
}

// Path returns an absolute path as it is shown: with forward slashes, and relative if it is below the
// working folder.
func (r *Run) Path(path string) string {
	if relative, err := filepath.Rel(r.dir, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path // At the start of a line, it would be a command to a CI runner.
	}
	return filepath.ToSlash(path)
}

// Message is an error or a warning. Its Place may be empty.
type Message struct {
	Place
	Message string `json:"message"`
}

// fail reports something that could not be done. A repeat is dropped.
func (r *Run) fail(at Place, format string, args ...any) {
	r.report(&r.Errors, r.Err.Paint(terminal.Red, "error:"), Message{at, fmt.Sprintf(format, args...)})
}

// warn reports something that does not change the exit code. A repeat is dropped.
func (r *Run) warn(at Place, format string, args ...any) {
	r.report(&r.Warnings, r.Err.Paint(terminal.Yellow, "warning:"), Message{at, fmt.Sprintf(format, args...)})
}

func (r *Run) report(list *[]Message, label string, m Message) {
	if r.reported[m] {
		return
	}
	r.reported[m] = true
	*list = append(*list, m)
	if m.Path != "" {
		label += " " + r.Err.Paint(terminal.Bold, fmt.Sprintf("%v:", m.Place))
	}
	if !r.silent {
		r.Err.Printf("%s %s\n", label, terminal.Line(m.Message))
	}
}

// each calls work for 0 to n-1 on every core, and shows the activity's progress on a terminal. work must
// not call the Run's methods.
func (r *Run) each(activity string, n int, work func(i int)) {
	r.eachOn(runtime.GOMAXPROCS(0), activity, n, work)
}

func (r *Run) eachOn(workers int, activity string, n int, work func(i int)) {
	defer r.progress.start(activity, n)()
	parallel.ForOn(workers, n, func(i int) {
		work(i)
		r.progress.done.Add(1)
	})
}

// during shows an activity of unknown length on a terminal while work runs.
func (r *Run) during(activity string, work func()) {
	defer r.progress.start(activity, 0)()
	work()
}

// WriteJSON writes a value as indented JSON. Characters that a terminal acts on are escaped, also those
// that JSON would allow.
func WriteJSON(out *terminal.Stream, value any) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // Reports are plain structs.
	}
	out.Printf("%s", terminal.JSON(buffer.String()))
}
