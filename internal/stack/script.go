package stack

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Access is a place outside a project's program that sets or reads a key: a call of the Automation API, or a
// "pulumi config" command in a script.
type Access struct {
	// Key is as it is written, with or without its namespace. It is "" if it is computed.
	Key string
	// Variable says that Key is the name of a variable, PULUMI_CONFIG_<KEY>, from which the runtime takes a value.
	Variable bool
	At       model.Location
	Sets     bool
	// InTest says that only a test does it.
	InTest bool
	// File is the value of --config-file, with "$" for what is computed. Such an access is to no key.
	File string
	// Stack is the one that File is given for, or "" if it may be any.
	Stack string
}

var (
	// computed matches a variable of a shell, of make or of a workflow.
	computed = regexp.MustCompile(`\$\{\{.*?\}\}|\$\{.*?\}|\$\(.*?\)|\$\w*|%\w+%`)
	// ownFile matches a path that is taken to spell out the file which Pulumi would read anyway.
	ownFile = regexp.MustCompile(`^Pulumi\.\$\.ya?ml$`)
)

// fileAccess takes the words of a command for --config-file and for --stack.
func fileAccess(file, stack string) Access {
	plain := strings.NewReplacer(`"`, "", "'", "", "`", "", `\`, "/", ")", "")
	file, stack = plain.Replace(computed.ReplaceAllLiteralString(file, "$")), plain.Replace(computed.ReplaceAllLiteralString(stack, "$"))
	if stack = stack[strings.LastIndexByte(stack, '/')+1:]; strings.Contains(stack, "$") {
		stack = ""
	}
	return Access{File: path.Clean(cmp.Or(file, "$")), Stack: stack}
}

func (a Access) replaces(stack *Config) bool {
	if a.File == "" || ownFile.MatchString(a.File) {
		return false
	}
	if strings.HasSuffix(filepath.ToSlash(stack.Path), "/"+a.File) {
		return a.Stack != "" && a.Stack != stack.Stack
	}
	return a.Stack == "" || a.Stack == stack.Stack
}

func (a Access) mayBe(k Key, project string) bool {
	if a.File != "" {
		return false
	}
	if a.Variable {
		return a.Key == k.variable()
	}
	// With --path, a key goes on into its value.
	root, _, _ := strings.Cut(strings.ReplaceAll(a.Key, "[", "."), ".")
	return a.Key == "" || keyOf(a.Key, project) == k || keyOf(root, project) == k
}

// IsScript reports whether a file of this name may run Pulumi, and so is worth passing to ScanScript.
func IsScript(name string) bool {
	switch filepath.Ext(name) {
	case ".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd", ".mk", ".just", ".toml", ".ts", ".js", ".mjs", ".go", ".cs":
		return true
	case ".yaml", ".yml":
		return !strings.HasPrefix(name, "Pulumi.")
	}
	return slices.Contains([]string{"makefile", "gnumakefile", "justfile", "jenkinsfile", "earthfile", "dockerfile", "package.json"}, strings.ToLower(name))
}

// NamesFolder reports whether a script has the name of a folder as a step of a path, or as a string.
func NamesFolder(source, name string) bool {
	return strings.Contains(source, name) && regexp.MustCompile(`[/\\"']`+regexp.QuoteMeta(name)+`([/\\"'\s]|$)`).MatchString(source)
}

var (
	command = regexp.MustCompile(`(?i)pulumi[\w})"]*[ \t]+((?:\\\r?\n|[^\n;&|])*)`)
	// message matches what comes before a command that is only talked about.
	message  = regexp.MustCompile(`(^|\s)(#|//)|(^|[\s@-])(echo|printf|Write-\w+)\s[^|;&(]*$`)
	word     = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\$\{\{.*?\}\}|[^\s\\])+`)
	variable = regexp.MustCompile(VariablePrefix + `\w+`)
	// notInVariable matches what Pulumi replaces in a key to get the name of its variable.
	notInVariable = regexp.MustCompile(`\W`)
	// apiCall is the Automation API of the other languages.
	apiCall = regexp.MustCompile(`\.[sS]et(All)?Config\w*\(\s*(?:ctx\s*,\s*)?(?:["']([^"']*)["']\s*,)?`)
	// apiFile is its option for --config-file.
	apiFile = regexp.MustCompile(`\bconfigFile\s*:|\bopt\w+\.ConfigFile\(|\bConfigFile\s*=`)
	// configMap is the input of Pulumi's action for GitHub, and mapKey a key in it.
	configMap = regexp.MustCompile(`(?m)^([ \t]*)config-map:`)
	mapKey    = regexp.MustCompile(`([\w.-]+(?::[\w.-]+)?)["']?:\s*\{?\s*["']?(?:value|secret)["']?:`)
)

// ScanScript finds what a shell script, a CI workflow or a program in another language does with the configuration.
func ScanScript(path, source string) (found []Access) {
	if !strings.Contains(source, "pulumi") && !strings.Contains(source, "Pulumi") && !strings.Contains(source, "PULUMI") {
		return nil
	}
	found = ScanVariables(path, source)
	add := func(start, end int, accesses ...Access) {
		for _, a := range accesses {
			a.At = model.Location{Path: path, Span: text.Span{Start: start, End: end}}
			found = append(found, a)
		}
	}
	for at := 0; ; {
		m := command.FindStringSubmatchIndex(source[at:])
		if m == nil {
			break
		}
		start := at + m[0]
		if !isOnlyTalkedAbout(source, start) {
			add(start, at+m[1], ScanCommand(word.FindAllString(source[at+m[2]:at+m[3]], -1))...)
		}
		at += m[1]
	}
	for _, m := range apiCall.FindAllStringSubmatchIndex(source, -1) {
		a := Access{Sets: true}
		if m[4] >= 0 {
			a.Key = source[m[4]:m[5]]
		}
		add(m[0], m[1], a)
	}
	if strings.Contains(source, "onfigFile") && strings.Contains(source, "Stack") && strings.Contains(strings.ToLower(source), "auto") {
		if m := apiFile.FindStringIndex(source); m != nil {
			add(m[0], m[1], Access{File: "$"})
		}
	}
	if !strings.Contains(source, "config-map:") {
		return found
	}
	for _, m := range configMap.FindAllStringSubmatchIndex(source, -1) {
		end := text.NextLineStart(source, m[1])
		for end < len(source) && strings.HasPrefix(source[end:], source[m[2]:m[3]]+" ") {
			end = text.NextLineStart(source, end)
		}
		keys := mapKey.FindAllStringSubmatch(source[m[1]:end], -1)
		if keys == nil {
			add(m[0], m[1], Access{Sets: true})
		}
		for _, key := range keys {
			add(m[0], m[1], Access{Key: key[1], Sets: true})
		}
	}
	return found
}

// Mention returns where a script has k with its namespace, outside a comment or a message.
func (k Key) Mention(source string) (text.Span, bool) {
	if strings.Contains(source, k.String()) {
		for _, m := range regexp.MustCompile(`(?:^|[^\w:-])(`+regexp.QuoteMeta(k.String())+`)(?:[^\w-]|$)`).FindAllStringSubmatchIndex(source, -1) {
			if !isOnlyTalkedAbout(source, m[2]) {
				return text.Span{Start: m[2], End: m[3]}, true
			}
		}
	}
	return text.Span{}, false
}

// VariablePrefix starts the name of a variable that gives a key its value.
const VariablePrefix = "PULUMI_CONFIG_"

func (k Key) variable() string {
	return VariablePrefix + notInVariable.ReplaceAllString(strings.ToUpper(k.String()), "_")
}

// ScanVariables finds the variables PULUMI_CONFIG_<KEY> in a text of any language.
func ScanVariables(path, source string) (found []Access) {
	for _, m := range variable.FindAllStringIndex(source, -1) {
		if !isOnlyTalkedAbout(source, m[0]) {
			at := model.Location{Path: path, Span: text.Span{Start: m[0], End: m[1]}}
			found = append(found, Access{Key: source[m[0]:m[1]], Variable: true, At: at, Sets: true})
		}
	}
	return found
}

func isOnlyTalkedAbout(source string, offset int) bool {
	return message.MatchString(source[strings.LastIndexByte(source[:offset], '\n')+1 : offset])
}

// flagsWithValue are the flags of "pulumi config" whose next word is no key.
var flagsWithValue = []string{"-s", "--stack", "-C", "--cwd", "--config-file", "--type", "--color"}

// ScanCommand takes the arguments of the pulumi command, in which "$" marks what is computed. Its accesses have no place.
func ScanCommand(args []string) (found []Access) {
	add := func(arg string, sets bool) {
		key, _, _ := strings.Cut(arg, "=")
		if key = strings.Trim(key, "\"'`)"); strings.ContainsAny(key, "$%{") {
			key = ""
		}
		found = append(found, Access{Key: key, Sets: sets})
	}
	var operands []string
	var file, stack string
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		isConfig := flag == "-c" || flag == "--config"
		if !joined && (isConfig || slices.Contains(flagsWithValue, flag)) && i+1 < len(args) {
			i++
			value = args[i]
		}
		switch {
		case isConfig && strings.ContainsAny(value, "=$"), joined && (flag == "--plaintext" || flag == "--secret") && strings.Contains(value, "="):
			add(value, true)
		case flag == "--config-file":
			file = value
		case flag == "-s" || flag == "--stack":
			stack = value
		case !strings.HasPrefix(flag, "-"):
			operands = append(operands, args[i])
		}
	}
	if file != "" {
		found = append(found, fileAccess(file, stack))
	}
	if len(operands) < 2 || operands[0] != "config" {
		return found
	}
	switch verb, keys := operands[1], operands[2:]; {
	case verb == "set-all":
		for _, key := range keys {
			add(key, true)
		}
	case verb == "set" && len(keys) > 0, verb == "get" && len(keys) > 0, verb == "cp" && len(keys) > 0:
		add(keys[0], verb != "get")
	case verb == "set", verb == "cp", verb == "refresh":
		add("", true)
	}
	return found
}
