package syntax

import "strings"

// strings reads adjacent string literals. An open one stands alone: it is more likely a new entry.
func (p *parser) strings() Expr {
	n := 1
	for !p.peek(n-1).Open && p.peek(n).Kind == TokenString && !p.peek(n).Open {
		n++
	}
	return p.stringParts(n)
}

func (p *parser) stringParts(n int) Expr {
	s, start := p.strs.new(), p.tok.Start
	s.Parts = p.parts.take(n)
	for i := range s.Parts {
		part := newStrPart(p.src, p.tok.Token)
		s.Parts[i] = part
		switch first := &s.Parts[0]; {
		case part.Bytes != first.Bytes:
			p.fail(part.Span, "bytes and text literals cannot be joined")
		case part.Tpl != first.Tpl:
			p.fail(part.Span, "a t-string can only be joined with other t-strings")
		case part.Bytes && !isASCII(p.tok.text):
			p.fail(part.Span, "a bytes literal can only contain ASCII characters")
		}
		if part.Format || part.Tpl {
			p.formatBody(s, part)
		} else if !part.Raw {
			p.checkEscapes(part.Body, part.Bytes)
		}
		p.next()
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) checkEscapes(text Span, inBytes bool) {
	for i := text.Start; i < text.End; {
		n := strings.IndexByte(p.src[i:text.End], '\\')
		if n < 0 {
			return
		}
		i += n
		_, size, err := readEscape(p.src[i:text.End], inBytes)
		if err != nil {
			p.fail(Span{Start: i, End: i + size}, err.Error())
		}
		i += size
	}
}

// formatBody adds the fields of an f- or t-string to s.
func (p *parser) formatBody(s *Str, part StrPart) {
	f := &formatScanner{src: p.src[:part.Body.End], quote: part.Quote, raw: part.Raw, nesting: 1}
	for i := part.Body.Start; i < part.Body.End; i++ {
		if i = p.formatText(s, f, i, 0); i < part.Body.End {
			p.fail(Span{Start: i, End: i + 1}, "a '}' outside a field must be doubled")
		}
	}
}

// formatText reads text and fields from i on, inside so many format specs, and returns where they end.
func (p *parser) formatText(s *Str, f *formatScanner, i, specs int) int {
	for {
		end := f.textEnd(i, specs > 0)
		if !f.raw {
			p.checkEscapes(Span{Start: i, End: end}, false)
		}
		if byteAt(f.src, end) != '{' {
			return end
		}
		i = p.field(s, f, end, specs)
	}
}

// field adds the field whose brace is at start to s, and returns where it ends.
func (p *parser) field(s *Str, f *formatScanner, start, specs int) int {
	brace := Span{Start: start, End: start + 1}
	if specs > maxSpecNesting {
		p.fail(brace, "format specs are nested too deeply")
		return len(f.src)
	}
	end, ok := f.codeEnd(brace.End)
	if !ok {
		p.fail(brace, "the field's '{' is never closed")
		end = len(f.src)
	}
	field := &Field{}
	s.Fields = append(s.Fields, field)
	p.within(Span{Start: brace.End, End: end}, func() { p.fieldCode(field) })
	if byteAt(f.src, end) == ':' {
		field.Spec = Span{Start: end + 1, End: p.formatText(s, f, end+1, specs+1)}
		end = field.Spec.End
	}
	if byteAt(f.src, end) == '}' {
		end++
	} else {
		p.fail(brace, "the field's '{' is never closed")
	}
	field.Span = Span{Start: start, End: end}
	return end
}

func (p *parser) fieldCode(field *Field) {
	field.Value = p.assignedValue()
	field.Debug = p.eat("=")
	if !p.eat("!") {
		return
	}
	if p.tok.Start != p.prevEnd || !p.at("s") && !p.at("r") && !p.at("a") {
		p.expected("s, r or a right after '!'")
		return
	}
	field.Conversion = p.tok.text[0]
	p.next()
}
