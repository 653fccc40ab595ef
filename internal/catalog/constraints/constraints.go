// Package constraints reads what only the documentation of an input says: which inputs exclude or need
// each other, ranges, lengths, the spelling of names, and lists of values.
//
// The grammar is strict. A sentence counts only if all of it is understood, so one with a condition
// says nothing; and other sentences that cast doubt on it take it back. Documentation is read on first
// use and kept as long as its catalog. Everything is safe for concurrent use.
package constraints

import (
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// Set is the constraints of one object type. It names properties by their Python names, since a
// pointer into the catalog would keep that alive.
type Set struct {
	Groups []Group
	Needs  []Need
	limits map[string]func() *Limits
}

// Group is properties of which only one may be set, or one must be, or both.
type Group struct {
	Names                 []string // two or more, in the object's order
	AtMostOne, AtLeastOne bool
}

// Need says that where Name is set, Needed must be too.
type Need struct{ Name, Needed string }

// Limits are what one property's value must keep to. Each may be nil.
type Limits struct {
	Range  *Range            // of a number
	Format *knowledge.Format // of a string
	Values *Values           // of a string, or of each string in a list
}

var none = &Limits{}

// Limits returns those of a property of the object. The result is never nil.
func (s *Set) Limits(p *catalog.Property) *Limits {
	if limits := s.limits[p.Name]; limits != nil {
		return limits()
	}
	return none
}

var sets memo.Weak[catalog.Object, *Set]

// Of returns the constraints of an object type.
func Of(o *catalog.Object) *Set { return sets.Get(o, read) }

func read(o *catalog.Object) *Set {
	docs := catalog.PropertyDocs(o)
	s := &Set{limits: map[string]func() *Limits{}}
	s.Groups, s.Needs = readRelations(o, docs)
	for i, p := range o.Properties {
		if read := limitsReader(p, docs[i]); read != nil {
			s.limits[p.Name] = sync.OnceValue(read)
		}
	}
	return s
}

// limitsReader returns the function that parses the documentation of p, or nil if that cannot hold a limit.
func limitsReader(p *catalog.Property, doc string) func() *Limits {
	name, t := p.Name, p.Type
	inList := t.Kind == catalog.KindList
	if inList {
		t = t.Elem
	}
	isText := t.Kind == catalog.KindString || t.Kind == catalog.KindUnion && isOpenEnum(t)
	hasFormat := isText && !inList && mentions(doc, "haracter", "ength", "etter", "lphanumeric")
	hasValues := isText && mentions(doc, "alue", "ptions", "ne of")
	switch {
	case (t.Kind == catalog.KindInt || t.Kind == catalog.KindNumber) && !inList && hasDigit(doc):
		return func() *Limits { return &Limits{Range: readRange(name, doc)} }
	case hasFormat || hasValues:
		return func() *Limits {
			var l Limits
			if hasFormat {
				l.Format = readFormat(name, doc)
			}
			if hasValues {
				l.Values = readValues(doc)
			}
			return &l
		}
	}
	return nil
}

func isOpenEnum(t *catalog.Type) bool {
	return len(t.Members) == 2 && (t.Members[0].Kind == catalog.KindString && t.Members[1].Kind == catalog.KindEnum ||
		t.Members[0].Kind == catalog.KindEnum && t.Members[1].Kind == catalog.KindString)
}
