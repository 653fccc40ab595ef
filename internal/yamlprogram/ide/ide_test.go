package ide_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/urn"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/ide"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/yamltest"
)

const shelf = "resources:\n  till: {type: \"shop:Till\"}\n  shelf:\n    type: shop:store:Shelf\n"

// at reads a program in which "|" is the cursor.
func at(t *testing.T, marked string) (*yamlprogram.Program, int) {
	return yamltest.Read(t, "Main.yaml", strings.Replace(marked, "|", "", 1)), strings.Index(marked, "|")
}

func complete(t *testing.T, marked string) []candidates.Item {
	return ide.CursorAt(at(t, marked)).Complete().Items
}

func TestCompletionWhileTyping(t *testing.T) {
	for marked, want := range map[string]string{
		"res|":                                                                      "resources",
		"name: a\nva|\nresources: {}\n":                                             "variables",
		"resources:\n  |":                                                           "new resource",
		"resources:\n  a:\n    |":                                                   "type properties options",
		"resources:\n  a:\n    type: |":                                             "shop:",
		"resources:\n  a:\n    type: shop:|\n  b: {}":                               "shop:Cart shop:Till",
		"resources:\n  a:\n    type: shop:st|":                                      "shop:store:Shelf",
		"resources:\n  a:\n    type: shop:store/|":                                  "shop:store/shelf:Shelf",
		"resources:\n  a:\n    type: pulumi:|":                                      "pulumi:pulumi:StackReference pulumi:providers:shop",
		shelf + "  b:\n    type: Shel|":                                             "shop:store:Shelf",
		shelf + "    pro|\n    options: {}":                                         "properties",
		shelf + "    properties:\n      |":                                          "aisleName height",
		shelf + "    properties:\n      |\n      aisleName: a":                      "height isLocked",
		shelf + "    properties:\n      aisleName: a\n      ro|\noutputs: {}":       "rows",
		shelf + "    properties:\n      rows:\n        - |":                         "itemCount label lamp",
		shelf + "    properties:\n      rows:\n      - label: a\n        la|":       "lamp",
		shelf + "    properties:\n      topLamp: {lightColor: |":                    "warm cold",
		shelf + "    properties:\n      topLamp: {watts: 1, |}":                     "lightColor",
		shelf + "    properties:\n      topLamp:\n        fn::secret:\n          |": "lightColor watts",
		shelf + "    properties:\n      picture:\n        fn::fileA|":               "fn::fileAsset fn::fileArchive",
		shelf + "    properties:\n      aisleName:|":                                "",
		shelf + "    properties:\n      aisleName: |":                               "",
		shelf + "    properties:\n      # |":                                        "",
		shelf + "    properties:\n      aisleName: a ${|":                           "till setByStack pulumi",
		shelf + "    get:\n      state:\n        ser|":                              "serialNumber",
		shelf + "    options:\n      dep|":                                          "dependsOn",
		shelf + "    options:\n      dependsOn:\n        - |":                       "${till}",
		shelf + "    options:\n      ignoreChanges:\n        - rows[*].lamp.|":      "lightColor watts",
		shelf + "    options:\n      aliases:\n        - noP|":                      "noParent",
		shelf + "outputs:\n  a: ${shelf.rows[0].|":                                  "itemCount label lamp",
		shelf + "outputs:\n  a: \"${shelf.ser|\"":                                   "serialNumber",
		shelf + "outputs:\n  a: >\n    text\n    ${till.|} more":                    "balance id urn",
		"outputs:\n  a: ${pulumi.st|}":                                              "stack",
		"config:\n  a:\n    type: |":                                                "string integer",
		"variables:\n  a:\n    fn::shop:|":                                          "fn::shop:store:getAisle",
		"variables:\n  a:\n    fn::shop:store:getAisle:\n      |":                   "floor nearExit",
		"variables:\n  a:\n    fn::invoke:\n      |":                                "function arguments",
		"variables:\n  a:\n    fn::shop:store:getAisle: {}\n  b: ${a.|}":            "aisleName shelfIds",
	} {
		var labels []string
		for _, item := range complete(t, marked) {
			labels = append(labels, item.Label)
		}
		if got := strings.Join(labels, " "); !strings.HasPrefix(got+" ", want+" ") {
			t.Errorf("%s\noffers %q, want %q first", marked, got, want)
		}
	}
}

