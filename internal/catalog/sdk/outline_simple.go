package sdk

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// simple reads a line of imports, assignments and calls.
func (o *outliner) simple(line words, runs certainty) {
	for s := range line.items(";") {
		var c captures
		switch {
		case s.match("import ETC", &c):
			o.importModules(c[0], runs)
		case s.match("from ETC", &c):
			module, names, _ := c[0].cut("import")
			o.importNames(o.module.absolute(module.join()), names, runs)
		case s[0].text == "__all__":
			o.exportList(s, runs)
		case s.match("del ETC", &c):
			o.targets(c[0])
		case s.after("__class__", "=") != nil || s.after("globals", "(") != nil || s.after("setattr", "(") != nil:
			o.open = true
		default:
			o.assignment(s, runs)
		}
	}
}

func (o *outliner) importModules(list words, runs certainty) {
	for item := range list.items(",") {
		if module, alias, ok := item.cut("as"); ok && len(alias) == 1 {
			o.bind(alias[0], runs).ref = &reference{module: module.join()}
		} else {
			o.bind(item[0], runs).ref = &reference{module: item[:1].join()}
		}
	}
}

func (o *outliner) importNames(module string, list words, runs certainty) {
	if list.is("*") {
		s := star{at: list[0].at}
		if runs == always {
			s.module = module
		}
		if name, ok := strings.CutPrefix(s.module, o.module.folder().dotted+"."); ok && !strings.HasPrefix(name, "_") && !strings.Contains(name, ".") {
			s.stem = fold(name)
		}
		o.stars = append(o.stars, s)
		return
	}
	var c captures
	if list.match("( ETC )", &c) {
		list = c[0]
	}
	for item := range list.items(",") {
		if b := o.bind(item[len(item)-1], runs); module != "" {
			b.ref = &reference{module, item[:1].join()}
		}
	}
}

// exportList reads a statement that sets or changes __all__.
func (o *outliner) exportList(s words, runs certainty) {
	target, value, _ := s.cut("=")
	known := runs == always && len(value) >= 2 && value[0].kind == syntax.TokenOpen && (len(target) == 1 || target[1].text == ":")
	o.all, o.hasAll = nil, true
	if known {
		o.all = make([]string, 0, len(value)/2)
		for item := range value[1 : len(value)-1].items(",") {
			known = known && len(item) == 1 && item[0].kind == syntax.TokenString
			o.all = append(o.all, strings.Clone(item[0].value()))
		}
	}
	o.unsureAll = !known
}

func (o *outliner) assignment(s words, runs certainty) {
	target, value, ok := s.cut("=")
	if !ok {
		return
	}
	target, _, _ = target.cut(":")
	var c captures
	switch {
	case !target.is("NAME"):
		o.targets(target)
	case value.match("_utilities . lazy_import ( STR )", &c):
		// The SDK's folder may have been copied under another name.
		_, below, _ := strings.Cut(c[0][0].value(), ".")
		o.bind(target[0], runs).ref = &reference{module: o.module.reader.Import + "." + below}
	case value.isDotted():
		o.bind(target[0], runs).ref = &reference{path: value.join()}
	default:
		o.bind(target[0], runs)
		for ok { // a = b = value
			if target, value, ok = value.cut("="); ok {
				o.targets(target)
			}
		}
	}
}

// targets makes the names in a target list opaque.
func (o *outliner) targets(list words) {
	for i, w := range list {
		if w.kind == syntax.TokenName && (i == 0 || list[i-1].text != ".") {
			o.bind(w, maybe)
		}
	}
}
