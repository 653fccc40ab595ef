package eval_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
)

var update = flag.Bool("update", false, "rewrite the want sections of testdata/eval/model")

// An archive in testdata/eval/model has a prelude, and then each program as NAME with its models as "NAME want".
func TestModels(t *testing.T) {
	providers := fixture(t)
	eachArchive(t, filepath.Join(testdata, "model"), func(t *testing.T, path string, archive *txtar.Archive) {
		for i := 1; i < len(archive.Files); i += 2 {
			w := &modelWriter{source: string(archive.Files[0].Data) + string(archive.Files[i].Data)}
			p, s := evaltest.Single(providers, w.source)
			for _, m := range p.Models(s) {
				w.program(m)
			}
			if want := &archive.Files[i+1]; *update {
				want.Data = []byte(w.String())
			} else if w.String() != string(want.Data) {
				t.Errorf("%s: got:\n%s\nwant:\n%s", archive.Files[i].Name, w, want.Data)
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// modelWriter writes each entry of a model on one line, and leaves out the facts that are zero.
type modelWriter struct {
	strings.Builder
	source string
}

func (w *modelWriter) program(m *model.Program) {
	if m.Partial {
		w.WriteString("partial:\n")
	}
	for _, r := range m.Resources {
		class := show(r.Token)
		if r.Type != nil {
			class = catalog.QualifiedName(r.Type)
		}
		w.entry(r.Site, class+" "+show(r.Name), "component", r.Component, "read", r.Read, "id", show(r.ID), "inputs", show(r.Inputs),
			"args", show(r.Args), "options", show(r.Options), "parent", nameOf(r.Parent), "within", nameOf(r.Within), "transformed", r.Transformed)
	}
	for _, i := range m.Invokes {
		w.entry(i.Site, "invoke "+catalog.QualifiedName(i.Function), "inputs", show(i.Inputs), "options", show(i.Options))
	}
	for _, c := range m.Config {
		w.entry(c.Site, "config "+show(c.Key), "namespace", show(c.Namespace), "type", c.Type.String(), "required", c.Required, "secret", c.Secret)
	}
	for _, e := range m.Exports {
		w.entry(e.Site, "export "+show(e.Name), "value", show(e.Value))
	}
	for _, r := range m.References {
		path := ""
		for part := r; part != nil && part.Name != nil; part = part.Within {
			path = "[" + show(part.Name) + "]" + path
		}
		w.entry(r.Site, "outputs"+path, "stack", show(r.Stack), "required", r.Required, "whole", r.Whole)
	}
	for _, f := range m.Fragments {
		fmt.Fprintf(w, "fragment %s %s\n", f.Type, show(f.Value))
	}
	if m.Limit != nil {
		fmt.Fprintf(w, "limit %s\n", w.text(*m.Limit))
	}
}

// entry writes a heading, the facts as pairs of name and value, and the site.
func (w *modelWriter) entry(s model.Site, heading string, facts ...any) {
	var callers, tests []string
	for _, c := range s.Callers {
		first, _, _ := strings.Cut(w.text(c), ":\n")
		callers = append(callers, first)
	}
	for c := s.When; !c.Certain(); c = c.Outer {
		switch test := "(" + w.text(c.Test) + ")"; {
		case c.Inexact:
			tests = append(tests, "sometimes")
		case c.Outcome:
			tests = append(tests, test)
		default:
			tests = append(tests, "not"+test)
		}
	}
	facts = append(facts, "via", strings.Join(callers, ">"), "when", strings.Join(tests, "&"),
		"repeated", s.Repeated, "deferred", s.Deferred != nil, "unreached", s.Unreached, "merged", s.Merged)
	w.WriteString(heading)
	for i := 0; i < len(facts); i += 2 {
		if value := facts[i+1]; value == true {
			fmt.Fprintf(w, " %s", facts[i])
		} else if value != false && value != "" && value != "{}" {
			fmt.Fprintf(w, " %s=%s", facts[i], value)
		}
	}
	w.WriteString("\n")
}

func (w *modelWriter) text(at model.Location) string { return w.source[at.Span.Start:at.Span.End] }

func nameOf(r *model.Resource) string {
	if r == nil {
		return ""
	}
	return r.Name.Pattern()
}

// show writes a value. "?" follows what may be absent, and "..." ends what may have more.
func show(v *model.Value) string {
	if v == nil {
		return ""
	}
	shown := showContent(v)
	if v.Secret {
		shown = "secret(" + shown + ")"
	} else if v.Output {
		shown = "output(" + shown + ")"
	}
	if v.Optional {
		shown += "?"
	}
	return shown
}

func showContent(v *model.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, show(item))
	}
	for _, f := range v.Fields {
		parts = append(parts, f.Key+map[bool]string{false: "?"}[f.Certain]+": "+show(f.Value))
	}
	if v.Open {
		parts = append(parts, "...")
	}
	switch inner := strings.Join(parts, ", "); {
	case v.Kind == model.Null:
		return "null"
	case v.Kind == model.String:
		return strconv.Quote(v.Pattern())
	case v.Known:
		return v.Text
	case v.Kind == model.List:
		return "[" + inner + "]"
	case v.Args != nil:
		return v.Args.Name + "{" + inner + "}"
	case v.Kind == model.Object:
		return "{" + inner + "}"
	case v.Kind == model.Choice:
		return strings.Join(parts, "|")
	case v.Kind == model.Reference:
		return "&" + nameOf(v.Resource)
	case v.Resource != nil:
		return nameOf(v.Resource) + "." + v.Property
	case v.Class != "":
		return "<" + v.Class + ">"
	case v.Type != nil:
		return "<" + v.Type.String() + ">"
	}
	return "<unknown>"
}
