package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// scalar is a string, a number or a bool. The text of a number or a bool is empty if it is not known.
// That of a string has each unknown part, which may have a name, between two gaps.
type scalar struct {
	kind     model.Kind
	text     string
	at       syntax.Expr // may be nil
	document *model.Value
}

func (scalar) isValue() {}

const (
	gap      = "\x00"
	anyText  = gap + gap
	maxText  = 1 << 14 // the longest string that is computed
	maxTexts = maxScalars
)

var (
	someString = set{scalar{kind: model.String, text: anyText}}
	someNumber = set{scalar{kind: model.Number}}
	someBool   = set{scalar{kind: model.Bool}}
)

func symbolic(name string) string { return gap + name + gap }

func str(text string, at syntax.Expr) set { return set{scalar{kind: model.String, text: text, at: at}} }

func integer(n int, at syntax.Expr) set {
	return set{scalar{kind: model.Number, text: strconv.Itoa(n), at: at}}
}

// boolean returns a bool that may be true, may be false, or both.
func boolean(yes, no bool, at syntax.Expr) set {
	if yes == no {
		return set{scalar{kind: model.Bool, at: at}}
	}
	return set{scalar{kind: model.Bool, text: strconv.FormatBool(yes), at: at}}
}

func (s scalar) known() bool {
	if s.kind == model.String {
		return !strings.Contains(s.text, gap)
	}
	return s.text != ""
}

func (s scalar) widened() scalar {
	if hasMark(s.text) {
		return scalar{kind: s.kind, text: derived}
	}
	if s.kind == model.String {
		return scalar{kind: s.kind, text: anyText}
	}
	return scalar{kind: s.kind}
}

// isWritten reports whether a literal or an operator gives s.
func (s scalar) isWritten() bool {
	switch s.at.(type) {
	case *syntax.Str, *syntax.Const, *syntax.Binary, *syntax.Unary, *syntax.Compare:
		return true
	}
	return false
}

func (s scalar) view() Value {
	if s.isWritten() {
		return Literal{s.at}
	}
	return Plain{}
}

// parts splits a string. The pieces at odd positions are the names of its unknown parts.
func (s scalar) parts() []string { return strings.Split(s.text, gap) }

func (s scalar) truth() (yes, no bool) {
	switch {
	case s.known():
		yes = s.text != "" && (s.kind == model.String || s.text != "0" && s.text != "false")
		return yes, !yes
	case s.kind == model.String:
		for i, part := range s.parts() {
			if i%2 == 0 && part != "" {
				return true, false
			}
		}
	}
	return true, true
}

func constantString(s set) (string, bool) {
	v, ok := only[scalar](s)
	return v.text, ok && v.kind == model.String && v.known()
}

func constantInt(s set) (int, bool) {
	v, ok := only[scalar](s)
	if !ok || v.kind != model.Number {
		return 0, false
	}
	n, err := strconv.Atoi(v.text)
	return n, err == nil
}

// keyOf spells a constant so that equal ones are spelled alike. A string is spelled as itself.
func keyOf(v Value) (string, bool) {
	switch v := v.(type) {
	case Optional:
		return gap + "None", true
	case scalar:
		switch {
		case !v.known():
		case v.kind == model.String:
			return v.text, true
		case v.kind == model.Bool:
			return gap + map[string]string{"true": "1", "false": "0"}[v.text], true
		default:
			return gap + strings.TrimSuffix(v.text, ".0"), true
		}
	}
	return "", false
}

// mayBeKey reports whether one of keys can equal the constant that keyOf spells as key.
func mayBeKey(keys set, key string) bool {
	return keys == nil || slices.ContainsFunc(keys, func(v Value) bool {
		if own, known := keyOf(v); known {
			return own == key
		}
		s, isScalar := v.(scalar)
		if !isScalar || s.kind != model.String {
			return !isScalar || strings.HasPrefix(key, gap)
		}
		parts := s.parts()
		return strings.HasPrefix(key, parts[0]) && strings.HasSuffix(key, parts[len(parts)-1])
	})
}

// keySlot returns the slot of an entry that is stored under one of keys.
func keySlot(keys set, at syntax.Expr) slot {
	s := slot{keys: keys, keyAt: at}
	if len(keys) == 1 {
		s.key, s.keyed = keyOf(keys[0])
		if written, ok := keys[0].(scalar); ok && written.at != nil {
			if _, isLiteral := written.at.(*syntax.Str); isLiteral {
				s.keyAt = written.at
			}
		}
	}
	return s
}

