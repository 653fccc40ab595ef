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

// reaches reports whether every deployment of a stack comes to a read, unless it fails before.
//
// Where the read is under a test, the program is evaluated again with the stack's name and values. So ask only
// about a read that would be a finding. The scripts, which take long to find, can only make the answer no.
func (p *Project) reaches(stack *Config, r Read) bool {
	switch {
	case r.Unreached || r.Merged:
		return false
	case r.When == nil && !r.Repeated && r.only && !slices.ContainsFunc(p.Reads(), mayJump):
		return true
	}
	isCertain := func(other Read) bool {
		return other.At == r.At && other.KeyAt == r.KeyAt && other.Key == r.Key && other.only && other.Caught == r.Caught &&
			!other.Unreached && !other.Merged && !other.Repeated && other.When.Certain()
	}
	reads := p.readsIn(stackRun{stack, false})
	if !slices.ContainsFunc(reads, isCertain) {
		return false
	}
	isScripted := func(other Read) bool { return other.IsExact() && p.isScripted(other.Key) }
	return !slices.ContainsFunc(reads, isScripted) || slices.ContainsFunc(p.readsIn(stackRun{stack, true}), isCertain)
}

// mayJump reports whether a read may fail and so skip what follows it, without ending the program.
func mayJump(r Read) bool { return r.Caught && (r.Required || r.Type != catalog.String) }

func (p *Project) readsIn(run stackRun) []Read {
	return p.byStack.Get(run, func() []Read {
		d := p.Deployment(run.stack)
		if isMerged := d.Uncertain; run.scripted {
			d.Uncertain = func(key string) bool { return isMerged(key) || p.isScripted(keyOf(key, p.Name)) }
		}
		return ReadsOf(p.Program.ModelIn(d), p.Name)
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
