package doctext

import (
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/doctext/doctexttest"
)

// ticked lets a case write ´ for a backtick.
func ticked(s string) string { return strings.ReplaceAll(s, "´", "`") }

var cleanCases = []struct{ name, text, want string }{
	{"lines join", "The size\nof a crate.", "The size of a crate."},
	{"structure", "A lid.\nStructure is documented below.\n\n- - -", "A lid."},
	{"structure inside", "A lid. Structure is\ndocumented below. Not with ´seal´.", "A lid. Not with ´seal´."},
	{"structure link", "A lid. Structure is [documented below](#nested_lid).", "A lid."},
	{"pointers", "A lid. See ´lid´ Block below for details. Fields are documented below.", "A lid."},
	{"below that means something", "Alerts when the level is below 5.", "Alerts when the level is below 5."},
	{"anchor", "A lid.\n\n<a name=\"nested_hinge\"></a>The ´hinge´ block supports:", "A lid."},
	{"next section", "A lid.\n\nThe following arguments are optional:", "A lid."},
	{"flags", "(Output)\nThe weight.", "The weight."},
	{"flags that inform", "(Optional, [Beta](https://example.com/beta))\nThe weight.", "(Beta) The weight."},
	{"Terraform as the tool", "Whether Terraform may burn a Terraform-managed crate, as in terraform's state.", "Whether Pulumi may burn a Pulumi-managed crate, as in Pulumi's state."},
	{"Terraform's commands", "A 'terraform apply' or ´terraform destroy´ fails, as Terraform plan shows.", "A 'pulumi up' or ´pulumi destroy´ fails, as pulumi preview shows."},
	{"Terraform's versions", "A lid. Requires Terraform 1.11 or later. Never stored.", "A lid. Never stored."},
	{"Terraform's packages", "A lid.\n\n> **Warning:** It should be used with the terraform-provider-yard-beta provider.\nSee Provider Versions for more details on beta resources.", "A lid."},
	{"Terraform in values", `Defaults to "terraform", ´terraform´, terraform-1 or yard/terraform.`, `Defaults to "terraform", ´terraform´, terraform-1 or yard/terraform.`},
	{"Terraform in links", "See [the Terraform guide](https://www.terraform.io/a).", "See [the Terraform guide](https://www.terraform.io/a)."},
	{"Terraform as the subject", "A zipped Terraform blueprint, which Terraform reads.", "A zipped Terraform blueprint, which Terraform reads."},
	{"Terraform after a preposition", "Changes outside of Terraform, or by terraform.", "Changes outside of Pulumi, or by Pulumi."},
	{"Terraform as a choice", "Terraform Crate Name. For Terraform, use oak. Set if the tool is Terraform", "Terraform Crate Name. For Terraform, use oak. Set if the tool is Terraform"},
	{"Terraform's language", "Use ´jsonencode´ in Terraform HCL. Terraform sorts it.", "Use ´jsonencode´ in Terraform HCL. Pulumi sorts it."},
	{"chooser", "<!--Start PulumiCodeChooser -->\n´´´typescript\nx\n´´´\n´´´python\ny = '<b>'\n´´´\n<!--End PulumiCodeChooser -->", "´´´python\ny = '<b>'\n´´´"},
	{"template tags", "A crate.\n{{% examples %}}\n{{% /examples %}}", "A crate."},
	{"language span", `Set <span pulumi-lang-nodejs="´lidSize´" pulumi-lang-python="´lid_size´">´lidSize´</span>.`, "Set ´lid_size´."},
	{"escaped quotes", "´´´python\nx = \\\"\\\"\\\"a\\\"\\\"\\\"\n´´´", "´´´python\nx = \"\"\"a\"\"\"\n´´´"},
	{"parameters", "A crate.\n\n:param str name: Its name.", "A crate."},
	{"note", "~>**NOTE**: Heavy\nwhen full.", "> **NOTE**: Heavy when full."},
	{"lists", "Kinds:\n* wood\n    * oak\n      or ash\n* tin.\nOthers rot.", "Kinds:\n\n- wood\n  - oak or ash\n- tin.\n\nOthers rot."},
	{"values on lines", "Possible values:\nOAK\nTIN: Light.", "Possible values:\n\n- OAK\n- TIN: Light."},
	{"html", "<p>Use <code>a</code>, see <a href='https://example.com/a'>this</a>.</p><ul><li>one</li></ul>", "Use ´a´, see [this](https://example.com/a).\n\n- one"},
	{"placeholders and wildcards", "As in yards/<Yard ID>/*/crates/*.", `As in yards/\<Yard ID>/\*/crates/\*.`},
	{"tags in code", "Use ´<b>´ and ´<a name=x></a>´.", "Use ´<b>´ and ´<a name=x></a>´."},
	{"bare address", "See https://example.com/a_(b)/c.", "See [https://example.com/a\\_(b)/c](https://example.com/a_%28b%29/c)."},
	{"script", "<script>x()</script>", `\<script>x()\</script>`},
	{"command link", "[Open](command:crate.open) or [read](/docs/crate)", "Open or read"},
	{"reference link", "[Open][1]\n\n[1]: command:crate.open", "\\[Open]\\[1]\n\n\\[1]: command:crate.open"},
	{"named link", "Use [oak crates][oak], named [a-z][0-9].", `Use oak crates, named \[a-z]\[0-9].`},
	{"stress", "It *does* rot, _not_ rust, says oak_or_ash.", "It does rot, not rust, says oak_or_ash."},
	{"image", "![A crate](https://example.com/c.png)<img src=\"https://example.com/d.png\">", "A crate"},
	{"mail across a backtick", "a´@example.com´", "a´ @example.com ´"},
	{"address that would swallow a backtick", "www.example.com/´a ![b](https://example.com/c)´", "´www.example.com/´ ´a ![b](https://example.com/c)´"},
	{"scheme inside a word", "1_ftp://example.com", "1\\_´ftp://example.com´"},
	{"mail and other schemes", "Ask a@example.com, or ftp://example.com/a.", "Ask ´a@example.com´, or ´ftp://example.com/a´."},
	{"entities", "a &lt;b&gt; &#27;[0m", `a \<b> \[0m`},
	{"terminal escapes", "a\x1b[31m b\u202e\u009b", `a\[31m b`},
	{"stress with code and digits", "_Only one ´lid´_, see *Crates 2 Go*.", "Only one ´lid´, see Crates 2 Go."},
	{"padded markup", "** Heavy ** says [the guide] (https://example.com).", "**Heavy** says [the guide](https://example.com)."},
	{"regular expression", "Like [a-z]([-a-z0-9]*[a-z0-9])?.", `Like \[a-z](\[-a-z0-9]\*\[a-z0-9])?.`},
	{"indented prose", "Kinds:\n    1. oak\n    2. ash\n\n        Both rot.", "Kinds:\n\n1. oak\n2. ash\n\nBoth rot."},
	{"comparison", "Weight\n>= 5.", "Weight >= 5."},
	{"open fence", "´´´\nx = 1", "´´´\nx = 1\n´´´"},
	{"table", "| a | b |\n|---|---|", "´´´\n| a | b |\n|---|---|\n´´´"},
}

