// Package model describes what a Pulumi program would register, in terms of no language. A reader of
// a language builds it, and rules and navigation read it. It does not change once it is built.
package model

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Location is a place in a file. The zero value is no place.
type Location struct {
	Path string
	Span text.Span
	// Node is the language's own handle on the place, with which it spells a fix.
	Node any
}

// Program is one entry point and all that it runs. Each list is in the order of execution.
type Program struct {
	Entry string
	// Dir is the folder that the program runs in, or "" if that is not known.
	Dir string
	// Partial marks a program that stands for code which no entry point runs, such as a function that
	// nothing calls. Its resources are what that code would make, and belong to no stack.
	Partial bool
	// Test marks a program that runs under mocks, and so meets neither the engine nor a cloud.
	Test bool
	// WireNames marks a program without an SDK: it names properties by their wire names alone.
	WireNames bool
	// TypeChecked marks a program whose language holds each resource against its schema before it runs. That
	// takes any scalar or resource for a string, and converts nothing else.
	TypeChecked bool

	Resources  []*Resource
	Invokes    []*Invoke
	Config     []*ConfigRead
	Exports    []*Export
	References []*StackRead
	// Fragments are the values whose type the program states: a call of an input class, or a variable,
	// parameter or result that is declared with one. They may reach a resource as well.
	Fragments []*Fragment

	// WritesFiles says that the program may make files, run commands or change its working directory.
	WritesFiles bool

	// Limit is where the evaluation first had to give up precision to stay within its bounds, or nil.
	Limit *Location
	// Unordered says that Limit is not due to size, but is code whose changes come at a time that is not known.
	Unordered bool
}

// Site says where and when a program does something. One place in a file has a Site for each call
// path that leads to it, and for each round of a loop over a known sequence.
type Site struct {
	At      Location   // the callee
	Callers []Location // the calls that lead here, outermost first
	When    *Condition // nil if it always happens
	// Repeated marks a site in a loop of unknown length, or in recursion: it happens any number of times.
	Repeated bool
	// Deferred is the apply whose callback this runs in, or nil.
	Deferred *Location
	// Lazy marks code that runs only if something waits for it or calls it back, such as a generator.
	Lazy bool
	// Tried marks a site that an exception may pass by without ending the program.
	Tried bool
	// AfterExit marks a site before which the program may have ended with success.
	AfterExit bool
	// Unreached marks code that this program's constants keep from running, or that nothing calls. It is
	// worth checking, but deploys nothing.
	Unreached bool
	// Merged marks a site whose values stand for several callers at once, so that a value may seem to
	// arrive here although it goes elsewhere.
	Merged bool
}

// Resource is a resource, a component or a provider.
type Resource struct {
	Site
	// Type is nil for a class of the program itself, which has a Token. So has a Type that computes its own.
	Type      *catalog.Resource
	Token     *Value
	Component bool
	// Made is the call of the class. For a class of the program, At is where it calls the constructor of its base.
	Made Location
	Read bool // it is looked up with get, and not managed

	Name *Value // nil if none is given
	ID   *Value // of a Read; may be nil
	// Inputs is an Object whose keys are the keywords as written, without the name and the options.
	Inputs *Value
	// Args is the resource's own Args object, with which Inputs are ignored. It may be nil.
	Args *Value
	// Options is an Object whose keys are the options in snake_case, or whatever else is given. It is nil
	// if there are none, but Null if a class of the program passes on that it got none.
	Options *Value
	Parent  *Resource // nil if there is none, or it is not certain
	// Within is the innermost component whose constructor is running, or nil.
	Within *Resource
	// EarlyParent is the class of a parent that is not registered yet, or nil.
	EarlyParent *Location
	// Transformed says that a callback may change the inputs before they are sent.
	Transformed bool
	// Escaped says that code which is not evaluated gets hold of the resource.
	Escaped bool
	// Completed says that the program may register the outputs of this component of its own.
	Completed bool
}

// Invoke is a call of a provider's function.
type Invoke struct {
	Site
	Function *catalog.Function
	Inputs   *Value // an Object; positional arguments have their parameter's name
	Options  *Value // may be nil
}

// Fragment is a value with the type that the program says it has.
type Fragment struct {
	Type  *catalog.Type
	Value *Value
}

// Condition is the outcome of a test, on top of those of the tests before it.
type Condition struct {
	Test    Location
	Outcome bool
	// Inexact marks a condition that stands for several ways past Test, and has no single Outcome.
	Inexact bool
	// Loop marks the condition of a round of a loop of unknown length, which Test is, and which no round leaves.
	Loop bool
	// Required marks the outcome without which the program raises.
	Required bool
	Outer    *Condition
}

// Certain reports whether c holds in every run that does not raise. A nil Condition does.
func (c *Condition) Certain() bool { return c.FollowsFrom(nil) }

// FollowsFrom reports whether c holds in every run in which other does, and that does not raise.
func (c *Condition) FollowsFrom(other *Condition) bool {
	for ; c != nil; c = c.Outer {
		if !c.Required && !other.includes(c) {
			return false
		}
	}
	return true
}

func (c *Condition) includes(part *Condition) bool {
	for ; c != nil; c = c.Outer {
		if c == part {
			return true
		}
	}
	return false
}
