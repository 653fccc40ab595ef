package syntax

// bracket is an opener that waits for its closer.
type bracket struct {
	offset int
	closer string
	indent int // of the physical line that it is on
}

func closerOf(opener byte) string {
	switch opener {
	case '(':
		return ")"
	case '[':
		return "]"
	}
	return "}"
}

// readRepaired reads a line whose brackets or quotes do not pair up. It trusts the layout instead,
// drops closers that match nothing, and adds the missing ones as tokens with an empty range.
func (p *parser) readRepaired(offset int) (end int) {
	p.brackets = p.brackets[:0]
	width := p.indent.width
	var newline Token // the line end before tok, if tok is the first on its physical line
	for t := NewTokenizer(p.src, offset); ; {
		tok := t.Next()
		switch {
		case tok.Kind == TokenEOF, tok.Kind == TokenNewline && len(p.brackets) == 0 && !p.enclosed:
			p.closeDownTo(0, tok.Start)
			p.pushEnd(TokenNewline, tok.Start)
			return tok.End
		case tok.Kind == TokenNewline:
			newline = tok
			continue
		case tok.Kind == TokenComment:
			p.push(tok)
			continue
		}
		gap := tok.Start
		if newline.Kind == TokenNewline && !p.enclosed {
			gap, width = newline.Start, readIndent(p.src, newline.End).width
			p.giveWay(tok, width, gap)
			if len(p.brackets) == 0 {
				p.pushEnd(TokenNewline, gap)
				return newline.End
			}
		}
		newline = Token{}
		p.pushRepaired(&t, tok, width, gap)
	}
}

// giveWay closes, at gap, the brackets that a physical line starting with tok cannot be inside.
func (p *parser) giveWay(tok Token, width, gap int) {
	text := p.src[tok.Start:tok.End]
	keep := len(p.brackets)
	switch {
	case p.endsHeader():
		// if f(x:
		colon := p.tokens[len(p.tokens)-1]
		p.tokens = p.tokens[:len(p.tokens)-1]
		p.closeDownTo(0, colon.Start)
		p.tokens = append(p.tokens, colon)
		return
	case isStatementKeyword(text):
		keep = 0
	case tok.Kind == TokenClose:
		// A closer on a line of its own lines up with the line of its opener.
		for i := keep - 1; i >= 0; i-- {
			if b := p.brackets[i]; b.closer == text && b.indent <= width {
				keep = i + 1
				break
			}
		}
	default:
		for keep > 0 && p.brackets[keep-1].indent >= width {
			keep--
		}
	}
	p.closeDownTo(keep, gap)
}

// endsHeader reports whether the tokens so far are the head of a block, up to its colon.
func (p *parser) endsHeader() bool {
	return p.tokens[0].Kind == tokenKeyword && p.tokens[len(p.tokens)-1].text == ":" &&
		p.brackets[len(p.brackets)-1].closer != "}"
}

// pushRepaired adds tok, after closing at gap the brackets that it cannot be inside.
func (p *parser) pushRepaired(t *Tokenizer, tok Token, width, gap int) {
	text := p.src[tok.Start:tok.End]
	switch tok.Kind {
	case TokenOpen:
		if len(p.brackets) == maxBrackets {
			p.fail(tok.Span, "brackets are nested too deeply")
			skipBracket(t)
			tok.Kind, tok.End = TokenInvalid, t.Offset()
			break
		}
		p.brackets = append(p.brackets, bracket{tok.Start, closerOf(text[0]), width})
	case TokenClose:
		i := p.innermost(text)
		if i < 0 {
			p.fail(tok.Span, "'"+text+"' has no opening bracket")
			return
		}
		p.closeDownTo(i+1, gap)
		p.brackets = p.brackets[:i]
	case TokenName:
		// f(a={"k": 1, b=2): a keyword belongs to the call.
		if next := scan(p.src, tok.End); p.src[next.Start:next.End] == "=" {
			if i := p.innermost(")"); i >= 0 {
				p.closeDownTo(i+1, gap)
			}
		}
	case TokenString:
		if tok.Open {
			p.fail(tok.Span, "the string has no closing quote")
		}
	}
	p.push(tok)
}

// innermost returns the index of the last open bracket that closer fits, or -1.
func (p *parser) innermost(closer string) int {
	i := len(p.brackets) - 1
	for i >= 0 && p.brackets[i].closer != closer {
		i--
	}
	return i
}

// closeDownTo closes, at offset, all but the first keep open brackets.
func (p *parser) closeDownTo(keep, offset int) {
	for i := len(p.brackets) - 1; i >= keep; i-- {
		b := p.brackets[i]
		p.fail(Span{Start: b.offset, End: b.offset + 1}, "'"+p.src[b.offset:b.offset+1]+"' is never closed")
		p.tokens = append(p.tokens, token{Token{Span: Span{Start: offset, End: offset}, Kind: TokenClose}, b.closer})
	}
	p.brackets = p.brackets[:keep]
}

// skipBracket passes the rest of the bracket that t has just opened.
func skipBracket(t *Tokenizer) {
	for depth := 1; depth > 0; {
		switch t.Next().Kind {
		case TokenOpen:
			depth++
		case TokenClose:
			depth--
		case TokenEOF:
			return
		}
	}
}
