package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// The values of Settings.Keys.
const (
	CamelKeys = "camel"
	SnakeKeys = "snake"
)

// Off is the severity of a rule that is not reported.
const Off = "off"

// severities maps the names that a setting may use to those in Settings.
var severities = map[string]string{
	"error": "error", "warning": "warning", "warn": "warning", "information": "information", "info": "information", "hint": "hint",
	Off: Off, "ignore": Off,
}

// Settings is what a user can choose by flag, in a file or in the editor. An empty field is unset.
// In a Project, the paths are absolute.
type Settings struct {
	Keys         string   `json:"keys,omitempty"`
	Python       string   `json:"python,omitempty"` // an interpreter, a virtualenv, or a command on PATH
	SitePackages []string `json:"sitePackages,omitempty"`
	Schemas      []string `json:"schemas,omitempty"`
	Select       []string `json:"select,omitempty"`
	Ignore       []string `json:"ignore,omitempty"`
	Exclude      []string `json:"exclude,omitempty"`  // patterns as in .gitignore
	Baseline     string   `json:"baseline,omitempty"` // the file of accepted findings
	// Severity has, by rule, the name of a severity or Off.
	Severity map[string]string `json:"severity,omitempty"`
	// PerFileIgnores has the rules that are off, by a pattern as in Exclude.
	PerFileIgnores map[string][]string `json:"perFileIgnores,omitempty"`
	// Private says whether the public names of a package have no users outside the repository.
	Private *bool `json:"private,omitempty"`
}

// Problem is something wrong with a project's configuration.
type Problem struct {
	Path    string `json:"path,omitempty"` // the file at fault; empty for a flag or the editor's settings
	Message string `json:"message"`
	// Fatal means that the user's wishes are unknown, so no file of the project may be rewritten.
	Fatal bool `json:"fatal"`
}

func (p Problem) String() string {
	if p.Path == "" {
		return p.Message
	}
	return p.Path + ": " + p.Message
}

// EditorSettings reads the settings that an editor sent as a JSON object. The interpreter is the one
// selected in the editor, for Options.EditorPython.
func EditorSettings(values map[string]any) (settings Settings, interpreter string, problems []Problem) {
	fields := settings.fields("sitePackages", "perFileIgnores")
	fields["interpreter"] = &interpreter
	for _, problem := range decodeSettings(values, fields) {
		problem.Message = "editor settings: " + problem.Message
		problems = append(problems, problem)
	}
	return settings, interpreter, problems
}

// fileSettings reads the table of a settings file.
func fileSettings(path string, values map[string]any) (Settings, []Problem) {
	var settings Settings
	problems := decodeSettings(values, settings.fields("site-packages", "per-file-ignores"))
	for i := range problems {
		problems[i].Path = path
	}
	return settings, problems
}

// fields maps each setting's name to its field. Files and editors spell two names differently.
func (s *Settings) fields(sitePackages, perFileIgnores string) map[string]any {
	return map[string]any{
		"keys": &s.Keys, "python": &s.Python, sitePackages: &s.SitePackages, "schemas": &s.Schemas,
		"select": &s.Select, "ignore": &s.Ignore, "exclude": &s.Exclude, "private": &s.Private,
		"baseline": &s.Baseline, "severity": &s.Severity, perFileIgnores: &s.PerFileIgnores,
	}
}

func decodeSettings(values, fields map[string]any) []Problem {
	var problems []Problem
	for _, name := range slices.Sorted(maps.Keys(values)) {
		field, known := fields[name]
		if !known {
			problems = append(problems, Problem{Message: unknownSetting(name, fields)})
			continue
		}
		switch field := field.(type) {
		case *map[string]string:
			problems = append(problems, decodeTable(name, values[name], field, decodeSeverity)...)
		case *map[string][]string:
			problems = append(problems, decodeTable(name, values[name], field, decodeRules)...)
		default:
			if want := decodeSetting(name, values[name], field); want != "" {
				problems = append(problems, wrongValue(name, want, values[name]))
			}
		}
	}
	return problems
}

func wrongValue(name, want string, value any) Problem {
	return Problem{Message: fmt.Sprintf("setting %q must be %s, not %s", name, want, describeValue(value)), Fatal: true}
}

// decodeTable stores the entries of a table that decode takes. For another it says what kind of value it wants.
func decodeTable[V any](name string, value any, field *map[string]V, decode func(any) (V, string)) (problems []Problem) {
	table, ok := value.(map[string]any)
	if list, isList := value.([]any); !ok && value != nil && value != "" && (!isList || len(list) > 0) {
		return []Problem{wrongValue(name, "a table", value)}
	}
	*field = map[string]V{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if decoded, want := decode(table[key]); want != "" {
			problems = append(problems, wrongValue(name+"."+key, want, table[key]))
		} else {
			(*field)[key] = decoded
		}
	}
	return problems
}

func decodeSeverity(value any) (severity, want string) {
	name, _ := value.(string)
	if severity = severities[strings.ToLower(name)]; severity == "" {
		return "", `"error", "warning", "information", "hint" or "off"`
	}
	return severity, ""
}

func decodeRules(value any) (rules []string, want string) {
	if rules, ok := stringList(value); ok {
		return rules, ""
	}
	return nil, "a list of rules"
}

// decodeSetting stores value in field, or else says what kind of value the setting takes.
func decodeSetting(name string, value, field any) (want string) {
	if value == nil || value == "" {
		return ""
	}
	switch field := field.(type) {
	case *string:
		text, ok := value.(string)
		if name == "keys" && text != CamelKeys && text != SnakeKeys {
			return `"camel" or "snake"`
		}
		if !ok {
			return "a string"
		}
		*field = text
	case **bool:
		flag, ok := value.(bool)
		if !ok {
			return "true or false"
		}
		*field = &flag
	case *[]string:
		list, ok := stringList(value)
		if !ok {
			return "a list of strings"
		}
		*field = list
	}
	return ""
}

func stringList(value any) ([]string, bool) {
	if table, ok := value.(map[string]any); ok && len(table) == 0 {
		return nil, true // Lua has one empty table for lists and objects.
	}
	items, ok := value.([]any)
	var list []string
	for _, item := range items {
		text, isText := item.(string)
		if !isText {
			return nil, false
		}
		if text != "" {
			list = append(list, text)
		}
	}
	return list, ok
}

func describeValue(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("the string %q", value)
	case map[string]any:
		return "a table"
	}
	return fmt.Sprint(value)
}

func unknownSetting(name string, fields map[string]any) string {
	known := slices.Sorted(maps.Keys(fields))
	if meant, ok := suggest.Best(name, known); ok {
		return fmt.Sprintf("unknown setting %q; did you mean %q?", name, meant)
	}
	return fmt.Sprintf("unknown setting %q; the settings are %s", name, strings.Join(known, ", "))
}
