package syntax

import "strings"

// scanNumber reads a number. A malformed one is a TokenInvalid that includes the letters after it.
func scanNumber(src string, start int) Token {
	end, ok := numberEnd(src, start)
	if tail := nameEnd(src, end); !ok || tail > end && !mayFollowNumber(src[end:tail]) {
		return Token{Span: Span{Start: start, End: tail}, Kind: TokenInvalid}
	}
	return Token{Span: Span{Start: start, End: end}, Kind: TokenNumber}
}

// mayFollowNumber lists the keywords that need no space before them, as in "1if x else 2".
func mayFollowNumber(word string) bool {
	switch word {
	case "and", "else", "for", "if", "in", "is", "not", "or":
		return true
	}
	return false
}

func numberEnd(src string, start int) (end int, ok bool) {
	if base := radix(src[start:]); base != 10 {
		end = digitsEnd(src, start+2, base)
		return end, end > start+2
	}
	whole := digitsEnd(src, start, 10)
	end = whole
	if byteAt(src, end) == '.' {
		end++
		if isDigit(byteAt(src, end)) {
			end = digitsEnd(src, end, 10)
		}
	}
	end = exponentEnd(src, end)
	if byteAt(src, end)|0x20 == 'j' {
		end++
	}
	leadingZero := end == whole && src[start] == '0' && strings.Trim(src[start:end], "0_") != ""
	return end, !leadingZero
}

func radix(number string) int {
	if number[0] == '0' {
		switch byteAt(number, 1) | 0x20 {
		case 'x':
			return 16
		case 'o':
			return 8
		case 'b':
			return 2
		}
	}
	return 10
}

func exponentEnd(src string, i int) int {
	if byteAt(src, i)|0x20 != 'e' {
		return i
	}
	digits := i + 1
	if c := byteAt(src, digits); c == '+' || c == '-' {
		digits++
	}
	if !isDigit(byteAt(src, digits)) {
		return i
	}
	return digitsEnd(src, digits, 10)
}

// digitsEnd passes digits, each of which may have one underscore before it.
func digitsEnd(src string, i, base int) int {
	for {
		next := i
		if byteAt(src, next) == '_' {
			next++
		}
		if digitValue(byteAt(src, next)) >= base {
			return i
		}
		i = next + 1
	}
}

// digitValue returns 16 for what is not a hexadecimal digit.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case c|0x20-'a' < 6:
		return int(c|0x20-'a') + 10
	}
	return 16
}
