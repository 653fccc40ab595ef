package workspace

import (
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
)

// catalogCache keeps one catalog for each search path, until an SDK on it changes.
type catalogCache struct {
	mu     sync.Mutex
	byPath map[string]*sdk.Catalog
}

func catalogKey(searchPath []string) string { return strings.Join(searchPath, "\x00") }

func (c *catalogCache) open(searchPath []string) *sdk.Catalog {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byPath == nil {
		c.byPath = map[string]*sdk.Catalog{}
	}
	key := catalogKey(searchPath)
	if known := c.byPath[key]; known == nil || known.Stale() {
		c.byPath[key] = sdk.Open(searchPath)
	}
	return c.byPath[key]
}
