// Command yamlcorpus measures check on Pulumi YAML programs: it lists the errors and warnings in each as it is, and then
// plants one mistake at a time. Its arguments are folders to look for projects in, and schemas whose examples to take.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

var (
	python = flag.String("python", "", "the virtualenv with the SDKs")
	out    = flag.String("out", "", "a folder to write each program and each mistake to, for another checker")
)

type tally struct{ planted, found int }

type corpus struct {
	*workspace.Workspace
	programs, partial, wrong int
	byKind                   map[string]*tally
}

func main() {
	flag.Parse()
	scratch := must(os.MkdirTemp("", "yamlcorpus"))
	defer os.RemoveAll(scratch)
	flags, paths := project.Settings{Python: *python}, []string{}
	for _, arg := range flag.Args() {
		if arg = must(filepath.Abs(arg)); filepath.Ext(arg) == ".json" {
			flags.Schemas, paths = append(flags.Schemas, arg), append(paths, writeExamples(arg, scratch)...)
		} else {
			paths = append(paths, projectsIn(arg)...)
		}
	}
	c := &corpus{Workspace: workspace.New(workspace.Options{Flags: flags}), byKind: map[string]*tally{}}
	for _, path := range paths {
		s := c.Snapshot(context.Background())
		if f := s.YAMLOf(s.Project(path).Program); f != nil {
			c.measure(f)
		}
	}
	fmt.Printf("\n%d programs, of which %d lack a schema and %d have errors or warnings\n", c.programs, c.partial, c.wrong)
	for _, kind := range slices.Sorted(maps.Keys(c.byKind)) {
		fmt.Printf("%-10s %5d of %5d\n", kind, c.byKind[kind].found, c.byKind[kind].planted)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func write(path, content string) {
	must(0, os.MkdirAll(filepath.Dir(path), 0o755))
	must(0, os.WriteFile(path, []byte(content), 0o644))
}

func projectsIn(dir string) (paths []string) {
	must(0, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if project.IsProjectFile(path) {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

var example = regexp.MustCompile("(?s)```yaml\n(.*?)```")

// writeExamples makes a project of each YAML example in the descriptions of a schema.
func writeExamples(schema, dir string) (paths []string) {
	var spec struct {
		Resources map[string]struct{ Description string } `json:"resources"`
		Functions map[string]struct{ Description string } `json:"functions"`
	}
	must(0, json.Unmarshal(must(os.ReadFile(schema)), &spec))
	for _, members := range []map[string]struct{ Description string }{spec.Resources, spec.Functions} {
		for _, token := range slices.Sorted(maps.Keys(members)) {
			for i, m := range example.FindAllStringSubmatch(members[token].Description, -1) {
				project := filepath.Join(dir, fmt.Sprintf("%s-%d", strings.NewReplacer(":", "-", "/", "-").Replace(token), i))
				write(filepath.Join(project, "Main.yaml"), m[1])
				write(filepath.Join(project, "Pulumi.yaml"), "name: example\nruntime: yaml\n")
				paths = append(paths, project)
			}
		}
	}
	return paths
}

// failures returns the errors and warnings of the file at path.
func (c *corpus) failures(path string) []finding.Finding {
	f := must(c.Snapshot(context.Background()).File(path))
	checked := must(service.Check(context.Background(), []*workspace.File{f}, service.CheckOptions{}))[0]
	return slices.DeleteFunc(must(checked.Findings, checked.Err), func(x finding.Finding) bool { return x.Severity > finding.Warning })
}

func (c *corpus) measure(f *workspace.File) {
	name, lines := filepath.Base(f.Project.Program.Dir), text.NewLines(f.Text)
	say := func(offset int, message string) {
		line, _ := lines.Position(offset)
		fmt.Printf("%s:%d: %s\n", name, line, message)
	}
	c.programs++
	failures := c.failures(f.Path)
	for _, x := range failures {
		say(x.Span.Start, fmt.Sprintf("%s[%s] %s", x.Severity, x.Rule, x.Message))
	}
	switch {
	case f.Fault != nil:
		say(f.Fault.Offset, "syntax error: "+f.Fault.Message)
		fallthrough
	case len(failures) > 0:
		c.wrong++
		return
	case len(f.YAML().Missing) > 0:
		c.partial++
		return
	}
	c.save(name, "original", f.Text)
	defer c.DropOverlay(f.Path)
	for i, m := range mistakesIn(f.YAML().Program) {
		edited := must(text.Apply(f.Text, m.edits))
		if workspace.FaultIn(f.Path, edited) != nil {
			continue
		}
		if c.byKind[m.kind] == nil {
			c.byKind[m.kind] = &tally{}
		}
		c.SetOverlay(f.Path, edited)
		c.save(name, fmt.Sprintf("%s-%d", m.kind, i), edited)
		if c.byKind[m.kind].planted++; len(c.failures(f.Path)) > 0 {
			c.byKind[m.kind].found++
		} else {
			say(m.edits[0].Start, "missed: "+m.kind)
		}
	}
}

func (c *corpus) save(program, name, content string) {
	if *out != "" {
		write(filepath.Join(*out, program, name+".yaml"), content)
	}
}
