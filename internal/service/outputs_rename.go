package service

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/refactor"
	"github.com/infra-lsp/infra-lsp/internal/python/stackref"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// outputRename is the rename of an output, or of a key in one, in all of a repository.
type outputRename struct {
	*outputs.Rename
	file     *workspace.File // any of the repository's
	name     string
	programs []*model.Program
}

// planOutputRename evaluates every program that refers to a stack or spells the name, since a reader may compute it.
func planOutputRename(site *outputSite, symbols []outputs.Symbol) (*outputRename, error) {
	r := &outputRename{file: site.file, name: symbols[0].Name()}
	r.programs = programsWith(r.file, site.programs, []string{"StackReference", "_output", symbols[0].Path[0]}, func(s *index.Source) []*model.Program {
		if !r.file.Program.MeetsPulumi(s) {
			return nil
		}
		return r.file.Program.Models(s)
	})
	var refusal *outputs.Refusal
	r.Rename, refusal = site.PlanRename(symbols, r.programs, stackrefSyntax(r.file))
	for _, check := range []func() *outputs.Refusal{r.unfollowedReader, r.scriptReader, r.otherUse} {
		if refusal == nil {
			refusal = check()
		}
	}
	return r, r.explain(refusal)
}

// explain returns nil for nil.
func (r *outputRename) explain(refusal *outputs.Refusal) error {
	switch {
	case refusal == nil:
		return nil
	case refusal.At.Path == "":
		return fmt.Errorf("%q is not renamed, because %s", r.name, refusal.Reason)
	}
	return fmt.Errorf("%q is not renamed, because %s (%s)", r.name, refusal.Reason, placeNamer(r.file)(refusal.At))
}

// unfollowedReader finds Python code that looks like a read of the name, and was not seen to read any stack.
func (r *outputRename) unfollowedReader() *outputs.Refusal {
	for _, source := range r.file.RepositorySourcesWith(r.name) {
		for _, s := range r.Symbols {
			if len(source.Tree.Errors) > 0 && strings.Contains(source.Tree.Source, s.Path[0]) && strings.Contains(source.Tree.Source, "output") {
				return &outputs.Refusal{Reason: "a file with a syntax error may read it", At: model.Location{Path: source.Path}}
			}
			for _, at := range (stackref.Syntax{}).ApparentReads(source, r.name, len(s.Path)) {
				if strings.Contains(source.Tree.Source, s.Path[0]) && outputsOf(r.file).UsesAt(at, r.programs) == nil {
					return &outputs.Refusal{Reason: "that name is also read from something that may be this stack, as with the Automation API", At: at}
				}
			}
		}
	}
	return nil
}

// scriptReader finds a script, or a program in another language, that may read the output.
func (r *outputRename) scriptReader() *outputs.Refusal {
	paths := r.file.RepositoryFiles(func(name string) bool {
		return stack.IsScript(name) || slices.Contains([]string{".yaml", ".yml", ".java", ".fs", ".vb", ".tsx", ".mts", ".cjs"}, filepath.Ext(name))
	})
	for _, source := range r.file.RepositorySourcesWith("subprocess", "os.system", "os.popen") {
		if stackref.RunsStackOutput(source) {
			paths = append(paths, source.Path)
		}
	}
	for _, path := range paths {
		if isReadInFull(r.file.Snapshot(), path) {
			continue
		}
		source := scriptText(r.file.Snapshot(), path)
		for _, s := range r.Symbols {
			if span, ok := s.Mention(source); ok {
				return &outputs.Refusal{Reason: "a script, or a program in another language, may read it too", At: model.Location{Path: path, Span: span}}
			}
		}
	}
	return nil
}

// otherUse finds a literal to be edited that also names a resource, say, or a key in a dict that is also an input.
func (r *outputRename) otherUse() *outputs.Refusal {
	var direct []any // the expressions that are handed to Pulumi as the name
	for _, use := range r.Uses {
		direct = append(direct, use.NameAt.Node)
	}
	for _, d := range r.Definitions {
		direct = append(direct, d.Export.NameAt.Node)
	}
	for _, literal := range r.Literals {
		if slices.Contains(direct, literal.Node) {
			continue
		}
		if yamlprogram.Has(literal) {
			return &outputs.Refusal{Reason: "it is written in a value that may serve as something else too", At: literal}
		}
		if use := refactor.OtherUse(r.file.Program, literal.Node.(syntax.Node), refactor.StackOutput); use != nil {
			return &outputs.Refusal{Reason: "the same string, or the dict that has it, serves as something else too: " + use.Message, At: use.At}
		}
	}
	return nil
}

func (r *outputRename) edits(to string) (map[string][]text.Edit, error) {
	if refusal := r.Clash(to); refusal != nil {
		return nil, r.explain(refusal)
	}
	edits := map[string][]text.Edit{}
	for _, literal := range r.Literals {
		if yamlprogram.Has(literal) && !yamlprogram.CanSpell(to) {
			return nil, r.explain(&outputs.Refusal{Reason: fmt.Sprintf("%q would need quotes in YAML", to), At: literal})
		}
		if !stackref.CanSpell(literal, to) {
			return nil, r.explain(&outputs.Refusal{Reason: fmt.Sprintf("it is written as a keyword, which %q cannot be", to), At: literal})
		}
		edits[literal.Path] = append(edits[literal.Path], text.Edit{Span: wordPlace(literal, r.name).Span, Text: to})
	}
	return edits, nil
}
