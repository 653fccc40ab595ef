package model

// Export is an output of the stack.
type Export struct {
	Site
	Name, Value *Value
	NameAt      Location // the expression that gives Name, or zero
}

// StackRead is a read of another stack. The reads form trees: a reference to the stack has no Name, and stands
// for all its outputs; an output is read Within a reference, and a key or an index Within an output.
type StackRead struct {
	Site
	Stack *Value // the stack's name as it is given, such as "acme/network/dev"
	Name  *Value
	// NameAt is the expression that gives Name, or for a reference Stack. It may be zero.
	NameAt Location
	// Within is nil for a reference, and for an output of a reference that is not known.
	Within *StackRead
	// Required says that the program raises if there is nothing under Name.
	Required bool
	// Whole says that the value is also used in another way than by reading a key: it is sent, printed, looped
	// over, or handed to code that is not evaluated. Then any key inside it may matter.
	Whole bool
	// Extended says that the reader may add keys of its own to the value.
	Extended bool
}

// IsTest reports whether r only asks whether Name is there. Such a read is At its name.
func (r *StackRead) IsTest() bool { return r.Name != nil && r.At == r.NameAt }

// IsKey reports whether r reads a part of an output.
func (r *StackRead) IsKey() bool { return r.Within != nil && r.Within.Name != nil }
