package cli

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/doctor"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Doctor prints what was found for path and why, and returns the exit code.
func (r *Run) Doctor(path string, asJSON bool) int {
	projects, paths := r.survey(path)
	if projects == nil {
		return ExitFailed
	}
	files := make([]*workspace.File, len(paths))
	r.each("Reading", len(paths), func(i int) { files[i], _ = r.Snapshot.File(paths[i]) }) // Only their imports matter here.
	report := service.Doctor(r.Snapshot, path, slices.DeleteFunc(files, func(f *workspace.File) bool { return f == nil })...)
	if asJSON {
		WriteJSON(r.Out, report)
	} else {
		r.Out.Printf("%s", doctor.Text(report))
	}
	if !report.Healthy() {
		return ExitFailed
	}
	return ExitClean
}
