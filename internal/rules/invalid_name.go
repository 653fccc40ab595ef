package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// invalidNames finds a name or a label that the cloud does not allow, be it given or automatic.
func invalidNames(p *Pass) {
	k := p.known()
	for _, r := range k.list {
		for _, at := range r.Names {
			for _, e := range k.values(r.inputs, at.Paths...) {
				checkSpelling(p, e, at.Entry, true)
			}
			if p.isAutonamed(r, at) {
				for _, name := range r.Resource.Name.Cases() {
					checkAutomaticName(p, r, name, at)
				}
			}
		}
	}
}

// checkSpelling checks the text at e, or the keys of the map there. Only a name is shown, since other text may be a secret.
func checkSpelling(p *Pass, e pathEnd, s *knowledge.Spelling, isName bool) {
	if s.Keys {
		for _, f := range e.Value.Fields {
			if fault := s.Fault(knowledge.Text{f.Key}); fault != "" && !isNull(f.Value) {
				conclude(p.reportField(e, f, "The key %q in %q %s.", f.Key, e.key(), fault), &s.Entry)
			}
		}
		return
	}
	switch fault := s.Fault(textOf(e.Value)); {
	case fault == "" || e.Value.Secret:
	case hasFittingVariant(e.Value, e.Cases(), func(v *model.Value) bool { return s.Fault(textOf(v)) == "" }):
	case isName:
		conclude(p.reportEnd(e, "%q in %q %s.", e.Value.Pattern(), e.key(), fault), &s.Entry)
	default:
		conclude(p.reportEnd(e, "The value of %q %s.", e.key(), fault), &s.Entry)
	}
}

// hasFittingVariant reports whether one of cases fits, while v is put together or is made by the same expression.
// Then the fault lies in a part, such as an empty default, that the program's stacks may never give it.
func hasFittingVariant(v *model.Value, cases []*model.Value, fits func(*model.Value) bool) bool {
	return slices.ContainsFunc(cases, func(other *model.Value) bool { return other != v && (other.At == v.At || !v.Known) && fits(other) })
}

// textOf returns what is known of the text of v. Of a value that is no string, that is nothing.
func textOf(v *model.Value) knowledge.Text {
	if text, known := v.Constant(); known {
		return knowledge.Text{text}
	}
	if v.Kind != model.String || len(v.Parts) == 0 {
		return knowledge.Text{"", ""}
	}
	pieces := knowledge.Text{""}
	for _, part := range v.Parts {
		if part.Known {
			pieces[len(pieces)-1] += part.Text
		} else {
			pieces = append(pieces, "")
		}
	}
	return pieces
}

// isAutonamed reports whether the provider fills an input of r from its name, in the way that the entry says.
func (p *Pass) isAutonamed(r *knownResource, at knowledge.At[*knowledge.Spelling]) bool {
	automatic := at.Entry.Automatic
	if automatic == nil || p.ownAutonaming() || !r.isDeployed() || r.mayHaveOption("import_", func(*model.Value) bool { return true }) {
		return false
	}
	k := p.known()
	name := k.one(r.inputs, at.Paths[0])
	return name.presence == absent && !name.leftToSDK && !slices.ContainsFunc(automatic.Unless, func(input knowledge.Paths) bool {
		return k.one(r.inputs, input...).presence != absent
	})
}

// randomCharacters stands for the random end of an automatic name.
const randomCharacters = "1a2b3c4d5e6f"

func checkAutomaticName(p *Pass, r *knownResource, name *model.Value, at knowledge.At[*knowledge.Spelling]) {
	if name.Kind != model.String || name.Secret || name.Output || name.Known && name.Text == "" {
		return
	}
	automatic := at.Entry.Automatic
	suffix, shown := automatic.Separator+randomCharacters[:automatic.Random], name.Pattern()
	if automatic.Lower {
		shown = strings.ToLower(shown)
	}
	faultOf := func(name *model.Value, lower bool) string {
		text := textOf(name)
		text[len(text)-1] += suffix
		if lower {
			text = lowered(text)
		}
		return at.Entry.Fault(text)
	}
	if hasFittingVariant(name, r.Resource.Name.Cases(), func(v *model.Value) bool { return faultOf(v, automatic.Lower) == "" }) {
		return
	}
	report := func(format string, args ...any) *Finding {
		return p.report(cmp.Or(name.At, r.Site.At), r.Call, arrival{}, format, args)
	}
	if fault := faultOf(name, automatic.Lower); fault != "" {
		f := conclude(report("The automatic name of this %s, such as %q, %s.", r.Name(), shown+suffix, fault), &at.Entry.Entry)
		f.Message += " Change the resource's name, or set " + quoted(at.Paths[0].String()) + "."
	} else if automatic.Mention && faultOf(name, false) != "" {
		f := report("The name of a %s can have no capitals. Recent providers lower them, as in %q, and older ones fail.", r.Name(), shown+suffix)
		f.Severity = finding.Information
	}
}

func lowered(text knowledge.Text) knowledge.Text {
	lower := make(knowledge.Text, len(text))
	for i, piece := range text {
		lower[i] = strings.ToLower(piece)
	}
	return lower
}
