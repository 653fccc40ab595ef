package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func isGetter(name string) bool {
	switch strings.Replace(name, "_secret", "", 1) {
	case "get", "get_bool", "get_int", "get_float", "get_object":
		return true
	}
	return false
}

// IsConfigMethod reports whether name is that of a method with which pulumi.Config reads a key.
func IsConfigMethod(name string) bool {
	rest, required := strings.CutPrefix(name, "require")
	return isGetter(name) || required && isGetter("get"+rest)
}

// configAccess is a read of the configuration that is being evaluated.
type configAccess struct {
	model.ConfigRead
	at             syntax.Node
	by             any // tells apart the reads of one call
	namespace, key set
}

// readConfig is a method of pulumi.Config.
func (ev *evaluator) readConfig(method string, c call) set {
	owners := c.arg(0, "")
	a := configAccess{at: c.at, by: [2]any{method, onlyValue(owners)}, namespace: ev.namespaceOf(owners), key: orUnknown(c.arg(1, "key"))}
	a.Type, a.Required, a.Secret = catalog.String, !isGetter(method), strings.Contains(method, "_secret")
	vals := str(anyText, c.expr())
	switch method[strings.LastIndexByte(method, '_')+1:] {
	case "bool":
		a.Type, vals = catalog.Bool, someBool
	case "int":
		a.Type, vals = catalog.Int, someNumber
	case "float":
		a.Type, vals = catalog.Number, someNumber
	case "object":
		a.Type, vals = catalog.Any, unknown
	default:
		if key, ok := a.fullKey(""); ok {
			// The value does not have the text of its key, and so no marks.
			a.Symbol = "config:" + strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(key, ":"), MarkStart, ""), MarkEnd, "")
			vals = str(symbolic(a.Symbol), c.expr())
		}
	}
	ev.noteConfig(&a)
	vals, mayBeUnset := ev.inStack(&a, vals)
	if !a.Required && mayBeUnset {
		vals = union(vals, c.argOr(2, "default", none(c.at)))
	}
	if present := WithoutNone(vals); a.Secret && len(present) > 0 {
		o := ev.output(present, c.at, false)
		o.secret = true
		return union(set{o}, filter(vals, isNone))
	}
	return vals
}

// namespaceOf returns the names of Config objects. A subclass may look its keys up anywhere.
func (ev *evaluator) namespaceOf(owners set) set {
	if o, ok := only[*object](owners); ok && o.class != nil {
		if ev.classHas(o.class, "full_key") || ev.classHas(o.class, "_get") || ev.classHas(o.class, "name") {
			return unknown
		}
	}
	return ev.fieldOf(owners, "name")
}

// fullKey returns "namespace:key" if both are constants. own stands for the project's namespace.
func (a *configAccess) fullKey(own string) (string, bool) {
	namespace, known := constantString(a.namespace)
	if len(WithoutNone(a.namespace)) == 0 || known && namespace == "" {
		namespace, known = own, true
	}
	key, ok := constantString(a.key)
	return namespace + ":" + key, known && ok
}

func (ev *evaluator) noteConfig(a *configAccess) {
	a.Caught, a.Avoidable = ev.catchesConfigErrors(a.at), ev.isAvoidable(a.at)
	if r := siteOf(ev, a.at, a.by, func(p *model.Program) *[]*model.ConfigRead { return &p.Config }); r != nil {
		*r = a.ConfigRead
		r.Site, r.Key = ev.site(a.at), ev.snapshotOf(a.key, false)
		if len(WithoutNone(a.namespace)) > 0 {
			r.Namespace = ev.snapshotOf(a.namespace, false)
		}
	}
}

// getConfig is pulumi.runtime.get_config, which takes "namespace:key".
func getConfig(ev *evaluator, c call) set {
	vals := set(nil)
	for _, v := range orUnknown(c.arg(0, "k")) {
		a := configAccess{at: c.at, by: v, namespace: unknown, key: unknown}
		if s, ok := v.(scalar); ok && s.kind == model.String {
			namespace, key, qualified := strings.Cut(strings.ReplaceAll(s.text, gap+"config:", gap+"config."), ":")
			if qualified && strings.Count(namespace, gap)%2 == 0 {
				a.namespace, a.key, a.Qualified = str(namespace, nil), str(key, s.at), true
			}
		}
		a.Type = catalog.String
		ev.noteConfig(&a)
		found, mayBeUnset := ev.inStack(&a, unknown)
		if vals = union(vals, found); mayBeUnset {
			vals = union(vals, unknown)
		}
	}
	return vals
}

