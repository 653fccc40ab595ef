package engine

import (
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
)

// MigrateOptions returns the file's KeyStyle as options. They are usable even beside an error.
func (f *File) MigrateOptions() (migrate.Options, error) {
	keys, err := f.KeyStyle()
	if keys == project.SnakeKeys {
		return migrate.Options{Keys: migrate.Snake}, err
	}
	return migrate.Options{Keys: migrate.Camel}, err
}
