package promise

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// derivation writes one program of a grammar.
type derivation struct {
	generator
	grammar grammar
	module  string   // the one being written
	hoisted []string // definitions for its top
	globals []variable
	sent    []variable // one list for each place that sends, since calls that share a variable stay together
	budget  int        // how many more compound statements it may get
}

// variable is a name that a statement may use. For a function, call is the template of its use.
type variable struct {
	name, sort, call string
	module           string
	function         *function // nil at the top level
	fixed            bool      // it is never assigned to
}

// function is a def that is being written.
type function struct {
	returns      string // the sort, or "" if a return statement cannot be added
	declarations []string
}

// block is what statements can see and do at one place.
type block struct {
	variables     []variable
	function      *function
	inLoop, inTry bool
	depth         int
}

// elementSorts has the sorts that T stands for, each as often as it should be picked.
var elementSorts = strings.Fields("t t t t t t t t t e e e e e Lt Mt Mt Le Bt")

// derive returns a __main__.py and the modules that it imports.
func (g grammar) derive(random *rand.Rand) files {
	d := &derivation{generator: generator{Rand: random}, grammar: g}
	program, top := files{}, &block{}
	modules := pick(&d.generator, [][]string{{"__main__"}, {"__main__"}, {"library", "__main__"}, {"base", "library", "__main__"}})
	for _, module := range modules {
		d.module, d.hoisted, d.budget = module, nil, 5/len(modules)+1
		var body []string
		for range 1 + d.IntN(6/len(modules)) {
			body = append(body, d.statement(top)...)
		}
		if module == "__main__" {
			body = append(body, d.deployAll(top)...)
		}
		text := strings.Join(slices.Concat(d.hoisted, body), "\n") + "\n"
		program[module+".py"] = importsOf(text) + text
	}
	return program
}

// deployAll makes one resource of all that was sent, and of what the variables hold in the end.
func (d *derivation) deployAll(b *block) []string {
	lines := []string{`k8s.core.v1.ConfigMap("c", metadata={"managed_fields": [`}
	for _, v := range slices.Concat(d.globals, b.variables) {
		if read := d.entryFrom(b, v); v.call != "" || d.chance(60) {
			lines = append(lines, "    "+read+",")
		}
	}
	for _, v := range d.sent {
		lines = append(lines, "    *"+d.refer(v)+",")
	}
	return append(lines, "]})")
}

// entryFrom returns an Args object that v holds, or one made of a string that it holds.
func (d *derivation) entryFrom(b *block, v variable) string {
	read := d.refer(v)
	if v.call != "" {
		read = d.callOf(b, v, 1)
	}
	for _, kind := range v.sort {
		switch kind {
		case 'L':
			read += pick(&d.generator, []string{"[0]", "[-1]"})
		case 'M':
			read += pick(&d.generator, []string{`["a"]`, `["b"]`})
		case 'B':
			read += ".item"
		case 't':
			read = "ManagedFieldsEntryArgs(fields_type=" + read + ")"
		}
	}
	return read
}

var importStatements = [][2]string{
	{"contextlib.", "import contextlib"}, {"copy.copy(", "import copy"}, {"copy.deepcopy(", "import copy"},
	{"dataclasses.", "import dataclasses"}, {"functools.", "import functools"}, {"types.", "import types"},
	{"mock.", "from unittest import mock"}, {"pulumi.", "import pulumi"}, {"outside.", "import outside"},
	{"aws.", "import pulumi_aws as aws"}, {"k8s.", "import pulumi_kubernetes as k8s"},
	{"ManagedFieldsEntryArgs", "from pulumi_kubernetes.meta.v1 import ManagedFieldsEntryArgs"},
	{"base.", "import base"}, {"library.", "import library"},
}

func importsOf(text string) string {
	imports := ""
	for _, pair := range importStatements {
		if strings.Contains(text, pair[0]) && !strings.Contains(imports, pair[1]) {
			imports += pair[1] + "\n"
		}
	}
	return imports
}

