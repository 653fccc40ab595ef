package yamlprogram

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Spell gives a finding its span, and keeps the fixes that can be written as edits of the file.
func (p *Program) Spell(f rules.Finding) finding.Finding {
	spelled := finding.Finding{Span: p.Mark(f.At), Rule: f.Rule, Severity: f.Severity, Message: f.Message, Deprecated: f.Deprecated}
	for _, related := range f.Related {
		spelled.Related = append(spelled.Related, finding.Related{Path: related.At.Path, Span: p.Mark(related.At), Message: related.Message})
	}
	for _, fix := range f.Fixes {
		if edits := p.Edits(fix.Changes...); edits != nil {
			spelled.Fixes = append(spelled.Fixes, finding.Fix{Title: fix.Title, Safe: fix.Safe, Manual: !fix.Safe && slices.ContainsFunc(fix.Changes, takesAPerson), Edits: edits})
		}
	}
	return spelled
}

// takesAPerson reports whether a change leaves a value to fill in, or is only a guess at what was meant.
func takesAPerson(change rules.Change) bool {
	switch change.(type) {
	case rules.AddFields, rules.Insert:
		return true
	}
	return false
}

// Mark returns what to underline for a place. A key stands for a collection or a block of text under it.
func (p *Program) Mark(at model.Location) text.Span {
	n, _ := at.Node.(*yaml.Node)
	switch {
	case at.Path != p.Path:
		return at.Span
	case n == nil || n.Span != at.Span || n.Kind == yaml.Alias || n.Kind == yaml.Scalar && n.Style != yaml.Block && n.Value != "":
		return text.Span{Start: at.Span.Start, End: min(at.Span.End, text.LineEnd(p.Text[:at.Span.End], at.Span.Start))}
	case p.parents[n].Key != nil && (len(n.Pairs) != 1 || !isBuiltinKey(n.Pairs[0].Key.Value)):
		return p.parents[n].Key.Span
	case len(n.Pairs) > 0:
		return n.Pairs[0].Key.Span
	}
	whole := p.outer(n)
	return text.Span{Start: whole.Start, End: text.LineEnd(p.Text[:whole.End], whole.Start)}
}

// Edits spells changes, or returns nil if one of them cannot be.
func (p *Program) Edits(changes ...rules.Change) (edits []text.Edit) {
	for _, change := range changes {
		more := p.edits(change)
		if more == nil {
			return nil
		}
		edits = append(edits, more...)
	}
	return edits
}

func (p *Program) edits(change rules.Change) []text.Edit {
	switch c := change.(type) {
	case rules.Insert:
		return []text.Edit{insert(c.Offset, c.Text)}
	case rules.Delete:
		return []text.Edit{{Span: c.Span}}
	case rules.RenameKey:
		return p.replaceString(c.Field.KeyAt, c.To)
	case rules.ReplaceString:
		return p.replaceString(c.At, c.Text)
	case rules.ReplaceScalar:
		return p.replaceScalar(c)
	case rules.RemoveEntry:
		return p.removeEntry(p.nodeAt(c.Field.KeyAt))
	case rules.AddFields:
		return p.addFields(c)
	case rules.ReplaceOutput:
		return p.replaceOutput(p.nodeAt(c.At), c.From, c.To)
	case rules.ReadOutput:
		return p.replaceOutput(p.nodeAt(c.At), "", c.Name)
	case rules.WrapInList:
		return p.wrapInList(p.nodeAt(c.At))
	case rules.UnwrapList:
		return p.unwrapList(p.nodeAt(c.At))
	}
	return nil
}

func insert(offset int, s string) text.Edit {
	return text.Edit{Span: text.Span{Start: offset, End: offset}, Text: s}
}

// nodeAt returns the node that is all of a place in this file, or nil.
func (p *Program) nodeAt(at model.Location) *yaml.Node {
	if n, _ := at.Node.(*yaml.Node); n != nil && at.Path == p.Path && at.Span == n.Span {
		return n
	}
	return nil
}

