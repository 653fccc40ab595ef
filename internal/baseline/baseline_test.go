package baseline

import (
	"slices"
	"strings"
	"testing"
)

func TestFormatIsSortedAndReadBack(t *testing.T) {
	sorted := []Entry{{"a \"é\".py", "x", "1", ""}, {"b.py", "x", "1", ""}, {"b.py", "x", "1", ""}, {"b.py", "x", "1", "a b"}, {"b.py", "x", "2", ""}, {"b.py", "y", "0", ""}}
	reversed := slices.Clone(sorted)
	slices.Reverse(reversed)
	text := string(Format(reversed))
	if got, err := Parse(text); err != nil || !slices.Equal(got, sorted) || strings.Count(text, "\n") != len(sorted)+5 {
		t.Errorf("got %v, %v from\n%s", got, err, text)
	}
	if got, err := Parse(string(Format(nil))); err != nil || len(got) > 0 {
		t.Errorf("an empty baseline gave %v, %v", got, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`[]`: `needs a "version"`, `{"version": "1.0.0", "name": "x"}`: `needs a "version"`, `{"version": 1}`: `list of "findings"`,
		`{"version": 7}`: "version 7", "{\n\"version\": 1,\n}": "line 3", `{"version": 1, "findings": [{"path": "a"}]}`: "finding 1 needs",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestFingerprintsIgnoreSpelling(t *testing.T) {
	if Fingerprint(`"mainPage"`, "a") != Fingerprint("main_page", "'a'") || Fingerprint("ab", "c") == Fingerprint("a", "bc") {
		t.Error("a fingerprint must follow the words of each part, and nothing else")
	}
}

func TestAnEntryAcceptsOneFindingThatLacksNoMore(t *testing.T) {
	lacking := func(inputs string) Entry { return Entry{"a.py", "missing-required", "1", inputs} }
	unused := Index([]Entry{lacking("a b"), lacking("a")})
	for i, step := range []struct {
		inputs string
		want   bool
	}{{"a c", false}, {"a", true}, {"b", true}, {"a", false}} {
		if got := unused.Take(lacking(step.inputs)); got != step.want {
			t.Errorf("step %d, %q: got %v", i, step.inputs, got)
		}
	}
}
