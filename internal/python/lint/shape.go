package lint

import "github.com/infra-lsp/infra-lsp/internal/catalog"

// Shape is the coarsest type of a value.
type Shape uint8

// The shapes.
const (
	AnyShape Shape = iota
	Scalar
	Sequence
	Mapping
)

// String names the shape in a message.
func (s Shape) String() string {
	return [...]string{"anything", "a single value", "a list", "an object"}[s]
}

// ShapeOf returns the shape that all values of t have, or AnyShape.
func ShapeOf(t *catalog.Type) Shape {
	first := shapeOfType(t.Alternatives()[0])
	if !all(t.Alternatives(), func(t *catalog.Type) bool { return shapeOfType(t) == first }) {
		return AnyShape
	}
	return first
}

func shapeOfType(t *catalog.Type) Shape {
	switch t.Kind {
	case catalog.KindString, catalog.KindInt, catalog.KindNumber, catalog.KindBool, catalog.KindEnum:
		return Scalar
	case catalog.KindList:
		return Sequence
	case catalog.KindMap, catalog.KindObject:
		return Mapping
	}
	return AnyShape
}
