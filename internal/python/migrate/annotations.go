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
func (pl *planner) constrainAnnotations(c *candidate, carrier eval.Carrier) {
	r := c.file.r
	if carrier.Kind == eval.Typed {
		for _, m := range r.FieldTypeReferences(carrier.Node.(*syntax.ClassDef)) {
			c.block(c.checkMention(m, carrier, carrier.Node))
		}
		return
	}
	annotations := r.Annotations(carrier.Holder)
	for _, annotation := range annotations {
		for _, m := range r.TypeReferences(annotation) {
			if h := c.checkMention(m, carrier, annotation); h != nil {
				c.block(h)
			} else if c.isNamedBy(m, carrier) {
				pl.constrainMention(c, carrier, annotation, m)
			}
		}
	}
	if len(annotations) == 0 && carrier.First && c.isChecked() {
		pl.declare(c, carrier)
	}
}

// isNamedBy reports whether m allows c's value only as an Args object.
func (c *candidate) isNamedBy(m eval.TypeReference, carrier eval.Carrier) bool {
	return m.Value == eval.Member{Member: c.class} && !m.AlsoDict && m.Describes(carrier.Path)
}

func (c *candidate) checkMention(m eval.TypeReference, carrier eval.Carrier, at syntax.Node) *blocker {
	switch {
	case !c.isNamedBy(m, carrier):
		return nil
	case c.class.Twin == "":
		return blocked(Annotated, at, "the annotation of %s names %s, which has no TypedDict in this SDK", describeHolder(carrier.Holder), c.class.Name)
	case m.Indirect:
		return blocked(Annotated, at, "the annotation of %s names %s through another type", describeHolder(carrier.Holder), c.class.Name)
	}
	return nil
}

func (pl *planner) constrainMention(c *candidate, carrier eval.Carrier, annotation syntax.Expr, m eval.TypeReference) {
	type key struct {
		annotation syntax.Expr
		name       text.Span
	}
	r := c.file.r
	k, fresh := pl.constraint(key{annotation, m.Expr.Range()}, "the annotation of "+describeHolder(carrier.Holder), c)
	if !fresh {
		return
	}
	values := c.file.heldAt(carrier.Holder, m.Path)
	pl.addPeers(k, c, values)
	twin, ok := c.twinName(m.Expr, annotation)
	switch other := r.Redeclared(carrier.Holder); {
	case hasUnknown(values) && (!c.file.hasUnionOperator(annotation) || c.isChecked()):
		k.block(blocked(Annotated, annotation, "%s also describes unknown values, which may be %s objects", k.what, c.class.Name).
			advise("Annotate it with Union[" + c.class.Name + ", " + c.class.Twin + "]."))
	case other != nil:
		k.block(blocked(Annotated, other, "%s must agree with another definition of %s", k.what, other.Name.Text))
	case !ok:
		k.block(blocked(Annotated, annotation, "%s cannot name %s without a new import", k.what, c.class.Twin))
	case hasUnknown(values):
		pl.change(k, c, annotation, func(w *writer) { w.widen(m.Expr, twin.prefix+twin.name); w.importTwin(twin) })
	default:
		pl.change(k, c, annotation, func(w *writer) { w.rename(m.Expr, annotation, twin) })
	}
}

// twinName is how a file can name the TypedDict of a class.
type twinName struct {
	prefix, name string        // "gcp.compute." and "FooArgsDict"
	beside       *syntax.Alias // the import of the class, which must bring the TypedDict too; or nil
}

// twinName returns how to name the TypedDict of the class that name stands for at the node at.
func (c *candidate) twinName(name syntax.Expr, at syntax.Node) (twinName, bool) {
	r, source := c.file.r, c.file.r.SourceOf(at)
	twin := twinName{name: c.class.Twin}
	if attribute, ok := name.(*syntax.Attribute); ok {
		twin.prefix = compact(source.Tree.Source[attribute.Start:attribute.Attr.Start])
		return twin, c.offersTwin(r.Denotes(attribute.Value, at))
	}
	if c.isTwin(r.Denotes(&syntax.Name{Text: twin.name}, at)) {
		return twin, isSetWith(source.BindingAt(twin.name, at), source.BindingAt(c.class.Name, at), at)
	}
	plain, ok := name.(*syntax.Name)
	if !ok || len(source.BindingAt(twin.name, at).Binds) > 0 {
		return twin, false
	}
	if binds := source.BindingAt(plain.Text, at).Binds; len(binds) == 1 {
		if alias, ok := binds[0].(*syntax.Alias); ok && alias.Parent().(*syntax.Import).From {
			twin.beside = alias
			return twin, c.offersTwin(r.ImportedModule(alias.Parent().(*syntax.Import)))
		}
	}
	return twin, false
}

// isSetWith reports whether twin has its value at the node at whenever class has. One that is imported
// only for a type checker has none.
func isSetWith(twin, class index.Binding, at syntax.Node) bool {
	return len(twin.Binds) == 0 || slices.ContainsFunc(twin.Binds, func(bind syntax.Node) bool {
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

func (c *candidate) offersTwin(modules []eval.Value) bool {
	return len(modules) == 1 && c.isTwin(c.file.r.Attribute(modules[0], c.class.Twin))
}

func (c *candidate) isTwin(values []eval.Value) bool {
	if len(values) != 1 {
		return false
	}
	member, _ := values[0].(eval.Member)
	twin, _ := member.Member.(*catalog.Twin)
	return twin != nil && twin.Of == c.class
}
