package promise

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// recording is what a program did under the monitor.
type recording struct {
	Requests  []string // as JSON, sorted
	Exception string   // the class of the exception that ended the program, if one did
	Traceback string
	Crash     string // why there is no recording
}

// diff describes how after departs from r; it is empty if both deploy the same. The text of an
// exception is left out, because it may quote the value that was rewritten.
func (r recording) diff(after recording) string {
	if r.Exception == after.Exception && slices.Equal(r.Requests, after.Requests) {
		return ""
	}
	var b strings.Builder
	describe := func(when string, own, other recording) {
		fmt.Fprintf(&b, "%s: %d requests\n%s", when, len(own.Requests), own.Traceback)
		for _, request := range own.Requests {
			if !slices.Contains(other.Requests, request) {
				fmt.Fprintf(&b, "  only %s: %s\n", when, request)
			}
		}
	}
	describe("before", r, after)
	describe("after", after, r)
	return b.String()
}

// monitor runs programs with the SDKs of one environment and the packages of "libraries". It starts
// monitor/serve.py on first use, which keeps every SDK module that a program has named.
type monitor struct {
	env string
	mu  sync.Mutex
	cmd *exec.Cmd
	in  io.WriteCloser
	out *json.Decoder
}

// newMonitor returns a monitor that lives as long as the test.
func newMonitor(t *testing.T, env string) *monitor {
	m := &monitor{env: env}
	t.Cleanup(func() {
		if m.cmd != nil {
			_ = m.in.Close()
			_ = m.cmd.Wait()
		}
	})
	return m
}

func (m *monitor) start(t *testing.T) {
	t.Helper()
	scripts := filepath.Join(testenv.Root(), "test", "promise", "monitor")
	readFiles(t, scripts) // so that "go test" does not repeat a result from before they changed
	cmd := exec.Command(testenv.Bin(t, m.env, "python"), filepath.Join(scripts, "serve.py"), testenv.SitePackages(t, "libraries"))
	// Programs see none of the developer's settings or credentials. The virtualenvs hold no
	// bytecode, and compiling an SDK takes several times longer than importing it.
	cmd.Env = []string{
		"HOME=" + os.DevNull,
		"PYTHONHASHSEED=0",
		"PYTHONUTF8=1",
		"PYTHONPYCACHEPREFIX=" + filepath.Join(testenv.Venv(t, m.env), "..", "..", "bytecode"),
	}
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	m.cmd, m.in, m.out = cmd, in, json.NewDecoder(out)
}

// record runs the program in dir. It may import from the folders src and ../outside too, as if
// they were installed.
func (m *monitor) record(t *testing.T, dir string) recording {
	t.Helper()
	return m.ask(t, map[string]any{"folders": []string{dir, filepath.Join(dir, "src"), filepath.Join(dir, "..", "outside")}})[0]
}

// recordAll runs programs from memory in one process, which is many times faster. Their files are
// top-level modules, and they must undo what they do to a library.
func (m *monitor) recordAll(t *testing.T, programs []files, withOutputs bool) []recording {
	t.Helper()
	all := make([]map[string]string, len(programs))
	for i, program := range programs {
		all[i] = map[string]string{}
		for name, text := range program {
			all[i][strings.TrimSuffix(path.Base(name), ".py")] = text
		}
	}
	return m.ask(t, map[string]any{"programs": all, "outputs": withOutputs})
}

func (m *monitor) ask(t *testing.T, request any) []recording {
	t.Helper()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.cmd == nil {
		m.start(t)
	}
	must(t, json.NewEncoder(m.in).Encode(request))
	var recordings []recording
	must(t, m.out.Decode(&recordings))
	if len(recordings) > 0 && recordings[0].Crash != "" {
		t.Fatalf("the monitor lost %.300v: %s", request, recordings[0].Crash)
	}
	return recordings
}
