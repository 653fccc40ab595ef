package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// The part of output-as-value that is about the functions of Python and its libraries.

// positions is a run of a function's positional arguments. The end is left out.
type positions struct{ start, end int }

const noEnd = 1 << 16

// refusedArguments gives the arguments for which a function raises if it gets an Output.
var refusedArguments = func() map[string]positions {
	table := map[string]positions{}
	for at, names := range map[positions]string{
		{0, 1}: "len list tuple set frozenset dict sorted reversed enumerate sum any all iter next int float abs round ord chr hex bytes open " +
			"json.loads base64.b64encode base64.b64decode base64.urlsafe_b64encode base64.urlsafe_b64decode hashlib.md5 hashlib.sha1 hashlib.sha256 " +
			"os.path.basename os.path.dirname os.path.exists textwrap.dedent urllib.parse.quote urllib.parse.quote_plus urllib.parse.urlparse " +
			"ipaddress.ip_address ipaddress.ip_network math.ceil math.floor time.sleep",
		{0, noEnd}: "zip range min max os.path.join pathlib.Path",
		{1, noEnd}: "map filter",
		{1, 2}:     "re.match re.search re.fullmatch re.split re.findall",
		{2, 3}:     "re.sub",
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = at
		}
	}
	return table
}()

// refusedByCore gives the keyword of the first argument of those in the pulumi package that take only a plain string.
var refusedByCore = map[string]string{
	"FileAsset": "path", "StringAsset": "text", "RemoteAsset": "uri", "FileArchive": "path", "RemoteArchive": "uri", "Config": "name",
}

// readers are the functions, and the modules of functions, that look at the text or the number that they are given.
// None of them keeps an argument or hands it back, as copy, functools and os.getenv do.
var readers = strings.Fields(`print format open base64 binascii datetime gzip hashlib hmac html ipaddress json.dump json.loads logging math
	os.chdir os.listdir os.makedirs os.mkdir os.path os.popen os.putenv os.remove os.system pathlib pprint re shlex shutil socket string subprocess
	sys.stderr sys.stdout textwrap time urllib uuid zlib jinja2.Template yaml.dump yaml.safe_dump yaml.load yaml.safe_load`)

// readerClasses make objects whose methods are readers.
var readerClasses = strings.Fields(`open hashlib.md5 hashlib.sha1 hashlib.sha256 jinja2.Template logging.getLogger pathlib.Path re.compile string.Template`)

func isReader(name string) bool {
	return slices.ContainsFunc(readers, func(reader string) bool { return name == reader || strings.HasPrefix(name, reader+".") })
}

// checkPlainArguments reports the first Output among the arguments of a call that needs their values.
func (p *pass) checkPlainArguments(call *syntax.Call) {
	first := syntax.Argument(call, 0, "")
	switch f := p.r.Value(call.Func).(type) {
	case eval.External:
		switch {
		case f.Name == "bool" && first != nil:
			p.checkTruth(first)
		case p.refusesArgument(call, f.Name, refusedArguments[f.Name]):
		case isReader(f.Name):
			p.checkRead(call, f.Name)
		}
	case eval.Core:
		if keyword, ok := refusedByCore[f.Name]; ok {
			p.refuseOutput(syntax.Argument(call, 0, keyword), f.Name)
		} else if eval.IsLog(f.Name) {
			p.refuseOutput(syntax.Argument(call, 0, "msg"), f.Name)
		}
	default:
		if method, ok := call.Func.(*syntax.Attribute); ok {
			p.checkMethodArguments(call, method)
		}
	}
}

func (p *pass) refusesArgument(call *syntax.Call, name string, at positions) bool {
	return slices.ContainsFunc(call.Args, func(arg *syntax.Arg) bool {
		return arg.Position() >= at.start && arg.Position() < at.end && p.refuseOutput(arg.Value, name)
	})
}

// searches are the methods of a string that take other strings first.
var searches = []string{"count", "endswith", "find", "index", "lstrip", "partition", "removeprefix", "removesuffix", "rsplit", "rstrip", "split", "startswith", "strip"}

func (p *pass) checkMethodArguments(call *syntax.Call, method *syntax.Attribute) {
	switch name := method.Attr.Text; {
	case name == "replace" && p.isPlainString(method.Value):
		p.refusesArgument(call, name, positions{0, 2})
	case slices.Contains(searches, name) && p.isPlainString(method.Value),
		name == "extend" && p.isList(method.Value), name == "update" && p.r.IsDict(p.r.Value(method.Value)):
		p.refusesArgument(call, name, positions{0, 1})
	default: // of a file, a logger, a template
		if made, ok := p.definition(method.Value).(*syntax.Call); ok {
			if class, _ := p.r.Value(made.Func).(eval.External); slices.Contains(readerClasses, class.Name) {
				p.checkRead(call, name)
			}
		}
	}
}

// isPlainString reports whether e is certainly a string, and no Output of one.
func (p *pass) isPlainString(e syntax.Expr) bool {
	if read, ok := p.definition(e).(*syntax.Call); ok && slices.Contains([]string{"read", "read_text"}, syntax.LastName(read.Func)) {
		return lists.All(p.r.Values(e), eval.IsUnknown)
	}
	return p.isString(e) && !p.getsOutput(e)
}

// checkRead reports an Output among the arguments of call, or in the lists and dicts that are written there.
func (p *pass) checkRead(call *syntax.Call, name string) {
	for _, arg := range call.Args {
		// A logger keeps its extra fields, and a handler of its own may do anything with them.
		if arg.Stars > 0 || arg.Keyword.Text == "extra" || strings.HasPrefix(name, "json.") && p.hasOwnDefault(call) {
			continue
		}
		for _, e := range p.written(arg.Value) {
			if p.getsOutput(e) && !isFallback(e) && !hasFallback(e) {
				p.reportValue(e, name+" does not get it").Severity = finding.Warning
				return
			}
		}
	}
}

// written returns e, or the items of a display at any depth. That may be in a variable which nothing else reads.
func (p *pass) written(e syntax.Expr) (items []syntax.Expr) {
	display := e
	if name, ok := e.(*syntax.Name); ok && len(p.r.Source().Binding(name).Reads) == 1 {
		if made := p.definition(e); made.Range().End <= e.Range().Start {
			display = made
		}
	}
	switch display := display.(type) {
	case *syntax.Seq:
		for _, elem := range display.Elems {
			items = append(items, p.written(elem)...)
		}
	case *syntax.Dict:
		for _, item := range display.Items {
			if item.Key != nil {
				items = append(items, p.written(item.Value)...)
			}
		}
	default:
		return []syntax.Expr{e}
	}
	return items
}
