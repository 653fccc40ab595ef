package rules

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// The rules that package stack reports, which join a program with its configuration.
const (
	ConfigType        = "config-type"
	MissingConfig     = "missing-config"
	MisspelledConfig  = "misspelled-config"
	SecretReadAsPlain = "secret-read-as-plain"
	UnencryptedSecret = "unencrypted-secret"
	UnusedConfig      = "unused-config"
	WrongNamespace    = "wrong-namespace"
)

// ConfigRules lists them.
var ConfigRules = []string{ConfigType, MissingConfig, MisspelledConfig, SecretReadAsPlain, UnencryptedSecret, UnusedConfig, WrongNamespace}

// QuotedList joins names as a sentence does.
func QuotedList(names []string, conjunction string) string { return quotedList(names, conjunction) }

// NamesCredential reports whether a name leaves no doubt that its value is a password or the like.
func NamesCredential(name string) bool { return plainCredential.MatchString(suggest.Fold(name)) }

// UsesDefaultProvider reports whether a resource or an invoke of m is seen to get the default provider of a package.
func UsesDefaultProvider(m *model.Program, pkg string) bool {
	return slices.ContainsFunc(m.Resources, func(r *model.Resource) bool {
		if r.Type == nil || r.Type.Provider || r.Unreached || packageName(r) != pkg {
			return false
		}
		provider, certain := ProviderOf(r, pkg)
		return certain && provider == nil
	}) || slices.ContainsFunc(m.Invokes, func(i *model.Invoke) bool {
		own := catalog.PackageOf(i.Function)
		return own != nil && own.Name == pkg && !i.Unreached && i.Options.Option("provider").IsAbsent() && i.Options.Option("parent").IsAbsent()
	})
}

// Exposure is what becomes of a value that a program reads as plain text.
type Exposure struct {
	// At is where it is first handed to Pulumi with nothing to mark it secret, or zero. Sink names that place.
	At   model.Location
	Sink string
	// Direct says that the read is written in that very place, where an Output will do as well.
	Direct bool
	// Protected says that the program is seen to make a secret of it.
	Protected bool
	// Sensitive says that it is given to an input that its provider marks secret.
	Sensitive bool
}

// ExposureOf follows the value of a read into the exports and the resources of m.
func ExposureOf(m *model.Program, read *model.ConfigRead) Exposure {
	s := exposureSearch{read: read, seen: map[exposureStep]bool{}}
	for _, e := range m.Exports {
		if isExact(&e.Site) {
			s.sink = "the export " + quoted(e.Name.Pattern())
			s.visit(exposureStep{e.Value, catalog.Any, false}, e.At)
		}
	}
	for _, r := range m.Resources {
		if r.Type != nil && isExact(&r.Site) {
			s.sink = r.Type.Name
			// A provider's settings, a component's inputs and an option can be marked secret where that does not show.
			covered := r.Type.Provider || r.Component || r.Transformed || !r.Options.Option("additional_secret_outputs").IsAbsent()
			s.visit(exposureStep{cmp.Or(r.Args, r.Inputs), catalog.TypeOf(r.Type.Inputs), covered}, r.At)
		}
	}
	return s.Exposure
}

type exposureSearch struct {
	Exposure
	read *model.ConfigRead
	sink string
	seen map[exposureStep]bool
}

type exposureStep struct {
	value *model.Value
	typ   *catalog.Type
	// covered says that the value may be marked secret on its way.
	covered bool
}

// property returns what a key of the step's value stands for, or nil.
func (step exposureStep) property(key string) *catalog.Property {
	if owner := cmp.Or(step.value.Args, step.typ.Object()); owner != nil {
		return owner.ByKey(key)
	}
	return nil
}

func (s *exposureSearch) visit(step exposureStep, at model.Location) {
	v := step.value
	if v == nil || s.seen[step] {
		return
	}
	// An Output is secret if any that it is made of is, which may not be known.
	s.seen[step], step.covered = true, step.covered || v.Output
	if v.Secret {
		walk(v, map[*model.Value]bool{}, func(part *model.Value) bool {
			s.Protected = s.Protected || s.holds(part)
			return true
		})
	} else if s.holds(v) && !step.covered && s.At.Path == "" {
		s.At, s.Sink, s.Direct = at, s.sink, at.Node == s.read.At.Node
	}
	s.visit(exposureStep{v.Document, catalog.Any, step.covered}, at)
	element := cmp.Or(step.typ.Elem, step.typ)
	for _, item := range v.Items {
		if v.Kind == model.Choice {
			element = step.typ
		}
		s.visit(exposureStep{item, element, step.covered || v.Kind == model.Asset}, at)
	}
	for _, f := range v.Fields {
		inner := exposureStep{f.Value, element, step.covered}
		// An SDK shows which of a resource's own inputs are secret, but not which of the nested ones.
		if p := step.property(f.Key); p != nil {
			s.Sensitive = s.Sensitive || p.Secret && slices.ContainsFunc(f.Value.Cases(), s.holds)
			inner.typ, inner.covered = p.Type, step.covered || p.Secret || credential.MatchString(suggest.Fold(p.Name))
		}
		s.visit(inner, cmp.Or(f.ValueAt, at))
	}
}

// holds reports whether v is a string with the value of the read in it.
func (s *exposureSearch) holds(v *model.Value) bool {
	return s.read.Symbol != "" && slices.ContainsFunc(v.Parts, func(part model.Part) bool { return part.Symbol == s.read.Symbol })
}
