package lsp_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup/markertest"
)

// TestMarkers runs testdata/lsp/*.txtar, whose README describes the markers, with two editors that
// differ in all that they can.
func TestMarkers(t *testing.T) {
	markertest.Archives(t, "lsp", func(t *testing.T, archive *txtar.Archive) {
		t.Run("rich", func(t *testing.T) { runMarkers(t, archive, true, "\n") })
		t.Run("bare", func(t *testing.T) { runMarkers(t, archive, false, "\r\n") })
	})
}

// A marker is one assertion about a place in a document.
type marker struct {
	*markerCase
	name, uri          string
	line               int
	start, cursor, end int
	args               []string
}

type markerCase struct {
	*lsptest.Client
	folder folder
	rich   bool
	golden map[string]map[string]string // by name, then URI
}

var markerChecks = map[string]func(marker, *testing.T){
	"diag":     func(marker, *testing.T) {}, // checked for the whole document
	"complete": marker.complete, "accept": marker.accept, "hover": marker.hover, "signature": marker.signature,
	"definition": marker.definition, "actions": marker.actions, "apply": marker.apply,
	"definitions": marker.definitions, "references": marker.references, "rename": marker.rename, "refuse": marker.refuse,
	"lens": marker.lens,
}

func runMarkers(t *testing.T, archive *txtar.Archive, rich bool, newline string) {
	capabilities := lsptest.With(object{}, "general.positionEncodings", []string{"utf-8"})
	if rich {
		capabilities = lsptest.Rich()
	}
	f := newFolder(t, sdkEnv)
	c := &markerCase{f.start(lsptest.Config{Capabilities: capabilities}), f, rich, map[string]map[string]string{}}
	texts, markers := map[string]string{}, map[string][]marker{}
	for _, file := range archive.Files {
		text, found := c.parse(t, string(file.Data), newline)
		if rest, isGolden := strings.CutPrefix(file.Name, "@"); isGolden {
			name, path, _ := strings.Cut(rest, "/")
			if c.golden[name] == nil {
				c.golden[name] = map[string]string{}
			}
			c.golden[name][f.uri(path)] = text
		} else if uri := f.write(file.Name, text); len(found) > 0 {
			texts[uri], markers[uri] = text, found
		}
	}
	for uri, text := range texts {
		c.Open(uri, text)
	}
	for _, uri := range slices.Sorted(maps.Keys(markers)) {
		c.checkDiagnostics(t, uri, markers[uri])
		for _, m := range markers[uri] {
			m.uri = uri
			t.Run(fmt.Sprintf("%s:%d:%s", filepath.Base(uri), m.line, m.name), func(t *testing.T) { markerChecks[m.name](m, t) })
		}
	}
}

var markerPattern = regexp.MustCompile(`^\s*#@(\w+)\((.*)\)$`)

// parse takes the markers out of source. Each is on a line of its own, below the line that it is about.
func (c *markerCase) parse(t *testing.T, source, newline string) (text string, markers []marker) {
	lineStart, number := 0, 0
	for line := range strings.Lines(source) {
		line = strings.TrimSuffix(line, "\n")
		match := markerPattern.FindStringSubmatch(line)
		if match == nil {
			lineStart, text, number = len(text), text+line+newline, number+1
			continue
		}
		var args []string
		if err := json.Unmarshal([]byte("["+match[2]+"]"), &args); err != nil || len(args) == 0 || markerChecks[match[1]] == nil {
			t.Fatalf("%s is not a marker: %v", line, err)
		}
		before, after, hasCursor := strings.Cut(args[0], "|")
		start := strings.Index(text[lineStart:], before+after)
		if start < 0 {
			t.Fatalf("%s: the line above does not have that text", line)
		}
		m := marker{markerCase: c, name: match[1], line: number, start: lineStart + start, args: args[1:]}
		m.cursor, m.end = m.start, m.start+len(before+after)
		if hasCursor {
			m.cursor += len(before)
		}
		markers = append(markers, m)
	}
	return text, markers
}

