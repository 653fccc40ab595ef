package schema

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

const (
	providerPrefix  = catalog.ProviderPrefix
	typedDictSuffix = "Dict"
)

// reserved is the keywords of Python 2 and 3, which the generator avoids alike.
var reserved = []string{
	"False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
	"elif", "else", "except", "exec", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda",
	"nonlocal", "not", "or", "pass", "print", "raise", "return", "try", "while", "with", "yield",
}

func unreserved(name string) string {
	if _, found := slices.BinarySearch(reserved, name); found {
		return name + "_"
	}
	return name
}

func defaultImport(provider string) string { return "pulumi_" + strings.ReplaceAll(provider, "-", "_") }

// snakeCase returns the generator's Python name for a wire name.
func snakeCase(name string) string {
	letters := []rune(strings.Map(identifierRune, name))
	var out strings.Builder
	for i, r := range letters {
		if i == 0 && !unicode.IsLetter(r) && r != '_' || i > 0 && startsWord(letters, i) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return unreserved(out.String())
}

// startsWord reports whether letters[i] is a capital that follows no capital, or the last capital of
// an acronym that runs into a word. A digit or a plural s belongs to the acronym: sha256_hash, pod_ips.
func startsWord(letters []rune, i int) bool {
	if !unicode.IsUpper(letters[i]) {
		return false
	}
	if !unicode.IsUpper(letters[i-1]) {
		return true
	}
	if i+1 == len(letters) {
		return false
	}
	next := letters[i+1]
	return !unicode.IsUpper(next) && !unicode.IsDigit(next) && next != 's'
}

func identifierRune(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return r
	}
	return '_'
}

// className capitalizes the last part of a token, and each word after a hyphen.
func className(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(name, "-") {
		if first, size := utf8.DecodeRuneInString(word); size > 0 {
			out.WriteRune(unicode.ToUpper(first))
			out.WriteString(word[size:])
		}
	}
	return unreserved(strings.Map(identifierRune, out.String()))
}

// enumMemberName returns the name of a value in the class of its enum.
func enumMemberName(class string, e enumSpec) string {
	name := e.Name
	if text, isText := e.Value.(string); name == "" && isText {
		name = text
	} else if name == "" {
		name = literal(e.Value)
	}
	switch name {
	case "*":
		name = "Asterisk"
	case "0":
		name = "Zero"
	case "1":
		name = "One"
	}
	if name = snakeCase(name); name == "" || name[0] == '_' {
		name = snakeCase(class) + "_" + name
	}
	for strings.Contains(name, "__") {
		name = strings.ReplaceAll(name, "__", "_")
	}
	return strings.ToUpper(name)
}

// literal writes a JSON scalar as the generator does in a constructor, and anything else as "".
func literal(value any) string {
	switch value := value.(type) {
	case string:
		return syntax.Quote(value, '\'')
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		if value {
			return "True"
		}
		return "False"
	}
	return ""
}
