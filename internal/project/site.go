package project

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// SDKPrefix starts the import name of nearly every provider SDK.
const SDKPrefix = "pulumi_"

// SDKPrefixes adds that of the community's providers.
var SDKPrefixes = []string{SDKPrefix, "pulumiverse_"}

// IsSDKName reports whether an import name is of the kind that SDKs have, such as publisher_pulumi_x.
func IsSDKName(name string) bool {
	return strings.Contains(name, "_"+SDKPrefix) || slices.ContainsFunc(SDKPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// site is a folder that Python imports from.
type site struct {
	system  *System
	path    string
	entries []fs.DirEntry

	holdsPrefixedSDK func() bool
	holdsOtherSDK    func() bool
	added            func() []string // the folders that its .pth files put on sys.path
}

func (f *Finder) site(path string) *site {
	return f.sites.Get(path, func() *site {
		s := &site{system: f.system, path: path}
		s.entries, _ = f.system.FS.ReadDir(path)
		s.holdsPrefixedSDK = sync.OnceValue(func() bool { return s.holdsSDK(true) })
		s.holdsOtherSDK = sync.OnceValue(func() bool { return s.holdsSDK(false) })
		s.added = sync.OnceValue(s.readPathFiles)
		return s
	})
}

// holdsSDK looks at the likely names first, which mostly settles it with one stat.
func (f *Finder) holdsSDK(dir string) bool {
	s := f.site(dir)
	return s.holdsPrefixedSDK() || s.holdsOtherSDK()
}

func (s *site) holdsSDK(prefixed bool) bool {
	return slices.ContainsFunc(s.entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		return strings.HasPrefix(name, SDKPrefix) == prefixed && !entry.Type().IsRegular() &&
			!strings.ContainsAny(name, ".-") && s.system.FS.IsSDK(s.system.join(s.path, name))
	})
}

// searchPath returns the site folders, each followed by what its .pth files add, and those additions alone.
func (f *Finder) searchPath(sites []string) (path, added []string) {
	for _, dir := range sites {
		path = append(append(path, dir), f.site(dir).added()...)
		added = append(added, f.site(dir).added()...)
	}
	return unique(path), added
}

func (s *site) readPathFiles() (dirs []string) {
	for _, entry := range s.entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || !strings.HasSuffix(name, ".pth") && !strings.HasSuffix(name, ".egg-link") {
			continue
		}
		text, _ := s.system.readText(s.system.join(s.path, name))
		for line := range strings.Lines(text) {
			switch line = strings.TrimRight(line, " \t\n"); {
			case line == "" || line[0] == '#':
			case strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "import\t"):
				dirs = append(dirs, s.addedByCode(line)...)
			default:
				dirs = append(dirs, s.system.resolve(s.path, line))
			}
		}
	}
	return slices.DeleteFunc(unique(dirs), func(dir string) bool { return dir == s.path || !s.system.isDir(dir) })
}

const quotedText = `(?:'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)")`

var (
	addSiteDirPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`addsitedir\(\s*r?` + quotedText) })
	// mappingPattern matches 'name': 'path' in setuptools' hook, and ('name', 'path') in that of Hatch and PDM.
	mappingPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`['"](\w+)['"]\s*[:,]\s*` + quotedText) })
)

// addedByCode understands the lines of code that installers write into .pth files: a call that adds
// another site folder, and the import of a hook that maps an editable package to its source.
func (s *site) addedByCode(line string) (dirs []string) {
	system := s.system
	unquote := func(single, double string) string {
		return system.resolve(s.path, strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`).Replace(single+double))
	}
	if strings.Contains(line, "addsitedir") {
		for _, match := range addSiteDirPattern().FindAllStringSubmatch(line, -1) {
			dirs = append(dirs, unquote(match[1], match[2]))
		}
	}
	module, _, _ := strings.Cut(strings.TrimSpace(line[len("import"):]), ";")
	if !strings.Contains(module, "editable") {
		return dirs
	}
	hook, _ := system.readText(system.join(s.path, module+".py"))
	for _, match := range mappingPattern().FindAllStringSubmatch(hook, -1) {
		source := unquote(match[2], match[3])
		if system.base(source) == "__init__.py" {
			source = system.dir(source)
		}
		if strings.TrimSuffix(system.base(source), ".py") == match[1] {
			dirs = append(dirs, system.dir(source))
		}
	}
	return dirs
}

// hasEntry searches entries, which are sorted by name.
func hasEntry(entries []fs.DirEntry, name string) bool {
	_, found := slices.BinarySearchFunc(entries, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	return found
}
