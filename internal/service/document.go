package service

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/completion"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/hover"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/navigate"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/ide"
)

// Answers that Python's packages define, under names that spare a front end from importing a language.
type (
	Signature = navigate.Signature
	Target    = navigate.Target
	Symbol    = navigate.Symbol
)

// Reads reports whether Analysis.Document takes the file at path. The language is the editor's name
// for it, or "" if it is unknown.
func Reads(path, language string) bool {
	return language == "python" || filepath.Ext(path) == ".py" || project.IsYAMLFile(path)
}

// Document is a file as an editor asks about it. Offsets are into Text, and must lie in it. It works
// out its diagnostics once, and is safe for concurrent use.
type Document struct {
	Text     string
	file     *workspace.File
	hints    func() []migrate.Hint // each outermost Args call that can be converted
	findings func() []finding.Finding
	previews *memo.Map[eval.Extent, *Document]

	// These are set in a preview.
	full     *Document
	baseline *Baseline
}

func newDocument(f *workspace.File) *Document {
	d := &Document{Text: f.Text, file: f, previews: new(memo.Map[eval.Extent, *Document])}
	d.hints = sync.OnceValue(func() []migrate.Hint { return argsClassCalls(f) })
	d.findings = sync.OnceValue(d.find)
	return d
}

func (d *Document) snakeKeys() bool {
	style, _ := keyStyle(d.file) // the refusal comes with the style that an editor offers
	return style == project.SnakeKeys
}

func (d *Document) docOptions(plain bool) docs.Options {
	return hover.Options(d.snakeKeys(), plain)
}

// CompletionTriggers returns the characters after which an editor should ask for completions.
func CompletionTriggers() []string {
	return append(completion.TriggerCharacters(), stack.Trigger, ide.Trigger)
}

// Completions is a ranked list of candidates.
type Completions struct {
	candidates.Result
	snakeKeys bool
}

// Complete lists what can be typed at offset. The trigger is the character whose typing caused the
// question, or "".
func (d *Document) Complete(offset int, trigger string) Completions {
	// An editor that waits for a pause in typing may name an earlier character than the last, as Neovim 0.11 does.
	if last := d.Text[max(offset-1, 0):offset]; trigger != "" && slices.Contains(CompletionTriggers(), last) {
		trigger = last
	}
	if result := d.completeYAML(offset, trigger); len(result.Items) > 0 {
		return Completions{Result: result}
	}
	if trigger == stack.Trigger && !d.file.IsStack() || trigger == ide.Trigger {
		return Completions{}
	}
	found := d.completeSDK(offset, trigger)
	if len(found.Items) == 0 {
		found.Result = d.completeName(offset)
	}
	return found
}

func (d *Document) completeSDK(offset int, trigger string) Completions {
	if project.IsMainFile(d.file.Path) {
		return Completions{}
	}
	if d.file.IsStack() {
		file := stackOf(d.whole().file)
		file.OwnKeys = func() (items []candidates.Item) {
			for _, p := range configOf(d.whole().file).projectsAt(d.file.Path) {
				items = append(items, p.OwnKeys()...)
			}
			return items
		}
		return Completions{Result: stack.Complete(file, offset)}
	}
	if d.isPlainlyConfigKey(offset) {
		return Completions{}
	}
	o := completion.Options{SnakeKeys: d.snakeKeys(), Trigger: trigger}
	result, _ := ask(d, offset, func(p *eval.Program) (candidates.Result, bool) {
		result := completion.At(p, d.file.Source, offset, o)
		return result, len(result.Items) > 0
	})
	return Completions{result, o.SnakeKeys}
}

// Describe returns the documentation of the item at index, as Markdown or as plain text. It is
// empty if there is none, or no such item.
func (c Completions) Describe(index int, plain bool) string {
	if index < 0 || index >= len(c.Items) {
		return ""
	}
	if describe := c.Items[index].Describe; describe != nil {
		return describe(plain)
	}
	return docs.Describe(c.Items[index].Doc, hover.Options(c.snakeKeys, plain))
}

// Hover documents the code at offset, as Markdown or as plain text.
func (d *Document) Hover(offset int, plain bool) (docs.Hover, bool) {
	if p := d.file.YAML(); p != nil {
		if found, ok := ide.Hover(p.Program, offset, plain); ok {
			return found, true
		}
	}
	found, ok := d.hoverSDK(offset, plain)
	if !ok {
		return d.hoverName(offset, plain)
	}
	if setting := d.providerSettingAt(offset); setting != nil {
		found.Text += "\n\n" + setting.hover(plain)
	}
	return found, true
}

func (d *Document) hoverSDK(offset int, plain bool) (docs.Hover, bool) {
	if d.file.IsStack() {
		return stack.Hover(stackOf(d.file), offset, plain)
	}
	if d.isPlainlyConfigKey(offset) {
		return docs.Hover{}, false
	}
	return ask(d, offset, func(p *eval.Program) (docs.Hover, bool) {
		return hover.At(p, d.file.Source, offset, d.docOptions(plain))
	})
}

// Signature returns the parameters of the call around offset.
func (d *Document) Signature(offset int, plain bool) (Signature, bool) {
	if d.file.IsStack() {
		return Signature{}, false
	}
	return ask(d, offset, func(p *eval.Program) (Signature, bool) {
		return navigate.SignatureAt(p, d.file.Source, offset, d.docOptions(plain))
	})
}

// Definition returns where an SDK declares the code at offset, or where the project defines the name there.
func (d *Document) Definition(offset int) []Target {
	if !d.file.IsStack() && !d.isPlainlyConfigKey(offset) {
		inSDK := func(p *eval.Program) (Target, bool) { return navigate.Definition(p, d.file.Source, offset) }
		if target, ok := ask(d, offset, inSDK); ok {
			return append([]Target{target}, d.definitionsOf(d.providerSettingAt(offset))...)
		}
	}
	return d.definitionsOf(d.nameAt(offset))
}

// Symbols returns the resources and components of the file, as a tree.
func (d *Document) Symbols() []Symbol {
	if d.file.IsStack() {
		return d.yamlSymbols()
	}
	return navigate.Symbols(d.file.Program, d.file.Source)
}

// SymbolsMatching returns those of Symbols that match query, at any depth, as a list.
func (d *Document) SymbolsMatching(query string) []Symbol {
	return navigate.Matching(d.Symbols(), query)
}