func (c *markerCase) checkDiagnostics(t *testing.T, uri string, markers []marker) {
	var got, want []string
	for _, d := range c.Diagnostics(uri) {
		got = append(got, fmt.Sprint(d.Range, d.Code))
	}
	for _, m := range markers {
		if m.name == "diag" {
			want = append(want, fmt.Sprint(c.Range(uri, m.start, m.end), m.args[0]))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s has the diagnostics %+v, want %q", filepath.Base(uri), c.Diagnostics(uri), want)
	}
}

// candidates completes as an editor does, which names the trigger character that was just typed.
func (m marker) candidates() []lsptest.CompletionItem {
	trigger := m.Text(m.uri)[m.cursor-1 : m.cursor]
	if !strings.Contains(`."'`, trigger) {
		trigger = ""
	}
	items := m.Complete(m.uri, m.cursor, trigger)
	slices.SortStableFunc(items, func(a, b lsptest.CompletionItem) int { return strings.Compare(a.SortText, b.SortText) })
	return items
}

func (m marker) complete(t *testing.T) {
	var labels []string
	for _, item := range m.candidates() {
		labels = append(labels, item.Label)
	}
	ok := len(m.args) > 0 || len(labels) == 0
	for i, want := range m.args {
		absent, negative := strings.CutPrefix(want, "!")
		ok = ok && (negative && !slices.Contains(labels, absent) || i < len(labels) && labels[i] == want)
	}
	if !ok {
		t.Errorf("got %q, want %q", labels, m.args)
	}
}

func (m marker) accept(t *testing.T) {
	items := m.candidates()
	if len(items) == 0 {
		t.Fatal("nothing is offered")
	}
	edit, replaced := items[0].TextEdit, items[0].TextEdit.Range
	if m.rich {
		replaced = edit.Insert
	}
	start, end := m.Offsets(m.uri, *replaced)
	text := m.Text(m.uri)
	inserted := regexp.MustCompile(`\$\d+`).ReplaceAllString(edit.NewText, "")
	if got := text[m.start:start] + inserted + text[end:m.end]; got != m.args[0] || end != m.cursor {
		t.Errorf("accepting %+v gives %s, want %s", items[0], got, m.args[0])
	}
}

func (m marker) hover(t *testing.T) {
	h := m.Hover(m.uri, m.cursor)
	if (h == nil) != (len(m.args) == 0) {
		t.Fatalf("got %+v", h)
	}
	for _, want := range m.args {
		start, end := m.Offsets(m.uri, h.Range)
		if !strings.Contains(h.Contents.Value, want) || (h.Contents.Kind == "markdown") != m.rich || m.cursor < start || end < m.cursor {
			t.Errorf("got %+v, want %q", h, want)
		}
	}
}

func (m marker) signature(t *testing.T) {
	var help struct {
		ActiveParameter int
		Signatures      []struct {
			Label      string
			Parameters []struct{ Label any }
		}
	}
	if m.Ask("textDocument/signatureHelp", m.At(m.uri, m.cursor), &help); len(help.Signatures) != 1 {
		t.Fatalf("got %+v", help)
	}
	s := help.Signatures[0]
	active := s.Parameters[help.ActiveParameter].Label
	if m.rich {
		offsets := active.([]any)
		active = s.Label[int(offsets[0].(float64)):int(offsets[1].(float64))]
	}
	if !strings.HasPrefix(active.(string), m.args[0]) {
		t.Errorf("the active parameter is %q, want %q", active, m.args[0])
	}
}

func (m marker) definition(t *testing.T) {
	var targets []struct {
		URI, TargetURI              uri.URI
		Range, TargetSelectionRange protocol.Range
	}
	if m.Ask("textDocument/definition", m.At(m.uri, m.cursor), &targets); len(targets) != 1 {
		t.Fatalf("got %+v", targets)
	}
	file, at := targets[0].URI, targets[0].Range
	if m.rich {
		file, at = targets[0].TargetURI, targets[0].TargetSelectionRange
	}
	data, err := os.ReadFile(file.FsPath())
	if err != nil {
		t.Fatal(err)
	}
	start, end := m.Offsets(string(file), at)
	if got := string(data[start:end]); !strings.HasSuffix(string(file), m.args[0]) || got != m.args[1] {
		t.Errorf("got %q in %s, want %q", got, file, m.args)
	}
}

func describe(a lsptest.CodeAction) string {
	if a.Disabled != nil {
		return fmt.Sprintf("disabled: %s: %s", a.Title, a.Disabled.Reason)
	}
	return a.Kind + ": " + a.Title
}

// matches reports whether text is pattern, in which "…" stands for any text.
func matches(text, pattern string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), "…", ".*") + "$").MatchString(text)
}

func (m marker) actions(t *testing.T) {
	var got []string
	for _, a := range m.Actions(m.uri, m.cursor, m.cursor) {
		got = append(got, describe(a))
	}
	want := slices.DeleteFunc(m.args, func(a string) bool { return !m.rich && strings.HasPrefix(a, "disabled:") })
	if !slices.EqualFunc(got, want, matches) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func (m marker) apply(t *testing.T) {
	actions := m.Actions(m.uri, m.cursor, m.cursor)
	i := slices.IndexFunc(actions, func(a lsptest.CodeAction) bool { return matches(describe(a), m.args[0]) })
	if i < 0 {
		t.Fatalf("there is no such action among %+v", actions)
	}
	if (actions[i].Edit == nil) != m.rich {
		t.Errorf("the edit should be left out for a client that can resolve it, and only then")
	}
	if got, want := preview(t, m.Client, actions[i]), m.golden[m.args[1]]; !maps.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
