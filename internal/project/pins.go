package project

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Pin is the versions of a package that one of a project's files allows.
type Pin struct {
	File       string `json:"file"`
	Line       int    `json:"line,omitempty"`
	Constraint string `json:"constraint"` // as it is written; empty allows any version

	name string
	// optional marks a pin that holds only under a marker, or for an extra or a group. Any one of those will do.
	optional bool
}

// pinTable has pins by the normalized names of their packages.
type pinTable map[string][]Pin

func (t pinTable) add(name string, pin Pin) {
	pin.name = normalizeName(name, "-")
	t[pin.name] = append(t[pin.name], pin)
}

// Declares reports whether the project lists a distribution among its dependencies.
func (p *Project) Declares(distribution string) bool { return len(p.declared(distribution)) > 0 }

// UnmetPin returns the pin that a version of a distribution lies outside of, or nil. What cannot be read pins nothing.
func (p *Project) UnmetPin(distribution, version string) *Pin {
	return p.unmetPins.Get([2]string{distribution, version}, func() *Pin { return p.findUnmetPin(distribution, version) })
}

func (p *Project) findUnmetPin(distribution, version string) *Pin {
	declared := p.declared(distribution)
	pin := unmet(declared, version)
	// A requirements file says that the program is not installed from a lock further up.
	if pin == nil && (len(declared) == 0 || !isRequirements(declared[0].File)) {
		pin = unmet(p.lock().pins(distribution), version)
	}
	if pin != nil && pin.Line == 0 {
		pin.Line = p.folder.system.lineOf(*pin)
	}
	return pin
}

// PinProblems names the files whose pins cannot be read.
func (p *Project) PinProblems() (problems []Problem) {
	report := func(file string, err error) {
		if err != nil {
			problems = append(problems, Problem{Path: file, Message: "its pins are not compared with the installed SDKs: " + err.Error()})
		}
	}
	if at := slices.IndexFunc(p.homes, func(d *folder) bool { return d.has(markPyproject) }); at >= 0 {
		report(p.homes[at].file(markPyproject), p.homes[at].pyproject().err)
	}
	report(p.lock().file, p.lock().err)
	return problems
}

func isRequirements(file string) bool {
	return !strings.HasSuffix(file, ".toml") && baseName(file) != "Pipfile"
}

// declared returns the pins of a distribution in the nearest file that lists it.
func (p *Project) declared(distribution string) []Pin {
	name := normalizeName(distribution, "-")
	for _, at := range p.homes {
		sources := []func() pinTable{at.requirements, at.dependencies}
		if name := p.toolchain.name; name == toolchainUv || name == toolchainPoetry {
			slices.Reverse(sources)
			if at.has(markUvLock | markPoetryLock) {
				sources = sources[:1] // A requirements file there is an export, or left over.
			}
		}
		for _, source := range sources {
			if pins := source()[name]; len(pins) > 0 {
				return pins
			}
		}
	}
	return nil
}

func unmet(pins []Pin, version string) *Pin {
	var refusing *Pin
	met := false
	for _, pin := range pins {
		switch allowed := allows(pin.Constraint, version); {
		case !pin.optional && !allowed:
			return &pin
		case allowed:
			met = true
		case refusing == nil:
			refusing = &pin
		}
	}
	if met {
		return nil
	}
	return refusing
}

// lineOf finds the line of a pin in a TOML file, whose parser keeps no positions. It returns 0 if there is none.
func (s *System) lineOf(pin Pin) int {
	text, _ := s.readText(pin.File)
	name := strings.ReplaceAll(regexp.QuoteMeta(pin.name), "-", "[-_.]+")
	pattern := `(?im)^(?:[^#\n]*["'.]|[ \t]*)` + name + `(?:[^\w.\n-].*)?` + regexp.QuoteMeta(pin.Constraint)
	if at := regexp.MustCompile(pattern).FindStringIndex(text); at != nil {
		return 1 + strings.Count(text[:at[0]], "\n")
	}
	return 0
}

var requirementPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?\s*([<>=!~][^;)]*|@[^;]*)?\)?\s*(;.*)?$`)
})

// addRequirement reads a requirement as in PEP 508. One with a URL allows any version.
func (t pinTable) addRequirement(requirement string, pin Pin) {
	if match := requirementPattern().FindStringSubmatch(strings.TrimSpace(requirement)); match != nil {
		if !strings.HasPrefix(match[2], "@") {
			pin.Constraint = strings.TrimSpace(match[2])
		}
		pin.optional = pin.optional || match[3] != ""
		t.add(match[1], pin)
	}
}

// readRequirements reads requirements.txt. For a package that it lacks, the folder's other such files count.
func (d *folder) readRequirements() pinTable {
	s, pins, others, seen := d.system, pinTable{}, pinTable{}, map[string]bool{}
	if !d.has(markRequirements | markProject) {
		return nil
	}
	s.readRequirementsFile(s.join(d.path, "requirements.txt"), pins, false, seen)
	for _, dir := range []string{d.path, s.join(d.path, "requirements")} {
		for _, name := range s.names(dir) {
			if (dir != d.path || strings.Contains(name, "requirements")) && (strings.HasSuffix(name, ".txt") || strings.HasSuffix(name, ".in")) {
				s.readRequirementsFile(s.join(dir, name), others, true, seen)
			}
		}
	}
	maps.Copy(others, pins)
	return others
}

var includePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:--requirement|--constraint|-r|-c)[\s=]*["']?([^"']+)`)
})

// readRequirementsFile reads a file in pip's format, with the requirements and constraints that it includes.
func (s *System) readRequirementsFile(path string, into pinTable, optional bool, seen map[string]bool) {
	if seen[s.real(path)] {
		return
	}
	seen[s.real(path)] = true
	text, _ := s.readText(path)
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		pin, parts := Pin{File: path, Line: i + 1, optional: optional}, []string{lines[i]}
		for !strings.HasPrefix(lines[i], "#") && strings.HasSuffix(lines[i], `\`) && i+1 < len(lines) {
			parts[len(parts)-1] = strings.TrimSuffix(lines[i], `\`)
			i++
			parts = append(parts, lines[i])
		}
		line, _, _ := strings.Cut(" "+strings.ReplaceAll(strings.Join(parts, ""), "\t", " "), " #")
		line = strings.TrimSpace(line)
		if match := includePattern().FindStringSubmatch(line); match != nil {
			s.readRequirementsFile(s.resolve(s.dir(path), match[1]), into, optional, seen)
			continue
		}
		line, _, _ = strings.Cut(line, " --") // --hash and the like
		into.addRequirement(line, pin)
	}
}

// readDependencies reads pyproject.toml, in the standard tables and in Poetry's, and a Pipfile.
func (d *folder) readDependencies() pinTable {
	pins, overrides, doc := pinTable{}, pinTable{}, d.pyproject()
	required := Pin{File: d.file(markPyproject)}
	optional := Pin{File: required.File, optional: true}
	pins.addList(doc.get("project", "dependencies"), required)
	pins.addList(doc.get("tool", "uv", "constraint-dependencies"), required)
	pins.addList(doc.get("tool", "uv", "dev-dependencies"), optional)
	for _, list := range slices.Concat(valuesOf(doc.get("project", "optional-dependencies")), valuesOf(doc.get("dependency-groups"))) {
		pins.addList(list, optional)
	}
	pins.addTable(doc.get("tool", "poetry", "dependencies"), required)
	pins.addTable(doc.get("tool", "poetry", "dev-dependencies"), optional)
	for _, group := range valuesOf(doc.get("tool", "poetry", "group")) {
		table, _ := group.(map[string]any)
		pins.addTable(table["dependencies"], optional)
	}
	if d.has(markPipfile) {
		pipfile := d.system.readTOML(d.file(markPipfile))
		pins.addTable(pipfile.get("packages"), Pin{File: d.file(markPipfile)})
		pins.addTable(pipfile.get("dev-packages"), Pin{File: d.file(markPipfile), optional: true})
	}
	overrides.addList(doc.get("tool", "uv", "override-dependencies"), required)
	maps.Copy(pins, overrides)
	return pins
}

// valuesOf returns the values of a table, in the order of their keys.
func valuesOf(value any) (values []any) {
	table, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(table)) {
		values = append(values, table[key])
	}
	return values
}

func (t pinTable) addList(value any, pin Pin) {
	list, _ := value.([]any)
	for _, item := range list {
		requirement, _ := item.(string)
		t.addRequirement(requirement, pin)
	}
}

// addTable reads a table whose values are each a constraint, a table with a version, or a list of those.
func (t pinTable) addTable(value any, base Pin) {
	table, _ := value.(map[string]any)
	for name, entry := range table {
		alternatives, several := entry.([]any)
		if !several {
			alternatives = []any{entry}
		}
		for _, alternative := range alternatives {
			pin := base
			details, _ := alternative.(map[string]any)
			constraint, _ := alternative.(string)
			pin.Constraint = cmp.Or(constraint, document{table: details}.str("version"))
			pin.optional = pin.optional || several
			t.add(name, pin)
		}
	}
}
