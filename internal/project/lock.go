package project

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// lock is uv's or Poetry's lock file. The zero value is the lack of one.
type lock struct {
	file string
	// tables has the text of each [[package]], by its normalized name. Parsing them all takes most of a second
	// for a large project, and only those of SDKs are wanted.
	tables map[string][]lockedPackage
	err    error
}

type lockedPackage struct {
	text string
	line int // of its name
}

const packageHeader = "\n[[package]]\n"

// readLock returns the lock of a toolchain.
func (f *Finder) readLock(t toolchain) lock {
	m := map[string]mark{toolchainUv: markUvLock, toolchainPoetry: markPoetryLock}[t.name]
	top := t.start.nearest(m)
	if top == nil {
		return lock{}
	}
	return readCached(f, top.file(m), func() lock {
		text, err := f.system.readText(top.file(m))
		l := lock{top.file(m), map[string][]lockedPackage{}, err}
		if text = "\n" + text; strings.Contains(text, "\n<<<<<<<") {
			l.err = errors.New("it has a merge conflict")
			return l
		}
		line := 0
		for table := range strings.SplitSeq(text, packageHeader) {
			if before, name, ok := strings.Cut("\n"+table, "\nname = \""); ok && line > 0 {
				name, _, _ = strings.Cut(name, `"`)
				name = normalizeName(name, "-")
				l.tables[name] = append(l.tables[name], lockedPackage{table, line + strings.Count(before, "\n")})
			}
			line += strings.Count(table, "\n") + strings.Count(packageHeader, "\n")
		}
		return l
	})
}

// pins returns the locked versions of a distribution. One that is not from a registry has whatever version its
// source has by now.
func (l lock) pins(distribution string) (pins []Pin) {
	for _, locked := range l.tables[normalizeName(distribution, "-")] {
		var file struct {
			Package []struct {
				Version string
				Source  map[string]any
			}
		}
		if toml.Unmarshal([]byte(packageHeader+locked.text), &file) != nil {
			continue
		}
		if pkg := file.Package[0]; pkg.Version != "" && (pkg.Source == nil || pkg.Source["registry"] != nil || pkg.Source["type"] == "legacy") {
			pins = append(pins, Pin{File: l.file, Line: locked.line, Constraint: "==" + pkg.Version, optional: true})
		}
	}
	return pins
}
