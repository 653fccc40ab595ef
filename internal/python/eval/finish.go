package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// What is done with an object is worked out at the end, from all that each container has ever held.

// deepRead is a use of an object and of all that is in it.
type deepRead struct {
	object *object
	Use
	intoResources bool
}

func (ev *evaluator) finish() {
	ev.floor, ev.silent, ev.transforming = 0, false, false
	if ev.job.deployment != nil { // Only its model is used.
		ev.spreadUses()
		return
	}
	ev.addFragments()
	for _, s := range ev.sdkCalls {
		ev.arriveAt(s)
	}
	ev.checkEarlyReads()
	ev.spreadUses()
	ev.logObjects()
	ev.result.logs = make(map[*syntax.Module]*log, len(ev.order))
	for _, f := range ev.order {
		ev.result.logs[f.source.Tree] = ev.program.intern(f.source, f.log)
	}
}

// spreadUses hands each deep use down to what is inside, and each use of a dict to those that it is copied from.
// An object keeps the first of each kind that comes that way.
func (ev *evaluator) spreadUses() {
	for _, o := range ev.containers {
		if patch := ev.patches[o.args]; o.args != nil && patch != nil {
			ev.reads = append(ev.reads, deepRead{o, Use{UsePatched, patch}, false})
		}
	}
	for i := 0; i < len(ev.reads); i++ {
		read := ev.reads[i]
		o, bit := read.object, uint32(1)<<read.Kind
		if read.intoResources {
			bit <<= 16
		}
		if o.kind == tracerKind || o.deepUses&bit == 0 {
			ev.noteUse(o, read.Use)
		}
		showsFields := o.class == nil || o.class.generated || o.class.foreign != nil || len(o.class.fields) > 0
		if o.deepUses&bit != 0 || o.kind > libraryKind || isOptions(o) || !read.intoResources && (o.resource != nil || !showsFields) {
			continue
		}
		o.deepUses |= bit
		for _, e := range o.entries {
			for _, v := range e.ever() {
				usedWhole(v)
				if read.object, _ = v.(*object); read.object != nil {
					ev.reads = append(ev.reads, read)
				}
			}
		}
	}
	for queue := slices.Clone(ev.containers); len(queue) > 0; queue = queue[1:] {
		if o := queue[0]; len(o.sources) > 0 && o.mixesKeys() {
			ev.noteUse(o, Use{UseRead, o.at})
		}
		for _, source := range queue[0].sources {
			for _, u := range queue[0].uses {
				if !slices.ContainsFunc(source.uses, func(own Use) bool { return own.Kind == u.Kind }) {
					ev.noteUse(source, u)
					queue = append(queue, source)
				}
			}
		}
	}
}

// mixesKeys reports whether it matters to o how the dicts that it is copied from spell their keys.
func (o *object) mixesKeys() bool {
	folded := make(map[string]bool, len(o.entries))
	return slices.ContainsFunc(o.entries, func(e *entry) bool {
		if e.history == nil && e.initial == nil {
			return false
		}
		key := strings.ToLower(strings.ReplaceAll(e.key, "_", ""))
		repeated := folded[key]
		folded[key] = true
		return repeated || e.replaces || !e.keyed
	})
}

// logObjects logs the uses of every container, and the contents and storages of those that have to do with an SDK.
func (ev *evaluator) logObjects() {
	var relevant []*object
	add := func(o *object) {
		if !o.logged && o.kind.isContainer() {
			o.logged, relevant = true, append(relevant, o)
		}
	}
	for _, o := range ev.containers {
		for _, u := range o.uses {
			o.file.log.uses = appendNew(o.file.log.uses, useNote{o.view, u})
		}
		if o.relevant || o.typed || o.kind == argsKind || o.kind == tracerKind {
			add(o)
		}
	}
	for i := 0; i < len(relevant); i++ {
		for _, e := range relevant[i].entries {
			for _, v := range e.ever() {
				if part, ok := v.(*object); ok {
					add(part)
				}
			}
		}
	}
	for i := 0; i < len(relevant); i++ {
		for _, p := range relevant[i].parents {
			add(p.object)
		}
	}
	logged := map[partNote]bool{}
	for _, o := range relevant {
		ev.logObject(o, logged)
	}
}

func (ev *evaluator) logObject(o *object, logged map[partNote]bool) {
	l := o.file.log
	for _, h := range o.storages {
		l.holds = appendNew(l.holds, holdNote{o.view, h})
	}
	for _, p := range o.parents {
		if p.object.kind.isContainer() && p.object.view != o.view {
			l.owners = appendNew(l.owners, ownerNote{p.object.view, o.view, stepOf(p.object, p.entry), p.direct})
		}
	}
	if o.kind == argsKind {
		return // its fields are expressions of its call
	}
	logPart := func(e *entry, part Value) {
		step := stepOf(o, e)
		if note := (partNote{o.view, part, step.Key, int32(step.Index), step.Kind, step.Known}); !logged[note] {
			logged[note], l.parts = true, append(l.parts, note)
		}
	}
	for _, e := range o.entries {
		for _, v := range e.ever() {
			logPart(e, viewOf(v))
		}
	}
	if o.escapedBy.Node != nil {
		logPart(&entry{}, Unknown{})
	}
}
