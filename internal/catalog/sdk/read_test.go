package sdk_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
)

var update = flag.Bool("update", false, "rewrite testdata/acme.golden")

func TestFixture(t *testing.T) {
	p := read(t, acme(t))
	got := fmt.Sprintf("%s %s %+v\n", p.Name, p.Version, catalog.Count(p)) + describeProperties("config ", p.Config()) + describeAll(p)
	if *update {
		if err := os.WriteFile("testdata/acme.golden", []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile("testdata/acme.golden"); got != string(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestLookupFollowsPython(t *testing.T) {
	p := read(t, acme(t))
	for name, want := range map[string]string{
		"yard.Shed":              "resource", // hides its file
		"yard.get_shed":          "function",
		"yard.DoorArgs":          "input", // the later star import wins
		"yard.tools.DoorArgs":    "opaque",
		"yard.RakeArgs":          "opaque",
		"yard.json":              "opaque", // tools.py has no __all__
		"yard.LostArgs":          "opaque", // promised by __all__ only
		"yard.__path__":          "opaque",
		"yard._inputs.overload":  "opaque",
		"_utilities.lazy_import": "opaque",
		"config.home_town":       "opaque",
		"Perhaps":                "opaque",
		"loop":                   "opaque",
		"only_for_checkers":      "nothing",
		"yard._private":          "nothing",
		"yard._ShedState":        "nothing",
		"yard.Door":              "nothing",
		"yard.shed":              "nothing",
		"yard._inputs.NotAClass": "nothing",
	} {
		if got := kindOf(lookup(p, name)); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestOnePointerForEachMember(t *testing.T) {
	p := read(t, acme(t))
	args := lookup(p, "yard.ShedInitArgs").(*catalog.Object)
	if args.Role != catalog.ResourceInputs || args.Owner == nil {
		t.Fatalf("an Args class that is asked for before its resource has role %d, owner %v", args.Role, args.Owner)
	}
	shed, door, file := args.Owner, lookup(p, "yard.DoorArgs"), p.Root.Submodule("yard").Submodule("Shed")
	for i, pair := range [][2]catalog.Member{
		{shed, lookup(p, "OldShed")},
		{shed, lookup(p, "garden.Shed")},
		{shed, file.Lookup("Shed")},
		{shed, shed.Getter().State.ByName("twin").Type.Member()},
		{shed.Getter().State, file.Lookup("_ShedState")},
		{args, shed.Inputs},
		{door, lookup(p, "GateArgs")},
		{door, lookup(p, "yard._inputs.DoorArgs")},
		{door, file.Lookup("DoorArgs")},
		{door, lookup(p, "yard.DoorArgsDict").(*catalog.TypedDict).Of},
		{door, args.ByName("door").Type.Object()},
		{lookup(p, "yard.outputs.Door"), shed.Outputs.ByName("door").Type.Object()},
	} {
		if pair[0] != pair[1] {
			t.Errorf("pair %d: %v is not %v", i, pair[0], pair[1])
		}
	}
	if p := shed.Params[3]; p.Default != "'shed'" || p.Property != args.ByKeyword("resource_name_") || args.ByKeyword("resource_name") != nil {
		t.Errorf("the renamed keyword is %+v", p)
	}
}

func TestLocations(t *testing.T) {
	files := acme(t)
	door := lookup(read(t, files), "yard.DoorArgs").(*catalog.Object)
	for want, at := range map[string]catalog.Location{"DoorArgs:": door.Location, "from_(self)": door.ByKey("$from").Location} {
		if at.Path != filepath.FromSlash("site/"+yard+"_inputs.py") || !bytes.HasPrefix(files[yard+"_inputs.py"].Data[at.Offset:], []byte(want)) {
			t.Errorf("%s is not at %+v", want, at)
		}
	}
}

func TestStarOrderAmongManyFiles(t *testing.T) {
	files := acme(t)
	var imports string
	for i := range 20 {
		imports += fmt.Sprintf("from .filler%d import *\n", i)
		files[fmt.Sprintf("%sfiller%d.py", yard, i)] = &fstest.MapFile{Data: []byte("__all__ = []\nHidden = 1\n")}
	}
	replace(t, files, yard+"__init__.py", "from .tools", imports+"from .tools")
	p := read(t, files)
	for name, want := range map[string]string{"Shed": "resource", "DoorArgs": "input", "RakeArgs": "opaque", "Hidden": "nothing"} {
		if got := kindOf(lookup(p, "yard."+name)); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestIrregular(t *testing.T) {
	const store = `pulumi.set(__self__, "inner", inner)`
	for name, c := range map[string]struct{ file, class, old, text string }{
		"unknown statement":  {"_inputs", "DoorArgs", store, store + "\n        note(inner)"},
		"two on a line":      {"_inputs", "DoorArgs", store, store + "; note(inner)"},
		"changed value":      {"_inputs", "DoorArgs", store, `pulumi.set(__self__, "inner", [inner])`},
		"other value":        {"_inputs", "DoorArgs", store, `pulumi.set(__self__, "inner", key)`},
		"other guard":        {"_inputs", "DoorArgs", "if inner is not", "if key is not"},
		"not stored":         {"_inputs", "DoorArgs", `pulumi.set(__self__, "kind", 'door')`, "pass"},
		"computed default":   {"_inputs", "DoorArgs", "-1.5", "height()"},
		"signature default":  {"_inputs", "DoorArgs", "key: Optional[Any] = None", "key: int = 1"},
		"optional constant":  {"_inputs", "DoorArgs", "['door']],", "['door']] = None,"},
		"positional":         {"_inputs", "DoorArgs", "__self__, *,", "__self__,"},
		"no getter":          {"_inputs", "DoorArgs", "__self__, *,", "__self__, *, extra=None,"},
		"base class":         {"_inputs", "DoorArgs", "class DoorArgs:", "class DoorArgs(Base):"},
		"decorator":          {"_inputs", "DoorArgs", "class DoorArgs:", "@frozen\nclass DoorArgs:"},
		"method":             {"_inputs", "DoorArgs", "    @wood.setter", "    def __bool__(self):\n        return False\n    @wood.setter"},
		"computing getter":   {"_inputs", "DoorArgs", `pulumi.get(self, "wood")`, `pulumi.get(self, "wood") or "oak"`},
		"keyword is changed": {"Shed", "ShedInitArgs", `= resource_name_`, `= resource_name_.lower()`},
		"keyword is extra":   {"Shed", "ShedInitArgs", "_internal_init(__self__, ", "_internal_init(__self__, extra, "},
		"default of Args":    {"Shed", "ShedInitArgs", "        if door is not", "        if door is None:\n            door = 1\n        if door is not"},
	} {
		files := acme(t)
		replace(t, files, yard+c.file+".py", c.old, c.text)
		if o, ok := lookup(read(t, files), "yard."+c.class).(*catalog.Object); !ok || !o.Irregular {
			t.Errorf("%s: got %+v, want an irregular object", name, o)
		}
	}
}

func TestUnknownCodeIsOpaque(t *testing.T) {
	for name, c := range map[string]struct{ file, old, text string }{
		"Shed":     {"Shed", "        if resource_args is not None:", "        kwargs.clear()\n        if resource_args is not None:"},
		"get_shed": {"get_shed", "= with_door\n", "= with_door.kind\n"},
		"Wood":     {"_enums", `"pine"`, "auto()"},
		"DoorArgs": {"__init__", "from . import outputs", "from .missing import *"},
		"Anything": {"tools", "def _private():", "def __getattr__(name):"},
	} {
		files := acme(t)
		replace(t, files, yard+c.file+".py", c.old, c.text)
		if got := kindOf(lookup(read(t, files), "yard."+name)); got != "opaque" {
			t.Errorf("%s is %s", name, got)
		}
	}
}

func TestWindowsLineEndsAndLongFiles(t *testing.T) {
	want := describeAll(read(t, acme(t)))
	files := acme(t)
	// Statements that straddle and exceed the reader's window.
	padding := strings.Repeat("class _Pad:\n    '''"+strings.Repeat("x", 999)+"'''\n", 700) + "_long = '''" + strings.Repeat("\nclass No:", 1e5) + "'''\n"
	replace(t, files, yard+"_inputs.py", "MYPY = False\n", "MYPY = False\n"+padding)
	for name, f := range files {
		if strings.HasSuffix(name, ".py") {
			f.Data = append([]byte("\ufeff"), bytes.ReplaceAll(f.Data, []byte("\n"), []byte("\r\n"))...)
		}
	}
	p := read(t, files)
	if got := describeAll(p); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if m := lookup(p, "yard._inputs.No"); m != nil {
		t.Errorf("found %v inside a string", m)
	}
}

func TestReadWheel(t *testing.T) {
	var wheel bytes.Buffer
	w := zip.NewWriter(&wheel)
	if err := errors.Join(w.AddFS(acme(t)), w.Close()); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(wheel.Bytes()), int64(wheel.Len()))
	if err != nil {
		t.Fatal(err)
	}
	folder, _ := fs.Sub(archive, "pulumi_acme")
	for version, fsys := range map[string]fs.FS{"1.2.3": archive, "": folder} {
		p, err := sdk.Read(fsys, "acme.whl", nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := describeAll(p); p.Version != version || p.Import != "pulumi_acme" || got != describeAll(read(t, acme(t))) {
			t.Errorf("got %s %q:\n%s", p.Import, p.Version, got)
		}
	}
}

func TestReadErrors(t *testing.T) {
	for want, fsys := range map[string]fs.FS{
		"old: no Pulumi SDK here":              fstest.MapFS{"a/__init__.py": {}},
		"old: several Pulumi SDKs here (a, b)": fstest.MapFS{"a/pulumi-plugin.json": {}, "b/pulumi-plugin.json": {}},
		"old: open":                            os.DirFS(filepath.Join(t.TempDir(), "absent")),
	} {
		if _, err := sdk.Read(fsys, "old", nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// TestTruncated cuts each file short at every byte. An input type is then whole or not trusted.
func TestTruncated(t *testing.T) {
	whole := read(t, acme(t))
	for file, class := range map[string]string{"_inputs.py": "yard.DoorArgs", "Shed.py": "yard.ShedInitArgs"} {
		files := acme(t)
		data, want := files[yard+file].Data, lookup(whole, class).(*catalog.Object)
		for n := range data {
			files[yard+file].Data = data[:n]
			o, ok := lookup(read(t, files), class).(*catalog.Object)
			if !ok || o.Irregular {
				continue
			}
			if !slices.EqualFunc(o.Properties, want.Properties, func(a, b *catalog.Property) bool {
				return a.Wire == b.Wire && a.Default == b.Default && a.Const == b.Const && a.Required == b.Required
			}) {
				t.Fatalf("%s cut at %d gives\n%s", file, n, describe(o))
			}
		}
	}
}

// FuzzScan puts any text in place of one of the fixture's files.
func FuzzScan(f *testing.F) {
	original := acme(f)
	names := slices.Sorted(maps.Keys(original))
	for i, name := range names {
		f.Add(uint8(i), original[name].Data)
	}
	f.Fuzz(func(t *testing.T, index uint8, data []byte) {
		files := maps.Clone(original)
		files[names[int(index)%len(names)]] = &fstest.MapFile{Data: data}
		p := read(t, files)
		catalog.Count(p)
		describeProperties("", p.Config())
		catalog.Walk(p, func(m catalog.Member) {
			describe(m)
			d := m.Declared()
			name := strings.TrimPrefix(filepath.ToSlash(d.Location.Path), "site/")
			if at := d.Location.Offset; at > 0 && !bytes.HasPrefix(files[name].Data[at:], []byte(d.Name)) {
				t.Errorf("%s is not at %+v", d.Name, d.Location)
			}
		})
	})
}
