package project

import "strings"

// TypeChecker is a type checker that a project is configured for.
type TypeChecker struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Enforced means that Pulumi runs it, and stops a deployment when it fails.
	Enforced bool `json:"enforced"`
}

// Caveat returns a sentence, after a space, on the versions that reject snake_case keys too, or "".
func (c *TypeChecker) Caveat() string {
	if c.Name == "ty" {
		return " ty 1.5 accepts snake_case keys; an older one, such as 0.0.16, may reject those too."
	}
	return ""
}

// TypeChecker returns the project's type checker, or nil.
func (p *Project) TypeChecker() *TypeChecker {
	if p.Program != nil && p.Program.TypeChecker != "" {
		return &TypeChecker{Name: p.Program.TypeChecker, File: p.Program.File, Enforced: true}
	}
	return p.checker()
}

// SharedTypeChecker returns the type checker that Pulumi runs for another project with the same main, or nil.
// Unlike TypeChecker, it may have to search the repository.
func (p *Project) SharedTypeChecker() *TypeChecker {
	if other := p.sharer(); other != nil && other.TypeChecker != "" {
		return &TypeChecker{Name: other.TypeChecker, File: other.File, Enforced: true}
	}
	return nil
}

func (d *folder) findTypeChecker() *TypeChecker {
	checkers := []struct {
		name  string
		files mark
	}{{"pyright", markPyright}, {"basedpyright", 0}, {"mypy", markMypy | markDotMypy}, {"ty", markTy}, {"pyrefly", markPyrefly}}
	for at := range d.upward() {
		for _, checker := range checkers {
			if at.has(checker.files) {
				return &TypeChecker{Name: checker.name, File: at.file(checker.files)}
			}
			if at.pyproject().get("tool", checker.name) != nil {
				return &TypeChecker{Name: checker.name, File: at.file(markPyproject)}
			}
		}
		if at.has(markSetupCfg) {
			if text, _ := d.system.readText(at.file(markSetupCfg)); strings.Contains("\n"+text, "\n[mypy]") {
				return &TypeChecker{Name: "mypy", File: at.file(markSetupCfg)}
			}
		}
	}
	return nil
}
