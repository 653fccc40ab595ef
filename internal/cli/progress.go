package cli

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// progressInterval is also the delay before the first line, so a quick command shows none.
const progressInterval = 100 * time.Millisecond

const eraseLine = "\r\x1b[K"

// progress keeps one line of a terminal up to date. Nothing else may write to the stream meanwhile.
type progress struct {
	stream *terminal.Stream
	done   atomic.Int64
}

// start shows the activity until stop is called, which erases it. A total of 0 is unknown.
func (p *progress) start(activity string, total int) (stop func()) {
	if !p.stream.Live {
		return func() {}
	}
	p.done.Store(0)
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for frame := 0; ; frame++ {
			select {
			case <-ticker.C:
				p.stream.Printf("%s%s", eraseLine, progressLine(activity, int(p.done.Load()), total, frame))
			case <-stopping:
				if frame > 0 {
					p.stream.Printf(eraseLine)
				}
				return
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

func progressLine(activity string, done, total, frame int) string {
	line := fmt.Sprintf("%c %s", `|/-\`[frame%4], activity)
	if total > 0 {
		line += fmt.Sprintf(" %d/%d", done, total)
	}
	return line
}
