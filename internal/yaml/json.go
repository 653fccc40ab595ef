package yaml

import (
	"encoding/json"
	"regexp"
	"strings"
)

// maskJSON replaces what a text in JSON may have and the library refuses, by text of the same length: tabs
// between tokens, and the escapes of a slash and of a surrogate.
func maskJSON(source string) string {
	if !strings.HasPrefix(strings.TrimSpace(source), "{") || !json.Valid([]byte(source)) {
		return source
	}
	return regexp.MustCompile(`\t|\\u[dD][89a-fA-F]..|\\.`).ReplaceAllStringFunc(source, func(match string) string {
		switch {
		case match == "\t":
			return " "
		case match == `\/`:
			return "//"
		case match[1] == 'u' && len(match) > 2:
			return `\ufffd`
		}
		return match
	})
}
