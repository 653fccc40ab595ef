package cli

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Finding is a finding.Finding placed in its file, as the JSON has it. The end is exclusive.
type Finding struct {
	Place
	EndLine   int          `json:"endLine"`
	EndColumn int          `json:"endColumn"`
	Rule      string       `json:"rule"`
	Severity  string       `json:"severity"`
	Message   string       `json:"message"`
	Fixes     []OfferedFix `json:"fixes,omitempty"`
	Related   []Related    `json:"related,omitempty"`

	excerpt  [3]string // the finding's first line, cut at the start and the end of what is marked
	removed  bool      // the excerpt is of a line that is gone
	severity finding.Severity
}

// Related is another place that a Finding is about.
type Related struct {
	Place
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Message   string `json:"message"`
}

// OfferedFix is a fix of a Finding. Only a safe one is applied by --fix.
type OfferedFix struct {
	Title string       `json:"title"`
	Safe  bool         `json:"safe"`
	Path  string       `json:"path,omitempty"` // of the file that it edits, if that is not the finding's
	Edits []PlacedEdit `json:"edits"`
}

// PlacedEdit replaces a range of a file by Text.
type PlacedEdit struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`
}

// fails reports whether f makes a command exit with 1.
func (f Finding) fails() bool { return f.severity <= finding.Warning }

// placeFindings places what was found in text, the present contents of file.
func (r *Run) placeFindings(file *workspace.File, content string, found []finding.Finding) []Finding {
	if len(found) == 0 {
		return nil
	}
	lines := text.NewLines(content)
	place := func(s text.Span, content string) (e PlacedEdit) {
		e.Line, e.Column = lines.Position(s.Start)
		e.EndLine, e.EndColumn = lines.Position(s.End)
		e.Text = content
		return e
	}
	linesByPath := map[string]*text.Lines{file.Path: lines}
	linesOf := func(path string) *text.Lines {
		if linesByPath[path] == nil {
			if other, err := file.Snapshot().File(path); err == nil {
				linesByPath[path] = text.NewLines(other.Text)
			}
		}
		return linesByPath[path]
	}
	secrets := service.SecretsAmong(found)
	quote := func(start, end int) string {
		return withoutSecrets(content, text.Span{Start: start, End: end}, secrets)
	}
	placed := make([]Finding, len(found))
	for i, f := range found {
		at, line := place(f.Span, ""), lines.Line(f.Span.Start)
		end := min(f.Span.End, line.End)
		placed[i] = Finding{
			Place: Place{r.Path(file.Path), at.Line, at.Column}, EndLine: at.EndLine, EndColumn: at.EndColumn,
			Rule: f.Rule, Severity: f.Severity.String(), Message: f.Message, severity: f.Severity,
			excerpt: [3]string{quote(line.Start, f.Span.Start), quote(f.Span.Start, end), quote(end, line.End)},
		}
		for _, fix := range f.Fixes {
			offered := OfferedFix{Title: fix.Title, Safe: fix.Safe}
			for _, e := range fix.Edits {
				offered.Edits = append(offered.Edits, place(e.Span, e.Text))
			}
			placed[i].Fixes = append(placed[i].Fixes, offered)
		}
		for _, related := range f.Related {
			if other := linesOf(related.Path); other != nil {
				at := Related{Place: Place{Path: r.Path(related.Path)}, Message: related.Message}
				at.Line, at.Column = other.Position(related.Span.Start)
				at.EndLine, at.EndColumn = other.Position(related.Span.End)
				placed[i].Related = append(placed[i].Related, at)
			}
		}
	}
	shows := service.ShowsLines(file, content)
	for i := range placed {
		if !shows(found[i].Span.Start) {
			hideValues(&placed[i].excerpt)
		}
	}
	return placed
}

// withoutSecrets returns a part of content, with dots in place of the secrets, which are in order.
func withoutSecrets(content string, part text.Span, secrets []text.Span) (shown string) {
	for _, secret := range secrets {
		if secret.Start < part.End && part.Start < secret.End {
			shown += content[part.Start:max(part.Start, secret.Start)] + "..."
			part.Start = min(secret.End, part.End)
		}
	}
	return shown + content[part.Start:part.End]
}

// hideValues leaves only the key on the source line of a finding, since any value in a stack's
// configuration may be a credential.
func hideValues(line *[3]string) {
	if strings.Trim(line[0], " \t-\"'") != "" {
		line[0] = "... "
	}
	if quote := line[0][len(strings.TrimRight(line[0], `"'`)):]; line[2] != "" {
		line[2] = quote + ": ..."
	}
}
