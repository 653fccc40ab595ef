package core

import "strings"

// Signature is the parameters of a function or a method of the pulumi package, without self.
type Signature struct {
	Names    []string
	Required int // how many of the first have no default
}

var signatures = map[string]Signature{
	"export":                        {[]string{"name", "value"}, 2},
	"get_organization":              {},
	"get_project":                   {},
	"get_stack":                     {},
	"Output.from_input":             {[]string{"val"}, 1},
	"Output.secret":                 {[]string{"val"}, 1},
	"Output.unsecret":               {[]string{"val"}, 1},
	"StackReference.get_output":     {[]string{"name"}, 1},
	"StackReference.require_output": {[]string{"name"}, 1},
}

// SignatureOf returns the parameters of a dotted name in the pulumi package, if they are listed.
func SignatureOf(name string) (Signature, bool) {
	switch {
	case strings.HasPrefix(name, "Config.get"):
		return Signature{[]string{"key", "default"}, 1}, true
	case strings.HasPrefix(name, "Config.require"):
		return Signature{[]string{"key"}, 1}, true
	}
	s, ok := signatures[name]
	return s, ok
}
