package stack

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// stackRun is an evaluation of the program for one stack.
type stackRun struct {
	stack *Config
	// scripted leaves open the keys that scripts may set.
	scripted bool
}

// stackReads is what is kept of a stackRun. Its reads would keep all of its model in memory.
type stackReads struct {
	certain map[readSite]bool
	keys    []Key
}

// readSite is what a read has in common with itself in another evaluation.
type readSite struct {
	at, keyAt model.Location
	key       Key
	caught    bool
}

func (r Read) site() readSite { return readSite{r.At, r.KeyAt, r.Key, r.Caught} }

// reaches reports whether every deployment of a stack comes to a read, unless it fails before.
//
// Where the read is under a test, the program is evaluated again with the stack's name and values. So ask only
// about a read that would be a finding. The scripts, which take long to find, can only make the answer no.
func (p *Project) reaches(stack *Config, r Read) bool {
	switch {
	case r.Unreached || r.Merged:
		return false
	case r.When == nil && !r.Repeated && !r.Avoidable && r.only && !slices.ContainsFunc(p.Reads(), mayJump):
		return !p.isReplaced(stack)
	}
	seen := p.readsIn(stackRun{stack, false})
	if !seen.certain[r.site()] || p.isReplaced(stack) {
		return false
	}
	return !slices.ContainsFunc(seen.keys, p.isScripted) || p.readsIn(stackRun{stack, true}).certain[r.site()]
}

// mayJump reports whether a read may fail and so skip what follows it, without ending the program.
func mayJump(r Read) bool { return r.Caught && (r.Required || r.Type != catalog.String) }

func (p *Project) readsIn(run stackRun) stackReads {
	return p.byStack.Get(run, func() stackReads {
		d := p.Deployment(run.stack)
		if isMerged := d.Uncertain; run.scripted {
			d.Uncertain = func(key string) bool { return isMerged(key) || p.isScripted(keyOf(key, p.Name)) }
		}
		seen := stackReads{certain: map[readSite]bool{}}
		for _, r := range ReadsOf(&model.Program{Config: p.Program.ConfigIn(d)}, p.Name) {
			if r.IsExact() {
				seen.keys = append(seen.keys, r.Key)
			}
			if r.only && !r.Unreached && !r.Merged && !r.Repeated && !r.Avoidable && r.When.Certain() {
				seen.certain[r.site()] = true
			}
		}
		return seen
	})
}

// Deployment returns what the files say that a stack tells its program.
func (p *Project) Deployment(stack *Config) model.Deployment {
	d := model.Deployment{Project: p.Name, Stack: stack.Stack, Config: map[string]*model.Value{}, Complete: !stack.isOpen() && !p.Manifest.Broken}
	for _, s := range slices.Concat(p.Manifest.Settings, stack.Settings) {
		// An environment wins over Pulumi.yaml.
		if s.Value != nil && (s.In == stack || !stack.isOpen()) {
			d.Config[s.String()] = received(s.Value)
		}
	}
	// It is also merged into the stack's objects.
	d.Uncertain = func(key string) bool {
		return stack.isOpen() && d.Config[key] != nil && d.Config[key].Kind == model.Object
	}
	return d
}
