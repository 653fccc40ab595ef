package rules

import (
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Result is what the rules find in one program. It is safe for concurrent use.
type Result struct {
	findings map[string][]*Finding // by path
	allowed  map[findingKey]bool
	fitting  func() map[place]bool // seldom needed, and so not kept from the descent
}

// place is a Location as the key of a map.
type place struct {
	path string
	span text.Span
}

func placeOf(at model.Location) place { return place{at.Path, at.Span} }

type findingKey struct {
	rule string
	at   place
}

// Check runs every rule on program.
func Check(program *model.Program, o Options) *Result {
	result := &Result{
		findings: map[string][]*Finding{},
		allowed:  map[findingKey]bool{},
		fitting:  sync.OnceValue(func() map[place]bool { return Descend(program, o).fitting() }),
	}
	p := &Pass{Inputs: Descend(program, o), result: result}
	p.ownAutonaming = sync.OnceValue(func() bool { return setsAutonaming(o.Files, program.Entry) })
	for _, rule := range All {
		isMoot := program.Test && slices.Contains(aboutDeployments, rule.Name) || program.WireNames && slices.Contains(aboutSDKs, rule.Name)
		if rule.check != nil && !isMoot {
			p.rule = rule
			rule.check(p)
		}
	}
	if program.WireNames {
		p.reword()
	}
	return result
}

// In returns the findings in the file at path, given the results of the programs that contain it.
// A rule has one finding at a place, however many programs and calls lead there.
func In(path string, results []*Result) []Finding {
	var found []Finding
	index := map[findingKey]int{}
	for _, result := range results {
		for _, f := range result.findings[path] {
			key := findingKey{f.Rule, placeOf(f.At)}
			if slices.ContainsFunc(results, func(r *Result) bool { return r.allowed[key] || r.fitsAny(f.unless) }) {
				continue
			}
			if i, repeated := index[key]; repeated {
				found[i].merge(f)
			} else {
				index[key] = len(found)
				found = append(found, *f)
			}
		}
	}
	return found
}

func (r *Result) fitsAny(places []place) bool {
	return slices.ContainsFunc(places, func(at place) bool { return r.fitting()[at] })
}

// maxRelated is how many related locations the repeats of a finding add up to.
const maxRelated = 8

// merge takes in a repeat of f. It changes no slice of f, which a Result shares.
func (f *Finding) merge(repeat *Finding) {
	for _, related := range repeat.Related {
		if len(f.Related) < maxRelated && !slices.Contains(f.Related, related) {
			f.Related = append(slices.Clip(f.Related), related)
		}
	}
	if len(f.Fixes) > 0 && f.Fixes[0].Safe && (len(repeat.Fixes) == 0 || !repeat.Fixes[0].Safe) {
		f.Fixes = slices.Clone(f.Fixes)
		f.Fixes[0].Safe = false
	}
}
