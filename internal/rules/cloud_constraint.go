package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// cloudConstraints finds inputs that the SDK takes and the cloud does not: missing ones, combinations,
// formats, and names that one part of a resource uses and no other declares.
func cloudConstraints(p *Pass) {
	k := p.known()
	for _, r := range k.list {
		for _, at := range r.Formats {
			for _, e := range k.values(r.inputs, at.Paths...) {
				checkSpelling(p, e, at.Entry, false)
			}
		}
		if r.MayOnlyRead {
			continue
		}
		eachSubject(p, r, r.Constraints, checkConstraint)
		eachSubject(p, r, r.Declarations, checkDeclaration)
		eachSubject(p, r, r.Distinct, checkDistinct)
	}
}

// eachSubject checks each entry on each value in r that it is about.
func eachSubject[E any](p *Pass, r *knownResource, entries []knowledge.At[E], check func(*Pass, pathEnd, E)) {
	for _, at := range entries {
		for _, subject := range p.known().values(r.inputs, at.Paths...) {
			check(p, subject, at.Entry)
		}
	}
}

func checkConstraint(p *Pass, subject pathEnd, c *knowledge.Constraint) {
	k := p.known()
	if !k.holds(subject, c.When) {
		return
	}
	for _, demand := range c.Then {
		if at, found := k.violation(subject, demand, len(c.When) > 0); found {
			if p.isReported(at.At, at.Value.At) {
				return
			}
			f := conclude(p.reportEnd(at, "%s", c.Says), &c.Entry)
			if at.Call != subject.Call {
				f.Relate(subject.Call.Site.At, subject.Call.Name()+" uses it here.")
			}
			if allowed := demand.Test.Values; len(allowed) == 1 && at.presence == present && at.Value.Kind == model.String {
				offerText(f, at, allowed[0])
			}
			return
		}
	}
}

func checkDeclaration(p *Pass, subject pathEnd, d *knowledge.Declaration) {
	k := p.known()
	uses, declared := k.items(subject, d.Uses...), k.items(subject, d.Among...)
	undeclared, names := notAmong(uses, declared)
	for _, e := range undeclared {
		f := conclude(p.reportEnd(e, "%q is not declared in %q.", e.Value.Text, declaringInput(d.Among[0])), &d.Entry)
		if near, ok := suggest.Best(e.Value.Text, names); ok && e.Value.Kind == model.String {
			f.Message += " Did you mean " + quoted(near) + "?"
			offerText(f, e, near)
		}
		if i := slices.IndexFunc(declared, func(e pathEnd) bool { return e.presence == present }); i >= 0 {
			f.Relate(declared[i].near, "The declarations start here.")
		}
	}
	if d.Unused != "" && len(undeclared) == 0 {
		unused, _ := notAmong(declared, uses)
		for _, e := range unused {
			conclude(p.reportEnd(e, d.Unused, e.Value.Text), &d.Entry)
		}
	}
}

// notAmong returns the constants of values that are certainly none of others, and the texts of those.
func notAmong(values, others []pathEnd) (missing []pathEnd, texts []string) {
	for _, e := range others {
		switch {
		case e.presence == undecided || e.presence == present && (!e.Value.Known || e.Value.Secret) || e.leftToSDK && !e.early && e.object != nil && len(e.object.Missing()) > 0:
			return nil, nil
		case e.presence == present:
			texts = append(texts, e.Value.Text)
		}
	}
	for _, e := range values {
		if e.presence == present && e.sure && e.Value.Known && !e.Value.Secret && e.Value.Text != "" && !slices.Contains(texts, e.Value.Text) {
			missing = append(missing, e)
		}
	}
	return missing, texts
}

// declaringInput names the list that path leads into.
func declaringInput(path knowledge.Path) string { return path[max(0, len(path)-2)] }

func checkDistinct(p *Pass, subject pathEnd, d *knowledge.Distinct) {
	k := p.known()
	seen := map[string]pathEnd{}
	for _, item := range k.values(subject, d.List...) {
		var values []pathEnd
		identity := ""
		for _, name := range d.By {
			if e := k.one(item, knowledge.Path{name}); item.sure && e.presence == present && identityOf(e.Value) != "" {
				values, identity = append(values, e), identity+identityOf(e.Value)+"\x00"
			}
		}
		if len(values) < len(d.By) {
			continue
		}
		if earlier, repeated := seen[identity]; repeated {
			f := p.reportEnd(values[0], "Another item of %q has the same %s.", item.key(), strings.Join(d.By, " and "))
			conclude(f, &d.Entry).Relate(earlier.near, "The other one is here.")
		}
		seen[identity] = values[0]
	}
}
