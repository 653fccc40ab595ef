package completion

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// placeholder is typed at the cursor in a copy of the file. The word there is then never empty and
// never a reserved one, so the tree has a node for it.
const placeholder = "__cursor__"

// cursor is the word or the string that is being typed.
type cursor struct {
	*eval.Resolver // over the copy, whose offsets are the original's up to the cursor

	src  string      // the original text
	node syntax.Node // in the copy
	span text.Span   // of what is typed so far
	end  int         // of the whole word, or of the string's text
	// quote is the quote of the string that the cursor is in, or "" in code.
	quote string
	// unclosed says that the string has no closing quote yet.
	unclosed bool
}

func (c *cursor) typed() string { return c.src[c.span.Start:c.span.End] }

// following returns the text after the word or the string, from its first character that is neither
// blank nor in a comment, and whether that is on a later line.
func (c *cursor) following() (text string, laterLine bool) {
	at := c.end
	if !c.unclosed {
		at += len(c.quote)
	}
	for t := syntax.NewTokenizer(c.src, min(at, len(c.src))); ; laterLine = true {
		if tok := t.Next(); tok.Kind != syntax.TokenNewline && tok.Kind != syntax.TokenComment {
			return c.src[tok.Start:], laterLine
		}
	}
}

func (c *cursor) followedBy(text string) bool {
	rest, laterLine := c.following()
	return !laterLine && strings.HasPrefix(rest, text)
}

// cursorAt returns nil where nothing can be completed: in a comment, a number or an unusual string,
// and right after a closing quote.
func cursorAt(p *eval.Program, s *index.Source, offset int) *cursor {
	src := s.Tree.Source
	if offset < 0 || offset > len(src) {
		return nil
	}
	c := &cursor{src: src, span: text.Span{Start: offset, End: offset}}
	c.end = offset + wordLength(src[offset:])
	patch := placeholder
	switch tok := tokenAt(s.Tree, offset); {
	case tok.Kind == syntax.TokenComment || tok.Kind == syntax.TokenNumber:
		return nil
	case tok.Kind == syntax.TokenString && !inField(s.Tree, offset):
		var ok bool
		if patch, ok = c.enterString(tok); !ok {
			return nil
		}
	default:
		c.span.Start = len(strings.TrimRightFunc(src[:offset], isWordRune))
		if n := c.wordNode(s.Tree); n != nil {
			c.Resolver, c.node = p.Resolver(s), n
			return c
		}
	}
	at := offset
	if c.quote != "" {
		at = c.end
		if !c.unclosed {
			at += len(c.quote)
		}
	}
	if patch != "" {
		s = index.NewSource(s.Path, syntax.Parse(src[:at]+patch+src[at:]))
	}
	c.Resolver = p.Resolver(s)
	if c.quote == "" {
		offset++ // inside the placeholder, where no neighbour touches
	}
	c.node = syntax.NodeAt(s.Tree, offset)
	return c
}

// wordNode returns the node whose keyword or attribute the word at the cursor is, or the word itself if it
// is a whole positional argument, as a keyword is while it is typed. The file then need not be parsed and
// evaluated again with a placeholder, and completion shares its work with the diagnostics.
func (c *cursor) wordNode(tree *syntax.Module) syntax.Node {
	if c.typed() == "" {
		return nil
	}
	word := text.Span{Start: c.span.Start, End: c.end}
	switch n := syntax.NodeAt(tree, c.span.End-1).(type) {
	case *syntax.Arg:
		if n.Keyword.Span == word {
			return n
		}
	case *syntax.Attribute:
		if n.Attr.Span == word {
			return n
		}
	case *syntax.Name:
		if arg, ok := n.Parent().(*syntax.Arg); ok && arg.Range() == word {
			return n
		}
	}
	return nil
}

// tokenAt returns the token that offset is in or at the end of.
func tokenAt(tree *syntax.Module, offset int) syntax.Token {
	from := 0
	for _, stmt := range tree.Body {
		if start := stmt.Range().Start; start < offset {
			from = start
		}
	}
	for t := syntax.NewTokenizer(tree.Source, from); ; {
		if tok := t.Next(); tok.Start >= offset || tok.Kind == syntax.TokenEOF {
			return syntax.Token{}
		} else if tok.End >= offset {
			return tok
		}
	}
}

// inField reports whether offset is in the code of an f-string's replacement field.
func inField(tree *syntax.Module, offset int) bool {
	n := syntax.NodeAt(tree, offset)
	if _, isString := n.(*syntax.Str); isString {
		return false
	}
	for ; n != nil; n = n.Parent() {
		if field, ok := n.(*syntax.Field); ok {
			return field.Start < offset && offset < field.End
		}
	}
	return false
}

// enterString puts the cursor in the string tok, and returns what must follow the string for it to
// be read on its own.
func (c *cursor) enterString(tok syntax.Token) (patch string, ok bool) {
	body, offset := syntax.TokenBody(c.src, tok), c.span.End
	if !body.Contains(offset) || body.Start != tok.Start+1 { // a prefix or triple quotes
		return "", false
	}
	c.quote, c.span.Start = c.src[tok.Start:body.Start], body.Start
	if strings.ContainsAny(c.typed(), "\\\r\n") {
		return "", false
	}
	// In {"re|, "b": 1} the string seems to be closed, but by the opening quote of the next one.
	c.unclosed = tok.Open || c.end < body.End && lineEndsOpen(c.src, tok.End)
	if c.unclosed {
		patch = c.quote
	} else if !strings.ContainsAny(c.src[offset:body.End], "\r\n") {
		c.end = body.End
	} else {
		return "", false
	}
	// A new key above an old one would be joined to it.
	if rest, laterLine := c.following(); laterLine && (strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'")) && c.inBrackets(tok) {
		patch += ","
	}
	return patch, true
}

// inBrackets reports whether the string tok starts an element of a literal, as far as the text before it shows.
func (c *cursor) inBrackets(tok syntax.Token) bool {
	before := strings.TrimRight(c.src[:tok.Start], " \t")
	return before != "" && strings.ContainsAny(before[len(before)-1:], "{[,\r\n")
}

func lineEndsOpen(src string, offset int) bool {
	for t := syntax.NewTokenizer(src, offset); ; {
		if tok := t.Next(); tok.Open || tok.Kind == syntax.TokenNewline || tok.Kind == syntax.TokenEOF {
			return tok.Open
		}
	}
}

func isWordRune(r rune) bool {
	return r == '_' || r != utf8.RuneError && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func wordLength(text string) int { return len(text) - len(strings.TrimLeftFunc(text, isWordRune)) }

// quoteStyle returns the quote of the string at the cursor, or else of the nearest one around it.
func (c *cursor) quoteStyle() byte {
	quote := c.quote
	for n := c.node; n != nil && quote == ""; n = n.Parent() {
		syntax.Inspect(n, func(n syntax.Node) bool {
			if s, ok := n.(*syntax.Str); ok && quote == "" && len(s.Parts[0].Quote) == 1 {
				quote = s.Parts[0].Quote
			}
			return quote == ""
		})
	}
	return (quote + `"`)[0]
}
