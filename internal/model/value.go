package model

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// Kind is what a Value is.
type Kind uint8

// The kinds of Value.
const (
	Unknown Kind = iota // Type is set where it is known
	Null
	Bool
	Number
	String
	List
	Object
	Reference // a resource
	Asset     // an asset or an archive; Class names which, and Items has its first argument
	Opaque    // anything else that the program makes, such as a function or an instance of its own Class
	Choice    // one of Items, which are two or more and no Choices
)

// Value is an input, or a part of one, as it is when it is sent. Values may be shared, and have no cycles.
type Value struct {
	Kind Kind
	// At is the literal or the call that makes the value, or zero.
	At Location

	// Output marks a value that is known only during the deployment. The other fields describe what it resolves to.
	Output bool
	Secret bool

	// Text is the value of a Bool ("true"), a Number or a String, if Known. A String that is not Known may have Parts.
	Text  string
	Known bool
	Parts []Part
	// Document is the value that a String is the JSON text of, or nil.
	Document *Value

	Items  []*Value
	Fields []*Field
	// Open marks a List or an Object that may have more than Items or Fields, or have lost some.
	Open bool
	// Optional marks an item that its List may lack, or have several times.
	Optional bool

	// Args is the input class that an Object is an instance of, or nil.
	Args *catalog.Object
	// Class names the class of an Asset, an Opaque value, or an Object of options.
	Class string

	Type *catalog.Type // of an Unknown or a member of an enum; may be nil
	// Resource is what a Reference refers to, or what an Unknown is the output Property of. It may be nil.
	Resource *Resource
	Property string // in snake_case, with dots between the levels
	// Sources are the resources that an Output is computed from, where the reader has kept track of that.
	Sources []*Resource
}

// Part is a piece of a string: known Text, or else something that Symbol may name, such as "stack" or
// "config:region". Parts with one Symbol are equal within a Program.
type Part struct {
	Text   string
	Known  bool
	Symbol string
}

// FolderSymbol starts the Symbol of a Part that is the path of a folder of the program. The absolute path follows it.
const FolderSymbol = "folder:"

// Field is an entry of an Object.
type Field struct {
	Key string
	// Certain says that the Object has this entry on every path.
	Certain bool
	Value   *Value
	// KeyAt is the key or keyword as it is written, and ValueAt the expression that gives the value. Either may be zero.
	KeyAt, ValueAt Location
	// Overridden are the earlier entries of the same literal that have this Key.
	Overridden []*Field
}

// Cases returns the values that v can be: the Items of a Choice, or else v alone. A nil v has none.
func (v *Value) Cases() []*Value {
	switch {
	case v == nil:
		return nil
	case v.Kind == Choice:
		return v.Items
	}
	return []*Value{v}
}

// Field returns the entry of an Object under key, or nil. v may be nil.
func (v *Value) Field(key string) *Field {
	if v != nil {
		for _, f := range v.Fields {
			if f.Key == key {
				return f
			}
		}
	}
	return nil
}

// Constant returns the text of a String that is known. v may be nil.
func (v *Value) Constant() (string, bool) {
	if v == nil || v.Kind != String || !v.Known {
		return "", false
	}
	return v.Text, true
}

// Pattern spells a String with its unknown parts in braces, as in "{stack}-db". Any other value is "{}".
func (v *Value) Pattern() string {
	if known, ok := v.Constant(); ok {
		return known
	}
	if v == nil || len(v.Parts) == 0 {
		return "{}"
	}
	var b strings.Builder
	for _, part := range v.Parts {
		if part.Known {
			b.WriteString(part.Text)
		} else {
			b.WriteString("{" + part.Symbol + "}")
		}
	}
	return b.String()
}
