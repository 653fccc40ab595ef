package doctext

import (
	"slices"
	"strings"
)

var (
	// flags is "(Output)" or "(Optional, Beta)" before a description.
	flags = pattern(`^\(((?:(?:Output(?:[- ]only)?|Computed|Optional|Required|Deprecated|Write-Only|Beta|\[Beta\]\([^()]*\))(?:, )?)+)\)[ .:]*`)
	// namedLink is a link whose address was defined elsewhere on the page. [a-z][0-9] is none.
	namedLink  = pattern(`\[([A-Za-z][\w ]+)\]\[[a-z]\w+\]`)
	anchorLink = pattern(`\[([^\[\]]*)\]\(#[^()]*\)`)
	// structure points at a part of a web page that a hover does not have, as do the sentences of pointer.
	structure = pattern(`(?i) ?\(?\b(?:(?:the|its) )?structure (?:of (?:this|the) \S+ (?:block )?)?(?:is )?(?:(?:docu\w+|defined|described) (?:below|above) ?)+\.?\)?`)
	pointer   = pattern(`(?i)^\(?(?:(?:see|refer to) [^.]{0,100}\b(?:below|above)(?: for [\w ]{0,40})?` +
		`|(?:(?:\S+ ){1,4}(?:is|are|supports fields) |fields |as )?(?:documented|detailed|defined|described) (?:below|above))\.?\)?$`)
	pointerTail = pattern(`,? (?:\((?:as )?(?:documented|detailed|defined|described|see) below\)|(?:as )?documented below)`)
	// nextSection is the title of the part of the page that came after this description.
	nextSection = pattern(`(?i)^(?:(?:\S+ ){1,3}blocks? (?:\w+ )?(?:supports?|contains?)(?: the following[\w ]*| \([^()]*\))?` +
		`|the following (?:arguments|attributes) are \w+|in addition to [^.]* (?:exported|arguments)):$`)
)

// otherLanguages are the listings that a Python programmer has no use for.
var otherLanguages = []string{"typescript", "javascript", "ts", "go", "csharp", "java", "hcl", "terraform", "tf"}

func dropDebris(blocks []rawBlock) []rawBlock {
	var kept []rawBlock
	for i, b := range blocks {
		if b.Kind == Listing {
			if !slices.Contains(otherLanguages, b.Language) {
				kept = append(kept, b)
			}
			continue
		}
		b.text = withoutTerraform(dropPointers(dropFlags(b.text)))
		introduces := i+1 < len(blocks) && blocks[i+1].Kind == Item
		if !introduces && strings.HasSuffix(b.text, ":") {
			last := sentences(b.text)
			if nextSection().MatchString(last[len(last)-1]) {
				b.text = strings.Join(last[:len(last)-1], " ")
			}
		}
		if b.text != "" {
			kept = append(kept, b)
		}
	}
	return kept
}

// dropFlags removes the flags that a hover states in its own words, and keeps those that add something.
func dropFlags(text string) string {
	var kept []string
	for m := flags().FindStringSubmatch(text); m != nil; m = flags().FindStringSubmatch(text) {
		text = text[len(m[0]):]
		for _, flag := range []string{"Beta", "Write-Only", "Deprecated"} {
			if strings.Contains(m[1], flag) && !slices.Contains(kept, flag) {
				kept = append(kept, flag)
			}
		}
	}
	text = strings.ReplaceAll(text, " (Output) ", " ")
	if kept == nil {
		return text
	}
	return strings.TrimSpace("(" + strings.Join(kept, ", ") + ") " + text)
}

func dropPointers(text string) string {
	text = strings.TrimSuffix(text, " - - -")
	if strings.Contains(text, "][") {
		text = namedLink().ReplaceAllString(text, "$1")
	}
	if !strings.Contains(text, "below") && !strings.Contains(text, "above") {
		return text
	}
	text = anchorLink().ReplaceAllString(text, "$1")
	text = structure().ReplaceAllStringFunc(text, func(m string) string {
		if strings.HasSuffix(m, ")") && !strings.Contains(m, "(") {
			return ")"
		}
		return " "
	})
	parts := sentences(strings.Join(strings.Fields(text), " "))
	text = strings.Join(slices.DeleteFunc(parts, pointer().MatchString), " ")
	return pointerTail().ReplaceAllString(text, "")
}
