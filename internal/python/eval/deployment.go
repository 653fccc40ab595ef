package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// deployment is the stack of a job that runs for one, and what only such a job finds out.
type deployment struct {
	model.Deployment
	onlyReads bool // nothing is wanted but the reads of configuration
	raises    bool
	libraries map[string]bool
	methods   map[string]bool
	sources   map[*object][]*model.Resource // by Output
}

func newDeployment(d model.Deployment) *deployment {
	return &deployment{Deployment: d, libraries: map[string]bool{}, methods: map[string]bool{}, sources: map[*object][]*model.Resource{}}
}

// Deploy returns what the program that starts at entry would do in one stack. The answer is not kept.
func (p *Program) Deploy(entry *index.Source, d model.Deployment) model.Outcome {
	run := newDeployment(d)
	p = p.With(entry)
	e := p.evaluate(job{kind: runProgram, source: entry, deployment: run})
	o := model.Outcome{Program: e.model, Raises: run.raises, Libraries: slices.Sorted(maps.Keys(run.libraries))}
	for _, s := range p.FilesFrom(entry) {
		o.TransformedOptions = append(o.TransformedOptions, transformedOptions(s)...)
	}
	return o
}

// ConfigIn is Deploy for the reads of configuration alone, which takes less time.
func (p *Program) ConfigIn(entry *index.Source, d model.Deployment) []*model.ConfigRead {
	run := newDeployment(d)
	run.onlyReads = true
	return p.With(entry).evaluate(job{kind: runProgram, source: entry, deployment: run}).model.Config
}

func (d *deployment) skipsInputs() bool { return d != nil && d.onlyReads }

// FilesOf returns the path of entry and of all that it imports, at any remove, sorted. It needs the whole import graph.
func (p *Program) FilesOf(entry *index.Source) []string {
	return slices.Sorted(maps.Keys(p.imports.Graph().Dependencies(entry.Path)))
}

// SourcesOf is FilesOf for the files that can be read.
func (p *Program) SourcesOf(entry *index.Source) (sources []*index.Source) {
	for _, path := range p.FilesOf(entry) {
		if s := p.source(path); s != nil {
			sources = append(sources, s)
		}
	}
	return sources
}

// MayRegister reports whether s is no test, and imports Pulumi or takes names from a file that does.
func (p *Program) MayRegister(s *index.Source) bool { return !isTest(s.Path) && p.reachesPulumi(s) }

// transformedOptions returns the options that the transformations in s mention. A transformation is a
// function that makes a result for Pulumi.
func transformedOptions(s *index.Source) (options []string) {
	if !strings.Contains(s.Tree.Source, "ResourceTransform") {
		return nil
	}
	for _, c := range s.Calls() {
		if name := syntax.LastName(c.Func); name != "ResourceTransformationResult" && name != "ResourceTransformResult" {
			continue
		}
		syntax.Inspect(s.ScopeOf(c).Frame.Node, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Attribute:
				options = append(options, n.Attr.Text)
			case *syntax.Arg:
				options = append(options, n.Keyword.Text)
			}
			return true
		})
	}
	return options
}

// noteEnd is called when the entry file has run.
func (d *deployment) noteEnd(ev *evaluator) {
	if d == nil {
		return
	}
	d.raises = ev.dead > 0
	// A function that is not seen to be called may be what an unknown value has under its name.
	for _, f := range ev.order {
		for _, def := range f.source.Functions() {
			if f.reachesPulumi && d.methods[def.Name.Text] && !ev.called[def] {
				d.libraries[def.Name.Text] = true
			}
		}
	}
}

// noteCall records a live call of a library's function that the evaluator has no model of.
func (d *deployment) noteCall(ev *evaluator, name string) {
	if d == nil || ev.dead > 0 || ev.hypothetical {
		return
	}
	top, _, isDotted := strings.Cut(name, ".")
	if isDotted && library[top] == nil && top != "bytes" && !slices.Contains(withoutPulumi, top) {
		d.libraries[name] = true
	}
}

// noteLookup records a live getattr with an unknown name on a module of an SDK, which may give the class of any resource.
func (d *deployment) noteLookup(ev *evaluator, owner Value) {
	member, _ := owner.(Member)
	if _, isModule := member.Member.(*catalog.Module); isModule && d != nil && ev.dead == 0 && !ev.hypothetical {
		d.libraries["getattr"] = true
	}
}

// noteMethod records a live call of a method of an unknown value.
func (d *deployment) noteMethod(ev *evaluator, name string) {
	if d != nil && ev.dead == 0 && !ev.hypothetical {
		d.methods[name] = true
	}
}

// answer returns the result of a function of the pulumi package if it is the stack's name or the project's, or else nil.
func (d *deployment) answer(name string) set {
	switch {
	case d == nil:
	case name == "get_stack" && d.Stack != "":
		return str(d.Stack, nil)
	case name == "get_project" && d.Project != "":
		return str(d.Project, nil)
	}
	return nil
}
