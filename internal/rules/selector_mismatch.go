package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// selectorMismatches finds a selector that does not match the labels of its own template, or of anything in the program.
func selectorMismatches(p *Pass) {
	for _, r := range p.known().list {
		if r.isDeployed() {
			eachSubject(p, r, r.Selectors, checkSelector)
		}
	}
}

func checkSelector(p *Pass, subject pathEnd, s *knowledge.Selector) {
	k := p.known()
	selector := k.one(subject, s.Selector...)
	if selector.presence != present || selector.Value.Kind != model.Object {
		return
	}
	if s.Labels == nil {
		checkSelectsAny(p, selector, s)
		return
	}
	labels := k.one(subject, s.Labels...)
	if wanted := unmatchedLabel(selector, labels); wanted != nil && !labels.leftToSDK {
		f := p.reportField(selector, wanted, "The selector wants the label %q to be %q, which it is not in the template.", wanted.Key, wanted.Value.Pattern())
		conclude(f, &s.Entry).Relate(labels.near, "The template's labels are here.")
	}
}

// checkSelectsAny gives information only, since another program may make what is selected.
func checkSelectsAny(p *Pass, selector pathEnd, s *knowledge.Selector) {
	var nearest *pathEnd
	for _, r := range p.known().list {
		for _, labels := range p.known().follow(r.inputs, s.Among.In(r.Type)...) {
			wanted := unmatchedLabel(selector, labels)
			if wanted == nil {
				return
			}
			if nearest == nil || labels.presence == present && labels.Value.Field(wanted.Key) != nil {
				nearest = &labels
			}
		}
	}
	if nearest != nil && !p.Program.Partial && !p.hasAny(&s.Unless) {
		f := p.reportEnd(selector, "The selector matches the labels of nothing that this program makes.")
		f.Severity = finding.Information
		f.Relate(nearest.near, "These labels do not match.")
	}
}

// unmatchedLabel returns an entry of selector that labels certainly lack, or nil.
func unmatchedLabel(selector, labels pathEnd) *model.Field {
	if labels.presence == undecided || labels.presence == present && labels.Value.Kind != model.Object {
		return nil
	}
	i := slices.IndexFunc(selector.Value.Fields, func(wanted *model.Field) bool {
		if !wanted.Certain || wanted.Value.Kind != model.String || wanted.Value.Secret {
			return false
		}
		if labels.presence == absent {
			return true
		}
		label := labels.Value.Field(wanted.Key)
		return !labels.Value.Open && (label == nil || label.Value.Known && wanted.Value.Known && label.Value.Text != wanted.Value.Text)
	})
	if i < 0 {
		return nil
	}
	return selector.Value.Fields[i]
}
