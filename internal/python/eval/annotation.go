package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// TypeReference is a class that an annotation names.
type TypeReference struct {
	Value Value
	// Expr is the name, dotted or not. Inside a quoted annotation it has no parent.
	Expr syntax.Expr
	// Path says where in the annotated value the class is expected.
	Path *Step
	// AlsoDict says that the annotation takes a dict at that place too.
	AlsoDict bool
	// Indirect says that the name stands in a type alias or a TypedDict, or in a generic type whose
	// shape is not known, so Path and Expr are not to be relied on.
	Indirect bool
	// Validated says that Annotated gives the type a validator.
	Validated bool
	// Rivalled says that its union has a member besides None and Output, which may take a dict in its stead.
	Rivalled bool
}

// TypeReferences returns what the names in an annotation stand for, None included.
func (p *Program) TypeReferences(annotation syntax.Expr) []TypeReference {
	if annotation == nil {
		return nil
	}
	found, known := p.mentions.Load(annotation)
	if !known {
		found, _ = p.mentions.LoadOrStore(annotation, annotationReader{Program: p, read: map[syntax.Node][]TypeReference{}}.at(annotation))
	}
	return found.([]TypeReference)
}

// FieldTypeReferences returns what the annotations of a TypedDict's fields name, each as Indirect.
func (p *Program) FieldTypeReferences(def *syntax.ClassDef) []TypeReference {
	return annotationReader{Program: p, read: map[syntax.Node][]TypeReference{}}.fields(def)
}

type annotationReader struct {
	*Program
	annotation syntax.Expr                     // the one that gives the file and the scope
	read       map[syntax.Node][]TypeReference // nil for one that is being read, since aliases may be recursive
}

// maxMentions keeps aliases that repeat each other from doubling at each level.
const maxMentions = 256

func (a annotationReader) at(annotation syntax.Expr) []TypeReference {
	found, known := a.read[annotation]
	if !known && a.SourceOf(annotation) != nil {
		a.annotation, a.read[annotation] = annotation, nil
		found = a.mentionsIn(annotation)
		found = found[:min(len(found), maxMentions)]
		a.read[annotation] = found
	}
	return slices.Clip(found)
}

func (a annotationReader) fields(def *syntax.ClassDef) (found []TypeReference) {
	for _, owner := range a.MRO(def) {
		for _, stmt := range owner.Body {
			if field, ok := stmt.(*syntax.AnnAssign); ok {
				step := Step{Kind: InDict, Key: syntax.LastName(field.Target), Known: true}
				found = append(found, indirect(nest(step, a.at(field.Annotation)))...)
			}
		}
	}
	return found
}

func (a annotationReader) mentionsIn(e syntax.Expr) []TypeReference {
	switch e := e.(type) {
	case *syntax.Const:
		return []TypeReference{{Value: Literal{e}, Expr: e}}
	case *syntax.Str:
		if len(e.Parts) == 1 {
			if quoted, ok := syntax.ParseExpr(a.SourceOf(a.annotation).Tree.Source, e.Parts[0].Body); ok {
				return a.mentionsIn(quoted)
			}
		}
	case *syntax.Binary:
		return a.readUnion([]syntax.Expr{e.Left, e.Right})
	case *syntax.Subscript:
		return a.readGeneric(e)
	case *syntax.Name, *syntax.Attribute:
		if upper := a.upperBound(e); upper != nil {
			return indirect(a.at(upper))
		}
		var found []TypeReference
		for _, v := range a.Denotes(e, a.annotation) {
			found = append(found, a.readNamed(e, v)...)
		}
		return found
	}
	return nil
}

// upperBound returns B if e names the type parameter of "def f[T: B]" or "class C[T: B]", or nil.
func (a annotationReader) upperBound(e syntax.Expr) syntax.Expr {
	name, _ := e.(*syntax.Name)
	for n := a.annotation.Parent(); name != nil && n != nil; n = n.Parent() {
		var params []*syntax.Param
		switch n := n.(type) {
		case *syntax.FuncDef:
			params = n.TypeParams
		case *syntax.ClassDef:
			params = n.TypeParams
		}
		for _, p := range params {
			if p.Name.Text == name.Text {
				return p.Annotation
			}
		}
	}
	return nil
}

func (a annotationReader) readNamed(e syntax.Expr, v Value) []TypeReference {
	found := []TypeReference{{Value: v, Expr: e}}
	switch v := v.(type) {
	case typeAlias:
		return indirect(a.at(v.value))
	case UserClass:
		if a.isTypedDict(v.Def) {
			found = append(found, a.fields(v.Def)...)
		}
	}
	return found
}

