//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// startYAML measures the first completion in a Pulumi YAML program, beside that in Python.
func (b *bench) startYAML() {
	t := b.section("First completion in Pulumi YAML", `As above, in a ~Pulumi.yaml~ with one resource. Its provider comes from an SDK, or from a schema in Pulumi's
cache. The schemas are generated: indented, with three nested types for each resource, and with descriptions that make up most of the text.`, costColumns("Program")...)
	s, env := b.servers()[0], testenv.Venv(b, "current")
	works := []string{"Python, the SDK of gcp", "YAML, the SDK of gcp", "YAML, a schema of 0.5 MB", "YAML, a schema of 50 MB"}
	all := b.race(effort{15, 15, 0},
		b.firstCompletion(s, openings[0]),
		b.firstYAMLCompletion(env, "", "gcp:compute:Instance", "machineType"),
		b.firstYAMLCompletion(env, generatedSchema(500_000), "cloud:module0:Thing7", "input3"),
		b.firstYAMLCompletion(env, generatedSchema(50_000_000), "cloud:module0:Thing7", "input3"))
	for i, work := range works {
		t.addCosts(comparison{work, all[i : i+1]})
	}
}

// firstYAMLCompletion puts the schema, unless that is empty, in a cache of its own.
func (b *bench) firstYAMLCompletion(env, schema, token, key string) contender {
	home := filepath.Join(b.scratch, fmt.Sprint("pulumi-home-", len(schema)))
	if schema != "" {
		b.write(home, tree{"schemas/cloud-1.0.0.json": schema})
	}
	s := server{name: product, argv: []string{"env", "PULUMI_HOME=" + home, b.binary, "serve"}}
	text := "name: start\nruntime: yaml\nresources:\n  main:\n    type: " + token + "\n    properties:\n      \n"
	return contender{product, func(int) (usage, error) {
		dir := b.project("start-yaml", env, tree{})
		b.write(dir, tree{"Pulumi.yaml": text})
		began := time.Now()
		e, err := b.openFile(s, dir, env, "Pulumi.yaml", text)
		if err != nil {
			return usage{}, err
		}
		came, err := e.ask(completes(6, 6, key))
		memory := peakMemory(e.pid())
		return usage{came.Sub(began), e.close(), memory}, err
	}}
}

// generatedSchema returns the schema of a provider "cloud" that has at least size bytes.
func generatedSchema(size int) string {
	const sentence = "This says what the \"thing\" is for, at some length.\n"
	properties := func(n int, ref string) object {
		all := object{}
		for i := range n {
			all[fmt.Sprint("input", i)] = object{"type": "string", "description": strings.Repeat(sentence, 2)}
		}
		if ref != "" {
			all["nested"] = object{"$ref": "#/types/" + ref}
		}
		return all
	}
	resources, types := object{}, object{}
	add := func(n int) {
		token, ref := fmt.Sprintf("cloud:module%d/thing%d:Thing%[2]d", n/20, n), ""
		for level := range 3 {
			nested := fmt.Sprintf("cloud:module%d/Thing%dPart%d:Thing%[2]dPart%[3]d", n/20, n, level)
			types[nested], ref = object{"type": "object", "properties": properties(8, ref)}, nested
		}
		resources[token] = object{"description": strings.Repeat(sentence, 200), "inputProperties": properties(15, ref), "properties": properties(15, ref)}
	}
	write := func() string {
		schema := object{"name": "cloud", "version": "1.0.0", "meta": object{"moduleFormat": "(.*)(?:/[^/]*)"}, "resources": resources, "types": types}
		text, _ := json.MarshalIndent(schema, "", "    ") // It holds only maps and strings.
		return string(text)
	}
	add(0)
	for n, count := 1, size/(len(write())-200)+1; n < count; n++ {
		add(n)
	}
	return write()
}
