package sturdy

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

var (
	examples = flag.Int("examples", 2, "how many of the SDK's examples are typed")
	edits    = flag.Int("edits", 2000, "how many edits the memory must stay flat for")
)

func readFile(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func component(t *testing.T) string {
	return readFile(t, testenv.Root(), "testdata/sturdy/component.py")
}

func TestTypingFromTheTop(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob(filepath.Join(testenv.Examples(t, "gcp-10.2.0"), "*.py"))
	must(t, err)
	paths = slices.DeleteFunc(paths, func(path string) bool { return len(readFile(t, path)) > 1200 })
	typist := newTypist(t)
	for i := range *examples {
		content := readFile(t, paths[(2*i+1)*len(paths)/(2**examples)])
		typist.retype(content, text.Span{End: len(content)})
	}
}

// Here the rest of the program follows what is half typed, and may depend on it.
func TestTypingInTheMiddle(t *testing.T) {
	t.Parallel()
	typist, text := newTypist(t), component(t)
	for _, statement := range syntax.Parse(text).Body {
		typist.retype(text, statement.Range())
	}
}

// A typist types into a server, and compares its answers with those of an engine that is given each
// text whole.
type typist struct {
	*testing.T
	client *lsptest.Client
	uri    string
	bench  *bench
}

func newTypist(t *testing.T) *typist {
	f := newFolder(t, nil)
	ty := &typist{t, f.edit(), f.uri(entry), newBench(t)}
	ty.client.Open(ty.uri, "")
	return ty
}

// retype deletes a part of text, and types it again.
func (ty *typist) retype(text string, part text.Span) {
	c := ty.client
	c.Replace(ty.uri, 0, len(c.Text(ty.uri)), text)
	settled := ty.findings()
	c.Replace(ty.uri, part.Start, part.End, "")
	settled = append(settled, ty.findings()...)
	for i, r := range text[part.Start:part.End] {
		at := part.Start + i
		c.Replace(ty.uri, at, at, string(r))
		found := ty.findings()
		ty.compare(at+len(string(r)), found)
		ty.askForTheRest(at + len(string(r)))
		if now := c.Text(ty.uri); isValid(now) {
			settled = append(settled, found...)
		} else if i := slices.IndexFunc(found, func(f string) bool { return !slices.Contains(settled, f) }); i >= 0 {
			ty.Errorf("%s comes only from what is half typed in\n%s‸%s", found[i], now[:at+len(string(r))], now[at+len(string(r)):])
			settled = append(settled, found...)
		}
	}
}

func (ty *typist) findings() (list []string) {
	for _, d := range diagnostics(ty.client, ty.uri) {
		if d.Code != "args-class" {
			list = append(list, d.Code+": "+d.Message)
		}
	}
	return list
}

// compare finds answers that belong to an earlier text.
func (ty *typist) compare(cursor int, found []string) {
	c, text := ty.client, ty.client.Text(ty.uri)
	d, err := ty.bench.load(files{entry: text}).Document(entry)
	must(ty, err)
	var got, want []string
	for _, finding := range found {
		rule, _, _ := strings.Cut(finding, ":")
		got = append(got, rule)
	}
	for _, finding := range d.Diagnostics() {
		if finding.Rule != "args-class" {
			want = append(want, finding.Rule)
		}
	}
	items := c.Complete(ty.uri, cursor, "")
	for _, item := range items {
		got = append(got, item.Label)
	}
	for _, item := range d.Complete(cursor, "").Items {
		want = append(want, item.Label)
	}
	if hover := c.Hover(ty.uri, cursor); hover != nil {
		start, end := c.Offsets(ty.uri, hover.Range)
		got = append(got, fmt.Sprint(start, end, hover.Contents.Value))
	}
	if hover, ok := d.Hover(cursor, false); ok {
		want = append(want, fmt.Sprint(hover.Span.Start, hover.Span.End, hover.Text))
	}
	if !slices.Equal(got, want) {
		ty.Fatalf("at %d in\n%s\ngot  %q\nwant %q", cursor, text, got, want)
	}
	if len(items) > 0 {
		if _, end := c.Offsets(ty.uri, *items[0].TextEdit.Insert); end != cursor {
			ty.Errorf("at %d, %q replaces up to %d in\n%s", cursor, items[0].Label, end, text)
		}
		c.Ask("completionItem/resolve", lsptest.Object{"label": items[0].Label, "data": items[0].Data}, nil)
	}
}

func (ty *typist) askForTheRest(cursor int) {
	c, text := ty.client, ty.client.Text(ty.uri)
	c.Ask("textDocument/signatureHelp", c.At(ty.uri, cursor), nil)
	c.Ask("textDocument/definition", c.At(ty.uri, cursor), nil)
	c.Ask("textDocument/documentSymbol", lsptest.Document(ty.uri), nil)
	for _, action := range c.Actions(ty.uri, cursor, cursor) {
		if action.Disabled != nil {
			continue
		}
		edit, err := c.Resolve(action)
		var texts map[string]string
		if err == nil {
			texts, err = c.Preview(edit)
		}
		if err != nil || isValid(text) && !isValid(texts[ty.uri]) {
			ty.Errorf("%q (%v) turns\n%s\ninto\n%s", action.Title, err, text, texts[ty.uri])
		}
	}
}

// The test is not parallel, so the heap is its own. Each round brings names that are new to the server.
func TestMemoryStaysFlat(t *testing.T) {
	f, text := newFolder(t, files{"network.py": original}), component(t)
	// The client keeps every notification, so it asks for no status.
	capabilities := lsptest.Without(pulling(), "experimental")
	c, uri := lsptest.Start(t, lsptest.Config{Folders: []string{f.dir}, Capabilities: capabilities}), f.uri(entry)
	c.Open(uri, text)
	asks := []func(at int){
		func(at int) { c.Complete(uri, at, "") },
		func(at int) { c.Hover(uri, at) },
		func(at int) { c.Actions(uri, at, at) },
		func(at int) { c.Ask("textDocument/signatureHelp", c.At(uri, at), nil) },
	}
	var heaps []int
	for done := 0; done < *edits; {
		line := fmt.Sprintf(`import pulumi_x%d; storage.Bucket("b", website={"k%[1]d": logs.u%[1]d})`, done)
		for i := range len(line) {
			c.Replace(uri, len(text)+i, len(text)+i, line[i:i+1])
			asks[done%len(asks)](len(text) + i + 1)
			done++
		}
		diagnostics(c, uri)
		c.Replace(uri, len(text), len(text)+len(line), "")
		if done*4 >= (len(heaps)+1)**edits {
			diagnostics(c, uri)
			heaps = append(heaps, liveHeap())
		}
	}
	t.Logf("the live heap after each quarter of %d edits: %v KiB", *edits, heaps)
	// One text or tree kept for each edit would be megabytes.
	if growth := heaps[len(heaps)-1] - heaps[0]; growth > 256 {
		t.Errorf("the heap grew by %d KiB", growth)
	}
}

// liveHeap takes the least of a few looks, since the server may still be at work on the last edit.
func liveHeap() (kibibytes int) {
	kibibytes = math.MaxInt
	for range 5 {
		var stats runtime.MemStats
		time.Sleep(50 * time.Millisecond)
		runtime.GC()
		runtime.GC() // Pools are emptied in two steps.
		runtime.ReadMemStats(&stats)
		kibibytes = min(kibibytes, int(stats.HeapAlloc>>10))
	}
	return kibibytes
}
