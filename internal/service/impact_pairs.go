package service

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// programPair is a program in both states. One side is nil for a program that is new or gone.
type programPair struct{ old, new *deployable }

func (p programPair) either() *deployable { return cmp.Or(p.new, p.old) }

// pairPrograms recognises a project by its folder and its name, or else by one of them, or else by its code.
func pairPrograms(olds, news []*deployable) (pairs []programPair) {
	olds, news = slices.Clone(olds), slices.Clone(news)
	for _, same := range []func(a, b *deployable) bool{
		func(a, b *deployable) bool { return a.Dir == b.Dir && a.Name == b.Name },
		func(a, b *deployable) bool {
			return a.Name == b.Name && a.Name != "" && filepath.Base(a.Dir) == filepath.Base(b.Dir)
		},
		func(a, b *deployable) bool { return a.Name == b.Name && a.Name != "" },
		func(a, b *deployable) bool { return a.Dir == b.Dir || a.Entry == b.Entry },
	} {
		news = slices.DeleteFunc(news, func(d *deployable) bool {
			i := slices.IndexFunc(olds, func(old *deployable) bool { return same(old, d) })
			if i >= 0 {
				pairs, olds = append(pairs, programPair{olds[i], d}), slices.Delete(olds, i, i+1)
			}
			return i >= 0
		})
	}
	for _, p := range pairByCode(olds, news) {
		pairs = append(pairs, p)
		olds = slices.DeleteFunc(olds, func(d *deployable) bool { return d == p.old })
		news = slices.DeleteFunc(news, func(d *deployable) bool { return d == p.new })
	}
	for _, d := range olds {
		pairs = append(pairs, programPair{old: d})
	}
	for _, d := range news {
		pairs = append(pairs, programPair{new: d})
	}
	slices.SortFunc(pairs, func(a, b programPair) int { return cmp.Compare(a.either().place(), b.either().place()) })
	return pairs
}

// pairByCode pairs the programs that have more than half of their own code in common, as git finds a renamed file.
// Those that are most alike go first.
func pairByCode(olds, news []*deployable) (pairs []programPair) {
	if len(olds) == 0 || len(news) == 0 {
		return nil
	}
	lines := map[*deployable]map[string]bool{}
	for _, d := range slices.Concat(olds, news) {
		lines[d] = d.ownLines()
	}
	var candidates []programPair
	shares := map[programPair]float64{}
	for _, old := range olds {
		for _, d := range news {
			if p, share := (programPair{old, d}), shareOf(lines[old], lines[d]); share > 0.5 {
				candidates, shares[p] = append(candidates, p), share
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b programPair) int { return cmp.Compare(shares[b], shares[a]) })
	taken := map[*deployable]bool{}
	for _, p := range candidates {
		if !taken[p.old] && !taken[p.new] {
			pairs, taken[p.old], taken[p.new] = append(pairs, p), true, true
		}
	}
	return pairs
}

// ownLines returns the lines of the program's files in its own folder, less those that any program may have.
func (d *deployable) ownLines() map[string]bool {
	lines := map[string]bool{}
	for _, path := range d.code() {
		if path != d.Entry && (path == d.File || !holds(d.Main, path)) {
			continue
		}
		for line := range strings.Lines(textIn(d.snapshot, path)) {
			word, _, _ := strings.Cut(line, " ")
			line = strings.TrimSpace(line)
			if strings.ContainsFunc(line, unicode.IsLetter) && line[0] != '#' && !slices.Contains([]string{"import", "from", "name:", "runtime:"}, word) {
				lines[line] = true
			}
		}
	}
	return lines
}

// shareOf returns the part of the text of two sets of lines that both have.
func shareOf(a, b map[string]bool) float64 {
	common, total := 0, 0
	for line := range a {
		if total += len(line); b[line] {
			common += len(line)
		}
	}
	for line := range b {
		total += len(line)
	}
	return 2 * float64(common) / float64(max(total, 1))
}
