package service

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// ProgramProblem is a fault in a program's files, or a remark. File is nil if it is about no place in a file.
type ProgramProblem struct {
	Path    string
	File    *workspace.File
	Offset  int
	Message string
	// Fatal says that a program, or a part of it, was passed over.
	Fatal bool

	missing bool // it is about an SDK that is not installed
}

// problems returns why the model of d may lack resources in one of the stacks. It is readable if its files can be read
// and parsed, even if an SDK is missing. lost starts the message for that.
func (d *deployable) problems(stacks []string, lost string) (problems []ProgramProblem, readable bool) {
	for _, problem := range d.snapshot.Project(d.place()).Problems() {
		if problem.Fatal {
			problems = append(problems, ProgramProblem{Path: problem.Path, Message: problem.Message, Fatal: true})
		}
	}
	if problems == nil && d.Flaw != "" {
		problems = []ProgramProblem{{Path: d.File, Message: d.Flaw, Fatal: true}}
	}
	if problems != nil || !d.isEvaluated() {
		return problems, false
	}
	paths := d.code()
	for _, name := range stacks {
		paths = append(paths, d.stackFile(name))
	}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return path == "" }) {
		problems = append(problems, fileProblems(d.snapshot, path, lost)...)
	}
	readable = !slices.ContainsFunc(problems, func(p ProgramProblem) bool { return !p.missing })
	for _, problem := range d.snapshot.SchemaProblems(d.snapshot.Project(d.Entry)) {
		problems = append(problems, ProgramProblem{Path: problem.Path, Message: problem.Message, Fatal: problem.Fatal})
	}
	return problems, readable
}

func fileProblems(s *workspace.Snapshot, path, lost string) (problems []ProgramProblem) {
	f, err := s.File(path)
	switch {
	case err != nil:
		return []ProgramProblem{{Path: path, Message: fmt.Sprintf("cannot be read: %v", fserror.Cause(err)), Fatal: true}}
	case f.Fault != nil:
		return []ProgramProblem{{Path: path, File: f, Offset: f.Fault.Offset, Message: "syntax error: " + f.Fault.Message, Fatal: true}}
	}
	for _, missing := range f.MissingImports() {
		problems = append(problems, ProgramProblem{f.Path, f, missing.Span.Start, lost + missing.Message, true, true})
	}
	return problems
}

// withProblems adds more to known, each with a prefix. An SDK that is missing is mentioned once.
func withProblems(known, more []ProgramProblem, prefix string) []ProgramProblem {
	for _, problem := range more {
		if !problem.missing || !slices.ContainsFunc(known, func(p ProgramProblem) bool { return strings.HasSuffix(p.Message, problem.Message) }) {
			problem.Message = prefix + problem.Message
			known = append(known, problem)
		}
	}
	return known
}

// lacksEntry reports whether d is a Python project without a program, such as one that only holds configuration or
// whose program is given through the Automation API. d may be nil.
func (d *deployable) lacksEntry() bool {
	if d == nil || !d.IsPython() || d.Flaw != "" {
		return false
	}
	_, absent := d.snapshot.Disk().Stat(d.Entry)
	return absent != nil && d.entry() == nil
}

func noEntry(d *deployable) string { return "the project has no " + filepath.Base(d.Entry) }
