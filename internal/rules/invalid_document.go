package rules

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// documentPart is a value in a document, with the shape that it must have.
type documentPart struct {
	pathEnd
	shape *knowledge.Shape
	// inObject marks a document that is passed as an object and not as text. The SDK has a type for it, and
	// takes its keys in snake_case too.
	inObject bool
}

// invalidDocuments finds mistakes in the JSON that an input takes, such as a policy.
func invalidDocuments(p *Pass) {
	eachDocument(p, checkSyntax, func(d documentPart, isItem bool) bool {
		if !checkKind(p, d, isItem) {
			return false
		}
		switch {
		case d.Value.Kind == model.Object && d.shape.Keys != nil:
			return checkKeys(p, d)
		case d.Value.Kind == model.String && !d.Value.Secret:
			checkText(p, d)
		}
		return true
	})
}

// eachDocument visits the parts of every document, outermost first, and goes into those for which visit
// returns true. It hands unread, which may be nil, the text that it cannot see into.
func eachDocument(p *Pass, unread func(*Pass, pathEnd), visit func(d documentPart, isItem bool) bool) {
	k := p.known()
	var descend func(d documentPart, isItem bool)
	descend = func(d documentPart, isItem bool) {
		if d.presence != present || !visit(d, isItem) {
			return
		}
		if d.Value.Kind == model.List && !isItem {
			for _, item := range d.appendItems(nil) {
				descend(documentPart{item, d.shape, d.inObject}, true)
			}
		}
		for _, f := range d.Value.Fields {
			if shape := d.shapeOf(f.Key); shape != nil {
				for _, e := range d.below(f).appendCases(nil, d.slots(f.Value, f.ValueAt, nil), f.Certain) {
					descend(documentPart{e, shape, d.inObject}, false)
				}
			}
		}
	}
	for _, r := range k.list {
		for _, at := range r.Documents {
			for _, e := range k.follow(r.inputs, at.Paths...) {
				switch {
				case e.presence != present:
				case e.Value.Kind == model.Object && len(e.Types) > 1:
					descend(documentPart{e, at.Entry.Shape, true}, false)
				case e.Value.Kind != model.String:
				case k.documentOf(e.Value) != nil:
					for _, document := range k.documentIn(e) {
						descend(documentPart{document, at.Entry.Shape, false}, false)
					}
				case unread != nil:
					unread(p, e)
				}
			}
		}
	}
}

func (d documentPart) shapeOf(key string) *knowledge.Shape {
	if shape := d.shape.Key(key); shape != nil || !d.inObject {
		return shape
	}
	for name, shape := range d.shape.Keys {
		if suggest.Fold(name) == suggest.Fold(key) {
			return shape
		}
	}
	return nil
}

// checkSyntax leaves alone a text that does not even start as JSON, which is a placeholder.
func checkSyntax(p *Pass, e pathEnd) {
	if parts := e.Value.Parts; len(parts) > 0 && strings.HasPrefix(strings.TrimSpace(parts[0].Text), "{'") {
		p.reportEnd(e, "The text of %q has single quotes, as a dict has that is turned into a string, and is no JSON. The deployment fails.", e.key())
		return
	}
	text, _ := e.Value.Constant()
	if start := strings.TrimSpace(text); e.Value.Secret || !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "[") {
		return
	}
	_, err := parseJSON(text)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + strings.Count(text[:min(int(syntax.ByteOffset), len(text))], "\n")
		p.reportEnd(e, "The text of %q is no JSON: %v, in its line %d. The deployment fails.", e.key(), syntax.Err, line)
	}
}

var kindNames = map[model.Kind]string{model.Bool: "boolean", model.Number: "number", model.String: "string", model.Object: "object", model.List: "list"}

// checkKind reports whether the value is of a kind that its shape allows, or may be.
func checkKind(p *Pass, d documentPart, isItem bool) bool {
	got, wanted := kindNames[d.Value.Kind], d.shape.Type
	switch {
	case got == "" || wanted == "" || got == "list" && d.shape.List != "" && !isItem:
		return true
	case d.shape.List == "required" && !isItem:
		wanted = "list"
	case got == wanted || got == "string" && d.shape.Values != nil:
		return true
	}
	subject := quoted(d.key())
	if isItem {
		subject = "An item of " + subject
	}
	f := p.reportEnd(d.pathEnd, "%s must be a JSON %s, and is a JSON %s. The deployment fails.", subject, wanted, got)
	if wanted == "list" && got == d.shape.Type && d.At.Path != "" {
		f.Offer("Wrap in a list", WrapInList{d.At})
	}
	return false
}

