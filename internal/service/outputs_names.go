package service

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/stackref"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// outputNames are the outputs of stacks, the keys inside them, and the projects in the names of stacks.
var outputNames = nameKind{at: outputNameAt, complete: completeOutputName}

// outputSite is a string in a file, with the programs that contain the file.
type outputSite struct {
	stackref.Cursor
	*outputs.Repository
	file     *workspace.File // no preview
	programs []*model.Program
}

// outputSiteAt returns nil where the programs around a string have nothing to do with other stacks.
func (d *Document) outputSiteAt(cursor stackref.Cursor) *outputSite {
	f := d.whole().file
	programs := modelsOf(f)
	if !slices.ContainsFunc(programs, func(m *model.Program) bool { return len(m.References)+len(m.Exports) > 0 }) {
		return nil
	}
	return &outputSite{cursor, outputsOf(f), f, programs}
}

func (d *Document) stringAt(offset int) (stackref.Cursor, bool) {
	if p := d.file.YAML(); p != nil {
		return yamlStringAt(p.Program, offset)
	}
	if d.file.Source == nil {
		return stackref.Cursor{}, false
	}
	return stackref.CursorAt(d.file.Source, offset)
}

func outputNameAt(d *Document, offset int) *ownName {
	cursor, ok := d.stringAt(offset)
	if !ok {
		return nil
	}
	site := d.outputSiteAt(cursor)
	if site == nil {
		return nil
	}
	symbols := site.SymbolsAt(cursor.Literal, site.programs)
	if symbols == nil {
		return site.projectName()
	}
	rename := sync.OnceValues(func() (*outputRename, error) { return planOutputRename(site, symbols) })
	return &ownName{
		span:        cursor.Body,
		hover:       func(plain bool) string { return outputs.Describe(symbols, placeNamer(site.file)).Render(plain) },
		definitions: func() []Place { return outputDefinitions(symbols) },
		uses:        func() []Place { return outputPlaces(outputUses(site.file, symbols, site.programs)) },
		refusal:     func() error { _, err := rename(); return err },
		rename:      func(to string) (map[string][]text.Edit, error) { plan, _ := rename(); return plan.edits(to) },
		advice:      func() string { plan, _ := rename(); return plan.Order() },
	}
}

// projectName answers for the project in the name of a stack. It cannot be renamed: that makes new stacks.
func (site *outputSite) projectName() *ownName {
	name := site.file.Text[site.Word.Start:site.Word.End]
	projects := site.Named(name)
	if len(projects) != 1 || !slices.ContainsFunc(site.references(), func(r *outputs.Read) bool {
		return slices.ContainsFunc(r.Targets, func(t outputs.Target) bool { return t.ProjectName == name })
	}) {
		return nil
	}
	return &ownName{
		span: site.Word,
		hover: func(plain bool) string {
			return outputs.DescribeProject(projects[0], placeNamer(site.file)).Render(plain)
		},
		definitions: func() []Place {
			place := Place{Path: projects[0].File}
			if f, err := site.file.Snapshot().File(place.Path); err == nil {
				place.Span = cmp.Or(f.Tree().Root.Get("name"), &yaml.Node{}).Span
			}
			return []Place{place}
		},
	}
}

// references returns the references to stacks that the string is written for, or may be a constant of.
func (site *outputSite) references() (references []*outputs.Read) {
	for _, program := range site.programs {
		for _, r := range site.Reads(program) {
			// In YAML, any string may reach the name through a variable.
			if r.Name == nil && (yamlprogram.Has(site.Literal) && site.Slashes > 0 || namesStack(site.Literal, r.StackRead) || site.file.Source != nil && stackref.IsConstant(site.Literal)) {
				references = append(references, r)
			}
		}
	}
	return references
}

func namesStack(literal model.Location, reference *model.StackRead) bool {
	return isWrittenAt(reference.Stack, literal) || !yamlprogram.Has(literal) && stackref.IsArgumentOf(literal, reference.Site)
}

func isWrittenAt(v *model.Value, literal model.Location) bool {
	return slices.ContainsFunc(v.Cases(), func(one *model.Value) bool { return one.At.Node == literal.Node })
}

// placeNamer returns a function that spells a place as "folder/file.py:12", from the top of f's repository.
func placeNamer(f *workspace.File) func(model.Location) string {
	return func(at model.Location) string {
		name := at.Path
		if relative, err := filepath.Rel(f.Project.Repository().Root, at.Path); err == nil {
			name = filepath.ToSlash(relative)
		}
		if at.Span.End == 0 {
			return name
		}
		line, _ := text.NewLines(textAt(f.Snapshot(), at.Path)).Position(at.Span.Start)
		return fmt.Sprintf("%s:%d", name, line)
	}
}

// textAt returns the text of any file, or "".
func textAt(s *workspace.Snapshot, path string) string {
	if Reads(path, "") {
		if f, err := s.File(path); err == nil {
			return f.Text
		}
	}
	data, _ := s.Disk().ReadFile(path)
	return string(data)
}

// wordPlace returns the place of a name without its quotes, or else all of what computes it.
func wordPlace(at model.Location, name string) Place {
	if word, ok := (outputSyntax{}).Word(at, name); ok {
		return Place{at.Path, word}
	}
	return Place{at.Path, at.Span}
}

func outputDefinitions(symbols []outputs.Symbol) (places []Place) {
	for _, s := range symbols {
		for _, d := range s.Definitions() {
			places = append(places, wordPlace(d.Place(), d.Name))
		}
	}
	return places
}

