package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// InAnnotation reports whether e is, or is part of, an annotation.
func InAnnotation(e syntax.Expr) bool {
	for {
		switch p := e.Parent().(type) {
		case *syntax.Subscript, *syntax.Seq, *syntax.Binary, *syntax.Attribute:
			e = p.(syntax.Expr)
		case *syntax.Param:
			return p.Annotation == e
		case *syntax.AnnAssign:
			return p.Annotation == e
		case *syntax.FuncDef:
			return p.Returns == e
		default:
			return false
		}
	}
}

// Mention is a class that an annotation names.
type Mention struct {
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
}

// Mentions returns what the names in an annotation stand for, None included.
func (r *Resolver) Mentions(annotation syntax.Expr) []Mention {
	if annotation == nil {
		return nil
	}
	type question struct{ syntax.Expr }
	return remember(r, question{annotation}, []Mention(nil), func() []Mention {
		source := r.SourceOf(annotation)
		a := annotationReader{r, source, source.names().scopeOf(annotation)}
		return a.read(annotation)
	})
}

// Denotes returns what a name, dotted or not, would stand for at the node at. The name may be part
// of a quoted annotation, or of another place in the same file.
func (r *Resolver) Denotes(name syntax.Expr, at syntax.Node) []Value {
	source := r.SourceOf(at)
	return annotationReader{r, source, source.names().scopeOf(at)}.denotes(name)
}

// FieldMentions returns what the annotations of a TypedDict's fields name, each as Indirect.
func (r *Resolver) FieldMentions(def *syntax.ClassDef) []Mention {
	var found []Mention
	for _, field := range r.Constructor(def).Fields {
		step := Step{Kind: InDict, Key: fieldName(field), Known: true}
		found = append(found, indirect(nest(step, r.Mentions(field.Annotation)))...)
	}
	return found
}

type annotationReader struct {
	*Resolver
	source *Source
	scope  *scope
}

func (a annotationReader) read(e syntax.Expr) []Mention {
	switch e := e.(type) {
	case *syntax.Const:
		return []Mention{{Value: Literal{e}, Expr: e}}
	case *syntax.Str:
		if len(e.Parts) == 1 {
			if quoted, ok := syntax.ParseExpr(a.source.Tree.Source, e.Parts[0].Body); ok {
				return a.read(quoted)
			}
		}
	case *syntax.Binary:
		return a.readUnion([]syntax.Expr{e.Left, e.Right})
	case *syntax.Subscript:
		return a.readGeneric(e)
	case *syntax.Name, *syntax.Attribute:
		var found []Mention
		for _, v := range a.denotes(e) {
			found = append(found, a.readNamed(e, v)...)
		}
		return found
	}
	return nil
}

func (a annotationReader) denotes(e syntax.Expr) []Value {
	switch e := e.(type) {
	case *syntax.Name:
		if sym := a.scope.lookup(e.Text); sym != nil && len(sym.binds) == 1 {
			if alias := aliased(sym.binds[0]); alias != nil {
				return []Value{Literal{alias}}
			}
		}
		return a.lookupValues(a.source, a.scope, e.Text)
	case *syntax.Attribute:
		return each(a.denotes(e.Value), func(v Value) []Value { return a.Attribute(v, e.Attr.Text) })
	}
	return unknown
}

// aliased returns the type that "Name = type" or "type Name = type" gives a name, or nil.
func aliased(bind syntax.Node) syntax.Expr {
	var value syntax.Expr
	switch stmt := bind.Parent().(type) {
	case *syntax.TypeAlias:
		return stmt.Value
	case *syntax.Assign:
		value = stmt.Value
	case *syntax.AnnAssign:
		value = stmt.Value
	}
	switch value.(type) {
	case *syntax.Subscript, *syntax.Binary, *syntax.Str:
		return value
	}
	return nil
}

func (a annotationReader) readNamed(e syntax.Expr, v Value) []Mention {
	found := []Mention{{Value: v, Expr: e}}
	switch v := v.(type) {
	case Literal:
		return indirect(a.Mentions(v.Expr))
	case UserClass:
		if a.class(v.Def).typedDict {
			found = append(found, a.FieldMentions(v.Def)...)
		}
	}
	return found
}

