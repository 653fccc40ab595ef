package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// splitExactly returns the result of a method that cuts a known string at a known separator, or nil. Programs
// take the names of their stacks apart with these.
func (ev *evaluator) splitExactly(s scalar, name string, c call) set {
	separator, ok := constantString(c.arg(0, "sep"))
	if !ok || separator == "" || s.kind != model.String || !s.known() || ev.summaries != nil || slices.ContainsFunc(c.args, func(it item) bool { return it.optional || it.many }) {
		return nil
	}
	var parts []string
	k := listKind
	switch name {
	case "removeprefix":
		return str(strings.TrimPrefix(s.text, separator), c.expr())
	case "removesuffix":
		return str(strings.TrimSuffix(s.text, separator), c.expr())
	case "lstrip":
		return str(strings.TrimLeft(s.text, separator), c.expr())
	case "rstrip":
		return str(strings.TrimRight(s.text, separator), c.expr())
	case "partition":
		before, after, found := strings.Cut(s.text, separator)
		if k, parts = tupleKind, []string{before, separator, after}; !found {
			parts[1] = ""
		}
	case "rpartition":
		if k, parts = tupleKind, splitFromRight(s.text, separator, 1); len(parts) == 2 {
			parts = slices.Insert(parts, 1, separator)
		} else {
			parts = []string{"", "", s.text}
		}
	case "split", "rsplit":
		limit, known := constantInt(c.argOr(1, "maxsplit", integer(-1, nil)))
		if !known {
			return nil
		}
		if limit < 0 || limit > len(s.text) {
			limit = len(s.text)
		}
		if parts = strings.SplitN(s.text, separator, limit+1); name == "rsplit" {
			parts = splitFromRight(s.text, separator, limit)
		}
	default:
		return nil
	}
	items := make([]item, len(parts))
	for i, part := range parts {
		items[i].vals = str(part, nil)
	}
	return set{ev.container(k, c.at, "", items)}
}

func splitFromRight(text, separator string, limit int) (parts []string) {
	for i := strings.LastIndex(text, separator); i >= 0 && len(parts) < limit; i = strings.LastIndex(text, separator) {
		text, parts = text[:i], append(parts, text[i+len(separator):])
	}
	parts = append(parts, text)
	slices.Reverse(parts)
	return parts
}
