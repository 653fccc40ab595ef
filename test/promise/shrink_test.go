package promise

import (
	"slices"
	"strings"
	"testing"
)

// lineRange is the lines of a statement, from 0 and without the end.
type lineRange struct {
	file       string
	start, end int
}

// shrink deletes statements from a failing program for as long as it still fails.
func (b batch) shrink(t *testing.T, f failure) failure {
	b.fixOnce = true
	stillFailing := func(programs []files) []failure {
		b.programs = programs
		return slices.DeleteFunc(b.check(t, nil), func(other failure) bool { return other.exception != f.exception })
	}
	for {
		statements := statementsOf(f.program)
		var singly, together []files
		for _, s := range statements {
			singly = append(singly, without(f.program, s))
		}
		failures := stillFailing(singly)
		if len(failures) == 0 {
			return f
		}
		// Statements that can each go can mostly go together, which saves rounds.
		var needless []lineRange
		for _, other := range slices.Backward(failures) {
			needless = append(needless, statements[other.index])
			together = append(together, without(f.program, needless...))
		}
		f = slices.MinFunc(append(failures, stillFailing(together)...), func(x, y failure) int {
			return len(x.program.String()) - len(y.program.String())
		})
	}
}

// statementsOf lists the statements of a generated program at any depth. An item of a list that has
// a line of its own counts as one.
func statementsOf(program files) []lineRange {
	var statements []lineRange
	for _, name := range program.names() {
		lines := slices.Collect(strings.Lines(program[name]))
		continues := func(i int) bool {
			return startsWith(lines[i], "else:", "elif ", "except", "finally:", "case ", "]") || i > 0 && startsWith(lines[i-1], "@")
		}
		for i, line := range lines {
			if continues(i) || startsWith(line, "pass\n") {
				continue
			}
			end := i + 1
			for end < len(lines) && (indentOf(lines[end]) > indentOf(line) || indentOf(lines[end]) == indentOf(line) && continues(end)) {
				end++
			}
			statements = append(statements, lineRange{name, i, end})
		}
	}
	return statements
}

// without deletes statements, and puts "pass" in the blocks that this empties.
func without(program files, statements ...lineRange) files {
	smaller := files{}
	for name, text := range program {
		lines := slices.Collect(strings.Lines(text))
		for _, s := range statements {
			if s.file == name {
				clear(lines[s.start:s.end])
			}
		}
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		var b strings.Builder
		for i, line := range lines {
			b.WriteString(line)
			if strings.HasSuffix(line, ":\n") && (i+1 == len(lines) || indentOf(lines[i+1]) <= indentOf(line)) {
				b.WriteString(line[:indentOf(line)] + "    pass\n")
			}
		}
		smaller[name] = b.String()
	}
	return smaller
}
