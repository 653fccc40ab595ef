package syntax

// Bad stands where an expression is missing (an empty range) or cannot be read.
type Bad struct{ expr }

// Name is a variable, read or bound.
type Name struct {
	expr
	Text string
}

// ConstKind tells the constants apart.
type ConstKind uint8

// The kinds of Const.
const (
	None ConstKind = iota
	True
	False
	Ellipsis
	Number
)

// Const is None, True, False, ... or a number.
type Const struct {
	expr
	Kind ConstKind
}

// Str is one or more adjacent string literals of any prefix.
type Str struct {
	expr
	Parts []StrPart
	// Fields are the replacement fields of the f- and t-string parts, those in format specs included.
	Fields []*Field
}

// StrPart is one literal of a Str.
type StrPart struct {
	Span                           // with prefix and quotes
	Body                    Span   // between the quotes
	Quote                   string // ", ', """ or '''
	Raw, Bytes, Format, Tpl bool   // the prefixes r, b, f and t
	Open                    bool   // the closing quote is not typed yet
}

// Field is {Value=!conversion:spec} in an f- or t-string, braces included.
type Field struct {
	node
	Value      Expr
	Debug      bool // ends in "="
	Conversion byte // 's', 'r', 'a' or 0
	Spec       Span // after the colon; zero when there is none
}

// Attribute is Value.Attr.
type Attribute struct {
	expr
	Value Expr
	Attr  Ident
}

// Subscript is Value[Index].
type Subscript struct {
	expr
	Value, Index Expr
}

// Slice is Lower:Upper:Step; each may be nil.
type Slice struct {
	expr
	Lower, Upper, Step Expr
}

// Call is Func(Args). Rparen may be Unclosed.
type Call struct {
	expr
	Func           Expr
	Args           []*Arg // in source order
	Lparen, Rparen int
}

// Arg is an argument of a call or a base of a class. Its range runs from the keyword or star to
// the end of the value, grouping parentheses included.
type Arg struct {
	node
	Keyword Ident // Text is empty for a positional argument
	Equals  int   // offset of "=" after a keyword
	Stars   int   // 1 for *value, 2 for **value
	Value   Expr
}

// Dict is a dict display. Rbrace may be Unclosed.
type Dict struct {
	expr
	Items  []*Item
	Rbrace int
}

// Item is Key: Value, or **Value when Key is nil. Its range includes grouping parentheses. A key
// with no colon yet has Colon Unclosed and a Bad value.
type Item struct {
	node
	Key, Value Expr
	Colon      int
}

// SeqKind tells the displays and comprehensions apart.
type SeqKind uint8

// The kinds of Seq and Comp. Generator and DictComp are comprehensions only, Tuple a display only.
const (
	List SeqKind = iota
	Tuple
	Set
	Generator
	DictComp
)

// Seq is a list, tuple or set display.
type Seq struct {
	expr
	Kind  SeqKind
	Elems []Expr
	Open  bool // the closing bracket is not typed yet
}

// Comp is a comprehension. Key is set for DictComp alone.
type Comp struct {
	expr
	Kind      SeqKind
	Key, Elem Expr
	Clauses   []*Clause
}

// Clause is "for Target in Iter if Ifs..." in a comprehension.
type Clause struct {
	node
	Async        bool
	Target, Iter Expr
	Ifs          []Expr
}

// Starred is *Value in a display or a target.
type Starred struct {
	expr
	Value Expr
}

// Unary is Op Value, where Op is "not", "-", "+" or "~".
type Unary struct {
	expr
	Op    string
	Value Expr
}

// Binary is Left Op Right for the arithmetic and bitwise operators.
type Binary struct {
	expr
	Op          string
	Left, Right Expr
}

// BoolOp is Values joined by Op, which is "and" or "or".
type BoolOp struct {
	expr
	Op     string
	Values []Expr
}

// Compare is Operands[0] Ops[0] Operands[1] ...; an operator may be "is not" or "not in".
type Compare struct {
	expr
	Ops      []string
	Operands []Expr
}

// IfExp is Then if Test else Else.
type IfExp struct {
	expr
	Then, Test, Else Expr
}

// Lambda is lambda Params: Body.
type Lambda struct {
	expr
	Params []*Param
	Body   Expr
}

// Walrus is Target := Value.
type Walrus struct {
	expr
	Target *Name
	Value  Expr
}

// Await is await Value.
type Await struct {
	expr
	Value Expr
}

// Yield is yield Value or yield from Value. Value may be nil.
type Yield struct {
	expr
	From  bool
	Value Expr
}
