package eval

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// inStack narrows vals, which a read gives where its key is set, to what the stack of the job's deployment holds.
func (ev *evaluator) inStack(a *configAccess, vals set) (found set, mayBeUnset bool) {
	d := ev.job.deployment
	if d == nil {
		return vals, true
	}
	key, certain := a.fullKey(d.Project)
	setting := d.Config[key]
	if certain = certain && (setting != nil || d.Complete) && (d.Uncertain == nil || !d.Uncertain(key)); !certain {
		setting = nil
	}
	isInvalid := setting != nil && setting.Known && !ConfigParses(a.Type, setting.Text)
	if a.Caught && (isInvalid || a.Required && setting == nil) {
		ev.when = ev.when.sometimes(a.at) // the rest of the try may not run
	}
	at, _ := a.at.(syntax.Expr)
	switch {
	case setting == nil && certain && !a.Required:
		return nil, true
	case setting == nil:
		return vals, true
	case a.Secret || isInvalid:
	case a.Type == catalog.Any && (setting.Kind != model.String || setting.Document != nil) && setting.Kind != model.Null:
		vals = ev.fromConfig(cmp.Or(setting.Document, setting), at, "config")
	case !setting.Known:
	case a.Type == catalog.String && !strings.Contains(setting.Text, gap):
		vals = str(setting.Text, at)
	case a.Type == catalog.Bool:
		yes := strings.EqualFold(setting.Text, "true")
		vals = boolean(yes, !yes, at)
	case a.Type == catalog.Int:
		if n, err := strconv.Atoi(setting.Text); err == nil {
			vals = integer(n, at)
		}
	}
	return vals, false
}

// fromConfig returns a part of a structured value. role tells the containers of one call apart.
func (ev *evaluator) fromConfig(v *model.Value, at syntax.Expr, role string) set {
	var items []item
	switch {
	case at == nil:
	case v.Kind == model.Null:
		return none(at)
	case v.Known && !strings.Contains(v.Text, gap):
		return set{scalar{kind: v.Kind, text: v.Text, at: at}}
	case v.Kind == model.List:
		for i, element := range v.Items {
			items = append(items, item{vals: ev.fromConfig(element, at, role+"."+strconv.Itoa(i))})
		}
		return set{ev.container(listKind, at, role, items)}
	case v.Kind == model.Object:
		for i, f := range v.Fields {
			items = append(items, named(f.Key, ev.fromConfig(f.Value, at, role+"."+strconv.Itoa(i))))
		}
		return set{ev.container(dictKind, at, role, items)}
	}
	return unknown
}

const digits = `\p{Nd}+(_\p{Nd}+)*`

// What int(), float() and json.loads take that is no JSON, between any white space.
var (
	intText   = regexp.MustCompile(`^[+-]?` + digits + `$`)
	floatText = regexp.MustCompile(`^[+-]?((` + digits + `\.?|(` + digits + `)?\.` + digits + `)([eE][+-]?` + digits + `)?|(?i:inf|infinity|nan))$`)
	notNumber = regexp.MustCompile(`\bNaN\b|\bInfinity\b`)
)

// ConfigParses reports whether pulumi.Config can read text as a value of type t.
func ConfigParses(t *catalog.Type, text string) bool {
	switch t {
	case catalog.Bool:
		return text == "true" || text == "True" || text == "false" || text == "False"
	case catalog.Int:
		return intText.MatchString(strings.TrimSpace(text))
	case catalog.Number:
		return floatText.MatchString(strings.TrimSpace(text))
	case catalog.Any:
		return json.Valid([]byte(notNumber.ReplaceAllString(text, "1")))
	}
	return true
}
