package lsp

import (
	"context"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/service"
)

// A generation is the work on one state, which its requests and the reporter share. Its evaluations stop
// when the state has changed and no request waits for them.
type generation struct {
	typing  bool // it came about by a change to a document's text
	cancel  context.CancelFunc
	users   sync.WaitGroup
	checked sync.Map // the paths whose full diagnostics the reporter has worked out

	mu     sync.Mutex
	latest *service.Analysis
}

func (s *Server) newGeneration(typing bool) *generation {
	ctx, cancel := context.WithCancel(s.ctx)
	return &generation{typing: typing, cancel: cancel, latest: service.Analyze(s.workspace.Snapshot(ctx))}
}

// hold keeps g's evaluations going until ctx ends. It must be called before retire.
func (g *generation) hold(ctx context.Context) {
	g.users.Add(1)
	context.AfterFunc(ctx, g.users.Done)
}

func (g *generation) retire() {
	go func() {
		g.users.Wait()
		g.cancel()
	}()
}

// analysis returns the last analysis if the disk still agrees with it, and else a new one.
func (g *generation) analysis() *service.Analysis {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.latest.Outdated() {
		g.latest = service.Analyze(g.latest.Renewed())
	}
	return g.latest
}

// scratch returns an analysis that shares no answer with the others, and has looked at nothing yet.
func (g *generation) scratch() *service.Analysis {
	g.mu.Lock()
	defer g.mu.Unlock()
	return service.Analyze(g.latest.Renewed())
}

func (g *generation) isChecked(path string) bool {
	_, checked := g.checked.Load(path)
	return checked
}
