package cli

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// object is a part of a SARIF log. The format nests too deeply to be worth a struct for each level.
type object = map[string]any

var sarifLevels = [...]string{"error", "warning", "note", "note"}

// printSARIF writes findings, and what could not be done, as a SARIF 2.1.0 log.
func (r *Run) printSARIF(findings []Finding, rules []rules.Rule, version string) {
	descriptors, results, notifications := []object{}, []object{}, []object{}
	for _, rule := range rules {
		descriptors = append(descriptors, object{
			"id": rule.Name, "shortDescription": object{"text": rule.Summary},
			"defaultConfiguration": object{"level": sarifLevels[rule.Severity]},
		})
	}
	anywhere := r.projectPlace()
	for _, f := range r.findingsFromRoot(findings) {
		if f.Path == "" { // Code scanning rejects a log in which a result has no location.
			f.Place, f.EndLine, f.EndColumn = anywhere, 1, 1
		}
		results = append(results, sarifResult(f))
	}
	for _, m := range r.messagesFromRoot() {
		notification := object{"level": m.level, "message": sarifMessage(m.Message.Message)}
		if m.Path != "" {
			notification["locations"] = []object{{"physicalLocation": object{"artifactLocation": sarifArtifact(m.Path)}}}
		}
		notifications = append(notifications, notification)
	}
	WriteJSON(r.Out, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "infra-lsp", "version": version, "rules": descriptors}},
			"columnKind":  "unicodeCodePoints",
			"invocations": []object{{"executionSuccessful": len(r.Errors) == 0, "toolExecutionNotifications": notifications}},
			"results":     results,
		}},
	})
}

func sarifResult(f Finding) object {
	artifact := sarifArtifact(f.Path)
	result := object{
		"ruleId": f.Rule, "level": sarifLevels[f.severity], "message": sarifMessage(f.Message),
		"locations": []object{{"physicalLocation": object{
			"artifactLocation": artifact, "region": sarifRegion(PlacedEdit{f.Line, f.Column, f.EndLine, f.EndColumn, ""}),
		}}},
	}
	var related []object
	for i, at := range f.Related {
		related = append(related, object{"id": i, "message": sarifMessage(at.Message), "physicalLocation": object{
			"artifactLocation": sarifArtifact(at.Path), "region": sarifRegion(PlacedEdit{at.Line, at.Column, at.EndLine, at.EndColumn, ""}),
		}})
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	// Tools apply a log's fixes unasked, so only the safe ones are listed.
	for _, fix := range f.Fixes {
		if !fix.Safe {
			continue
		}
		var replacements []object
		for _, e := range fix.Edits {
			replacements = append(replacements, object{"deletedRegion": sarifRegion(e), "insertedContent": object{"text": e.Text}})
		}
		result["fixes"] = []object{{
			"description":     sarifMessage(fix.Title),
			"artifactChanges": []object{{"artifactLocation": sarifArtifact(cmp.Or(fix.Path, f.Path)), "replacements": replacements}},
		}}
	}
	return result
}

func sarifRegion(e PlacedEdit) object {
	return object{"startLine": max(e.Line, 1), "startColumn": max(e.Column, 1), "endLine": max(e.EndLine, 1), "endColumn": max(e.EndColumn, 1)}
}

func sarifArtifact(path string) object {
	location := url.URL{Path: path}
	if filepath.IsAbs(filepath.FromSlash(path)) {
		location = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	}
	return object{"uri": location.String()}
}

// sarifMessage escapes what a viewer would take for a link or a placeholder.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}
