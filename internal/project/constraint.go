package project

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"deps.dev/util/semver"
)

// allows reports whether a version meets a constraint as in PEP 440, or in Poetry's wider syntax. It also does
// if either cannot be read. As for pip, a prerelease that is installed counts like any other version.
func allows(constraint, version string) bool {
	public, _, _ := strings.Cut(version, "+")
	installed, err := semver.PyPI.Parse(public)
	if err != nil {
		return true
	}
	return slices.ContainsFunc(strings.Split(strings.ReplaceAll(constraint, "||", "|"), "|"), func(alternative string) bool {
		for _, clause := range specifierPattern().FindAllStringSubmatch(alternative, -1) {
			if c, err := semver.PyPI.ParseConstraint(standard(clause[1], clause[2])); err == nil && !c.MatchVersionPrerelease(installed) {
				return false
			}
		}
		return true
	})
}

var specifierPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([<>=!~^]*)\s*v?(\d[\w.*!-]*)(?:\+[\w.-]*)?`) })

// standard writes a clause of a constraint as in PEP 440.
func standard(operator, version string) string {
	release := numbersIn(version)
	var raised int // the part of the version that must stay as it is
	switch operator {
	case "", "=", "===":
		return "==" + version
	case "~":
		raised = min(1, len(release)-1)
	case "^":
		if raised = slices.IndexFunc(release, func(n int) bool { return n != 0 }); raised < 0 {
			raised = len(release) - 1
		}
	default:
		return operator + version
	}
	limit := ""
	for _, n := range release[:raised] {
		limit += fmt.Sprint(n, ".")
	}
	return fmt.Sprintf(">=%s,<%s%d", version, limit, release[raised]+1)
}
