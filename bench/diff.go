//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// diff measures the comparison of two whole SDKs against ruff's reading of one, and the upgrade of programs.
func (b *bench) diff() {
	s := b.section("diff", `In the first row infra-lsp compares two whole SDK folders, and must find breaking changes. ruff runs
~check --no-cache --isolated --statistics~ over the newer folder alone, and must find its unused imports. In the others
infra-lsp gets the folders of azure-native 2.47.1 and 3.29.0 and a ~PATH~, and must report each resource that has moved. The
targets are 1 s and 150 MB for three lines, and 5 s for 150 files. Those are generated, with eight resources each.`, costColumns("Work")...)
	s.addCosts(b.diffSDKs())
	s.addCosts(b.diffProgram("3 lines on azure-native", 1, tree{"__main__.py": `from pulumi_azure_native import network

network.PrivateZone("z", resource_group_name="g", location="global")
`}))
	const sites, movedInSite = 149, 4
	repository := tree{}
	for i := range sites {
		repository[fmt.Sprintf("sites/site%d.py", i)] = azureSite
		repository["__main__.py"] += fmt.Sprintf("from sites import site%d\nsite%[1]d.deploy(\"s%[1]d\")\n", i)
	}
	s.addCosts(b.diffProgram("150 files on azure-native", sites*movedInSite, repository))
}

func (b *bench) diffSDKs() comparison {
	const oldEnv, newEnv = "gcp-9.14.0", "gcp-10.2.0"
	env := testenv.Venv(b, newEnv)
	dir := b.project("diff", env, nil)
	sdk := func(env string) string { return filepath.Join(testenv.SitePackages(b, env), "pulumi_gcp") }
	return comparison{"gcp 9.14.0 to 10.2.0", b.race(effort{1, 3, 8 * time.Second},
		contender{product, func(int) (usage, error) {
			o, err := b.execute(dir, env, b.binary, "diff", "--format", "json", sdk(oldEnv), sdk(newEnv))
			var report struct{ Changes []struct{ Breaking bool } }
			if err == nil && (json.Unmarshal([]byte(o.stdout), &report) != nil || !slices.Contains(report.Changes, struct{ Breaking bool }{true})) {
				err = fmt.Errorf("%w: no breaking change between two major versions", errWrong)
			}
			return o.usage, err
		}},
		contender{"ruff", func(int) (usage, error) {
			o, err := b.execute(dir, env, b.peer("ruff"), "check", "--no-cache", "--isolated", "--no-respect-gitignore", "--statistics", sdk(newEnv))
			if err == nil && !strings.Contains(o.stdout, "F401") {
				err = fmt.Errorf("%w: the SDK's unused imports are not reported", errWrong)
			}
			return o.usage, err
		}})}
}

// diffProgram measures the upgrade of a program in which a number of resources move.
func (b *bench) diffProgram(work string, moved int, program tree) comparison {
	env := testenv.Venv(b, "mid-2024")
	dir, next := b.project("diff", env, program), filepath.Join(testenv.SitePackages(b, "current"), "pulumi_azure_native")
	return comparison{work, b.race(effort{3, 5, 8 * time.Second}, contender{product, func(int) (usage, error) {
		o, err := b.execute(dir, env, b.binary, "diff", "installed", next, ".")
		if found := strings.Count(o.stdout, "[resource-moved]"); err == nil && found != moved {
			err = fmt.Errorf("%w: %d of %d moved resources are reported", errWrong, found, moved)
		}
		return o.usage, err
	}})}
}

const azureSite = `import pulumi
from pulumi_azure_native import cache, insights, network, resources, storage


def deploy(name: str) -> None:
    group = resources.ResourceGroup(name).name
    net = network.VirtualNetwork(
        name, resource_group_name=group, address_space=network.AddressSpaceArgs(address_prefixes=["10.0.0.0/16"])
    )
    network.Subnet(name, resource_group_name=group, virtual_network_name=net.name, address_prefix="10.0.1.0/24")
    zone = network.PrivateZone(name, resource_group_name=group, location="global")
    network.VirtualNetworkLink(
        name, resource_group_name=group, private_zone_name=zone.name, virtual_network=network.SubResourceArgs(id=net.id)
    )
    storage.StorageAccount(name, resource_group_name=group, kind=storage.Kind.STORAGE_V2, sku={"name": "Standard_LRS"})
    cache.Redis(name, resource_group_name=group, sku=cache.SkuArgs(capacity=1, family=cache.SkuFamily.C, name="Basic"))
    app = insights.Component(name, resource_group_name=group, kind="web", application_type=insights.ApplicationType.WEB)
    pulumi.export(name, app.app_id)
`
