package knowledge

import "github.com/infra-lsp/infra-lsp/internal/catalog"

// UsualSuffix returns how many characters a provider adds to most of the automatic names in its tables,
// or 0. It is a guess for the resources that the tables lack.
func UsualSuffix(p *catalog.Package) (length int) {
	if p == nil || providers()[p.Name] == nil {
		return 0
	}
	counts := map[int]int{}
	for _, name := range providers()[p.Name]().Names {
		if a := name.Automatic; a != nil {
			n := len(a.Separator) + a.Random
			if counts[n]++; counts[n] > counts[length] {
				length = n
			}
		}
	}
	return length
}
