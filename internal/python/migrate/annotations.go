package migrate

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// constrainAnnotations has each annotation that names c's class become its TypedDict, together with every
// call that it describes. Where a type checker needs an annotation that is not there, one is added.
func (pl *planner) constrainAnnotations(c *candidate, flowStep eval.FlowStep) {
	r := c.file.r
	if flowStep.Kind == eval.Typed {
		for _, m := range r.FieldTypeReferences(flowStep.Node.(*syntax.ClassDef)) {
			c.block(c.checkMention(m, flowStep, flowStep.Node))
		}
		return
	}
	annotations := r.Annotations(flowStep.Storage)
	for _, annotation := range annotations {
		for _, m := range r.TypeReferences(annotation) {
			if h := c.checkMention(m, flowStep, annotation); h != nil {
				c.block(h)
			} else if c.isNamedBy(m, flowStep) {
				pl.constrainMention(c, flowStep, annotation, m)
			}
		}
	}
	if len(annotations) == 0 && flowStep.First && c.isChecked() {
		pl.declare(c, flowStep)
	}
}

// isNamedBy reports whether m allows c's value only as an Args object.
func (c *candidate) isNamedBy(m eval.TypeReference, flowStep eval.FlowStep) bool {
	return m.Value == eval.Member{Member: c.class} && !m.AlsoDict && m.Describes(flowStep.Path)
}

func (c *candidate) checkMention(m eval.TypeReference, flowStep eval.FlowStep, at syntax.Node) *blocker {
	switch {
	case !c.isNamedBy(m, flowStep):
		return nil
	case c.class.TypedDict == "":
		return blocked(Annotated, at, "the annotation of %s names %s, which has no TypedDict in this SDK", describeStorage(flowStep.Storage), c.class.Name)
	case m.Indirect:
		return blocked(Annotated, at, "the annotation of %s names %s through another type", describeStorage(flowStep.Storage), c.class.Name)
	}
	return nil
}

func (pl *planner) constrainMention(c *candidate, flowStep eval.FlowStep, annotation syntax.Expr, m eval.TypeReference) {
	type key struct {
		annotation syntax.Expr
		name       text.Span
	}
	r := c.file.r
	k, fresh := pl.constraint(key{annotation, m.Expr.Range()}, "the annotation of "+describeStorage(flowStep.Storage), c)
	if !fresh {
		return
	}
	values := c.file.heldAt(flowStep.Storage, m.Path)
	pl.addPeers(k, c, values)
	typedDict, ok := c.typedDictName(m.Expr, annotation)
	switch other := r.Redeclared(flowStep.Storage); {
	case hasUnknown(values) && (!c.file.hasUnionOperator(annotation) || c.isChecked()):
		k.block(blocked(Annotated, annotation, "%s also describes unknown values, which may be %s objects", k.what, c.class.Name).
			advise("Annotate it with Union[" + c.class.Name + ", " + c.class.TypedDict + "]."))
	case other != nil:
		k.block(blocked(Annotated, other, "%s must agree with another definition of %s", k.what, other.Name.Text))
	case !ok:
		k.block(blocked(Annotated, annotation, "%s cannot name %s without a new import", k.what, c.class.TypedDict))
	case hasUnknown(values):
		pl.change(k, c, annotation, func(w *writer) { w.widen(m.Expr, typedDict.prefix+typedDict.name); w.importTypedDict(typedDict) })
	default:
		pl.change(k, c, annotation, func(w *writer) { w.rename(m.Expr, annotation, typedDict) })
	}
}

// typedDictName is how a file can name the TypedDict of a class.
type typedDictName struct {
	prefix, name string        // "gcp.compute." and "FooArgsDict"
	beside       *syntax.Alias // the import of the class, which must bring the TypedDict too; or nil
}

// typedDictName returns how to name the TypedDict of the class that name stands for at the node at.
func (c *candidate) typedDictName(name syntax.Expr, at syntax.Node) (typedDictName, bool) {
	r, source := c.file.r, c.file.r.SourceOf(at)
	typedDict := typedDictName{name: c.class.TypedDict}
	if attribute, ok := name.(*syntax.Attribute); ok {
		typedDict.prefix = compact(source.Tree.Source[attribute.Start:attribute.Attr.Start])
		return typedDict, c.offersTypedDict(r.Denotes(attribute.Value, at))
	}
	if c.isTypedDict(r.Denotes(&syntax.Name{Text: typedDict.name}, at)) {
		return typedDict, isSetWith(source.BindingAt(typedDict.name, at), source.BindingAt(c.class.Name, at), at)
	}
	plain, ok := name.(*syntax.Name)
	if !ok || len(source.BindingAt(typedDict.name, at).Binds) > 0 {
		return typedDict, false
	}
	if binds := source.BindingAt(plain.Text, at).Binds; len(binds) == 1 {
		if alias, ok := binds[0].(*syntax.Alias); ok && alias.Parent().(*syntax.Import).From {
			typedDict.beside = alias
			return typedDict, c.offersTypedDict(r.ImportedModule(alias.Parent().(*syntax.Import)))
		}
	}
	return typedDict, false
}

// isSetWith reports whether typedDict has its value at the node at whenever class has. One that is imported
// only for a type checker has none.
func isSetWith(typedDict, class index.Binding, at syntax.Node) bool {
	return len(typedDict.Binds) == 0 || slices.ContainsFunc(typedDict.Binds, func(bind syntax.Node) bool {
		return syntax.AlwaysBefore(bind, at) || len(class.Binds) == 1 && bind.Range().End <= at.Range().Start &&
			slices.Contains(syntax.BlockOf(class.Binds[0].Parent()), asStmt(bind.Parent()))
	})
}

func asStmt(n syntax.Node) syntax.Stmt {
	stmt, _ := n.(syntax.Stmt)
	return stmt
}

// compact returns code without the blanks, line breaks and comments between its tokens, so that it can
// stand outside the brackets that allowed them.
func compact(code string) string {
	var b strings.Builder
	for tokens := syntax.NewTokenizer(code, 0); ; {
		switch token := tokens.Next(); token.Kind {
		case syntax.TokenEOF:
			return b.String()
		case syntax.TokenNewline, syntax.TokenComment:
		default:
			b.WriteString(code[token.Start:token.End])
		}
	}
}

func (c *candidate) offersTypedDict(modules []eval.Value) bool {
	return len(modules) == 1 && c.isTypedDict(c.file.r.Attribute(modules[0], c.class.TypedDict))
}

func (c *candidate) isTypedDict(values []eval.Value) bool {
	if len(values) != 1 {
		return false
	}
	member, _ := values[0].(eval.Member)
	typedDict, _ := member.Member.(*catalog.TypedDict)
	return typedDict != nil && typedDict.Of == c.class
}
