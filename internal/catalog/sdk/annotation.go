package sdk

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// maxTypeDepth bounds the recursion into an annotation.
const maxTypeDepth = 32

// typeOf reads an annotation in the scope of the scanner's file, as Pulumi does at run time.
func (s *scanner) typeOf(annotation words) *catalog.Type {
	if len(annotation) == 0 {
		return catalog.Any
	}
	last := annotation[len(annotation)-1]
	source := s.text[int(annotation[0].at)-s.offset : int(last.at)+len(last.text)-s.offset]
	t := s.known[source]
	if t == nil {
		t = s.readType(annotation, 0)
		s.known[source] = t
	}
	return t
}

func (s *scanner) readType(ws words, depth int) *catalog.Type {
	if len(ws) == 0 || depth > maxTypeDepth {
		return catalog.Any
	}
	if ws.is("STR") {
		line, _ := newLineReader(ws[0].value(), 0, nil).next()
		return s.readType(line, depth+1)
	}
	if _, _, ok := ws.cut("|"); ok {
		return s.readUnion(ws, "|", depth)
	}
	name, args, generic := ws.cut("[")
	if !name.isDotted() || generic && !args.is("ETC ]") {
		return catalog.Any
	}
	if !generic {
		return s.plainType(name)
	}
	args = args[:len(args)-1]
	switch name[len(name)-1].text {
	case "Input", "InputType", "Output", "Optional", "Union":
		return s.readUnion(args, ",", depth)
	case "Sequence", "List", "list":
		return &catalog.Type{Kind: catalog.KindList, Elem: s.readType(args, depth+1)}
	case "Mapping", "Dict", "dict":
		_, value, _ := args.cut(",")
		return &catalog.Type{Kind: catalog.KindMap, Elem: s.readType(value, depth+1)}
	case "Literal":
		return literalType(args)
	}
	return catalog.Any
}

func (s *scanner) readUnion(ws words, separator string, depth int) *catalog.Type {
	types := make([]*catalog.Type, 0, 4)
	// A parameter that takes an Args class or its TypedDict may also take the same object as an output.
	hasTypedDict := slices.ContainsFunc(ws, func(w word) bool { return strings.HasSuffix(w.value(), typedDictSuffix) })
	for item := range ws.items(separator) {
		if !item.is("None") && (!hasTypedDict || !strings.Contains(item[0].value(), "outputs.")) {
			types = append(types, s.readType(item, depth+1))
		}
	}
	if len(types) == 1 {
		return types[0]
	}
	return catalog.Union(types...)
}

func literalType(values words) *catalog.Type {
	var types []*catalog.Type
	for value := range values.items(",") {
		switch last := value[len(value)-1]; {
		case last.kind == syntax.TokenString:
			types = append(types, catalog.String)
		case last.kind == syntax.TokenNumber && strings.Contains(last.text, "."):
			types = append(types, catalog.Number)
		case last.kind == syntax.TokenNumber:
			types = append(types, catalog.Int)
		case last.text == "True" || last.text == "False":
			types = append(types, catalog.Bool)
		}
	}
	return catalog.Union(types...)
}

func (s *scanner) plainType(name words) *catalog.Type {
	if scope := name[0].text; len(name) == 1 || len(name) == 3 && (scope == "builtins" || scope == "_builtins") {
		switch name[len(name)-1].text {
		case "str":
			return catalog.String
		case "int":
			return catalog.Int
		case "float":
			return catalog.Number
		case "bool":
			return catalog.Bool
		case "Any":
			return catalog.Any
		}
	}
	if name.is("pulumi . Asset") {
		return catalog.Asset
	}
	if name.is("pulumi . Archive") {
		return catalog.Archive
	}
	if found, ok := (symbol{in: s.module}).attribute(name.join(), new(query)); ok {
		return found.asType()
	}
	return catalog.Any
}

// asType returns the type that s names. It is the same pointer each time, and for a TypedDict its class's.
func (s symbol) asType() *catalog.Type {
	entry := s.kind()
	if entry == catalog.TypedDictEntry {
		s.name = strings.TrimSuffix(s.name, typedDictSuffix)
		if entry = s.kind(); entry != catalog.InputEntry {
			return catalog.Any
		}
	}
	kind := entry.TypeKind()
	if kind == catalog.KindAny {
		return catalog.Any
	}
	return s.in.types.Get(s.name, func() *catalog.Type {
		return catalog.Named(kind, s.name, func() catalog.Member {
			member := s.member()
			if _, damaged := member.(*catalog.Opaque); damaged {
				return nil
			}
			return member
		})
	})
}

// isOptional reports whether an annotation admits None at its top, inside any Output or Input.
func isOptional(annotation words) bool {
	var c captures
	for annotation.match("pulumi . NAME [ ETC ]", &c) {
		annotation = c[1]
	}
	return len(annotation) == 0 || annotation[0].text == "Optional"
}