// outputPlaces returns where uses have their names. A constant has two places: where it is written, and where it is passed.
func outputPlaces(uses []outputs.Use) (places []Place) {
	for _, use := range uses {
		literal, argument := use.Literal.At, stackref.Syntax{}.Argument(use.Site, use.NameAt)
		if literal.Path != "" {
			places = append(places, wordPlace(literal, use.Literal.Text))
		}
		if argument.Path != "" && (argument.Path != literal.Path || !argument.Span.Covers(literal.Span)) {
			places = append(places, Place{argument.Path, argument.Span})
		}
	}
	return places
}

// outputUses returns the reads of symbols. Besides the programs that are at hand, it evaluates only those with a
// file that spells the name of the output, which leaves out a reader that puts it together from pieces.
func outputUses(f *workspace.File, symbols []outputs.Symbol, atHand []*model.Program) (uses []outputs.Use) {
	var names []string
	hasKeys := false
	for _, s := range symbols {
		name := s.Path[0]
		if name == outputs.AnyName {
			name = s.Name()
		}
		names, hasKeys = append(names, name), hasKeys || len(s.Path) > 1
	}
	programs := programsWith(f, atHand, names, func(source *index.Source) []*model.Program {
		var literals []model.Location
		for _, name := range names {
			literals = append(literals, stackref.Syntax{}.PossibleReads(f.Program, source, name)...)
		}
		if literals == nil || !f.Program.MeetsPulumi(source) {
			return nil
		}
		if !hasKeys && filepath.Base(source.Path) == "__main__.py" {
			if sliced := slicedModels(f, source, literals); sliced != nil {
				return sliced
			}
		}
		return f.Program.Models(source)
	})
	for _, s := range symbols {
		uses = append(uses, outputsOf(f).Uses(s, programs)...)
	}
	return uses
}

// slicedModels evaluates only the statements that the reads by these literals need. It returns nil unless that
// tells the project of each.
func slicedModels(f *workspace.File, source *index.Source, literals []model.Location) []*model.Program {
	slice := stackref.Slice(source, literals)
	if slice == nil {
		return nil
	}
	models := f.Program.Models(slice)
	for _, literal := range literals {
		uses := outputsOf(f).UsesAt(literal, models)
		if uses == nil || slices.ContainsFunc(uses, func(use outputs.Use) bool { return !use.IsCertain() }) {
			return nil
		}
	}
	return models
}

// programsWith adds to programs what models gives for each file of f's repository that has one of words.
func programsWith(f *workspace.File, programs []*model.Program, words []string, models func(*index.Source) []*model.Program) []*model.Program {
	sources := f.RepositorySourcesWith(words...)
	found := make([][]*model.Program, len(sources))
	parallel.For(len(sources), func(i int) { found[i] = models(sources[i]) })
	seen := map[*model.Program]bool{}
	return slices.DeleteFunc(slices.Concat(programs, slices.Concat(found...), yamlModelsWith(f, words)), func(m *model.Program) bool {
		repeated := seen[m]
		seen[m] = true
		return repeated
	})
}

// completeOutputName turns to the other programs only where the text or the preview shows a read of another stack.
func completeOutputName(d *Document, offset int) candidates.Result {
	if d.file.IsStack() {
		return candidates.Result{}
	}
	cursor, ok := d.stringAt(offset)
	isRead := func(r *model.StackRead) bool {
		return isWrittenAt(r.Name, cursor.Literal) || r.Name == nil && namesStack(cursor.Literal, r)
	}
	if !ok || !stackref.LooksLikeRead(cursor.Literal) && !slices.ContainsFunc(d.file.Program.Models(d.file.Source), func(m *model.Program) bool {
		return slices.ContainsFunc(m.References, isRead)
	}) {
		return candidates.Result{}
	}
	site := d.outputSiteAt(cursor)
	if site == nil {
		return candidates.Result{}
	}
	var reads []*outputs.Read
	for _, program := range site.programs {
		for _, r := range site.Reads(program) {
			if !isRead(r.StackRead) {
				continue
			}
			if r.Name != nil {
				reads = append(reads, r)
			} else if items := site.stackItems(r); items != nil {
				return candidates.Rank(d.Text, text.Span{Start: cursor.Word.Start, End: offset}, cursor.Word.End, items)
			}
		}
	}
	return candidates.Rank(d.Text, text.Span{Start: cursor.Body.Start, End: offset}, cursor.Body.End, outputs.NameItems(reads, placeNamer(site.file)))
}

// stackItems returns what can stand at the cursor in the name of a reference's stack, be that all of the string or
// an argument that a helper makes it from.
func (site *outputSite) stackItems(r *outputs.Read) []candidates.Item {
	body := site.file.Text[site.Body.Start:site.Body.End]
	part, ok := outputs.Part(site.Slashes), isWrittenAt(r.Stack, site.Literal)
	if !ok {
		part, ok = r.PartWith(site.file.Text[site.Word.Start:site.Word.End])
	}
	switch {
	case !ok:
	case part == outputs.ProjectPart:
		return site.ProjectItems(r.From, placeNamer(site.file))
	case part == outputs.StackPart:
		return outputs.StackItems(r.Projects())
	case part == outputs.OrganizationPart && r.From != nil && !strings.Contains(body, "/"): // a stack's bare name
		return outputs.StackItems([]*outputs.Project{r.From})
	}
	return nil
}
