package outputs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Rename is all that has to change together when a name does. A literal can define several symbols, as a key in a
// helper does, and read several. So they are renamed as one.
type Rename struct {
	Symbols []Symbol
	// Literals are the places to edit.
	Literals []model.Location
	// Definitions and Uses are what those places stand for.
	Definitions []Definition
	Uses        []Use

	repository *Repository
	programs   []*model.Program
	syntax     Syntax
}

// Refusal says why a rename would not be safe.
type Refusal struct {
	Reason string
	At     model.Location // may be zero
}

func refuse(at model.Location, format string, args ...any) *Refusal {
	return &Refusal{fmt.Sprintf(format, args...), at}
}

// PlanRename finds what changes with symbols, which have one name. programs are all of the repository that
// may export or read anything. It refuses where a reader would be left behind, or one of something else changed.
func (r *Repository) PlanRename(symbols []Symbol, programs []*model.Program, syntax Syntax) (*Rename, *Refusal) {
	plan := &Rename{Symbols: slices.Clone(symbols), repository: r, programs: programs, syntax: syntax}
	for i := 0; i < len(plan.Symbols); i++ {
		if refusal := plan.add(plan.Symbols[i]); refusal != nil {
			return nil, refusal
		}
	}
	for _, program := range programs {
		for _, read := range r.Reads(program) {
			for _, s := range plan.Symbols {
				if refusal := plan.leftBehind(read, s); refusal != nil {
					return nil, refusal
				}
			}
		}
	}
	return plan, nil
}

