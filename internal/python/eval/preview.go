package eval

// Preview returns a Program that answers for s from s itself and the one program whose entry file is
// entry, or "" for none. It needs no walk of the repository.
func (p *Program) Preview(s *Source, entry string) *Program { return p }

// EntryOf returns the entry to pass to Preview for later versions of s. It needs the whole import graph.
func (p *Program) EntryOf(s *Source) string { return "" }
