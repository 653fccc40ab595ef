// Package service is what infra-lsp can do, for every front end: Check, Migrate, Upgrade, Describe, Doctor
// and the answers to an editor. It returns data in byte offsets, and prints and writes nothing.
package service

import (
	"context"
	"fmt"

	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Analysis answers an editor's questions about one snapshot, and keeps the answers that take long.
type Analysis struct {
	*workspace.Snapshot
	documents memo.Map[string, opened]
}

type opened struct {
	document *Document
	err      error
}

// Analyze returns the Analysis of s.
func Analyze(s *workspace.Snapshot) *Analysis { return &Analysis{Snapshot: s} }

// Document returns the file at path, or its overlay.
func (a *Analysis) Document(path string) (*Document, error) {
	o := a.documents.Get(path, func() opened {
		f, err := a.File(path)
		if err != nil {
			return opened{err: err}
		}
		return opened{document: newDocument(f)}
	})
	return o.document, o.err
}

const bug = "; this is a bug in infra-lsp"

// Guard runs work, and returns a panic in it as an error.
func Guard(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error (%v)"+bug, cause)
		}
	}()
	work()
	return nil
}

// ended returns why work on files must be thrown away, or nil: ctx has ended, or that of their snapshot.
func ended(ctx context.Context, files []*workspace.File) error {
	if ctx.Err() == nil && len(files) > 0 {
		return files[0].Snapshot().Err()
	}
	return ctx.Err()
}
