package doctext

import (
	"slices"
	"strings"
)

// Page is the documentation of a resource or a function, taken apart.
type Page struct {
	Summary  Doc      // what comes before the first heading or example
	Examples []string // Python programs
	YAML     string   // the first Pulumi YAML program, or ""; only a schema has one
	Imports  []string // "pulumi import" commands
}

// ParsePage takes apart the documentation of a resource or a function.
func ParsePage(text string) Page {
	blocks := splitBlocks(normalize(text))
	var page Page
	for _, b := range blocks {
		switch {
		case b.Kind != Listing:
		case b.Language == "python":
			page.Examples = append(page.Examples, b.Code)
		case b.Language == "yaml" && page.YAML == "" && yamlSection().MatchString(b.Code):
			page.YAML = b.Code
		default:
			page.Imports = appendImports(page.Imports, b.Code)
		}
	}
	page.Summary = toDoc(dropDebris(summary(blocks)))
	return page
}

var yamlSection = pattern(`(?m)^(?:resources|variables):`)

var sectionTitle = pattern(`(?i)^(?:examples?|import)\b`)

func summary(blocks []rawBlock) []rawBlock {
	if len(blocks) > 0 && blocks[0].Kind == Heading && !sectionTitle().MatchString(blocks[0].text) {
		blocks = blocks[1:] // the page's own title
	}
	end := slices.IndexFunc(blocks, func(b rawBlock) bool { return b.Kind == Heading || b.Language == "python" })
	if end < 0 {
		return blocks
	}
	if end > 1 && strings.HasSuffix(blocks[end-1].text, ":") {
		end-- // it introduces what is cut off
	}
	return blocks[:end]
}

// importCommand has a type, a name and an id. Generators also put "pulumi import TYPE" before
// lines of prose and of Terraform, which have more words or start with a capital.
var importCommand = pattern(`^(?:\$ |% )?(pulumi import \S+:\S+ +(?:[^\sA-Z]\S* +\S.*|\S+ +\S+))$`)

func appendImports(commands []string, code string) []string {
	for line := range strings.Lines(strings.ReplaceAll(code, "\\\n", "")) {
		m := importCommand().FindStringSubmatch(strings.TrimSpace(line))
		if m != nil && !strings.Contains(m[1], "`") && !slices.Contains(commands, m[1]) {
			commands = append(commands, m[1])
		}
	}
	return commands
}

// replaces matches only a sentence that has no condition: "Changing this forces a new resource."
var replaces = pattern(`(?i)(?:^|[.!*] |\()(?:` +
	`(?:changing|modifying|updating) (?:this|it)(?: \w+)? (?:will )?(?:` +
	`(?:forces?|creates?|causes?|triggers?|results? in) (?:\w+ to create |the creation of )?(?:an? )?new\b` +
	`|(?:forces?|causes?|triggers?|requires?|results? in) (?:[\w/]+ ){0,4}(?:re-?creat|replac)` +
	`|(?:destroys? and )?(?:re-?creates?|replaces?) the\b)` +
	`|forces (?:a )?(?:new resource|replacement)(?: if changed| to be created)?[.)])`)

// SaysReplaces reports whether a property's documentation states that changing it replaces the resource.
func SaysReplaces(text string) bool {
	return replaces().MatchString(strings.Join(strings.Fields(text), " "))
}
