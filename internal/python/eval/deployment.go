package eval

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// deployment is the stack of a job that runs for one, and what only such a job finds out.
type deployment struct {
	model.Deployment
	raises    bool
	libraries map[string]bool
}

// Deploy returns what the program that starts at entry would do in one stack. The answer is not kept.
func (p *Program) Deploy(entry *index.Source, d model.Deployment) model.Outcome {
	run := &deployment{Deployment: d, libraries: map[string]bool{}}
	p = p.With(entry)
	e := p.evaluate(job{kind: runProgram, source: entry, deployment: run})
	o := model.Outcome{Program: e.model, Raises: run.raises, Libraries: slices.Sorted(maps.Keys(run.libraries))}
	for _, path := range p.FilesOf(entry) {
		if s := p.source(path); s != nil {
			o.TransformedOptions = append(o.TransformedOptions, transformedOptions(s)...)
		}
	}
	return o
}

// FilesOf returns the path of entry and of all that it imports, at any remove, sorted. It needs the whole import graph.
func (p *Program) FilesOf(entry *index.Source) []string {
	return slices.Sorted(maps.Keys(p.imports.Graph().Dependencies(entry.Path)))
}

// MayRegister reports whether s is no test, and imports Pulumi or takes names from a file that does.
func (p *Program) MayRegister(s *index.Source) bool { return !isTest(s.Path) && p.reachesPulumi(s) }

// transformedOptions returns the options that the transformations in s mention. A transformation is a
// function that makes a result for Pulumi.
func transformedOptions(s *index.Source) (options []string) {
	if !strings.Contains(s.Tree.Source, "ResourceTransform") {
		return nil
	}
	for _, c := range s.Calls() {
		if name := syntax.LastName(c.Func); name != "ResourceTransformationResult" && name != "ResourceTransformResult" {
			continue
		}
		syntax.Inspect(s.ScopeOf(c).Frame.Node, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Attribute:
				options = append(options, n.Attr.Text)
			case *syntax.Arg:
				options = append(options, n.Keyword.Text)
			}
			return true
		})
	}
	return options
}

// noteEnd is called when the entry file has run.
func (d *deployment) noteEnd(ev *evaluator) {
	if d != nil {
		d.raises = ev.dead > 0
	}
}

// plainLibraries are the builtins' types and the modules, besides those of library, that register no resource.
var plainLibraries = strings.Fields(`argparse array ast asyncio atexit base64 binascii bisect bytes calendar codecs configparser csv datetime decimal
	dict difflib fnmatch fractions getpass glob gzip hashlib heapq hmac html http inspect io ipaddress list math mimetypes operator platform
	random re secrets shlex shutil socket ssl statistics str string struct subprocess tarfile tempfile time tomllib traceback unicodedata urllib
	uuid warnings xml zipfile zlib zoneinfo abc collections contextlib copy dataclasses enum functools itertools json logging os pathlib pprint
	sys textwrap types typing attr attrs pydantic yaml toml tomli dotenv jinja2 requests httpx`)

// noteCall records a live call of a library's function that the evaluator has no model of.
func (d *deployment) noteCall(ev *evaluator, name string) {
	if d == nil || ev.dead > 0 || ev.hypothetical {
		return
	}
	if top, _, isDotted := strings.Cut(name, "."); isDotted && !slices.Contains(plainLibraries, top) {
		d.libraries[name] = true
	}
}

// answer returns the result of a function of the pulumi package if the stack decides it, or else nil.
func (d *deployment) answer(ev *evaluator, name string, c call) set {
	switch method, isConfig := strings.CutPrefix(name, "Config."); {
	case d == nil:
	case name == "get_stack" && d.Stack != "":
		return str(d.Stack, nil)
	case name == "get_project" && d.Project != "":
		return str(d.Project, nil)
	case isConfig && (isGetter(method) || strings.HasPrefix(method, "require")):
		return d.readConfig(ev, method, c)
	}
	return nil
}

func (d *deployment) readConfig(ev *evaluator, method string, c call) set {
	key, known := constantString(c.arg(1, "key"))
	namespace, named := "", true
	if given := WithoutNone(ev.fieldOf(c.arg(0, ""), "name")); len(given) > 0 {
		namespace, named = constantString(given)
	}
	if !known || !named {
		return nil
	}
	v := d.Config[cmp.Or(namespace, d.Project)+":"+key]
	isSecret := strings.Contains(method, "_secret")
	if v == nil {
		if d.Complete && isGetter(method) && (!isSecret || len(c.arg(2, "default")) == 0) {
			return c.argOr(2, "default", none(c.at))
		}
		return nil
	}
	if isSecret {
		v = unknownValue
	}
	switch method[strings.LastIndexByte(method, '_')+1:] {
	case "object":
		if v.Kind == model.List || v.Kind == model.Object {
			return ev.fromConfig(v, c, "config")
		}
	case "bool":
		if text := strings.ToLower(v.Text); text == "true" || text == "false" {
			return boolean(text == "true", text == "false", c.expr())
		}
	case "int":
		if n, err := strconv.Atoi(v.Text); err == nil {
			return integer(n, c.expr())
		}
	case "get", "require":
		if v.Known {
			return str(v.Text, c.expr())
		}
	}
	// The value is not known, but it is neither None nor the default.
	return ev.readConfig(strings.Replace(method, "get", "require", 1), c)
}

// fromConfig returns a part of a structured value. role tells the containers of one call apart.
func (ev *evaluator) fromConfig(v *model.Value, c call, role string) set {
	var items []item
	switch {
	case v.Kind == model.Null:
		return none(c.at)
	case v.Known && !strings.Contains(v.Text, gap):
		return set{scalar{kind: v.Kind, text: v.Text, at: c.expr()}}
	case v.Kind == model.List:
		for i, element := range v.Items {
			items = append(items, item{vals: ev.fromConfig(element, c, role+"."+strconv.Itoa(i))})
		}
		return set{ev.container(listKind, c.at, role, items)}
	case v.Kind == model.Object:
		for i, f := range v.Fields {
			items = append(items, named(f.Key, ev.fromConfig(f.Value, c, role+"."+strconv.Itoa(i))))
		}
		return set{ev.container(dictKind, c.at, role, items)}
	}
	return unknown
}
