package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Call is a call of an SDK's resource, of its get, or of a function. For a model.Fragment, which is
// not seen to reach any, all fields are zero.
type Call struct {
	Site     *model.Site
	Member   catalog.Member  // a *catalog.Resource or a *catalog.Function
	Resource *model.Resource // nil for an invoke
	Invoke   *model.Invoke   // nil for a resource

	Keywords *Object
	// Args are the values given as the resource's own Args object, beside which Keywords are ignored.
	Args []*Slot
	// MayOnlyRead marks a resource that may be looked up and not managed, and then needs no inputs.
	MayOnlyRead bool
	// Transformed says that a callback may change the inputs before they are sent.
	Transformed bool

	in     *Inputs
	extent model.Location // the whole call
	// strict marks a call whose arguments may be meant for another, so that only its own text counts.
	strict bool
}

func (in *Inputs) newCall(site *model.Site, member catalog.Member, inputs *model.Value) *Call {
	return &Call{Site: site, Member: member, in: in, extent: inputs.At, strict: !isExact(site)}
}

// isExact reports whether the values at site are those of a run that gets there.
func isExact(site *model.Site) bool { return !site.Merged && !site.Unreached }

func (in *Inputs) resourceCall(r *model.Resource) *Call {
	c := in.newCall(&r.Site, r.Type, r.Inputs)
	c.Resource, c.Transformed, c.MayOnlyRead = r, r.Transformed, r.Read || slices.ContainsFunc(r.Options.Cases(), mayIdentify)
	params, translation := r.Type.Inputs, Translated
	if r.Read && r.Type.Getter != nil {
		params = r.Type.Getter().State
	}
	if r.Read && in.Program.WireNames {
		params = r.Type.Outputs
	}
	if r.Type.Provider {
		translation = InProvider
	}
	c.setKeywords(r.Inputs, params, translation)
	if r.Type.Inputs != nil {
		args := c.root(translation).slots(r.Args, model.Location{}, []*catalog.Type{catalog.TypeOf(r.Type.Inputs)})
		c.Args = slices.DeleteFunc(args, func(s *Slot) bool { return s.Value.Kind == model.Null })
	}
	return c
}

// mayIdentify reports whether options may have the id or the URN of a resource to look up.
func mayIdentify(options *model.Value) bool {
	isSet := func(f *model.Field) bool { return f != nil && !isNull(f.Value) }
	return options.Kind == model.Unknown || options.Open || isSet(options.Field("id")) || isSet(options.Field("urn"))
}

func isNull(v *model.Value) bool {
	return lists.All(v.Cases(), func(v *model.Value) bool { return v.Kind == model.Null })
}

func (in *Inputs) invokeCall(invoke *model.Invoke) *Call {
	c := in.newCall(&invoke.Site, invoke.Function, invoke.Inputs)
	c.Invoke = invoke
	c.setKeywords(invoke.Inputs, invoke.Function.Inputs, InInvoke)
	return c
}

func (c *Call) setKeywords(inputs *model.Value, params *catalog.Object, translation Translation) {
	if params == nil {
		params = &catalog.Object{Decl: *c.Member.Declared()}
	}
	s := c.root(translation)
	s.Value, s.At, s.Types = inputs, inputs.At, []*catalog.Type{catalog.TypeOf(params)}
	c.Keywords = newObject(&s, []*catalog.Object{params}, true)
}

// root returns what the outermost slots of c have in common.
func (c *Call) root(translation Translation) Slot {
	s := Slot{Call: c, Translation: translation, extent: c.extent}
	s.tentative = c.Site == nil || c.Site.Unreached || !c.Site.When.Certain()
	return s
}

// Inputs returns the objects whose entries are sent: the resource's own Args, or else the Keywords.
func (c *Call) Inputs() (objects []*Object) {
	if len(c.Args) == 0 {
		return []*Object{c.Keywords}
	}
	for _, s := range c.Args {
		if o := s.Object(); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

// Name names the callee in a message.
func (c *Call) Name() string {
	if token := c.Token(); c.in.Program.WireNames && c.Invoke != nil {
		return token[strings.LastIndexByte(token, ':')+1:]
	}
	if c.Resource != nil && c.Resource.Read {
		return c.Member.Declared().Name + ".get"
	}
	return c.Member.Declared().Name
}

// Token returns the type token of the resource or function, or "".
func (c *Call) Token() string {
	switch m := c.Member.(type) {
	case *catalog.Resource:
		return m.Token
	case *catalog.Function:
		return m.Token
	}
	return ""
}

// otherKeywords returns the keywords of c that are no inputs.
func (c *Call) otherKeywords() []string {
	switch {
	case c.in.Program.WireNames:
		return nil
	case c.Resource == nil:
		return []string{"opts"}
	case c.Resource.Read:
		return []string{"resource_name", "id", "opts"}
	}
	return []string{"resource_name", "opts", "args", "__props__"}
}
