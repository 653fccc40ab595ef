package service

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// repeatedKeys counts the keywords and the keys that their call, dict or mapping has twice, in a text for f.
func repeatedKeys(f *workspace.File, text string) (count int) {
	if f.IsStack() {
		return repeatedIn(yaml.Parse(text).Root)
	}
	tree := syntax.Parse(text)
	syntax.Inspect(tree, func(n syntax.Node) bool {
		var keys []string
		switch n := n.(type) {
		case *syntax.Call:
			for _, arg := range n.Args {
				if arg.Keyword.Text != "" {
					keys = append(keys, arg.Keyword.Text)
				}
			}
		case *syntax.Dict:
			for _, item := range n.Items {
				if s, ok := item.Key.(*syntax.Str); ok {
					if key, known := tree.StringValue(s); known {
						keys = append(keys, key)
					}
				}
			}
		}
		count += repeatedAmong(keys)
		return true
	})
	return count
}

func repeatedIn(n *yaml.Node) (count int) {
	if n == nil {
		return 0
	}
	for _, item := range n.Items {
		count += repeatedIn(item)
	}
	var keys []string
	for _, pair := range n.Pairs {
		keys, count = append(keys, pair.Key.Value), count+repeatedIn(pair.Value)
	}
	return count + repeatedAmong(keys)
}

func repeatedAmong(keys []string) int {
	slices.Sort(keys)
	return len(keys) - len(slices.Compact(keys))
}
