package spell

import (
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// VariableOf returns what the calls that make r are assigned to, from the outermost, or "" if none is.
func VariableOf(r *model.Resource) (name string) {
	made := Node(r.Made)
	for _, caller := range r.Callers {
		if Node(caller) == made {
			break
		}
		name += targetOf(Node(caller))
	}
	if made != nil && targetOf(made) == "" {
		if _, isReturned := made.Parent().(*syntax.Return); !isReturned {
			return ""
		}
	}
	return name + targetOf(made)
}

func targetOf(call syntax.Node) string {
	if call == nil {
		return ""
	}
	switch stmt := call.Parent().(type) {
	case *syntax.Assign:
		return treeOf(stmt).Text(stmt.Targets[0]) + "="
	case *syntax.AnnAssign:
		return treeOf(stmt).Text(stmt.Target) + "="
	}
	return ""
}
