package doctext

import (
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// inlineParser reads the text of one block.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(parser.NewParagraphParser())...),
		parser.WithInlineParsers(inOrder(
			parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), wordEmphasis{parser.NewEmphasisParser()})...))
})

// wordEmphasis takes stars and underscores for emphasis only around words. In these documents they
// are more often wildcards, as in "logs/*/daily/*", and parts of names.
type wordEmphasis struct{ parser.InlineParser }

func (p wordEmphasis) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := block.PeekLine()
	before, run := block.PrecendingCharacter(), 1
	for run < len(line) && line[run] == line[0] {
		run++
	}
	after := ' '
	if run < len(line) {
		after = util.ToRune(line, run)
	}
	isEdge := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`()[].,:;!?"`, r) }
	opens, closes := isEdge(before) && unicode.IsLetter(after), (unicode.IsLetter(before) || before == '`') && isEdge(after)
	if isBold := run > 1 && line[0] == '*' && before != '/' && after != '/'; isBold || opens || closes {
		return p.InlineParser.Parse(parent, block, pc)
	}
	return nil
}

// paddedBold is "** text **", which is meant to be bold, as "[text] (https://...)" is meant to be a link.
var paddedBold = pattern(`(^| )\*\* ([^*]+) \*\*`)

func parseSpans(markdown string) []Span {
	if strings.Contains(markdown, "** ") {
		markdown = paddedBold().ReplaceAllString(markdown, "$1**$2**")
	}
	source := []byte(strings.ReplaceAll(markdown, "] (http", "](http"))
	var spans []Span
	for _, span := range appendSpans(nil, inlineParser().Parse(text.NewReader(source)), source, Span{}) {
		if !span.Code {
			span.Text = string(util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences([]byte(span.Text)))))
		}
		spans = appendLinked(spans, span)
	}
	return spans
}

// appendSpans adds what is in parent, with the boldness and the link of style. Escapes stay as they are written.
func appendSpans(spans []Span, parent ast.Node, source []byte, style Span) []Span {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		span := style
		switch n := n.(type) {
		case *ast.Text:
			span.Text = string(n.Value(source))
		case *ast.AutoLink:
			if span.Text = string(n.Label(source)); !isWebAddress(span.Text) {
				span.Text = "<" + span.Text + ">" // a placeholder
			}
		case *ast.CodeSpan:
			for _, part := range appendSpans(nil, n, source, Span{}) {
				span.Text, span.Code = strings.TrimSpace(part.Text), true
			}
		case *ast.Emphasis:
			span.Bold = span.Bold || n.Level > 1
			spans = appendSpans(spans, n, source, span)
		case *ast.Link:
			target := string(util.UnescapePunctuations(n.Destination))
			if isWebAddress(target) {
				span.URL = target
			}
			if span.URL != "" || linkTarget().MatchString(target) {
				spans = appendSpans(spans, n, source, span)
				break
			}
			// A regular expression, as in [a-z]([-a-z0-9]*)
			spans = appendSpans(appendSpan(spans, Span{Text: "[", Bold: span.Bold}), n, source, span)
			span.Text = "](" + string(n.Destination) + ")"
		default:
			spans = appendSpans(spans, n, source, span)
		}
		spans = appendSpan(spans, span)
	}
	return spans
}

// appendSpan joins text to the span before it, if that has its style.
func appendSpan(spans []Span, span Span) []Span {
	switch last := len(spans) - 1; {
	case span.Text == "":
	case last >= 0 && !span.Code && spans[last] == Span{Text: spans[last].Text, Bold: span.Bold, URL: span.URL}:
		spans[last].Text += span.Text
	default:
		spans = append(spans, span)
	}
	return spans
}

var (
	linkTarget  = pattern(`^(?:[\w.#/-]+[:/#.]|[#/])`)
	bareAddress = pattern(`\bhttps?://[^\s<>"'` + "`" + `\]]*[\w/]`)
)

// appendLinked adds a span, with each web address in its text as a link. A template for one is none.
func appendLinked(spans []Span, span Span) []Span {
	if span.Code || span.URL != "" || !strings.Contains(span.Text, "://") {
		return appendSpan(spans, span)
	}
	done := 0
	for _, m := range bareAddress().FindAllStringIndex(span.Text, -1) {
		if address := span.Text[m[0]:m[1]]; !strings.ContainsAny(address, "{[") {
			spans = appendSpan(spans, Span{Text: span.Text[done:m[0]], Bold: span.Bold})
			spans, done = appendSpan(spans, Span{Text: address, Bold: span.Bold, URL: address}), m[1]
		}
	}
	return appendSpan(spans, Span{Text: span.Text[done:], Bold: span.Bold})
}

func isWebAddress(url string) bool {
	return strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://")
}
