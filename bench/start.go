//go:build linux

package main

import (
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// opening is a program of two lines, with the cursor where a keyword of its one resource goes.
type opening struct {
	provider, env string
	imports, call string
	keyword       string
}

var openings = []opening{
	{"gcp", "current", "import pulumi_gcp as gcp", "gcp.compute.Instance", "machine_type"},
	{"aws", "current", "import pulumi_aws as aws", "aws.ec2.Instance", "instance_type"},
	{"azure-native", "current", "import pulumi_azure_native as azure", "azure.compute.VirtualMachine", "hardware_profile"},
	{"azure-native", "mid-2024", "import pulumi_azure_native as azure", "azure.compute.VirtualMachine", "hardware_profile"},
	{"cloudflare", "current", "import pulumi_cloudflare as cloudflare", "cloudflare.Ruleset", "phase"},
}

// comparison is how each tool did on one piece of work, infra-lsp first.
type comparison struct {
	work string
	all  []series
}

// start measures the time from starting a server to its first right completion.
func (b *bench) start() {
	t := b.section("First completion", `Each server starts in a project of one file with two lines, an import and a resource. The clock runs
from starting the process to a completion list that holds one of the resource's keywords. CPU time and memory are taken at that moment.

![Time and peak memory from process start to the first completion, for each server and SDK](`+chartName+")",
		costColumns("SDK")...)
	for _, o := range openings {
		var contenders []contender
		for _, s := range b.servers() {
			contenders = append(contenders, b.firstCompletion(s, o))
		}
		c := comparison{o.provider + " " + b.pin(o.env, "pulumi-"+o.provider), b.race(effort{1, 15, 2500 * time.Millisecond}, contenders...)}
		b.starts = append(b.starts, c)
		t.addCosts(c)
	}
}

// unused measures what the SDKs cost that a program does not import.
func (b *bench) unused() {
	t := b.section("SDKs that are not imported", `The first completion on gcp again, with and without the other providers in the virtualenv: aws, azure-native,
cloudflare, kubernetes and several small ones. Only the editor's status report looks at those, to name their versions.`, costColumns("Installed")...)
	alone := openings[0]
	alone.env = "gcp-10.2.0"
	s := b.servers()[0]
	all := b.race(effort{41, 41, 0}, b.firstCompletion(s, alone), b.firstCompletion(s, openings[0]))
	t.addCosts(comparison{"gcp alone", all[:1]})
	t.addCosts(comparison{"gcp and the others", all[1:]})
}

func (b *bench) firstCompletion(s server, o opening) contender {
	env := testenv.Venv(b, o.env)
	typed := o.call + `("main", `
	text := o.imports + "\n" + typed + ")\n"
	return contender{s.name, func(int) (usage, error) {
		dir := b.project("start", env, tree{mainFile: text})
		began := time.Now()
		e, err := b.open(s, dir, env, text)
		if err != nil {
			return usage{}, err
		}
		came, err := e.ask(completes(1, len(typed), o.keyword))
		memory := peakMemory(e.pid())
		return usage{came.Sub(began), e.close(), memory}, err
	}}
}
