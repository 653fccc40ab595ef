package model

// Export is an output of the stack.
type Export struct {
	Site
	Name, Value *Value
}

// StackRead is a read of another stack's output.
type StackRead struct {
	Site
	Stack, Name *Value
	Required    bool
}