func (a annotationReader) readGeneric(e *syntax.Subscript) []Mention {
	args := []syntax.Expr{e.Index}
	if tuple, ok := e.Index.(*syntax.Seq); ok && len(tuple.Elems) > 0 {
		args = tuple.Elems
	}
	head := a.read(e.Value)
	var name string
	if len(head) == 1 {
		name = genericName(head[0].Value)
	}
	switch name {
	case "union":
		return a.readUnion(args)
	case "optional":
		return append(a.readUnion(args), Mention{Value: Optional{e}, Expr: e})
	case "annotated", "final", "classvar", "required", "notrequired", "readonly":
		return a.read(args[0])
	case "literal":
		return nil
	case "inputtype":
		return alsoDict(a.read(args[0]))
	case "input":
		return nest(*insideOutput, a.read(args[0]))
	case "output", "awaitable":
		return append(head, nest(*insideOutput, a.read(args[0]))...)
	case "list", "sequence", "mutablesequence", "iterable", "iterator", "collection", "generator":
		return append(head, nest(*anyElement, a.read(args[0]))...)
	case "dict", "mapping", "mutablemapping":
		return append(head, nest(*anyEntry, a.read(args[len(args)-1]))...)
	case "tuple":
		for i, arg := range args {
			if isConst(args[len(args)-1], syntax.Ellipsis) {
				i = -1
			}
			head = append(head, nest(Step{Kind: InList, Index: i}, a.read(arg))...)
		}
		return head
	}
	syntax.Inspect(e.Index, func(n syntax.Node) bool {
		if _, isList := n.(*syntax.Seq); isList {
			return true
		}
		head = append(head, indirect(nest(*anyElement, a.read(n.(syntax.Expr))))...)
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

func (a annotationReader) readUnion(members []syntax.Expr) []Mention {
	var found []Mention
	for _, member := range members {
		for _, m := range a.read(member) {
			if !slices.Contains(found, m) { // aliases that repeat each other would double at each level
				found = append(found, m)
			}
		}
	}
	for i, m := range found {
		found[i].AlsoDict = m.AlsoDict || slices.ContainsFunc(found, func(other Mention) bool {
			return sameShape(m.Path, other.Path) && takesDictFor(other.Value, m.Value)
		})
	}
	return found
}

// takesDictFor reports whether the type v accepts the dict that an instance of class becomes.
func takesDictFor(v, class Value) bool {
	if member, ok := v.(Member); ok {
		twin, _ := member.Member.(*catalog.Twin)
		return twin != nil && class == Member{twin.Of}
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
func (m Mention) Describes(path *Step) bool { return m.Indirect || sameShape(m.Path, path) }

func edited(mentions []Mention, edit func(*Mention)) []Mention {
	mentions = slices.Clone(mentions)
	for i := range mentions {
		edit(&mentions[i])
	}
	return mentions
}

func nest(step Step, mentions []Mention) []Mention {
	return edited(mentions, func(m *Mention) {
		outer := step
		outer.Next, m.Path = m.Path, &outer
	})
}

func indirect(mentions []Mention) []Mention {
	return edited(mentions, func(m *Mention) { m.Indirect = true })
}

func alsoDict(mentions []Mention) []Mention {
	return edited(mentions, func(m *Mention) { m.AlsoDict = true })
}

// declaredNone returns Optional if the annotation allows None.
func (r *Resolver) declaredNone(annotation syntax.Expr) []Value {
	for _, m := range r.Mentions(annotation) {
		if NoneOrigin(m.Value) != nil && sameShape(m.Path, nil) {
			return []Value{Optional{annotation}}
		}
	}
	return nil
}

// withDeclared adds what an annotation says to values that are partly out of sight.
func (r *Resolver) withDeclared(values []Value, annotation syntax.Expr) []Value {
	if annotation == nil || !slices.Contains(values, Value(Unknown{})) {
		return values
	}
	return union(values, r.declaredNone(annotation), each(r.Mentions(annotation), func(m Mention) []Value {
		return union(declaredValue(m), describedBy(m, annotation))
	}))
}

func declaredValue(m Mention) []Value {
	wrapped := m.Path.is(InOutput) && m.Path.Next == nil
	switch v := m.Value.(type) {
	case Member:
		if o, ok := v.Member.(*catalog.Object); ok && o.Role == catalog.Output && (m.Path == nil || wrapped) {
			return []Value{Data{catalog.TypeOf(o), wrapped}}
		}
		if resource, ok := v.Member.(*catalog.Resource); ok && m.Path == nil {
			return []Value{Instance{Resource: resource}}
		}
	case UserClass:
		if m.Path == nil {
			return []Value{UserInstance(v)}
		}
	case Core:
		if m.Path == nil && v.Name == "Output" {
			return []Value{AnyOutput{}}
		}
		if m.Path == nil && v.Name == "Config" {
			return []Value{CoreInstance{Name: v.Name}}
		}
	}
	return nil
}

// annotationType returns the catalog type that an annotation's Args classes and TypedDicts make up, or nil.
func (r *Resolver) annotationType(annotation syntax.Expr) *catalog.Type {
	var members []*catalog.Type
	for _, m := range r.Mentions(annotation) {
		member, _ := m.Value.(Member)
		o, _ := member.Member.(*catalog.Object)
		if twin, ok := member.Member.(*catalog.Twin); ok {
			o = twin.Of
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
