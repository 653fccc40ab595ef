package project

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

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
