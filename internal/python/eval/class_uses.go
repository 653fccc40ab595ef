package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// objectUses is everything that the program does with a class, or with its instances.
type objectUses struct {
	attributes map[string][]*syntax.Attribute // read or written
	escapes    []Use
	calls      []*syntax.Call     // of the class
	subclasses []*syntax.ClassDef // the direct ones
}

// escapesFor returns the uses through which code out of sight may reach an attribute. Those who
// import an installable package do not touch its private names.
func (u *objectUses) escapesFor(name string) []Use {
	if !isPrivate(name) {
		return u.escapes
	}
	return slices.DeleteFunc(slices.Clone(u.escapes), func(use Use) bool { return use.Kind == UseExported })
}

func isPrivate(name string) bool { return strings.HasPrefix(name, "_") && !isDunder(name) }

func isDunder(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

func doubtfulUses(def *syntax.ClassDef) *objectUses {
	return &objectUses{escapes: []Use{{UseUnknown, def}}}
}

func (u *objectUses) addAttribute(a *syntax.Attribute) {
	if u.attributes == nil {
		u.attributes = map[string][]*syntax.Attribute{}
	}
	name := a.Attr.Text
	if i := strings.Index(name, "__"); i > 1 && name[0] == '_' && !strings.HasSuffix(name, "__") {
		u.attributes[name[i:]] = append(u.attributes[name[i:]], a) // _Class__name is __name
	}
	u.attributes[name] = append(u.attributes[name], a)
}

// classUses follows the class object itself.
func (r *Resolver) classUses(def *syntax.ClassDef) *objectUses {
	type question *syntax.ClassDef
	return search(r, question(def), doubtfulUses(def), func() *objectUses {
		w := r.newWalk(def)
		w.bind(def, state{})
		for _, owner := range r.class(def).lineage {
			for _, first := range r.receivers(owner, classMethod) {
				w.bind(first, state{})
			}
		}
		u := &objectUses{}
		for _, base := range r.class(def).lineage[1:] {
			for _, registry := range r.classUses(base).attributes["__subclasses__"] {
				u.escapes = append(u.escapes, Use{UseUnknown, registry})
			}
		}
		for _, use := range w.run().Escapes {
			switch parent := use.Node.Parent(); {
			case use.Kind == UseCall:
				u.calls = append(u.calls, parent.(*syntax.Call))
			case use.Kind == UseAttribute && parent.(*syntax.Attribute).Attr.Text != "__dict__":
				if u.addAttribute(parent.(*syntax.Attribute)); mayAddMethod(parent.(*syntax.Attribute)) {
					u.escapes = append(u.escapes, use)
				}
			case use.Kind == UseBase:
				u.subclasses = append(u.subclasses, subclassOf(use.Node))
			case use.Kind != UseTypeTest && use.Kind != UseTruth:
				u.escapes = append(u.escapes, use)
			}
		}
		return u
	})
}

// mayAddMethod reports whether a is assigned something that is not plainly data.
func mayAddMethod(a *syntax.Attribute) bool {
	assign, ok := setter(a).(*syntax.Assign)
	if !ok {
		return false
	}
	switch assign.Value.(type) {
	case *syntax.Const, *syntax.Str, *syntax.Seq, *syntax.Dict, *syntax.Comp, *syntax.Binary:
		return false
	}
	return true
}

// subclassOf returns the class statement that names base, bare or as base[T].
func subclassOf(base syntax.Node) *syntax.ClassDef {
	if generic, ok := base.Parent().(*syntax.Subscript); ok && syntax.Node(generic.Value) == base {
		base = generic
	}
	if arg, ok := base.Parent().(*syntax.Arg); ok {
		def, _ := arg.Parent().(*syntax.ClassDef)
		return def
	}
	return nil
}

// family returns def and all its subclasses: the classes that self can have in def's methods.
func (r *Resolver) family(def *syntax.ClassDef) []*syntax.ClassDef {
	type question *syntax.ClassDef
	return remember(r, question(def), []*syntax.ClassDef{def}, func() []*syntax.ClassDef {
		found := []*syntax.ClassDef{def}
		seen := map[*syntax.ClassDef]bool{def: true}
		for i := 0; i < len(found); i++ {
			for _, sub := range r.classUses(found[i]).subclasses {
				if !seen[sub] {
					seen[sub] = true
					found = append(found, sub)
				}
			}
		}
		return found
	})
}

// relatives returns every class whose methods can run on an instance of def's family.
func (r *Resolver) relatives(def *syntax.ClassDef) []*syntax.ClassDef {
	var found []*syntax.ClassDef
	seen := map[*syntax.ClassDef]bool{}
	for _, actual := range r.family(def) {
		for _, owner := range r.class(actual).lineage {
			if !seen[owner] {
				seen[owner] = true
				found = append(found, owner)
			}
		}
	}
	return found
}

// receivers returns the first parameter of each of def's methods of the given kinds.
func (r *Resolver) receivers(def *syntax.ClassDef, kinds ...methodKind) []*syntax.Param {
	var found []*syntax.Param
	symbols := r.scopeIn(def).symbols
	for _, name := range sortedKeys(symbols) {
		for _, bind := range symbols[name].binds {
			if fn, ok := bind.(*syntax.FuncDef); ok && len(fn.Params) > 0 && slices.Contains(kinds, r.methodKind(fn)) {
				found = append(found, fn.Params[0])
			}
		}
	}
	return found
}

// instanceUses follows the instances of def's family, from each call that makes one and each self.
func (r *Resolver) instanceUses(def *syntax.ClassDef) *objectUses {
	type question *syntax.ClassDef
	return search(r, question(def), doubtfulUses(def), func() *objectUses {
		u := &objectUses{}
		w := r.newWalk(def)
		for _, actual := range r.family(def) {
			u.escapes = append(u.escapes, r.classUses(actual).escapes...)
			if c := r.class(actual); c.foreign != nil {
				u.escapes = append(u.escapes, Use{UseUnknown, c.foreign})
			}
			for _, call := range r.classUses(actual).calls {
				w.push(call, state{})
			}
		}
		for _, owner := range r.relatives(def) {
			for _, self := range r.receivers(owner, plainMethod, property, wrappedMethod) {
				w.bind(self, state{})
				if r.isDecorated(self.Parent(), "functools.cache", "functools.lru_cache") && r.hashesFields(owner) {
					u.escapes = append(u.escapes, Use{UseUnknown, self.Parent()})
				}
			}
		}
		flow := w.runInstances(r.family(def))
		for _, use := range flow.Escapes {
			switch attribute, _ := use.Node.Parent().(*syntax.Attribute); {
			case use.Kind == UseAttribute && !r.exposesFields(def, attribute):
				u.addAttribute(attribute)
			case use.Kind != UseTypeTest && use.Kind != UseTruth && use.Kind != UseReference:
				u.escapes = append(u.escapes, use)
			}
		}
		if c := r.class(def); len(flow.Places) > 0 && !c.component && c.resource == nil {
			u.escapes = append(u.escapes, Use{UseUnknown, flow.Places[0].Root})
		}
		return u
	})
}

// hashesFields reports whether the hash of an instance may rest on its fields, and so fail on a dict.
func (r *Resolver) hashesFields(def *syntax.ClassDef) bool {
	return slices.ContainsFunc(r.family(def), func(actual *syntax.ClassDef) bool {
		return r.class(actual).dataclass || r.class(actual).namedTuple
	})
}

// ownResults holds the instances that a class's own methods return, as builders and factories do.
// Who calls those methods depends on where the instances go, so the two are worked out together.
type ownResults struct {
	owners  []*syntax.ClassDef
	methods []*syntax.FuncDef
	states  []state
}

// keep takes a value that fn returns, if fn is a method of the owners.
func (o *ownResults) keep(fn syntax.Node, s state) bool {
	if !slices.Contains(o.owners, classOf(fn)) {
		return false
	}
	o.methods, o.states = append(o.methods, fn.(*syntax.FuncDef)), append(o.states, s)
	return true
}

// runInstances runs a walk over the instances of the owners until no more are found.
func (w *walk) runInstances(owners []*syntax.ClassDef) *Flow {
	w.results = &ownResults{owners: owners}
	for w.done < len(w.queue) {
		w.followParents()
		seen := &objectUses{}
		for _, use := range w.run().Escapes {
			if use.Kind == UseAttribute {
				seen.addAttribute(use.Node.Parent().(*syntax.Attribute))
			}
		}
		for i, method := range w.results.methods {
			found := &callers{}
			if w.methodKind(method) == wrappedMethod {
				found.escapes = []Use{{UseUnknown, method}}
			}
			w.methodCallers(found, classOf(method), method, func() *objectUses { return seen })
			w.returnTo(found, w.results.states[i])
		}
	}
	return w.flow
}

// followParents goes on from each opts.parent in the program in which the instance is put in options.
func (w *walk) followParents() {
	hasReads := func(s *Source) bool { return len(w.parentReads(s)) > 0 }
	for _, use := range w.run().Escapes {
		if s := w.SourceOf(use.Node); use.Kind == UseReference && w.first(s) {
			for _, file := range w.runningWith(s, "parents", hasReads) {
				for _, read := range w.parentReads(file) {
					if slices.ContainsFunc(w.Values(read.Value), func(v Value) bool { _, ok := v.(CoreInstance); return ok }) {
						w.push(read, state{})
					}
				}
			}
		}
	}
}

// parentReads returns each x.parent in s, but for those of a path that is made on the spot.
func (p *Program) parentReads(s *Source) []*syntax.Attribute {
	if !strings.Contains(s.Tree.Source, ".parent") {
		return nil
	}
	type question *Source
	return Cached(p, question(s), func() (found []*syntax.Attribute) {
		syntax.Inspect(s.Tree, func(n syntax.Node) bool {
			if a, ok := n.(*syntax.Attribute); ok && a.Attr.Text == "parent" && !IsTarget(a) && !strings.Contains(s.Tree.Text(a), "__file__") {
				found = append(found, a)
			}
			return true
		})
		return found
	})
}

// exposesFields reports whether an attribute such as __dict__ gives a way to the other attributes.
func (r *Resolver) exposesFields(def *syntax.ClassDef, a *syntax.Attribute) bool {
	if outer, ok := a.Parent().(*syntax.Attribute); ok && (outer.Attr.Text == "__name__" || outer.Attr.Text == "__self__") {
		return outer.Attr.Text == "__self__"
	}
	return isDunder(a.Attr.Text) || r.class(def).namedTuple && strings.HasPrefix(a.Attr.Text, "_")
}

// superAttributes returns each super().name in the methods of def.
func (r *Resolver) superAttributes(def *syntax.ClassDef, name string) []*syntax.Attribute {
	type question *syntax.ClassDef
	return Cached(r.Program, question(def), func() *objectUses {
		u := &objectUses{}
		syntax.Inspect(def, func(n syntax.Node) bool {
			if a, ok := n.(*syntax.Attribute); ok {
				if call, ok := a.Value.(*syntax.Call); ok {
					if callee, ok := call.Func.(*syntax.Name); ok && callee.Text == "super" {
						u.addAttribute(a)
					}
				}
			}
			return true
		})
		return u
	}).attributes[name]
}

// fieldAnnotations returns the annotations of an attribute, in class bodies and on self.name.
func (r *Resolver) fieldAnnotations(def *syntax.ClassDef, name string) []syntax.Expr {
	var found []syntax.Expr
	for _, owner := range r.relatives(def) {
		if sym := r.scopeIn(owner).symbols[name]; sym != nil {
			found = append(found, sym.annotations...)
		}
	}
	for _, attribute := range r.instanceUses(def).attributes[name] {
		if stmt, ok := attribute.Parent().(*syntax.AnnAssign); ok && stmt.Target == syntax.Expr(attribute) {
			found = append(found, stmt.Annotation)
		}
	}
	return found
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
