package schema

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// folder is a module of the SDK that the generator would write.
type folder struct {
	name   string
	parent *folder
	slots  map[string]slot
}

// slot is a name in a folder. Which fields are set depends on the kind.
type slot struct {
	kind       catalog.EntryKind
	hidden     bool // importable, but not listed
	folder     *folder
	resource   *resourceSpec // also of its Args class
	function   *functionSpec // also of its result class
	outputForm bool
	definition *definition
	use        use // which class of the definition
}

// add keeps the first of two members with one name.
func (f *folder) add(name string, s slot) {
	if _, taken := f.slots[name]; !taken {
		f.slots[name] = s
	}
}

// child returns the module below f. It takes its name from any member that has it.
func (f *folder) child(name string) *folder {
	if s := f.slots[name]; s.kind == catalog.ModuleEntry && s.folder != nil && s.folder != f {
		return s.folder
	}
	sub := &folder{name: name, parent: f, slots: map[string]slot{}}
	f.slots[name] = slot{kind: catalog.ModuleEntry, folder: sub}
	return sub
}

// maxModuleDepth bounds the nesting of modules. Real ones go three deep.
const maxModuleDepth = 32

// layout gives each token its module and its names.
type layout struct {
	spec   *packageSpec
	format *regexp.Regexp
	root   *folder
}

func (spec *packageSpec) moduleFormat() string { return cmp.Or(spec.Meta.ModuleFormat, "(.*)") }

func (spec *packageSpec) layOut() (*folder, error) {
	format, err := regexp.Compile(spec.moduleFormat())
	if err != nil {
		return nil, fmt.Errorf("meta.moduleFormat is no regular expression: %w", err)
	}
	l := &layout{spec: spec, format: format, root: &folder{slots: map[string]slot{}}}
	// A provider's settings travel as JSON text, so only strings come back as they went.
	maps.DeleteFunc(spec.Provider.Outputs, func(_ string, p *propertySpec) bool { return p.Type != "string" })
	spec.markUses()
	// Types go first, since they decide what a resource's Args class is called.
	if err := placeAll(l, spec.Types, l.addDefinition); err != nil {
		return nil, err
	}
	l.addResource(spec.Provider, placed{token: providerPrefix + spec.Name, folder: l.root, name: "Provider"})
	if err := placeAll(l, spec.Resources, l.addResource); err != nil {
		return nil, err
	}
	if err := placeAll(l, spec.freeFunctions(), l.addFunction); err != nil {
		return nil, err
	}
	l.addSettings()
	return l.root, nil
}

func placeAll[T any](l *layout, members map[string]T, add func(T, placed)) error {
	for _, token := range slices.Sorted(maps.Keys(members)) {
		parts := strings.Split(token, ":")
		if len(parts) != 3 || className(parts[2]) == "" || strings.Count(l.modulePath(parts[1]), "/") > maxModuleDepth {
			return fmt.Errorf("%q is not a token of the form package:module:Name", token)
		}
		f := l.root
		for name := range strings.FieldsFuncSeq(l.modulePath(parts[1]), func(r rune) bool { return r == '/' }) {
			f = f.child(name)
		}
		add(members[token], placed{token: token, folder: f, name: className(parts[2])})
	}
	return nil
}

// modulePath returns the folders, joined by slashes, for the middle part of a token.
func (l *layout) modulePath(module string) string {
	match := l.format.FindStringSubmatch(module)
	if module = ""; len(match) > 1 && match[1] != "index" && !strings.HasPrefix(match[1], "index/") {
		module = match[1]
	}
	if override, ok := l.spec.Language.Python.ModuleNameOverrides[module]; ok {
		return strings.ReplaceAll(override, ".", "/")
	}
	parts := strings.Split(strings.ToLower(module), "/")
	for i, part := range parts {
		parts[i] = snakeCase(part)
	}
	return strings.Join(parts, "/")
}

// freeFunctions returns the functions that are no resource's method.
func (spec *packageSpec) freeFunctions() map[string]*functionSpec {
	free := maps.Clone(spec.Functions)
	for _, r := range append(slices.Collect(maps.Values(spec.Resources)), spec.Provider) {
		for _, token := range r.Methods {
			delete(free, token)
		}
	}
	return free
}

func (l *layout) addDefinition(d *definition, at placed) {
	d.placed = at
	if d.isEnum() {
		at.folder.add(d.name, slot{kind: catalog.EnumEntry, definition: d})
	}
	if !d.isObject() {
		return
	}
	for _, u := range []use{asInput, asArgument} {
		if name := l.spec.className(d, u); d.uses&u != 0 {
			at.folder.add(name, slot{kind: catalog.InputEntry, definition: d, use: u})
			at.folder.add(name+typedDictSuffix, slot{kind: catalog.TypedDictEntry, definition: d, use: u})
			at.folder.addFile("_inputs")
		}
	}
	if d.uses&(asOutput|asResult) != 0 {
		outputs := at.folder.child("outputs")
		outputs.add(l.spec.className(d, asOutput), slot{kind: catalog.OutputEntry, definition: d, use: asOutput})
	}
}

// addFile makes a file of the SDK importable. It stands for its whole folder.
func (f *folder) addFile(name string) {
	f.add(name, slot{kind: catalog.ModuleEntry, folder: f, hidden: true})
}

func (l *layout) addResource(r *resourceSpec, at placed) {
	r.placed, r.argsName = at, at.name+"Args"
	if r.IsOverlay {
		at.folder.add(r.name, slot{kind: catalog.OpaqueEntry, resource: r})
		return
	}
	if _, taken := at.folder.slots[r.argsName]; taken {
		r.argsName = r.name + "InitArgs"
	}
	at.folder.slots[r.name] = slot{kind: catalog.ResourceEntry, resource: r}
	at.folder.add(r.argsName, slot{kind: catalog.InputEntry, resource: r})
	at.folder.addFile(snakeCase(r.name))
}

func (l *layout) addFunction(f *functionSpec, at placed) {
	f.placed = at
	name := snakeCase(f.name)
	if f.IsOverlay {
		at.folder.add(name, slot{kind: catalog.OpaqueEntry})
		return
	}
	at.folder.add(name, slot{kind: catalog.FunctionEntry, function: f})
	if f.result() == nil {
		return
	}
	at.folder.add(name+"_output", slot{kind: catalog.FunctionEntry, function: f, outputForm: true})
	if f.resultObject() != nil {
		at.folder.add(f.name+"Result", slot{kind: catalog.OutputEntry, function: f})
		at.folder.add("Awaitable"+f.name+"Result", slot{kind: catalog.OpaqueEntry})
	}
}

// resultObject returns the object that a function returns, or nil if it returns anything else.
func (f *functionSpec) resultObject() *definition {
	result := f.result()
	if result != nil && result.target != nil {
		result = result.target.definition
	}
	if result == nil || !result.isObject() {
		return nil
	}
	return result
}

// addSettings fills the config module, whose attributes are the stack's values.
func (l *layout) addSettings() {
	for wire := range l.spec.Config.Variables {
		l.root.child("config").add(snakeCase(wire), slot{kind: catalog.OpaqueEntry, hidden: true})
	}
	// The config module imports none of its files.
	if config := l.root.slots["config"].folder; config != nil && config.slots["outputs"].folder != nil {
		config.slots["outputs"] = slot{kind: catalog.ModuleEntry, folder: config.slots["outputs"].folder, hidden: true}
	}
}
