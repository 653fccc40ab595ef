package doctext

import (
	"slices"
	"strings"
)

// The documentation of a bridged provider was written for Terraform, and its generator respells only part of it.
var (
	// terraformNotice is a sentence that only says which release or package of Terraform has a feature.
	terraformNotice = pattern(`(?i)(?:requires?|(?:supported|introduced) in) (?:hashicorp )?terraform (?:version |v)?[\d.]+(?: (?:or|and) later)?\.$|` +
		`used with the terraform-provider-|^see \[?provider versions\b`)
	// terraformItself is a sentence that would be false of Pulumi: one about Terraform's releases, language or manual.
	terraformItself = pattern(`(?i)terraform(?: v?\d| versions?\b| core\b| hcl\b| language\b|'s (?:interpolation|` + "`" + `)|` +
		` (?:\w+ )?(?:docs|documentation|guidance)\b| import \w+_\w+\.)|\bwith terraform,? see\b|\$\$`)
	// terraformSubject is a paragraph about something that runs or reads Terraform.
	terraformSubject = pattern(`(?i)terraform (?:blueprint|state files|module|cloud|enterprise|registry|workspace|config object|template)|\b(?:helm|opentofu)\b`)
	terraformCommand = pattern(`(?i)\bterraform (?:apply|plan|destroy|refresh|import|show|state rm)\b`)
	// terraformTool is the name where it acts or owns something, or follows a preposition. Code and links come
	// first, so that they are skipped.
	terraformTool = pattern("`[^`]*`" + `|\[[^\]]*\]\(http[^)]*\)|` +
		`(?:^|[ (])[Tt]erraform(?: [a-z]| "| [A-Z]+ [Pp]rovider|'s |-(?:managed|specific|side|only)\b)|` +
		`\b(?:[Ii]n|by|via|through|of|outside|into|within|using|with|from) [Tt]erraform(?:[,;:)]|\.(?: |$)| \(|$)`)
	terraformName = strings.NewReplacer("Terraform", "Pulumi", "terraform", "Pulumi")
)

var pulumiCommands = map[string]string{
	"apply": "up", "plan": "preview", "destroy": "destroy", "refresh": "refresh", "import": "import",
	"show": "stack export", "state rm": "state delete",
}

// withoutTerraform says of Pulumi what a paragraph says of Terraform as the tool that deploys.
func withoutTerraform(text string) string {
	if !strings.Contains(text, "erraform") || terraformSubject().MatchString(text) {
		return text
	}
	all := sentences(text)
	kept := slices.DeleteFunc(slices.Clone(all), terraformNotice().MatchString)
	if len(kept) < len(all) {
		kept = slices.DeleteFunc(kept, func(sentence string) bool { return sentence == "Learn more." })
	}
	for i, sentence := range kept {
		if !terraformItself().MatchString(sentence) {
			kept[i] = ofPulumi(sentence)
		}
	}
	return strings.Join(kept, " ")
}

func ofPulumi(sentence string) string {
	sentence = terraformCommand().ReplaceAllStringFunc(sentence, func(command string) string {
		return "pulumi " + pulumiCommands[strings.ToLower(command[len("terraform "):])]
	})
	return terraformTool().ReplaceAllStringFunc(sentence, func(match string) string {
		if match[0] == '`' || match[0] == '[' {
			return match
		}
		return terraformName.Replace(match)
	})
}
