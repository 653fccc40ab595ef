// Package catalog models what a Pulumi provider offers: modules, resources, functions and types.
// The readers in its sub-packages fill the model on demand. It knows nothing of the user's program.
//
// Each member is built once, so pointers compare by identity within one Catalog, and everything is
// safe to read from several goroutines.
package catalog

// Member is what a name in a module stands for: a *Module, *Resource, *Function, *Object, *Enum,
// *TypedDict or *Opaque.
type Member interface{ Declared() *Decl }

// Decl is what every member has.
type Decl struct {
	Name       string  // the Python name
	Module     *Module // the module that exports it; nil for a package's root module
	Deprecated string  // the SDK's message; empty when it is not deprecated
	Doc        Doc
	Location   Location
}

// Declared implements Member.
func (d *Decl) Declared() *Decl { return d }

// Location is the place of a name in an SDK's file. Path is empty for what came from a schema.
type Location struct {
	Path   string
	Offset int
}

// Resource is a resource class, or a package's Provider.
type Resource struct {
	Decl
	Token     string // empty for a hand-written class that computes it
	Provider  bool
	Component bool
	// TokenFormat is how such a class computes it, with the names of inputs in braces. It may be empty.
	TokenFormat string
	// Aliases are the tokens that the resource had before, which its constructor adds to the aliases option.
	Aliases []string
	Inputs  *Object // the constructor's keywords, which is also the resource's own Args class if it takes one
	Outputs *Object
	Params  []Param // of the constructor, in positional order; nil for what came from a schema
	// Methods names what its class defines besides the outputs. It is nil for what came from a schema.
	Methods []string
	// Getter describes the class's .get. That is read on first use, since few programs call it.
	Getter func() Getter
}

// Getter is what a resource's .get takes.
type Getter struct {
	State  *Object // the keywords beyond name, id and opts; nil when it takes none
	Params []Param // in positional order; nil for a class without .get, and for what came from a schema
}

// Param is a parameter of a resource's constructor, of its .get, or of a function.
type Param struct {
	Name string
	// Property is nil for the parameters that are no input: a resource's name, id and opts.
	Property *Property
	// Default, EnvDefault and Const say what a resource's constructor itself does with the value,
	// whether that came as a keyword or in the Args class. A constant is always sent.
	Default    string
	EnvDefault bool
	Const      string
}

// Function is get_x or get_x_output.
type Function struct {
	Decl
	Token      string
	OutputForm bool
	Inputs     *Object // in the order of the parameters, without opts
	Params     []Param // in positional order, with opts
	Result     *Type   // Any when it returns nothing
}

// Role says what an Object describes.
type Role uint8

// The roles of an Object. Input and ResourceInputs are the @pulumi.input_type classes that programs call.
const (
	Input          Role = iota // a nested input type
	ResourceInputs             // a resource's own Args class
	ResourceState              // _XState
	FunctionInputs             // a function's parameters
	Output                     // a nested output type, a resource's outputs or a function's result
	Settings                   // a provider's configuration
)

// Object is a type with named properties.
type Object struct {
	Decl
	Role       Role
	Properties []*Property // in the order of the class's getters
	TypedDict  string      // its name, FooArgsDict; empty when the SDK has none
	Owner      *Resource   // the resource whose inputs, state or outputs these are, or nil
	// Irregular marks a class whose constructor does something that the reader does not know, so a
	// dict cannot be shown to equal it, and Properties may be incomplete. ResourceInputs are also
	// irregular when their keywords cannot be shown to equal the class.
	Irregular bool
}

// TypedDict is the FooArgsDict of an input type.
type TypedDict struct {
	Decl
	Of *Object
}

// Opaque is a name that a module exports and the catalog cannot describe: a hand-written overlay,
// a config value, a helper.
type Opaque struct{ Decl }

// Property is a field of an Object.
type Property struct {
	Name string // in Python
	Wire string // as the engine receives it
	// Keyword is set where the resource's constructor or .get calls the property something other than
	// Name, as it does one named resource_name. The Args class cannot then pass the value on.
	Keyword string
	Type    *Type
	// Required marks a parameter that must be passed, even if it has a Default for None, and an
	// output that is never None.
	Required bool
	// Default is the Python literal that the constructor puts in place of None, or empty.
	Default string
	// EnvDefault marks a default that the constructor reads from the environment.
	EnvDefault bool
	// Const is the Python literal that the constructor stores in place of the value passed, or empty.
	// It is stored always if the property is Required or has a Default (which then equals Const),
	// and otherwise only for an argument other than None.
	Const string
	// Selectors are the values of this property that choose its object in a union. Only a schema knows them.
	Selectors  []string
	Secret     bool
	Replaces   bool // changing it replaces the resource; an SDK seldom knows
	Deprecated string
	Doc        Doc
	Location   Location
}

// Enum is a closed list of values.
type Enum struct {
	Decl
	Values []EnumValue
}

// EnumValue is one member of an Enum.
type EnumValue struct {
	Name    string // in Python
	Literal string // as Python source
	Doc     Doc
}

// Kind is the shape of a Type.
type Kind uint8

// The kinds of Type.
const (
	KindAny Kind = iota // also what cannot be read or found
	KindString
	KindInt
	KindNumber
	KindBool
	KindAsset // an asset or an archive
	KindResource
	KindEnum
	KindObject
	KindList
	KindMap
	KindUnion
)
