package knowledge

import "slices"

// Replacing says that a change to an input, or to anything inside it, replaces the resource.
type Replacing struct {
	Entry `yaml:",inline"`
	// Setting names the provider's setting that counts where the input is left out, or is "".
	Setting string
}

// Replaces reports whether a change at a path of snake_case names replaces the resource. f may be nil.
func (f *Facts) Replaces(names []string) bool {
	return f != nil && slices.ContainsFunc(f.Replacing, func(at At[*Replacing]) bool {
		return slices.ContainsFunc(at.Paths, func(p Path) bool { return len(p) <= len(names) && slices.EqualFunc(p, names[:len(p)], Matches) })
	})
}
