package service

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/git"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Revision is an earlier state of a repository, beside the present one. Both have the same paths, settings and SDKs.
type Revision struct {
	// Commit is "" for a folder.
	Commit string

	now, before *workspace.Snapshot
	repository  project.Repository
	scope       string            // the folder that is asked about
	changed     map[string][]byte // what Before has for the files that differ
}

// OpenRevision opens old, which is a git revision or a folder, as the earlier state of the folder at path.
func OpenRevision(ctx context.Context, s *workspace.Snapshot, old, path string) (*Revision, error) {
	r := &Revision{now: s, scope: s.Abs(path)}
	if info, err := s.Disk().Stat(r.scope); err != nil {
		return nil, fmt.Errorf("%s: %w", path, fserror.Cause(err))
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; programs are compared as a whole", path)
	}
	r.repository = s.Project(r.scope).Repository()
	info, err := s.Disk().Stat(s.Abs(old))
	isFolder := err == nil && info.IsDir() && old != ""
	var checkout *git.Repository
	if isPath := filepath.IsAbs(old) || strings.HasPrefix(old, "."); isFolder && isPath {
		err = git.ErrNotRepository
	} else if checkout, err = git.Open(ctx, r.scope); err == nil {
		r.Commit, err = checkout.Resolve(old)
	}
	switch {
	case isFolder && err == nil:
		return nil, fmt.Errorf("%q is both a folder and a git revision; write %q for the folder, or %q for the revision", old, "./"+old, old+"~0")
	case isFolder:
		err = r.readFolder(s.Abs(old))
	case errors.Is(err, git.ErrNotRepository):
		return nil, fmt.Errorf("%q is no folder, and cannot be a revision: %s is %w", old, path, err)
	case err != nil:
		return nil, fmt.Errorf("%q is no folder, and cannot be read as a revision: %w", old, err)
	default:
		err = r.readCommit(checkout)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be compared: %w", old, err)
	}
	r.before = r.now.Altered(r.changed)
	return r, nil
}

// isProgramFile reports whether a file is one that the evaluation of a program can depend on.
func isProgramFile(path string) bool {
	return strings.HasSuffix(path, ".py") || project.IsYAMLFile(path)
}

func (r *Revision) readCommit(checkout *git.Repository) error {
	// Git names the checkout with its links resolved.
	if real, _ := r.now.Disk().RealPath(r.repository.Root); real == checkout.Root {
		checkout.Root = r.repository.Root
	}
	var err error
	r.changed, err = checkout.Before(r.Commit, func(path string) bool {
		if filepath.Base(path) == "pyproject.toml" {
			// It says where the imports of a project that has moved started.
			_, absent := r.now.Disk().Stat(path)
			return absent != nil
		}
		return isProgramFile(path) && !r.now.IsInstalled(path)
	})
	return err
}

// readFolder takes old for a copy of the scope, or of a folder around it.
func (r *Revision) readFolder(old string) error {
	disk, now := r.now.Disk(), r.scope
	for dir := r.scope; dir != r.repository.Root && holds(r.repository.Root, dir); {
		dir = filepath.Dir(dir)
		below, _ := filepath.Rel(dir, r.scope)
		if info, err := disk.Stat(filepath.Join(old, below)); err == nil && info.IsDir() {
			now = dir
		}
	}
	if realOld, _ := disk.RealPath(old); holds(old, now) {
		return errors.New("it is the folder that it would be compared with, or one around that")
	} else if realNow, _ := disk.RealPath(now); realOld == realNow {
		return errors.New("it is a link to the folder that it would be compared with")
	}
	// With old/app and new/app, the programs may import from old/lib and new/lib.
	outerOld, outerNow, oldRoot := old, now, r.now.Project(old).Repository().Root
	for filepath.Base(outerOld) == filepath.Base(outerNow) {
		a, b := filepath.Dir(outerOld), filepath.Dir(outerNow)
		if holds(a, b) || holds(b, a) || !holds(oldRoot, a) || !holds(r.repository.Root, b) {
			break
		}
		outerOld, outerNow = a, b
	}
	files, seen := r.now.FilesBelow(project.Repository{Root: outerOld}), map[string]bool{}
	if len(files) == 0 {
		return errors.New("it has no Python file and no Pulumi.yaml")
	}
	r.changed = map[string][]byte{}
	for _, path := range files {
		below, _ := filepath.Rel(outerOld, path)
		data, err := disk.ReadFile(path)
		if err != nil {
			return fmt.Errorf("%s: %w", below, fserror.Cause(err))
		}
		path = filepath.Join(outerNow, below)
		present, err := disk.ReadFile(path)
		if seen[path] = true; err != nil || !bytes.Equal(present, data) {
			r.changed[path] = append([]byte{}, data...)
		}
	}
	if holds(r.repository.Root, outerOld) {
		r.now = r.now.Altered(map[string][]byte{outerOld: nil}) // Its programs are no part of either state.
	}
	for _, path := range r.now.FilesBelow(project.Repository{Root: now}) {
		if !seen[path] {
			r.changed[path] = nil
		}
	}
	return nil
}

// differs reports whether the file at path is not the same in both states.
func (r *Revision) differs(path string) bool {
	if _, ok := r.changed[path]; ok {
		return true
	}
	real, _ := r.now.Disk().RealPath(path)
	_, ok := r.changed[real]
	return ok
}
