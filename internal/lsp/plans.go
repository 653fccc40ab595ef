package lsp

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/service"
)

// plans keeps the latest previews of a migration, for the client to ask whether one still holds.
type plans struct {
	mu     sync.Mutex
	recent []keptPlan
}

type keptPlan struct {
	id   string
	plan service.Plan
}

const maxPlans = 4

// keep returns an id that no other server process gives out.
func (p *plans) keep(plan service.Plan) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	kept := keptPlan{rand.Text(), plan}
	p.recent = append([]keptPlan{kept}, p.recent[:min(len(p.recent), maxPlans-1)]...)
	return kept.id
}

// find returns nil for a plan that is no longer kept.
func (p *plans) find(id string) service.Plan {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.recent, func(k keptPlan) bool { return k.id == id }); i >= 0 {
		return p.recent[i].plan
	}
	return nil
}

func (s *Server) checkPlan(ctx context.Context, v *view, p *commandParams) (any, error) {
	var id string
	if p.argument(&id, "") != nil || id == "" {
		return nil, invalidParams("the argument of %s must be the plan of a preview", p.Command)
	}
	plan := s.plans.find(id)
	if plan == nil {
		return false, nil
	}
	return v.analysis().Holds(ctx, v.roots(), plan)
}
