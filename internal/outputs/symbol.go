package outputs

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Symbol is an output of a project, or a key inside one.
type Symbol struct {
	Project *Project
	Path    Path // not empty
}

// Name returns the last step of the path.
func (s Symbol) Name() string { return s.Path[len(s.Path)-1] }

// Scope returns the scope that s is a name in.
func (s Symbol) Scope() Scope { return s.Project.Outputs().At(s.Path[:len(s.Path)-1]) }

// Definitions returns where s is exported, the likeliest place first. Failing that, it returns the computed
// names that look like it.
func (s Symbol) Definitions() []Definition {
	scope := s.Scope()
	all := scope.Named(s.Name())
	if live := slices.DeleteFunc(slices.Clone(all), func(d Definition) bool { return d.Unreached }); len(live) > 0 {
		return live
	} else if all != nil {
		return all
	}
	return scope.Computing(s.Name())
}

// Use is a read with one of the names that it can have.
type Use struct {
	*Read
	Literal *model.Value // a known String
}

// Uses returns the reads of s in programs.
func (r *Repository) Uses(s Symbol, programs []*model.Program) (uses []Use) {
	for _, program := range programs {
		for _, read := range r.Reads(program) {
			if read.Name == nil || !read.Reaches(s.Project, s.Path) {
				continue
			}
			for _, name := range read.Name.Cases() {
				if stepOf(name) == s.Name() {
					uses = append(uses, Use{read, name})
				}
			}
		}
	}
	return uses
}

// ConfiguredUses returns the reads in programs that take the name of the output s from the configuration of some stack.
func (r *Repository) ConfiguredUses(s Symbol, programs []*model.Program) (uses []Use) {
	for _, program := range programs {
		for _, read := range r.Reads(program) {
			if read.Name == nil || read.IsKey() || read.From == nil || !slices.Contains(read.Projects(), s.Project) {
				continue
			}
			for _, name := range read.Name.Cases() {
				if slices.ContainsFunc(name.Parts, isSetting) && slices.ContainsFunc(read.From.Stacks, func(stack Stack) bool {
					return patternOf(name, func(symbol string) (string, bool) { return read.From.value(symbol, &stack) }) == pattern(s.Name())
				}) {
					uses = append(uses, Use{read, &model.Value{Kind: model.String, Text: s.Name(), Known: true}})
				}
			}
		}
	}
	return uses
}

// UsesAt returns the reads in programs whose name is written at a place.
func (r *Repository) UsesAt(at model.Location, programs []*model.Program) (uses []Use) {
	for _, program := range programs {
		for _, read := range r.Reads(program) {
			for _, name := range read.Name.Cases() {
				if _, known := name.Constant(); known && samePlace(name.At, at) {
					uses = append(uses, Use{read, name})
				}
			}
		}
	}
	return uses
}

func samePlace(a, b model.Location) bool { return a.Path == b.Path && a.Span == b.Span }

// SymbolsAt returns what the name that is written at a place defines or reads. programs are those that contain its file.
func (r *Repository) SymbolsAt(at model.Location, programs []*model.Program) (symbols []Symbol) {
	for _, program := range programs {
		if len(program.Exports) == 0 {
			continue
		}
		for _, p := range r.ProjectsOf(program) {
			budget := maxDefinitions
			p.Outputs().walk(nil, &budget, func(path Path, d Definition) {
				if samePlace(d.At, at) && d.Name != AnyName && d.Name != Item {
					symbols = WithSymbol(symbols, Symbol{p, path})
				}
			})
		}
	}
	for _, use := range r.UsesAt(at, programs) {
		for _, p := range use.Projects() {
			for _, outer := range use.Outer {
				symbols = WithSymbol(symbols, Symbol{p, outer.With(use.Literal.Text)})
			}
		}
	}
	return symbols
}

// WithSymbol appends s, unless symbols have it.
func WithSymbol(symbols []Symbol, s Symbol) []Symbol {
	if slices.ContainsFunc(symbols, func(other Symbol) bool { return other.Project == s.Project && slices.Equal(other.Path, s.Path) }) {
		return symbols
	}
	return append(symbols, s)
}

// maxDefinitions bounds a walk, since dicts that share their parts can have very many paths.
const maxDefinitions = 100_000

// walk visits each definition in s, which lies at outer, and inside it.
func (s Scope) walk(outer Path, budget *int, visit func(Path, Definition)) {
	for _, d := range s.Definitions {
		if *budget--; *budget < 0 {
			return
		}
		path, inner := outer.With(d.Name), Scope{}
		visit(path, d)
		inner.addParts(d)
		inner.walk(path, budget, visit)
	}
}

// Readers returns the names of the projects that make the reads, sorted, and how many of the reads are no project's.
func Readers(uses []Use) (projects []string, others int) {
	var places []model.Location
	for _, use := range uses {
		if use.From != nil {
			projects = append(projects, use.From.Name)
		} else if !slices.Contains(places, use.At) {
			places = append(places, use.At)
		}
	}
	slices.Sort(projects)
	return slices.Compact(projects), len(places)
}