func TestWhatACompletionWrites(t *testing.T) {
	for marked, want := range map[string]string{
		shelf + "    prop|":                                     "properties:\n  aisleName: $1",
		shelf + "    properties:\n      rows|":                  "rows:\n  - itemCount: $1",
		shelf + "    properties:\n      rows:\n        - lamp|": "lamp:\n    $1",
		shelf + "    properties:\n      hei|: 1":                "height",
		shelf + "    options: {dependsOn: [|]}":                 `"${till}"`,
		"variables:\n    a:\n        fn::inv|":                  "fn::invoke:\n    function: $1",
	} {
		if item := complete(t, marked)[0]; item.Snippet != want && item.Text != want {
			t.Errorf("%s\ngives %q or %q, want %q", marked, item.Snippet, item.Text, want)
		}
	}
}

func TestHover(t *testing.T) {
	for marked, want := range map[string]string{
		strings.Replace(shelf, "Shelf", "She|lf", 1):             "```yaml\nresources:\n  shelf:",
		shelf + "    properties: {aisle|Name: a}":                "Changing this replaces the resource",
		shelf + "    properties: {topLamp: {lightColor: wa|rm}}": `lightColor: Color = "warm"`,
		shelf + "    options: {prot|ect: true}":                  "protect: boolean",
		shelf + "outputs: {a: \"${shelf.serial|Number}\"}":       "Set by the maker.",
		"variables:\n  a|: {\"fn::shop:store:getAisle\": {}}":    "shelfIds",
	} {
		p, offset := at(t, marked)
		if hover, _ := ide.Hover(p, offset, false); !strings.Contains(hover.Text, want) || strings.Contains(strings.ToLower(hover.Text), "python") {
			t.Errorf("%s\nhas the hover\n%s\nwant %q", marked, hover.Text, want)
		}
	}
}

func TestEveryOffset(t *testing.T) {
	archive, err := txtar.ParseFile(yamltest.Path("check.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range archive.Files {
		p := yamltest.Read(t, f.Name, string(f.Data))
		for offset := 0; !strings.HasSuffix(f.Name, ".out") && offset <= len(f.Data); offset += 5 {
			ide.Hover(p, offset, true)
			for _, item := range ide.CursorAt(p, offset).Complete().Items {
				if item.Span.End != offset || item.Span.Start > offset || item.ReplaceEnd < offset || item.ReplaceEnd > len(f.Data) {
					t.Fatalf("%s: at %d, %+v", f.Name, offset, item)
				}
			}
		}
	}
}

func TestRenameKeepsWhatIsDeployed(t *testing.T) {
	deployed := func(p *yamlprogram.Program) (all []string) {
		for _, r := range p.Model.Resources {
			all = append(all, urn.Of(r).String())
		}
		for _, r := range p.Model.References {
			all = append(all, r.Stack.Pattern())
		}
		return all
	}
	for _, marked := range []string{
		"resources:\n  ti|ll: {type: \"shop:Till\"}\n  b: {type: \"shop:Till\", options: {parent: '${[\"till\"]}'}}",
		"resources:\n  ti|ll:\n    name: other\n    type: shop:Till\noutputs:\n  a: $${till} ${till.id}",
		"resources:\n  \"tr|ue\":\n    type: shop:Till",
		"resources:\n  acme/net/d|ev:\n    type: pulumi:pulumi:StackReference\noutputs:\n  a: ${acme/net/dev.outputs.a}",
		"resources:\n  d|ev: {type: \"pulumi:pulumi:StackReference\", properties: {}}",
	} {
		p, offset := at(t, marked)
		edits, err := ide.Rename(p, ide.DefinitionAt(p, offset), "renamed")
		edited, _ := text.Apply(p.Text, edits)
		after := yamltest.Read(t, "Main.yaml", edited)
		if err != nil || after.Named("renamed") == nil || !slices.Equal(deployed(after), deployed(p)) || after.Check(yamlprogram.CheckOptions{HasStacks: true}) != nil {
			t.Errorf("%s\nbecomes\n%s\nwhich deploys %q, not %q: %v", marked, edited, deployed(after), deployed(p), err)
		}
	}
	p, offset := at(t, "variables:\n  a|b: 1\nouputs:\n  c: ${ab}")
	if err := ide.WhyNoRename(p, "ab", ide.UsesOf(p, ide.DefinitionAt(p, offset))); err == nil {
		t.Error("a reference in a misspelled section is left behind")
	}
}
