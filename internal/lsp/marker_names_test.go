package lsp_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
)

// wantPlaces compares places with the marker's arguments, which are "path:line text".
func (m marker) wantPlaces(t *testing.T, places []lsptest.Location) {
	var got []string
	for _, p := range places {
		start, end := m.Offsets(p.URI, p.Range)
		got = append(got, fmt.Sprintf("%s:%d %s", strings.TrimPrefix(p.URI, m.folder.uri("")+"/"), p.Range.Start.Line+1, m.Text(p.URI)[start:end]))
	}
	if !slices.Equal(got, m.args) {
		t.Errorf("got %q, want %q", got, m.args)
	}
}

func (m marker) references(t *testing.T) { m.wantPlaces(t, m.References(m.uri, m.cursor)) }

func (m marker) definitions(t *testing.T) {
	var targets []struct {
		lsptest.Location
		TargetURI            string
		TargetSelectionRange protocol.Range
	}
	m.Ask("textDocument/definition", m.At(m.uri, m.cursor), &targets)
	var places []lsptest.Location
	for _, target := range targets {
		if m.rich {
			target.Location = lsptest.Location{URI: target.TargetURI, Range: target.TargetSelectionRange}
		}
		places = append(places, target.Location)
	}
	m.wantPlaces(t, places)
}

func (m marker) rename(t *testing.T) {
	var prepared *struct {
		Range       protocol.Range
		Placeholder string
	}
	m.Ask("textDocument/prepareRename", m.At(m.uri, m.cursor), &prepared)
	edit, err := m.Rename(m.uri, m.cursor, append(m.args, "other")[0])
	if ours := len(m.args) > 0; err != nil || (prepared != nil) != ours || (edit != nil) != ours {
		t.Fatalf("got %+v, then %+v, %v", prepared, edit, err)
	} else if !ours {
		return
	}
	if start, end := m.Offsets(m.uri, prepared.Range); m.cursor < start || end < m.cursor || m.Text(m.uri)[start:end] != prepared.Placeholder {
		t.Errorf("prepareRename gave %+v", prepared)
	}
	if got, err := m.Preview(edit); err != nil || !maps.Equal(got, m.golden[m.args[1]]) {
		t.Errorf("got %v\n%s\nwant\n%s", err, got, m.golden[m.args[1]])
	}
}

func (m marker) lens(t *testing.T) {
	var lenses []map[string]json.RawMessage
	m.Ask("textDocument/codeLens", object{"textDocument": object{"uri": m.uri}}, &lenses)
	for _, unresolved := range lenses {
		var lens struct {
			Range   protocol.Range
			Command struct {
				Title     string
				Arguments []json.RawMessage
			}
		}
		if m.Ask("codeLens/resolve", unresolved, &lens); lens.Range != m.Range(m.uri, m.start, m.end) {
			continue
		}
		if lens.Command.Title != m.args[0] {
			t.Errorf("the title is %q, want %q", lens.Command.Title, m.args[0])
		}
		var readers []lsptest.Location
		if arguments := lens.Command.Arguments; len(arguments) == 3 {
			if err := json.Unmarshal(arguments[2], &readers); err != nil {
				t.Fatal(err)
			}
		}
		m.args = m.args[1:]
		m.wantPlaces(t, readers)
		return
	}
	t.Errorf("there is no lens there, among %s", lenses)
}

func (m marker) refuse(t *testing.T) {
	_, err := m.Rename(m.uri, m.cursor, m.args[0])
	wantError(t, err, -32803, m.args[1])
}
