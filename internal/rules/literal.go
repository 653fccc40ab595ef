package rules

import (
	"strconv"
	"strings"
)

// LiteralText returns the text of a string literal in the catalog, such as a constant or the value of an
// enum's member. Any other literal is returned as it is.
func LiteralText(literal string) (text string, isString bool) {
	if len(literal) < 2 || literal[0] != '"' && literal[0] != '\'' || literal[len(literal)-1] != literal[0] {
		return literal, false
	}
	var b strings.Builder
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, literal[0])
		if err != nil {
			return literal, false
		}
		b.WriteRune(r)
		rest = tail
	}
	return b.String(), true
}
