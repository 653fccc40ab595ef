package project

import (
	"path"
	"slices"
	"strings"
)

func baseName(file string) string { return file[strings.LastIndexAny(file, `/\`)+1:] }

var extensions = []string{".yaml", ".yml", ".json"}

// IsStackFile reports whether file is named Pulumi.<stack>.yaml, .yml or .json.
func IsStackFile(file string) bool { return StackName(file) != "" }

// StackName returns the stack in a name such as Pulumi.<stack>.yaml, or "".
func StackName(file string) string {
	name := baseName(file)
	extension := path.Ext(name)
	if stack, ok := strings.CutPrefix(strings.TrimSuffix(name, extension), "Pulumi."); ok && slices.Contains(extensions, extension) {
		return stack
	}
	return ""
}

// IsConfigFile reports whether file is a stack's or a Pulumi.yaml, which may have a config section too.
func IsConfigFile(file string) bool {
	return IsStackFile(file) || IsProjectFile(file)
}

// IsProjectFile reports whether file is named Pulumi.yaml, .yml or .json.
func IsProjectFile(file string) bool {
	extension, ok := strings.CutPrefix(baseName(file), "Pulumi")
	return ok && slices.Contains(extensions, extension)
}

// IsJSON reports whether a project's or a stack's file is in JSON, and not in YAML.
func IsJSON(file string) bool { return strings.HasSuffix(file, ".json") }

// readsFormat reports whether a stack's file is in the format of its project's. Beside a Pulumi.yaml, a file
// in JSON is something else, such as an exported state. program may be nil.
func readsFormat(program *Program, file string) bool {
	return IsJSON(file) == (program != nil && IsJSON(program.File))
}

// sampleWords mark a file that is copied to make a stack's, as Pulumi.dev.example.yaml is.
var sampleWords = []string{"example", "sample", "template", "tmpl", "dist"}

// Stacks is a project with the files of its stacks.
type Stacks struct {
	*Program
	Files []string
	// Samples are the other files of the project that are named like a stack's: templates, and those outside its
	// folder for stacks, which take --config-file.
	Samples []string
}

// Stacks returns each project of a repository, by the path of its Pulumi.yaml. unsaved are files that may not be on disk.
func (f *Finder) Stacks(r Repository, unsaved []string) (projects []*Stacks) {
	files := slices.Concat(f.survey(r).stackFiles, slices.DeleteFunc(unsaved, func(file string) bool { return !IsStackFile(file) }))
	slices.Sort(files)
	files = slices.Compact(files)
	byStackDir, byFile := map[string][]*Stacks{}, map[string]*Stacks{}
	for _, program := range f.Programs(r) {
		p := &Stacks{Program: program}
		projects, byFile[p.File], byStackDir[p.StackDir] = append(projects, p), p, append(byStackDir[p.StackDir], p)
	}
	for _, file := range files {
		name, owners := StackName(file), byStackDir[f.system.dir(file)]
		// Pulumi.<stack>.deploy.yaml has the settings of Pulumi Deployments.
		if strings.HasSuffix(name, ".deploy") {
			continue
		}
		if around := f.For(file).Program; owners == nil && around != nil && readsFormat(around, file) && byFile[around.File] != nil {
			byFile[around.File].Samples = append(byFile[around.File].Samples, file)
		}
		for _, p := range owners {
			if !readsFormat(p.Program, file) {
				continue
			}
			// Of two files for one stack, Pulumi reads the one with the extension of its project's.
			_, isShadowed := slices.BinarySearch(files, strings.TrimSuffix(file, path.Ext(file))+path.Ext(p.File))
			if isSample(name) || isShadowed && path.Ext(file) != path.Ext(p.File) {
				p.Samples = append(p.Samples, file)
			} else {
				p.Files = append(p.Files, file)
			}
		}
	}
	return projects
}

func isSample(stack string) bool {
	words := strings.FieldsFunc(strings.ToLower(stack), func(r rune) bool { return strings.ContainsRune(".-_", r) })
	return strings.ContainsAny(stack, "{<$ ") || slices.ContainsFunc(words, func(word string) bool { return slices.Contains(sampleWords, word) })
}

// FilesNamed returns the files other than Python's in the folders of Files whose names pass a test, sorted.
func (f *Finder) FilesNamed(r Repository, takes func(name string) bool) []string {
	w := f.newWalker()
	w.everything, w.flat, w.takes = true, r.Flat, takes
	root := f.folder(r.Root, nil)
	w.walk(root, r.Root, root.ignoresAbove())
	return slices.DeleteFunc(w.finish().Files, func(file string) bool { return strings.HasSuffix(file, ".py") })
}
