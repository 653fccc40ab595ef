package service

import (
	"fmt"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// keyStyle returns project.CamelKeys or project.SnakeKeys. When none was chosen and Pulumi runs a type
// checker before each deployment, it returns SnakeKeys, for an editor to offer, and a *KeyStyleError.
func keyStyle(f *workspace.File) (string, error) {
	if keys := f.Project.Settings.Keys; keys != "" {
		return keys, nil
	}
	if checker := f.Project.TypeChecker(); checker != nil && checker.Enforced {
		return project.SnakeKeys, &KeyStyleError{*checker}
	}
	return project.CamelKeys, nil
}

// KeyStyleError is the refusal to choose a key style that could stop a deployment.
type KeyStyleError struct{ Checker project.TypeChecker }

func (e *KeyStyleError) Error() string {
	return fmt.Sprintf("%s makes Pulumi run %s, which rejects camelCase keys and would stop `pulumi up`. "+
		"Choose --keys snake to pass it, or --keys camel to write them anyway (or set \"keys\" in the settings).%s",
		e.Checker.File, e.Checker.Name, e.Checker.Caveat())
}

// migrateOptions returns the options that a file's project asks for. They are usable even beside an error.
func migrateOptions(f *workspace.File) (migrate.Options, error) {
	o := migrate.Options{Keys: migrate.Camel, Python: f.Project.LowestPython()}
	keys, err := keyStyle(f)
	if keys == project.SnakeKeys {
		o.Keys = migrate.Snake
	}
	return o, err
}

// KeyStyleRefusal returns the *KeyStyleError that keeps a command from migrating f, or nil.
func KeyStyleRefusal(f *workspace.File) error {
	_, err := keyStyle(f)
	if err == nil && f.Project.Settings.Keys == "" {
		if checker := f.Project.SharedTypeChecker(); checker != nil {
			return &KeyStyleError{*checker}
		}
	}
	return err
}

// editorOptions is migrateOptions for an editor, which offers snake_case where the command line
// refuses to choose.
func editorOptions(f *workspace.File) migrate.Options {
	o, _ := migrateOptions(f)
	return o
}
