package syntax

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

var (
	interpreter = flag.String("python", "python3", "the CPython to compare with")
	corpus      = flag.String("corpus", "", "a folder to compare on, in place of the standard library")
)

func TestAgreesWithCPythonOnItsLibrary(t *testing.T) {
	t.Parallel()
	if *corpus != "" {
		compareWithCPython(t, pythonFiles(t, *corpus))
		return
	}
	dir := runPython(t, "", "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))")
	files := pythonFiles(t, strings.TrimSpace(string(dir)), "site-packages", "dist-packages", "test", "tests", "idlelib")
	if accepted, _ := compareWithCPython(t, files); accepted < 400 {
		t.Errorf("only %d files of the standard library were compared", accepted)
	}
}

func TestAgreesWithCPythonOnSDKExamples(t *testing.T) {
	t.Parallel()
	accepted, rejected := compareWithCPython(t, pythonFiles(t, testenv.Examples(t, "gcp-7.29.0")))
	if accepted < 1429 || rejected == 0 {
		t.Errorf("only %d valid and %d invalid examples were compared", accepted, rejected)
	}
}

// The cases that older versions share with 3.14 keep the expectations of TestSyntax honest. With a
// -python of 3.14, all of them are compared.
func TestAgreesWithCPythonOnSyntaxCases(t *testing.T) {
	t.Parallel()
	current := bytes.HasPrefix(runPython(t, "", "--version"), []byte("Python 3.14."))
	var files []string
	dir := t.TempDir()
	for i, c := range syntaxCases(t) {
		if c.recent && !current {
			continue
		}
		path := filepath.Join(dir, fmt.Sprint(i, ".py"))
		if err := os.WriteFile(path, []byte(c.src), 0o644); err != nil {
			t.Fatal(err)
		}
		files = append(files, path)
	}
	compareWithCPython(t, files)
}

func runPython(t testing.TB, stdin string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(*interpreter, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", cmd, err)
	}
	return out
}

func pythonFiles(t testing.TB, root string, skipped ...string) (files []string) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err == nil && slices.Contains(skipped, d.Name()) {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".py") {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// dump is a line of dump_ast.py.
type dump struct {
	Error   string
	Nodes   []string
	Strings map[string]uint32
	Fields  bool
}

func compareWithCPython(t *testing.T, files []string) (accepted, rejected int) {
	t.Helper()
	dumps := json.NewDecoder(bytes.NewReader(runPython(t, strings.Join(files, "\n"), "testdata/dump_ast.py")))
	for _, path := range files {
		var want dump
		if err := dumps.Decode(&want); err != nil {
			t.Fatal(err)
		}
		data := readFile(t, path)
		if difference := differ(data, want); difference != "" {
			t.Errorf("%s: %s\n%.200q", path, difference, data)
		}
		if want.Error == "" {
			accepted++
		}
	}
	t.Logf("CPython accepts %d of %d files", accepted, len(files))
	return accepted, len(files) - accepted
}

func differ(data []byte, want dump) string {
	src, _, err := Decode(data)
	m := Parse(src)
	switch valid := err == nil && len(m.Errors) == 0; {
	case valid && want.Error != "":
		return "accepted, but CPython says " + want.Error
	case !valid && want.Error == "":
		return fmt.Sprint("CPython accepts it, but got ", err, m.Errors)
	case !valid:
		return treeFault(m)
	}
	var nodes []string
	difference := treeFault(m)
	Inspect(m, func(n Node) bool {
		span := fmt.Sprint(n.Range().Start, "-", n.Range().End)
		if kind := cpythonKind(n); kind != "" {
			nodes = append(nodes, span+" "+kind)
		}
		s, isStr := n.(*Str)
		if sum, listed := want.Strings[span]; isStr && listed {
			if value, ok := m.StringValue(s); ok && crc32.ChecksumIEEE([]byte(value)) != sum {
				difference = fmt.Sprintf("the string at %s is not %q", span, value)
			}
		}
		return !isStr || want.Fields
	})
	slices.Sort(nodes)
	slices.Sort(want.Nodes)
	for i := range max(len(nodes), len(want.Nodes)) {
		if i == len(nodes) || i == len(want.Nodes) || nodes[i] != want.Nodes[i] {
			return fmt.Sprintf("got %.80s, want %.80s", strings.Join(nodes[i:], ", "), strings.Join(want.Nodes[i:], ", "))
		}
	}
	return difference
}

// cpythonKind names n as CPython does, if dump_ast.py lists its kind.
func cpythonKind(n Node) string {
	switch n := n.(type) {
	case *Call, *Dict, *Attribute, *Subscript, *Slice, *Starred, *BoolOp, *Compare, *IfExp, *Lambda, *Await:
		return kindOf(n)
	case *Arg:
		if n.Stars == 1 {
			return "Starred"
		}
		if n.Stars == 2 || n.Keyword.Text != "" {
			return "keyword"
		}
	case *Seq:
		return [...]string{List: "List", Tuple: "Tuple", Set: "Set"}[n.Kind]
	case *Comp:
		return [...]string{List: "ListComp", Set: "SetComp", Generator: "GeneratorExp", DictComp: "DictComp"}[n.Kind]
	case *Unary, *Binary:
		return strings.Replace(kindOf(n), "Binary", "Bin", 1) + "Op"
	case *Walrus:
		return "NamedExpr"
	case *Yield:
		if n.From {
			return "YieldFrom"
		}
		return "Yield"
	}
	return ""
}
