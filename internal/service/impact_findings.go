package service

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/impact"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// ImpactFinding is one cause, with all the stacks that it hits.
type ImpactFinding struct {
	finding.Finding
	// File is of the present state, unless it is gone.
	File *workspace.File
	// Was is the place in the old version, for something that is gone. Span is then where that was.
	Was  *OldPlace
	Hits []Hit
	// Alias is the edits that add the alias which a resource lacks, or nil. NoAlias then may say why.
	Alias   *Change
	NoAlias string

	causes []cause
}

// OldPlace is a range in a file of the old version.
type OldPlace struct {
	File *workspace.File
	Span text.Span
}

// Hit is a program that a finding is about, with those of its stacks that it is about.
type Hit struct {
	*ProgramImpact
	Stacks []string
}

// cause is a change in one stack.
type cause struct {
	*update
	*impact.Change
}

// Uncompared is the resources of one call in the old version whose fate is not known.
type Uncompared struct {
	OldPlace
	Resource, Reason string
	Count            int // over all stacks
}

// causeKey is the same for the changes that have one cause.
type causeKey struct {
	rule           string
	at, registered spanIn
}

type spanIn struct {
	path string
	span text.Span
}

func keyOfPlace(at model.Location) spanIn { return spanIn{at.Path, at.Span} }

// collect makes one finding of the changes that have one cause, in whichever stack and program.
func (c *comparer) collect() {
	byKey, uncompared := map[causeKey]*ImpactFinding{}, map[spanIn]*Uncompared{}
	for _, u := range c.updates {
		if u.err != nil {
			u.report.Status = "failed"
			c.Problems = append(c.Problems, ProgramProblem{Path: u.report.Path, Message: fmt.Sprintf("not compared: %v", u.err), Fatal: true})
			continue
		}
		u.report.Compared += u.Compared
		u.report.Uncompared += len(u.Uncompared)
		for _, doubt := range u.Uncompared {
			at := cmp.Or(doubt.Old.Made, doubt.Old.At)
			if f, err := c.before.File(at.Path); err == nil && uncompared[keyOfPlace(at)] == nil {
				uncompared[keyOfPlace(at)] = &Uncompared{OldPlace{f, at.Span}, impact.Describe(doubt.Old), doubt.Reason, 1}
				c.Uncompared = append(c.Uncompared, uncompared[keyOfPlace(at)])
			} else if err == nil {
				uncompared[keyOfPlace(at)].Count++
			}
		}
		for _, change := range c.changesOf(u) {
			key, at := causeKey{rule: change.Rule}, change.At
			if change.Rule == impact.Deleted && at.Path == "" {
				at = c.history.removal(waysTo(change.Old)...)
			} else if change.Rule == impact.Recreated && change.New != nil {
				key.registered = keyOfPlace(change.New.At)
			}
			if key.at = keyOfPlace(at); byKey[key] == nil {
				byKey[key] = c.addFinding(change.Rule, at, change.Rule == impact.Deleted)
			}
			byKey[key].causes = append(byKey[key].causes, cause{u, change})
		}
	}
}

// changesOf returns the changes of an update, with those to its project as a whole.
func (c *comparer) changesOf(u *update) []*impact.Change {
	switch u.report.Status {
	case "gone":
		return []*impact.Change{{
			Rule: impact.Deleted, Severity: finding.Warning, At: nameOf(u.old),
			Message: "The program is gone. What its stacks have deployed is left with no program, until \"pulumi destroy\" deletes it.",
		}}
	case "renamed":
		if !u.KeepsProject {
			return append(slices.Clip(u.Changes), &impact.Change{
				Rule: impact.Recreated, Severity: finding.Error, At: nameOf(u.new),
				Message: fmt.Sprintf("The project %q is renamed to %q. Its name is in every URN, so all its resources are created again, "+
					"unless each stack is first moved with \"pulumi stack rename\".", u.old.Name, u.new.Name),
			})
		}
	}
	return u.Changes
}

// nameOf returns where a program has its name, or else its start.
func nameOf(d *deployable) model.Location {
	at := model.Location{Path: d.place()}
	if name := yaml.Parse(textIn(d.snapshot, d.File)).Root.Get("name"); name != nil {
		at.Span = name.Span
	}
	return at
}

// waysTo returns the places whose removal can be why r is no longer made, the nearest first.
func waysTo(r *model.Resource) []model.Location {
	places := []model.Location{cmp.Or(r.Made, r.At)}
	for _, caller := range slices.Backward(r.Callers) {
		places = append(places, caller)
	}
	if r.Name != nil {
		places = append(places, r.Name.At)
	}
	return places
}

