package model

// Deployment is the stack that a program is evaluated for.
type Deployment struct {
	// Project and Stack are their names, or "" where one is not known.
	Project, Stack string
	// Config has the values by "namespace:key". A secret is Unknown.
	Config map[string]*Value
	// Complete says that a key which Config lacks is not set.
	Complete bool
	// Uncertain reports whether a key may have another value than Config and Complete say. It may be nil.
	Uncertain func(key string) bool
}

// Outcome is what a program does in one Deployment.
type Outcome struct {
	*Program
	// Raises says that the program cannot get to its end, so that the model lacks the rest.
	Raises bool
	// Libraries names what it calls that is not evaluated and may register resources, in order.
	Libraries []string
	// TransformedOptions names the options, in snake_case, that a transformation may set.
	TransformedOptions []string
}
