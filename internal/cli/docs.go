package cli

import (
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// LookupOptions is what "infra-lsp docs" or "infra-lsp search" was asked to do.
type LookupOptions struct {
	Query string
	Path  string // its project has the SDKs
	Depth int    // of the fields of a page
	Limit int    // of the results of a search
	Width int    // that text is wrapped or cut at
	JSON  bool
}

// usableProject returns the project of path, or reports what is wrong with it and returns nil.
func (r *Run) usableProject(path string) *project.Project {
	if p := r.Snapshot.Project(path); r.CheckProject(p) && len(r.Errors) == 0 {
		return p
	}
	return nil
}

// Docs prints the page of a name, and returns the exit code.
func (r *Run) Docs(o LookupOptions) (int, error) {
	p := r.usableProject(o.Path)
	if p == nil {
		return ExitFailed, nil
	}
	page, err := service.Describe(r.Snapshot, p, o.Query, o.Depth)
	switch {
	case err != nil:
		return ExitFailed, err
	case o.JSON:
		WriteJSON(r.Out, page)
	default:
		r.Out.Printf("%s", terminal.Text(page.Text(o.Width)))
	}
	return ExitClean, nil
}

// Search prints what matches some words. As with grep, the exit code is 1 if nothing does.
func (r *Run) Search(o LookupOptions) (int, error) {
	p := r.usableProject(o.Path)
	if p == nil {
		return ExitFailed, nil
	}
	results, more, err := service.Search(r.Snapshot, p, o.Query, o.Limit)
	switch {
	case err != nil:
		return ExitFailed, err
	case o.JSON:
		WriteJSON(r.Out, map[string]any{"results": results, "truncated": more})
	default:
		r.printResults(results, more, o)
	}
	return r.ExitCode(len(results) == 0), nil
}

func (r *Run) printResults(results []service.Found, more bool, o LookupOptions) {
	for _, found := range results {
		r.Out.Printf("%s (%s)\n", r.Out.Paint(terminal.Bold, terminal.Line(found.Name)), found.Kind)
		if found.Summary != "" {
			r.Out.Printf("  %s\n", terminal.Line(doctext.Shorten(found.Summary, o.Width-2)))
		}
	}
	if len(results) == 0 {
		r.Err.Printf("Nothing in the installed SDKs matches.\n")
	} else if more {
		r.Err.Printf("These are the best %d; a higher limit shows more.\n", len(results))
	}
}
