package project

import (
	"regexp"
	"slices"
	"strings"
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
