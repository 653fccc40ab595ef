// Package search finds resources, functions and properties by the words of their names and summaries. It keeps
// no index: each search skims the packages once.
package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/lists"
)

// MaxWords is how many words a query may have.
const MaxWords = 12

// Hit is a name that matches a query.
type Hit struct {
	Name string // dotted, starting with the provider's
	// Exact says that the query spells the provider and all of the name, and nothing else.
	Exact bool

	// matches says how well each word of the query matches, and prior how good a hit it is apart from that.
	matches [MaxWords]float64
	prior   float64
	score   float64
}

// Words returns the words of a query that count.
func Words(query string) []string {
	words := slices.DeleteFunc(split(query), func(word string) bool { return slices.Contains(fillers, word) })
	for i, word := range words {
		words[i] = stem(word)
	}
	return words
}

// Find returns what matches most of the words, best first. They come from Words, and are at most MaxWords.
func Find(packages []*catalog.Package, words []string) []*Hit {
	s := &searcher{words: words}
	var isProvider [MaxWords]bool
	for _, p := range packages {
		provider := s.inProvider(p)
		for i, match := range provider {
			isProvider[i] = isProvider[i] || match > 0
		}
		products := s.inProducts(knowledge.ProductsOf(p))
		catalog.Skim(p, func(member *catalog.Synopsis) { s.consider(p.Name, provider, products, member) })
	}
	// As in BM25, a word counts for more the fewer members have it. One that names a provider is common, yet decides much.
	weights, total := make([]float64, len(words)), 0.0
	for i := range words {
		weights[i] = math.Log(2 + float64(s.members)/float64(1+s.frequency[i]))
	}
	for i := range words {
		if isProvider[i] {
			weights[i] = slices.Max(weights)
		}
		total += weights[i]
	}
	hits := s.hits[:0]
	for _, hit := range s.hits {
		for i, weight := range weights {
			hit.score += weight / total * hit.matches[i]
		}
		if hit.score >= minMatch {
			hit.score, hits = hit.score+hit.prior, append(hits, hit)
		}
	}
	slices.SortFunc(hits, func(a, b *Hit) int { return cmp.Or(cmp.Compare(b.score, a.score), strings.Compare(a.Name, b.Name)) })
	return hits
}

// What each place and each trait adds to a score, in which all the words of the query are worth 1.
const (
	inSummary = 0.6 // of a word that is only there
	minMatch  = 0.4

	nameCovered   = 0.3
	serviceAlone  = 0.8 // how covered a name of one word counts as, if the query is just its module
	moduleCovered = 0.08
	perDocLength  = 0.012 // for each factor of e: what is used more has more examples
	isFunction    = -0.12
	isProperty    = -0.3
	isNested      = -0.12
	isDeprecated  = -0.15
	isPreview     = -0.05

	summaryLength = 400
)

type searcher struct {
	words []string

	mu        sync.Mutex
	hits      []*Hit
	members   int
	frequency [MaxWords]int
}

// inProvider returns the matches that all members of p have.
func (s *searcher) inProvider(p *catalog.Package) (matches [MaxWords]float64) {
	names := slices.Concat(split(p.Name), knowledge.ProviderOf(p.Root).OtherNames)
	for i, word := range s.words {
		if slices.ContainsFunc(names, func(name string) bool { return stem(name) == word }) {
			matches[i] = whole
		}
	}
	return matches
}

// inProducts returns the words of the query that spell another name of each module or resource.
func (s *searcher) inProducts(products knowledge.Products) map[string][MaxWords]bool {
	found := map[string][MaxWords]bool{}
	for place, names := range products {
		for _, name := range names {
			words := Words(name)
			if spelled := found[place]; lists.All(words, func(word string) bool { return slices.Contains(s.words, word) }) {
				for i, word := range s.words {
					spelled[i] = spelled[i] || slices.Contains(words, word)
				}
				found[place] = spelled
			}
		}
	}
	return found
}

