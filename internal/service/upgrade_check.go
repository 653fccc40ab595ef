package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// addNewlyChecked adds what check would newly report for the examined files, once they have their fixes and the new
// version, and what no impact says already. Such findings keep their own rules.
func addNewlyChecked(ctx context.Context, next *catalog.Package, files []*workspace.File, impacts []UpgradeImpact, examined []int, unsafe bool) error {
	edits, fixed := make([][]text.Edit, len(files)), map[string][]byte{}
	for _, i := range examined {
		if edits[i], _ = upgrade.Edits(impacts[i].Findings, unsafe); len(edits[i]) == 0 {
			continue
		}
		content, err := Change{File: files[i], Edits: edits[i]}.Apply()
		if err == nil {
			fixed[files[i].Path], err = files[i].Form.Encode(content)
		}
		if err != nil {
			edits[i] = nil // The fault is reported if the fixes are asked for.
			delete(fixed, files[i].Path)
		}
	}
	snapshot := files[0].Snapshot().With(next).Altered(fixed)
	upgraded := make([]*workspace.File, len(examined))
	for n, i := range examined {
		var err error
		if upgraded[n], err = snapshot.File(files[i].Path); err != nil {
			return fmt.Errorf("%s: %w", files[i].Path, err)
		}
	}
	after, err := checkAll(ctx, upgraded)
	if err != nil {
		return err
	}
	var suspects []int
	var originals []*workspace.File
	for n, i := range examined {
		if after[n].Findings = unmentioned(files[i], after[n].Findings, impacts[i].Findings, edits[i], unsafe); len(after[n].Findings) > 0 {
			suspects, originals = append(suspects, n), append(originals, files[i])
		}
	}
	before, err := checkAll(ctx, originals)
	if err != nil {
		return err
	}
	for k, n := range suspects {
		impact, lines := &impacts[examined[n]], text.NewLines(originals[k].Text)
		for _, f := range after[n].Findings {
			if !slices.ContainsFunc(before[k].Findings, func(old finding.Finding) bool {
				return old.Rule == f.Rule && old.Severity <= f.Severity && lineOf(lines, old) == lineOf(lines, f)
			}) {
				f.Message, f.Fixes, f.Related = "With the new version: "+f.Message, nil, nil
				impact.Findings = append(impact.Findings, f)
			}
		}
		slices.SortStableFunc(impact.Findings, func(a, b finding.Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	}
	return nil
}

func checkAll(ctx context.Context, files []*workspace.File) ([]Checked, error) {
	results, err := Check(ctx, files, CheckOptions{})
	for i, result := range results {
		if err == nil && result.Err != nil {
			err = fmt.Errorf("%s: %w", files[i].Path, result.Err)
		}
	}
	return results, err
}

// markedElsewhere are the rules that find what a comparison of the types does, and may mark another part of the line.
var markedElsewhere = []string{"unknown-name", "missing-required", "wrong-shape", "wrong-type"}

// unmentioned returns the findings of the edited f, at their places in f itself, but for those that repeat an impact
// which no edit mends, or lie on a line that a comment silences for the upgrade.
func unmentioned(f *workspace.File, checked, impacts []finding.Finding, edits []text.Edit, unsafe bool) (found []finding.Finding) {
	if len(checked) == 0 {
		return nil
	}
	lines := text.NewLines(f.Text)
	for _, x := range checked {
		x.Span = upgrade.Original(x.Span, edits)
		mentioned := slices.ContainsFunc(impacts, func(impact finding.Finding) bool {
			isSame := impact.Span.Start < x.Span.End && x.Span.Start < impact.Span.End ||
				slices.Contains(markedElsewhere, x.Rule) && lineOf(lines, impact) == lineOf(lines, x) || isRenameOf(impact, x)
			return isSame && !upgrade.IsFixed(impact, unsafe) && impact.Rule != string(upgrade.APIChanged)
		})
		silenced := slices.ContainsFunc(upgrade.Kinds, func(h upgrade.Heading) bool { return f.Ignores(x.Span.Start, string(h.Kind)) })
		if !mentioned && !silenced && x.Severity != finding.Hint {
			found = append(found, x)
		}
	}
	return found
}

// isRenameOf reports whether checked misses an input that is there under the old name which impact is about.
func isRenameOf(impact, checked finding.Finding) bool {
	_, name, _ := strings.Cut(checked.Message, `"`)
	name, _, _ = strings.Cut(name, `"`)
	isRename := impact.Rule == string(upgrade.PropertyRenamed) || impact.Rule == string(upgrade.ShapeChanged)
	return checked.Rule == "missing-required" && isRename && strings.Contains(impact.Message, strconv.Quote(name))
}

func lineOf(lines *text.Lines, f finding.Finding) int {
	line, _ := lines.Position(f.Span.Start)
	return line
}
