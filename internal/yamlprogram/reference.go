package yamlprogram

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// resolve returns the value of a reference. One with a fault is followed for an editor's sake, and is Unknown.
func (r *reader) resolve(use *Use, fault string) *model.Value {
	v, findings, undeclared := &model.Value{}, len(r.findings), len(r.undeclared)
	for i, s := range use.Steps {
		if i == 0 {
			v = r.root(use, s)
			findings = len(r.findings)
		} else {
			v = r.step(use, i, v)
		}
		s.Result = v
	}
	if fault == "" {
		return v
	}
	r.findings = r.findings[:findings]
	r.undeclared = slices.Concat(r.undeclared[:undeclared], slices.DeleteFunc(r.undeclared[undeclared:], func(other *Use) bool { return other == use }))
	f := r.refuse(rules.InvalidProgram, use.Node, "%s", fault)
	f.At.Span = use.Span
	r.offerEscape(f, use)
	return &model.Value{}
}

// placeholders are the names that "pulumi new" fills in before a template is a program.
var placeholders = []string{"PROJECT", "DESCRIPTION"}

func (r *reader) root(use *Use, s *Step) *model.Value {
	at, d := r.stepAt(use, s), r.Named(s.Name)
	isSet := slices.Contains(r.Keys, r.FullKey(s.Name))
	switch use.Definition = d; {
	case s.Name == ReservedName:
		return &model.Value{Type: catalog.TypeOf(Pulumi), At: r.At(use.Node)}
	case d != nil && d.Kind == Config:
		if use.Key = r.FullKey(d.KeyName()); d.KeyName() == d.Name {
			r.readKey(s.Name, at, false)
		}
		fallthrough
	case d != nil:
		v := r.resultOf(d, at)
		if d.Kind == Resource || d.Kind == Config && v.At.Node == any(d.Key) {
			v = new(*v)
			v.At = r.At(use.Node)
		}
		return v
	case slices.Contains(placeholders, s.Name) && (r.Project == "${PROJECT}" || Lookup(r.Document.Root, "template").Key != nil):
		return &model.Value{Kind: model.String}
	}
	// Any key of the stack's configuration can be read without a declaration.
	isKey := isSet || namespacedKey.MatchString(s.Name) && !slices.ContainsFunc(r.Keys, func(key string) bool { return isTypo(s.Name, key) })
	if !isKey {
		r.undeclared = append(r.undeclared, use)
	}
	use.Key = r.FullKey(s.Name)
	if r.readKey(s.Name, at, isKey); !isKey {
		return &model.Value{}
	}
	return r.configValue(s.Name, nil, nil, r.At(use.Node))
}

// OutputsOf returns the properties that can be read from v, if its type tells them.
func OutputsOf(v *model.Value) catalog.Fields {
	t, _ := v.Type.Member().(*catalog.Resource)
	if v.Kind == model.Reference {
		t = typeOfResource(v.Resource)
	}
	if t == nil {
		return catalog.FieldsOf(v.Type.Object())
	}
	fields := catalog.FieldsOf(t.Outputs, core.Inherited(t))
	if t.Provider { // An SDK has only those of its outputs that are strings.
		fields = fields.With(t.Inputs)
	}
	return fields
}

// typeOfResource is r.Type, or StackReference. r may be nil.
func typeOfResource(r *model.Resource) *catalog.Resource {
	if r == nil {
		return nil
	}
	if token, _ := r.Token.Constant(); token == StackReference.Token {
		return StackReference
	}
	return r.Type
}

// step returns what step i of a reference reads from v.
func (r *reader) step(use *Use, i int, v *model.Value) *model.Value {
	s := use.Steps[i]
	inner := &model.Value{At: r.At(use.Node), Output: v.Output || v.Kind == model.Reference, Secret: v.Secret, Resource: v.Resource}
	t, fields := TypeOf(v), OutputsOf(v)
	switch {
	case r.stackReads[v] != nil:
		r.readStack(use, s, r.stackReads[v], inner)
	case v.Kind == model.Object && !s.Number:
		if s.Entry = v.Field(s.Name); s.Entry != nil {
			return within(v, s.Entry.Value)
		} else if !v.Open && v.At.Node != nil && r.Deployment == nil {
			r.reportNoField(use, i, keysOf(v))
		}
	case v.Kind == model.List && s.Number:
		if index, _ := strconv.Atoi(s.Name); index >= 0 && index < len(v.Items) {
			return within(v, v.Items[index])
		}
		r.report(rules.UnknownAttribute, r.stepAt(use, s), "%s has no item %s, since its length is %d.", pathOf(use, i), s.Name, len(v.Items))
	case fields != nil && !s.Number:
		return r.readOutput(use, i, v, fields, inner)
	case t.Kind == catalog.KindList && s.Number, t.Kind == catalog.KindMap && !s.Number:
		inner.Type = t.Elem
	case t.Kind == catalog.KindList:
		f := r.report(rules.UnknownAttribute, r.stepAt(use, s), "%s is a list, and has no %q.", pathOf(use, i), s.Name)
		if _, isOfItem := catalog.FieldsOf(t.Elem.Object()).ByKey(s.Name); isOfItem && s.IsVerbatim && !s.Bracket {
			f.Offer("Read its first item", rules.Insert{Offset: s.Span.Start - len("."), Text: "[0]"})
		}
	case s.Number && (fields != nil || t.Kind == catalog.KindMap):
		r.report(rules.UnknownAttribute, r.stepAt(use, s), "%s is not a list, and has no items.", pathOf(use, i))
	case rules.ShapeOf(t) == rules.Scalar:
		r.report(rules.UnknownAttribute, r.stepAt(use, s), "%s is a single value (%s), and has no %q.", pathOf(use, i), t.WireString(), s.Name)
	case v.Kind == model.Reference:
		inner.Property = s.Name
	}
	return inner
}

