package project

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

// fromManagers finds the environments that Poetry, Pipenv and Hatch keep outside the project. Each
// names the folder for a hash of the project's path.
func (f *Finder) fromManagers(p *Project) (found []candidate) {
	add := func(origin string, dirs []string) {
		for _, dir := range dirs {
			found = append(found, f.at(origin, dir))
		}
	}
	for _, at := range p.homes {
		if at.has(markPyproject) {
			dirs, _ := poetryEnvironments(at)
			add("Poetry's environment", dirs)
		}
		if at.has(markPipfile) {
			add("Pipenv's environment", pipenvEnvironments(at))
		}
		if at.has(markPyproject | markHatch) {
			add("Hatch's environment", hatchEnvironments(at))
		}
	}
	if found == nil {
		return []candidate{{origin: "Poetry, Pipenv or Hatch"}}
	}
	return found
}

// pathHash is the digest that all three tools use.
func pathHash(path string) string {
	sum := sha256.Sum256([]byte(path))
	return base64.URLEncoding.EncodeToString(sum[:6])
}

// userDir is one kind of per-user folder, by its place on each platform.
type userDir struct {
	variable, linux string // the XDG variable, and its default below the home folder
	mac             string
	windows         string // "Local" or "Roaming"
}

var (
	cacheDir         = userDir{"XDG_CACHE_HOME", ".cache", "Library/Caches", "Local"}
	dataDir          = userDir{"XDG_DATA_HOME", ".local/share", "Library/Application Support", "Local"}
	roamingDataDir   = userDir{"XDG_DATA_HOME", ".local/share", "Library/Application Support", "Roaming"}
	localConfigDir   = userDir{"XDG_CONFIG_HOME", ".config", "Library/Application Support", "Local"}
	roamingConfigDir = userDir{"XDG_CONFIG_HOME", ".config", "Library/Application Support", "Roaming"}
)

func (s *System) appDir(kind userDir, app string) string {
	switch {
	case s.windows() && kind.windows == "Local":
		return s.join(s.variableOr("LOCALAPPDATA", "AppData/Local"), app)
	case s.windows():
		return s.join(s.variableOr("APPDATA", "AppData/Roaming"), app)
	case s.OS == "darwin":
		// Only later versions of the tools heed the XDG variables on macOS.
		if dir := s.Getenv(kind.variable); dir != "" && s.isDir(s.join(dir, app)) {
			return s.join(dir, app)
		}
		return s.join(s.home(), kind.mac, app)
	}
	return s.join(s.variableOr(kind.variable, kind.linux), app)
}

// poetrySettings returns a reader of Poetry's settings in folder d, by their variables and their keys.
func poetrySettings(d *folder) func(variable string, keys ...string) string {
	s := d.system
	local := s.readTOML(s.join(d.path, "poetry.toml"))
	global := s.readTOML(s.join(cmp.Or(s.Getenv("POETRY_CONFIG_DIR"), s.appDir(roamingConfigDir, "pypoetry")), "config.toml"))
	return func(variable string, keys ...string) string {
		for _, value := range []any{s.Getenv(variable), local.get(keys...), global.get(keys...)} {
			if value != nil && value != "" {
				return fmt.Sprint(value)
			}
		}
		return ""
	}
}

// poetryEnvironments returns the folders NAME-HASH-pyX.Y: the one chosen with "poetry env use", then
// the others, newest Python first. It reports whether one is chosen.
func poetryEnvironments(d *folder) ([]string, bool) {
	s, setting := d.system, poetrySettings(d)
	cache, hashed := s.appDir(cacheDir, "pypoetry"), s.real(d.path)
	if s.windows() {
		cache, hashed = s.join(cache, "Cache"), strings.ToLower(hashed)
	}
	parent := strings.NewReplacer(
		"{cache-dir}", cmp.Or(setting("POETRY_CACHE_DIR", "cache-dir"), cache),
		"{data-dir}", cmp.Or(setting("POETRY_DATA_DIR", "data-dir"), s.Getenv("POETRY_HOME"), s.appDir(roamingDataDir, "pypoetry")),
	).Replace(cmp.Or(setting("POETRY_VIRTUALENVS_PATH", "virtualenvs", "path"), "{cache-dir}/virtualenvs"))
	parent = s.resolve(d.path, parent)

	infix := "-" + pathHash(hashed) + "-py"
	names := slices.DeleteFunc(s.names(parent), func(name string) bool { return !strings.Contains(name, infix) })
	if len(names) == 0 {
		return nil, false
	}
	chosen := s.readTOML(s.join(parent, "envs.toml"))
	rank := func(name string) []int {
		at := strings.LastIndex(name, "-py")
		if version := name[at+len("-py"):]; chosen.str(name[:at], "minor") != version {
			return append([]int{0}, numbersIn(version)...)
		}
		return []int{1}
	}
	slices.SortStableFunc(names, func(a, b string) int { return slices.Compare(rank(b), rank(a)) })
	return s.existing(parent, names...), rank(names[0])[0] == 1
}

