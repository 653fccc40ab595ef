package service

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// nameKinds lists the kinds of name that a project gives, each of which has a file. The first that knows
// a place answers for it.
var nameKinds = []nameKind{yamlNames, configKeys, outputNames, resourceNames}

// A nameKind finds the names of one kind. Hover, definition and completion ask it where the SDKs have no
// answer, and pass a preview. So it must tell from the text alone that most places are none of its own, and
// turn to Document.whole only for those that may be.
type nameKind struct {
	// at returns the name at offset, or nil.
	at func(d *Document, offset int) *ownName
	// complete lists the names that can be typed at offset. It may be nil.
	complete func(d *Document, offset int) candidates.Result
}

// An ownName is one place where a name of the project is written. Any of its functions may be nil.
type ownName struct {
	span text.Span // what a rename lets the user edit: the text without its quotes
	// hover returns Markdown or plain text, or "".
	hover func(plain bool) string
	// definitions are the places that give the name its value, and uses all the others.
	definitions, uses func() []Place
	// refusal says why no new name could be given safely, or returns nil.
	refusal func() error
	// rename returns the edits by path. It is called only if there is no refusal.
	rename func(to string) (map[string][]text.Edit, error)
	// advice returns what the user must know about deploying a rename that has been made.
	advice func() string
}

// Place is a span of the file at Path.
type Place struct {
	Path string
	Span text.Span
}

// Reference is a place where a name is written.
type Reference struct {
	File *workspace.File
	Span text.Span
}

// whole returns the document as all the programs of its repository show it.
func (d *Document) whole() *Document { return cmp.Or(d.full, d) }

func (d *Document) nameAt(offset int) *ownName {
	for _, kind := range nameKinds {
		if name := kind.at(d, offset); name != nil {
			return name
		}
	}
	return nil
}

func (d *Document) completeName(offset int) candidates.Result {
	for _, kind := range nameKinds {
		if kind.complete == nil {
			continue
		}
		if result := kind.complete(d, offset); len(result.Items) > 0 {
			return result
		}
	}
	return candidates.Result{}
}

func (d *Document) hoverName(offset int, plain bool) (docs.Hover, bool) {
	name := d.nameAt(offset)
	if name == nil || name.hover == nil {
		return docs.Hover{}, false
	}
	hover := docs.Hover{Span: name.span, Text: name.hover(plain)}
	return hover, hover.Text != ""
}

// definitionsOf keeps the order of the name's kind, which may put the likeliest first. name may be nil.
func (d *Document) definitionsOf(name *ownName) (targets []Target) {
	if name == nil || name.definitions == nil {
		return nil
	}
	for _, r := range d.open(name.definitions()) {
		lines := text.NewLines(r.File.Text)
		line := lines.Line(r.Span.Start)
		number, _ := lines.Position(r.Span.Start)
		targets = append(targets, Target{
			Origin: name.span, Path: r.File.Path, Line: number - 1, LineText: r.File.Text[line.Start:line.End],
			Column: r.Span.Start - line.Start, EndColumn: min(r.Span.End, line.End) - line.Start,
		})
	}
	return targets
}

// References returns the places where the name at offset is used, and defined if that is asked for, by path
// and in order. It returns false where there is no name of ours.
func (d *Document) References(offset int, withDefinitions bool) ([]Reference, bool) {
	name := d.whole().nameAt(offset)
	if name == nil {
		return nil, false
	}
	var places []Place
	if name.uses != nil {
		places = append(places, name.uses()...)
	}
	if withDefinitions && name.definitions != nil {
		places = append(places, name.definitions()...)
	}
	return d.open(sortedPlaces(places)), true
}

func sortedPlaces(places []Place) []Place {
	slices.SortFunc(places, func(a, b Place) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start) })
	return places
}

// open drops the places that are repeated, or in no file that can be read.
func (d *Document) open(places []Place) (references []Reference) {
	seen := map[Place]bool{}
	for _, p := range places {
		if f, err := d.file.Snapshot().File(p.Path); err == nil && !seen[p] && p.Span.End <= len(f.Text) {
			references, seen[p] = append(references, Reference{f, p.Span}), true
		}
	}
	return references
}

// ErrNoName is the answer to a rename of something that is no name of ours, and so is another server's to make.
var ErrNoName = errors.New("there is no config key, stack output or resource name here")

// PrepareRename returns the text that Rename would replace at offset. The error is ErrNoName, or the reason
// why that name cannot be changed safely.
func (d *Document) PrepareRename(offset int) (text.Span, error) {
	name, err := d.renamable(offset)
	if err != nil {
		return text.Span{}, err
	}
	return name.span, nil
}

// Rename returns all the changes that it takes to give the name at offset a new text, or none and an error as
// PrepareRename's.
func (d *Document) Rename(offset int, to string) ([]Change, error) {
	name, err := d.renamable(offset)
	switch {
	case err != nil:
		return nil, err
	case to == "":
		return nil, errors.New("the new name is empty")
	case to == d.Text[name.span.Start:name.span.End]:
		return nil, nil
	}
	edits, err := name.rename(to)
	if err != nil {
		return nil, err
	}
	return d.changesIn(edits)
}

// RenameAdvice returns what the user must know about deploying a Rename at offset, or "".
func (d *Document) RenameAdvice(offset int) string {
	if name := d.whole().nameAt(offset); name != nil && name.advice != nil && name.refusal() == nil {
		return name.advice()
	}
	return ""
}

func (d *Document) renamable(offset int) (*ownName, error) {
	name := d.whole().nameAt(offset)
	if name == nil || name.rename == nil {
		return nil, ErrNoName
	}
	if why := whyNoEdit(d.file); why != "" {
		return nil, errors.New("nothing is renamed, because " + why)
	}
	if name.refusal != nil {
		return name, name.refusal()
	}
	return name, nil
}

// changesIn turns edits by path into changes, unless one of the files may not be edited. An edit that is
// listed twice, as a place with several callers is, is made once.
func (d *Document) changesIn(edits map[string][]text.Edit) ([]Change, error) {
	var changes []Change
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		f, err := d.file.Snapshot().File(path)
		if err != nil {
			return nil, err
		}
		if why := whyNoEdit(f); why != "" {
			return nil, fmt.Errorf("%s would have to change, but %s", path, why)
		}
		change := Change{File: f}
		for _, e := range edits[path] {
			if !slices.Contains(change.Edits, e) {
				change.Edits = append(change.Edits, e)
			}
		}
		changes = append(changes, change)
	}
	return forEditor(changes...)
}
