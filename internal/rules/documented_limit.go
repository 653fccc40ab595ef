package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/constraints"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// documentedLimits finds a number, a text or an automatic name outside what its documentation allows.
func documentedLimits(p *Pass) {
	for _, s := range p.Slots {
		v := s.Value
		if v.Secret || s.Depth > 0 || s.Call.MayOnlyRead || !v.Known && len(v.Parts) == 0 || v.Kind != model.Number && v.Kind != model.String {
			continue
		}
		limits, fault := s.limits(), ""
		if n, err := strconv.ParseFloat(v.Text, 64); err == nil && v.Kind == model.Number && limits.Range != nil && !limits.Range.Allows(n) {
			fault = "must be " + limits.Range.String()
		}
		// A path names a resource where its bare name would do as well.
		if limits.Format != nil && v.Kind == model.String && !strings.Contains(v.Pattern(), "/") && !isInTables(s.Call, s.Entry.Path()) &&
			!hasFittingVariant(v, s.Cases(), func(v *model.Value) bool { return limits.Format.Fault(textOf(v)) == "" }) {
			fault = limits.Format.Fault(textOf(v))
		}
		if fault != "" && !p.isReported(s.At, v.At) {
			alike := func(other *Slot) bool { return other.Value.Pattern() == v.Pattern() && other.Value.Text == v.Text }
			p.ReportValue(s, alike, "By its documentation, the value of %q %s.", s.Entry.Key, fault)
		}
	}
	for _, c := range p.Calls {
		if inputs := c.Inputs(); c.Resource != nil && len(inputs) == 1 && !c.MayOnlyRead && !c.Transformed && !c.strict && !p.ownAutonaming() {
			checkDerivedName(p, c, inputs[0])
		}
	}
}

// limits returns what the documentation allows in s. The result is never nil.
func (s *Slot) limits() *constraints.Limits {
	if e := s.Entry; e != nil && e.Property() != nil {
		if set := e.Owner.constraints(); set != nil {
			return set.Limits(e.Property())
		}
	}
	return &constraints.Limits{}
}

// isInTables reports whether package knowledge has the spelling of an input, from a better source than prose.
func isInTables(c *Call, path string) bool {
	if c.Resource == nil {
		return false
	}
	facts := knowledge.About(c.Resource.Type)
	return facts != nil && slices.ContainsFunc(slices.Concat(facts.Names, facts.Formats), func(at knowledge.At[*knowledge.Spelling]) bool {
		return slices.ContainsFunc(at.Paths, func(p knowledge.Path) bool { return p.String() == path })
	})
}

// checkDerivedName checks the name of a resource in the program against the input that a provider makes from
// it. Providers differ in what they add and in whether they lower capitals, so it reports only what is wrong
// either way.
func checkDerivedName(p *Pass, c *Call, inputs *Object) {
	input, set := nameInput(c.Resource.Type), inputs.constraints()
	if input == nil || set == nil || set.Limits(input).Format == nil || !inputs.lacks(input.Name, input.Name+"_prefix") || isInTables(c, input.Name) {
		return
	}
	for _, name := range c.Resource.Name.Cases() {
		if name.Kind != model.String || name.Secret || name.Output {
			continue
		}
		written := append(textOf(name), "")
		format := set.Limits(input).Format
		if hasFittingVariant(name, c.Resource.Name.Cases(), func(v *model.Value) bool { return format.Fault(append(textOf(v), "")) == "" }) {
			continue
		}
		at, fault := cmp.Or(name.At, c.Site.At), format.Fault(lowered(written))
		switch length := utf8.RuneCountInString(strings.Join(written, "")); {
		case format.Max > 0 && length+suffixLength(c.Resource.Type) > format.Max && length <= format.Max:
			fault = fmt.Sprintf("may have %d characters, and the provider is likely to add %d to these %d", format.Max, suffixLength(c.Resource.Type), length)
		case format.Fault(written) == "":
			continue
		}
		if fault != "" && !p.isReported(at) {
			p.Report(at, "Without %q, the provider makes it from this name. By its documentation, that %s.", input.Name, fault)
		}
	}
}

// suffixLength guesses how much is added to an automatic name. A resource that is named within several
// others need not be unique beyond them, and may get nothing.
func suffixLength(r *catalog.Resource) int {
	owners := 0
	for _, p := range catalog.RequiredOf(r.Inputs) {
		if strings.HasSuffix(p.Name, "_name") {
			owners++
		}
	}
	if owners > 1 {
		return 0
	}
	return knowledge.UsualSuffix(catalog.PackageOf(r))
}

// nameInput returns the optional input that names a resource, or nil: "name", or else one such as
// "account_name" for a StorageAccount.
func nameInput(r *catalog.Resource) *catalog.Property {
	if r.Inputs == nil || r.Component || r.Provider {
		return nil
	}
	var found *catalog.Property
	for _, p := range r.Inputs.Properties {
		if stem, ok := strings.CutSuffix(p.Name, "_name"); ok && strings.HasSuffix(suggest.Fold(r.Name), suggest.Fold(stem)) {
			found = p
		}
	}
	if found = cmp.Or(r.Inputs.ByName("name"), found); found == nil || found.Required {
		return nil
	}
	return found
}
