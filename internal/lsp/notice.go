package lsp

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

var codeSpan = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`([^`]+)`") })

// withoutBackticks quotes the code in a message for a place that shows no Markdown.
func withoutBackticks(message string) string {
	return codeSpan().ReplaceAllStringFunc(message, func(span string) string {
		code := span[1 : len(span)-1]
		if strings.Contains(code, `"`) {
			return code
		}
		return `"` + code + `"`
	})
}

// notice words a message for a notification: plain text, with paths from the workspace folder.
// Among several folders a path begins with its folder's name.
func (v *view) notice(message string) string {
	const separator = string(filepath.Separator)
	for _, f := range v.folders {
		base := f.path
		if len(v.folders) > 1 {
			base = filepath.Dir(base)
		}
		if base != filepath.Dir(base) {
			message = strings.TrimPrefix(message, base+separator)
			for _, before := range []string{" ", "(", "`", `"`} {
				message = strings.ReplaceAll(message, before+base+separator, before)
			}
		}
	}
	return withoutBackticks(message)
}
