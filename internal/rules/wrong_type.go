package rules

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// wrongTypes finds a value of the right shape and the wrong type, and one that cannot be sent at all.
func wrongTypes(p *Pass) {
	for _, s := range p.Slots {
		if s.Entry == nil || s.Entry.Property() == nil && s.Depth == 0 || isOwnArgs(s.Entry) || s.Call.Transformed || isIgnored(s) {
			continue
		}
		switch kind := kindOf(s.Value); {
		case !s.Value.Output && p.options.Syntax.Unsendable(s.At) != "":
			p.report(s.At, s.Call, s.arrival, "%s gets %s. Pulumi cannot send that, and raises. Make a string of it.", []any{s.subject(), p.options.Syntax.Unsendable(s.At)})
		case kind == model.Opaque:
			reportType(p, s, finding.Error, "Pulumi cannot send that, and raises.")
		case kind == model.Asset && len(s.Types) == 1 && s.Types[0] == catalog.Archive && !strings.HasSuffix(s.Value.Class, "Archive"):
			alike := func(other *Slot) bool { return other.Value.Class == s.Value.Class }
			p.ReportValue(s, alike, "%s takes an archive, not a %s. The deployment fails. Use FileArchive or AssetArchive.", s.subject(), s.Value.Class)
		case isResultForText(s):
			reportType(p, s, finding.Error, "Pass one of its outputs.")
		case s.Types[0].Kind == catalog.KindAny || s.inDocument || takesKind(s.Types, kind):
			checkElements(p, s)
		case kind == model.Reference:
			checkResource(p, s)
		case s.isTypeChecked() && takesShape(s.Types, AnyShape) && (kind == model.List || kind == model.Object && takesKind(s.Types, model.Asset)):
			reportType(p, s, finding.Error, refusedByChecker)
		case kind == model.Asset:
			reportType(p, s, finding.Error, "The deployment fails.")
		case ShapeOfValue(s.Value) == Scalar && (s.Translation != InProvider || p.Program.TypeChecked): // a provider's inputs are all sent as text
			checkScalar(p, s, kind)
		}
	}
}

// isResultForText recognises the whole result of a function in place of a document, for which an object would do.
func isResultForText(s *Slot) bool {
	v := s.Value
	return v.Kind == model.Unknown && kindOf(v) == model.Object && strings.HasSuffix(v.Type.Name, "Result") && takesKind(s.Types, model.String) &&
		(takesShape(s.Types, Mapping) || isDocument(s, Mapping))
}

// isIgnored reports whether s is within a keyword that the resource's own Args stand in for.
func isIgnored(s *Slot) bool {
	e := s.Entry
	for e.Owner.Entry != nil {
		e = e.Owner.Entry
	}
	return e.Owner.IsCall() && len(s.Call.Args) > 0
}

// takesKind reports whether one of the types, which are no unions, has values of this kind.
func takesKind(types []*catalog.Type, kind model.Kind) bool {
	return slices.ContainsFunc(types, func(t *catalog.Type) bool {
		switch t.Kind {
		case catalog.KindString:
			return kind == model.String
		case catalog.KindInt, catalog.KindNumber:
			return kind == model.Number
		case catalog.KindBool:
			return kind == model.Bool
		case catalog.KindEnum:
			return t.Enum() == nil || slices.ContainsFunc(t.Enum().Values, func(v catalog.EnumValue) bool {
				isText := strings.ContainsAny(v.Literal, `"'`)
				return isText == (kind == model.String) && kind != model.Reference && kind != model.Asset
			})
		case catalog.KindAsset:
			return kind == model.Asset
		case catalog.KindResource:
			return kind == model.Reference
		case catalog.KindList:
			return kind == model.List
		case catalog.KindMap:
			return kind == model.Object
		case catalog.KindObject:
			return kind == model.Object || t.Object() == nil
		}
		return true
	})
}

// reportType says that the value in s is not what its place takes, and what follows from that. Of values of
// several kinds, a test that is not understood may let only the right one through.
func reportType(p *Pass, s *Slot, severity finding.Severity, consequence string) *Finding {
	isAlike := func(v *model.Value) bool { return v.Kind == model.Null || kindOf(v) == kindOf(s.Value) }
	if !s.IsLiteral() && !lists.All(s.Cases(), isAlike) {
		return &Finding{}
	}
	takes, got := "takes "+p.typeName(catalog.Union(s.Types...))+", not", describe(s.Value)
	if s.Types[0].Kind == catalog.KindAny {
		takes = "gets"
	}
	if s.Value.Output && s.Value.Type != nil {
		got += " (" + p.typeName(s.Value.Type) + ")"
	} else if s.Value.Output && kindPhrases[s.Value.Kind] != "" {
		got += " of " + kindPhrases[s.Value.Kind]
	}
	f := p.ReportValue(s, func(other *Slot) bool { return isAlike(other.Value) }, "%s %s %s. %s", s.subject(), takes, got, consequence)
	f.Severity = severity
	return f
}

// checkElements looks into a list or a map of which only the type is known, and at a fraction.
func checkElements(p *Pass, s *Slot) {
	v := s.Value
	if len(s.Types) > 1 {
		return
	}
	if n, err := strconv.ParseFloat(v.Text, 64); err == nil && v.Kind == model.Number && n != math.Trunc(n) && s.Types[0].Kind == catalog.KindInt && !v.Secret {
		f := p.ReportValue(s, func(other *Slot) bool { return other.Value.Text == v.Text }, "%s takes a whole number. The provider refuses %s, or cuts it off.", s.subject(), v.Text)
		if f.Severity = finding.Warning; p.Program.TypeChecked {
			f.Severity = finding.Information
		}
	}
	if v.Kind != model.Unknown || kindOf(v) == model.Unknown || v.Type.Elem == nil || s.Types[0].Elem == nil {
		return
	}
	if got, want := ShapeOf(v.Type.Elem), ShapeOf(s.Types[0].Elem); got != AnyShape && want != AnyShape && got != want {
		reportType(p, s, finding.Error, "The deployment fails.")
	}
}

