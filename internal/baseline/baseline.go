// Package baseline reads and writes the file in which a project records the findings that it has accepted.
// The format is stored: a change to it, or to what goes into a fingerprint, needs a new Version.
package baseline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Version is that of the format.
const Version = 1

// Entry stands for one finding. Findings that are alike have an entry each.
type Entry struct {
	Path        string `json:"path"` // from the baseline's folder, with forward slashes
	Rule        string `json:"rule"`
	Fingerprint string `json:"fingerprint"`
	// Missing has the inputs that a call lacks, with spaces between them.
	Missing string `json:"missing,omitempty"`
}

// Unused is the entries that have not been matched with a finding yet.
type Unused map[Entry][]Entry // by what is left of them without Missing

// Index returns all of the entries as unused.
func Index(entries []Entry) Unused {
	unused := Unused{}
	for _, e := range entries {
		unused[e.key()] = append(unused[e.key()], e)
	}
	return unused
}

func (e Entry) key() Entry { return Entry{Path: e.Path, Rule: e.Rule, Fingerprint: e.Fingerprint} }

// Take uses up the closest entry that accepts the finding which e stands for, and reports whether there was one. A call
// may come to lack fewer inputs, but no other.
func (u Unused) Take(e Entry) bool {
	alike, best := u[e.key()], -1
	for i, old := range alike {
		accepted := strings.Fields(old.Missing)
		isNew := func(name string) bool { return !slices.Contains(accepted, name) }
		if !slices.ContainsFunc(strings.Fields(e.Missing), isNew) && (best < 0 || len(old.Missing) < len(alike[best].Missing)) {
			if best = i; old == e {
				break
			}
		}
	}
	if best >= 0 {
		alike[best] = alike[0]
		u[e.key()] = alike[1:]
	}
	return best >= 0
}

// Entries returns those that are left, in no order.
func (u Unused) Entries() []Entry { return slices.Concat(slices.Collect(maps.Values(u))...) }

// partLength is how much of a part counts, so that an edit deep inside a long expression changes nothing.
const partLength = 60

// Fingerprint digests the texts that tell a finding from the others of its rule in its file. Only their letters
// and digits count, without case, so neither a formatter nor another style of keys changes it.
func Fingerprint(parts ...string) string {
	digest := sha256.New()
	for _, part := range parts {
		var kept []rune
		for _, r := range part {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				if kept = append(kept, unicode.ToLower(r)); len(kept) == partLength {
					break
				}
			}
		}
		fmt.Fprintln(digest, string(kept))
	}
	return hex.EncodeToString(digest.Sum(nil)[:6])
}

// Parse reads a baseline. An empty text has no entries.
func Parse(text string) ([]Entry, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	var head struct{ Version json.Number }
	err := json.Unmarshal([]byte(text), &head)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(text, "\n<<<<<<<") {
			return nil, errors.New("it has a merge conflict; keep the lines of both sides, or delete it and write it again")
		}
		return nil, fmt.Errorf("not a baseline: line %d is not valid JSON", 1+strings.Count(text[:max(fault.Offset-1, 0)], "\n"))
	}
	version, _ := head.Version.Int64()
	if err == nil && version > Version {
		return nil, fmt.Errorf("it has version %d of the format, and this infra-lsp reads %d; upgrade it", version, Version)
	}
	var file struct{ Findings *[]Entry }
	if err != nil || version != Version || json.Unmarshal([]byte(text), &file) != nil || file.Findings == nil {
		return nil, errors.New(`not a baseline: it needs a "version" and a list of "findings"`)
	}
	for i, e := range *file.Findings {
		if e.Path == "" || e.Rule == "" || e.Fingerprint == "" {
			return nil, fmt.Errorf(`not a baseline: finding %d needs a "path", a "rule" and a "fingerprint"`, i+1)
		}
	}
	return *file.Findings, nil
}

// Format writes entries sorted and one a line, so that changes on two branches merge.
func Format(entries []Entry) []byte {
	entries = slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.Missing, b.Missing))
	})
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"findings\": [", Version)
	for i, e := range entries {
		if i > 0 {
			out.WriteByte(',')
		}
		line, _ := json.Marshal(e) // It has only strings.
		fmt.Fprintf(&out, "\n    %s", line)
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes()
}
