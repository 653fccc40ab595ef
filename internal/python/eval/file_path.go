package eval

import (
	"path/filepath"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// The functions of os.path, as far as programs use them to find a file beside their own.

const fileSymbol = "__file__:"

// onePath returns the text of an argument that is one string. It may start with the symbol of a file or a folder.
func onePath(it item) (string, bool) {
	s, ok := only[scalar](it.vals)
	return s.text, ok && s.kind == model.String && it.isPositional() && it.isExact()
}

// symbolOf returns what follows kind in the symbol that is all of text.
func symbolOf(text, kind string) (string, bool) {
	rest, ok := strings.CutPrefix(text, gap+kind)
	rest, closed := strings.CutSuffix(rest, gap)
	return rest, ok && closed && !strings.Contains(rest, gap)
}

func dirname(ev *evaluator, c call) set {
	readAs(nil)(ev, c)
	text, _ := onePath(c.item(0, ""))
	for _, kind := range []string{fileSymbol, model.FolderSymbol} {
		if path, ok := symbolOf(text, kind); ok {
			return str(symbolic(model.FolderSymbol+filepath.Dir(path)), nil)
		}
	}
	return someString
}

func abspath(ev *evaluator, c call) set {
	readAs(nil)(ev, c)
	if text, ok := onePath(c.item(0, "")); ok && (strings.HasPrefix(text, gap+fileSymbol) || strings.HasPrefix(text, gap+model.FolderSymbol)) {
		return str(text, nil)
	}
	return someString
}

func joinPath(ev *evaluator, c call) set {
	readAs(nil)(ev, c)
	var parts []string
	for i, it := range c.args {
		text, ok := onePath(it)
		// A later part that is absolute would replace those before it.
		isRelative := !strings.Contains(text, gap) && !strings.HasPrefix(text, "/") && !strings.Contains(text, ":")
		if !ok || text == "" || !isRelative && (i > 0 || !strings.HasPrefix(text, gap+model.FolderSymbol)) {
			return someString
		}
		if i < len(c.args)-1 {
			text = strings.TrimSuffix(text, "/")
		}
		parts = append(parts, text)
	}
	return ev.strings([]string{strings.Join(parts, "/")}, c.expr())
}
