package lsp

import (
	"maps"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/service"
)

const (
	// reportDelay lets a burst of changes, and the completion that follows a keystroke, go first.
	reportDelay = 30 * time.Millisecond
	// maxYield is how long the reporter stands back for a stream of queries.
	maxYield = 500 * time.Millisecond
	// recheckAfter is the age at which a report is made again, because SDKs and settings change on
	// disk with no word from the client: at the next query, or unasked while a package is missing.
	recheckAfter = 2 * time.Second
)

// The reporter tells the client, unasked, what holds for its open documents. A change in one file
// can bear on another, so each pass looks at all of them, and sends only what differs.
type reporter struct {
	wake     chan struct{}
	queries  atomic.Int32 // in flight
	lastPass atomic.Pointer[time.Time]
	told     map[string]*told // by path, for each open document; guarded by Server.mu
}

// told is what the client knows about one document.
type told struct {
	diagnostics string    // the fingerprint of those last sent
	of          *document // the version that they were for; nil if none were sent
	shown       bool      // they were not empty
	status      *service.Status
	// announce is set on open and save: the moments for a message about a missing package. While
	// an import is being typed, each prefix of its name is missing too.
	announce bool
}

func (r *reporter) opened(path string) {
	if r.told == nil {
		r.told = map[string]*told{}
	}
	r.told[path] = &told{announce: true, shown: r.closed(path)}
}

func (r *reporter) saved(path string) {
	if t := r.told[path]; t != nil {
		t.announce = true
	}
}

// closed forgets path, and reports whether the client still shows diagnostics for it.
func (r *reporter) closed(path string) bool {
	t := r.told[path]
	delete(r.told, path)
	return t != nil && t.shown
}

func (r *reporter) kick() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// yield holds the reporter back until the returned function is called.
func (r *reporter) yield() func() {
	r.queries.Add(1)
	return func() {
		r.queries.Add(-1)
		if last := r.lastPass.Load(); last != nil && time.Since(*last) > recheckAfter {
			r.kick()
		}
	}
}

func (r *reporter) awaitTurn() {
	for start := time.Now(); r.queries.Load() > 0 && time.Since(start) < maxYield; {
		time.Sleep(reportDelay / 10)
	}
}

// schemaLoaded has the open documents looked at again, and what is wrong with the schema announced.
func (s *Server) schemaLoaded() {
	s.update(func(*state) {
		for path := range s.reporter.told {
			s.reporter.saved(path)
		}
	})
}

// report runs until the server ends.
func (s *Server) report() {
	var recheck <-chan time.Time
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.reporter.wake:
		case <-recheck:
		}
		time.Sleep(reportDelay)
		select {
		case <-s.reporter.wake: // this pass covers it
		default:
		}
		recheck = nil
		if s.reportAll() {
			recheck = time.After(recheckAfter)
		}
	}
}

// reportAll makes one pass, and reports whether some package is missing. It gives up when the state
// changes, as that starts another pass.
func (s *Server) reportAll() (missing bool) {
	s.reporter.awaitTurn()
	s.reporter.lastPass.Store(new(time.Now()))
	v, err := s.settledView(s.ctx)
	if err != nil {
		return false
	}
	paths := slices.Sorted(maps.Keys(v.documents))
	if i := slices.Index(paths, v.focus); i > 0 {
		paths[0], paths[i] = paths[i], paths[0]
	}
	for _, path := range paths {
		if !s.ifCurrent(v, func() {}) {
			break
		}
		_ = s.protect("the diagnostics of "+path, func() error {
			if f, _ := v.file(identifier{v.documents[path].uri}); f != nil {
				missing = s.reportStatus(v, f) || missing
				s.reportDiagnostics(v, f)
			}
			return nil
		})
		s.reporter.awaitTurn()
	}
	return missing
}

// ifCurrent runs f, with the state locked, unless the state has changed since v. Whatever f sends
// is therefore not stale when it is queued.
func (s *Server) ifCurrent(v *view, f func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.generation != v.generation || s.state.silent {
		return false
	}
	f()
	return true
}

func (s *Server) reportDiagnostics(v *view, f *file) {
	if s.client.pullsDiagnostics {
		s.refreshIfOutdated(v, f)
		return
	}
	diagnostics := f.diagnostics()
	mark := fingerprint(diagnostics)
	s.ifCurrent(v, func() {
		if t := s.reporter.told[f.open.path]; t.of != f.open || t.diagnostics != mark {
			t.of, t.diagnostics, t.shown = f.open, mark, len(diagnostics) > 0
			s.publish(f.open.uri, protocol.NewOptional(f.open.version), diagnostics)
		}
	})
}

// refreshIfOutdated has the client pull again when what it pulled for this very text no longer
// holds. After a change to the text itself, it pulls unasked.
func (s *Server) refreshIfOutdated(v *view, f *file) {
	pulled := false
	s.ifCurrent(v, func() { pulled = s.reporter.told[f.open.path].of == f.open })
	if !pulled || !s.client.refreshesDiagnostics {
		return
	}
	mark := fingerprint(f.diagnostics())
	s.ifCurrent(v, func() {
		if t := s.reporter.told[f.open.path]; t.diagnostics != mark {
			t.diagnostics = mark
			s.conn.Start("workspace/diagnostic/refresh", nil)
		}
	})
}

type statusNotification struct {
	URI            string `json:"uri"`
	service.Status `json:",inline"`
}

// reportStatus reports whether f imports a package that is missing.
func (s *Server) reportStatus(v *view, f *file) bool {
	status := s.stamp(f.Status())
	s.ifCurrent(v, func() {
		t := s.reporter.told[f.open.path]
		switch {
		case s.client.status && !reflect.DeepEqual(t.status, &status):
			s.notify("infraLsp/status", statusNotification{f.open.uri, status})
		case !s.client.status && t.announce:
			for _, m := range status.Missing {
				s.warnOnce(m.Message)
			}
		}
		if t.announce && status.UsesPulumi {
			for _, problem := range status.Problems {
				s.warnOnce(problem)
			}
		}
		t.status, t.announce = &status, false
	})
	return len(status.Missing) > 0
}
