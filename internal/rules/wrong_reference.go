package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// wrongReferences finds an input that gets the wrong output of another resource, or that spells out the
// name which that resource has only in the program.
func wrongReferences(p *Pass) {
	k := p.known()
	names := p.automaticNames()
	for _, r := range k.list {
		var reported []*model.Value // the first entry that fits is the most specific
		for _, at := range r.References {
			for _, e := range k.values(r.inputs, at.Paths...) {
				if !slices.Contains(reported, e.Value) && (checkReference(p, e, at.Entry) || names.checkAssumed(p, e, at.Entry)) {
					reported = append(reported, e.Value)
				}
			}
		}
		names.checkInText(p, r)
	}
}

func checkReference(p *Pass, e pathEnd, ref *knowledge.Reference) (reported bool) {
	target, output := outputOf(e.Value)
	if target == nil || e.Value.Kind == model.Reference || !slices.Contains(ref.Not, output) || !ref.To.Has(knowledge.About(target.Type)) || !p.known().applies(ref, e) {
		return false
	}
	if first, _, _ := strings.Cut(ref.Use, "."); first != "" && first != "id" && outputProperty(target, first) == nil {
		return false
	}
	const gets = "%q gets the %q of %s"
	var f *Finding
	if ref.MoveTo != "" { // the value is right, and the key is not
		f = p.reportField(e, e.field, gets, e.key(), output, target.Type.Name)
	} else {
		f = p.reportEnd(e, gets, e.key(), output, target.Type.Name)
	}
	switch {
	case ref.Use != "":
		f.Message += ", and wants its " + quoted(ref.Use) + "."
		f.Offer("Change to "+quoted(ref.Use), ReplaceOutput{e.At, output, ref.Use})
	case ref.MoveTo != "":
		f.Message += ", which belongs in " + quoted(ref.MoveTo) + "."
		if o := e.owner.object; o != nil && o.Get(ref.MoveTo) == nil && o.Candidates[0].ByName(ref.MoveTo) != nil {
			key := o.Speller(e.key())(o.Candidates[0].ByName(ref.MoveTo))
			f.Offer("Change to "+quoted(key), RenameKey{e.field, key})
		}
	default:
		f.Message += ", and wants " + ref.Wants + "."
	}
	if ref.Says != "" {
		f.Message += " " + ref.Says
	}
	conclude(f, &ref.Entry).Relate(target.At, target.Type.Name+" is made here.")
	return true
}

// applies reports whether nothing exempts the input at e from ref.
func (k *knownResources) applies(ref *knowledge.Reference, e pathEnd) bool {
	if ref.UnlessDocumented != nil && e.Entry != nil && e.Entry.Property() != nil {
		if doc := e.Entry.Property().Doc.Text(); doc == "" || ref.UnlessDocumented.Finds(doc) {
			return false
		}
	}
	return k.holds(*e.owner, ref.When)
}
