package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
)

func TestKindsAndMarksFollowCapabilities(t *testing.T) {
	const text = argsProgram + `gcp.cloudrun.Service("s", location="l", template={"spec": {"servingState": "x"}})` + "\ngcp.storage.BucketCor\n"
	type item struct {
		Kind int
		Tags []int
	}
	type action struct{ IsPreferred bool }
	for rich, capabilities := range map[bool]object{true: lsptest.Rich(), false: {}} {
		c, _, uri := open(t, lsptest.With(capabilities, "textDocument.diagnostic", object{}), text)
		document, call := object{"uri": uri}, c.Range(uri, argsOffset, argsOffset)
		var completions, diagnostics struct{ Items []item }
		var outline, symbols []item
		var actions []action
		c.Ask("textDocument/completion", object{"textDocument": document, "position": c.Range(uri, 0, len(text)-1).End}, &completions)
		c.Ask("textDocument/diagnostic", object{"textDocument": document}, &diagnostics)
		c.Ask("textDocument/documentSymbol", object{"textDocument": document}, &outline)
		c.Ask("workspace/symbol", object{"query": ""}, &symbols)
		c.Ask("textDocument/codeAction", object{"textDocument": document, "range": call, "context": object{}}, &actions)
		for name, items := range map[string][]item{"completions": completions.Items, "outline": outline, "symbols": symbols} {
			if len(items) == 0 || slices.ContainsFunc(items, func(i item) bool { return i.Kind > 18 }) != rich {
				t.Errorf("rich=%v: the %s are %v", rich, name, items)
			}
		}
		if slices.ContainsFunc(diagnostics.Items, func(i item) bool { return i.Tags != nil }) != rich {
			t.Errorf("rich=%v: the diagnostics are %v", rich, diagnostics.Items)
		}
		if len(actions) == 0 || slices.Contains(actions, action{true}) != rich {
			t.Errorf("rich=%v: the actions are %v", rich, actions)
		}
	}
}

func TestMigrationForAClientThatAppliesNoEdits(t *testing.T) {
	c, _, uri := open(t, nil, argsProgram)
	for command, arguments := range map[string][]any{"migrateFile": {uri}, "migrateWorkspace": nil} {
		m := migrate(t, c, command, arguments...)
		if texts, err := c.Preview(m.Edit); err != nil || texts[uri] != dictProgram || !strings.HasPrefix(m.Message, "Nothing was changed") {
			t.Errorf("%s gave %+v, %q and %v", command, m, texts, err)
		}
	}
	if awaitMessage(c, "infra-lsp fix"); len(lsptest.Received[any](c, "workspace/applyEdit")) > 0 {
		t.Error("an edit was sent")
	}
}

func TestKeysWithKnownValuesAskForTheirList(t *testing.T) {
	c, _, uri := open(t, lsptest.With(lsptest.Rich(), "experimental.infraLspSuggestValues", true), "")
	plain, _, plainURI := open(t, nil, "")
	asks := func(c *lsptest.Client, uri, arguments string) bool {
		before, after, _ := strings.Cut(imports+`gcp.compute.HealthCheck("h", `+arguments+")", "|")
		c.Replace(uri, 0, len(c.Text(uri)), before+after)
		var list struct {
			Items []struct{ Command struct{ Command string } }
		}
		c.Ask("textDocument/completion", object{"textDocument": object{"uri": uri}, "position": c.Range(uri, 0, len(before)).End}, &list)
		return list.Items[0].Command.Command == "infra-lsp.suggestValues"
	}
	for arguments, want := range map[string]bool{
		`http_health_check={"proxyH|"}`:         true,
		`http_health_check={proxyH|}`:           true,
		`http_health_check={"proxyH|": "NONE"}`: false,
		`http_health_check={"requestP|"}`:       false,
		`log_config=dict(enab|)`:                true,
		`log_config=dict(enab|=True)`:           false,
		`descr|`:                                false,
	} {
		if asks(c, uri, arguments) != want || asks(plain, plainURI, arguments) {
			t.Errorf("%s: want a command: %v, and none without the capability", arguments, want)
		}
	}
}