func TestClean(t *testing.T) {
	for _, c := range cleanCases {
		if got := Clean(ticked(c.text)).Markdown(); got != ticked(c.want) {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, ticked(c.want))
		}
	}
}

func TestPlain(t *testing.T) {
	text := ticked("**Heavy** when ´full´, see [the guide](https://example.com/g).\n* one two three four five six seven\n\n´´´python\nx = 1\n´´´")
	want := "Heavy when full, see the guide\n(https://example.com/g).\n\n- one two three four five six\n  seven\n\n    x = 1"
	if got := Clean(text).Plain(30); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSentence(t *testing.T) {
	doc := Clean("Required. The size, e.g. Large, of a [crate](https://example.com). It never shrinks.")
	for limit, want := range map[int]string{80: "The size, e.g. Large, of a crate.", 24: "The size, e.g. Large…"} {
		if got := doc.Sentence(limit); got != want {
			t.Errorf("Sentence(%d) = %q, want %q", limit, got, want)
		}
	}
}

func TestParsePage(t *testing.T) {
	page := ParsePage(ticked(`A crate.

## Example Usage
´´´python
Crate("a")
´´´
## Import
Use an import block. For exampletf import {

 to = yard_crate.default }

´´´sh
 $ pulumi import yard:index:Crate When using the command, a crate can be imported
´´´
´´´sh
 $ pulumi import yard:index:Crate default "{{yard}} {{name}}"
´´´`))
	if got := page.Summary.Markdown(); got != "A crate." {
		t.Errorf("summary %q", got)
	}
	if want := []string{`Crate("a")`}; !slices.Equal(page.Examples, want) {
		t.Errorf("examples %q, want %q", page.Examples, want)
	}
	if want := []string{`pulumi import yard:index:Crate default "{{yard}} {{name}}"`}; !slices.Equal(page.Imports, want) {
		t.Errorf("imports %q, want %q", page.Imports, want)
	}
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		text, want string
		closed     bool
	}{
		{"Wood.\nPossible values are: ´OAK´,\n´ASH´.", "OAK ASH", true},
		{"Each value may be one of: ´OAK´, ´ASH´.", "OAK ASH", true},
		{`Default value: "OAK" Possible values: ["OAK", "ASH"]`, "OAK ASH", true},
		{"Possible values are: ´OAK´, ´ASH´, or any other tree.", "OAK ASH", false},
		{"Valid values are ´oak´ (the default), ´ash´ or ´elm´. Default: ´oak´.", "oak ash elm", false},
		{`Available values: "oak", "red-ash".`, "oak red-ash", false},
		{`Available values: "old*red*oak", "*".`, "old_red_oak *", false},
		{"Possible values are OAK, ASH\nor ELM. Ask first.", "OAK ASH ELM", false},
		{"Allowed values are Oak or Ash.", "Oak Ash", false},
		{"Possible values:\nOAK: Hard.\nASH", "OAK ASH", false},
		{"Accepted values are:\n\n* ´\"OAK\"´: Hard.\n* ASH: Pale.\n\nNotes:\n* ELM", "OAK ASH", false},
		{`Possible values: - "Oak": hard. - "Ash": pale.`, "Oak Ash", false},
		{"One of ´OAK´ or ´ASH´.", "OAK ASH", false},
		{"Can be either ´OAK´ or ´ASH´.", "OAK ASH", false},
		{"One of ´lid´ or ´seal´ must be set.", "", false},
		{"Give exactly one of ´lid´, ´seal´.", "", false},
		{"It must be unique and short.", "", false},
		{"Valid values: ´1´-´9´.", "", false},
		{"Valid values are between 1 and 9.", "", false},
		{"Possible values are listed in the guide.", "", false},
	} {
		got := Values(ticked(c.text))
		if strings.Join(got.Values, " ") != c.want || got.Closed != c.closed {
			t.Errorf("Values(%q) = %+v, want %q, closed %v", c.text, got, c.want, c.closed)
		}
	}
}