// checkResource judges a resource in place of something else. For a provider that takes no references, the
// engine sends the id of a resource, and the URN of a component.
func checkResource(p *Pass, s *Slot) {
	r := s.Value.Resource
	switch {
	case r == nil || s.Call.Resource != nil && s.Call.Resource.Component && takesKind(s.Types, model.Object):
	case !takesKind(s.Types, model.String):
		reportType(p, s, finding.Error, "The deployment fails.")
	case p.Program.TypeChecked:
	case r.Component:
		reportType(p, s, finding.Warning, "A component has no id, so the provider gets its URN.")
	default:
		output := wantedOutput(s.Entry.Property(), r)
		f := reportType(p, s, finding.Information, "Most providers get its id, and some refuse it.")
		if f.At == s.At {
			f.Offer("Pass its "+quoted(output), ReadOutput{s.At, output})
		}
	}
}

// wantedOutput returns the output of r that the name of an input asks for. input may be nil.
func wantedOutput(input *catalog.Property, r *model.Resource) string {
	if input != nil && r.Type != nil {
		last := strings.TrimSuffix(input.Name[strings.LastIndex(input.Name, "_")+1:], "s")
		if property := outputProperty(r, last); last != input.Name && property != nil && property.Type.Kind == catalog.KindString {
			return last
		}
	}
	return "id"
}

func checkScalar(p *Pass, s *Slot, got model.Kind) {
	v := s.Value
	if takesKind(s.Types, model.Asset) && got == model.String {
		if f := reportType(p, s, finding.Information, "Only some providers take a path in place of an asset."); s.isTypeChecked() {
			f.Severity, f.Message = finding.Error, s.subject()+" takes an asset or an archive, not a string. "+refusedByChecker
		}
		return
	}
	// An enum and an input of another shape have their own rules, and an empty string stands for none.
	isPlain := func(t *catalog.Type) bool { return ShapeOf(t) == Scalar && t.Kind != catalog.KindEnum }
	if got == model.Unknown || !slices.ContainsFunc(s.Types, isPlain) || v.Kind == model.String && v.Known && v.Text == "" && !s.isTypeChecked() {
		return
	}
	to, text, converts := convert(v, got, s.Types)
	var f *Finding
	switch strict, isQuantity := strictness(s); {
	case isQuantity && got == model.Number:
		return
	case p.Program.TypeChecked && to == model.String:
		if !strict {
			return
		}
		f = reportType(p, s, finding.Information, "Pulumi takes that, but this provider converts nothing.")
	case s.isTypeChecked():
		f = reportType(p, s, finding.Error, refusedByChecker)
	case strict:
		f = reportType(p, s, finding.Error, "This provider converts nothing, so the deployment fails.")
	case !converts:
		f = reportType(p, s, finding.Error, "It cannot be converted, so the deployment fails.")
	case to == model.Bool || to == model.Number && got == model.Bool:
		f = reportType(p, s, finding.Information, "Some resources convert it, and others refuse it.")
	default:
		f = reportType(p, s, finding.Information, "Most providers convert it.")
	}
	if text != "" && covers(s.At, f.At) && !v.Secret {
		f.Offer("Write it as "+kindPhrases[to], ReplaceScalar{v.At, to, text})
	}
}

const refusedByChecker = "Pulumi refuses the program."

// isTypeChecked reports whether the language itself holds s against the schema, as it does no function's arguments.
func (s *Slot) isTypeChecked() bool { return s.Call.in.Program.TypeChecked && s.Call.Resource != nil }

// strictness says whether the provider is known to refuse a scalar of another type in s.
func strictness(s *Slot) (strict, isQuantity bool) {
	c, owner := s.Call, s.Entry.Owner.Candidates[0]
	provider := knowledge.ProviderOf(owner)
	isChecked := c.Invoke == nil && (c.Resource == nil || !c.Resource.Component && !c.Resource.Read)
	inMap := slices.ContainsFunc(s.Entry.Properties, func(p *catalog.Property) bool { return p.Type.Kind == catalog.KindMap })
	isQuantity = slices.ContainsFunc(s.Entry.Properties, func(p *catalog.Property) bool { return provider.IsQuantity(owner, p) })
	return provider.Strict && isChecked && (!inMap || !provider.LenientMaps), isQuantity
}

// convert returns what a provider that comes from Terraform makes of a scalar in a place of other types. The
// text is empty if it is not known, or is not plainly what was meant.
func convert(v *model.Value, got model.Kind, types []*catalog.Type) (to model.Kind, text string, converts bool) {
	switch {
	case takesKind(types, model.String):
		return model.String, v.Text, true
	case takesKind(types, model.Number) && v.Known && got == model.String:
		n, err := strconv.ParseFloat(v.Text, 64)
		if err == nil && strconv.FormatFloat(n, 'f', -1, 64) == v.Text && !math.IsInf(n, 0) && !math.IsNaN(n) {
			text = v.Text
		}
		return model.Number, text, err == nil
	case takesKind(types, model.Number):
		return model.Number, "", true
	case v.Known:
		flag, err := strconv.ParseBool(v.Text)
		if err == nil {
			text = strconv.FormatBool(flag)
		}
		return model.Bool, text, err == nil || got == model.Number
	}
	return model.Bool, "", true
}