// replaceString writes a string that has no reference, or one name within a reference.
func (p *Program) replaceString(at model.Location, s string) []text.Edit {
	n, _ := at.Node.(*yaml.Node)
	for _, use := range p.uses[n] {
		for _, step := range use.Steps {
			if step.IsVerbatim && step.Span == at.Span && IsPlainName(s) {
				return []text.Edit{{Span: at.Span, Text: s}}
			}
		}
	}
	if n = p.nodeAt(at); n == nil || n.Kind != yaml.Scalar || n.Style == yaml.Block || p.uses[n] != nil {
		return nil
	}
	return []text.Edit{p.Rewrite(n, Escape(s))}
}

// Escape returns the string that gives s, with no reference in it.
func Escape(s string) string { return dollars.Replace(s) }

var dollars = strings.NewReplacer("$$", "$$$$", "${", "$${")

// IsPlainName reports whether a name can stand in a reference as it is, in a string of any style.
func IsPlainName(name string) bool {
	return name != "" && !strings.ContainsAny(name, ".[]{}\"'\\$#, \t\r\n") && !strings.HasSuffix(name, ":")
}

func (p *Program) replaceScalar(c rules.ReplaceScalar) []text.Edit {
	n := p.nodeAt(c.At)
	switch {
	case n == nil || n.Kind != yaml.Scalar || n.Style == yaml.Block || p.uses[n] != nil:
		return nil
	case c.Kind == model.String:
		return []text.Edit{{Span: p.outer(n), Text: doubleQuoted(c.Text)}}
	case c.Kind == model.Reference:
		return []text.Edit{p.Rewrite(n, c.Text)}
	}
	return []text.Edit{{Span: p.outer(n), Text: c.Text}}
}

// replaceOutput makes a reference to a resource read another of its outputs. Both are as in model.Value.Property.
func (p *Program) replaceOutput(n *yaml.Node, from, to string) []text.Edit {
	if len(p.uses[n]) != 1 || p.uses[n][0].Span != n.Span {
		return nil
	}
	use := p.uses[n][0]
	if root := use.Steps[0]; root.Result.Kind != model.Reference || root.Bracket || !root.IsVerbatim || p.values[n].Property != from {
		return nil
	}
	path, fields := "", OutputsOf(use.Steps[0].Result)
	for name := range strings.FieldsFuncSeq(to, func(r rune) bool { return r == '.' }) {
		f, ok := fields.ByName(name)
		if !ok {
			return nil
		}
		path, fields = path+"."+f.Wire, catalog.FieldsOf(f.Type.Object())
	}
	return []text.Edit{{Span: text.Span{Start: use.Steps[0].Span.End, End: use.Span.End - len("}")}, Text: path}}
}

func (p *Program) addFields(c rules.AddFields) []text.Edit {
	var entries []Entry
	for _, f := range c.Fields {
		entries = append(entries, Entry{Key: f.Key, Value: emptyValue(f.Property.Type)})
	}
	in, isInputs := c.To.Node.(inputsAt)
	switch {
	case !isInputs:
		return p.AddEntries(p.nodeAt(c.To), "", entries...)
	case in.mapping == nil:
		return p.AddEntries(in.owner, map[string]string{"properties": "type", "arguments": "function"}[in.key], Entry{Key: in.key, Entries: entries})
	}
	return p.AddEntries(in.mapping, "", entries...)
}

func emptyValue(t *catalog.Type) string {
	switch kind := t.Alternatives()[0].Kind; {
	case kind == catalog.KindInt || kind == catalog.KindNumber:
		return "0"
	case kind == catalog.KindBool:
		return "false"
	case kind == catalog.KindList:
		return "[]"
	case slices.Contains([]catalog.Kind{catalog.KindMap, catalog.KindObject}, kind):
		return "{}"
	}
	return `""`
}
