package project

import (
	"fmt"
	"strings"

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
	packages    map[string]PackagePin
	err         error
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
	return program
}

// manifest is what matters of Pulumi.yaml.
type manifest struct {
	name, main, runtime, virtualenv, toolchain, typeChecker, stackDir, compiler string
	packages                                                                    map[string]PackagePin
	hasConfig                                                                   bool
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
	expect := func(kind yaml.Kind, n *yaml.Node) *yaml.Node {
		if n == nil || n.Kind == yaml.Null {
			return &yaml.Node{}
		}
		if n.Kind != kind {
			fail(n.Span.Start, "the wrong kind of value")
		}
		return n
	}
	root := expect(yaml.Mapping, document.Root)
	if name := root.Get("name"); name != nil {
		m.name = name.Value
	}
	m.main = expect(yaml.Scalar, root.Get("main")).Value
	m.stackDir = expect(yaml.Scalar, root.Get("stackConfigDir")).Value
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
		options := expect(yaml.Mapping, expect(yaml.Mapping, runtime).Get("options"))
		m.runtime = expect(yaml.Scalar, runtime.Get("name")).Value
		m.virtualenv = expect(yaml.Scalar, options.Get("virtualenv")).Value
		m.toolchain = expect(yaml.Scalar, options.Get("toolchain")).Value
		m.typeChecker = expect(yaml.Scalar, options.Get("typechecker")).Value
		m.compiler = textOf(options.Get("compiler"))
	}
	m.packages = packagesIn(root.Get("packages"))
	return m, err
}
