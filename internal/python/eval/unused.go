package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// hypothetically runs code that nothing calls, and undoes what it does.
func (ev *evaluator) hypothetically(at syntax.Node, run func()) {
	before, outer := ev.save(), ev.place
	ev.hypothetical, ev.context = true, ev.enter(at, nil, 0)
	tasks, start, deploying, queued := ev.tasks, ev.steps, ev.deployingSteps, len(ev.postponed)
	ev.tasks = nil
	ev.allowHypothetical()
	ev.eachPass(run)
	run()
	ev.runTasks()
	ev.tasks, ev.hypotheticalSteps = tasks, ev.hypotheticalSteps+ev.steps-start-(ev.deployingSteps-deploying)
	ev.budget += min(ev.steps-start, deployingAllowance)
	for i := len(ev.postponed) - 1; i >= queued; i-- { // they need the objects that it has made
		ev.postponed[i].state = state{at: ev.loaded}
	}
	ev.restore(before)
	ev.place = outer
}

// runUnused evaluates each function and method of a module that has not been called, from its annotations.
// Those that the file never mentions come first, since they may call the others with known arguments.
func (ev *evaluator) runUnused(m *object, calledElsewhere map[syntax.Node]bool) {
	source := m.module.Source
	mentioned := map[string]bool{}
	for _, c := range source.Calls() {
		mentioned[syntax.LastName(c.Func)] = true
	}
	for _, roots := range []bool{true, false} {
		ev.runPostponed()
		receivers := map[*class]receiver{}
		var pending []*object
		for _, o := range ev.topLevel {
			def := o.function.def.(*syntax.FuncDef)
			name := def.Name.Text
			if owner := syntax.ClassOf(def); owner != nil && name == "__init__" {
				name = owner.Name.Text
			}
			if o.file == m.file && !ev.called[def] && !calledElsewhere[def] && (!roots || !mentioned[name]) {
				pending = append(pending, o)
			}
		}
		for _, o := range pending {
			ev.callUnused(o, receivers)
		}
	}
}

// receiver is an instance for the unused methods of a class, and the state in which its constructor has run.
type receiver struct {
	self *object
	state
}

// callUnused calls a function hypothetically. The methods of one class share a receiver, since a constructor
// can be most of a program.
func (ev *evaluator) callUnused(o *object, receivers map[*class]receiver) {
	def, owner := o.function.def, o.function.frame.class
	var self func() *object
	switch params := syntax.ParamsOf(def); {
	case owner == nil || isLambda(def) || hasDecorator(def, "staticmethod"):
	case def.(*syntax.FuncDef).Name.Text == "__init__":
		self = func() *object { return ev.newInstance(owner.class, def) }
	case hasDecorator(def, "classmethod") || len(params) > 0 && params[0].Name.Text == "cls":
		self = func() *object { return owner }
	default:
		if receivers[owner.class].self == nil {
			ev.hypothetically(owner.at, func() { receivers[owner.class] = receiver{ev.declaredInstance(owner.class, owner.at), ev.save()} })
		}
		defer ev.restore(ev.save())
		ev.restore(receivers[owner.class].state)
		self = func() *object { return receivers[owner.class].self }
	}
	ev.hypothetically(def, func() {
		c := unknownCall(def)
		if self != nil {
			c = c.prepend(item{vals: set{self()}})
		}
		ev.root = true
		ev.callFunction(o, c)
	})
}

func hasDecorator(fn syntax.Node, name string) bool {
	def, ok := fn.(*syntax.FuncDef)
	return ok && slices.ContainsFunc(def.Decorators, func(d syntax.Expr) bool { return syntax.LastName(d) == name })
}

// runLeftovers evaluates the inner functions that nothing has called. It also runs the methods that nothing
// has called on an instance with an Args object, since Python or a library may do so unseen.
func (ev *evaluator) runLeftovers() {
	ev.runPostponed()
	for i := 0; i < len(ev.closures); i++ {
		if o := ev.closures[i]; !ev.called[o.function.def] && ev.mayCallUnseen(o.file) {
			ev.callUnused(o, map[*class]receiver{})
			ev.runPostponed()
		}
	}
	if ev.policy.test {
		return
	}
	storages := ev.containersOfArgs()
	for _, self := range ev.instances {
		if !storages[self.cells] {
			continue
		}
		ev.eachMethod(self, func(name string, f *object) {
			def := f.at
			if inner, ok := only[*object](ev.lookup(f, "get").vals); f.kind == wrapperKind && ok {
				def = inner.at
			}
			if !isConstructor(name) && (!ev.called[def] || isDunder(name)) {
				ev.hypothetically(def, func() {
					ev.floor = ev.tick()
					ev.dead, ev.root = ev.dead+1, true
					ev.callAsMethod(f, self, name, def)
				})
			}
		})
	}
}

// containersOfArgs returns all that has an Args object in it, at any depth.
func (ev *evaluator) containersOfArgs() map[*cells]bool {
	found := map[*cells]bool{}
	queue := slices.DeleteFunc(slices.Clone(ev.containers), func(o *object) bool { return o.kind != argsKind })
	for ; len(queue) > 0; queue = queue[1:] {
		for _, p := range queue[0].parents {
			if !found[p.object.cells] {
				found[p.object.cells], queue = true, append(queue, p.object)
			}
		}
	}
	return found
}

// export lets unknown code have the names of a module: the public ones for an installable package's users.
func (ev *evaluator) export(m *object) {
	u := ev.job.use
	items := ev.items(m)
	if all := ev.lookup(m, "__all__").vals; u.Kind == UseExported {
		items = slices.DeleteFunc(items, func(it item) bool { return ev.isHidden(m, it.key, u) })
		if len(all) > 0 {
			items = append(items, ev.publicNames(m, u.Node)...)
		}
	}
	for _, it := range items {
		if sym := m.module.Source.Globals().Symbols[it.key]; u.Kind == UseExported && sym != nil && len(sym.Binds) > 0 {
			u.Node = sym.Binds[0]
		}
		// What the module imports is its own file's to export.
		ev.escapeAs(filter(it.vals, func(v Value) bool {
			o, ok := v.(*object)
			return !ok || o.kind != moduleKind && (u.Kind != UseExported || o.file == m.file || o.kind < functionKind || !ev.program.isPublic(o.file.source))
		}), u)
	}
}
