package migrate

import (
	"fmt"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Reason is why a call is left alone. The names appear in reports, and scripts may rely on them.
type Reason string

// The reasons.
const (
	Ignored       Reason = "ignored"
	Invalid       Reason = "invalid"
	Splat         Reason = "splat"
	Escapes       Reason = "escapes"
	Mixed         Reason = "mixed"
	Annotated     Reason = "annotated"
	Transformed   Reason = "transformed"
	Default       Reason = "default"
	Opaque        Reason = "opaque"
	Mistyped      Reason = "mistyped"
	Pickled       Reason = "pickled"
	OtherFile     Reason = "other-file"
	MayBeNone     Reason = "may-be-none"
	ProviderOrder Reason = "provider-order"
	Untranslated  Reason = "untranslated"
	Limit         Reason = "limit"
)

// Reasons lists every reason.
var Reasons = []Reason{
	Ignored, Invalid, Splat, Escapes, Mixed, Annotated, Transformed, Default, Opaque, Mistyped, Pickled, OtherFile,
	MayBeNone, ProviderOrder, Untranslated, Limit,
}

// Unsafe reports whether Options.Unsafe converts a call in spite of r.
func (r Reason) Unsafe() bool { return r == MayBeNone || r == ProviderOrder || r == Untranslated }

// Advice says what to change so that the call converts.
func (r Reason) Advice() string {
	switch r {
	case Ignored:
		return "Remove the infra-lsp: ignore comment to convert the call."
	case Invalid:
		return "The call raises as it stands, and a dict would hide that. Correct its arguments."
	case Splat:
		return "Write the arguments out as keywords."
	case Escapes:
		return "A dict has no attributes and no class. Keep what is read in a variable of its own, and hand the object only to resources."
	case Mixed:
		return "The resource ignores its other inputs while it has an Args object. Delete them, or move them into it."
	case Annotated:
		return "Annotate with the ...ArgsDict type, which SDKs have from mid-2024 on. With --keys snake, nested calls convert only together."
	case Transformed:
		return "The transformation would get a dict. Move it from transformations= to transforms=, which sees inputs as they are sent."
	case Default:
		return "The class fills in a value that a dict would lack. Pass a literal for that field."
	case Opaque:
		return "The class translates snake_case keys inside it, and nothing would do so for a dict here. Write the inner value in place."
	case Mistyped:
		return "Use the class that the property declares."
	case Pickled:
		return "Convert it when an update of the dynamic provider's resources is acceptable, or move the provider to a module of its own, which also updates them."
	case OtherFile:
		return "Run fix on both files together, or on the whole project."
	case MayBeNone:
		return "A class leaves None out; a dict sends null. Give the value a fallback, or use --unsafe if null does no harm."
	case ProviderOrder:
		return "A provider gets its settings as JSON text, in order. Put the arguments in the order of the class's fields, or use --unsafe."
	case Untranslated:
		return "Only camelCase keys are understood here. Convert the call with --keys camel."
	case Limit:
		return "Split the program, or simplify the code that the message points at."
	}
	return ""
}

// The advice for causes that their Reason's own does not fit.
const (
	adviceUnknown  = "That code may tell an object from a dict. Hand it only the fields that it needs, or convert the call by hand."
	adviceUnused   = "Delete it if nothing uses it. If code outside this repository does, convert it by hand."
	adviceExported = `If nothing outside this repository imports the package, set "private = true" in [tool.infra-lsp].`
	advicePatched  = "The replacement may tell an object from a dict. Convert the call by hand, together with it."
	adviceChanged  = "Pass a copy that does not change afterwards, such as dict(tags)."
	adviceDefault  = "Use default_factory=lambda: ... for the field."
	adviceModel    = "Annotate the field with the Args class alone, or with None beside it, and use camelCase keys. Pydantic cannot read an ...ArgsDict."
)

// blocker is what keeps a call as it is.
type blocker struct {
	reason  Reason
	message string
	advice  string      // empty for that of the reason
	cause   syntax.Node // nil when it is the call itself
	// root is the message of the call that the blocker started at. It is empty for that call's own.
	root string
	// typing marks a blocker that a call gets only so that it passes a type checker beside one that stays.
	typing bool
}

func blocked(reason Reason, cause syntax.Node, format string, args ...any) *blocker {
	return &blocker{reason: reason, message: fmt.Sprintf(format, args...), cause: cause}
}

func (h *blocker) advise(advice string) *blocker {
	h.advice = advice
	return h
}

// outranks reports whether h should be reported in place of other. A reason that Unsafe overrides
// is reported only when there is no firmer one, so that its advice is true.
func (h *blocker) outranks(other *blocker) bool {
	return h != nil && (other == nil || other.reason.Unsafe() && !h.reason.Unsafe() && !h.typing)
}
