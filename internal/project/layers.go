package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// applySettings gives the project its flags, over its nearest settings file, over the editor's settings.
func (f *Finder) applySettings(p *Project) {
	s := f.system
	workspace := f.workspaceFolder(p)
	layers := []layer{layer{Settings: workspace.Editor, origin: "the editor's settings", dir: workspace.Path}.anchored(s)}
	for _, at := range slices.Concat(slices.Collect(p.folder.upward()), p.homes) {
		if file := at.settings(); file != nil {
			layers = append(layers, file.layer)
			p.SettingsFile = file.file
			p.problems = append(p.problems, file.problems...)
			break
		}
	}
	layers = append(layers, layer{Settings: f.options.Flags, origin: commandLine, dir: f.options.Dir}.anchored(s))
	p.merged = merge(layers...)
	p.Settings = p.merged.Settings

	var problems []Problem
	p.exclude, problems = p.merged.exclude.patterns("exclude", p.merged.Exclude...)
	p.problems = append(p.problems, problems...)
	p.perFile, problems = p.merged.perFile.perFileIgnores()
	p.problems = append(p.problems, problems...)
}

const commandLine = "the command line"

// layer is the settings of one origin.
type layer struct {
	Settings
	origin string // "the command line", "the editor's settings" or a file's path
	file   string // the settings file, if that is the origin
	dir    string // where relative paths and patterns start
}

// anchored returns the layer with absolute paths.
func (l layer) anchored(s *System) layer {
	resolve := func(p string) string {
		return s.resolve(l.dir, strings.ReplaceAll(p, "${workspaceFolder}", l.dir))
	}
	resolveAll := func(paths []string) (resolved []string) {
		for _, p := range paths {
			resolved = append(resolved, resolve(p))
		}
		return resolved
	}
	if l.Python != "" && (!isCommandName(l.Python) || s.isDir(resolve(l.Python))) {
		l.Python = resolve(l.Python)
	}
	if l.Baseline != "" {
		l.Baseline = resolve(l.Baseline)
	}
	l.SitePackages, l.Schemas = resolveAll(l.SitePackages), resolveAll(l.Schemas)
	return l
}

// patterns reads those of a setting of the layer. People write paths there as they do for other tools,
// and git's rules would let "./old" and `old\a.py` match nothing, so those are taken as they are meant.
func (l layer) patterns(setting string, list ...string) (*ruleSet, []Problem) {
	var patterns []string
	var problems []Problem
	refuse := func(pattern, why string) {
		message := fmt.Sprintf("setting %q: %q %s", setting, pattern, why)
		problems = append(problems, Problem{Path: l.file, Message: message, Fatal: true})
	}
	for _, written := range list {
		pattern := strings.ReplaceAll(written, `\`, "/")
		if strings.HasPrefix(pattern, "./") || strings.HasPrefix(pattern, "!./") {
			pattern = strings.Replace(pattern, "./", "/", 1)
		}
		if slices.Contains(strings.Split(pattern, "/"), "..") {
			refuse(written, `cannot match, because a pattern has no ".."`)
		}
		patterns = append(patterns, pattern)
	}
	rules, invalid := parseRules(l.dir, patterns, nil)
	for _, pattern := range invalid {
		refuse(pattern, "is not a valid pattern")
	}
	return rules, problems
}

// isCommandName reports whether an interpreter is given as on a command line, such as "python3.12".
func isCommandName(python string) bool {
	return strings.HasPrefix(python, "py") && !strings.ContainsAny(python, `/\`)
}

// merged is the settings in force, with the layers behind those whose origin matters later.
type merged struct {
	Settings
	environment, exclude, perFile layer
	files                         map[string]string // by the name of a setting about rules
}

// merge takes each setting from the last layer that has it. "python" and "site-packages" answer one
// question, so they come from one layer.
func merge(layers ...layer) merged {
	m := merged{files: map[string]string{}}
	for _, l := range layers {
		if l.Keys != "" {
			m.Keys = l.Keys
		}
		if l.Python != "" || len(l.SitePackages) > 0 {
			m.Python, m.SitePackages, m.environment = l.Python, l.SitePackages, l
		}
		if len(l.Schemas) > 0 {
			m.Schemas = l.Schemas
		}
		if len(l.Select) > 0 {
			m.Select, m.files["select"] = l.Select, l.file
		}
		if len(l.Ignore) > 0 {
			m.Ignore, m.files["ignore"] = l.Ignore, l.file
		}
		if len(l.Severity) > 0 {
			m.Severity, m.files["severity"] = l.Severity, l.file
		}
		if len(l.PerFileIgnores) > 0 {
			m.PerFileIgnores, m.perFile, m.files["per-file-ignores"] = l.PerFileIgnores, l, l.file
		}
		if l.Baseline != "" {
			m.Baseline = l.Baseline
		}
		if l.Private != nil {
			m.Private = l.Private
		}
		if len(l.Exclude) > 0 {
			m.Exclude, m.exclude = l.Exclude, l
		}
	}
	return m
}

// settingsFile is the settings that one folder holds.
type settingsFile struct {
	layer
	problems []Problem
}

// readSettings reads infra-lsp.toml, or else the tool's table in pyproject.toml.
func (d *folder) readSettings() *settingsFile {
	path, read := d.file(markSettings), d.ownSettings
	if path == "" {
		path, read = d.file(markPyproject), d.pyprojectSettings
	}
	table, found, err := read()
	if !found {
		return nil
	}
	file := &settingsFile{layer: layer{origin: path, file: path, dir: d.path}}
	if err != nil {
		file.problems = []Problem{{Path: path, Message: err.Error(), Fatal: true}}
		return file
	}
	file.Settings, file.problems = fileSettings(path, table)
	file.layer = file.anchored(d.system)
	return file
}

// ownSettings returns the table of infra-lsp.toml, which may keep the heading that it had in pyproject.toml.
func (d *folder) ownSettings() (table map[string]any, found bool, err error) {
	doc := d.system.readTOML(d.file(markSettings))
	if nested, ok := doc.get("tool", "infra-lsp").(map[string]any); ok && len(doc.table) == 1 {
		return nested, true, nil
	}
	return doc.table, true, doc.err
}

// pyprojectSettings returns the tool's table of pyproject.toml.
func (d *folder) pyprojectSettings() (table map[string]any, found bool, err error) {
	doc := d.pyproject()
	if doc.err != nil {
		// A broken file is our business only if it may hold our table.
		return nil, doc.text == "" || strings.Contains(doc.text, "tool.infra-lsp"), doc.err
	}
	switch value := doc.get("tool", "infra-lsp").(type) {
	case map[string]any:
		return value, true, nil
	case nil:
		if doc.get("tool", "infra_lsp") != nil { // the spelling of Neovim and of the wheel
			return nil, true, errors.New("tool.infra_lsp must be spelled tool.infra-lsp")
		}
		return nil, false, nil
	}
	return nil, true, errors.New("tool.infra-lsp must be a table")
}
