package promise

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

var (
	inputCount = flag.Int("inputs", 300, "how many programs TestGeneratedInputs generates")
	seed       = flag.Uint64("seed", 1, "the seed of the generated programs")
)

// These programs cover the SDKs' types, and take each value to its place by a short detour. Those
// of a batch share a few SDK modules, and -run GeneratedInputs/3 repeats a batch.
func TestGeneratedInputs(t *testing.T) {
	t.Parallel()
	total := newTally(t, share{"finished", "changed", 85}, share{"camel converted", "camel calls", 65}, share{"snake converted", "snake calls", 35})
	for number := 0; number*batchSize < *inputCount; number++ {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			monitor, targets := newMonitor(t, "current"), pickTargets(t, number)
			var programs []files
			for n := number * batchSize; n < min((number+1)*batchSize, *inputCount); n++ {
				programs = append(programs, generateNth(n, targets))
			}
			plain := len(programs) * 3 / 4
			for _, style := range styles {
				for _, b := range []batch{
					{monitor: monitor, programs: programs[:plain], style: style},
					{monitor: monitor, programs: programs[plain:], style: style, rekey: true},
				} {
					for _, f := range b.check(t, total) {
						t.Error(f)
					}
				}
			}
		})
	}
}

func generateNth(n int, targets []catalog.Member) files {
	return generate(rand.New(rand.NewPCG(*seed, uint64(n))), targets)
}

// pickTargets returns the resources and functions that take objects, from a random module of each
// large provider and from one of the small providers.
func pickTargets(t *testing.T, batch int) []catalog.Member {
	t.Helper()
	const perModule = 12
	g := &generator{Rand: rand.New(rand.NewPCG(*seed, ^uint64(batch)))}
	sdks := sdk.Open([]string{testenv.SitePackages(t, "current")})
	small := pick(g, []string{"pulumi_awsx", "pulumi_cloudflare", "pulumi_docker", "pulumi_docker_build", "pulumi_tls"})
	var targets []catalog.Member
	for _, name := range []string{"pulumi_aws", "pulumi_azure_native", "pulumi_azure_native", "pulumi_command", "pulumi_gcp", "pulumi_kubernetes", small} {
		pkg := sdks.Package(name)
		if pkg == nil {
			t.Fatalf("%s is not installed", name)
		}
		var found []catalog.Member
		for tries := 0; len(found) == 0; tries++ {
			if tries == 100 {
				t.Fatalf("found nothing in %s that takes an object", name)
			}
			found = targetsIn(g.someModule(pkg.Root))
		}
		for range min(len(found)*3, perModule) {
			targets = append(targets, pick(g, found))
		}
		if provider := pkg.Root.Lookup("Provider"); takesObjects(provider) {
			targets = append(targets, provider)
		}
	}
	return targets
}

// someModule returns the module itself, or one below it.
func (g *generator) someModule(module *catalog.Module) *catalog.Module {
	below := slices.DeleteFunc(slices.Clone(module.Entries()), func(e catalog.Entry) bool { return e.Kind != catalog.ModuleEntry })
	if i := g.IntN(len(below) + 1); i < len(below) {
		if sub, ok := module.Lookup(below[i].Name).(*catalog.Module); ok {
			return g.someModule(sub)
		}
	}
	return module
}

func targetsIn(module *catalog.Module) []catalog.Member {
	var targets []catalog.Member
	for _, e := range module.Entries() {
		if e.Kind == catalog.ResourceEntry || e.Kind == catalog.FunctionEntry {
			if member := module.Lookup(e.Name); takesObjects(member) {
				targets = append(targets, member)
			}
		}
	}
	return targets
}

func takesObjects(member catalog.Member) bool {
	var inputs *catalog.Object
	switch m := member.(type) {
	case *catalog.Resource:
		inputs = m.Inputs
	case *catalog.Function:
		inputs = m.Inputs
	}
	// An input of this name is spelled otherwise in a constructor than in its Args class.
	if inputs == nil || inputs.ByName("resource_name") != nil {
		return false
	}
	return slices.ContainsFunc(inputs.Properties, func(p *catalog.Property) bool { return holdsObjects(p.Type) })
}