// choose picks a production that can stand in b from some rules, by weight.
func (d *derivation) choose(b *block, rules ...string) (chosen production) {
	total := 0
	for _, rule := range rules {
		for _, p := range d.grammar[rule] {
			if p.needs == "loop" && !b.inLoop || p.needs == "try" && !b.inTry || p.needs == "return" && (b.function == nil || b.function.returns == "") {
				continue
			}
			if total += p.weight; d.IntN(total) < p.weight {
				chosen = p
			}
		}
	}
	return chosen
}

func (d *derivation) statement(b *block) []string {
	sort := pick(&d.generator, elementSorts)
	if all := slices.Concat(d.globals, b.variables); len(all) > 0 && d.chance(65) {
		// Statements must meet on the same variables to matter.
		if sort = pick(&d.generator, all).sort; len(sort) > 2 || len(sort) == 2 && d.chance(75) {
			sort = sort[1:]
		}
	}
	rule := "simple"
	if d.budget > 0 && b.depth < 3 && d.chance(55-15*b.depth) {
		d.budget--
		rule = pick(&d.generator, []string{"control", "control", "control", "definition", "definition"})
	}
	p := d.choose(b, rule)
	if p.needs == "return" {
		sort = b.function.returns
	}
	return d.expand(b, p, sort)
}

var placeholder = regexp.MustCompile(`<([=@+!$]?)([A-Za-z]+)(\d?)>`)

// expansion is one use of a production.
type expansion struct {
	*derivation
	sort     string            // what T stands for
	names    map[string]string // by placeholder
	assigned map[string]variable
	declared []variable // by <+...> on the current line
	lasting  []variable // by <!...>
}

func (d *derivation) newExpansion(sort string) *expansion {
	return &expansion{derivation: d, sort: sort, names: map[string]string{}, assigned: map[string]variable{}}
}

// expand returns the lines of a statement, and adds to b what it defines.
func (d *derivation) expand(b *block, p production, sort string) []string {
	x := d.newExpansion(sort)
	lines := x.lines(*b, strings.Split(p.text, "\n"))
	b.variables = append(slices.Clip(b.variables), x.lasting...)
	if p.call != "" {
		call := placeholder.ReplaceAllStringFunc(p.call, func(mark string) string {
			if name, ok := x.names[mark]; ok {
				return "§" + name
			}
			return mark
		})
		b.variables = append(b.variables, variable{sort: sort, call: call, module: d.module, fixed: true})
		if d.chance(50) {
			lines = append(lines, d.callOf(b, b.variables[len(b.variables)-1], 1))
		}
	}
	return lines
}

// lines expands a run of statements. It keeps their indentation.
func (x *expansion) lines(b block, template []string) []string {
	var out []string
	for len(template) > 0 {
		head, end := template[0], 1
		for end < len(template) && indentOf(template[end]) > indentOf(head) {
			end++
		}
		body := template[1:end]
		template = template[end:]
		if startsWith(head, "<block>") {
			inner := b
			inner.depth++
			for range 1 + x.IntN(2) {
				for _, line := range x.statement(&inner) {
					out = append(out, head[:indentOf(head)]+line)
				}
			}
			continue
		}
		x.declared = nil
		out = append(out, x.fill(&b, head, 2))
		out = append(out, x.body(b, head, body)...)
	}
	return out
}

// body expands the lines under head, which decides what they may do.
func (x *expansion) body(b block, head string, body []string) []string {
	if len(body) == 0 {
		return nil
	}
	b.variables = slices.Concat(b.variables, x.declared)
	b.inLoop = b.inLoop || startsWith(head, "for ", "while ")
	b.inTry = b.inTry || startsWith(head, "try:", "with contextlib.suppress")
	if !startsWith(head, "def ") {
		return x.lines(b, body)
	}
	b.function, b.inLoop, b.inTry = &function{}, false, false
	if startsWith(body[len(body)-1], "return <T>", "return <+T>", "return <=T>") {
		b.function.returns = x.sort
	}
	lines := x.lines(b, body)
	for _, declaration := range b.function.declarations {
		lines = slices.Insert(lines, 0, body[0][:indentOf(body[0])]+declaration)
	}
	return lines
}

