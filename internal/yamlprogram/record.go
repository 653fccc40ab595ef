package yamlprogram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	near "github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// record is a mapping whose keys are the language's own.
type record struct {
	known   map[string]yaml.Pair // by the key as the language spells it
	unknown []yaml.Pair
}

// get returns the value under a key, or nil.
func (rec record) get(key string) *yaml.Node { return rec.known[key].Value }

// mayHave reports whether the record has a key, or a misspelling of it.
func (rec record) mayHave(key string) bool {
	return rec.known[key].Key != nil || slices.ContainsFunc(rec.unknown, func(pair yaml.Pair) bool { return isTypo(pair.Key.Value, key) })
}

// isTypo reports whether two names are a slip of the finger apart.
func isTypo(a, b string) bool {
	return max(len(a)-len(b), len(b)-len(a)) <= 2 && len(a) < 256 && near.FoldedDistance(a, b) <= min(2, (len(b)+1)/4)
}

// Lookup returns the entry under one of the language's keys in a mapping, which may be nil.
func Lookup(n *yaml.Node, key string) (found yaml.Pair) {
	for i := 0; n != nil && i < len(n.Pairs); i++ {
		if strings.EqualFold(n.Pairs[i].Key.Value, key) {
			found = n.Pairs[i]
		}
	}
	return found
}

// isMapping reports whether n is a mapping. If it is something else, it reports that, unless n is missing or has a finding.
func (r *reader) isMapping(n *yaml.Node, subject string) bool {
	if n != nil && n.Kind != yaml.Mapping && n.Kind != yaml.Alias {
		f := r.refuse(rules.InvalidProgram, n, "%s must be a mapping, and is %s.", subject, describeNode(n))
		if n.Kind == yaml.Null && r.parents[n].Key != nil {
			f.Offer("Remove it", rules.RemoveEntry{Field: &model.Field{KeyAt: r.At(r.parents[n].Key)}})
		}
	}
	return n != nil && n.Kind == yaml.Mapping
}

func describeNode(n *yaml.Node) string {
	if n.Kind == yaml.Null {
		return "empty"
	}
	return map[yaml.Kind]string{yaml.Scalar: "a single value", yaml.Sequence: "a list", yaml.Mapping: "a mapping"}[n.Kind]
}

// record sorts the entries of n, which may be nil, by the keys of o. subject names n in a message.
func (r *reader) record(n *yaml.Node, o *catalog.Object, subject string) record {
	rec, done := r.records[n]
	if done {
		return rec
	}
	if rec.known = map[string]yaml.Pair{}; r.isMapping(n, subject) {
		for _, pair := range n.Pairs {
			if p := KeyOf(o, pair.Key.Value); p == nil {
				rec.unknown = append(rec.unknown, pair)
			} else {
				rec.known[p.Wire] = pair
				r.checkSpelling(pair.Key, p)
			}
		}
	}
	r.records[n] = rec
	return rec
}

// checkSpelling looks at a key that stands for p.
func (r *reader) checkSpelling(key *yaml.Node, p *catalog.Property) {
	if p.Deprecated != "" {
		f := r.report(rules.Deprecated, r.At(key), "%s", rules.Deprecation(p.Wire, p.Deprecated))
		f.Severity, f.Deprecated = finding.Information, true
	} else if key.Value != p.Wire {
		f := r.report(rules.Deprecated, r.At(key), "%q is spelled %q. Pulumi takes it, with a warning.", key.Value, p.Wire)
		f.Severity = finding.Information
		f.Fixes = []rules.Fix{{Title: fmt.Sprintf("Change to %q", p.Wire), Safe: !r.concernsCLI(key), Changes: []rules.Change{rules.ReplaceString{At: f.At, Text: p.Wire}}}}
	}
}

// concernsCLI reports whether a key is in a part of Pulumi.yaml that the CLI reads too, and in one spelling only.
func (r *reader) concernsCLI(key *yaml.Node) bool {
	for n := key; r.parents[n].Node != nil; n = r.parents[n].Node {
		key = cmp.Or(r.parents[n].Key, n)
	}
	return r.IsManifest && !slices.Contains([]string{"variables", "resources", "outputs"}, strings.ToLower(key.Value))
}

// reportUnknown reports a key that a record of o cannot have. What is under it is read for its references alone.
func (r *reader) reportUnknown(rec record, pair yaml.Pair, o *catalog.Object, subject string) *rules.Finding {
	r.value(pair.Value)
	f := r.refuse(rules.UnknownKey, pair.Key, "%s has no key %q.", subject, pair.Key.Value)
	suggest(f, len(r.findings), pair.Key.Value, slices.DeleteFunc(wireNames(o), func(name string) bool { return rec.known[name].Key != nil }))
	return f
}

// closedRecord is record for a mapping that can have no other keys.
func (r *reader) closedRecord(n *yaml.Node, o *catalog.Object, subject string) record {
	rec := r.record(n, o, subject)
	for _, pair := range rec.unknown {
		r.reportUnknown(rec, pair, o, subject)
	}
	return rec
}

// literal returns the text of a string in which the language allows no reference. n may be nil.
func (r *reader) literal(rule string, n *yaml.Node) (string, bool) {
	v := r.value(n)
	if n == nil || n.Kind == yaml.Alias {
		return "", false
	}
	text, ok := v.Constant()
	if ok = ok && n.Kind == yaml.Scalar && r.uses[n] == nil; !ok {
		r.refuse(rule, n, "%q must be a string, with no ${…} in it.", r.parents[n].Key.Value)
	}
	return text, ok
}
