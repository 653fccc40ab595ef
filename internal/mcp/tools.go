package mcp

import (
	"cmp"
	"errors"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/cli"
)

// width is that of the prose in an answer, which no terminal shows.
const width = 200

type searchArgs struct {
	Query string `json:"query" jsonschema:"a few words, or a Terraform name"`
	Limit int    `json:"limit,omitempty" jsonschema:"how many results to give; 10 by default"`
	Path  string `json:"path,omitempty" jsonschema:"a file or folder of the project whose SDKs to use"`
}

type docsArgs struct {
	Name  string `json:"name" jsonschema:"such as PROVIDER.MODULE.Resource, PROVIDER.MODULE.Resource.some_field, pulumi.ResourceOptions, a type token or a rule"`
	Depth int    `json:"depth,omitempty" jsonschema:"how many levels of fields to give; 1 by default"`
	Path  string `json:"path,omitempty" jsonschema:"a file or folder of the project whose SDKs to use"`
}

type checkArgs struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files or folders; all by default"`
	Path  string   `json:"path,omitempty" jsonschema:"one file or folder; with text, the file that it stands for, which need not exist"`
	Text  *string  `json:"text,omitempty" jsonschema:"unsaved content of path, to check in place of what is on disk"`
}

type resourcesArgs struct {
	Path  string `json:"path,omitempty" jsonschema:"a project's folder; all projects by default"`
	Stack string `json:"stack,omitempty" jsonschema:"the stack whose name and configuration to use"`
}

type diffArgs struct {
	Old   string   `json:"old,omitempty" jsonschema:"a wheel, an SDK's folder or a schema file; the installed version by default"`
	New   string   `json:"new" jsonschema:"a wheel, an SDK's folder or a schema file"`
	Paths []string `json:"paths,omitempty" jsonschema:"the program's files or folders; without them, all changes of the provider are listed"`
}

type impactArgs struct {
	Old  string `json:"old,omitempty" jsonschema:"a git revision or a folder; HEAD by default"`
	Path string `json:"path,omitempty" jsonschema:"a project's folder; all projects by default"`
}

type migrateArgs struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files or folders; all by default"`
}

// orHere returns the one path of a call.
func orHere(path string) string { return cmp.Or(path, ".") }

func (a checkArgs) paths() []string {
	if a.Path == "" {
		return a.Paths
	}
	return append(a.Paths, a.Path)
}

func (s *server) addTools() {
	add(s, tool[searchArgs]{
		name: "search", description: "Find resources, functions and properties in the installed provider SDKs, by name and summary.",
		narrow: "Give a lower limit.", paths: func(searchArgs) []string { return nil },
		run: func(r *cli.Run, a searchArgs) (int, error) {
			return r.Search(cli.LookupOptions{Query: a.Query, Path: orHere(a.Path), Limit: cmp.Or(max(a.Limit, 0), 10), Width: width})
		},
	})
	add(s, tool[docsArgs]{
		name: "docs", description: "Give the inputs, outputs and documentation of a resource, function or field in the installed SDK version.",
		narrow: "Ask for one field, as NAME.field, or for a lower depth.", paths: func(docsArgs) []string { return nil },
		run: func(r *cli.Run, a docsArgs) (int, error) {
			return r.Docs(cli.LookupOptions{Query: a.Name, Path: orHere(a.Path), Depth: max(a.Depth, 1), Width: width})
		},
	})
	add(s, tool[checkArgs]{
		name: "check", description: "Find what a deployment would reject: unknown or missing inputs, misused Outputs, missing config, duplicate names.",
		narrow: "Check fewer paths.", paths: checkArgs.paths,
		run: func(r *cli.Run, a checkArgs) (int, error) {
			o := cli.CheckOptions{Paths: a.paths(), Format: "concise"}
			if a.Text != nil {
				if len(o.Paths) != 1 {
					return cli.ExitFailed, errors.New("text needs one path, that of the file which it stands for")
				}
				r.In, o.Stdin, o.StdinName = strings.NewReader(*a.Text), true, o.Paths[0]
			}
			return r.Check(o), nil
		},
	})
	add(s, tool[resourcesArgs]{
		name: "resources", description: "List what each program would deploy, as a tree, with its config keys, exports and the stacks that it reads.",
		narrow: "Give the path of one project.", paths: func(a resourcesArgs) []string { return []string{orHere(a.Path)} },
		run: func(r *cli.Run, a resourcesArgs) (int, error) {
			return r.Resources(cli.ResourcesOptions{Path: orHere(a.Path), Stack: a.Stack}), nil
		},
	})
	add(s, tool[diffArgs]{
		name: "diff", description: "Tell what an upgrade of a provider changes, and which lines of the program it hits.",
		narrow: "Give the paths of fewer files.", paths: func(a diffArgs) []string { return a.Paths },
		run: func(r *cli.Run, a diffArgs) (int, error) {
			return r.Diff(cli.DiffOptions{Old: cmp.Or(a.Old, cli.Installed), New: a.New, Paths: a.Paths, Format: "text"}), nil
		},
	})
	add(s, tool[impactArgs]{
		name: "impact", description: "Tell which resources the changes since a revision would recreate, delete or replace, and which exports go missing.",
		narrow: "Give the path of one project.", paths: func(a impactArgs) []string { return []string{orHere(a.Path)} },
		run: func(r *cli.Run, a impactArgs) (int, error) {
			return r.Impact(cli.ImpactOptions{Old: cmp.Or(a.Old, "HEAD"), Path: orHere(a.Path), Format: "text"}), nil
		},
	})
	add(s, tool[migrateArgs]{
		name: "migrate", description: "Give a patch that rewrites Args classes as dict literals, where the program then deploys the same.",
		narrow: "Changes may span files, so apply none of this patch. Ask for fewer paths, or run `infra-lsp fix`.",
		paths:  func(a migrateArgs) []string { return a.Paths },
		run: func(r *cli.Run, a migrateArgs) (int, error) {
			return r.Fix(cli.FixOptions{Paths: a.Paths, Diff: true}), nil
		},
	})
}
