package impact

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// ownName stands in a fact where the resource's name did.
const ownName = "\x01"

// factsOf returns the inputs of r and of its descendants, each as a path and a value, however they are spelled.
func factsOf(r *resource) map[string]bool {
	if r.facts != nil {
		return r.facts
	}
	r.facts = map[string]bool{}
	name, _ := r.urn.Name.Constant()
	for _, one := range append([]*resource{r}, r.descendants()...) {
		prefix := ""
		if one != r {
			prefix = one.urn.Type.String()
			r.facts[prefix] = true
		}
		leaves(inputsOf(one.Resource), prefix, func(path, value string) {
			// An input may follow the name, or keep the old one.
			if r.facts[path+"="+value] = true; name != "" {
				r.facts[path+"="+strings.ReplaceAll(value, name, ownName)] = true
			}
		})
	}
	return r.facts
}

// maxLeaves bounds the work on values that are shared many times over.
const maxLeaves = 2000

func leaves(v *model.Value, path string, yield func(path, value string)) {
	budget := maxLeaves
	var walk func(v *model.Value, path string)
	walk = func(v *model.Value, path string) {
		if budget--; v == nil || v.Kind == model.Null || budget < 0 {
			return
		}
		switch {
		case v.Resource != nil:
			yield(path, urn.Of(v.Resource).Name.String()+"."+v.Property)
		case v.Kind == model.Object:
			for _, f := range v.Fields {
				walk(f.Value, path+"."+suggest.Fold(f.Key))
			}
		case len(v.Items) > 0:
			for _, item := range v.Items {
				walk(item, path)
			}
		case v.Known:
			yield(path, v.Text)
		default:
			yield(path, v.Pattern())
		}
	}
	walk(v, path)
}

// inputsOf returns the Object that r sends, or else something unknown.
func inputsOf(r *model.Resource) *model.Value {
	if r.Args != nil && r.Args.Kind != model.Null {
		return r.Args
	}
	return r.Inputs
}

// sharedFacts returns the part of their inputs that a and b have in common. Two resources without inputs are alike.
func sharedFacts(a, b *resource) float64 {
	fewer, more := factsOf(a), factsOf(b)
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	if len(more) == 0 {
		return 1
	}
	shared := 0
	for fact := range fewer {
		if more[fact] {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(fewer)+len(more))
}

// mentionsName reports whether an input of r has its name in it.
func mentionsName(r *resource) bool {
	for fact := range factsOf(r) {
		if strings.Contains(fact, ownName) {
			return true
		}
	}
	return false
}
