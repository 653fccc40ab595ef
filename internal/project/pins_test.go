package project

import (
	"fmt"
	"strings"
	"testing"
)

func TestConstraints(t *testing.T) {
	// Each constraint has versions that it allows, and after "|" those that it does not.
	for constraint, versions := range map[string]string{
		">=6.0.0,<7.0.0": "6.0.0 6.83.1 6.1.0a1712 6.2.0+dirty unreadable | 5.9 7.0.0 7.51.1", "==6.*": "6.4.1 | 7.0.0 60.1", "==6.4": "6.4.0 | 6.4.1",
		"~=6.4": "6.9.0 | 7.0.0 6.3.9", "~=6.4.1": "6.4.9 | 6.5.0", "!=6.1.0, >6": "6.2.0 | 6.1.0 6.0.0", ">= 6 , < 7": "6.5.0 | 7.1.0", "": "1.0 |", "*": "1.0 |",
		"^6.4": "6.4.0 6.99.0 | 7.0.0 6.3.0", "^0.11.1": "0.11.9 | 0.12.0", "^0": "0.9 | 1.0", "~6.4.1": "6.4.2 | 6.5.0", "~6": "6.9 | 7.0", "6.4.1": "6.4.1 | 6.4.2",
		"6.*": "6.1.0 | 7.0.0", "^5 || ^7": "5.1 7.1 | 6.1", ">=6 <7": "6.1 | 7.1", "==7.0.0a3": "7.0.0a3 7.0.0-alpha.3 | 7.0.0", ">=v6.0.0": "6.1 | 5.1", ">=6.0.0a1,<7.0.0a1": "6.0.0 | 7.0.0",
	} {
		want := true
		for version := range strings.FieldsSeq(versions) {
			if version == "|" {
				want = false
			} else if allows(constraint, version) != want {
				t.Errorf("%q allows %s: want %v", constraint, version, want)
			}
		}
	}
}

func TestUnmetPins(t *testing.T) {
	const (
		requirements = "/work/app/requirements.txt = "
		pyproject    = "/work/app/pyproject.toml = "
		locked       = "version = 1\n[[package]]\nname = \"pulumi-demo-extra\"\nversion = \"1.0\"\n[[package]]\nname = \"pulumi-demo\"\nversion = \"%s\"\n%s\n"
	)
	lock := func(file, version, source string) string { return file + " = " + fmt.Sprintf(locked, version, source) }
	for name, c := range map[string]struct {
		files []string
		want  string // of version 7.1.0
	}{
		"no pin":               {lines(requirements + "pulumi-demo\npulumi-demo-extra<2\n# pulumi-demo<7"), ""},
		"met":                  {lines(requirements + "pulumi_demo>=7"), ""},
		"a range":              {lines(requirements + "pulumi>=3\n  Pulumi_Demo[all] >=6.0.0, <7.0.0\t# why"), "app/requirements.txt:2 >=6.0.0, <7.0.0"},
		"UTF-16":               {lines(requirements + utf16("pulumi\npulumi-demo==6.1.0\n")), "app/requirements.txt:2 ==6.1.0"},
		"hashes":               {lines(requirements + "a==1 \\\n  --hash=sha256:0\npulumi-demo==6.1.0 \\\n  --hash=sha256:1\n"), "app/requirements.txt:3 ==6.1.0"},
		"included":             {lines(requirements+"pulumi-demo\n-c ../pins.txt", "/work/pins.txt = -r app/requirements.txt\npulumi.demo<7"), "pins.txt:2 <7"},
		"markers":              {lines(requirements + "pulumi-demo<7; python_version < '3.9'\npulumi-demo>=7; python_version >= '3.9'"), ""},
		"a URL":                {lines(requirements+"pulumi-demo @ file:///v6.whl", "/work/requirements.txt = pulumi-demo<7"), ""},
		"further up":           {lines(requirements+"pulumi", "/work/requirements.txt = pulumi-demo<7"), "requirements.txt:1 <7"},
		"another such file":    {lines("/work/app/requirements/base.txt = pulumi-demo<7"), "app/requirements/base.txt:1 <7"},
		"pyproject":            {lines(pyproject + "[project]\n# pulumi-demo<7\ndependencies = [\n'pulumi-demo-x<7',\n'pulumi-demo (<7)']"), "app/pyproject.toml:5 <7"},
		"a group":              {lines(pyproject + "[dependency-groups]\ninfra = ['pulumi-demo~=6.1', {include-group = 'x'}]"), "app/pyproject.toml:2 ~=6.1"},
		"an override":          {lines(pyproject + "project.dependencies = ['pulumi-demo<7']\ntool.uv.override-dependencies = ['pulumi-demo>=7']"), ""},
		"Poetry":               {lines(pyproject + "[tool.poetry.dependencies]\npulumi_demo = {version = '^6.1'}"), "app/pyproject.toml:2 ^6.1"},
		"Pipfile":              {lines("/work/app/Pipfile = [packages]\npulumi-demo = '==6.1.0'"), "app/Pipfile:2 ==6.1.0"},
		"uv's lock":            {lines(pyproject+"project.dependencies = ['pulumi-demo']", lock("/work/uv.lock", "7.0.0", "source = {registry = 'r'}")), "uv.lock:6 ==7.0.0"},
		"Poetry's lock":        {lines(lock("/work/app/poetry.lock", "6.0.0", "")), "app/poetry.lock:6 ==6.0.0"},
		"locked to a folder":   {lines(lock("/work/app/uv.lock", "0.0.0", "source = {editable = 'sdks/demo'}")), ""},
		"left beside a lock":   {lines(requirements+"pulumi-demo<7", lock("/work/app/uv.lock", "7.1.0", "")), ""},
		"another part's lock":  {lines(requirements+"pulumi-demo>=7", lock("/work/uv.lock", "6.0.0", "")), ""},
		"a lock that pip ends": {lines(withOptions("toolchain: pip"), lock("/work/app/uv.lock", "6.0.0", "")), ""},
	} {
		p := newMachine(t, "linux", lines("/work/.git/HEAD", "/work/app/Pulumi.yaml", c.files)...).finder(Options{}).For("/work/app/a.py")
		got := ""
		if pin := p.UnmetPin("pulumi_demo", "7.1.0"); pin != nil {
			got = fmt.Sprintf("%s:%d %s", strings.TrimPrefix(pin.File, "/work/"), pin.Line, pin.Constraint)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
