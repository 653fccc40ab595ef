package project

import "strings"

// Formatter returns the command of the formatter that the project is configured for, or "". A configuration
// for Ruff counts last, since it may be there for the linter alone.
func (p *Project) Formatter() string {
	s := p.folder.system
	for _, at := range p.homes {
		hooks, _ := s.readText(s.join(at.path, ".pre-commit-config.yaml"))
		hasHook := func(id string) bool {
			return strings.Contains(strings.Join(strings.Fields(hooks), " ")+" ", "id: "+id+" ")
		}
		hasFile := func(name string) bool { return s.isFile(s.join(at.path, name)) }
		hasTable := func(keys ...string) bool { return at.pyproject().get(append([]string{"tool"}, keys...)...) != nil }
		switch {
		case hasHook("ruff-format") || hasTable("ruff", "format"):
			return "ruff format"
		case hasHook("black") || hasTable("black"):
			return "black"
		case hasHook("yapf") || hasTable("yapf") || hasFile(".style.yapf"):
			return "yapf -i"
		case hasHook("autopep8") || hasTable("autopep8"):
			return "autopep8 -i"
		case hasTable("ruff") || hasFile("ruff.toml") || hasFile(".ruff.toml"):
			return "ruff format"
		}
	}
	return ""
}
