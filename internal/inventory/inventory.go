// Package inventory lists what a program would deploy, from its model, and lays that out as a tree or as a
// diagram. It knows no language.
package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// Program is what one program would deploy. Each name in it has its unknown parts in braces, as in "{stack}-db".
type Program struct {
	Name  string
	Path  string // of its Pulumi.yaml, or else of its first file
	Stack string // "" for any
	// Resources are in the order of execution, so each comes after its parent.
	Resources []*Resource
	// Config has the keys that it reads, its own without their namespace. References has the names of the stacks that it reads.
	Config, Exports, References []string
	Reads                       []*Read
	// Notes say, in sentences, why the program may deploy more than is listed.
	Notes []string
}

// Resource is a resource, a component or a provider.
type Resource struct {
	// ID is unique in the program, and stays the same when other code is edited.
	ID              string
	Type, Name, URN string
	Kind            Kind
	Doubt           Doubt
	Parent          *Resource
	// UnknownParent says that it may have a parent, but not which.
	UnknownParent bool
	Children      []*Resource
	// DependsOn has the resources that its options name, and those whose outputs are seen to reach its inputs.
	DependsOn []*Resource
	At        Place // the call that makes it
}

// Place is a range in a file.
type Place struct {
	Path string
	Span text.Span
	Line int // of its start, from 1
}

// Kind is what a Resource is.
type Kind string

// The kinds of Resource.
const (
	Custom    Kind = "resource"
	Component Kind = "component"
	Packaged  Kind = "packaged" // the component of an SDK, whose children are not seen
	Provider  Kind = "provider"
	Existing  Kind = "existing" // it is looked up, and not managed
)

// Doubt is why a Resource may not be made exactly once.
type Doubt string

// The values of Doubt.
const (
	Certain     Doubt = ""
	Conditional Doubt = "conditional"
	Repeated    Doubt = "repeated" // any number of times, or never
	Deferred    Doubt = "deferred" // in a callback or a generator, which may not be run
	Uncalled    Doubt = "uncalled" // by code that no program is seen to run
)

const stackReference = "pulumi:pulumi:StackReference"

// List returns what o deploys in a project, whose name may be empty. It leaves Name, Path and Reads to the caller.
// line returns the number of the line that a location starts on.
func List(o model.Outcome, in model.Deployment, line func(model.Location) int) *Program {
	p := &Program{Stack: in.Stack, Notes: notes(o)}
	listed, taken := map[*model.Resource]*Resource{}, map[string]int{}
	for _, m := range o.Resources {
		u := urn.Of(m)
		if m.Unreached || u.Type == urn.Literal(stackReference) {
			continue
		}
		at := cmp.Or(m.Made, m.At)
		if u.Name = nameOf(m.Name); m.Name != nil && m.Name.Output {
			u.Name = urn.Any
		}
		r := &Resource{
			Type: u.Type.String(), Name: u.Name.String(), Kind: kindOf(m, u), Doubt: doubtOf(m.Site, o.Partial),
			Parent: listed[urn.Parent(m)], At: Place{at.Path, at.Span, line(at)},
		}
		if m.Transformed && slices.Contains(o.TransformedOptions, "parent") {
			r.Parent, r.UnknownParent, u.Parents = nil, true, urn.Any
		} else if r.Parent != nil {
			r.Parent.Children = append(r.Parent.Children, r)
		} else {
			r.UnknownParent = !m.Options.Option("parent").IsAbsent()
		}
		r.URN, r.ID = inDeployment(u, in).String(), u.Parents.String()+r.Type+"::"+r.Name
		if taken[r.ID]++; taken[r.ID] > 1 {
			r.ID = fmt.Sprintf("%d::%s", taken[r.ID], r.ID)
		}
		p.Resources, listed[m] = append(p.Resources, r), r
	}
	for m, r := range listed {
		for _, other := range dependencies(m) {
			if listed[other] != nil && other != m {
				r.DependsOn = append(r.DependsOn, listed[other])
			}
		}
	}
	p.addNames(o.Program, in.Project)
	return p
}

// nameOf is urn.PatternOf, but of a name that a setting gives or else a default, it tells the setting.
func nameOf(v *model.Value) urn.Pattern {
	for _, one := range v.Cases() {
		general := urn.PatternOf(one)
		if _, isConstant := general.Constant(); !isConstant && general.Exact() && !v.Secret && !slices.ContainsFunc(v.Cases(), func(other *model.Value) bool {
			return other != one && (!other.Known || general.Compare(urn.PatternOf(other)) == urn.Different)
		}) {
			return general
		}
	}
	return urn.PatternOf(v)
}

