package upgrade

import (
	"regexp"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

var (
	// statedVersion finds the sentence in which a generator names the version of the cloud's API.
	statedVersion = regexp.MustCompile(`(?m)^(?:Uses )?(?:\w+ REST )?API [Vv]ersion:? (\d{4}-\d\d-\d\d(?:-\w+)?)`)
	// datedModule is the name of a module that is for one version.
	datedModule = regexp.MustCompile(`^v(\d{4})(\d\d)(\d\d)(\w*)$`)
)

// apiVersion returns the version of the cloud's API that a resource or function calls, or "" if that is not stated.
func apiVersion(m catalog.Member) string {
	decl := m.Declared()
	if date := datedModule.FindStringSubmatch(decl.Module.Name); date != nil {
		version := date[1] + "-" + date[2] + "-" + date[3]
		if date[4] != "" {
			version += "-" + date[4]
		}
		return version
	}
	if text := decl.Doc.Text(); strings.Contains(text, "API version") || strings.Contains(text, "API Version") {
		if stated := statedVersion.FindStringSubmatch(text); stated != nil {
			return stated[1]
		}
	}
	return ""
}

func (d *Diff) compareAPIVersions(m match) {
	before := apiVersion(m.before)
	if before == "" {
		return
	}
	after := apiVersion(m.after)
	if after == "" || after == before {
		return
	}
	v := verdict{kind: APIChanged, what: "calls version " + after + " of the API instead of " + before, advice: "Look for changes to it in the preview."}
	if d.apiChanges[m.before] = v; !isOutputForm(m.before) {
		d.changes = append(d.changes, v.change(catalog.QualifiedName(m.before)))
	}
}

// scanAPIVersions reports the first call in each file of what has a new version of its API.
func (s *scan) scanAPIVersions(descents []*rules.Inputs) {
	first := map[mention]int{}
	for _, in := range descents {
		for _, c := range in.Calls {
			v, changed := s.apiChanges[c.Member]
			if !changed {
				continue
			}
			file := mention{member: c.Member, path: c.Site.At.Path}
			if i, known := first[file]; !known {
				first[file] = len(s.impacts)
				s.report(c.Site.At, v.effect(catalog.QualifiedName(c.Member)))
			} else if c.Site.At.Span.Start < s.impacts[i].At.Span.Start {
				s.impacts[i].At = c.Site.At
			}
		}
	}
}
