package syntax

// ExprStmt is an expression on its own.
type ExprStmt struct {
	stmt
	Value Expr
}

// Assign is Targets[0] = Targets[1] = ... = Value.
type Assign struct {
	stmt
	Targets []Expr
	Value   Expr
}

// AnnAssign is Target: Annotation = Value. Value may be nil.
type AnnAssign struct {
	stmt
	Target, Annotation, Value Expr
}

// AugAssign is Target Op= Value; Op leaves out the "=".
type AugAssign struct {
	stmt
	Op            string
	Target, Value Expr
}

// Simple is a statement made of a keyword and plain expressions: pass, break, continue, del
// (the targets), raise (exception, cause) and assert (test, message).
type Simple struct {
	stmt
	Keyword string
	Values  []Expr
}

// Return is return Value. Value may be nil.
type Return struct {
	stmt
	Value Expr
}

// Declare is global Names or nonlocal Names.
type Declare struct {
	stmt
	Nonlocal bool
	Names    []Ident
}

// Import is import Names, or, with From, from <Level dots><Module> import Names.
type Import struct {
	stmt
	From   bool
	Level  int
	Module []Ident
	Names  []*Alias
}

// Alias is one dotted name of an Import. A star has the one part "*".
type Alias struct {
	node
	Path []Ident
	As   Ident
}

// If is an if statement. An elif is an If alone in Else.
type If struct {
	stmt
	Test       Expr
	Body, Else []Stmt
}

// While is a while loop.
type While struct {
	stmt
	Test       Expr
	Body, Else []Stmt
}

// For is a for loop.
type For struct {
	stmt
	Async        bool
	Target, Iter Expr
	Body, Else   []Stmt
}

// With is a with statement.
type With struct {
	stmt
	Async bool
	Items []*WithItem
	Body  []Stmt
}

// WithItem is Context as Target. Target may be nil.
type WithItem struct {
	node
	Context, Target Expr
}

// Try is a try statement.
type Try struct {
	stmt
	Body          []Stmt
	Handlers      []*Handler
	Else, Finally []Stmt
}

// Handler is except Type as Name. Type and Name may be nil.
type Handler struct {
	node
	Star bool
	Type Expr
	Name *Name
	Body []Stmt
}

// Match is a match statement.
type Match struct {
	stmt
	Subject Expr
	Cases   []*Case
}

// Case is one arm of a Match. Its pattern is kept as the names that it binds and the expressions
// that it reads. Guard may be nil.
type Case struct {
	node
	Binds []*Name
	Reads []Expr
	// Destructures says that the pattern has a class, a sequence or a mapping, and Irrefutable that it
	// has none of those and matches anything.
	Destructures, Irrefutable bool
	Guard                     Expr
	Body                      []Stmt
}

// FuncDef is a def. Its range includes the decorators. Returns may be nil.
type FuncDef struct {
	stmt
	Async      bool
	Decorators []Expr
	Name       Ident
	TypeParams []*Param
	Params     []*Param
	Returns    Expr
	Body       []Stmt
}

// ClassDef is a class. Its range includes the decorators.
type ClassDef struct {
	stmt
	Decorators []Expr
	Name       Ident
	TypeParams []*Param
	Bases      []*Arg
	Body       []Stmt
}

// TypeAlias is type Name[TypeParams] = Value.
type TypeAlias struct {
	stmt
	Name       *Name
	TypeParams []*Param
	Value      Expr
}

// ParamKind says how a parameter takes its argument.
type ParamKind uint8

// The kinds of Param.
const (
	Ordinary ParamKind = iota
	PositionalOnly
	KeywordOnly
	VarArgs     // *args
	VarKeywords // **kwargs
)

// Param is a parameter or a type parameter. Annotation and Default may be nil.
type Param struct {
	node
	Kind                ParamKind
	Name                Ident
	Annotation, Default Expr
}
