package cli

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// loadToRead returns the Python files under paths, by default the working folder, sorted. It reports and leaves
// out those that cannot be read or parsed, or whose project's configuration is broken. A file that imports
// a missing package is reported and kept, and so is a rewrite that was cut off.
func (r *Run) loadToRead(paths []string) []*workspace.File {
	files := r.load(paths)
	for _, path := range journalsBeside(files) {
		r.fail(Place{Path: r.Path(path)}, "a rewrite that spans files was cut off, and the program may not run; `infra-lsp fix` finishes it")
	}
	return files
}

// loadToWrite is loadToRead, after finishing the rewrites that were cut off.
func (r *Run) loadToWrite(paths []string) []*workspace.File {
	files := r.load(paths)
	journals := journalsBeside(files)
	if len(journals) == 0 {
		return files
	}
	for _, path := range journals {
		r.finish(path)
	}
	r.Snapshot = r.workspace.Snapshot(r.ctx)
	return r.load(paths)
}

func (r *Run) load(paths []string) []*workspace.File {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var selection project.Selection
	walk := r.Snapshot.Walk
	if r.stacks {
		walk = r.Snapshot.WalkWithStacks
	}
	r.during("Looking for Python files", func() { selection = walk(paths) })
	r.reachBeyond(&selection, walk)
	for _, passed := range selection.Passed {
		r.warn(Place{Path: r.Path(passed.Path)}, "passed over: it %s", passed.Why)
	}
	for _, err := range selection.Errors {
		r.failToRead(err.Path, err)
	}
	r.reportFlaws(selection)
	if len(selection.Files)+len(selection.Passed)+len(selection.Errors)+len(selection.Beyond) == 0 {
		r.reportNothingFound(selection.Programs)
		r.CheckProject(r.Snapshot.Project(paths[0]))
	}
	return r.loadFiles(selection.Files)
}

// Stdin is a file that came on standard input.
type Stdin struct {
	Data []byte
	File *workspace.File // nil when it was left out, as by loadToRead; its Disk has only Data
}

// loadStdin is loadToRead for standard input, taken as the contents of the named file.
func (r *Run) loadStdin(name string) Stdin {
	path := r.Snapshot.Abs(cmp.Or(name, "-"))
	var input Stdin
	var err error
	if input.Data, err = workspace.ReadSource(r.In); err != nil {
		r.failToRead(path, err)
		return input
	}
	content, form, err := workspace.Decode(path, input.Data)
	if err != nil {
		r.failToRead(path, err)
		return input
	}
	if name == "" {
		r.options.Alone = true
		r.workspace.Configure(r.options)
	}
	r.workspace.SetOverlay(path, content)
	r.overlay = path
	r.Snapshot = r.workspace.Snapshot(r.ctx)
	if why := r.Snapshot.OutOfScope(path); why != "" {
		r.warn(Place{Path: r.Path(path)}, "passed over: it %s", why)
	} else if files := r.loadFiles([]string{path}); len(files) == 1 {
		input.File = files[0]
		input.File.Form, input.File.Disk = form, &workspace.Disk{Data: string(input.Data)}
	}
	return input
}

// CheckProject reports the problems of a project's configuration, and whether work can go on.
func (r *Run) CheckProject(p *project.Project) bool {
	if !r.rewriting {
		r.reportProblems(r.Snapshot.SchemaProblems(p)) // Work goes on with the SDKs and the other schemas.
	}
	return r.reportProblems(p.Problems())
}

func (r *Run) reportProblems(problems []project.Problem) bool {
	usable := true
	for _, problem := range problems {
		var at Place
		if problem.Path != "" {
			at.Path = r.Path(problem.Path)
		}
		if problem.Fatal {
			r.fail(at, "%s", problem.Message)
			usable = false
		} else {
			r.warn(at, "%s", problem.Message)
		}
	}
	return usable
}

func (r *Run) failToRead(path string, err error) {
	r.fail(Place{Path: r.Path(path)}, "cannot be read: %v", fserror.Cause(err))
}

type loaded struct {
	file    *workspace.File
	missing []workspace.MissingImport
	gaps    []workspace.Gap
	err     error
}

func (r *Run) loadFile(path string) loaded {
	file, err := r.Snapshot.File(path)
	if err != nil {
		return loaded{err: err}
	}
	if r.rewriting {
		file = file.WithoutSchemas()
	}
	return loaded{file: file, missing: file.MissingImports(), gaps: file.Gaps()}
}

func (r *Run) loadFiles(paths []string) (files []*workspace.File) {
	results := make([]loaded, len(paths))
	r.each("Reading", len(paths), func(i int) {
		result := &results[i]
		if err := service.Guard(func() { *result = r.loadFile(paths[i]) }); err != nil {
			result.err = err
		}
	})
	var kept []loaded
	for i, result := range results {
		switch file := result.file; {
		case errors.Is(result.err, workspace.ErrData):
			r.warn(Place{Path: r.Path(paths[i])}, "passed over: %v", workspace.ErrData)
		case result.err != nil:
			r.failToRead(paths[i], result.err)
		case !r.CheckProject(file.Project):
		case file.IsStack() && file.Project.Program != nil && file.Project.Program.Compiler != "" && file.Project.Program.File == file.Path:
			r.passOver(Place{Path: r.Path(file.Path)}, "passed over: its program is the output of a compiler, and infra-lsp runs no command")
		case file.Fault != nil:
			r.fail(r.Place(file.Path, file.Text, file.Fault.Offset), "syntax error: %s", file.Fault.Message)
			if r.halfTyped {
				files, kept = append(files, file), append(kept, result)
			}
		default:
			files, kept = append(files, file), append(kept, result)
		}
	}
	r.reportMissing(kept)
	r.reportGaps(kept)
	return files
}

// reportMissing reports each missing package once for each environment, at its first import.
func (r *Run) reportMissing(results []loaded) {
	importers := map[string]int{}
	// A YAML program without a schema does not fail the check of the Python programs beside it, which passed before it was read.
	hasPython := slices.ContainsFunc(results, func(result loaded) bool { return result.file.Source != nil })
	for _, result := range results {
		for _, problem := range result.missing {
			importers[problem.Message]++
		}
	}
	for _, result := range results {
		for _, problem := range result.missing {
			count, message := importers[problem.Message], problem.Message
			if count == 0 {
				continue
			}
			delete(importers, message)
			if count > 1 {
				message += " It is " + map[bool]string{false: "imported", true: "used"}[result.file.IsStack()] + " by " + terminal.Count(count, "file") + "."
			}
			report := r.fail
			if r.missingIsMinor {
				report = r.warn
			} else if result.file.IsStack() && hasPython {
				report = r.passOver
			}
			report(r.Place(result.file.Path, result.file.Text, problem.Span.Start), "%s", message)
		}
	}
}

// survey returns the project of path and then those of the files below it, with the files. A home folder
// or the like is not searched.
func (r *Run) survey(path string) (projects []*project.Project, files []string) {
	if _, err := os.Stat(path); err != nil {
		r.failToRead(r.Snapshot.Abs(path), err)
		return nil, nil
	}
	projects = []*project.Project{r.Snapshot.Project(path)}
	if projects[0].Repository().Flat && projects[0].Root == r.Snapshot.Abs(path) {
		return projects, nil
	}
	r.during("Looking for Python files", func() { files = r.Snapshot.Walk([]string{path}).Files })
	for _, file := range files {
		if p := r.Snapshot.Project(file); !slices.Contains(projects, p) {
			projects = append(projects, p)
		}
	}
	return projects, files
}
