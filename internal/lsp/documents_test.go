package lsp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/lsp"
	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
	"github.com/infra-lsp/infra-lsp/internal/lsp/rpc"
)

func startOpenToTests(t *testing.T, capabilities object) *lsptest.Client {
	return lsptest.Start(t, lsptest.Config{Capabilities: capabilities, Server: lsp.New(lsp.Options{Patience: time.Hour}).AddTestMethods()})
}

// Each request of a burst sees the edits before it and none after it, in every encoding.
func TestBurstOfEditsAndRequests(t *testing.T) {
	for _, encoding := range []string{"utf-8", "utf-16", "utf-32"} {
		t.Run(encoding, func(t *testing.T) {
			c := startOpenToTests(t, lsptest.With(object{}, "general.positionEncodings", []string{"utf-7", encoding, "utf-16"}))
			if got := c.Initialized.Capabilities["positionEncoding"]; got != encoding {
				t.Fatalf("the server chose %v", got)
			}
			const uri = "file:///none/a.py"
			c.Open(uri, "")
			random := rand.New(rand.NewPCG(1, 2))
			pieces := []string{"", "x", "abc = ", "é", "😀😀", "€", "\n", "\r", "\r\n"}
			want := map[*rpc.Pending]string{}
			for range 1000 {
				text := c.Text(uri)
				start := boundary(text, random.IntN(len(text)+1))
				c.Replace(uri, start, boundary(text, start+random.IntN(3)), pieces[random.IntN(len(pieces))])
				want[c.Conn.Start("test/text", lsptest.Document(uri))] = c.Text(uri)
			}
			for request, text := range want {
				var got string
				if err := lsptest.Wait(request, &got); err != nil || got != text {
					t.Fatalf("request %v saw %q (%v), want %q", request.ID, got, err, text)
				}
			}
		})
	}
}

// boundary moves offset forward to where an editor can put its cursor.
func boundary(text string, offset int) int {
	for offset < len(text) && (!utf8.RuneStart(text[offset]) || offset > 0 && text[offset-1:offset+1] == "\r\n") {
		offset++
	}
	return min(offset, len(text))
}