// pipenvEnvironments returns the folder NAME-HASH, or the one that a .venv file or a variable names.
func pipenvEnvironments(d *folder) []string {
	s := d.system
	parent := s.join(s.variableOr("XDG_DATA_HOME", ".local/share"), "virtualenvs")
	if s.windows() {
		parent = s.join(s.home(), ".virtualenvs")
	}
	if dir := s.Getenv("WORKON_HOME"); dir != "" {
		parent = s.resolve(d.path, dir)
	}
	text, _ := s.readText(s.join(d.path, ".venv"))
	if name := cmp.Or(strings.TrimSpace(text), s.Getenv("PIPENV_CUSTOM_VENV_NAME")); strings.ContainsAny(name, `/\`) {
		return []string{s.resolve(d.path, name)}
	} else if name != "" {
		return []string{s.join(parent, name)}
	}
	written, resolved := "-"+pathHash(d.file(markPipfile)), "-"+pathHash(s.real(d.file(markPipfile)))
	return s.existing(parent, slices.DeleteFunc(s.names(parent), func(name string) bool {
		return !strings.Contains(name, written) && !strings.Contains(name, resolved)
	})...)
}

// hatchEnvironments returns the folders NAME/HASH/ENV, the default environment first.
func hatchEnvironments(d *folder) []string {
	s := d.system
	own := cmp.Or(s.Getenv("HATCH_ENV_TYPE_VIRTUAL_PATH"), s.readTOML(s.join(d.path, "hatch.toml")).str("envs", "default", "path"),
		d.pyproject().str("tool", "hatch", "envs", "default", "path"))
	if own != "" {
		return []string{s.resolve(d.path, own)}
	}
	hashed := s.real(d.path)
	if s.windows() || s.OS == "darwin" {
		hashed = strings.ToLower(hashed)
	}
	id := pathHash(hashed)
	name := cmp.Or(normalizeName(d.pyproject().str("project", "name"), "-"), id+"-unmanaged")

	config := s.readTOML(cmp.Or(s.Getenv("HATCH_CONFIG"), s.join(s.appDir(localConfigDir, "hatch"), "config.toml")))
	data := s.resolve(d.path, cmp.Or(s.Getenv("HATCH_DATA_DIR"), config.str("dirs", "data"), s.appDir(dataDir, "hatch")))
	parent := s.join(data, "env/virtual")
	if dir := config.str("dirs", "env", "virtual"); dir != "" {
		parent = s.resolve(d.path, dir)
		if s.contains(d.path, parent) || parent == s.join(s.home(), ".virtualenvs") {
			return s.existing(parent, name)
		}
	}
	parent = s.join(parent, name, id)
	return s.existing(parent, unique(append([]string{name}, s.names(parent)...))...)
}

// fromPDM returns the interpreter that PDM has chosen in folder d, with the packages that it keeps in the
// project when that is no virtualenv.
func (f *Finder) fromPDM(d *folder) []candidate {
	if !d.has(markPDM) {
		return nil
	}
	s := f.system
	text, _ := s.readText(d.file(markPDM))
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	c := f.at("PDM's interpreter", s.resolve(d.path, text))
	if local := s.join(d.path, "__pypackages__"); !s.isFile(s.join(s.prefixOf(s.dir(c.path)), "pyvenv.cfg")) {
		if versions := s.names(local); len(versions) > 0 {
			c.python.sites = slices.Concat(s.existing(local, slices.MaxFunc(versions, compareVersions)+"/lib"), c.python.sites)
		}
	}
	return []candidate{c}
}

// pixiEnvironments returns the folders in .pixi/envs: the active one, the default one, and the others.
func pixiEnvironments(d *folder) []string {
	if !d.has(markPixi) {
		return nil
	}
	s := d.system
	parent := s.join(d.file(markPixi), "envs")
	return s.existing(parent, unique(append([]string{cmp.Or(s.Getenv("PIXI_ENVIRONMENT_NAME"), "default"), "default"}, s.names(parent)...))...)
}

// normalizeName lower-cases a distribution's name and joins its words with the separator.
func normalizeName(name, separator string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_.", r) })
	return strings.Join(words, separator)
}
