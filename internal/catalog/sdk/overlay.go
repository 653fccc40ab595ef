package sdk

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// readOverlay describes a hand-written resource whose only constructor hands its keywords to an
// _internal_init like the generator's, and returns nil for any other. Such a class does not accept
// the input type that gives its keywords their types, so its Inputs are a copy of that type.
func (s *scanner) readOverlay(decl catalog.Decl, class, init, internal *block) catalog.Member {
	args := s.unownedInput(propsClass(internal))
	if args == nil || args.Irregular || !class.is("class NAME ( pulumi . CustomResource ) :") {
		return nil
	}
	if decl.Doc.Source == nil {
		decl.Doc = s.docs(init).summary
	}
	r := &catalog.Resource{Decl: decl, Token: resourceToken(internal), TokenFormat: tokenFormat(internal)}
	r.Inputs, r.Params = keywordsLike(args, init, r, catalog.ResourceInputs)
	if _, regular := readKeywords(r.Inputs, internal); !regular || !forwards(init, args) {
		return nil
	}
	// Its attributes are whatever the provider returns.
	r.Outputs = &catalog.Object{Decl: decl, Role: catalog.Output, Owner: r, Irregular: true}
	s.readGetters(r.Outputs, class)
	var g catalog.Getter
	if get := class.method("get"); get != nil {
		g.State, g.Params = keywordsLike(args, get, r, catalog.ResourceState)
		g.State.Irregular = true
	}
	r.Getter = func() catalog.Getter { return g }
	return r
}

// tokenFormat returns the text of the f-string that a constructor registers as its type, or "".
func tokenFormat(internal *block) string {
	for _, statement := range internal.body {
		var c captures
		if statement.match(superCall, &c) && strings.HasPrefix(c.text(1), "f") {
			return strings.Clone(strings.Trim(c.text(1)[1:], `"'`))
		}
	}
	return ""
}

// keywordsLike returns the parameters of a method, and an object with those that args has too.
func keywordsLike(args *catalog.Object, method *block, owner *catalog.Resource, role catalog.Role) (*catalog.Object, []catalog.Param) {
	o := &catalog.Object{Decl: owner.Decl, Role: role, Owner: owner}
	sig, _ := method.signature()
	var params []catalog.Param
	for i, param := range sig.params() {
		if i == 0 && len(method.decorators) == 0 {
			continue // self
		}
		var p *catalog.Property
		if like := args.ByName(param.name.text); like != nil {
			p = new(*like)
			p.Required = len(param.fallback) == 0
			o.Properties = append(o.Properties, p)
		}
		params = append(params, catalog.Param{Name: strings.Clone(param.name.text), Property: p})
	}
	return o, params
}

// forwards reports whether a constructor ends by passing each of args's properties to _internal_init,
// and touches them nowhere else.
func forwards(init *block, args *catalog.Object) bool {
	var c captures
	code := init.code()
	if len(code) == 0 || !code[len(code)-1].match("NAME . _internal_init ( ETC )", &c) || mentions(code[:len(code)-1], args) {
		return false
	}
	passed := 0
	for item := range c[1].items(",") {
		if item.match("NAME = NAME", &c) && c.text(0) == c.text(1) && args.ByName(c.text(0)) != nil {
			passed++
		}
	}
	return passed == len(args.Properties)
}

func mentions(statements []block, o *catalog.Object) bool {
	return slices.ContainsFunc(statements, func(b block) bool {
		return mentions(b.body, o) || slices.ContainsFunc(b.words, func(w word) bool { return o.ByName(w.text) != nil })
	})
}
