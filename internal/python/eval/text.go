package eval

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// textsOf returns the strings that vals can be.
func textsOf(vals set) []string {
	var texts []string
	for _, v := range vals {
		text := anyText
		if s, ok := v.(scalar); ok && s.kind == model.String {
			text = s.text
		}
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if len(texts) == 0 || len(texts) > maxTexts {
		return []string{anyText}
	}
	return texts
}

// toText is str(x).
func toText(ev *evaluator, c call) set {
	it := c.item(0, "object")
	if len(c.args) != 1 {
		return readAs(someString)(ev, c)
	}
	return ev.strings(ev.formatted(it.vals, c.blame(it)), c.expr())
}

// joined is separator.join(items).
func (ev *evaluator) joined(separators []string, items []item, at syntax.Expr) set {
	texts := []string{""}
	for i, it := range items {
		if !it.isExact() || len(items) > maxRounds {
			return ev.strings(concatenated(texts, []string{anyText}), at)
		}
		if i > 0 {
			texts = concatenated(texts, separators)
		}
		texts = concatenated(texts, textsOf(it.vals))
	}
	return ev.strings(texts, at)
}

var attributeField = regexp.MustCompile(`\{\w*[.\[]`)

// format is str.format, for the fields that only name an argument.
func (ev *evaluator) format(templates set, c call) set {
	readAs(nil)(ev, c)
	rest, known := constantString(templates)
	if !known || attributeField.MatchString(rest) {
		for _, it := range c.args {
			ev.inspectAttributes(it.vals, c.blame(it))
		}
	}
	if !known || strings.Contains(rest, "{{") || strings.Contains(rest, "}}") {
		return str(anyText, c.expr())
	}
	texts := []string{""}
	for position := 0; ; position++ {
		before, after, found := strings.Cut(rest, "{")
		if texts = concatenated(texts, []string{before}); !found {
			return ev.strings(texts, c.expr())
		}
		var name string
		name, rest, _ = strings.Cut(after, "}")
		vals := c.arg(-1, name)
		if index, err := strconv.Atoi(name); err == nil {
			vals = c.arg(index, "")
		} else if name == "" {
			vals = c.arg(position, "")
		}
		texts = concatenated(texts, ev.formatted(vals, c.at))
	}
}

// percent is template % values, for %s and %d alone.
func (ev *evaluator) percent(templates, values set, at syntax.Expr) set {
	template, known := constantString(templates)
	pieces := strings.Split(strings.ReplaceAll(template, "%d", "%s"), "%s")
	items := []item{{vals: values}}
	if tuple, ok := only[*object](values); ok && tuple.kind == tupleKind {
		items = ev.items(tuple)
	}
	if !known || len(pieces) != len(items)+1 || !isExact(items) || strings.Contains(strings.Join(pieces, ""), "%") {
		return str(anyText, at)
	}
	texts := pieces[:1]
	for i, it := range items {
		texts = concatenated(concatenated(texts, ev.formatted(it.vals, at)), pieces[i+1:i+2])
	}
	return ev.strings(texts, at)
}

func (ev *evaluator) stringMethod(s scalar, name string, c call) set {
	switch name {
	case "format", "format_map":
		return ev.format(set{s}, c)
	case "join":
		return ev.joined([]string{s.text}, ev.iterable(c, 0), c.expr())
	}
	readAs(nil)(ev, c)
	if vals := ev.splitExactly(s, name, c); vals != nil {
		return vals
	}
	var args []string
	known := s.kind == model.String && s.known()
	for _, it := range c.args {
		arg, ok := constantString(it.vals)
		args, known = append(args, arg), known && ok && it.isPositional()
	}
	edit := stringEdit(name, args)
	switch {
	case edit != nil && known && len(s.text)*(1+len(strings.Join(args, ""))) <= maxText*4:
		return ev.strings([]string{edit(s.text)}, c.expr())
	case name == "startswith" && known && len(args) == 1:
		return boolean(strings.HasPrefix(s.text, args[0]), !strings.HasPrefix(s.text, args[0]), c.expr())
	case name == "endswith" && known && len(args) == 1:
		return boolean(strings.HasSuffix(s.text, args[0]), !strings.HasSuffix(s.text, args[0]), c.expr())
	case slices.Contains([]string{"split", "rsplit", "splitlines", "partition", "rpartition"}, name):
		return set{ev.container(listKind, c.at, "", []item{anyNumberOf(someString)})}
	case edit != nil || slices.Contains([]string{"replace", "title", "capitalize", "zfill", "removeprefix", "removesuffix", "lstrip", "rstrip"}, name):
		return str(anyText, c.expr())
	}
	return plain
}

// stringEdit returns a method that makes one string of another, or nil.
func stringEdit(name string, args []string) func(string) string {
	switch name + "/" + strconv.Itoa(len(args)) {
	case "lower/0":
		return strings.ToLower
	case "upper/0":
		return strings.ToUpper
	case "strip/0":
		return strings.TrimSpace
	case "strip/1":
		return func(s string) string { return strings.Trim(s, args[0]) }
	case "replace/2":
		return func(s string) string { return strings.ReplaceAll(s, args[0], args[1]) }
	}
	return nil
}
