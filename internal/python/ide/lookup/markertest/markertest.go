// Package markertest runs txtar cases that put a cursor in a program on real SDKs.
//
// An archive's comment names its virtualenv in a line "env: NAME". Its section "prelude" starts
// every case, its sections named *.py are other files of the project, and each remaining section is
// a case: the rest of __main__.py, with ‸ for the cursor and lines "#@ verb argument" that say what
// to expect. In an argument, ⏎ stands for a line end and → for a tab.
package markertest

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// Case is a program with a cursor.
type Case struct {
	Program *eval.Program
	Source  *index.Source
	Offset  int // -1 without a cursor
	Markers []Marker
	Options map[string]string // from the markers "#@ with NAME VALUE"
}

// Marker is one expectation.
type Marker struct{ Verb, Argument string }

// Run calls check for each case in testdata/AREA.
func Run(t *testing.T, area string, check func(*testing.T, Case)) {
	Archives(t, area, func(t *testing.T, archive *txtar.Archive) { runArchive(t, archive, check) })
}

// Archives calls run in a subtest for each archive in testdata/AREA, whatever its markers look like.
func Archives(t *testing.T, area string, run func(*testing.T, *txtar.Archive)) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "testdata", area, "*.txtar"))
	if len(paths) == 0 {
		t.Fatalf("no cases in testdata/%s", area)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			run(t, archive)
		})
	}
}

func runArchive(t *testing.T, archive *txtar.Archive, check func(*testing.T, Case)) {
	_, env, _ := strings.Cut(string(archive.Comment), "env: ")
	catalog := evaltest.Catalog(t, strings.TrimSpace(env))
	files, prelude := map[string]string{}, ""
	for _, section := range archive.Files {
		switch {
		case section.Name == "prelude":
			prelude = string(section.Data)
		case strings.HasSuffix(section.Name, ".py"):
			files[section.Name] = string(section.Data)
		default:
			t.Run(section.Name, func(t *testing.T) {
				c, text := parseCase(prelude + string(section.Data))
				if len(c.Markers) == 0 {
					t.Fatal("the case expects nothing")
				}
				files["__main__.py"] = text
				project := evaltest.New(catalog, files)
				c.Program, c.Source = project.Program, project.File("__main__.py")
				check(t, c)
			})
		}
	}
}

func parseCase(section string) (c Case, text string) {
	c.Options = map[string]string{}
	for line := range strings.Lines(section) {
		marker, ok := strings.CutPrefix(line, "#@ ")
		if !ok {
			text += line
			continue
		}
		verb, argument, _ := strings.Cut(strings.NewReplacer("\n", "", "⏎", "\n", "→", "\t").Replace(marker), " ")
		if verb == "with" {
			name, value, _ := strings.Cut(argument, " ")
			c.Options[name] = value
		} else {
			c.Markers = append(c.Markers, Marker{verb, argument})
		}
	}
	c.Offset = strings.Index(text, "‸")
	return c, strings.Replace(text, "‸", "", 1)
}
