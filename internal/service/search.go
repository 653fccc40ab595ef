package service

import (
	"errors"
	"fmt"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/search"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Found is a result of Search. Describe takes its Name.
type Found struct {
	Name    string `json:"name"`
	Kind    string `json:"kind"` // resource, function or property
	Summary string `json:"summary"`
}

// Search returns the best results for a query in the packages of a project, at most limit, and whether there are more.
func Search(s *workspace.Snapshot, p *project.Project, query string, limit int) (results []Found, more bool, err error) {
	words := search.Words(query)
	switch {
	case len(words) == 0:
		return nil, false, errors.New("the query has no word to search for")
	case len(words) > search.MaxWords:
		return nil, false, fmt.Errorf("the query has %d words, and the limit is %d", len(words), search.MaxWords)
	}
	packages, err := packagesOf(s, p)
	if err != nil {
		return nil, false, err
	}
	hits := search.Find(packages, words)
	results = describeHits(packages, hits, limit)
	return results, len(results) == limit && len(hits) > limit, nil
}

// describeHits leaves out what the catalog does not have, since a search only skims the files.
func describeHits(packages []*catalog.Package, hits []*search.Hit, limit int) []Found {
	results := []Found{}
	for _, hit := range hits {
		if len(results) == limit {
			break
		}
		if subject, name, err := docs.Find(packages, hit.Name); err == nil {
			kind, summary := docs.Summary(subject)
			results = append(results, Found{name, kind, summary})
		}
	}
	return results
}
