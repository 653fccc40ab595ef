package project

import (
	"fmt"
	"slices"
	"strings"
)

// Environment is where a project's SDKs are, and how that was decided.
type Environment struct {
	// Path is the virtualenv, interpreter or site-packages folder in use; empty if none holds an SDK.
	Path string `json:"path"`
	// Origin is the Origin of the attempt that found Path.
	Origin string `json:"origin"`
	// SearchPath is the folders that packages are read from, in the order of sys.path.
	SearchPath []string `json:"searchPath"`
	// Attempts is the places that were tried, in order. The search ends at the first with an SDK.
	Attempts []Attempt `json:"attempts"`

	sites    []string // the site folders of Path
	editable []string // the folders of SearchPath that .pth files add
	tried    []string // the search paths of every attempt
	problems []Problem
}

// Holds reports whether the package in a folder was installed into the environment. One that is read from
// its source, such as a local SDK, was not.
func (e *Environment) Holds(dir string) bool {
	return slices.Contains(e.sites, dir[:max(strings.LastIndexAny(dir, `/\`), 0)])
}

// Attempt is one place where SDKs were looked for.
type Attempt struct {
	Origin  string  `json:"origin"`         // why there, such as "VIRTUAL_ENV"
	Path    string  `json:"path,omitempty"` // empty when the origin names no place
	Outcome Outcome `json:"outcome"`
}

// Outcome is what an Attempt found.
type Outcome string

// The outcomes of an Attempt.
const (
	Unset          Outcome = "none"
	Absent         Outcome = "does not exist"
	NotEnvironment Outcome = "is not a Python environment"
	NoSDK          Outcome = "holds no Pulumi SDK"
	Chosen         Outcome = "in use"
)

// findEnvironment takes the first candidate that holds an SDK, and adds the SDKs in the project itself.
func (f *Finder) findEnvironment(p *Project) *Environment {
	env := &Environment{SearchPath: []string{}, problems: f.checkChosenPaths(p.merged.environment)}
	var fallback []string // the editable installs of the first environment, should none hold an SDK
	var decided *Attempt  // the toolchain's first
	for c := range f.candidates(p) {
		if c.path != "" && slices.ContainsFunc(env.Attempts, func(a Attempt) bool { return a.Path == c.path }) {
			continue
		}
		path, editable := f.searchPath(c.python.sites)
		attempt := Attempt{Origin: c.origin, Path: c.path, Outcome: f.outcome(c, path)}
		env.Attempts = append(env.Attempts, attempt)
		if c.decided && decided == nil {
			decided = &attempt
		}
		if len(env.tried) == 0 {
			fallback = editable
		}
		env.tried = append(env.tried, path...)
		if attempt.Outcome == Chosen {
			env.Path, env.Origin, env.SearchPath, env.sites, fallback = c.path, c.origin, path, c.python.sites, editable
			break
		}
	}
	env.editable = fallback
	env.SearchPath = unique(slices.Concat(f.besideProgram(p), env.SearchPath, f.localSDKs(p)))

	if from := p.merged.environment; from.origin != "" && len(env.problems) == 0 && env.Path != "" && env.Attempts[0].Outcome != Chosen {
		message := fmt.Sprintf("%s %s, so %s is used instead", env.Attempts[0].Path, NoSDK, env.Path)
		env.problems = append(env.problems, Problem{Path: from.file, Message: message})
	}
	if decided != nil && env.Origin == foldersOrigin && p.Program != nil {
		state := "Poetry has no environment for the project"
		if decided.Path != "" {
			state = fmt.Sprintf("%s (%s) %s", decided.Path, decided.Origin, decided.Outcome)
		}
		message := fmt.Sprintf("%s, so the SDKs are read from %s, which Pulumi would not use; run `pulumi install`", state, env.Path)
		env.problems = append(env.problems, Problem{Path: p.Program.File, Message: message})
	}
	return env
}

func (f *Finder) outcome(c candidate, searchPath []string) Outcome {
	switch {
	case c.path == "":
		return Unset
	case slices.ContainsFunc(searchPath, f.holdsSDK):
		return Chosen
	case len(searchPath) > 0:
		return NoSDK
	case c.python.exists:
		return NotEnvironment
	}
	return Absent
}

// checkChosenPaths reports the paths that the user chose and that lead nowhere. Going on with another
// environment could mean another version of a provider than the one that was asked for.
func (f *Finder) checkChosenPaths(from layer) (problems []Problem) {
	report := func(setting, path string, outcome Outcome) {
		name := fmt.Sprintf("setting %q", setting)
		if from.origin == commandLine {
			name = "--" + setting
		} else if from.file == "" {
			name = "editor " + name
		}
		problems = append(problems, Problem{Path: from.file, Message: fmt.Sprintf("%s: %s %s", name, path, outcome), Fatal: true})
	}
	for _, dir := range from.SitePackages {
		if f.system.isFile(dir) {
			report("site-packages", dir, "is not a folder")
		} else if !f.system.isDir(dir) {
			report("site-packages", dir, Absent)
		}
	}
	if from.Python != "" {
		switch c := f.named("", from.Python, f.folder(from.dir, nil)); {
		case c.path == "":
			report("python", from.Python, "is not on PATH")
		case !c.python.exists:
			report("python", from.Python, Absent)
		case len(c.python.sites) == 0:
			report("python", from.Python, NotEnvironment)
		}
	}
	return problems
}

// besideProgram returns the program's own folder if an SDK was copied into it. Python looks there first.
func (f *Finder) besideProgram(p *Project) []string {
	if p.Program != nil && f.site(p.Program.Main).holdsPrefixedSDK() {
		return []string{p.Program.Main}
	}
	return nil
}

// localSDKs returns the folders under sdks/, where "pulumi package add" generates an SDK.
func (f *Finder) localSDKs(p *Project) (dirs []string) {
	s := f.system
	for _, at := range p.homes {
		if !at.has(markLocalSDKs) {
			continue
		}
		for _, name := range s.names(at.file(markLocalSDKs)) {
			dir := s.join(at.file(markLocalSDKs), name)
			for _, dir := range []string{dir, s.join(dir, "python")} {
				if f.holdsSDK(dir) {
					dirs = append(dirs, dir)
					break
				}
			}
		}
	}
	return dirs
}
