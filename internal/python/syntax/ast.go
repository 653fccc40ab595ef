// Package syntax turns Python 3.14 source into a tree, and edits it. It knows nothing of Pulumi.
//
// Parsing always yields a tree: half-typed code keeps its calls and dicts, and the faults are
// listed beside them. Positions are byte offsets into the UTF-8 text, names are slices of it, and
// a tree is immutable once Parse returns, so goroutines may share it.
package syntax

import "github.com/infra-lsp/infra-lsp/internal/text"

// Span is embedded in every node.
type Span = text.Span

// Node is any part of the tree. As in CPython, an expression's range leaves out the parentheses
// that only group it.
type Node interface {
	Range() Span
	// Parent is nil for the Module.
	Parent() Node
	// Serial numbers the nodes of a tree from 0 to its Size, so that a slice can stand for a map of them.
	Serial() int
	// TreeID is the same for the nodes of one tree, and tells them from those of any other. Unlike Root, it takes no walk.
	TreeID() uint32
	base() *node
}

// Expr is an expression, or a target of an assignment.
type Expr interface {
	Node
	isExpr()
}

// Stmt is a statement.
type Stmt interface {
	Node
	isStmt()
}

type node struct {
	Span
	parent Node
	number int32
	tree   uint32
}

func (n *node) Range() Span    { return n.Span }
func (n *node) Parent() Node   { return n.parent }
func (n *node) Serial() int    { return int(n.number) }
func (n *node) TreeID() uint32 { return n.tree }
func (n *node) base() *node    { return n }

type expr struct{ node }

func (*expr) isExpr() {}

type stmt struct{ node }

func (*stmt) isStmt() {}

// Ident is a name that is no expression: an attribute, a keyword, a parameter. Text is normalised
// (NFKC) as Python does it, and is empty where the name is absent or not typed yet.
type Ident struct {
	Span
	Text string
}

// Unclosed stands for the offset of a bracket or colon that is not typed yet.
const Unclosed = -1

// Module is a parsed file, and the root of its tree.
type Module struct {
	node
	Source   string
	Size     int // how many nodes it has
	Body     []Stmt
	Comments []Span  // in order, each from its "#" to before the line end
	Errors   []Error // in order; empty when CPython's ast.parse accepts the file (names in \N{...} are not looked up)

	grouped map[Expr]Span // the outermost grouping parentheses of an expression
}

// Error is a syntax error.
type Error struct {
	Span
	Message string
}
