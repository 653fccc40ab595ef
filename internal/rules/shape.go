package rules

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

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
	first := shapeOfKind(t.Alternatives()[0].Kind)
	if !lists.All(t.Alternatives(), func(t *catalog.Type) bool { return shapeOfKind(t.Kind) == first }) {
		return AnyShape
	}
	return first
}

func shapeOfKind(kind catalog.Kind) Shape {
	switch kind {
	case catalog.KindString, catalog.KindInt, catalog.KindNumber, catalog.KindBool, catalog.KindEnum:
		return Scalar
	case catalog.KindList:
		return Sequence
	case catalog.KindMap, catalog.KindObject:
		return Mapping
	}
	return AnyShape
}

// ShapeOfValue returns the shape of v, which is no Choice, or AnyShape.
func ShapeOfValue(v *model.Value) Shape {
	switch v.Kind {
	case model.Bool, model.Number, model.String:
		return Scalar
	case model.List:
		return Sequence
	case model.Object:
		return Mapping
	case model.Unknown:
		if v.Type != nil {
			return ShapeOf(v.Type)
		}
	}
	return AnyShape
}
