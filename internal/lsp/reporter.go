package lsp

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

const (
	// reportDelay lets a burst of changes go first.
	reportDelay = 30 * time.Millisecond
	// typingPause is how long the user must have stopped typing before all programs are evaluated.
	typingPause = 200 * time.Millisecond
	// maxYield is how long the reporter stands back for a stream of queries.
	maxYield = 500 * time.Millisecond
	// recheckAfter is the age at which a report is made again, because SDKs and settings change on
	// disk with no word from the client: at the next query. As often, a missing package is looked for.
	recheckAfter = 2 * time.Second
)

// The reporter tells the client, unasked, what holds for its open documents. A change in one file
// can bear on another, so each pass looks at all of them, and sends only what differs.
type reporter struct {
	wake     signal       // asks for a pass
	typed    signal       // asks for a preview to be pushed
	queries  atomic.Int32 // in flight
	lastPass atomic.Pointer[time.Time]
	told     map[string]*told // by path, for each open document; guarded by Server.mu
}

// A signal wakes a goroutine. Those that it has not taken yet count as one.
type signal chan struct{}

func (s signal) kick() {
	select {
	case s <- struct{}{}:
	default:
	}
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

// yield holds the reporter back until the returned function is called.
func (r *reporter) yield() func() {
	r.queries.Add(1)
	return func() {
		r.queries.Add(-1)
		if last := r.lastPass.Load(); last != nil && time.Since(*last) > recheckAfter {
			r.wake.kick()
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
	var missing map[string][]workspace.MissingImport // by path
	for {
		var recheck <-chan time.Time
		if len(missing) > 0 {
			recheck = time.After(recheckAfter)
		}
		select {
		case <-s.ctx.Done():
			return
		case <-recheck:
			s.lookForPackages(missing)
		case <-s.reporter.wake:
			s.awaitPause()
			missing = s.reportAll()
		}
	}
}

// awaitPause returns once the state has not changed for a while. A pull wakes the reporter too, but a client
// that keeps pulling must not put the full answer off.
func (s *Server) awaitPause() {
	var last *generation
	var ended <-chan time.Time
	for {
		if current := s.backgroundView().generation; current != last {
			pause := reportDelay
			if last = current; current.typing {
				pause = typingPause
			}
			ended = time.After(pause)
		}
		select {
		case <-s.reporter.wake:
		case <-ended:
			return
		}
	}
}

// reportAll makes one pass, and returns the missing packages. It gives up when the state changes, as
// that starts another pass.
func (s *Server) reportAll() map[string][]workspace.MissingImport {
	s.reporter.awaitTurn()
	s.reporter.lastPass.Store(new(time.Now()))
	if s.awaitSettings(s.ctx) != nil {
		return nil
	}
	v, missing := s.backgroundView(), map[string][]workspace.MissingImport{}
	paths := slices.Sorted(maps.Keys(v.documents))
	if i := slices.Index(paths, v.focus); i > 0 {
		paths[0], paths[i] = paths[i], paths[0]
	}
	for _, path := range paths {
		if !s.ifCurrent(v, func() {}) {
			break
		}
		s.withOpenFile(v, path, func(f *file) {
			s.reportStatus(v, f)
			if imports := f.Missing(); len(imports) > 0 {
				missing[path] = imports
			}
			s.reportDiagnostics(v, f)
		})
		s.reporter.awaitTurn()
	}
	return missing
}

// withOpenFile calls report for an open document that has answers. A panic costs only that call.
func (s *Server) withOpenFile(v *view, path string, report func(*file)) {
	if d := v.documents[path]; d != nil {
		_ = s.protect("the diagnostics of "+path, func() error {
			if f, _ := v.file(identifier{d.uri}); f != nil {
				report(f)
			}
			return nil
		})
	}
}

// lookForPackages starts a pass if the packages that are missing are others now. It evaluates nothing.
func (s *Server) lookForPackages(missing map[string][]workspace.MissingImport) {
	v, changed := s.backgroundView(), false
	v.analysis = sync.OnceValue(v.generation.scratch)
	for path, before := range missing {
		s.withOpenFile(v, path, func(f *file) { changed = changed || !slices.Equal(f.preview().Missing(), before) })
	}
	if changed {
		s.update(func(*state) {})
	}
}

// pushPreviews sends the first diagnostics after each edit to a client that does not pull. It runs until the server ends.
func (s *Server) pushPreviews() {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.reporter.typed:
		}
		s.reporter.awaitTurn()
		if s.awaitSettings(s.ctx) != nil {
			return
		}
		if v := s.backgroundView(); v.generation.typing {
			s.withOpenFile(v, v.focus, func(f *file) {
				list := f.diagnostics(f.preview())
				s.ifCurrent(v, func() {
					if !v.generation.isChecked(f.open.path) {
						s.push(f.open, list)
					}
				})
			})
		}
	}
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

// reportDiagnostics works out the full diagnostics and tells the client if it has others. It leaves a
// baseline for the previews of the next edits.
func (s *Server) reportDiagnostics(v *view, f *file) {
	d, wanted := f.open, false
	s.ifCurrent(v, func() { wanted = !s.client.pullsDiagnostics || s.reporter.told[d.path].of != nil })
	if !wanted {
		return
	}
	list := f.diagnostics(f.Document)
	baseline := f.Baseline(d.baseline.Load())
	s.ifCurrent(v, func() {
		d.baseline.Store(baseline)
		v.generation.checked.Store(d.path, true)
		if s.client.pullsDiagnostics {
			s.refreshIfOutdated(d, list)
		} else {
			s.push(d, list)
		}
	})
}

// push publishes list unless the client has it. The state is locked.
func (s *Server) push(d *document, list []protocol.Diagnostic) {
	if t, mark := s.reporter.told[d.path], fingerprint(list); t.of != d || t.diagnostics != mark {
		t.of, t.diagnostics, t.shown = d, mark, len(list) > 0
		s.publish(d.uri, protocol.NewOptional(d.version), list)
	}
}

// refreshIfOutdated has the client pull again when what it pulled for this very text no longer
// holds. After a change to the text itself, it pulls unasked. The state is locked.
func (s *Server) refreshIfOutdated(d *document, list []protocol.Diagnostic) {
	if t, mark := s.reporter.told[d.path], fingerprint(list); t.of == d && t.diagnostics != mark && s.client.refreshesDiagnostics {
		t.diagnostics = mark
		s.conn.Start("workspace/diagnostic/refresh", nil)
	}
}
