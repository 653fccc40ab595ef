package upgrade

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// pathChange is what becomes of a property path for one resource.
type pathChange struct {
	effect  Effect // the first on its way; zero if the path stays
	to      string // "" if the property is gone
	certain bool
}

// scanPaths finds the paths in options such as ignore_changes that no longer match. Options are often shared, so a path
// is fixed only if all its resources want the same.
func (s *scan) scanPaths(programs []*model.Program) {
	var paths []*model.Value
	changes := map[mention][]pathChange{}
	for _, program := range programs {
		for _, r := range program.Resources {
			for _, option := range rules.PathOptions {
				for _, v := range rules.OptionItems(r, option) {
					path, known := v.Constant()
					if at := mentionOf(nil, v.At); known && r.Type != nil && at.path != "" {
						if changes[at] = append(changes[at], s.followPath(path, r.Type)); len(changes[at]) == 1 {
							paths = append(paths, v)
						}
					}
				}
			}
		}
	}
	for _, v := range paths {
		s.reportPath(v, changes[mentionOf(nil, v.At)])
	}
}

func (s *scan) reportPath(v *model.Value, changes []pathChange) {
	i := slices.IndexFunc(changes, func(c pathChange) bool { return c.effect.Kind != "" })
	if i < 0 {
		return
	}
	change, e := changes[i], changes[i].effect
	agreed := lists.All(changes, func(c pathChange) bool { return c.to == change.to })
	switch {
	case change.to == "":
		e.Breaking, e.Advice = e.Move != nil, "This path matches nothing there; name what takes its place, if anything does."
		e.statement, _, _ = strings.Cut(e.statement, " The provider says")
	case agreed:
		e.Advice = "Write the path as " + quoted(change.to) + "."
	default:
		e.Advice = "Add the path " + quoted(change.to) + ", since other resources share this one."
	}
	if impact := s.report(v.At, e); agreed && change.to != "" {
		impact.offer("Change to "+quoted(change.to), change.certain, rules.ReplaceString{At: v.At, Text: change.to})
	}
}

// followPath follows a path through the inputs of a resource, or else through its outputs.
func (s *scan) followPath(path string, r *catalog.Resource) pathChange {
	steps := rules.PathSteps(path)
	for _, o := range []*catalog.Object{r.Inputs, r.Outputs} {
		if o != nil && len(steps) > 0 && o.ByKey(steps[0]) != nil && len(s.pairsOf[o]) == 1 {
			w := &pathWriter{rest: path, steps: steps, change: pathChange{certain: true}}
			if s.walk(w, s.pairsOf[o][0]) {
				w.change.to = w.written + w.rest
			}
			if w.change.to == path {
				w.change.effect = Effect{}
			}
			return w.change
		}
	}
	return pathChange{to: path}
}

// pathWriter rewrites a path step by step, and keeps the way that it is spelled.
type pathWriter struct {
	written, rest string
	steps         []string // of rest
	change        pathChange
}

// take moves past the next step, and returns the text before and after it.
func (w *pathWriter) take() (lead, tail string) {
	lead, w.rest, _ = strings.Cut(w.rest, w.steps[0])
	end := len(w.rest) - len(strings.TrimLeft(w.rest, `"]`))
	tail, w.rest, w.steps = w.rest[:end], w.rest[end:], w.steps[1:]
	return lead, tail
}

func (w *pathWriter) write(step string) {
	lead, tail := w.take()
	w.written += lead + step + tail
}

// walk rewrites the steps that lie in p, and reports whether they still name something.
func (s *scan) walk(w *pathWriter, p *pair) bool {
	before := p.before.ByKey(w.steps[0])
	if before == nil || strings.Contains(w.rest, `\`) {
		return true
	}
	name, reshape := w.steps[0], SameShape
	for _, d := range p.deltas {
		if d.before != before || d.after != nil && d.to == "" && d.reshape == SameShape {
			continue
		}
		if w.change.effect.Kind == "" || d.after == nil {
			w.change.effect = p.effect(d)
		}
		if d.after == nil {
			return s.nestPath(w, p, d)
		}
		if name, reshape = d.after.Wire, d.reshape; w.steps[0] != before.Wire {
			name = d.after.Name
		}
		w.change.certain = w.change.certain && (d.certain || reshape != SameShape)
	}
	w.write(name)
	t := before.Type
	if len(w.steps) > 0 && reshape == ToList {
		w.written += "[0]"
	} else if len(w.steps) > 0 && reshape == ToSingle && strings.Trim(w.steps[0], "0*") == "" {
		w.take()
		t = t.Elem
	}
	for ; t.Elem != nil && len(w.steps) > 0; t = t.Elem {
		w.write(w.steps[0])
	}
	if links := p.links[before]; len(w.steps) > 0 && len(links) == 1 && links[0][0] == catalog.Member(t.Object()) {
		return s.walk(w, s.pairs[[2]*catalog.Object{t.Object(), links[0][1].(*catalog.Object)}])
	}
	return true
}

// nestPath rewrites the step for a removed property, if a guide has a place for it inside another.
func (s *scan) nestPath(w *pathWriter, p *pair, removal *delta) bool {
	if removal.step == nil {
		return false
	}
	first, second, _ := strings.Cut(removal.step.To, ".")
	outer := p.after.ByName(first)
	if outer == nil || outer.Type.Object() == nil || outer.Type.Object().ByName(second) == nil || w.rest != w.steps[0] {
		return false
	}
	w.write(outer.Wire + "." + outer.Type.Object().ByName(second).Wire)
	return true
}