func TestSaysReplaces(t *testing.T) {
	for text, want := range map[string]bool{
		"The wood. Changing this forces a new crate to\nbe created.":  true,
		"The wood.\nChanging this value forces replacement.":          true,
		"Modifying this list will cause the crate to recreate.":       true,
		"The wood. Forces replacement if changed.":                    true,
		"If it is full, changing this forces a new crate.":            false,
		"Changing this field at any other time forces recreation.":    false,
		"Changing this property may recreate the crate.":              false,
		"Changing this forces the script to be run on the new crate.": false,
	} {
		if got := SaysReplaces(text); got != want {
			t.Errorf("SaysReplaces(%q) = %v", text, got)
		}
	}
}

// FuzzClean checks that whatever a provider writes stays text.
func FuzzClean(f *testing.F) {
	for _, c := range cleanCases {
		f.Add(ticked(c.text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		page := ParsePage(text)
		for _, example := range append(page.Examples, page.Imports...) {
			page.Summary = append(page.Summary, Source("python", example))
		}
		own := Doc{Line(Text(text), Code(text), Bold(text), Span{Text: text, URL: text})}
		for _, doc := range []Doc{Clean(text), page.Summary, own} {
			markdown := doc.Markdown()
			if err := doctexttest.Active(markdown); err != nil {
				t.Errorf("%v:\n%s", err, markdown)
			}
			if err := doctexttest.Control(markdown + doc.Plain(40) + doc.Sentence(20)); err != nil {
				t.Error(err)
			}
		}
		Values(text)
	})
}
