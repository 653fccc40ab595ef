//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
	"github.com/infra-lsp/infra-lsp/internal/lsp/rpc"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

type object = lsptest.Object

// server is a language server and how to start it.
type server struct {
	name   string
	argv   []string
	pushes bool // it is asked to send diagnostics of its own accord
}

// servers returns infra-lsp and then its peers.
func (b *bench) servers() []server {
	// The package's own launcher would add Python's start-up, and a look for updates, to pyright's time.
	pyright := filepath.Join(testenv.SitePackages(b, "peers"), "pyright", "dist", "langserver.index.js")
	return []server{
		{name: product, argv: []string{b.binary, "serve"}},
		{name: "ty", argv: []string{b.peer("ty"), "server"}},
		{name: "pyrefly", argv: []string{b.peer("pyrefly"), "lsp"}},
		{name: "pyright", argv: []string{"node", pyright, "--stdio"}},
	}
}

const mainFile = "__main__.py"

// editor is a session with any language server, about one file. Unlike lsptest.Client it outlives a
// server's faults, and does no work of its own between a change and the answer.
type editor struct {
	process *exec.Cmd
	kill    context.CancelFunc
	conn    *rpc.Conn
	timeout time.Duration
	python  string
	uri     string
	version int
}

// open starts a server in a project and opens the main file, whose text is given.
func (b *bench) open(s server, dir, env, text string) (*editor, error) {
	return b.openFile(s, dir, env, mainFile, text)
}

func (b *bench) openFile(s server, dir, env, file, text string) (*editor, error) {
	ctx, kill := context.WithCancel(context.Background())
	e := &editor{
		process: command(ctx, dir, env, s.argv), kill: kill, timeout: b.timeout, version: 1,
		python: filepath.Join(env, "bin", "python"), uri: lsptest.URI(filepath.Join(dir, file)),
	}
	in, err := e.process.StdoutPipe()
	b.must(err)
	out, err := e.process.StdinPipe()
	b.must(err)
	if err := e.process.Start(); err != nil {
		kill()
		return nil, err
	}
	e.conn = rpc.NewConn(in, out)
	go e.listen()

	capabilities := lsptest.With(lsptest.Rich(), "textDocument.diagnostic.dynamicRegistration", true)
	capabilities = lsptest.With(capabilities, "workspace.diagnostics.refreshSupport", true)
	if s.pushes {
		capabilities = lsptest.Without(capabilities, "textDocument.diagnostic")
	}
	root := lsptest.URI(dir)
	params := object{"processId": nil, "rootUri": root, "capabilities": capabilities, "workspaceFolders": []object{{"uri": root, "name": "bench"}}}
	if _, err := e.call("initialize", params); err != nil {
		e.close()
		return nil, err
	}
	e.notify("initialized", object{})
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "languageId": "python", "version": e.version, "text": text}})
	return e, nil
}

// close kills the server, and returns the CPU time that it used.
func (e *editor) close() time.Duration {
	e.kill()
	_ = e.process.Wait() // It reports the kill.
	e.conn.Close(context.Background())
	return e.process.ProcessState.UserTime() + e.process.ProcessState.SystemTime()
}

func (e *editor) pid() string { return strconv.Itoa(e.process.Process.Pid) }

// settle waits until the server has no more work, or gives up after some seconds.
func (e *editor) settle() {
	const step = 300 * time.Millisecond
	for range 20 {
		before := cpuTime(e.pid())
		if time.Sleep(step); cpuTime(e.pid())-before < step/20 {
			return
		}
	}
}

// listen answers the server's requests.
func (e *editor) listen() {
	for {
		r, err := e.conn.Read()
		if err != nil {
			return
		}
		if !r.ID.IsValid() {
			continue
		}
		var result any
		var params struct{ Items []struct{ Section string } }
		if r.Method == "workspace/configuration" && json.Unmarshal(r.Params, &params) == nil {
			settings := make([]object, len(params.Items))
			for i, item := range params.Items {
				settings[i] = e.settings(item.Section)
			}
			result = settings
		}
		e.conn.Reply(r.ID, result, nil)
	}
}

