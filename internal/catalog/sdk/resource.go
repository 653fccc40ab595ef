package sdk

import (
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// readResource describes a resource class, and completes its Args and State classes. It returns nil
// unless the constructor is the generated one, or as simple.
func (s *scanner) readResource(decl catalog.Decl, class *block) catalog.Member {
	inits, internal := class.methods("__init__"), class.method("_internal_init")
	if len(inits) == 1 && internal != nil {
		return s.readOverlay(decl, class, inits[0], internal)
	}
	if len(inits) != 3 || internal == nil || !inits[0].decorator("overload", nil) {
		return nil
	}
	r := &catalog.Resource{
		Decl:      decl,
		Token:     resourceToken(internal),
		Provider:  class.is("class NAME ( pulumi . ProviderResource ) :"),
		Component: class.is("class NAME ( pulumi . ComponentResource ) :"),
		Inputs:    s.unownedInput(argsClass(inits[2])),
	}
	if r.Inputs == nil || r.Token == "" {
		return nil
	}
	if r.Provider {
		r.Token = "pulumi:providers:" + r.Token
	}
	r.Deprecated = deprecation(class.body)
	if r.Doc.Source == nil {
		r.Doc = s.docs(inits[0]).summary
	}
	r.Inputs.Role, r.Inputs.Owner = catalog.ResourceInputs, r
	r.Outputs = &catalog.Object{Decl: r.Decl, Role: catalog.Output, Owner: r}
	s.readGetters(r.Outputs, class)
	r.Methods = methodNames(class)

	var regular bool
	r.Params, regular = readKeywords(r.Inputs, internal)
	r.Inputs.Irregular = r.Inputs.Irregular || !regular || propsClass(internal) != r.Inputs.Name
	marks := readMarks(internal)
	r.Aliases = marks.aliases
	marks.apply(r.Inputs)
	marks.apply(r.Outputs)
	r.Getter = s.getter(r, class.method("get"), marks)
	return r
}

// methodNames returns the public methods and inner classes of a class, without its getters.
func methodNames(class *block) (names []string) {
	for i := range class.body {
		member := &class.body[i]
		if _, isGetter := wireName(member); !isGetter && len(member.words) > 2 && (member.words[0].text == "def" || member.words[0].text == "class") && isPublic(member.words[1].text) {
			names = append(names, strings.Clone(member.words[1].text))
		}
	}
	return names
}

// argsClass returns the class that the generated __init__ unpacks into keywords, or "".
func argsClass(init *block) string {
	var c captures
	code := init.code()
	generated := len(code) == 3 && len(code[1].body) == 1 && len(code[2].body) == 1 &&
		code[0].match("resource_args , opts = _utilities . get_resource_args_opts ( NAME , ETC )", &c) &&
		code[1].is("if resource_args is not None :") &&
		code[1].body[0].is("__self__ . _internal_init ( resource_name , opts , ** resource_args . __dict__ )") &&
		code[2].is("else :") &&
		code[2].body[0].is("__self__ . _internal_init ( resource_name , * args , ** kwargs )")
	if !generated {
		return ""
	}
	return c.text(0)
}

// unownedInput returns the input type of this file with that name, unless a resource has taken it.
func (s *scanner) unownedInput(name string) *catalog.Object {
	if b := s.defined(name, catalog.InputEntry); b != nil {
		if o, ok := s.load(b).(*catalog.Object); ok && o.Owner == nil {
			return o
		}
	}
	return nil
}

const superCall = "super ( NAME , __self__ ) . __init__ ( STR , resource_name , __props__ , ETC )"

func resourceToken(internal *block) string {
	for _, statement := range internal.body {
		var c captures
		if statement.match(superCall, &c) {
			return strings.Clone(c[1][0].value())
		}
	}
	return ""
}

// newProps is the statement that names the class whose types a constructor or .get sends.
const newProps = "__props__ = NAME . __new__ ( NAME )"

// propsClass returns the class in the newProps statement of a method, or "".
func propsClass(method *block) string {
	for _, statement := range method.body {
		var c captures
		if statement.match(newProps, &c) {
			return c.text(0)
		}
		if name := propsClass(&statement); name != "" {
			return name
		}
	}
	return ""
}

// getter returns the function that reads a resource's .get, which may be nil, and completes its State class.
func (s *scanner) getter(r *catalog.Resource, get *block, marks marks) func() catalog.Getter {
	if get == nil || !get.decorator("staticmethod", nil) {
		return func() catalog.Getter { return catalog.Getter{} }
	}
	m, method := s.module, get.extent()
	read := sync.OnceValue(func() (g catalog.Getter) {
		// Should the file have changed by now, nothing is known of the keywords.
		g.State = &catalog.Object{Decl: r.Decl, Role: catalog.ResourceState, Owner: r, Irregular: true}
		m.scan(method, func(s *scanner, get *block) { g = s.readGet(r, get) })
		marks.apply(g.State)
		return g
	})
	if isPublic(propsClass(get)) {
		read() // Only the search for a private class waits for this; see symbol.member.
	}
	return read
}

func (s *scanner) readGet(r *catalog.Resource, get *block) (g catalog.Getter) {
	state := &catalog.Object{}
	if o := s.unownedInput(propsClass(get)); o != nil {
		o.Role, o.Owner = catalog.ResourceState, r
		state, g.State = o, o
	}
	var regular bool
	g.Params, regular = readKeywords(state, get)
	state.Irregular = state.Irregular || !regular
	return g
}

// marks are the wire names and the tokens that a constructor adds to the lists in its resource's options.
type marks struct{ secret, replaces, aliases []string }

func readMarks(internal *block) (m marks) {
	for _, statement := range internal.body {
		var c captures
		if !statement.match("NAME = pulumi . ResourceOptions ( NAME = [ ETC ] )", &c) {
			continue
		}
		for item := range c[2].items(",") {
			wire := strings.Clone(strings.TrimSuffix(strings.TrimSuffix(item[0].value(), "[*]"), ".*"))
			switch c.text(1) {
			case "additional_secret_outputs":
				m.secret = append(m.secret, wire)
			case "replace_on_changes":
				m.replaces = append(m.replaces, wire)
			case "aliases":
				var alias captures
				if item.match("pulumi . Alias ( type_ = STR )", &alias) {
					m.aliases = append(m.aliases, strings.Clone(alias[0][0].value()))
				}
			}
		}
	}
	return m
}

func (m marks) apply(o *catalog.Object) {
	if o == nil {
		return
	}
	for _, p := range o.Properties {
		p.Secret = p.Secret || slices.Contains(m.secret, p.Wire)
		p.Replaces = p.Replaces || slices.Contains(m.replaces, p.Wire)
	}
}
