package schema

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// target is what a $ref points at. With no field set it is Any.
type target struct {
	definition *definition
	resource   *resourceSpec
	asset      bool
	foreign    *foreignRef
}

// foreignRef is a type or resource of another package.
type foreignRef struct {
	pkg, token string
	isResource bool
}

func (ref *foreignRef) key() key {
	if ref.isResource {
		return key{resourceSection, ref.token}
	}
	return key{typeSection, ref.token}
}

// linker resolves references. Of several faults it keeps the same one each time, whatever the order
// of the maps.
type linker struct {
	spec    *packageSpec
	targets map[string]*target
	fault   error
}

func (l *linker) fail(format string, args ...any) {
	if err := fmt.Errorf(format, args...); l.fault == nil || err.Error() < l.fault.Error() {
		l.fault = err
	}
}

// link points each $ref at its target, and returns an error for one that dangles or is cyclic.
func (spec *packageSpec) link() error {
	l := &linker{spec: spec, targets: map[string]*target{}}
	l.properties("config", spec.Config.Variables)
	l.resource("provider", spec.Provider)
	for token, r := range spec.Resources {
		l.resource(token, r)
	}
	for token, f := range spec.Functions {
		if l.declared(token, f == nil) {
			l.definitions(token, f.Inputs, f.Outputs, f.ReturnType)
		}
	}
	for token, d := range spec.Types {
		if l.declared(token, d == nil) {
			d.token = token
			l.definitions(token, d)
		}
	}
	if l.fault != nil {
		return l.fault
	}
	for _, token := range slices.Sorted(maps.Keys(spec.Types)) {
		if d := spec.Types[token]; d.isAlias() {
			if err := new(expansion).follow(d); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *linker) declared(token string, null bool) bool {
	if null {
		l.fail("not a Pulumi package schema: %q is null", token)
	}
	return !null
}

func (l *linker) resource(token string, r *resourceSpec) {
	if l.declared(token, r == nil) {
		l.properties(token, r.Inputs)
		l.properties(token, r.Outputs)
		l.definitions(token, r.State)
	}
}

func (l *linker) definitions(owner string, definitions ...*definition) {
	for _, d := range definitions {
		if d != nil {
			l.types(owner, "", &d.typeSpec)
			l.properties(owner, d.Properties)
		}
	}
}

func (l *linker) properties(owner string, all properties) {
	for wire, p := range all {
		if p == nil || wire == "" {
			l.fail("not a Pulumi package schema: the property %q of %q has no name or is null", wire, owner)
			continue
		}
		l.types(owner, wire, &p.typeSpec)
	}
}

func (l *linker) types(owner, wire string, outer *typeSpec) {
	outer.each(func(t *typeSpec) {
		if t.Discriminator != nil {
			l.discriminator(t.Discriminator)
		}
		if t.Ref == "" {
			return
		}
		found, known := l.targets[t.Ref]
		if !known {
			found = l.spec.resolve(t.Ref)
			l.targets[t.Ref] = found
		}
		// Bridged providers give a string a name that only their Node.js SDK defines.
		if t.target = found; found == nil && primitive(t.Type) == nil {
			l.fail("dangling $ref in %q: the schema does not define %q", strings.TrimSuffix(owner+"."+wire, "."), t.Ref)
		}
	})
}

func (l *linker) discriminator(d *discriminatorSpec) {
	for value, ref := range d.Mapping {
		found := l.spec.resolve(ref)
		if found == nil || found.definition == nil {
			continue
		}
		if p := found.definition.Properties[d.PropertyName]; p != nil {
			if at, known := slices.BinarySearch(p.selectors, value); !known {
				p.selectors = slices.Insert(p.selectors, at, value)
			}
		}
	}
}

// splitRef reads "DOCUMENT#/SECTION/TOKEN".
func splitRef(ref string) (document, section, token string) {
	document, pointer, _ := strings.Cut(ref, "#")
	if unescaped, err := url.PathUnescape(pointer); err == nil {
		pointer = unescaped
	}
	section, token, _ = strings.Cut(strings.TrimPrefix(pointer, "/"), "/")
	return document, section, strings.ReplaceAll(token, "~1", "/")
}

// resolve returns nil for a reference that leads nowhere.
func (spec *packageSpec) resolve(ref string) *target {
	document, section, token := splitRef(ref)
	if document == "pulumi.json" {
		return builtin(strings.TrimSuffix("/"+section+"/"+token, "/"))
	}
	pkg := spec.Name
	if document != "" {
		pkg = packageOf(document)
	}
	if section == "provider" {
		section, token = "resources", providerPrefix+pkg
	}
	switch {
	case pkg == "" || section != "types" && section != "resources":
		return nil
	case pkg != spec.Name:
		return &target{foreign: &foreignRef{pkg: pkg, token: token, isResource: section == "resources"}}
	case section == "types" && spec.Types[token] != nil:
		return &target{definition: spec.Types[token]}
	case section == "resources" && token == providerPrefix+pkg:
		return &target{resource: spec.Provider}
	case section == "resources" && spec.Resources[token] != nil:
		return &target{resource: spec.Resources[token]}
	case document != "":
		return &target{} // in another version of this package
	}
	return nil
}

func builtin(pointer string) *target {
	switch pointer {
	case "/Asset", "/Archive":
		return &target{asset: true}
	case "/Any", "/Json", "/Resource":
		return &target{}
	}
	return nil
}

// packageOf returns NAME from "/NAME/VERSION/schema.json", which may be the end of a URL.
func packageOf(document string) string {
	parts := strings.Split(document, "/")
	if len(parts) < 3 {
		return ""
	}
	return parts[len(parts)-3]
}

// maxExpansion bounds the parts of a type that is made of other names for types.
const maxExpansion = 256

// expansion writes out one alias. An object that holds itself is common and sound; an alias that
// does so stands for nothing.
type expansion struct {
	active []*definition
	parts  int
}

func (e *expansion) follow(d *definition) (err error) {
	if i := slices.Index(e.active, d); i >= 0 {
		var cycle []string
		for _, step := range append(e.active[i:], d) {
			cycle = append(cycle, fmt.Sprintf("%q", step.token))
		}
		return errors.New("cyclic $ref: " + strings.Join(cycle, " refers to "))
	}
	e.active = append(e.active, d)
	d.each(func(t *typeSpec) {
		switch e.parts++; {
		case err != nil:
		case e.parts > maxExpansion:
			err = fmt.Errorf("the $refs of %q are cyclic or expand to more than %d types", e.active[0].token, maxExpansion)
		case t.target != nil && t.target.definition != nil && t.target.definition.isAlias():
			err = e.follow(t.target.definition)
		}
	})
	e.active = e.active[:len(e.active)-1]
	return err
}