// settings name the interpreter, and spare a peer the search of every installed package for names to import.
func (e *editor) settings(section string) object {
	analysis := object{"autoImportCompletions": false}
	return map[string]object{
		"python":          {"pythonPath": e.python, "analysis": analysis},
		"python.analysis": analysis,
		"ty":              {"completions": object{"autoImport": false}},
	}[section]
}

func (e *editor) notify(method string, params object) {
	_ = e.conn.Notify(method, params) // Plain maps always encode.
}

func (e *editor) call(method string, params object) (result json.RawMessage, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), e.timeout)
	defer cancel()
	err = e.conn.Call(ctx, method, params, &result)
	return result, err
}

func position(line, column int) object { return object{"line": line, "character": column} }

// replaceLine sends a change of one line.
func (e *editor) replaceLine(line int, text string) {
	e.change(position(line, 0), position(line+1, 0), text+"\n")
}

func (e *editor) change(start, end object, text string) {
	e.version++
	change := object{"range": object{"start": start, "end": end}, "text": text}
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri, "version": e.version}, "contentChanges": []object{change}})
}

// question is a request about the open file, with the test of its answer.
type question struct {
	method   string
	position object // nil for the whole file
	right    func(answer []byte) bool
}

// ask repeats a question until the answer is right, and returns when that answer came. A server that
// is still loading may refuse, or answer with what it has so far.
func (e *editor) ask(q question) (time.Time, error) {
	const patience, shortestPause = 10 * time.Second, 2 * time.Millisecond
	params := lsptest.Document(e.uri)
	if q.position != nil {
		params["position"] = q.position
	}
	var firstAnswer time.Time
	for {
		answer, err := e.call(q.method, params)
		came := time.Now()
		switch {
		case err == nil && q.right(answer):
			return came, nil
		case isFinal(err):
			return came, err
		case firstAnswer.IsZero():
			firstAnswer = came
		case came.Sub(firstAnswer) > patience:
			return came, fmt.Errorf("%w to %s: %.300s (error: %s)", errWrong, q.method, answer, fmt.Sprint(err))
		}
		time.Sleep(max(shortestPause, came.Sub(firstAnswer)/50)) // Asking takes time from the answer.
	}
}

func isFinal(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, rpc.ErrClosed)
}

// completes asks for the completions at a place, which must offer the keyword.
func completes(line, column int, keyword string) question {
	return question{"textDocument/completion", position(line, column), func(answer []byte) bool {
		type item struct{ Label string }
		var list struct{ Items []item }
		if json.Unmarshal(answer, &list) != nil && json.Unmarshal(answer, &list.Items) != nil {
			return false
		}
		return slices.ContainsFunc(list.Items, func(i item) bool { return strings.TrimSuffix(i.Label, "=") == keyword })
	}}
}

// describes asks for the hover at a place, which must mention the name.
func describes(line, column int, name string) question {
	return question{"textDocument/hover", position(line, column), func(answer []byte) bool {
		var hover struct{ Contents struct{ Value string } }
		return json.Unmarshal(answer, &hover) == nil && strings.Contains(strings.ReplaceAll(hover.Contents.Value, `\`, ""), name)
	}}
}

// diagnosed asks for the file's diagnostics, whatever they are.
var diagnosed = question{"textDocument/diagnostic", nil, func(answer []byte) bool {
	var report struct{ Kind string }
	return json.Unmarshal(answer, &report) == nil && report.Kind == "full"
}}

// faults asks for the file's diagnostics, which must have an error on the line exactly if it is faulty.
func faults(line int, faulty bool) question {
	return question{"textDocument/diagnostic", nil, func(answer []byte) bool {
		var report struct {
			Kind  string
			Items []struct {
				Severity int
				Range    struct{ Start struct{ Line int } }
			}
		}
		if json.Unmarshal(answer, &report) != nil || report.Kind != "full" {
			return false
		}
		found := false
		for _, d := range report.Items {
			found = found || d.Severity == 1 && d.Range.Start.Line == line
		}
		return found == faulty
	}}
}
