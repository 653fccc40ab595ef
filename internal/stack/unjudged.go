package stack

import "slices"

// Unjudged returns the first key of each namespace in a file that no rule can say anything about: it is neither the
// project's, nor the engine's, nor that of a provider in Packages, and the program is not seen to read from it.
func (p *Project) Unjudged(file *Config) (first []*Setting) {
	seen := map[string]bool{p.Name: true, engineNamespace: true}
	for _, s := range file.Settings {
		if seen[s.Namespace] {
			continue
		}
		seen[s.Namespace] = true
		isRead := func(r Read) bool {
			return r.Key.Namespace == s.Namespace || slices.ContainsFunc(file.Settings, func(other *Setting) bool {
				return other.Namespace == s.Namespace && r.names(other.Key)
			})
		}
		if p.provider(s.Namespace) == nil && !slices.ContainsFunc(p.Reads(), isRead) {
			first = append(first, s)
		}
	}
	return first
}