// fill replaces the placeholders of one line. depth bounds the nesting of expressions.
func (x *expansion) fill(b *block, line string, depth int) string {
	return placeholder.ReplaceAllStringFunc(line, func(mark string) string {
		m := placeholder.FindStringSubmatch(mark)
		sigil, sort := m[1], strings.ReplaceAll(m[2], "T", x.sort)
		switch {
		case mark == "<sent>":
			v := variable{name: x.name("sent"), module: x.module}
			x.sent, x.hoisted = append(x.sent, v), append(x.hoisted, v.name+" = []")
			return v.name
		case sigil == "" && x.grammar[m[2]] != nil && len(m[2]) > 2:
			return x.rule(b, m[2], depth)
		case sigil == "":
			return x.expression(b, sort, depth)
		case sigil == "=":
			if _, known := x.assigned[mark]; !known {
				x.assigned[mark] = x.variable(b, sort, true)
			}
			return x.target(b, x.assigned[mark])
		}
		if _, known := x.names[mark]; !known {
			x.names[mark] = x.introduce(b, sigil, sort)
		}
		return x.names[mark]
	})
}

func (x *expansion) introduce(b *block, sigil, sort string) string {
	if sigil == "@" {
		return x.refer(x.variable(b, sort, false))
	}
	v := variable{name: x.name(strings.ToLower(sort)), sort: sort, module: x.module, function: b.function, fixed: sigil == "+"}
	switch sigil {
	case "+":
		x.declared = append(x.declared, v)
	case "!":
		x.lasting = append(x.lasting, v)
	}
	return v.name
}

// rule expands a named rule. A class is defined at the top of the module, and stands for its name.
func (x *expansion) rule(b *block, name string, depth int) string {
	inner := x.newExpansion(x.sort)
	text := inner.fill(b, x.choose(b, name).text, depth-1)
	if class, ok := inner.names["<$Class>"]; ok {
		x.hoisted = append(x.hoisted, text)
		return class
	}
	return text
}

// expression returns an expression of a sort.
func (d *derivation) expression(b *block, sort string, depth int) string {
	if d.chance(50) {
		if found := d.visible(b, func(v variable) bool { return v.sort == sort && (v.call == "" || depth > 0) }); len(found) > 0 {
			v := found[max(d.IntN(len(found)), d.IntN(len(found)))] // the nearer ones more often
			if v.call != "" {
				return d.callOf(b, v, depth-1)
			}
			return d.refer(v)
		}
	}
	if depth > 0 && len(sort) < 3 && d.chance(35) {
		return d.newExpansion(sort).fill(b, d.choose(b, "any", "any "+sort).text, depth-1)
	}
	return d.newExpansion(sort[1:]).fill(b, d.choose(b, sort[:1]).text, depth-1)
}

func (d *derivation) callOf(b *block, v variable, depth int) string {
	return d.newExpansion(v.sort).fill(b, strings.ReplaceAll(v.call, "§", d.refer(v)), depth)
}

func (d *derivation) visible(b *block, test func(variable) bool) []variable {
	return slices.DeleteFunc(slices.Concat(d.globals, b.variables), func(v variable) bool { return !test(v) })
}

// variable picks one that b can see, or defines one at the top of the module.
func (d *derivation) variable(b *block, sort string, assignable bool) variable {
	found := d.visible(b, func(v variable) bool { return v.sort == sort && v.call == "" && (!assignable || !v.fixed) })
	if len(found) > 0 && d.chance(92) {
		return pick(&d.generator, found)
	}
	v := variable{name: d.name(strings.ToLower(sort)), sort: sort, module: d.module}
	value := d.expression(&block{}, sort, 0)
	d.hoisted = append(d.hoisted, v.name+" = "+value)
	d.globals = append(d.globals, v)
	return v
}

func (d *derivation) refer(v variable) string {
	if v.module != d.module {
		return v.module + "." + v.name
	}
	return v.name
}

// target returns v for an assignment in b, and declares it there if Python needs that.
func (d *derivation) target(b *block, v variable) string {
	if v.module == d.module && v.function != b.function {
		declaration := "nonlocal " + v.name
		if v.function == nil {
			declaration = "global " + v.name
		}
		if !slices.Contains(b.function.declarations, declaration) {
			b.function.declarations = append(b.function.declarations, declaration)
		}
	}
	return d.refer(v)
}
