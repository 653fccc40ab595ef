package engine

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/completion"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/hover"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/navigate"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/stackconfig"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// The editor's answers are plain structs in byte offsets. These are the ones that other packages
// define, under names that spare a front end from importing those packages.
type (
	Span           = text.Span
	Edit           = text.Edit
	CompletionItem = candidates.Item
	CompletionKind = candidates.Kind
	Hover          = docs.Hover
	Signature      = navigate.Signature
	Target         = navigate.Target
	Symbol         = navigate.Symbol
)

// The kinds of CompletionItem.
const (
	CompleteModule     = candidates.Module
	CompleteResource   = candidates.Resource
	CompleteFunction   = candidates.Function
	CompleteClass      = candidates.Class
	CompleteEnum       = candidates.Enum
	CompleteEnumMember = candidates.EnumMember
	CompleteKeyword    = candidates.Keyword
	CompleteKey        = candidates.Key
	CompleteOutput     = candidates.Output
	CompleteValue      = candidates.Value
	CompleteTemplate   = candidates.Template
)

// EditorSettings is the JSON object that an editor sent for one workspace folder or, with an empty
// Folder, for the files outside them.
type EditorSettings struct {
	Folder string
	Values map[string]any
}

// WithEditor returns o with the editor's folders and settings, and what is wrong with those settings.
func WithEditor(o Options, editor []EditorSettings) (Options, []string) {
	var faults []string
	o.Folders = nil
	for _, e := range editor {
		settings, interpreter, problems := project.EditorSettings(e.Values)
		if e.Folder == "" {
			o.Editor, o.EditorPython = settings, interpreter
		} else {
			o.Folders = append(o.Folders, project.Folder{Path: e.Folder, Editor: settings, EditorPython: interpreter})
		}
		for _, problem := range problems {
			faults = append(faults, problem.String())
		}
	}
	return o, faults
}

// Reads reports whether Snapshot.Document takes the file at path. The language is the editor's name
// for it, or "" if it is unknown.
func Reads(path, language string) bool {
	return language == "python" || filepath.Ext(path) == ".py" || project.IsStackFile(path)
}

// Document is a file as an editor asks about it. Offsets are into Text, and must lie in it.
type Document struct {
	Text  string
	file  *File
	hints func() []migrate.Hint // each outermost Args call that can be converted
}

// Document returns the file at path, or its overlay.
func (s *Snapshot) Document(path string) (*Document, error) {
	f, err := s.File(path)
	if err != nil {
		return nil, err
	}
	hints := sync.OnceValue(func() []migrate.Hint { return migrate.Hints(f.WithoutSchemas().Program, f.Source, f.editorOptions()) })
	return &Document{Text: f.Source.Tree.Source, file: f, hints: hints}, nil
}

// DocumentsUnder returns the user's Python files under roots, those that are not saved yet included.
func (s *Snapshot) DocumentsUnder(roots []string) []string {
	return s.selectWithOverlays(roots).Files
}

func (s *Snapshot) selectWithOverlays(roots []string) project.Selection {
	selection := s.Walk(roots)
	for path := range s.overlays {
		below := func(root string) bool {
			rest, err := filepath.Rel(root, path)
			return err == nil && filepath.IsLocal(rest)
		}
		if _, _, err := s.stat(path); err != nil && slices.ContainsFunc(roots, below) && s.OutOfScope(path) == "" && !project.IsStackFile(path) {
			selection.Files = append(selection.Files, path)
		}
	}
	slices.Sort(selection.Files)
	return selection
}

func (d *Document) snakeKeys() bool {
	style, _ := d.file.KeyStyle() // the refusal comes with the style that an editor offers
	return style == project.SnakeKeys
}

func (d *Document) docOptions(plain bool) docs.Options {
	return hover.Options(d.snakeKeys(), plain)
}

// CompletionTriggers returns the characters after which an editor should ask for completions.
func CompletionTriggers() []string {
	return append(completion.TriggerCharacters(), stackconfig.Trigger)
}

// Completions is a ranked list of candidates.
type Completions struct {
	candidates.Result
	snakeKeys bool
}

// Complete lists what can be typed at offset. The trigger is the character whose typing caused the
// question, or "".
func (d *Document) Complete(offset int, trigger string) Completions {
	if d.file.IsStack() {
		return Completions{Result: stackconfig.Complete(d.file.stack(), offset)}
	}
	if trigger == stackconfig.Trigger {
		return Completions{}
	}
	o := completion.Options{SnakeKeys: d.snakeKeys(), Trigger: trigger}
	return Completions{completion.At(d.file.Program, d.file.Source, offset, o), o.SnakeKeys}
}

// Describe returns the documentation of the item at index, as Markdown or as plain text. It is
// empty if there is none, or no such item.
func (c Completions) Describe(index int, plain bool) string {
	if index < 0 || index >= len(c.Items) {
		return ""
	}
	return docs.Describe(c.Items[index].Doc, hover.Options(c.snakeKeys, plain))
}

// Hover documents the code at offset, as Markdown or as plain text.
func (d *Document) Hover(offset int, plain bool) (Hover, bool) {
	if d.file.IsStack() {
		return stackconfig.Hover(d.file.stack(), offset, plain)
	}
	return hover.At(d.file.Program, d.file.Source, offset, d.docOptions(plain))
}

// Signature returns the parameters of the call around offset.
func (d *Document) Signature(offset int, plain bool) (Signature, bool) {
	if d.file.IsStack() {
		return Signature{}, false
	}
	return navigate.SignatureAt(d.file.Program, d.file.Source, offset, d.docOptions(plain))
}

// Definition returns where an SDK declares the code at offset.
func (d *Document) Definition(offset int) (Target, bool) {
	return navigate.Definition(d.file.Program, d.file.Source, offset)
}

// Symbols returns the resources and components of the file, as a tree.
func (d *Document) Symbols() []Symbol { return navigate.Symbols(d.file.Program, d.file.Source) }

// SymbolsMatching returns those of Symbols that match query, at any depth, as a list.
func (d *Document) SymbolsMatching(query string) []Symbol {
	return navigate.Matching(d.Symbols(), query)
}