func (plan *Rename) add(s Symbol) *Refusal {
	if slices.Contains(s.Path, AnyName) {
		return refuse(model.Location{}, "it is also a key in an output of %q whose name is computed or configured", s.Project.Name)
	}
	scope := s.Scope()
	if i := slices.IndexFunc(scope.Named(AnyName), func(d Definition) bool { return d.computed.matches(s.Name()) }); i >= 0 {
		return refuse(scope.Named(AnyName)[i].Place(), "the project %q may also export it under a computed name", s.Project.Name)
	}
	definitions := scope.Named(s.Name())
	if definitions == nil {
		return refuse(model.Location{}, "the project %q is not seen to export %s", s.Project.Name, s.Path)
	}
	for _, d := range definitions {
		if _, isWritten := plan.syntax.Word(d.At, d.Name); !isWritten {
			return refuse(d.Place(), "its export computes the name")
		}
		plan.Definitions = append(plan.Definitions, d)
		if refusal := plan.addLiteral(d.At); refusal != nil {
			return refusal
		}
	}
	for _, use := range plan.repository.Uses(s, plan.programs) {
		if _, isWritten := plan.syntax.Word(use.Literal.At, s.Name()); !isWritten {
			return refuse(use.NameAt, "a reader computes the name")
		}
		if refusal := plan.addLiteral(use.Literal.At); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (plan *Rename) has(at model.Location) bool {
	return slices.ContainsFunc(plan.Literals, func(other model.Location) bool { return samePlace(other, at) })
}

func (plan *Rename) addLiteral(at model.Location) *Refusal {
	if plan.has(at) {
		return nil
	}
	plan.Literals = append(plan.Literals, at)
	for _, use := range plan.repository.UsesAt(at, plan.programs) {
		if plan.Uses = append(plan.Uses, use); !use.IsCertain() && isLive(use.Read) && !plan.isStandIn(use.Read) {
			return refuse(use.NameAt, "a reader may also read it from a stack of another project")
		}
	}
	for _, program := range plan.programs {
		if plan.repository.ProjectsOf(program) == nil && !program.Partial && !program.Test &&
			slices.ContainsFunc(program.Exports, func(e *model.Export) bool { return !e.Unreached && samePlace(e.Name.At, at) }) {
			return refuse(model.Location{Path: program.Entry}, "a program without a Pulumi.yaml exports it too, and its readers are unknown")
		}
	}
	for _, s := range plan.repository.SymbolsAt(at, plan.programs) {
		plan.Symbols = WithSymbol(plan.Symbols, s)
	}
	return nil
}

// isStandIn reports whether read is of a stack that is not known only because nothing real calls its code: a
// test does, or nothing at all.
func (*Rename) isStandIn(read *Read) bool {
	return (read.Program.Partial || read.Program.Test) && !slices.ContainsFunc(read.Targets, func(t Target) bool { return t.project.hasText() })
}

// leftBehind says how read may depend on the name of s without being renamed with it, or returns nil.
func (plan *Rename) leftBehind(read *Read, s Symbol) *Refusal {
	if !isLive(read) || !slices.ContainsFunc(read.Targets, func(t Target) bool { return t.MayBe(s.Project) }) {
		return nil
	}
	depth := 0
	for part := read.StackRead; part != nil && part.Name != nil; part = part.Within {
		depth++
	}
	if depth > len(s.Path) || !mayLeadTo(read.StackRead, s.Path[:depth], read.From) {
		return nil
	}
	who := "a reader"
	if read.From != nil {
		who = fmt.Sprintf("the project %q", read.From.Name)
	}
	switch {
	case depth == len(s.Path):
	case !read.Whole || plan.isStandIn(read):
		return nil
	case depth == 0:
		return refuse(read.At, "%s uses all the outputs of a stack at once, or hands its reference to code that is not followed", who)
	default:
		return refuse(read.NameAt, "%s uses %s as a whole, with all its keys", who, s.Path[:depth])
	}
	for _, name := range read.Name.Cases() {
		switch known, isKnown := name.Constant(); {
		case isKnown && known == s.Name() && !plan.has(name.At):
			return refuse(read.NameAt, "%s reads that name from a stack or an output that cannot be told", who)
		case !isKnown && !plan.isStandIn(read) && mayBe(name, s.Name(), read.From):
			return refuse(read.NameAt, "%s reads a name that is computed or configured, which may be this one", who)
		}
	}
	return nil
}

// mayLeadTo reports whether read can read what is at path, which has a step for each of its levels.
func mayLeadTo(read *model.StackRead, path Path, from *Project) bool {
	for _, step := range slices.Backward(path) {
		if !slices.ContainsFunc(read.Name.Cases(), func(name *model.Value) bool { return mayBe(name, step, from) }) {
			return false
		}
		read = read.Within
	}
	return true
}

// mayBe reports whether a name that the project from reads can be step, in any of its stacks.
func mayBe(name *model.Value, step string, from *Project) bool {
	switch {
	case name.Kind == model.Null:
		return false
	case name.Kind == model.Number || step == Item:
		return step == Item && name.Kind != model.String
	case from == nil || len(from.Stacks) == 0 || !slices.ContainsFunc(name.Parts, isSetting):
		return patternOf(name, nil).matches(step)
	}
	return slices.ContainsFunc(from.Stacks, func(s Stack) bool {
		isUnset := false
		p := patternOf(name, func(symbol string) (string, bool) {
			value, ok := from.value(symbol, &s)
			isUnset = isUnset || !ok && strings.HasPrefix(symbol, "config:") && s.Lacks(from.settingOf(symbol))
			return value, ok
		})
		return !isUnset && p.matches(step)
	})
}

// Clash says why the symbols cannot have the name to, or returns nil.
func (plan *Rename) Clash(to string) *Refusal {
	if !IsPlain(to) {
		return refuse(model.Location{}, "the new name has a quote, a backslash, a brace or a control character")
	}
	for _, s := range plan.Symbols {
		if taken := s.Scope().Named(to); taken != nil {
			return refuse(taken[0].Place(), "the project %q exports %s already", s.Project.Name, slices.Clone(s.Path[:len(s.Path)-1]).With(to))
		}
	}
	return nil
}

// Order says in which order to deploy once the rename is made.
func (plan *Rename) Order() string {
	var exporters []string
	for _, s := range plan.Symbols {
		exporters = append(exporters, s.Project.Name)
	}
	slices.Sort(exporters)
	exporters = slices.Compact(exporters)
	readers, _ := Readers(plan.Uses)
	const outside = "Readers outside this repository are not renamed."
	if readers == nil {
		return fmt.Sprintf("No project here reads %q. %s", plan.Symbols[0].Name(), outside)
	}
	return fmt.Sprintf("Deploy %s first, then %s. A reader that is deployed out of this order, or from its old code afterwards, does not find the output. %s",
		List(quoted(exporters), maxShown), List(quoted(readers), maxShown), outside)
}

// List joins names as a sentence does, and counts those after the first limit.
func List(names []string, limit int) string {
	if len(names) > limit {
		names = append(slices.Clone(names[:limit]), fmt.Sprintf("%d more", len(names)-limit))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
