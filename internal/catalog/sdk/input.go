package sdk

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// readInput describes an @pulumi.input_type class.
func (s *scanner) readInput(decl catalog.Decl, class *block) catalog.Member {
	init := class.method("__init__")
	if init == nil {
		return nil // Pulumi makes a constructor from annotations, which only hand-written classes have.
	}
	o := &catalog.Object{Decl: decl, Role: catalog.Input}
	if typedDict := s.defined(decl.Name+typedDictSuffix, catalog.TypedDictEntry); typedDict != nil {
		o.TypedDict = typedDict.name
	}
	getters := s.readGetters(o, class)
	params := readParameters(o, init)
	body := readConstructor(o, init)
	o.Irregular = !getters || !params || !body || !hasOnlyAccessors(o, class)
	if o.Irregular {
		s.file.suspect()
	}
	s.constructorDocs(o, init)
	return o
}

// hasOnlyAccessors reports whether a class is no more than its constructor, getters and setters.
func hasOnlyAccessors(o *catalog.Object, class *block) bool {
	var c captures
	for _, d := range class.decorators {
		if !d.is("pulumi . input_type") && !d.is("pulumi . type_token ( STR )") {
			return false
		}
	}
	for _, member := range class.code() {
		_, isGetter := wireName(&member)
		isSetter := len(member.decorators) == 1 && member.decorator("NAME . setter", &c) && o.ByName(c.text(0)) != nil
		isInit := len(member.decorators) == 0 && member.is("def __init__ ETC")
		if !isGetter && !isSetter && !isInit {
			return false
		}
	}
	return class.is("class NAME :")
}

// readParameters sets Required, and reports whether the constructor takes exactly o's properties,
// by keyword only, with no default but None.
func readParameters(o *catalog.Object, init *block) (regular bool) {
	for _, p := range o.Properties {
		p.Required = false
	}
	sig, _ := init.signature()
	params := sig.params()
	if len(params) == 0 {
		return false
	}
	regular = params[0].name.text == "__self__"
	if params = params[1:]; len(params) > 0 && params[0].name.text == "*" {
		params = params[1:]
	} else if len(params) > 0 {
		regular = false
	}
	for _, param := range params {
		p := o.ByName(param.name.text)
		if p == nil || !param.isPlain() {
			regular = false
			continue
		}
		p.Required = len(param.fallback) == 0
		regular = regular && (p.Required || param.fallback.is("None"))
	}
	return regular && len(params) == len(o.Properties)
}

// constructor follows the body of an input type's __init__.
type constructor struct {
	object *catalog.Object
	stored map[*catalog.Property]bool
}

// readConstructor sets defaults, constants and deprecations. It reports whether every statement has
// a known form and every property is stored once.
func readConstructor(o *catalog.Object, init *block) (regular bool) {
	c := constructor{o, make(map[*catalog.Property]bool, len(o.Properties))}
	regular = true
	for _, statement := range init.code() {
		regular = c.statement(&statement) && regular
	}
	return regular && len(c.stored) == len(o.Properties)
}

func (c *constructor) statement(b *block) (known bool) {
	var m captures
	if name, value, ok := defaulting(b); ok {
		p := c.object.ByName(name)
		if p == nil || c.stored[p] || p.Default != "" || p.EnvDefault {
			return false
		}
		p.Default, p.EnvDefault = value.literal(), readsEnvironment(value)
		return p.Default != "" || p.EnvDefault
	}
	if b.match("if NAME is not None :", &m) {
		p := c.object.ByName(m.text(0))
		if p != nil && areWarnings(b.body) {
			if p.Deprecated == "" {
				p.Deprecated = deprecation(b.body)
			}
			return true
		}
		return p != nil && len(b.body) == 1 && c.store(b.body[0].words, p)
	}
	return b.is("pass") || c.store(b.words, nil)
}

// store reads "pulumi.set(__self__, name, value)". The guard is the property that was tested for None.
func (c *constructor) store(line words, guard *catalog.Property) (known bool) {
	var m captures
	if !line.match("pulumi . set ( __self__ , STR , ETC )", &m) {
		return false
	}
	p := c.object.ByName(m[0][0].value())
	if p == nil || c.stored[p] || guard != nil && guard != p {
		return false
	}
	c.stored[p] = true
	if value := m[1]; len(value) == 1 && value[0].text == p.Name {
		return true
	}
	if p.Const = m[1].literal(); p.Const == "" {
		return false
	}
	if p.Default != "" {
		p.Default = p.Const
		return true
	}
	return !p.EnvDefault && p.Required == (guard == nil)
}

// defaulting reads "if name is None: name = value".
func defaulting(b *block) (name string, value words, ok bool) {
	var test, set captures
	if b.match("if NAME is None :", &test) && len(b.body) == 1 && b.body[0].match("NAME = ETC", &set) {
		return test.text(0), set[1], test.text(0) == set.text(0)
	}
	return "", nil, false
}

// readsEnvironment matches "_utilities.get_env(...)" and "(_utilities.get_env_int(...) or 1)".
func readsEnvironment(value words) bool {
	var c captures
	if value.match("( ETC )", &c) {
		value = c[0]
	}
	return value.match("_utilities . NAME ( ETC", &c) && strings.HasPrefix(c.text(0), "get_env")
}

func areWarnings(statements []block) bool {
	return !slices.ContainsFunc(statements, func(b block) bool {
		_, ok := warning(b.words)
		return !ok
	})
}
