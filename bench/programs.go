//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
)

const preamble = `import pulumi
import pulumi_gcp as gcp

config = pulumi.Config()
network = gcp.compute.Network("main", auto_create_subnetworks=False)
`

// stanza is a piece of a correct program, half in Args classes and half in dicts. Its number takes
// the place of "@".
const stanza = `assets_@ = gcp.storage.Bucket(
    "assets-@",
    location=config.require("region"),
    versioning={"enabled": True},
    lifecycle_rules=[{"action": {"type": "Delete"}, "condition": {"age": 30}}],
)
disk_@ = gcp.compute.InstanceBootDiskArgs(
    initialize_params=gcp.compute.InstanceBootDiskInitializeParamsArgs(image="debian-12", size=20),
)
web_@ = gcp.compute.Instance(
    "web-@",
    machine_type="e2-small",
    boot_disk=disk_@,
    network_interfaces=[{"network": network.id, "access_configs": [{}]}],
    metadata={"assets": assets_@.url},
)
pulumi.export("web-@", web_@.self_link)
`

// stanzaCalls is the number of Args calls in a stanza.
const stanzaCalls = 2

// resources returns exactly that many lines of stanzas, numbered from first.
func resources(first, lines int) string {
	var text strings.Builder
	size := strings.Count(stanza, "\n")
	for n := range lines / size {
		text.WriteString(numbered(stanza, first+n))
	}
	return text.String() + strings.Repeat("\n", lines%size)
}

func numbered(template string, n int) string {
	return strings.ReplaceAll(template, "@", strconv.Itoa(n))
}

// workload is a generated project, with the number of Args calls that fix must convert.
type workload struct {
	files tree
	calls int
}

func stackPath(n int) string { return fmt.Sprintf("team_%d/stack_%d.py", n/100, n) }

// longFile is a project of one file.
func longFile(lines int) workload {
	return workload{tree{mainFile: preamble + resources(0, lines)}, lines / strings.Count(stanza, "\n") * stanzaCalls}
}

// separateFiles is a project whose files do not import each other.
func separateFiles(files int) workload {
	w := workload{tree{}, files * stanzaCalls}
	for n := range files {
		w.files[stackPath(n)] = preamble + numbered(stanza, n)
	}
	return w
}

const library = `from dataclasses import dataclass

import pulumi
import pulumi_gcp as gcp


def boot_disk(image):
    return gcp.compute.InstanceBootDiskArgs(
        initialize_params=gcp.compute.InstanceBootDiskInitializeParamsArgs(image=image),
    )


def make_bucket(name, versioning):
    return gcp.storage.Bucket(name, location="EU", versioning=versioning)


@dataclass
class Machine:
    size: str
    scheduling: gcp.compute.InstanceSchedulingArgs


class Service(pulumi.ComponentResource):
    def __init__(self, name, machine: Machine, opts=None):
        super().__init__("bench:index:Service", name, None, opts)
        self.machine = machine

    def launch(self, name, interface):
        return gcp.compute.Instance(
            name,
            machine_type=self.machine.size,
            scheduling=self.machine.scheduling,
            boot_disk=boot_disk("debian-12"),
            network_interfaces=[interface],
        )
`

const libraryUser = `import pulumi_gcp as gcp

from library import Machine, Service, boot_disk, make_bucket


class Service@(Service):
    def __init__(self, name, machine):
        super().__init__(name, machine)
        self.launch(name, gcp.compute.InstanceNetworkInterfaceArgs(network="net-@"))


make_bucket("assets-@", gcp.storage.BucketVersioningArgs(enabled=True))
Service@("web-@", Machine("e2-small", gcp.compute.InstanceSchedulingArgs(preemptible=True)))
gcp.compute.Instance("job-@", machine_type="e2-small", boot_disk=boot_disk("debian-12"), network_interfaces=[])
`

// sharingFiles is a project whose files all pass Args objects through one library's helpers, base
// component and dataclass.
func sharingFiles(files int) workload {
	w := workload{tree{"library.py": library}, strings.Count(library, "Args(") + files*strings.Count(libraryUser, "Args(")}
	for n := range files {
		w.files[stackPath(n)] = numbered(libraryUser, n)
	}
	return w
}

const appender = `import pulumi_gcp as gcp

from shared import rules

rules.append(gcp.storage.BucketCorArgs(max_age_seconds=@))
`

// appendingModules is a program whose modules each add an Args object to one list.
func appendingModules(modules int) workload {
	w, program := workload{tree{"shared.py": "rules = []\n"}, modules}, "import pulumi_gcp as gcp\n\nimport shared\n"
	for n := range modules {
		w.files[numbered("part_@.py", n)] = numbered(appender, n)
		program += numbered("import part_@\n", n)
	}
	w.files[mainFile] = program + "\ngcp.storage.Bucket(\"all\", location=\"EU\", cors=shared.rules)\n"
	return w
}

const child = `
class Site@(pulumi.ComponentResource):
    def __init__(self, stack):
        super().__init__("bench:index:Site@", "site-@", None, pulumi.ResourceOptions(parent=stack))
        self.stack = stack
        self.cors = [gcp.storage.BucketCorArgs(max_age_seconds=@)]
        gcp.storage.Bucket("site-@", location=self.stack.region, cors=self.cors, opts=pulumi.ResourceOptions(parent=self))

`

const parent = `
class Stack(pulumi.ComponentResource):
    def __init__(self):
        super().__init__("bench:index:Stack", "stack")
        self.region = "EU"
`

// nestedComponents is a program with one component that keeps its children, each of which keeps it.
func nestedComponents(children int) workload {
	var classes, instances strings.Builder
	for n := range children {
		classes.WriteString(numbered(child, n))
		instances.WriteString(numbered("        self.site_@ = Site@(self)\n", n))
	}
	return workload{tree{mainFile: preamble + classes.String() + parent + instances.String() + "\n\nStack()\n"}, children}
}
