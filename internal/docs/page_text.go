package docs

import (
	"strings"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

// Text returns the page as plain text, wrapped at width characters.
func (p *Page) Text(width int) string {
	var out strings.Builder
	// The title is a listing, which would be indented.
	out.WriteString(doctext.Printable(p.prose[0].Code) + "\n")
	if len(p.prose) > 1 {
		out.WriteString("\n" + p.prose[1:].Plain(width) + "\n")
	}
	fields, outputs := "Fields", "Outputs, besides the inputs"
	switch p.Kind {
	case "resource":
		fields = "Inputs"
	case "function":
		fields, outputs = "Arguments", "Result"
	}
	writeSection(&out, fields, p.Fields, width)
	writeSection(&out, outputs, p.Outputs, width)
	for _, kinds := range []string{"Modules", "Resources", "Classes", "Functions", "Methods", "Enums"} {
		title := "\n" + kinds + "\n"
		for _, m := range p.Members {
			if strings.HasPrefix(strings.ToLower(kinds), m.Kind) {
				out.WriteString(title + "  " + doctext.OneLine(m.Name) + "\n")
				title = ""
			}
		}
	}
	return out.String()
}

func writeSection(out *strings.Builder, title string, fields []Field, width int) {
	if len(fields) > 0 {
		out.WriteString("\n" + title + "\n")
		writeTree(out, "", fields, width)
	}
}

// minSummary is the room that a description gets however deep its field is.
const minSummary = 30

func writeTree(out *strings.Builder, indent string, fields []Field, width int) {
	for i, f := range fields {
		branch, below := "├─ ", indent+"│  "
		if i == len(fields)-1 {
			branch, below = "└─ ", indent+"   "
		}
		out.WriteString(indent + branch + doctext.OneLine(f.heading()) + "\n")
		if f.summary != "" {
			lead := below + "  "
			if len(f.Fields) > 0 {
				lead = below + "│ "
			}
			room := max(width-utf8.RuneCountInString(lead), minSummary)
			out.WriteString(lead + doctext.Shorten(f.summary, room) + "\n")
		}
		writeTree(out, below, f.Fields, width)
	}
}

func (f Field) heading() string {
	heading := f.label + ": " + f.Type
	if f.Truncated {
		heading += " {…}"
	}
	var notes []string
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	note(f.Required, "required")
	note(f.Const != "", "always "+f.Const)
	note(f.Const == "" && f.Default != "", "default "+f.Default)
	note(f.Secret, "secret")
	note(f.Replaces, "replaces on change")
	note(f.Deprecated != "", "deprecated")
	if notes != nil {
		heading += " (" + strings.Join(notes, ", ") + ")"
	}
	return heading
}
