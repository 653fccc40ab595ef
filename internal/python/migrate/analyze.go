package migrate

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// form is what a call becomes.
type form uint8

const (
	asDict     form = iota // FooArgs(a_b=1) → {"aB": 1}
	asKeywords             // Foo("n", FooArgs(a_b=1)) → Foo("n", a_b=1)
	asSplat                // x = FooArgs(a_b=1); Foo("n", x) → x = {"a_b": 1}; Foo("n", **x)
)

// candidate is one call of an Args class.
type candidate struct {
	vertex
	file  *file
	call  *syntax.Call
	class *catalog.Object
	flow  *eval.Flow
	form  form

	entries  []entry
	defaults []*catalog.Property // omitted, and to be written out
	ordered  bool                // the keys must be in the class's order
	inner    []respelling        // of the dicts inside it that lose their translation
	quote    byte                // the one that an enclosing f-string leaves free, or 0
}

// entry is a keyword of the call, or an item of a dict that it spreads.
type entry struct {
	node     syntax.Node // the *Arg or *Item
	property *catalog.Property
	value    syntax.Expr
	dropped  bool   // a literal None
	literal  string // Python source that replaces the value, or ""
}

// analyze looks at the call alone, and sets its blocker if it must stay. The order of the steps is the
// order in which reasons are reported.
func (c *candidate) analyze() {
	c.flow = c.file.r.Flow(c.call)
	for _, step := range []func() *blocker{
		c.checkIgnored, c.readArguments, c.checkUses, c.checkCallee, c.chooseForm, c.checkFString,
		c.fillDefaults, c.checkTruth, c.checkPickled, c.checkPlaces, c.checkInference, c.checkNone, c.checkOrder, c.checkSpelling,
	} {
		if h := step(); h != nil && (!h.reason.Unsafe() || !c.file.options.Unsafe) {
			if h.outranks(c.blocker) {
				c.blocker = h
			}
			if !h.reason.Unsafe() {
				return
			}
		}
	}
}

func (c *candidate) checkIgnored() *blocker {
	if c.file.source.HasDirective(c.call.Start) {
		return blocked(Ignored, nil, "an infra-lsp: ignore comment is on this line")
	}
	return nil
}

// readArguments fills c.entries, and blocks a call that raises today.
func (c *candidate) readArguments() *blocker {
	for _, arg := range c.call.Args {
		var h *blocker
		switch {
		case arg.Stars == 2:
			h = c.readSplat(arg)
		case arg.Stars == 1:
			h = blocked(Splat, arg, "its arguments come from %s", c.file.brief(arg))
		case arg.Keyword.Text == "":
			h = blocked(Invalid, arg, "%s takes no positional argument", c.class.Name)
		default:
			h = c.addEntry(arg, arg.Keyword.Text, arg.Value)
		}
		if h != nil {
			return h
		}
	}
	for _, p := range c.class.Properties {
		if p.Required && c.entry(p) == nil {
			return blocked(Invalid, nil, "%s lacks its required argument %s", c.class.Name, p.Name)
		}
	}
	if c.class.Irregular {
		return blocked(Default, nil, "the constructor of %s does more than store its arguments", c.class.Name)
	}
	return nil
}

func (c *candidate) readSplat(arg *syntax.Arg) *blocker {
	unreadable := blocked(Splat, arg, "its keywords come from %s", c.file.brief(arg))
	dict, ok := arg.Value.(*syntax.Dict)
	if !ok {
		return unreadable
	}
	for _, item := range dict.Items {
		name, ok := c.file.r.StringValue(item.Key)
		if !ok {
			return unreadable
		}
		if h := c.addEntry(item, name, item.Value); h != nil {
			return h
		}
	}
	return nil
}

func (c *candidate) addEntry(n syntax.Node, name string, value syntax.Expr) *blocker {
	p := c.class.ByName(name)
	switch {
	case p == nil:
		return blocked(Invalid, n, "%s has no argument %s", c.class.Name, name)
	case c.entry(p) != nil:
		return blocked(Invalid, n, "%s is given twice", name)
	}
	c.entries = append(c.entries, entry{node: n, property: p, value: value})
	return nil
}

func (c *candidate) entry(p *catalog.Property) *entry {
	if i := slices.IndexFunc(c.entries, func(e entry) bool { return e.property == p }); i >= 0 {
		return &c.entries[i]
	}
	return nil
}

// checkUses blocks a value that can reach anything but an SDK.
func (c *candidate) checkUses() *blocker {
	if h := c.file.escape(c.flow); h != nil {
		return h
	}
	for _, place := range c.flow.Sinks {
		if place.Keywords {
			return blocked(Invalid, place.Arg, "an Args object cannot be spread with **")
		}
		if place.Provider && place.InTuple {
			return blocked(Invalid, place.Arg, "a provider cannot turn an Args object in a tuple into JSON")
		}
	}
	if len(c.flow.Sinks) == 0 {
		return blocked(Escapes, nil, "its value is not seen to reach a resource or a provider function").advise(adviceUnused)
	}
	return nil
}

