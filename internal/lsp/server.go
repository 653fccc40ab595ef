// Package lsp is the language server's protocol side: lifecycle, open documents, position
// encodings and client capabilities. The answers come from package service, in byte offsets.
//
// One goroutine reads messages. It applies notifications in order, and gives each request an
// immutable view of that moment and a goroutine of its own. Another goroutine keeps diagnostics
// and status up to date. While the user types, diagnostics come in two stages: at once from a preview
// of one program, and after a pause from all programs, if that makes a difference.
package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/lsp/rpc"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

const serverName = "infra-lsp"

// drainTime is how long requests that are still running get to finish when the client leaves.
const drainTime = 5 * time.Second

// ErrNoShutdown says that the client left without a shutdown request, for which the protocol
// prescribes exit code 1.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

// Options configure a Server.
type Options struct {
	Version string
	// Workspace holds what the command line said. The server adds the editor's folders and settings.
	Workspace workspace.Options
	// Log takes faults, panics with their stacks among them. Nil discards them.
	Log io.Writer
	// Patience is how long work waits for the client to send its settings, or to accept a progress token.
	// Zero means a second.
	Patience time.Duration
}

func (o Options) patience() time.Duration { return cmp.Or(o.Patience, time.Second) }

// Server serves one client.
type Server struct {
	options       Options
	log           *log.Logger
	conn          *rpc.Conn
	ctx           context.Context // ends when Serve returns
	requests      map[string]requestHandler
	notifications map[string]notificationHandler
	paths         paths

	// Only the reading goroutine uses phase. It sets client and workspace once, before any other
	// goroutine reads them.
	phase     phase
	client    client
	workspace *workspace.Workspace

	inFlight    sync.WaitGroup
	workers     chan struct{} // bounds how many queries compute at once
	pulling     chan struct{} // full while diagnostics are worked out for a pull
	cancels     sync.Map      // the id of a request, or a progress token → context.CancelFunc
	said        sync.Map      // the messages that the user has been shown
	completions completionLists
	plans       plans
	reporter    reporter

	mu       sync.Mutex // guards what follows, and keeps workspace in step with it
	state    state
	settings settings
}

// New returns a server that has done no work yet.
func New(o Options) *Server {
	if o.Log == nil {
		o.Log = io.Discard
	}
	o.Workspace.InEditor = true
	s := &Server{
		options: o,
		log:     log.New(o.Log, serverName+": ", 0),
		paths:   hostPaths(),
		workers: make(chan struct{}, 4*runtime.GOMAXPROCS(0)),
		pulling: make(chan struct{}, 1),
	}
	s.reporter.wake, s.reporter.typed = make(signal, 1), make(signal, 1)
	s.requests, s.notifications = s.requestTable(), s.notificationTable()
	return s
}

// Serve talks to the client until it sends exit or closes in. The result is nil after an orderly
// shutdown, ErrNoShutdown without one, and another error if the stream lost its framing.
func (s *Server) Serve(in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s.ctx, s.conn = ctx, rpc.NewConn(in, out)
	defer s.drain()
	for {
		r, err := s.conn.Read()
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return fmt.Errorf("the input is not a stream of LSP messages: %w", err)
		case err == nil && (r.Method != "exit" || r.Refused != nil):
			s.dispatch(r)
		case s.phase == shutDown:
			return nil
		default:
			return ErrNoShutdown
		}
	}
}

// drain sends the answers that are still due, for a client that wrote all it had and closed.
func (s *Server) drain() {
	s.conn.StopCalls()
	ctx, cancel := context.WithTimeout(s.ctx, drainTime)
	defer cancel()
	idle := make(chan struct{})
	go func() {
		s.inFlight.Wait()
		close(idle)
	}()
	select {
	case <-idle:
	case <-ctx.Done():
	}
	s.conn.Close(ctx)
}

func (s *Server) notify(method string, params any) {
	if err := s.conn.Notify(method, params); err != nil {
		s.log.Print(err)
	}
}

// warnOnce shows message to the user, unless this server has shown it before.
func (s *Server) warnOnce(message string) {
	if _, before := s.said.LoadOrStore(message, true); !before {
		s.warn(message)
	}
}

// warn shows message to the user. It may quote a project's files, and VS Code would make a link of
// any "[text](command:name)" in it.
func (s *Server) warn(message string) {
	message = serverName + ": " + strings.ReplaceAll(withoutBackticks(message), "](", "] (")
	s.notify("window/showMessage", &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: message})
}
