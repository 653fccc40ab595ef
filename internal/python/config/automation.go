package config

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stack"
)

// accessWords are parts of the calls and the command lines that Accesses looks for.
var accessWords = []string{
	"set_config", "set_all_config", "StackSettings", "refresh_config", "config_file",
	" config set", " config get", " config cp", " config refresh", " config -", "--config", " -c ", `"config",`, `'config',`,
}

// MayAccess tells from its text whether a file is worth parsing for Accesses.
func MayAccess(source string) bool {
	has := func(word string) bool { return strings.Contains(source, word) }
	return has(stack.VariablePrefix) || has("pulumi") && has("onfig") && (slices.ContainsFunc(accessWords, has) || has("automation") && has("get_config") ||
		has(`"pulumi",`) || has(`'pulumi',`))
}

// Accesses finds where s sets or gets keys through the Automation API, pulumi.runtime or the pulumi command.
func Accesses(p *eval.Program, s *index.Source) []stack.Access {
	source := s.Tree.Source
	f := &accessFinder{r: p.Resolver(s), source: s, automates: strings.Contains(source, "automation"), found: stack.ScanVariables(s.Path, source)}
	for _, call := range s.Calls() {
		f.addCall(call)
	}
	if strings.Contains(source, `"config"`) || strings.Contains(source, `'config'`) || strings.Contains(source, "--config") {
		syntax.Inspect(s.Tree, func(n syntax.Node) bool {
			if list, ok := n.(*syntax.Seq); ok {
				f.addCommand(list)
			}
			return true
		})
	}
	inTest := f.r.InTest() || strings.Contains(source, "set_mocks")
	for i := range f.found {
		f.found[i].InTest = inTest
	}
	return f.found
}

type accessFinder struct {
	r         *eval.Resolver
	source    *index.Source
	automates bool
	found     []stack.Access
}

func (f *accessFinder) add(at syntax.Node, accesses ...stack.Access) {
	for _, a := range accesses {
		a.At = model.Location{Path: f.r.SourceOf(at).Path, Span: at.Range(), Node: at}
		f.found = append(f.found, a)
	}
}

func (f *accessFinder) addCall(call *syntax.Call) {
	// A workspace's methods take the stack's name first.
	key := func(keyword string, arity int) syntax.Expr {
		positional := slices.DeleteFunc(slices.Clone(call.Args), func(arg *syntax.Arg) bool { return arg.Position() < 0 })
		if len(positional) > arity && !isBool(positional[len(positional)-1].Value) {
			return syntax.Argument(call, 1, keyword)
		}
		return syntax.Argument(call, 0, keyword)
	}
	switch syntax.LastName(call.Func) {
	case "set_config":
		if f.isPulumis(call) {
			f.addKeys(call, key("key", 2), true)
		}
	case "get_config":
		if _, isMethod := call.Func.(*syntax.Attribute); isMethod && f.automates && len(call.Args) > 0 && !f.isRuntime(call) {
			f.addKeys(call, key("key", 1), false)
		}
	case "set_all_config", "set_all_config_json":
		if f.isRuntime(call) {
			f.addMap(call, syntax.Argument(call, 0, "config"))
		} else if f.isPulumis(call) {
			f.addMap(call, key("config", 1))
		}
	case "StackSettings":
		if config := syntax.Argument(call, 3, "config"); config != nil {
			f.addMap(call, config)
		}
	case "up", "preview":
		if file := syntax.Argument(call, -1, "config_file"); file != nil && f.automates && !syntax.IsNone(file) {
			name := "$"
			if literal, ok := file.(*syntax.Str); ok {
				name = textOf(f.source, literal)
			}
			f.add(call, stack.ScanCommand([]string{"--config-file", name})...)
		}
	case "refresh_config":
		f.add(call, stack.Access{Sets: true})
	case "run", "call", "check_call", "check_output", "Popen", "system":
		if line, ok := syntax.Argument(call, 0, "args").(*syntax.Str); ok {
			f.add(line, stack.ScanScript("", textOf(f.source, line))...)
		}
	}
}

func isBool(e syntax.Expr) bool {
	c, ok := e.(*syntax.Const)
	return ok && (c.Kind == syntax.True || c.Kind == syntax.False)
}

func (f *accessFinder) isRuntime(call *syntax.Call) bool {
	core, _ := f.r.Value(call.Func).(eval.Core)
	return strings.HasPrefix(core.Name, "runtime.")
}

// isPulumis tells Pulumi's setters from the program's own functions of the same names.
func (f *accessFinder) isPulumis(call *syntax.Call) bool {
	if _, isOwn := f.r.Value(call.Func).(eval.UserFunc); isOwn {
		return false
	}
	return f.automates || f.isRuntime(call) || strings.Contains(f.source.Tree.Source, "ConfigValue")
}

func (f *accessFinder) addKeys(call *syntax.Call, key syntax.Expr, sets bool) {
	values := []eval.Value{nil}
	if key != nil && len(f.r.Values(key)) > 0 {
		values = f.r.Values(key)
	}
	for _, v := range values {
		literal, _ := v.(eval.Literal)
		if s, ok := literal.Expr.(*syntax.Str); ok && len(s.Fields) == 0 {
			text, _ := f.r.SourceOf(s).Tree.StringValue(s)
			f.add(s, stack.Access{Key: text, Sets: sets})
		} else if sets {
			f.add(call, stack.Access{Sets: true})
		}
	}
}

// addMap knows the keys of a display that is written in the call. A dict from elsewhere may have gained any.
func (f *accessFinder) addMap(call *syntax.Call, config syntax.Expr) {
	dict, ok := config.(*syntax.Dict)
	if !ok {
		f.add(call, stack.Access{Sets: true})
		return
	}
	for _, item := range dict.Items {
		f.addKeys(call, item.Key, true)
	}
}

// addCommand takes a list such as ["pulumi", "config", "set", key, value].
func (f *accessFinder) addCommand(list *syntax.Seq) {
	var args []string
	for _, e := range list.Elems {
		if literal, ok := e.(*syntax.Str); ok {
			args = append(args, textOf(f.source, literal))
		} else {
			args = append(args, "$")
		}
	}
	if at := slices.Index(args, "config"); at >= 0 {
		f.add(list, stack.ScanCommand(args[at:])...)
	} else if len(args) > 0 && args[0] == "pulumi" {
		f.add(list, stack.ScanCommand(args[1:])...)
	}
}

// textOf returns a string with "$" for each of its fields.
func textOf(source *index.Source, s *syntax.Str) string {
	var b strings.Builder
	source.Tree.Pieces(s, func(value string, _ bool) { b.WriteString(value) }, func(*syntax.Field) { b.WriteByte('$') })
	return b.String()
}
