package project

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// mainFiles are where a Pulumi YAML program is looked for, in this order.
var mainFiles = []string{"Main.json", "Main.yaml", "Pulumi.yaml"}

// IsMainFile reports whether file has a name that only a Pulumi YAML program has.
func IsMainFile(file string) bool { return slices.Contains(mainFiles[:2], baseName(file)) }

// IsYAMLFile reports whether file is one of Pulumi's that are read as YAML, as those in JSON are too.
func IsYAMLFile(file string) bool { return IsConfigFile(file) || IsMainFile(file) }

// IsYAML reports whether the program is in Pulumi YAML, and is not the output of a compiler. p may be nil.
func (p *Program) IsYAML() bool { return p != nil && p.Runtime == "yaml" && p.Compiler == "" }

// yamlEntry returns the file of a Pulumi YAML program.
func (s *System) yamlEntry(p *Program) string {
	for _, name := range mainFiles {
		if s.isFile(s.join(p.Main, name)) {
			return s.join(p.Main, name)
		}
	}
	return p.File
}

// ProgramIn returns what the project file at path would say with this text.
func (f *Finder) ProgramIn(path, text string) *Program { return f.system.parseProgram(path, text) }

// StackFiles returns the files of a program's stacks that are on disk, without a walk of the repository.
func (f *Finder) StackFiles(p *Program) (files []string) {
	for _, name := range f.system.names(p.StackDir) {
		if stack := StackName(name); stack != "" && readsFormat(p, name) && !isSample(stack) && !strings.HasSuffix(stack, ".deploy") {
			files = append(files, f.system.join(p.StackDir, name))
		}
	}
	return files
}

// PackagePin is the version of a provider that a Pulumi YAML project asks for.
type PackagePin struct {
	Version string // empty if any will do
	// Plugin is the provider that makes this one from parameters, or "".
	Plugin string
}

var exactVersion = regexp.MustCompile(`^\d+\.\d+\.\d+`)

// PackagePins returns those of "packages" in Pulumi.yaml and of the declarations that "pulumi package add" writes, by
// the names of their providers.
func (f *Finder) PackagePins(p *Program) map[string]PackagePin {
	pins, s := map[string]PackagePin{}, f.system
	for name, pin := range p.packages {
		pins[name] = pin
	}
	dirs := []string{p.Main, s.join(p.Main, "sdks")}
	for _, name := range s.names(dirs[1]) {
		dirs = append(dirs, s.join(dirs[1], name))
	}
	for _, dir := range dirs {
		for _, name := range s.names(dir) {
			if path := s.join(dir, name); strings.HasSuffix(name, ".yaml") && !IsYAMLFile(name) && s.isFile(path) {
				if d := readCached(f, path, func() declaration { return s.readDeclaration(path) }); d.name != "" {
					pins[d.name] = d.PackagePin
				}
			}
		}
	}
	return pins
}

type declaration struct {
	name string
	PackagePin
}

func textOf(n *yaml.Node) string { return cmp.Or(n, &yaml.Node{}).Value }

func (s *System) readDeclaration(path string) declaration {
	if info, err := s.FS.Stat(path); err != nil || info.Size() > yaml.MaxSize {
		return declaration{}
	}
	text, _ := s.readText(path)
	if !strings.Contains(text, "packageDeclarationVersion") {
		return declaration{}
	}
	root := yaml.Parse(text).Root
	d := declaration{textOf(root.Get("name")), PackagePin{Version: textOf(root.Get("version"))}}
	if made := root.Get("parameterization"); made != nil {
		return declaration{textOf(made.Get("name")), PackagePin{textOf(made.Get("version")), d.name}}
	}
	return d
}

// packagesIn reads the section "packages" of Pulumi.yaml, whose entries are "SOURCE@VERSION" or mappings.
func packagesIn(section *yaml.Node) map[string]PackagePin {
	pins := map[string]PackagePin{}
	for _, pair := range section.Entries() {
		source, version, _ := strings.Cut(textOf(cmp.Or(pair.Value.Get("source"), pair.Value)), "@")
		version = strings.TrimPrefix(cmp.Or(textOf(pair.Value.Get("version")), version), "v")
		if pair.Value.Get("parameters") != nil {
			pins[pair.Key.Value] = PackagePin{Plugin: source[strings.LastIndexByte(source, '/')+1:]}
		} else if exactVersion.MatchString(version) {
			pins[pair.Key.Value] = PackagePin{Version: version}
		}
	}
	return pins
}

// CachedSchema is a schema that the Pulumi CLI has kept.
type CachedSchema struct {
	// Plugin and Version are those of the plugin, which differ from the package's if that is made from parameters.
	Plugin, Version, Path string
}

// cachedName matches PLUGIN-VERSION, and the hashes of a download address and of parameters.
var cachedName = regexp.MustCompile(`^(.+?)(?:-(\d+\.\d+\.\d+(?:[-+].+?)??))?(?:-[0-9a-f]{12})*-?\.json$`)

// CachedSchemas returns those in Pulumi's home folder, the latest version of each plugin first.
func (f *Finder) CachedSchemas() (found []CachedSchema) {
	s := f.system
	if s.home() == "" && s.Getenv("PULUMI_HOME") == "" {
		return nil
	}
	// Older releases of Pulumi keep them beside the plugins.
	for _, place := range [][2]string{{"schemas", ""}, {"plugins", "schema-"}} {
		dir := s.join(s.variableOr("PULUMI_HOME", ".pulumi"), place[0])
		for _, name := range s.names(dir) {
			if rest, ok := strings.CutPrefix(name, place[1]); ok && strings.HasSuffix(name, ".json") {
				if m := cachedName.FindStringSubmatch(rest); m != nil {
					found = append(found, CachedSchema{m[1], m[2], s.join(dir, name)})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b CachedSchema) int {
		return cmp.Or(cmp.Compare(a.Plugin, b.Plugin), slices.Compare(precedence(b.Version), precedence(a.Version)))
	})
	return found
}

// precedence orders versions: by their numbers, and a prerelease before its release.
func precedence(version string) (numbers []int) {
	release := exactVersion.FindString(version)
	for part := range strings.SplitSeq(release, ".") {
		n, _ := strconv.Atoi(part)
		numbers = append(numbers, n)
	}
	if strings.HasPrefix(version[len(release):], "-") {
		return numbers
	}
	return append(numbers, 0)
}