func (s *searcher) consider(pkg string, provider [MaxWords]float64, products map[string][MaxWords]bool, member *catalog.Synopsis) {
	own, isExact := Hit{matches: provider}, slices.Contains(provider[:], whole)
	name := split(strings.TrimSuffix(member.Name, "Args"))
	covered := make([]bool, len(name))
	verbs := 0
	if member.Kind == catalog.FunctionEntry {
		own.prior, covered[0], verbs = isFunction, true, min(1, len(name)-1)
	}
	module, _, _ := strings.Cut(member.Module, ".")
	from, to := spelling(s.words, module)
	var ofModule, ofResource [MaxWords]bool
	if len(products) > 0 {
		ofModule, ofResource = products[module], products[module+"."+member.Name]
	}
	summary, inModuleLength := lead(member.Doc), 0
	isService := (from < to || slices.Contains(ofModule[:], true)) && member.Kind == catalog.ResourceEntry
	for i, word := range s.words {
		inPath := inModule(word, member.Module)
		if from <= i && i < to || ofModule[i] {
			inPath, isExact = whole, isExact && !ofModule[i]
		} else if provider[i] == 0 {
			isService = false
		}
		if inPath > 0 {
			inModuleLength += len(word)
		}
		own.matches[i] = max(own.matches[i], inPath, inName(word, name, covered))
		if ofResource[i] || member.Kind == catalog.ResourceEntry && isAcronym(word, name) {
			own.matches[i], covered = max(own.matches[i], compound), slices.Repeat([]bool{true}, len(name))
			isExact = false
		}
		if isExact = isExact && own.matches[i] >= compound; own.matches[i] < inSummary && inProse(word, summary) {
			own.matches[i] = inSummary
		}
	}
	own.prior += priorOf(member)
	own.prior += moduleCovered * min(1, float64(1+inModuleLength)/float64(1+len(module)))
	coverage := share(name[verbs:], covered[verbs:])
	if isService {
		coverage = max(coverage, serviceAlone/float64(len(name)))
	}

	qualified := sync.OnceValue(func() string { return strings.Replace(pkg+"."+member.Module+"."+member.Name, "..", ".", 1) })
	hits := s.inputsOf(member, own, qualified, coverage)
	if member.Kind != catalog.InputEntry && slices.ContainsFunc(own.matches[:], func(match float64) bool { return match > 0 }) {
		own.Name, own.Exact = qualified(), isExact && !slices.Contains(covered, false)
		own.prior += nameCovered * coverage
		hits = append(hits, new(own))
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hits = append(s.hits, hits...); member.Kind != catalog.InputEntry {
		s.members++
		for i := range s.words {
			if own.matches[i] > 0 {
				s.frequency[i]++
			}
		}
	}
}

func priorOf(member *catalog.Synopsis) float64 {
	prior := perDocLength * math.Log(float64(1+len(member.Doc)))
	if member.Deprecated {
		prior += isDeprecated
	}
	if strings.Contains(member.Module, "alpha") || strings.Contains(member.Module, "beta") || strings.Contains(member.Module, "preview") {
		prior += isPreview
	}
	if member.Kind == catalog.InputEntry {
		prior += isNested
	}
	return prior
}

// inputsOf returns the inputs whose names add a word to what their owner matches.
func (s *searcher) inputsOf(member *catalog.Synopsis, owner Hit, ownerName func() string, ownerCovered float64) (hits []*Hit) {
	var lacking []string
	for i, word := range s.words {
		if owner.matches[i] < compound {
			lacking = append(lacking, word)
		}
	}
	if lacking == nil {
		return nil
	}
	for input, doc := range member.Inputs {
		if !slices.ContainsFunc(lacking, func(word string) bool { return strings.Contains(input, word) }) {
			continue
		}
		hit, name, summary := owner, split(input), lead(doc)
		covered, sum := make([]bool, len(name)), 0.0
		for i, word := range s.words {
			if hit.matches[i] = max(hit.matches[i], inName(word, name, covered)); hit.matches[i] < inSummary && inProse(word, summary) {
				hit.matches[i] = inSummary
			}
			sum += hit.matches[i]
		}
		if slices.Contains(covered, true) && sum > float64(len(s.words))/2 {
			hit.Name = ownerName() + "." + input
			hit.prior += isProperty + nameCovered*(0.7*share(name, covered)+0.3*ownerCovered)
			hits = append(hits, &hit)
		}
	}
	return hits
}

// lead returns the start of documentation, before any example, in lower case.
func lead(doc string) string {
	doc = strings.TrimSpace(doc)
	doc, _, _ = strings.Cut(doc[:min(len(doc), summaryLength)], "## ")
	return strings.ToLower(doc)
}

// share returns how much of a name is covered.
func share(name []string, covered []bool) float64 {
	count := 0
	for _, is := range covered {
		if is {
			count++
		}
	}
	return float64(count) / float64(max(1, len(name)))
}
