package ide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// rankKeys lists the keys that a mapping at a place still lacks. The mapping is nil if the cursor is about to start it.
func (c *Cursor) rankKeys(at place, mapping *yaml.Node) candidates.Result {
	typed := c.Text[c.Node.Span.Start:c.Offset]
	takesCall := at.takesCalls() && (mapping == nil || len(mapping.Pairs) == 1)
	if _, isInvoke := yamlprogram.ShortInvoke(typed); isInvoke && takesCall {
		return c.tokens(functionToken, yamlprogram.BuiltinPrefix)
	}
	fields := slices.DeleteFunc(at.fields(), func(f catalog.Field) bool {
		other := yamlprogram.Lookup(mapping, f.Wire).Key
		return other != nil && other != c.Node
	})
	listed := c.templates(at, mapping, fields)
	// Beside the keys of an object, the calls would be noise until one is asked for.
	if takesCall && (len(fields) == 0 || strings.HasPrefix(typed, "fn")) {
		fields = fields.With(yamlprogram.Builtins)
	}
	for _, f := range fields {
		key := fieldCandidate(f, candidates.Key)
		if c.writesEntry() {
			w := &snippetWriter{Cursor: c}
			w.entry(at, mapping, f, "", 0)
			key.Text, key.Snippet = f.Wire+": ", c.atKeyColumn(w.String())
			key.HasValues = candidates.HasValues(f)
		}
		listed = append(listed, key)
	}
	if takesCall && strings.HasPrefix(typed, "fn") {
		listed = append(listed, c.packages(yamlprogram.BuiltinPrefix)...)
	}
	return c.Rank(c.Node.Span, listed)
}

// writesEntry reports whether accepting a key should add its colon and the start of its value.
func (c *Cursor) writesEntry() bool {
	return c.Node.Style == yaml.Plain && !c.InBrackets(c.Node) && !strings.HasPrefix(strings.TrimLeft(c.Text[c.Node.Span.End:], " \t"), ":")
}

// templates returns the candidates that write several entries: all that are required, or a resource.
func (c *Cursor) templates(at place, mapping *yaml.Node, lacking catalog.Fields) []candidates.Candidate {
	if !c.writesEntry() {
		return nil
	}
	if at.field.Owner == yamlprogram.Sections && at.field.Wire == "resources" && len(at.fields()) == 0 {
		snippet := c.atKeyColumn("${1:name}:\n" + c.Indent() + "type: $0")
		return []candidates.Candidate{{Item: candidates.Item{Label: "new resource", Kind: candidates.Template, Text: "name:", Snippet: snippet}}}
	}
	required := slices.DeleteFunc(slices.Clone(lacking), func(f catalog.Field) bool { return !isRequired(f) })
	if len(required) < 2 || len(at.types) != 1 {
		return nil
	}
	w, names := &snippetWriter{Cursor: c}, []string{}
	for i, f := range required {
		if names = append(names, f.Wire); i > 0 {
			w.WriteString("\n")
		}
		w.entry(at, mapping, f, "", 0)
	}
	return []candidates.Candidate{{Item: candidates.Item{
		Label: "required fields", Kind: candidates.Template, Detail: doctext.Shorten(strings.Join(names, ", "), 80),
		Text: required[0].Wire + ": ", Snippet: c.atKeyColumn(w.String()),
	}}}
}

func isRequired(f catalog.Field) bool {
	return f.Required && f.Owner.Role != catalog.Output && f.Default == "" && !f.EnvDefault
}

// atKeyColumn moves the further lines of a snippet under its first. An editor adds the indentation of the line, but not
// the width of a dash.
func (c *Cursor) atKeyColumn(snippet string) string {
	return strings.ReplaceAll(snippet, "\n", "\n"+strings.Repeat(" ", len(strings.TrimLeft(c.beforeOnLine(), " \t"))))
}

// snippetWriter writes entries with a tab stop for each value.
type snippetWriter struct {
	*Cursor
	strings.Builder
	stops int
}

// maxTemplateDepth is how many levels of required fields a snippet has.
const maxTemplateDepth = 4

var snippetEscapes = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)

// entry writes a property of a mapping at a place, and within it those that are required.
func (w *snippetWriter) entry(at place, mapping *yaml.Node, f catalog.Field, margin string, depth int) {
	w.WriteString(snippetEscapes.Replace(w.Scalar(f.Wire, false)) + ":")
	inner, lead := at.of(w.Program, mapping, f), "\n"+margin+w.Indent()
	isAll := func(kinds ...catalog.Kind) bool {
		return len(inner.types) > 0 && !slices.ContainsFunc(inner.types, func(t *catalog.Type) bool { return !slices.Contains(kinds, t.Kind) })
	}
	switch margin += w.Indent(); {
	case isAll(catalog.KindList):
		inner, lead, margin = inner.elements(catalog.KindList), lead+"- ", margin+"  "
	case !isAll(catalog.KindMap, catalog.KindObject, catalog.KindAsset) && !inner.isInputs && f.Wire != "fn::toJSON":
		lead = " "
	}
	required := slices.DeleteFunc(inner.fields(), func(f catalog.Field) bool { return !isRequired(f) })
	if w.WriteString(lead); len(required) == 0 || len(inner.types) > 1 || depth == maxTemplateDepth {
		w.stops++
		fmt.Fprintf(w, "$%d", w.stops)
		return
	}
	for i, field := range required {
		if i > 0 {
			w.WriteString("\n" + margin)
		}
		w.entry(inner, nil, field, margin, depth+1)
	}
}

// fieldCandidate returns f under its wire name.
func fieldCandidate(f catalog.Field, kind candidates.Kind) candidates.Candidate {
	c := candidates.OfField(f, kind, f.Wire)
	c.Detail, c.Describe = f.Type.WireString()+strings.TrimPrefix(c.Detail, f.Type.String()), describer(c.Doc)
	if yamlprogram.IsOwn(f.Owner) && f.Type.Kind != catalog.KindString && f.Type.Kind != catalog.KindBool {
		c.Detail = ""
	}
	return c
}
