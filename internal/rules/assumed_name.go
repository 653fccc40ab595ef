package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// automaticNames are the resources whose name in the cloud is that in the program with a random end.
type automaticNames struct {
	byName map[string][]autonamed // by the identity of the name in the program
	inText []autonamed            // those that other text may refer to
}

type autonamed struct {
	*knownResource
	input  string // that would give it a name of its own
	inText string // how other text would refer to it, if its name had no random end
}

// automaticNames leaves out a resource whose name in the program is that of another one of its type in the cloud.
func (p *Pass) automaticNames() *automaticNames {
	k := p.known()
	var candidates []autonamed
	taken := map[[2]string]bool{}
	for _, r := range k.list {
		for _, at := range r.Names {
			if at.Entry.Automatic == nil || at.Entry.Automatic.Random == 0 {
				continue
			}
			for _, e := range k.values(r.inputs, at.Paths[0]) {
				taken[[2]string{r.Type, identityOf(e.Value)}] = true
			}
			if name := r.Resource.Name; name != nil && name.Kind == model.String && identityOf(name) != "" && p.isAutonamed(r, at) {
				a := autonamed{knownResource: r, input: at.Paths[0].String()}
				if at.Entry.InText != "" {
					a.inText = at.Entry.InText + name.Pattern()
				}
				candidates = append(candidates, a)
			}
		}
	}
	names := &automaticNames{byName: map[string][]autonamed{}}
	for _, a := range candidates {
		if identity := identityOf(a.Resource.Name); !taken[[2]string{a.Type, identity}] {
			names.byName[identity] = append(names.byName[identity], a)
			if a.inText != "" {
				names.inText = append(names.inText, a)
			}
		}
	}
	return names
}

func (n *automaticNames) checkAssumed(p *Pass, e pathEnd, ref *knowledge.Reference) (reported bool) {
	// An entry that goes by the name of an input says too little about which resource is meant.
	if e.Value.Kind != model.String || e.Value.Secret || ref.UnlessDocumented != nil {
		return false
	}
	user := p.known().byResource[e.Call.Resource]
	for _, a := range n.byName[identityOf(e.Value)] {
		if a.knownResource != user && (ref.Use == "name" || ref.Use == a.input) && ref.To.Has(a.Facts) && a.isDeployedWith(user) && p.known().applies(ref, e) {
			a.explain(p.reportEnd(e, ""), ref.Use)
			return true
		}
	}
	return false
}

// checkInText looks for the names inside the other texts of r, such as a URL or a policy.
func (n *automaticNames) checkInText(p *Pass, r *knownResource) {
	if len(n.inText) == 0 {
		return
	}
	walk(r.inputs.Value, map[*model.Value]bool{}, func(v *model.Value) bool {
		if v.Kind == model.String && v.Document == nil && !v.Secret {
			text := v.Pattern()
			if i := slices.IndexFunc(n.inText, func(a autonamed) bool { return hasWhole(text, a.inText) && a.isDeployedWith(r) }); i >= 0 {
				n.inText[i].explain(p.report(v.At, r.Call, arrival{}, "", nil), n.inText[i].input)
			}
		}
		return !v.Secret
	})
}

// hasWhole reports whether text has address, and not only as the start of a longer name.
func hasWhole(text, address string) bool {
	_, rest, found := strings.Cut(text, address)
	return found && (rest == "" || strings.ContainsAny(rest[:1], `/" `))
}

func (a autonamed) explain(f *Finding, output string) {
	f.Severity = finding.Warning
	f.Message = quoted(a.Resource.Name.Pattern()) + " names the " + a.Name() + " only in the program: the provider adds a random end, so this refers to nothing." +
		" Use its output " + quoted(output) + ", or set its input " + quoted(a.input) + "."
	f.Relate(a.Site.At, a.Name()+" is made here.")
}
