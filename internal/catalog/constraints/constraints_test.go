package constraints

import (
	"fmt"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

type fixedDoc string

func (d fixedDoc) DocText(_, _ int) string { return strings.ReplaceAll(string(d), "´", "`") }

// crate returns an object whose first property has this type and documentation.
func crate(name string, t *catalog.Type, doc string) *catalog.Object {
	property := func(name, wire string, t *catalog.Type, doc string) *catalog.Property {
		return &catalog.Property{Name: name, Wire: wire, Type: t, Doc: catalog.Doc{Source: fixedDoc(doc)}}
	}
	return &catalog.Object{Properties: []*catalog.Property{
		property(name, name, t, doc),
		property("wax_seal", "waxSeal", catalog.String, "A seal."),
		property("straps", "straps", &catalog.Type{Kind: catalog.KindList, Elem: catalog.String}, "Straps."),
		property("paint", "paint", catalog.String, "Defaults to red."),
		{Name: "wood", Wire: "wood", Type: catalog.String, Required: true},
	}}
}

func TestRelations(t *testing.T) {
	for doc, want := range map[string]string{
		"A lid. Conflicts with ´wax_seal´.":                                    "most lid wax_seal",
		"Conflicts with ´strap´ and ´gone´":                                    "most lid straps",
		"It is mutually exclusive with waxSeal property.":                      "most lid wax_seal",
		"Only one of this, ´waxSeal´ or ´straps´ may be set.":                  "most lid wax_seal straps",
		"Exactly one of ´lid´ or ´wax_seal´\nmust be specified.":               "most least lid wax_seal",
		"A lid.\n\n> **NOTE:** One of ´lid´ or ´straps´ is required.":          "least lid straps",
		"Either lid or straps must be set. Conflicts with ´wax_seal´.":         "least lid wax_seal straps; most lid wax_seal",
		"Exactly one of ´lid´, ´straps´ or ´gone´ must be set.":                "most lid straps",
		"Exactly one of ´lid´ or ´paint´ must be set.":                         "most lid paint",
		"If set, requires ´wax_seal´ to be set.":                               "lid needs wax_seal",
		"Required if ´straps´ is set.":                                         "straps needs lid",
		"Requires ´paint´ to be set.":                                          "",
		"Must be used with ´straps´ or ´wax_seal´.":                            "",
		"Conflicts with ´wood´.":                                               "",
		"Conflicts with ´straps´ when the crate is full.":                      "",
		"If it is full, only one of ´lid´ or ´straps´ may be set.":             "",
		"Conflicts with any other cover.":                                      "",
		"For ships:\n* It is heavy. Conflicts with ´straps´.\n* It is sealed.": "",
	} {
		s := Of(crate("lid", catalog.String, doc))
		var got []string
		for _, g := range s.Groups {
			got = append(got, map[bool]string{true: "most "}[g.AtMostOne]+map[bool]string{true: "least "}[g.AtLeastOne]+strings.Join(g.Names, " "))
		}
		for _, n := range s.Needs {
			got = append(got, n.Name+" needs "+n.Needed)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", doc, got, want)
		}
	}
}

func limits(name string, t *catalog.Type, doc string) *Limits {
	o := crate(name, t, doc)
	return Of(o).Limits(o.Properties[0])
}

func TestRange(t *testing.T) {
	for doc, want := range map[string]string{
		"Valid values are between ´2´ and ´1,000´.":                "from 2 to 1000",
		"Must be from 2 to 9 inclusive. Default: 5.":               "from 2 to 9",
		"The value must be between 2 and 9 days.":                  "from 2 to 9",
		"Valid range is [0.5, 1.0].":                               "from 0.5 to 1",
		"Minimum value of 2. Maximum value is 9.":                  "from 2 to 9",
		"Must be at least ´2´.":                                    "at least 2",
		"Must be between 2 and 9 hours.":                           "",
		"Valid between 2 and 9.":                                   "from 2 to 9",
		"An integer from 2 to 14 (2 weeks).":                       "from 2 to 14",
		"Valid values are 2 and 9.":                                "",
		"For oak it must be between 2 and 9.":                      "",
		"The weight must be between 2 and 9.":                      "",
		"Must be between 2 and 9. Oak lasts up to 30.":             "",
		"Must be between 2 and 9, or more with a special permit.":  "",
		"Must be between 2 and 9. Valid values are from 2 to 200.": "",
	} {
		got := ""
		if r := limits("age_days", catalog.Int, doc).Range; r != nil {
			got = r.String()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", doc, got, want)
		}
	}
	r := limits("age", catalog.Int, "Must be between 2 and 9. Use -1 for no limit.").Range
	for n, want := range map[float64]bool{-2: false, -1: true, 0: true, 1: false, 2: true, 9: true, 9.5: false} {
		if r.Allows(n) != want {
			t.Errorf("Allows(%v) = %v", n, !want)
		}
	}
}

func TestFormat(t *testing.T) {
	for doc, want := range map[string]string{
		"Crate names must be between 3 and 24 characters in length and use numbers and lower-case letters only.":          "3 24 [a-z0-9] [] []",
		"Must begin with a letter and contain only letters, digits, and hyphens; it can't end with a hyphen.":             "0 0 [A-Za-z0-9-] [A-Za-z] [^-]",
		"A name with the following restrictions:\n* Must start with a lowercase letter.\n* Must be 2-9 characters long.":  "2 9 [] [a-z] []",
		"It must be unique in the yard, can have a maximum of 32 characters, and must not begin or end with a hyphen.":    "0 32 [] [^-] [^-]",
		"Minimum length of ´3´. Maximum length of ´1,024´.":                                                               "3 1024 [] [] []",
		"Must contain only letters, numbers and some marks.":                                                              "",
		"Must start with a letter or be a number.":                                                                        "",
		"Each key must be between 1 and 9 characters.":                                                                    "",
		"The label must be between 1 and 9 characters.":                                                                   "",
		"Must be at most 9 characters. On ships it has up to 20 characters.":                                              "",
		"As in yards/{yard}/crates/{name}. The name must contain only letters.":                                           "",
		"For ships:\n* Must be at most 9 characters.\n\nFor trains:\n* Must be at most 5 characters.":                     "",
		"Must contain only letters. It can also be a wildcard. Cannot exceed 9 characters.":                               "0 9 [] [] []",
		"The name must be 1-63 characters long and match the regular expression ´a-z?´ which means something else again.": "",
	} {
		got := ""
		if f := limits("crate_name", catalog.String, doc).Format; f != nil {
			got = fmt.Sprintf("%d %d [%s] [%s] [%s]", f.Min, f.Max, f.Chars, f.First, f.Last)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", doc, got, want)
		}
	}
}

func TestValuesAreClosedOnlyByAWholeSentence(t *testing.T) {
	for doc, want := range map[string]bool{
		"The valid values are ´OAK´ (default) and ´ASH´.":              true,
		"Possible values are: ´OAK´, ´ASH´.":                           true,
		"Valid options are Oak, Ash, and Elm.":                         true,
		"Valid values include ´OAK´ and ´ASH´.":                        false,
		"For ships, valid values are ´OAK´ and ´ASH´.":                 false,
		"Valid values: ´OAK´, ´ASH´, or the id of a tree.":             false,
		"A list with commas between. Valid values are ´OAK´ or ´ASH´.": false,
	} {
		if v := limits("tree", catalog.String, doc).Values; v == nil || v.Closed != want {
			t.Errorf("%q: got %+v, want closed: %v", doc, v, want)
		}
	}
}

func TestMisspelled(t *testing.T) {
	listed := []string{"PAY_PER_CRATE", "Standard_LRS", "gp2", "HTTPS", "python3.12"}
	for text, want := range map[string]string{
		"PayPerCrate": "PAY_PER_CRATE", "Standrad_LRS": "Standard_LRS", "Standart_LRS": "Standard_LRS",
		"Standard_ZRS": "", "gp3": "", "HTTP": "", "python3.13": "", "https": "", "other": "",
	} {
		if got, _ := Misspelled(text, listed); got != want {
			t.Errorf("Misspelled(%q) = %q, want %q", text, got, want)
		}
	}
}

// FuzzOf checks that whatever is read can be applied.
func FuzzOf(f *testing.F) {
	f.Add("Must contain only letters and hyphens, and must not end with a period. Conflicts with ´straps´.")
	f.Add("* Must be between 1 and 9.\n> Note: must not start with")
	f.Fuzz(func(t *testing.T, doc string) {
		if r := limits("name", catalog.Int, doc).Range; r != nil && r.Min >= r.Max {
			t.Errorf("the range %s is empty", r)
		}
		if format := limits("name", catalog.String, doc).Format; format != nil {
			format.Fault([]string{doc})
		}
	})
}