// addFinding starts a finding at a place of the present version, or with isOld of the old one.
func (c *comparer) addFinding(rule string, at model.Location, isOld bool) *ImpactFinding {
	f := &ImpactFinding{Finding: finding.Finding{Rule: rule, Span: spell.Range(at, true)}}
	if f.File, _ = c.now.File(at.Path); isOld {
		var gone bool
		old, _ := c.before.File(at.Path)
		if f.File, f.Span, gone = c.history.present(at); gone {
			f.Was = &OldPlace{old, at.Span}
		}
	}
	c.Findings = append(c.Findings, f)
	return f
}

// finishFindings words the findings, drops those that are silenced, and sorts the rest.
func (c *comparer) finishFindings() {
	c.Findings = slices.DeleteFunc(c.Findings, func(f *ImpactFinding) bool {
		return slices.Contains(c.options.Ignore, f.Rule) || f.File.Ignores(f.Span.Start, f.Rule)
	})
	for _, f := range c.Findings {
		c.word(f)
	}
	slices.SortStableFunc(c.Findings, func(a, b *ImpactFinding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Span.Start, b.Span.Start))
	})
}

func (c *comparer) word(f *ImpactFinding) {
	worst := slices.MinFunc(f.causes, func(a, b cause) int { return cmp.Compare(a.Severity, b.Severity) })
	f.Severity, f.Message = worst.Severity, worst.Message
	var others []string
	for _, one := range f.causes {
		i := slices.IndexFunc(f.Hits, func(h Hit) bool { return h.ProgramImpact == one.report })
		if i < 0 {
			i, f.Hits = len(f.Hits), append(f.Hits, Hit{one.report, []string{}})
		}
		if one.stack != "" && !slices.Contains(f.Hits[i].Stacks, one.stack) {
			f.Hits[i].Stacks = append(f.Hits[i].Stacks, one.stack)
		}
		if one.update == worst.update && one.Change != worst.Change && one.Old != nil {
			others = append(others, impact.Describe(one.Old))
		}
		c.relate(f, one)
	}
	if others != nil {
		f.Message += " The same goes for " + listed(others) + "."
	}
	f.Message += c.whereabouts(f)
}

// maxListed is how many names a message lists, and maxRelated how many places a finding has.
const (
	maxListed  = 5
	maxRelated = 50
)

func listed(names []string) string {
	if len(names) > maxListed {
		names = append(slices.Clone(names[:maxListed-1]), fmt.Sprintf("%d more", len(names)-maxListed+1))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

// whereabouts names the programs and the stacks, as far as there is a choice.
func (c *comparer) whereabouts(f *ImpactFinding) string {
	hits := f.Hits
	if len(c.pairs) == 1 || f.Rule == impact.ExportRemoved && len(hits) == 1 {
		if len(hits[0].Stacks) == 0 {
			return ""
		}
		return " It hits " + stacksPhrase(hits[0].Stacks) + "."
	}
	var names []string
	for _, h := range hits {
		name := cmp.Or(h.Name, filepath.Base(filepath.Dir(h.Path)))
		if len(h.Stacks) > 0 {
			name += " (" + stacksPhrase(h.Stacks) + ")"
		}
		names = append(names, name)
	}
	if len(hits) == 1 {
		return " It hits the program " + names[0] + "."
	}
	return fmt.Sprintf(" It hits %d programs: %s.", len(hits), listed(names))
}

func stacksPhrase(names []string) string {
	if len(names) == 1 {
		return "stack " + names[0]
	}
	return "stacks " + listed(names)
}

// relate adds the call that makes a resource, and the one in its program that leads there.
func (c *comparer) relate(f *ImpactFinding, one cause) {
	r := cmp.Or(one.New, one.Old)
	if r == nil {
		return
	}
	add := func(at model.Location, message string) {
		if one.New == nil {
			file, span, gone := c.history.present(at)
			if gone || file == nil {
				return
			}
			at.Span = span
		}
		f.addRelated(c.now, at, message)
	}
	add(cmp.Or(r.Made, r.At), "The resource is made here.")
	if len(r.Callers) > 0 {
		add(r.Callers[0], fmt.Sprintf("The program %s gets there from here.", cmp.Or(one.report.Name, filepath.Base(one.either().Dir))))
	}
}

// addRelated leaves out a place that f has already, or that is on its own line.
func (f *ImpactFinding) addRelated(now *workspace.Snapshot, at model.Location, message string) {
	isOwn := at.Path == f.File.Path && at.Span.Start <= len(f.File.Text) && text.LineEnd(f.File.Text, at.Span.Start) == text.LineEnd(f.File.Text, f.Span.Start)
	if _, err := now.File(at.Path); err != nil || isOwn || len(f.Related) == maxRelated {
		return
	}
	if !slices.ContainsFunc(f.Related, func(r finding.Related) bool { return r.Path == at.Path && r.Span == at.Span }) {
		f.Related = append(f.Related, finding.Related{Path: at.Path, Span: at.Span, Message: message})
	}
}
