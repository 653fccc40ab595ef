package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

const secretOutputs = "additional_secret_outputs"

// pathUse is a string that is given as a property path, with every resource that gets it.
type pathUse struct {
	literal   *syntax.Str
	option    string
	resources []*catalog.Resource
	unsure    bool
}

// unknownPaths finds ignore_changes=["node_config.disk_size_gb"], which the engine cannot match.
func unknownPaths(p *pass) {
	for _, use := range p.pathUses() {
		path, ok := p.tree.StringValue(use.literal)
		if !ok || use.unsure || len(use.resources) == 0 {
			continue
		}
		var repairs []string
		for _, resource := range use.resources {
			repairs = append(repairs, repairPath(path, resource, use.option == secretOutputs))
		}
		if slices.Contains(repairs, path) {
			continue
		}
		found := p.report(use.literal.Span, "%s matches nothing in %s, so %s does nothing for it.", quoted(path), use.resources[0].Name, use.option)
		if i := slices.IndexFunc(repairs, func(s string) bool { return s != "" }); i >= 0 {
			found.Message += " Did you mean " + quoted(repairs[i]) + "?"
			offer(found, "Change to "+quoted(repairs[i]), replace(use.literal.Span, syntax.Quote(repairs[i], use.literal.Parts[0].Quote[0])))
		}
	}
}

func (p *pass) pathUses() []*pathUse {
	var uses []*pathUse
	byLiteral := map[*syntax.Str]*pathUse{}
	for _, call := range p.calls {
		for _, arg := range call.Args {
			option := arg.Keyword.Text
			if option != "ignore_changes" && option != "replace_on_changes" && option != secretOutputs ||
				p.r.Value(call.Func) != (eval.Core{Name: "ResourceOptions"}) {
				continue
			}
			resources, complete := p.r.ResourcesWith(call)
			for _, v := range p.r.Elements(p.r.Values(arg.Value)) {
				literal, _ := v.(eval.Literal)
				s, ok := literal.Expr.(*syntax.Str)
				if !ok || !p.isLocal(s) {
					continue
				}
				if byLiteral[s] == nil {
					byLiteral[s] = &pathUse{literal: s, option: option, unsure: p.leavesFile(s)}
					uses = append(uses, byLiteral[s])
				}
				use := byLiteral[s]
				use.resources = append(use.resources, resources...)
				use.unsure = use.unsure || !complete || (option == secretOutputs) != (use.option == secretOutputs)
			}
		}
	}
	return uses
}

// leavesFile reports whether the value of e is also used in another file, maybe for other resources.
func (p *pass) leavesFile(e syntax.Expr) bool {
	return slices.ContainsFunc(p.r.Flow(e).Escapes, func(use eval.Use) bool {
		return !p.isLocal(use.Node) || use.Kind == eval.UseExported
	})
}

// repairPath returns path if it names a property of resource, else the path that was probably
// meant, else "". Secret outputs are top-level names only.
func repairPath(path string, resource *catalog.Resource, flat bool) string {
	steps, ok := splitPath(path)
	top := &catalog.Object{Properties: []*catalog.Property{{Name: "id", Wire: "id", Type: catalog.String}}}
	for _, o := range []*catalog.Object{resource.Inputs, resource.Outputs} {
		// A component may hand its options on to its children.
		if o == nil || o.Irregular || resource.Token == "" || resource.Component {
			return path
		}
		top.Properties = append(top.Properties, o.Properties...)
	}
	// The SDK translates a bare top-level name, and nothing else.
	if !ok || top.ByKey(path) != nil || isComputed(resource) && byFoldedName(top, path) != nil {
		return path
	}
	if flat {
		steps = steps[:1]
	}
	repaired, ok := walkPath(steps, catalog.TypeOf(top))
	switch {
	case !ok:
		return ""
	case slices.Equal(repaired, steps) && !flat:
		return path
	}
	return joinPath(repaired)
}

// pathStep is a name, or what stands in brackets. "*" is a wildcard in both forms.
type pathStep struct {
	text  string
	index bool // a number or * in brackets
}

// splitPath reads a.b[0]["c.d"].*, as the engine does.
func splitPath(path string) (steps []pathStep, ok bool) {
	for rest := path; rest != ""; {
		var step pathStep
		switch {
		case strings.HasPrefix(rest, `["`):
			literal, err := strconv.QuotedPrefix(rest[1:])
			if rest, ok = strings.CutPrefix(rest[1+len(literal):], "]"); err != nil || !ok {
				return nil, false
			}
			step.text, _ = strconv.Unquote(literal)
		case rest[0] == '[':
			if step.text, rest, ok = strings.Cut(rest[1:], "]"); !ok {
				return nil, false
			}
			step.index = true
		default:
			rest = strings.TrimPrefix(rest, ".")
			end := strings.IndexAny(rest+".", ".[")
			if step.text, rest = rest[:end], rest[end:]; end == 0 {
				continue
			}
		}
		steps = append(steps, step)
	}
	return steps, len(steps) > 0
}

func joinPath(steps []pathStep) string {
	var b strings.Builder
	for i, step := range steps {
		switch {
		case step.index:
			b.WriteString("[" + step.text + "]")
		case strings.ContainsAny(step.text, `.[]"`):
			b.WriteString("[" + strconv.Quote(step.text) + "]")
		case i > 0:
			b.WriteString("." + step.text)
		default:
			b.WriteString(step.text)
		}
	}
	return b.String()
}

// walkPath follows steps into t, and mends on the way what it can: the spelling of a name, and an
// index that is missing, stray or written as Terraform writes it.
func walkPath(steps []pathStep, t *catalog.Type) ([]pathStep, bool) {
	if len(steps) == 0 || t.Kind == catalog.KindAny || t.Kind == catalog.KindUnion || t.Kind == catalog.KindObject && t.Object() == nil {
		return steps, true
	}
	step, rest := steps[0], steps[1:]
	_, err := strconv.Atoi(step.text)
	isNumber := err == nil
	inner := t.Elem
	switch {
	case t.Kind == catalog.KindList && isNumber:
		step.index = true
	case t.Kind == catalog.KindList && step.text != "*":
		step, rest = pathStep{"*", true}, steps
	case t.Kind == catalog.KindList, t.Kind == catalog.KindMap:
	case t.Kind != catalog.KindObject:
		return nil, false
	case step.text == "*":
		return steps, true
	case isNumber:
		return walkPath(rest, t)
	default:
		property := nearestProperty(t.Object(), step.text)
		if property == nil {
			return nil, false
		}
		step.text, inner = property.Wire, property.Type
	}
	tail, ok := walkPath(rest, inner)
	if !ok && t.Kind == catalog.KindMap && !slices.ContainsFunc(rest, func(s pathStep) bool { return s.index }) {
		// labels.app.kubernetes.io/name is one key, and needs brackets.
		for _, s := range rest {
			step.text += "." + s.text
		}
		return []pathStep{step}, true
	}
	return append([]pathStep{step}, tail...), ok
}

func nearestProperty(o *catalog.Object, name string) *catalog.Property {
	if property := o.ByKey(name); property != nil {
		return property
	}
	names := make([]string, len(o.Properties))
	for i, property := range o.Properties {
		names[i] = property.Wire
	}
	best, _ := suggest.Best(name, names)
	return o.ByKey(best)
}