func checkText(p *Pass, d documentPart) {
	s := d.shape
	if text, known := d.Value.Constant(); known && s.Values != nil && !slices.Contains(s.Values, text) {
		allowed := quotedList(s.Values, "or")
		if s.Type == "object" {
			allowed += " or an object with one of " + quotedList(s.KeyNames(), "and")
		}
		f := p.reportEnd(d.pathEnd, "%q must be %s, and is %q. The deployment fails.", d.key(), allowed, text)
		if near, ok := suggest.Best(text, s.Values); ok {
			offerText(f, d.pathEnd, near)
		}
	}
	if s.Format != nil {
		fits := func(v *model.Value) bool { return s.Format.Fault(textOf(v)) == "" }
		if fault := s.Format.Fault(textOf(d.Value)); fault != "" && !hasFittingVariant(d.Value, d.Cases(), fits) {
			p.reportEnd(d.pathEnd, "%q in %q %s. The deployment fails.", d.Value.Pattern(), d.key(), fault)
		}
	}
}

// checkKeys reports whether the object has the keys of its shape, so that its values are worth a look.
func checkKeys(p *Pass, d documentPart) bool {
	if len(d.Value.Fields) == 0 { // a placeholder
		return true
	}
	allKnown := true
	for _, f := range d.Value.Fields {
		switch {
		case !f.Certain && isEscaped(d.Value):
		case d.shapeOf(f.Key) == nil:
			if !reportUnknownDocumentKey(p, d, f) {
				return false
			}
			allKnown = false
		case slices.Contains(d.shape.Forbidden, f.Key) && f.Certain:
			p.reportField(d.pathEnd, f, "%q is not allowed in %s. The deployment fails.", f.Key, d.shape.Name)
			allKnown = false
		}
	}
	given := func(keys knowledge.Paths) (fields []*model.Field) {
		for _, f := range d.Value.Fields {
			if slices.ContainsFunc(keys, func(key knowledge.Path) bool { return suggest.Fold(key[0]) == suggest.Fold(f.Key) }) {
				fields = append(fields, f)
			}
		}
		return fields
	}
	for _, keys := range d.shape.Required {
		if allKnown && !d.Value.Open && given(keys) == nil {
			p.reportEnd(d.pathEnd, "%q is missing from %s. The deployment fails.", keys[0][0], d.shape.Name)
		}
	}
	for _, keys := range d.shape.Exclusive {
		if fields := given(keys); len(fields) > 1 && fields[0].Key != fields[1].Key && lists.All(fields, func(f *model.Field) bool { return f.Certain && !isNull(f.Value) }) {
			p.reportField(d.pathEnd, fields[1], "%q and %q exclude each other. The deployment fails.", fields[0].Key, fields[1].Key)
		}
	}
	return true
}

// reportUnknownDocumentKey reports whether the other keys are mistakes of their own. They are not if the whole
// document is in the wrong case.
func reportUnknownDocumentKey(p *Pass, d documentPart, field *model.Field) bool {
	f := p.reportField(d.pathEnd, field, "%q is not a key of %s.", field.Key, d.shape.Name)
	if renames := appendCaseRenames(nil, d.Value, d.shape); len(renames) > 1 && renames[0].(RenameKey).Field == field {
		f.Message += " Keys are case-sensitive, as in " + quoted(renames[0].(RenameKey).To) + ". The deployment fails."
		if field.KeyAt.Path != "" {
			f.Offer("Correct the spelling of the keys", renames...)
		}
		return false
	}
	var rename func(string) Change
	if field.KeyAt.Path != "" {
		rename = func(near string) Change { return RenameKey{field, near} }
	}
	if !d.shape.Lenient {
		f.Message += " The deployment fails."
	} else {
		f.Severity = finding.Warning
		f.Message += " It is dropped."
	}
	// One near key is enough: the next may mean the opposite, as NotAction does.
	free := slices.DeleteFunc(d.shape.KeyNames(), func(key string) bool { return d.Value.Field(key) != nil })
	if !f.Suggest(field.Key, suggest.Nearest(field.Key, free, 1), rename) && d.shape.Lenient {
		f.Severity = finding.Information // it may be newer than the table
	}
	return true
}

// appendCaseRenames appends a change for each key in v that differs from one of its shape only in case and underscores.
func appendCaseRenames(changes []Change, v *model.Value, shape *knowledge.Shape) []Change {
	if shape.Lenient {
		return changes
	}
	for _, item := range v.Items {
		changes = appendCaseRenames(changes, item, shape)
	}
	names := shape.KeyNames()
	for _, f := range v.Fields {
		if i := slices.IndexFunc(names, func(name string) bool { return suggest.Fold(name) == suggest.Fold(f.Key) }); i >= 0 {
			if names[i] != f.Key {
				changes = append(changes, RenameKey{f, names[i]})
			}
			changes = appendCaseRenames(changes, f.Value, shape.Key(names[i]))
		}
	}
	return changes
}