// getAllConfig is a function of pulumi.runtime that gives away every key.
func getAllConfig(ev *evaluator, c call) set {
	ev.noteConfig(&configAccess{ConfigRead: model.ConfigRead{Type: catalog.Any}, at: c.at, namespace: unknown, key: unknown})
	return unknown
}

// readProviderSetting is an attribute of a provider's config module. It may have a default, or come from a variable.
func (ev *evaluator) readProviderSetting(module Member, name string, at syntax.Node) set {
	if pkg := catalog.PackageOf(module.Member); pkg != nil && pkg.Config != nil {
		if p := pkg.Config().ByName(name); p != nil {
			written, _ := at.(syntax.Expr)
			ev.noteConfig(&configAccess{ConfigRead: model.ConfigRead{Type: catalog.String}, at: at, namespace: str(pkg.Name, nil), key: str(p.Wire, written)})
		}
	}
	return set{Unknown{}, Optional{at}}
}

// noteConfigEscape notes that unknown code may read any key through o, if that is a Config.
func (ev *evaluator) noteConfigEscape(o *object, at syntax.Node) {
	if o.kind == libraryKind && o.name == "Config" || o.kind == instanceKind && slices.Contains(o.class.mro, Value(Core{"Config"})) {
		ev.noteConfig(&configAccess{ConfigRead: model.ConfigRead{Type: catalog.Any}, at: at, by: o, namespace: ev.namespaceOf(set{o}), key: unknown})
	}
}

// catchesConfigErrors reports whether a try or a suppress around at, or around a call that leads there, may
// take a ConfigMissingError or a ConfigTypeError.
func (ev *evaluator) catchesConfigErrors(at syntax.Node) bool {
	if ev.tries == 0 {
		return false
	}
	caught := isGuarded(at)
	for c := ev.context; c != nil && !caught; c = c.outer {
		caught = isGuarded(c.at)
	}
	return caught
}

func isGuarded(n syntax.Node) bool {
	for ; n != nil; n = n.Parent() {
		stmt, _ := n.(syntax.Stmt)
		switch outer := n.Parent().(type) {
		case *syntax.FuncDef:
			return false
		case *syntax.Try:
			if slices.Contains(outer.Body, stmt) && slices.ContainsFunc(outer.Handlers, mayRecover) {
				return true
			}
		case *syntax.With:
			if stmt != nil && slices.ContainsFunc(outer.Items, maySuppressConfigErrors) {
				return true
			}
		}
	}
	return false
}

// mayRecover reports whether h may take an error of a read, and does not merely raise it again or another one.
func mayRecover(h *syntax.Handler) bool {
	return mayBeConfigError(h.Type) && mayGoOn(h)
}

func mayGoOn(h *syntax.Handler) bool {
	raises := false
	if len(h.Body) > 0 {
		last, ok := h.Body[len(h.Body)-1].(*syntax.Simple)
		raises = ok && last.Keyword == "raise"
	}
	return !raises || slices.ContainsFunc(h.Body[:len(h.Body)-1], func(s syntax.Stmt) bool {
		switch s.(type) {
		case *syntax.ExprStmt, *syntax.Assign:
			return false
		}
		return true
	})
}

func maySuppressConfigErrors(item *syntax.WithItem) bool {
	call, _ := item.Context.(*syntax.Call)
	if call != nil && syntax.LastName(call.Func) == "suppress" {
		return slices.ContainsFunc(call.Args, func(arg *syntax.Arg) bool { return mayBeConfigError(arg.Value) })
	}
	return call == nil || !slices.Contains(transparentManagers, syntax.LastName(call.Func))
}

// unrelatedErrors are the usual exceptions that Pulumi's, which derive from Exception alone, are no instances of.
var unrelatedErrors = []string{
	"AttributeError", "FileNotFoundError", "ImportError", "IndexError", "JSONDecodeError", "KeyError", "LookupError",
	"ModuleNotFoundError", "OSError", "RuntimeError", "TypeError", "ValueError",
}

// mayBeConfigError takes the classes of an except clause, or nil for a bare one.
func mayBeConfigError(classes syntax.Expr) bool {
	if tuple, ok := classes.(*syntax.Seq); ok {
		return slices.ContainsFunc(tuple.Elems, mayBeConfigError)
	}
	return classes == nil || !slices.Contains(unrelatedErrors, syntax.LastName(classes))
}