func TestChangesOfOneNotification(t *testing.T) {
	span := func(line, from, to int) object {
		return object{"start": object{"line": line, "character": from}, "end": object{"line": line, "character": to}}
	}
	for want, changes := range map[string][]object{
		"null range":   {{"range": nil, "text": "null range"}},
		"no range":     {{"text": "no range"}},
		"<one\ntwo":    {{"range": span(0, 0, 0), "text": "<"}},
		"a-b":          {{"text": "ab"}, {"range": span(0, 1, 1), "text": "-"}},
		"one!\ntwo?":   {{"range": span(0, 9, 9), "text": "!"}, {"range": span(7, 0, 0), "text": "?"}},
		"one\nturnedo": {{"range": span(1, 2, 0), "text": "turned"}},
		"one\ntwo":     {},
	} {
		c := startOpenToTests(t, nil)
		c.Open("file:///none/a%2Bb.py", "one\ntwo")
		c.Notify("textDocument/didChange", object{"textDocument": object{"uri": "file:///none/a+b.py", "version": 2}, "contentChanges": changes})
		var got string
		if c.Ask("test/text", lsptest.Document("file://localhost/none/a+b.py"), &got); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBuffersAndFiles(t *testing.T) {
	f := newFolder(t, sdkEnv)
	c, uri := f.start(lsptest.Config{}), f.write("__main__.py", "\uFEFF"+argsProgram)
	if got := quickFixed(t, c, uri); got != dictProgram {
		t.Errorf("a file that is not open is read from disk, but the quick fix gave %q", got)
	}
	c.Open(uri, dictProgram)
	if got := c.Actions(uri, keyOffset, keyOffset, "quickfix"); len(got) > 0 {
		t.Errorf("the buffer has no Args call, but got %+v", got)
	}
	c.Close(uri)
	if got := quickFixed(t, c, uri); got != dictProgram {
		t.Errorf("after closing, the file counts again, but the quick fix gave %q", got)
	}
}

func TestUntitledBufferBelongsToTheFirstFolder(t *testing.T) {
	c := newFolder(t, sdkEnv).start(lsptest.Config{Capabilities: lsptest.Rich()})
	const uri = "untitled:Untitled-1"
	c.Open(uri, argsProgram)
	awaitDiagnostics(c, uri, 1)
	if got := quickFixed(t, c, uri); got != dictProgram {
		t.Errorf("the quick fix gave %q", got)
	}
}

func TestOtherDocumentsAreIgnored(t *testing.T) {
	c, f, main := open(t, lsptest.Rich(), "")
	for _, uri := range []string{f.uri("compose.yaml"), f.uri("notes.txt"), "git:" + f.path("__main__.py")} {
		c.Open(uri, argsProgram)
		c.Replace(uri, 0, 0, "")
		if h, a := c.Hover(uri, argsOffset), c.Actions(uri, argsOffset, argsOffset); h != nil || len(a) > 0 {
			t.Errorf("%s: got %+v and %+v", uri, h, a)
		}
	}
	c.Replace(main, 0, 0, argsProgram)
	awaitDiagnostics(c, main, 1)
	c.Stop()
	for _, method := range []string{"textDocument/publishDiagnostics", "infraLsp/status", "window/showMessage"} {
		for _, p := range lsptest.Received[object](c, method) {
			if p["uri"] != main {
				t.Errorf("got %s %v", method, p)
			}
		}
	}
}

func TestNoEditsAfterALostChange(t *testing.T) {
	c, _, uri := open(t, lsptest.Rich(), argsProgram)
	awaitDiagnostics(c, uri, 1)
	params := fmt.Sprintf(`{"textDocument":{"uri":%q,"version":2},"contentChanges":[{"text":"%s"}]}`, uri, strings.Repeat("x", rpc.MaxMessage))
	c.Conn.Send([]byte(notice("textDocument/didChange", params)))
	if message := awaitMessage(c, "lost track of"); !strings.Contains(message, "__main__.py") || !strings.Contains(message, "over the limit") {
		t.Errorf("the message names neither file nor cause: %s", message)
	}
	awaitDiagnostics(c, uri, 0)
	if got := c.Actions(uri, argsOffset, argsOffset); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
	if got := c.Complete(uri, argsOffset, ""); len(got) > 0 {
		t.Errorf("%d completions are offered, with ranges in a text that may be gone", len(got))
	}
	wantError(t, c.Command("infra-lsp.migrateFile", nil, uri), -32803, "close and reopen")
	c.Close(uri)
	c.Open(uri, argsProgram)
	if got := quickFixed(t, c, uri); got != dictProgram {
		t.Errorf("after reopening, the quick fix gave %q", got)
	}
}

// A stack overflow is the one fault that a request cannot recover from.
func TestExtremeDocuments(t *testing.T) {
	const start = imports + `gcp.storage.Bucket("b", website=`
	c, _, uri := open(t, nil, "")
	for _, text := range []string{
		start + strings.Repeat("(", 50_000),
		start + strings.Repeat(`{"a": [`, 20_000),
		start + strings.Repeat("x + ", 50_000) + "x)",
		start + "gcp" + strings.Repeat(".a()", 50_000) + ")",
		start + strings.Repeat("lambda: not -", 20_000),
		start + strings.Repeat(`f"{`, 20_000),
		"\uFEFF\x00\x1b\r" + start,
	} {
		c.Replace(uri, 0, len(c.Text(uri)), text)
		for _, offset := range []int{len(text) / 2, len(text)} {
			c.Complete(uri, offset, "")
			c.Hover(uri, offset)
			c.Actions(uri, offset, offset)
			c.Ask("textDocument/signatureHelp", c.At(uri, offset), nil)
		}
		c.Ask("textDocument/documentSymbol", lsptest.Document(uri), nil)
		if d := c.Diagnostics(uri); len(d) > 0 {
			t.Errorf("%.60q has %+v", text, d)
		}
	}
}

func TestBufferThatKeepsItsByteOrderMark(t *testing.T) {
	const mark = "\uFEFF"
	c, _, uri := open(t, nil, mark+argsProgram)
	if got := quickFixed(t, c, uri); got != mark+dictProgram {
		t.Errorf("the quick fix gave %q", got)
	}
}

func TestWholeTextMakesUpForALostOpening(t *testing.T) {
	f := newFolder(t, sdkEnv)
	c, uri := f.start(lsptest.Config{Capabilities: lsptest.Rich()}), f.write("__main__.py", "")
	c.Notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "python", "version": 1}})
	awaitMessage(c, "lost track of")
	c.Notify("textDocument/didChange", object{"textDocument": object{"uri": uri, "version": 2}, "contentChanges": []object{{"text": argsProgram}}})
	lsptest.Await(c, "textDocument/publishDiagnostics", func(p lsptest.Published) bool { return p.Version == 2 && len(p.Diagnostics) == 1 })
}