// keyValues returns the key of an item of a dict.
func (s slot) keyValues() set {
	switch {
	case s.keys != nil:
		return s.keys
	case s.keyed:
		return str(s.key, nil)
	}
	return unknown
}

func (ev *evaluator) constant(c *syntax.Const) set {
	switch c.Kind {
	case syntax.None:
		return none(c)
	case syntax.True, syntax.False:
		return boolean(c.Kind == syntax.True, c.Kind == syntax.False, c)
	case syntax.Number:
		written := strings.ReplaceAll(ev.frame.file.source.Tree.Text(c), "_", "")
		if n, err := strconv.ParseInt(written, 0, 64); err == nil {
			return integer(int(n), c)
		}
		number := scalar{kind: model.Number, at: c}
		if x, err := strconv.ParseFloat(written, 64); err == nil && x != 0 && x < 1e15 {
			if number.text = strconv.FormatFloat(x, 'f', -1, 64); !strings.Contains(number.text, ".") {
				number.text += ".0"
			}
		}
		return set{number}
	}
	return set{Literal{c}}
}

// stringLiteral evaluates adjacent string literals and the fields of f-strings.
func (ev *evaluator) stringLiteral(s *syntax.Str) set {
	tree := ev.frame.file.source.Tree
	if len(s.Fields) == 0 {
		if value, ok := tree.StringValue(s); ok && !strings.Contains(value, gap) {
			return str(value, s)
		}
		return str(anyText, s)
	}
	isTemplate := slices.ContainsFunc(s.Parts, func(part syntax.StrPart) bool { return part.Tpl })
	values := make([]set, len(s.Fields))
	for i, field := range s.Fields {
		if values[i] = ev.eval(field.Value); isTemplate {
			ev.escape(values[i], field.Value)
		}
	}
	texts, next := []string{""}, 0
	tree.Pieces(s, func(value string, ok bool) {
		if !ok || strings.Contains(value, gap) {
			value = anyText
		}
		texts = concatenated(texts, []string{value})
	}, func(field *syntax.Field) {
		next += slices.Index(s.Fields[next:], field)
		shown := ev.formatted(values[next], field.Value)
		if field.Debug || field.Spec != (syntax.Span{}) || field.Conversion != 0 && field.Conversion != 's' {
			shown = []string{anyText}
		}
		texts = concatenated(texts, shown)
	})
	if isTemplate {
		return unknown
	}
	return ev.strings(texts, s)
}

// formatted returns the texts that str() can give for vals.
func (ev *evaluator) formatted(vals set, at syntax.Node) []string {
	ev.inspect(vals, at)
	texts := make([]string, 0, 1)
	for _, v := range vals {
		text := anyText
		switch v := v.(type) {
		case Optional:
			text = "None"
		case *object:
			if literal, _ := v.view.(Literal); startsWithKey(literal.Expr) && !ev.isOpen(v) && len(v.entries) > 0 && ev.lookup(v, v.entries[0].key).present() {
				text = "{'" + anyText
			}
		case scalar:
			if v.kind == model.Bool && v.known() {
				text = strings.ToUpper(v.text[:1]) + v.text[1:]
			} else if v.known() || v.kind == model.String {
				text = v.text
			}
		}
		if !slices.Contains(texts, text) {
			if texts = append(texts, text); len(texts) > maxTexts {
				return []string{anyText}
			}
		}
	}
	if len(texts) == 0 {
		return []string{anyText}
	}
	return texts
}

// startsWithKey recognises a dict display whose first key repr puts in single quotes.
func startsWithKey(e syntax.Expr) bool {
	dict, _ := e.(*syntax.Dict)
	if dict == nil || len(dict.Items) == 0 {
		return false
	}
	key, _ := dict.Items[0].Key.(*syntax.Str)
	return key != nil && len(key.Fields) == 0
}

// concatenated returns each of heads followed by each of tails.
func concatenated(heads, tails []string) []string {
	if len(heads)*len(tails) > maxTexts {
		tails = []string{anyText}
	}
	joined := make([]string, 0, len(heads)*len(tails))
	for _, head := range heads {
		for _, tail := range tails {
			if len(head)+len(tail) > maxText {
				return []string{anyText}
			}
			joined = append(joined, head+tail)
		}
	}
	return joined
}

// strings returns computed texts as values. On the way to a fixed point each round would give new ones.
func (ev *evaluator) strings(texts []string, at syntax.Expr) set {
	if ev.summaries != nil {
		return str(anyText, at)
	}
	return each(texts, func(text string) set { return str(text, at) })
}
