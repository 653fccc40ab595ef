package doctext

import (
	"bytes"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// rawBlock is a Block whose text is still the provider's Markdown, with its lines joined.
type rawBlock struct {
	Block
	text string
}

// maxDepth bounds the nesting of lists, and of indented text.
const maxDepth = 4

// blockParser leaves out what providers' text only resembles: HTML, which is a placeholder such as
// <project>, underlined headings, and definitions of links.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(inOrder(
		parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(), parser.NewCodeBlockParser(),
		parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), calloutParser{parser.NewBlockquoteParser()},
		parser.NewParagraphParser())...))
})

func inOrder(parsers ...any) (values []util.PrioritizedValue) {
	for i, p := range parsers {
		values = append(values, util.Prioritized(p, i))
	}
	return values
}

// calloutParser reads block quotes, and Terraform's notes, which start with "->", "~>" or "!>".
type calloutParser struct{ parser.BlockParser }

func (calloutParser) Trigger() []byte { return []byte(">-~!=") }

func (p calloutParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	rest := bytes.TrimLeft(line, " ")
	// In ">= 1", and at the start of an item, the sign is a comparison.
	if bytes.HasPrefix(rest, []byte(">=")) || parent.Kind() == ast.KindListItem && !parent.HasChildren() {
		return nil, parser.NoChildren
	}
	if len(rest) > 1 && rest[0] != '>' && rest[1] == '>' {
		reader.Advance(len(line) - len(rest) + 1)
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// flattener turns Markdown's tree into a list of blocks.
type flattener struct {
	blocks []rawBlock
	indent int  // how many indented blocks are open
	values bool // the last line introduces or continues a list of values that has no bullets
}

func splitBlocks(markdown string) []rawBlock {
	var f flattener
	f.parse([]byte(markdown), Block{}, 0)
	return f.blocks
}

func (f *flattener) parse(source []byte, as Block, lists int) {
	f.children(blockParser().Parse(text.NewReader(source)), source, as, lists)
}

// children adds what is in parent, which is inside that many lists. Its paragraphs become blocks like as.
func (f *flattener) children(parent ast.Node, source []byte, as Block, lists int) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			f.paragraph(n.Lines(), source, as, lists)
		case *ast.Heading:
			f.add(Block{Kind: Heading}, string(n.Lines().Value(source)))
		case *ast.FencedCodeBlock:
			f.add(Source(string(n.Language(source)), strings.Trim(string(n.Lines().Value(source)), "\n")), "")
		case *ast.CodeBlock: // Generators indent prose freely, and put fences around code.
			code := n.Lines().Value(source)
			if f.indent++; f.indent > maxDepth {
				f.add(as, string(code))
			} else {
				f.parse(code, as, lists)
			}
			f.indent--
		case *ast.Blockquote:
			f.children(n, source, Block{Kind: Quote}, 0)
		case *ast.List:
			number := n.Start
			for item := n.FirstChild(); item != nil; item = item.NextSibling() {
				f.children(item, source, Block{Kind: Item, Depth: min(lists, maxDepth), Number: number}, lists+1)
				if n.IsOrdered() {
					number++
				}
			}
		}
		if as.Kind == Item {
			as = Block{}
		}
	}
}

func (f *flattener) add(b Block, markdown string) {
	f.blocks = append(f.blocks, rawBlock{b, strings.Join(strings.Fields(markdown), " ")})
}

// valueLine is a line of a list of values that has no bullets: "MANUAL" or "INGRESS: Inbound traffic."
var valueLine = pattern(`^[A-Z][A-Z0-9_]+(?::.*|\.)?$`)

// paragraph adds the lines of a paragraph. Generators drop blank lines and indentation, so what is one
// paragraph in Markdown may hold a table, items, or the sentence after a list.
func (f *flattener) paragraph(segments *text.Segments, source []byte, as Block, lists int) {
	var open []string
	start := func(next Block) {
		if as.Kind == Listing {
			f.add(Source("", strings.Join(open, "\n")), "")
		} else if open != nil {
			f.add(as, strings.Join(open, " "))
		}
		as, open = next, nil
	}
	isRow := func(i int) bool {
		return i < segments.Len() && bytes.HasPrefix(source[segments.At(i).Start:], []byte("|"))
	}
	for i := range segments.Len() {
		segment := segments.At(i)
		line := strings.TrimSpace(string(segment.Value(source)))
		atMargin := segment.Start == 0 || source[segment.Start-1] == '\n'
		marker, item, _ := strings.Cut(line, " ")
		number := 0
		if digits, ok := strings.CutSuffix(marker, "."); ok && len(digits) < 3 {
			number, _ = strconv.Atoi(digits)
		}
		f.values = f.values && valueLine().MatchString(line)
		switch {
		case isRow(i) && as.Kind == Listing:
		case isRow(i) && isRow(i+1):
			start(Block{Kind: Listing})
		case marker == "*" || marker == "-" || marker == "•" || number > 0 && item != "":
			start(Block{Kind: Item, Depth: min(lists, maxDepth), Number: number})
			line = item
		case f.values && (i > 0 || as.Kind != Item):
			start(Block{Kind: Item})
		case as.Kind == Listing, as.Kind == Item && atMargin && startsSentence(open, line):
			start(Block{})
		}
		open = append(open, line)
		f.values = f.values || strings.HasSuffix(line, "values:")
	}
	start(Block{})
}

// startsSentence reports whether line is a new sentence after the lines of an item that is complete.
func startsSentence(item []string, line string) bool {
	if len(item) == 0 || line == "" || line[0] < 'A' || line[0] > 'Z' {
		return false
	}
	last := item[len(item)-1]
	return strings.HasSuffix(last, ".") || len(item) == 1 && !strings.Contains(last, " ")
}

func toDoc(blocks []rawBlock) Doc {
	var doc Doc
	for _, b := range blocks {
		if b.Spans = parseSpans(b.text); len(b.Spans) > 0 || b.Code != "" {
			doc = append(doc, b.Block)
		}
	}
	return doc
}
