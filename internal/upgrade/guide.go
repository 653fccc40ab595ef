package upgrade

import (
	"bytes"
	"embed"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// guides has what the providers' upgrade guides say and their types do not show, in PROVIDER/MAJOR.yaml.
//
//go:embed guides
var guides embed.FS

// guide is the steps of the major versions that an upgrade enters. Their keys are an old resource or function without
// the provider's name, and one of its own properties.
type guide struct {
	Source     string
	Properties map[string]*step
	Defaults   map[string]struct{ Was, Now string } // as Python literals
}

// step is what to do with a property that is removed or deprecated.
type step struct {
	// To is its new name, or "object.name" for a place in another input.
	To string
	// Values has, for a constant, the properties and the texts that take its place.
	Values map[string]map[string]string
	// Advice is the instruction for an input, or with Output for an output.
	Advice string
	Output bool
}

func guideFor(before, after *catalog.Package) *guide {
	all := &guide{Properties: map[string]*step{}, Defaults: map[string]struct{ Was, Now string }{}}
	files, _ := guides.ReadDir("guides/" + after.Name) // most providers have none
	from, knowsFrom := majorOf(before)
	to, knowsTo := majorOf(after)
	for _, file := range files {
		major, _ := strconv.Atoi(strings.TrimSuffix(file.Name(), ".yaml"))
		if knowsFrom && from > major || knowsTo && to < major {
			continue
		}
		one := readGuide("guides/" + after.Name + "/" + file.Name())
		// A step applies only where the types show the change; a default has no such evidence.
		if maps.Copy(all.Properties, one.Properties); knowsFrom && knowsTo && from < major {
			maps.Copy(all.Defaults, one.Defaults)
		}
	}
	return all
}

func readGuide(path string) (g guide) {
	text, err := guides.ReadFile(path)
	if err == nil {
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		err = decoder.Decode(&g)
	}
	if err != nil {
		panic(fmt.Errorf("%s: %w", path, err)) // the guides are part of the binary, and a test reads them all
	}
	return g
}

func majorOf(p *catalog.Package) (major int, known bool) {
	first, _, _ := strings.Cut(strings.TrimPrefix(p.Version, "v"), ".")
	major, err := strconv.Atoi(first)
	return major, err == nil
}

// RegistryPage returns the address of the provider's page, which leads to its upgrade guide, if the upgrade crosses a
// major version. Otherwise it returns "".
func (d *Diff) RegistryPage() string {
	from, knowsFrom := majorOf(d.Old)
	if to, knowsTo := majorOf(d.New); !knowsFrom || !knowsTo || from == to {
		return ""
	}
	return "https://www.pulumi.com/registry/packages/" + url.QueryEscape(d.New.Name) + "/"
}

// guideKey returns how a guide names a property of p, or "" if p is nested.
func guideKey(p *pair, name string) string {
	if p.parent != nil || p.match.before == nil {
		return ""
	}
	return strings.TrimPrefix(p.match.before.Declared().Module.Path+"."+plainName(p.match.before)+"."+name, ".")
}

// stepFor may return nil.
func (g *guide) stepFor(p *pair, before *catalog.Property) *step {
	return g.Properties[guideKey(p, before.Name)]
}

// target returns the property of p that s renames to, or nil. s may be nil.
func (s *step) target(p *pair) *catalog.Property {
	if s == nil {
		return nil
	}
	return p.after.ByName(s.To)
}

// addGuidedDefaults records the changes to defaults that the provider applies, and the SDK does not.
func (d *Diff) addGuidedDefaults(p *pair) {
	if len(d.guide.Defaults) == 0 || p.parent != nil || p.before.Role != catalog.ResourceInputs {
		return
	}
	for _, before := range p.before.Properties {
		change, changed := d.guide.Defaults[guideKey(p, before.Name)]
		isKnown := func(other *delta) bool { return other.before == before && other.kind == DefaultChanged }
		if after := p.after.ByWire(before.Wire); changed && after != nil && !slices.ContainsFunc(p.deltas, isKnown) {
			v := changedDefault(change.Was, change.Now)
			v.breaking, v.what = false, v.what+", by the provider's upgrade guide"
			p.deltas = append(p.deltas, &delta{verdict: v, before: before, after: after})
		}
	}
}
