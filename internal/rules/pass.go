package rules

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Pass is the run of one rule over one program. Its methods that report never return nil, so a rule
// can add to a finding without asking whether it was kept.
type Pass struct {
	*Inputs
	rule   Rule
	result *Result

	slotsAt map[place][]*Slot // by the expression that gives them; made on first use

	knownResources *knownResources // see known
	ownAutonaming  func() bool     // see setsAutonaming
}

// Report adds a finding at a place.
func (p *Pass) Report(at model.Location, format string, args ...any) *Finding {
	f := &Finding{At: at, Rule: p.rule.Name, Severity: p.rule.Severity, Message: fmt.Sprintf(format, args...)}
	if at.Path != "" {
		p.result.findings[at.Path] = append(p.result.findings[at.Path], f)
	}
	return f
}

// Allow withdraws the rule's findings at a place, in every program. It serves a value that many
// resources share, and that need suit only one of them.
func (p *Pass) Allow(at model.Location) {
	p.result.allowed[findingKey{p.rule.Name, placeOf(at)}] = true
}

// ReportKey adds a finding at the key of e.
func (p *Pass) ReportKey(e *Entry, format string, args ...any) *Finding {
	return p.report(e.KeyAt, e.Owner.Call, e.arrival, format, args)
}

// ReportObject adds a finding about o as a whole, at the callee or the bracket that opens it.
func (p *Pass) ReportObject(o *Object, format string, args ...any) *Finding {
	f := p.report(o.Location(), o.Call, o.arrival, format, args)
	f.Head = true
	return f
}

// ReportValue adds a finding about the value in s. That is at the expression which passes it, if all
// the values that come that way are wrong alike, and else where the value is written.
func (p *Pass) ReportValue(s *Slot, alike func(other *Slot) bool, format string, args ...any) *Finding {
	use, origin := s.At, s.Value.At
	switch {
	case use.Path == "" || s.Alternative && s.IsLiteral():
		return p.report(origin, s.Call, s.arrival, format, args)
	case origin.Path == "" || s.IsLiteral():
		return p.report(use, s.Call, s.arrival, format, args)
	}
	handedIn := s.Call.Site != nil && len(s.Call.Site.Callers) > 0 && origin.Path != use.Path
	if handedIn || !lists.All(p.passedAt(use), alike) {
		return p.report(origin, s.Call, s.arrival, format, args)
	}
	f := p.report(use, s.Call, s.arrival, format, args)
	f.Relate(origin, "The value is made here.")
	return f
}

// passedAt returns the slots that one expression fills, but for those that get a null.
func (p *Pass) passedAt(at model.Location) []*Slot {
	if p.slotsAt == nil {
		p.slotsAt = map[place][]*Slot{}
		for _, s := range p.Slots {
			if s.Value.Kind != model.Null {
				p.slotsAt[placeOf(s.At)] = append(p.slotsAt[placeOf(s.At)], s)
			}
		}
	}
	return p.slotsAt[placeOf(at)]
}

func (p *Pass) report(at model.Location, call *Call, a arrival, format string, args []any) *Finding {
	if a.muted {
		return &Finding{}
	}
	f := p.Report(at, format, args...)
	f.unless = slices.Clip(a.unless)
	if call.Site != nil && !covers(call.extent, at) {
		f.Relate(call.Site.At, "It is passed to "+call.Name()+" here.")
	}
	return f
}

// covers reports whether inner is a place within outer.
func covers(outer, inner model.Location) bool {
	return inner.Path != "" && outer.Span.Covers(inner.Span) && outer.Path == inner.Path
}

// isReported reports whether a rule that ran earlier has an error or a warning at one of the places. Rules with
// less sure sources come later, and add nothing there.
func (p *Pass) isReported(places ...model.Location) bool {
	return slices.ContainsFunc(places, func(at model.Location) bool {
		return slices.ContainsFunc(p.result.findings[at.Path], func(f *Finding) bool {
			return f.At.Span == at.Span && f.Rule != p.rule.Name && f.Severity <= finding.Warning
		})
	})
}