func inDeployment(u urn.URN, in model.Deployment) urn.URN {
	if in.Stack != "" {
		u.Stack = urn.Literal(in.Stack)
	}
	if in.Project != "" {
		u.Project = urn.Literal(in.Project)
	}
	return u
}

func kindOf(r *model.Resource, u urn.URN) Kind {
	id := r.Options.Option("id")
	switch {
	case r.Read || len(id.Values) > 0 && !id.Unset:
		return Existing
	case strings.HasPrefix(u.Type.String(), "pulumi:providers:"):
		return Provider
	case r.Component && r.Type != nil:
		return Packaged
	case r.Component:
		return Component
	}
	return Custom
}

func doubtOf(s model.Site, partial bool) Doubt {
	switch {
	case partial:
		return Uncalled
	case s.Repeated || s.Merged:
		return Repeated
	case !s.When.Certain() || s.Tried || s.AfterExit:
		return Conditional
	case s.Deferred != nil || s.Lazy:
		return Deferred
	}
	return Certain
}

// dependencies returns the resources that r waits for, each once.
func dependencies(r *model.Resource) (found []*model.Resource) {
	seen, added := map[*model.Value]bool{}, map[*model.Resource]bool{nil: true}
	var walk func(*model.Value)
	walk = func(v *model.Value) {
		if v == nil || seen[v] {
			return
		}
		seen[v] = true
		for _, source := range append(slices.Clip(v.Sources), v.Resource) {
			if !added[source] {
				found, added[source] = append(found, source), true
			}
		}
		for _, item := range v.Items {
			walk(item)
		}
		for _, f := range v.Fields {
			walk(f.Value)
		}
		walk(v.Document)
	}
	for _, v := range append([]*model.Value{r.Inputs, r.Args, r.ID}, r.Options.Option("depends_on").Values...) {
		walk(v)
	}
	return found
}

func (p *Program) addNames(m *model.Program, project string) {
	for _, read := range m.Config {
		if !read.Unreached {
			p.Config = append(p.Config, keysOf(read, project)...)
		}
	}
	for _, e := range m.Exports {
		if !e.Unreached {
			p.Exports = append(p.Exports, spellings(e.Name)...)
		}
	}
	for _, read := range m.References {
		if !read.Unreached && read.Name == nil {
			p.References = append(p.References, spellings(read.Stack)...)
		}
	}
	p.Config, p.Exports, p.References = distinct(p.Config), distinct(p.Exports), distinct(p.References)
}

// keysOf spells the keys of a read as "pulumi config" does.
func keysOf(read *model.ConfigRead, project string) (keys []string) {
	namespaces := spellings(read.Namespace)
	if namespaces == nil || slices.ContainsFunc(read.Namespace.Cases(), func(v *model.Value) bool { return v.Kind == model.Null }) {
		namespaces = append(namespaces, "")
	}
	for _, namespace := range namespaces {
		prefix := namespace + ":"
		if namespace == "" || namespace == project || namespace == urn.ThisProject.String() {
			prefix = ""
		}
		for _, key := range spellings(read.Key) {
			keys = append(keys, prefix+key)
		}
	}
	return keys
}

// spellings returns each string that v can be. v may be nil.
func spellings(v *model.Value) (all []string) {
	for _, one := range v.Cases() {
		if one.Kind != model.Null {
			all = append(all, urn.PatternOf(one).String())
		}
	}
	return all
}

// distinct sorts names and drops the repeats. The result is not nil.
func distinct(names []string) []string {
	return append([]string{}, slices.Compact(slices.Sorted(slices.Values(names)))...)
}

// maxNamed is how many names a note or the label of an arrow lists.
const maxNamed = 4

func some(names []string) string {
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed-1], ", "), len(names)-maxNamed+1)
	}
	return strings.Join(names, ", ")
}

func notes(o model.Outcome) []string {
	all := []string{}
	if o.Raises {
		all = append(all, "It seems to fail, so the list may lack resources.")
	}
	if o.Limit != nil {
		all = append(all, "It is too large to be followed everywhere.")
	}
	if len(o.Libraries) > 0 {
		all = append(all, "It calls code that is not followed, which may make more resources: "+some(o.Libraries)+".")
	}
	return all
}
