package promise

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
)

var (
	programCount = flag.Int("programs", 1200, "how many programs TestGeneratedPrograms generates")
	shrinkCount  = flag.Int64("shrink", 5, "how many of its failing programs are cut down to the statements that matter")
)

// These programs cover Python: they move Args objects and None through random statements. A program
// depends only on the seed and its number, and -run GeneratedPrograms/^3$ repeats a batch.
func TestGeneratedPrograms(t *testing.T) {
	t.Parallel()
	total := newTally(t, share{"changed", "programs", 70}, share{"finished", "changed", 90}, share{"camel converted", "camel calls", 40})
	grammar := loadGrammar(t)
	monitors := make(chan *monitor, runtime.GOMAXPROCS(0))
	for range cap(monitors) {
		monitors <- newMonitor(t, "current")
	}
	var shrunk atomic.Int64
	for number := 0; number*batchSize < *programCount; number++ {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			b := batch{monitor: <-monitors, style: "camel", noOutputs: true, fixOnce: number >= 8}
			defer func() { monitors <- b.monitor }()
			if number%4 == 3 {
				b.style = "snake"
			}
			first := number * batchSize
			for n := first; n < min(first+batchSize, *programCount); n++ {
				b.programs = append(b.programs, grammar.derive(rand.New(rand.NewPCG(*seed, uint64(n)))))
			}
			for _, f := range b.check(t, total) {
				n := first + f.index
				if shrunk.Add(1) <= *shrinkCount {
					f = b.shrink(t, f)
				}
				total.add("failed", 1)
				t.Errorf("program %d of seed %d: %s", n, *seed, f)
			}
		})
	}
}
