//go:build linux

package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// report collects what the page says.
type report struct {
	suite, conditions string // of the section that is being measured
	sections          []*section
	starts            []comparison // for the chart
}

// section is a table of measurements under the account of its method.
type section struct {
	suite, conditions string
	title, method     string
	rows              [][]string // the first is the header
}

// section adds a section. In method, "~" stands for a backquote.
func (r *report) section(title, method string, columns ...string) *section {
	s := &section{r.suite, r.conditions, title, strings.ReplaceAll(method, "~", "`"), [][]string{columns}}
	r.sections = append(r.sections, s)
	return s
}

// addSeries adds a row for each tool, with the given cells or else with its failure.
func (s *section) addSeries(c comparison, cells func(series) []string) {
	for i, result := range c.all {
		row := make([]string, len(s.rows[0]))
		if row[1] = result.tool; i == 0 {
			row[0] = c.work
		}
		if result.err != nil {
			row[2] = failure(result.err)
		} else {
			copy(row[2:], cells(result))
		}
		s.rows = append(s.rows, row)
	}
}

func costColumns(first string) []string {
	return []string{first, "Tool", "Time", "CPU time", "Peak memory", "Runs"}
}

// addCosts fills the costColumns.
func (s *section) addCosts(c comparison) {
	s.addSeries(c, func(result series) []string {
		u := result.median()
		return []string{duration(u.wall), duration(u.cpu), megabytes(u.memory), count(len(result.samples))}
	})
}

// ratio is zero if either figure is missing.
func ratio[N ~int64](a, b N) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// suiteCommand ends each section, and tells a later run which suite the section is of.
func suiteCommand(suite string) string { return "`make bench BENCH='-only " + suite + "'`" }

func (s *section) String() string {
	return fmt.Sprintf("## %s\n\n%s\n\n%s\n%s: %s.\n", s.title, s.method, table(s.rows), suiteCommand(s.suite), s.conditions)
}

// page returns the page, with the sections of the old one for the suites that did not run.
func (r *report) page(old, tools string) string {
	var sections []string
	kept := strings.Split(old, "\n## ")
	for _, suite := range suites {
		if i := slices.IndexFunc(r.sections, func(s *section) bool { return s.suite == suite.name }); i >= 0 {
			sections = append(sections, r.sections[i].String())
		} else if i := slices.IndexFunc(kept, func(s string) bool { return strings.Contains(s, suiteCommand(suite.name)+": ") }); i >= 0 {
			sections = append(sections, "## "+kept[i])
		}
	}
	return fmt.Sprintf(strings.ReplaceAll(pageFormat, "~", "`"), strings.Join(sections, "\n"), tools, repositoryName, repositoryCommit[:12])
}

const pageFormat = `# Performance

~make bench~ runs infra-lsp and its peers on the same work, checks each answer, and writes this page. The peers are general
Python tools, and do much that infra-lsp does not: the figures compare the wait for the same answer.

%s
## Method

%s

Figures are medians of the runs, with the SDKs in the operating system's file cache. No tool keeps a cache of its own between
runs. Tools take turns, except in the editing sessions, and a slow one gets fewer runs. Memory is the peak resident size of a
process and its children, in units of a million bytes. pyright is started directly with Node. The peers are asked not to
offer imports, which would have them search every installed package. A tool that fails, answers wrongly or
times out is shown as such.

The large repository is %s at %s, a monorepo of 86 Pulumi projects. Its virtualenv is the
pinned set ~current~, which lacks some of the SDKs that it imports.

~~~sh
make bench                                     # everything; needs Linux, Git, Node and an idle machine
make bench BENCH='-only start,fix'             # some sections; the others keep their figures
make bench BENCH='-only start -print'          # leaves this page alone
make bench BENCH='-repository PATH/TO/CLONE'   # instead of cloning the large repository into the tool cache
~~~
`

func table(rows [][]string) string {
	var text strings.Builder
	for i, row := range rows {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return text.String()
}

func duration(d time.Duration) string {
	ms := d.Seconds() * 1000
	switch {
	case ms < 1:
		return fmt.Sprintf("%.2f ms", ms)
	case ms < 20:
		return fmt.Sprintf("%.1f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

// times words a ratio, which is zero if a figure is missing.
func times(ratio float64) string {
	if ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f×", ratio)
}

func megabytes(n int64) string { return count(int((n+5e5)/1e6)) + " MB" }

func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}
