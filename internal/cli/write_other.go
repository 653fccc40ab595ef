//go:build !linux && !darwin

package cli

import (
	"os"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// checkReplaceable refuses a file that the user may not write, which a rename could get around.
func checkReplaceable(original *workspace.Disk) error {
	file, err := os.OpenFile(original.Path, os.O_WRONLY, 0)
	if err != nil {
		return fserror.Cause(err)
	}
	return file.Close()
}

// copyAttributes copies the mode. On Windows, a file takes its access control list from its folder.
func copyAttributes(original *workspace.Disk, file *os.File) error {
	return file.Chmod(original.Info.Mode())
}
