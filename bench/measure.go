//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"log"
	"math"
	"slices"
	"time"
)

// usage is what one answer cost.
type usage struct {
	wall, cpu time.Duration
	memory    int64 // peak resident bytes
}

// series is the repeats of one piece of work by one tool. One failure spoils it.
type series struct {
	tool    string
	samples []usage
	err     error
}

var errWrong = errors.New("wrong answer")

// effort says how often to repeat: at least min times, then up to max while the budget lasts.
type effort struct {
	min, max int
	budget   time.Duration
}

// contender is a tool with the function that takes its nth sample.
type contender struct {
	tool   string
	sample func(n int) (usage, error)
}

// race measures the contenders in turns, so that a change in the machine's load falls on all alike.
func (b *bench) race(e effort, contenders ...contender) []series {
	contenders = slices.DeleteFunc(contenders, func(c contender) bool { return slices.Contains(b.skipped, c.tool) })
	all, spent := make([]series, len(contenders)), make([]time.Duration, len(contenders))
	for n := range e.max {
		for i, c := range contenders {
			s := &all[i]
			if s.tool = c.tool; s.err != nil || n >= e.min && spent[i] > e.budget {
				continue
			}
			u, err := c.sample(n)
			if s.err = err; err != nil {
				log.Printf("%s: %v", c.tool, err)
				continue
			}
			s.samples, spent[i] = append(s.samples, u), spent[i]+u.wall
		}
	}
	return all
}

// percentile returns, for each kind of cost on its own, the smallest that p percent of the samples
// do not exceed. It is zero for a series that failed.
func (s series) percentile(p float64) usage {
	if s.err != nil || len(s.samples) == 0 {
		return usage{}
	}
	rank := int(math.Ceil(p*float64(len(s.samples))/100)) - 1
	by := func(cost func(usage) int64) usage {
		return slices.SortedFunc(slices.Values(s.samples), func(a, b usage) int { return cmp.Compare(cost(a), cost(b)) })[rank]
	}
	return usage{by(wallOf).wall, by(cpuOf).cpu, by(memoryOf).memory}
}

func (s series) median() usage { return s.percentile(50) }

func wallOf(u usage) int64   { return int64(u.wall) }
func cpuOf(u usage) int64    { return int64(u.cpu) }
func memoryOf(u usage) int64 { return u.memory }

// failure words an error for the page, which must not show the paths in a tool's messages.
func failure(err error) string {
	switch {
	case errors.Is(err, errWrong):
		return errWrong.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return "timed out"
	}
	return "failed"
}
