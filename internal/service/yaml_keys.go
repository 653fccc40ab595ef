package service

import "github.com/infra-lsp/infra-lsp/internal/yaml"

// yamlKeysAt returns the keys that lead to offset in a YAML file, outermost first.
func yamlKeysAt(root *yaml.Node, offset int) (keys []string) {
	for n := root; n != nil; {
		var inner *yaml.Node
		for _, item := range n.Items {
			if item.Span.Start <= offset {
				inner = item
			}
		}
		for i, pair := range n.Pairs {
			if pair.Key.Span.Start <= offset && (i+1 == len(n.Pairs) || offset < n.Pairs[i+1].Key.Span.Start) {
				keys, inner = append(keys, pair.Key.Value), pair.Value
			}
		}
		n = inner
	}
	return keys
}
