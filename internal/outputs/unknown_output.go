package outputs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// unknownOutputs reports the reads of an output that its project does not export, or of a key that an output lacks.
func (c *checker) unknownOutputs(program *model.Program) {
	reads := c.Reads(program)
	for _, r := range reads {
		if r.Name == nil || !isLive(r) || !r.IsCertain() {
			continue
		}
		argument := c.Argument(r.Site, r.NameAt)
		for _, v := range r.Name.Cases() {
			name, known := v.Constant()
			at := argument
			if at.Path == v.At.Path && at.Span.Covers(v.At.Span) || at.Path == "" {
				at = v.At
			}
			if known && at.Path == c.path && r.Misses(name) && c.isMeant(r, v) && !mayHitInstead(r, name, reads) && !isExtended(r, reads) {
				c.reportOutput(r, v, at, isGuarded(r, name, reads))
			}
		}
	}
}

// isMeant reports whether a name that r can read is sure to be read on some path. One that is put together from
// pieces, as f"{prefix}_vpc" is where the prefix can also be empty, may come of a combination that never occurs.
func (c *checker) isMeant(r *Read, name *model.Value) bool {
	_, isWritten := c.Word(name.At, name.Text)
	return isWritten || !slices.ContainsFunc(r.Name.Cases(), func(v *model.Value) bool { other, known := v.Constant(); return !known || !r.Misses(other) })
}

// mayHitInstead reports whether r is one of several that a call may make, and the program may choose among them
// as it chooses the name: the reference is one of two, say, and only the other has it.
func mayHitInstead(r *Read, name string, reads []*Read) bool {
	return !r.When.Certain() && slices.ContainsFunc(reads, func(other *Read) bool {
		return other.At == r.At && slices.Equal(other.Callers, r.Callers) && other.Name != nil && other.reads(name) && !other.Misses(name)
	})
}

// isExtended reports whether the reader itself puts keys into the dict that r reads from.
func isExtended(r *Read, reads []*Read) bool {
	return slices.ContainsFunc(reads, func(other *Read) bool {
		return other.Extended && other.Stack == r.Stack && slices.ContainsFunc(other.Paths(), func(path Path) bool {
			return slices.ContainsFunc(r.Outer, path.MayEqual)
		})
	})
}

func (r *Read) reads(name string) bool {
	return slices.ContainsFunc(r.Name.Cases(), func(v *model.Value) bool { return stepOf(v) == name })
}

// isGuarded reports whether the program may have looked at the dict before it reads a key, as in: if "k" in d.
func isGuarded(r *Read, name string, reads []*Read) bool {
	return r.Within != nil && !r.When.FollowsFrom(r.Within.When) && (r.IsKey() && r.Deferred != nil || r.Within.Whole ||
		slices.ContainsFunc(reads, func(other *Read) bool {
			return other.Within == r.Within && !other.Required && other.Name != nil && other.reads(name)
		}))
}

func (c *checker) reportOutput(r *Read, name *model.Value, at model.Location, guarded bool) {
	var names, projects []string
	for _, s := range r.Scopes() {
		names = append(names, s.Names()...)
	}
	for _, p := range r.Projects() {
		projects = append(projects, fmt.Sprintf("%q", p.Name))
	}
	f := finding.Finding{Span: at.Span, Rule: rules.UnknownOutput, Severity: finding.Error}
	f.Message = fmt.Sprintf("The project %s does not export %q", strings.Join(projects, " or "), name.Text)
	if r.IsKey() {
		f.Message = fmt.Sprintf("The output %s of the project %s has no key %q", r.Outer[0], strings.Join(projects, " or "), name.Text)
	}
	if !r.Required || guarded {
		// A program that is prepared for a missing key is wrong only if it has misspelled one.
		if (r.IsKey() || guarded || r.IsTest()) && !slices.ContainsFunc(names, func(other string) bool { return isTypo(name.Text, other) }) {
			return
		}
		f.Severity, f.Message = finding.Warning, f.Message+", so this never finds a value"
	}
	f.Message += "."
	var word text.Span
	if at == name.At {
		word, _ = c.Word(at, name.Text)
	} else if name.At.Path != "" {
		f.Related = append(f.Related, finding.Related{Path: name.At.Path, Span: name.At.Span, Message: "The name is written here."})
	}
	near := nearNames(name.Text, names)
	offer(&f, near, word)
	if len(near) == 0 && len(names) > 0 && len(names) <= maxListed {
		f.Message += fmt.Sprintf(" It has %s.", strings.Join(quoted(names), ", "))
	}
	for _, s := range r.Scopes() {
		if i := slices.IndexFunc(s.Definitions, func(d Definition) bool { return len(near) > 0 && d.Name == near[0] && d.At.Path != "" }); i >= 0 {
			d := s.Definitions[i]
			f.Related = append(f.Related, finding.Related{Path: d.At.Path, Span: d.At.Span, Message: fmt.Sprintf("%q is exported here.", d.Name)})
			break
		}
	}
	c.report(f)
}

// maxListed is how many names a message lists where none is near.
const maxListed = 6

func quoted(names []string) (all []string) {
	for _, name := range names {
		if q := fmt.Sprintf("%q", name); !slices.Contains(all, q) {
			all = append(all, q)
		}
	}
	return all
}

// nearNames also finds the names that differ in a plural, as subnet_ids does from subnets.
func nearNames(name string, names []string) []string {
	if near := suggest.Nearest(name, names, rules.MaxSuggestions); near != nil {
		return near
	}
	return suggest.Nearest(strings.TrimSuffix(name, "s"), names, rules.MaxSuggestions)
}