// within returns a part of whole, which is as secret as that.
func within(whole, part *model.Value) *model.Value {
	if whole.Secret && !part.Secret {
		part = new(*part)
		part.Secret, part.Output = true, true
	}
	return part
}

func keysOf(object *model.Value) (keys []string) {
	for _, f := range object.Fields {
		keys = append(keys, f.Key)
	}
	return keys
}

func (r *reader) readOutput(use *Use, i int, v *model.Value, fields catalog.Fields, inner *model.Value) *model.Value {
	s := use.Steps[i]
	at := slices.IndexFunc(fields, func(f catalog.Field) bool { return f.Wire == s.Name })
	if at < 0 {
		if !fields[0].Owner.Irregular {
			names := make([]string, len(fields))
			for i, f := range fields {
				names[i] = f.Wire
			}
			r.reportNoField(use, i, names)
		}
		return &model.Value{}
	}
	s.Field = fields[at]
	if s.Field.Deprecated != "" {
		f := r.report(rules.Deprecated, r.stepAt(use, s), "%s", rules.Deprecation(s.Name, s.Field.Deprecated))
		f.Severity, f.Deprecated = finding.Information, true
	}
	inner.Type, inner.Secret = s.Field.Type, inner.Secret || s.Field.Secret
	switch {
	case s.Field.Owner == Pulumi:
		return r.pulumiValue(s.Name, inner.At)
	case s.Field.Owner == StackReference.Outputs && s.Name == "outputs":
		if d := r.definitionOf(v.Resource); d != nil {
			r.stackReads[inner] = d.outputs
		}
	case v.Kind == model.Reference:
		inner.Property = s.Field.Name
	case v.Property != "":
		inner.Property = v.Property + "." + s.Field.Name
	}
	return inner
}

func (r *reader) pulumiValue(name string, at model.Location) *model.Value {
	if d := r.Deployment; d != nil && (name == "stack" && d.Stack != "" || name == "project" && d.Project != "") {
		return constant(map[string]string{"stack": d.Stack, "project": d.Project}[name], at)
	}
	return &model.Value{Kind: model.String, Parts: []model.Part{{Symbol: name}}, At: at}
}

// readStack makes inner what a step reads within a part of another stack.
func (r *reader) readStack(use *Use, s *Step, from *model.StackRead, inner *model.Value) {
	name := constant(s.Name, model.Location{Path: r.Path, Span: s.Span, Node: s})
	if s.Number {
		name.Kind = model.Number
	}
	s.Read = &model.StackRead{Site: model.Site{At: model.Location{Path: r.Path, Span: use.Span, Node: use}}, Stack: from.Stack, Name: name, NameAt: name.At, Within: from}
	r.Model.References, r.stackReads[inner] = append(r.Model.References, s.Read), s.Read
}

func (r *reader) reportNoField(use *Use, i int, names []string) {
	s, subject := use.Steps[i], pathOf(use, i)
	if v := use.Steps[i-1].Result; v.Kind == model.Reference {
		subject += " (" + typeOfResource(v.Resource).Name + ")"
	}
	f := r.report(rules.UnknownAttribute, r.stepAt(use, s), "%s has no %q.", subject, s.Name)
	if suggest(f, len(r.findings), s.Name, names); !s.IsVerbatim {
		f.Fixes = nil
	}
}

// pathOf spells the steps before step i, for a message.
func pathOf(use *Use, i int) string {
	var b strings.Builder
	for j, s := range use.Steps[:i] {
		switch {
		case s.Number:
			b.WriteString("[" + s.Name + "]")
		case j > 0:
			b.WriteString("." + s.Name)
		default:
			b.WriteString(s.Name)
		}
	}
	return quoted(b.String())
}

// namespacedKey tells "aws:region" from the "name:-default" of a shell.
var namespacedKey = regexp.MustCompile(`^[a-zA-Z][\w.-]*:[a-zA-Z][\w:-]*$`)
