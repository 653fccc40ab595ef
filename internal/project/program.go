package project

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Program is what a Pulumi.yaml says about a program.
type Program struct {
	File        string // the path of Pulumi.yaml, Pulumi.yml or Pulumi.json
	Name        string // also the namespace of the program's own configuration
	Runtime     string
	Dir         string // the folder of File
	Main        string // the folder that the program runs in
	Entry       string // the file that it starts at
	StackDir    string // the folder with the files of its stacks
	HasConfig   bool   // File has a config section
	Virtualenv  string // runtime.options.virtualenv, absolute; may be empty
	Toolchain   string // runtime.options.toolchain; may be empty
	TypeChecker string // runtime.options.typechecker; may be empty
	Compiler    string // runtime.options.compiler; may be empty
	// Flaw says what in File keeps Pulumi from running a program, or is "".
	Flaw     string
	packages map[string]PackagePin
	err      error
}

// IsPython reports whether the program is not said to be in another language.
func (p *Program) IsPython() bool { return p.Runtime == "" || p.Runtime == "python" }

func (d *folder) readProgram() *Program {
	if !d.has(markProgram) {
		return nil
	}
	text, err := d.system.readText(d.file(markProgram))
	program := d.system.parseProgram(d.file(markProgram), text)
	if err != nil {
		program.err = fmt.Errorf("cannot be read: %w", err)
	}
	if program.err != nil {
		program.Flaw = program.err.Error()
	}
	return program
}

func (s *System) parseProgram(file, text string) *Program {
	dir := s.dir(file)
	program := &Program{File: file, Dir: dir, Main: dir, StackDir: dir}
	manifest, err := parseManifest(text)
	// An editor goes on helping with a YAML program that is saved half typed.
	if program.err = err; err != nil && manifest.runtime != "yaml" {
		return program
	}
	program.Name, program.Runtime = manifest.name, manifest.runtime
	if manifest.main != "" {
		program.Main = s.resolve(dir, manifest.main)
	}
	if program.Entry = s.join(program.Main, "__main__.py"); strings.HasSuffix(program.Main, ".py") {
		program.Entry, program.Main = program.Main, s.dir(program.Main)
	}
	if virtualenv := manifest.virtualenv; virtualenv != "" {
		program.Virtualenv = s.resolve(dir, virtualenv)
	}
	if manifest.stackDir != "" {
		program.StackDir = s.resolve(dir, manifest.stackDir)
	}
	program.Toolchain, program.TypeChecker, program.HasConfig = manifest.toolchain, manifest.typeChecker, manifest.hasConfig
	if program.Compiler, program.packages = manifest.compiler, manifest.packages; program.IsYAML() {
		program.Entry = s.yamlEntry(program)
	}
	if manifest.runtime != "" || !s.isFile(program.Entry) {
		program.Flaw = manifest.flaw()
	}
	return program
}

// flaw allows for a project without a runtime, as Pulumi does from 3.246, and for the runtimes of plugins.
func (m manifest) flaw() string {
	switch runtime := suggest.Fold(m.runtime); {
	case m.isEmpty:
		return "it is empty, and Pulumi needs a name and a runtime there"
	case m.runtime == "" && m.hasProgram:
		return `it has a program in Pulumi YAML, but no "runtime: yaml"`
	case m.runtime != "python" && (strings.HasPrefix(runtime, "py") || suggest.Distance(runtime, "python") <= 2):
		return fmt.Sprintf(`Pulumi has no runtime %q; did you mean "python"?`, m.runtime)
	case m.runtime != "yaml" && suggest.Distance(runtime, "yaml") <= 1:
		return fmt.Sprintf(`Pulumi has no runtime %q; did you mean "yaml"?`, m.runtime)
	}
	return ""
}

// manifest is what matters of Pulumi.yaml.
type manifest struct {
	name, main, runtime, virtualenv, toolchain, typeChecker, stackDir, compiler string
	packages                                                                    map[string]PackagePin
	hasConfig, hasProgram, isEmpty                                              bool
}

func parseManifest(source string) (m manifest, err error) {
	document := yaml.Parse(source)
	fail := func(offset int, message string) {
		if err == nil {
			err = fmt.Errorf("not a valid project file: line %d: %s", 1+strings.Count(source[:offset], "\n"), message)
		}
	}
	if document.Error != nil {
		fail(document.Error.Offset, document.Error.Message)
	}
	expect := func(kind yaml.Kind, what string, n *yaml.Node) *yaml.Node {
		if n == nil || n.Kind == yaml.Null {
			return &yaml.Node{}
		}
		if n.Kind != kind {
			fail(n.Span.Start, what+" has the wrong kind of value")
		}
		return n
	}
	root := expect(yaml.Mapping, "the file", document.Root)
	m.isEmpty, m.hasProgram = len(root.Pairs) == 0, root.Get("resources") != nil || root.Get("outputs") != nil
	if name := root.Get("name"); name != nil {
		m.name = name.Value
	}
	m.main = expect(yaml.Scalar, `"main"`, root.Get("main")).Value
	m.stackDir = expect(yaml.Scalar, `"stackConfigDir"`, root.Get("stackConfigDir")).Value
	// As text, config is the older name of stackConfigDir.
	if config := root.Get("config"); config != nil {
		if m.hasConfig = config.Kind == yaml.Mapping; config.Kind == yaml.Scalar {
			m.stackDir = config.Value
		}
	}
	// runtime: python, or a mapping with a name and options
	if runtime := root.Get("runtime"); runtime != nil && runtime.Kind == yaml.Scalar {
		m.runtime = runtime.Value
	} else {
		options := expect(yaml.Mapping, `"options"`, expect(yaml.Mapping, `"runtime"`, runtime).Get("options"))
		m.runtime = expect(yaml.Scalar, `"name"`, runtime.Get("name")).Value
		m.virtualenv = expect(yaml.Scalar, `"virtualenv"`, options.Get("virtualenv")).Value
		m.toolchain = expect(yaml.Scalar, `"toolchain"`, options.Get("toolchain")).Value
		m.typeChecker = expect(yaml.Scalar, `"typechecker"`, options.Get("typechecker")).Value
		m.compiler = textOf(options.Get("compiler"))
	}
	m.packages = packagesIn(root.Get("packages"))
	return m, err
}