// escape explains the first use of a value that tells an object from a dict, or one spelling from another.
// It prefers the reasons that the user can do most about.
func (f *file) escape(flow *eval.Flow) *blocker {
	var first, exported *blocker
	for _, use := range flow.Escapes {
		switch parent := use.Node.Parent(); use.Kind {
		case eval.UseTruth:
		case eval.UseLimit:
			return blocked(Limit, use.Node, "the program is too large or too deeply nested to follow from here")
		case eval.UseTransformed:
			return blocked(Transformed, use.Node, "a transformation may read it")
		case eval.UseAttribute, eval.UseItem:
			verb := "read"
			if e, ok := parent.(syntax.Expr); ok && syntax.IsTarget(e) {
				verb = "written"
			}
			return blocked(Escapes, parent, "%s is %s", f.brief(parent), verb)
		case eval.UsePatched:
			first = firstOf(first, blocked(Escapes, use.Node, "%s may replace the code that gets it", f.brief(use.Node)).advise(advicePatched))
		case eval.UseChanged:
			first = firstOf(first, blocked(Escapes, use.Node, "a list or dict in it may change after %s, which would read a dict later than it reads the object",
				f.brief(use.Node)).advise(adviceChanged))
		case eval.UseDefault:
			first = firstOf(first, blocked(Escapes, use.Node, "it is the default of a field, and a dict would be refused or copied there").advise(adviceDefault))
		case eval.UseExported:
			exported = firstOf(exported, blocked(Escapes, use.Node, "it is reached through a public name of an installable package, whose users are unknown").advise(adviceExported))
		default:
			first = firstOf(first, blocked(Escapes, use.Node, "%s", f.describeUse(use.Node)).advise(adviceUnknown))
		}
	}
	return firstOf(first, exported)
}

func firstOf(a, b *blocker) *blocker {
	if a != nil {
		return a
	}
	return b
}

func (f *file) describeUse(n syntax.Node) string {
	switch n := n.(type) {
	case *syntax.FuncDef:
		return "it passes through " + n.Name.Text + ", whose callers are unknown"
	case *syntax.ClassDef:
		return "it is kept in a " + n.Name.Text + ", which cannot be followed"
	case *syntax.Module:
		return "a file that cannot be read may import it"
	case *syntax.Import:
		return "it is imported by a file that has a syntax error, or is no part of a Pulumi program"
	}
	if arg, ok := n.Parent().(*syntax.Arg); ok {
		if call, ok := arg.Parent().(*syntax.Call); ok {
			return "it reaches " + f.brief(call.Func) + "(...), which may tell an object from a dict"
		}
	}
	if _, isStmt := n.Parent().(syntax.Stmt); !isStmt && n.Parent() != nil {
		n = n.Parent()
	}
	return "it reaches " + f.brief(n) + ", which cannot be followed"
}

// brief returns the source of n, cut to a part of one line.
func (f *file) brief(n syntax.Node) string {
	const most = 48
	text := f.r.SourceOf(n).Tree.Text(n)
	line := []rune(text[:strings.IndexAny(text+"\n", "\r\n")])
	if short := string(line[:min(len(line), most)]); short != text {
		return short + "..."
	}
	return text
}

// checkTruth blocks an empty object that is tested: it is true, and {} is not.
func (c *candidate) checkTruth() *blocker {
	if len(c.flow.Escapes) == 0 || len(c.defaults) > 0 || len(c.kept()) > 0 {
		return nil
	}
	tested := c.flow.Escapes[0].Node // checkUses lets no other use by
	return blocked(Escapes, tested, "%s is tested for truth, and an empty dict is false", c.file.brief(tested))
}

// checkFString finds the quote that the f-strings around the call leave free.
func (c *candidate) checkFString() *blocker {
	var h *blocker
	c.quote, h = freeQuote(c.call)
	return h
}

func freeQuote(n syntax.Node) (byte, *blocker) {
	var used []string
	for at := n.Parent(); at != nil; at = at.Parent() {
		switch at := at.(type) {
		case *syntax.Field:
			if at.Debug {
				return 0, blocked(Escapes, at, "an f-string prints its source text")
			}
		case *syntax.Str:
			for _, part := range at.Parts {
				if part.Covers(n.Range()) {
					used = append(used, part.Quote)
				}
			}
		}
	}
	if len(used) == 0 {
		return 0, nil
	}
	// Before Python 3.12 a string cannot hold its own quote, but one quote of its triple is fine.
	for _, quote := range []string{`"`, `'`} {
		if !slices.ContainsFunc(used, func(q string) bool { return q[:1] == quote }) {
			return quote[0], nil
		}
	}
	for _, quote := range []string{`"`, `'`} {
		if !slices.Contains(used, quote) {
			return quote[0], nil
		}
	}
	return 0, blocked(Escapes, nil, "the f-strings around it leave no kind of quote for its keys")
}

// checkPickled blocks a call that would change the text of a dynamic provider, or the number of a line.
// Both are part of the inputs of each resource that the provider manages.
func (c *candidate) checkPickled() *blocker {
	pickled := c.file.pickled()
	if pickled == nil {
		return nil
	}
	oneLine := !strings.ContainsAny(c.file.source.Tree.Text(c.call), "\r\n")
	keepsLines := oneLine || c.form != asKeywords && len(c.defaults) == 0 && len(c.kept()) == len(c.entries) &&
		!strings.ContainsAny(c.file.source.Tree.Source[c.call.Start:c.call.Lparen], "\r\n")
	for _, code := range pickled {
		if !keepsLines || code.Range().Covers(c.call.Span) {
			return blocked(Pickled, code, "the code of %s is sent to the engine with its line numbers, which would change", codeName(code))
		}
	}
	return nil
}

func (f *file) pickled() []syntax.Node { return f.r.Pickled(f.source) }

func codeName(code syntax.Node) string {
	switch code := code.(type) {
	case *syntax.ClassDef:
		return code.Name.Text
	case *syntax.FuncDef:
		return code.Name.Text
	}
	return "a lambda"
}

// checkCallee blocks a call whose name the program may bind to something other than the class.
func (c *candidate) checkCallee() *blocker {
	if c.file.r.Value(c.call.Func) != (eval.Member{Member: c.class}) {
		return blocked(Escapes, c.call.Func, "%s may be something other than the class", c.file.brief(c.call.Func)).advise(advicePatched)
	}
	return nil
}
