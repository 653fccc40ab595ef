// Package doctor lays out what was found for a project, for a terminal or an editor's status.
package doctor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// Text returns the report as plain text without control characters.
func Text(r *service.Report) string {
	var b strings.Builder
	b.WriteString(terminal.Table("", facts(r)))
	section := func(title string, rows [][]string) {
		if len(rows) > 0 {
			b.WriteString("\n" + title + "\n" + terminal.Table("  ", rows))
		}
	}
	var attempts, folders, packages, schemas, others, problems [][]string
	for _, attempt := range r.Environment.Attempts {
		outcome := string(attempt.Outcome)
		if attempt.Path != "" {
			outcome = attempt.Path + ": " + outcome
		}
		attempts = append(attempts, []string{attempt.Origin, outcome})
	}
	for _, dir := range r.Environment.SearchPath {
		folders = append(folders, []string{dir})
	}
	for _, pkg := range r.Packages {
		if pkg.Schema != pkg.Path {
			packages = append(packages, []string{pkg.Name, cmp.Or(pkg.Version, "unknown version"), pkg.Path})
		}
	}
	for _, s := range r.Schemas {
		schemas = append(schemas, []string{cmp.Or(s.Name, "unknown"), cmp.Or(s.Version, "unknown version"), s.Path + " " + s.Use})
	}
	for _, problem := range r.Problems {
		problems = append(problems, []string{problem.String()})
	}
	for _, missing := range r.Missing {
		problems = append(problems, []string{missing.Message})
	}
	for _, m := range r.Mismatches {
		problems = append(problems, []string{m.Message})
	}
	for _, message := range r.Unchecked {
		problems = append(problems, []string{message})
	}
	for _, other := range r.Others {
		others = append(others, []string{other.Root, cmp.Or(other.Environment, "no environment with an SDK")})
	}
	if !r.HasSDK() && !r.Broken() {
		problems = append(problems, []string{"No Pulumi SDK was found. " + project.InstallAdvice})
	}
	section("Environments tried, in order", attempts)
	section("Packages are read from", folders)
	section("SDKs", packages)
	section("Schemas", schemas)
	section("Other projects below, and their environments", others)
	section("Problems", problems)
	return b.String()
}

// pairs writes each entry of a table as "key = value".
func pairs[V any](table map[string]V) (list []string) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		list = append(list, fmt.Sprint(key, " = ", table[key]))
	}
	return list
}

func facts(r *service.Report) [][]string {
	checker := "none"
	if c := r.TypeChecker; c != nil && c.Enforced {
		checker = fmt.Sprintf("%s, run by Pulumi (%s)", c.Name, c.File)
	} else if c != nil {
		checker = fmt.Sprintf("%s (%s)", c.Name, c.File)
	}
	rows := [][]string{
		{"Project", r.Root},
		{"Repository", r.Repository},
		{"Pulumi.yaml", cmp.Or(r.ProgramFile, "none")},
		{"Settings file", cmp.Or(r.SettingsFile, "none")},
	}
	for _, setting := range []struct {
		name   string
		values []string
	}{
		{"keys", []string{r.Settings.Keys}}, {"python", []string{r.Settings.Python}}, {"site-packages", r.Settings.SitePackages},
		{"schemas", r.Settings.Schemas}, {"select", r.Settings.Select}, {"ignore", r.Settings.Ignore}, {"exclude", r.Settings.Exclude},
		{"baseline", []string{r.Settings.Baseline}}, {"severity", pairs(r.Settings.Severity)}, {"per-file-ignores", pairs(r.Settings.PerFileIgnores)},
	} {
		if value := strings.Join(setting.values, ", "); value != "" {
			rows = append(rows, []string{"Setting " + setting.name, value})
		}
	}
	if private := r.Settings.Private; private != nil {
		rows = append(rows, []string{"Setting private", strconv.FormatBool(*private)})
	}
	rows = append(rows, []string{"Type checker", checker}, []string{"Environment", cmp.Or(r.Environment.Path, "none")})
	if r.OutOfScope != "" {
		rows = append(rows, []string{"Passed over", r.Path + " " + r.OutOfScope})
	}
	return rows
}
