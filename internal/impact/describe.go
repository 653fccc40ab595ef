package impact

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// Describe names a resource in a message, as in `Bucket "logs"`.
func Describe(r *model.Resource) string {
	u := urn.Of(r)
	kind := "resource"
	if token, ok := u.Type.Constant(); r.Type != nil {
		kind = r.Type.Name
	} else if ok && !strings.HasSuffix(token, ":") && token != "" {
		kind = token[strings.LastIndexByte(token, ':')+1:]
	}
	return fmt.Sprintf("%s %q", kind, u.Name)
}

func describe(r *resource) string { return "the " + Describe(r.Resource) }

// capital starts a sentence with what describe returns.
func capital(s string) string { return "T" + s[1:] }

func count(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
