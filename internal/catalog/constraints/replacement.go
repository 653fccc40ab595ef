package constraints

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

var replacement = pattern(`^(?:` +
	`(?:changing|modifying|updating) this(?: (?:value|field|argument|property|attribute|parameter|setting))?(?: after creation)? ` +
	`(?:forces|will force|causes|will cause|triggers|will trigger) ` +
	`(?:a new [\w -]+ to be created|a new resource|(?:the )?creation of a new [\w ]+|(?:the )?re-?creation(?: of the \w+)?|the \w+ to be (?:re-?created|replaced))` +
	`|arbitrary map of values that, when changed, will trigger recreation of (?:the )?resource` +
	`|forces (?:a )?new resource` +
	`)$`)

// Replaces reports whether the documentation of an input says, with no condition, that a change to it replaces the resource.
func Replaces(p *catalog.Property) bool {
	doc := p.Doc.Text()
	return strings.Contains(strings.ToLower(doc), "forces new resource)") ||
		slices.ContainsFunc(sentences(doc), func(sentence string) bool { return replacement().MatchString(simplify(sentence)) })
}
