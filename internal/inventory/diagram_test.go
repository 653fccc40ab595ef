package inventory

import (
	"strings"
	"testing"
)

func TestNamesStayText(t *testing.T) {
	for _, c := range []struct{ name, mermaid, dot string }{
		{"{stack}-db_1", "{stack}-db_1", "{stack}-db_1"},
		{`a"] --> x["`, "a#34;#93; --#62; x#91;#34;", `a\"] --> x[\"`},
		{"<img src=x>&lt;#35;", "#60;img src#61;x#62;#38;lt#59;#35;35#59;", "<img src=x>&amp;lt;#35;"},
		{"a\nclick n0 \\N\\", "a#92;nclick n0 #92;N#92;", `a\\nclick n0 \\N\\`},
		{"`**_a_**`", "#96;#42;#42;#95;a#95;#42;#42;#96;", "`**_a_**`"},
		{"%%{init}%% $$x$$", "#37;#37;{init}#37;#37; #36;#36;x#36;#36;", "%%{init}%% $$x$$"},
		{"fa:fa-user http://a", "fa#58;fa-user http#58;//a", "fa:fa-user http://a"},
		{"direction TB", "direction#32;TB", "direction TB"},
		{"style:a!", "style#58;a#33;", "style:a!"},
		{"1. a", "1#46; a", "1. a"},
		{"", "#32;", ""},
	} {
		d := ResourceDiagram([]*Program{{Resources: []*Resource{{Name: c.name, Type: "t"}}}})
		if got, want := d.Mermaid(), "flowchart LR\n  n0[\""+c.mermaid+"<br>t\"]\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got, want := d.Dot(), "  n0 [label=\""+c.dot+"\\nt\"];\n}\n"; !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q at its end", got, want)
		}
	}
}
