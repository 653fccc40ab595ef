// Package migrate turns calls of an SDK's Args classes into dict literals, respells the keys of
// dicts, and turns a dict back. It plans edits and says why a call stays; it reads and writes no files.
//
// The promise is that a program sends the engine the same inputs afterwards. A plan is made in three
// steps: each call is analyzed alone (analyze.go), calls that depend on each other are constrained (constraints.go),
// and the ones that nothing blocks are written out (rewrite.go).
package migrate

import (
	"context"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Style is a spelling of keys.
type Style uint8

// The styles. Camel is the wire name, which the runtime accepts in every place.
const (
	Camel Style = iota
	Snake
)

// String returns the style's name in settings and flags.
func (s Style) String() string {
	if s == Snake {
		return "snake"
	}
	return "camel"
}

// Options are the user's choices.
type Options struct {
	Keys   Style
	Unsafe bool // also convert the calls whose Reason is Unsafe
	Rekey  bool // also respell the keys of the dicts that are already there
	Python int  // the lowest minor version of Python 3 that the project supports, or 0
}

// Plan is what to change, and what stays.
type Plan struct {
	Files   []*FilePlan // by path; each has edits
	Skipped []Skip      // by path and position
}

// FilePlan is the change to one file.
type FilePlan struct {
	Source    *index.Source
	Edits     []text.Edit // in order, without overlap
	Converted int         // calls
	Rekeyed   int         // dicts
	// Group is not zero for a file whose change rests on another's. Those with one Group change together.
	Group int
}

// Site is a place in a file.
type Site struct {
	Source *index.Source
	Span   text.Span
}

// Skip is a call, or with Rekey a dict, that is left alone.
type Skip struct {
	Source  *index.Source
	Span    text.Span // the callee, or the dict's opening brace
	Reason  Reason
	Message string
	Advice  string // what to change so that it converts
	Cause   Site   // the place that blocks it; zero when that is the call itself
}

// Files plans the migration of the targets. Uses in other files count, but only targets are edited.
// A target with a syntax error is passed over. If ctx ends, Files returns early with an empty plan.
func Files(ctx context.Context, p *eval.Program, targets []*index.Source, options func(*index.Source) Options) *Plan {
	for _, s := range targets {
		p = p.With(s)
	}
	pl := newPlanner(p, false)
	pl.done = ctx.Done()
	pl.addFiles(targets, options)
	return pl.finish()
}

// Document plans the migration of one file, with whatever must change in others for its sake.
func Document(p *eval.Program, s *index.Source, o Options) *Plan {
	return documentPlanner(p, s, o).finish()
}

func documentPlanner(p *eval.Program, s *index.Source, o Options) *planner {
	pl := newPlanner(p.With(s), true)
	pl.addFiles([]*index.Source{s}, func(*index.Source) Options { return o })
	return pl
}

// Hint is a call that can be converted.
type Hint struct {
	Callee   text.Span
	Keywords bool // it is a resource's own Args, and becomes that resource's keywords
}

// Hints returns each outermost call in s that Document would convert.
func Hints(p *eval.Program, s *index.Source, o Options) []Hint {
	o.Rekey = false
	pl := documentPlanner(p, s, o)
	pl.settle()
	var hints []Hint
	end := 0
	for _, c := range pl.file(s, o).converted() {
		if c.call.Start >= end {
			hints, end = append(hints, Hint{c.call.Func.Range(), c.form == asKeywords}), c.call.End
		}
	}
	return hints
}

// Call plans the conversion of the innermost Args call at offset, of the calls inside it, and of
// those that must convert with them. With Rekey, the innermost dict at offset is respelled instead
// if it is nearer. Call returns nil when there is nothing there, and a plan without files when the
// call itself stays.
func Call(p *eval.Program, s *index.Source, offset int, o Options) *Plan {
	if len(s.Tree.Errors) > 0 {
		return nil
	}
	pl := newPlanner(p.With(s), true)
	f := pl.file(s, o)
	for n := syntax.NodeAt(s.Tree, offset); n != nil; n = n.Parent() {
		if dict, ok := n.(*syntax.Dict); ok && o.Rekey {
			if f.rekeyWithin(dict); len(f.respelled) > 0 || len(f.skipped) > 0 {
				return pl.finish()
			}
		}
		if call, ok := n.(*syntax.Call); ok && f.r.ArgsClass(call) != nil {
			return pl.planCall(f, call)
		}
	}
	return nil
}

func (pl *planner) planCall(f *file, call *syntax.Call) *Plan {
	for _, inner := range f.source.Calls() {
		if call.Covers(inner.Span) {
			f.consider(inner)
		}
	}
	pl.settle()
	if c := f.candidates[call]; c.blocker != nil {
		return &Plan{Skipped: []Skip{pl.skip(c)}}
	}
	return pl.finish()
}
