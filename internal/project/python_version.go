package project

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// LowestPython returns the lowest minor version of Python 3 that the project supports, by the nearest
// pyproject.toml with a constraint or else by its environment. It is 0 if neither tells.
func (p *Project) LowestPython() int {
	if declared := p.lowestPython(); declared != 0 {
		return declared
	}
	for _, dir := range p.Environment().SearchPath {
		if minor, ok := strings.CutPrefix(filepath.Base(filepath.Dir(dir)), "python3."); ok {
			return lowestMinor("3." + minor)
		}
	}
	return 0
}

func (d *folder) findLowestPython() int {
	for at := range d.upward() {
		doc := at.pyproject()
		if constraint := cmp.Or(doc.str("project", "requires-python"), doc.str("tool", "poetry", "dependencies", "python")); constraint != "" {
			return lowestMinor(constraint)
		}
	}
	return 0
}

var clausePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([<>=!~^]*)\s*(\d+)(?:\.(\d+))?[\w.*]*`) })

// lowestMinor reads version specifiers as in PEP 440, and Poetry's carets, tildes and alternatives.
func lowestMinor(constraint string) int {
	var bounds []int
	for alternative := range strings.FieldsFuncSeq(constraint, func(r rune) bool { return r == '|' }) {
		bound := 0
		for _, clause := range clausePattern().FindAllStringSubmatch(alternative, -1) {
			// ">3.9" allows 3.9.1.
			if minor, _ := strconv.Atoi(clause[3]); clause[2] == "3" && !strings.ContainsAny(clause[1], "<!") {
				bound = max(bound, minor)
			}
		}
		bounds = append(bounds, bound)
	}
	if bounds == nil {
		return 0
	}
	return slices.Min(bounds)
}