func (a annotationReader) readGeneric(e *syntax.Subscript) []TypeReference {
	args := []syntax.Expr{e.Index}
	if tuple, ok := e.Index.(*syntax.Seq); ok && len(tuple.Elems) > 0 {
		args = tuple.Elems
	}
	head := a.mentionsIn(e.Value)
	var name string
	if len(head) == 1 {
		name = genericName(head[0].Value)
	}
	switch name {
	case "union":
		return a.readUnion(args)
	case "optional":
		return append(a.readUnion(args), TypeReference{Value: Optional{e}, Expr: e})
	case "annotated":
		validated := slices.ContainsFunc(args[1:], func(e syntax.Expr) bool {
			call, ok := e.(*syntax.Call)
			return !ok || syntax.LastName(call.Func) != "Field"
		})
		return edited(a.mentionsIn(args[0]), func(m *TypeReference) { m.Validated = m.Validated || validated })
	case "final", "classvar", "required", "notrequired", "readonly":
		return a.mentionsIn(args[0])
	case "literal":
		return nil
	case "inputtype":
		return alsoDict(a.mentionsIn(args[0]))
	case "input":
		return nest(*insideOutput, a.mentionsIn(args[0]))
	case "output", "awaitable":
		return append(head, nest(*insideOutput, a.mentionsIn(args[0]))...)
	case "list", "sequence", "mutablesequence", "iterable", "iterator", "collection", "generator":
		return append(head, nest(*anyElement, a.mentionsIn(args[0]))...)
	case "dict", "mapping", "mutablemapping":
		return append(head, nest(*anyEntry, a.mentionsIn(args[len(args)-1]))...)
	case "tuple":
		for i, arg := range args {
			if last, ok := args[len(args)-1].(*syntax.Const); ok && last.Kind == syntax.Ellipsis {
				i = -1
			}
			head = append(head, nest(Step{Kind: InList, Index: i}, a.mentionsIn(arg))...)
		}
		return head
	}
	syntax.Inspect(e.Index, func(n syntax.Node) bool {
		if _, isList := n.(*syntax.Seq); isList {
			return true
		}
		head = append(head, indirect(nest(*anyElement, a.mentionsIn(n.(syntax.Expr))))...)
		return false
	})
	return head
}

// genericName returns the lower-case name of a builtin, typing or pulumi type, or "".
func genericName(v Value) string {
	switch v := v.(type) {
	case Core:
		return strings.ToLower(v.Name)
	case External:
		return strings.ToLower(strings.TrimPrefix(strings.TrimPrefix(v.Name, "typing."), "collections.abc."))
	}
	return ""
}

func (a annotationReader) readUnion(members []syntax.Expr) []TypeReference {
	var found []TypeReference
	for _, member := range members {
		for _, m := range a.mentionsIn(member) {
			if !slices.Contains(found, m) { // aliases that repeat each other would double at each level
				found = append(found, m)
			}
		}
	}
	for i, m := range found {
		found[i].AlsoDict = m.AlsoDict || slices.ContainsFunc(found, func(other TypeReference) bool {
			return sameShape(m.Path, other.Path) && takesDictFor(other.Value, m.Value)
		})
		found[i].Rivalled = m.Rivalled || m.Path == nil && slices.ContainsFunc(found, func(other TypeReference) bool {
			return other.Path == nil && other.Value != m.Value && !isNone(other.Value) && genericName(other.Value) != "output" && !takesDictFor(other.Value, m.Value)
		})
	}
	return found
}

// takesDictFor reports whether the type v accepts the dict that an instance of class becomes.
func takesDictFor(v, class Value) bool {
	if member, ok := v.(Member); ok {
		typedDict, _ := member.Member.(*catalog.TypedDict)
		return typedDict != nil && class == Member{typedDict.Of}
	}
	name := genericName(v)
	return name == "dict" || name == "mapping" || name == "any"
}

// sameShape reports whether two paths are alike but for Outputs, which an Input may or may not be.
func sameShape(a, b *Step) bool {
	switch {
	case a.is(InOutput):
		return sameShape(a.Next, b)
	case b.is(InOutput):
		return sameShape(a, b.Next)
	case a == nil || b == nil:
		return a == b
	}
	return a.Kind == b.Kind && a.mayBe(*b) && sameShape(a.Next, b.Next)
}

// Describes reports whether m is about the place that path leads to.
func (m TypeReference) Describes(path *Step) bool { return m.Indirect || sameShape(m.Path, path) }

func edited(mentions []TypeReference, edit func(*TypeReference)) []TypeReference {
	mentions = slices.Clone(mentions)
	for i := range mentions {
		edit(&mentions[i])
	}
	return mentions
}

func nest(step Step, mentions []TypeReference) []TypeReference {
	return edited(mentions, func(m *TypeReference) {
		outer := step
		outer.Next, m.Path = m.Path, &outer
	})
}

func indirect(mentions []TypeReference) []TypeReference {
	return edited(mentions, func(m *TypeReference) { m.Indirect = true })
}

func alsoDict(mentions []TypeReference) []TypeReference {
	return edited(mentions, func(m *TypeReference) { m.AlsoDict = true })
}

// annotationType returns the catalog type that an annotation's Args classes and TypedDicts make up, or nil.
func (p *Program) annotationType(annotation syntax.Expr) *catalog.Type {
	var members []*catalog.Type
	for _, m := range p.TypeReferences(annotation) {
		member, _ := m.Value.(Member)
		o, _ := member.Member.(*catalog.Object)
		if typedDict, ok := member.Member.(*catalog.TypedDict); ok {
			o = typedDict.Of
		}
		if o != nil && IsArgsClass(o) {
			if t := typeAt(m.Path, o); t != nil {
				members = append(members, t)
			}
		}
	}
	switch len(members) {
	case 0:
		return nil
	case 1:
		return members[0]
	}
	return &catalog.Type{Kind: catalog.KindUnion, Members: members}
}

// typeAt returns the type that has o at path, or nil if only one key or position has it.
func typeAt(path *Step, o *catalog.Object) *catalog.Type {
	if path == nil {
		return catalog.TypeOf(o)
	}
	switch elem := typeAt(path.Next, o); {
	case elem == nil || path.Kind == InOutput:
		return elem
	case path.Kind == InList && path.Index < 0:
		return &catalog.Type{Kind: catalog.KindList, Elem: elem}
	case path.Kind == InDict && !path.Known:
		return &catalog.Type{Kind: catalog.KindMap, Elem: elem}
	}
	return nil
}
