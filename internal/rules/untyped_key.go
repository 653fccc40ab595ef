package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

var snakeCaseKey = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)+$`)

// untypedKeys finds snake_case in an input that has no type, and goes to an API whose fields are in camelCase.
// One finding covers all the keys of the input.
func untypedKeys(p *Pass) {
	for _, r := range p.known().list {
		eachSubject(p, r, r.Untyped, func(p *Pass, e pathEnd, u *knowledge.Untyped) {
			fields := appendSnakeCase(nil, e.Value, u.Structural)
			if len(fields) == 0 {
				return
			}
			first := fields[0]
			f := p.reportField(e, first, "%q is sent as it is written, since %q has no type.", first.Key, e.key())
			if p.known().holds(r.inputs, u.Surely) {
				f.Severity = finding.Warning
				f.Message += " This API knows only camelCase, and drops or rejects the key."
			} else {
				f.Message += " Most such APIs know only camelCase."
			}
			var changes []Change
			for _, field := range fields {
				changes = append(changes, RenameKey{field, camelCase(field.Key)})
				if field != first {
					f.Relate(field.KeyAt, "So is "+quoted(field.Key)+".")
				}
			}
			f.Offer("Change to camelCase", changes...)
		})
	}
}

func appendSnakeCase(found []*model.Field, v *model.Value, structural []string) []*model.Field {
	for _, item := range v.Items {
		found = appendSnakeCase(found, item, structural)
	}
	if v.Kind != model.Object || v.Args != nil {
		return found
	}
	for _, f := range v.Fields {
		if snakeCaseKey.MatchString(f.Key) && !isNull(f.Value) && !slices.Contains(found, f) {
			found = append(found, f)
		}
		if slices.Contains(structural, camelCase(f.Key)) {
			found = appendSnakeCase(found, f.Value, structural)
		}
	}
	return found
}

func camelCase(key string) string {
	words := strings.Split(key, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}
