package eval

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

func isGetter(name string) bool {
	switch strings.Replace(name, "_secret", "", 1) {
	case "get", "get_bool", "get_int", "get_float", "get_object":
		return true
	}
	return false
}

// readConfig is a method of pulumi.Config.
func (ev *evaluator) readConfig(method string, c call) set {
	namespace, key := WithoutNone(ev.fieldOf(c.arg(0, ""), "name")), orUnknown(c.arg(1, "key"))
	read := model.ConfigRead{Type: catalog.String, Required: !isGetter(method), Secret: strings.Contains(method, "_secret")}
	vals := str(anyText, c.expr())
	switch method[strings.LastIndexByte(method, '_')+1:] {
	case "bool":
		read.Type, vals = catalog.Bool, someBool
	case "int":
		read.Type, vals = catalog.Int, someNumber
	case "float":
		read.Type, vals = catalog.Number, someNumber
	case "object":
		read.Type, vals = catalog.Any, unknown
	default:
		prefix, prefixKnown := constantString(namespace)
		if name, ok := constantString(key); ok && (prefixKnown || len(namespace) == 0) {
			vals = str(symbolic("config:"+strings.TrimPrefix(prefix+":"+name, ":")), c.expr())
		}
	}
	if r := siteOf(ev, c.at, nil, func(p *model.Program) *[]*model.ConfigRead { return &p.Config }); r != nil {
		read.Site, read.Key = ev.site(c.at), ev.snapshotOf(key, false)
		if len(namespace) > 0 {
			read.Namespace = ev.snapshotOf(namespace, false)
		}
		*r = read
	}
	if !read.Required {
		vals = union(vals, c.argOr(2, "default", none(c.at)))
	}
	if read.Secret {
		o := ev.output(WithoutNone(vals), c.at, false)
		o.secret = true
		return union(set{o}, filter(vals, isNone))
	}
	return vals
}
