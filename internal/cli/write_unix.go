//go:build linux || darwin

package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// checkReplaceable refuses what a rename would get around: another user's permissions, and hard links.
func checkReplaceable(original *workspace.Disk) error {
	stat := original.Info.Sys().(*syscall.Stat_t)
	if stat.Nlink > 1 {
		return errors.New("it has other hard links, which would keep the old contents")
	}
	if int(stat.Uid) != os.Geteuid() && unix.Access(original.Path, unix.W_OK) != nil {
		return errReadOnly
	}
	return nil
}

// copyAttributes gives file the original's owner, group and mode, and what it can of the extended
// attributes, where Linux keeps access control lists.
func copyAttributes(original *workspace.Disk, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	want, have := original.Info.Sys().(*syscall.Stat_t), info.Sys().(*syscall.Stat_t)
	if want.Uid != have.Uid || want.Gid != have.Gid {
		// A user's own files can be in a group that the user is not in, as in many container images.
		// Losing it changes nobody's rights if it has the same as everyone else.
		perm := original.Info.Mode().Perm()
		harmless := want.Uid == have.Uid && perm>>3&7 == perm&7
		if err := file.Chown(int(want.Uid), int(want.Gid)); err != nil && !harmless {
			return fmt.Errorf("cannot keep its owner and group: %s", fserror.Cause(err).Error())
		}
	}
	if mode := original.Info.Mode(); mode != info.Mode() {
		if err := file.Chmod(mode); err != nil {
			return fmt.Errorf("cannot keep its permissions: %s", fserror.Cause(err).Error())
		}
	}
	names := sized(func(buffer []byte) (int, error) { return unix.Listxattr(original.Path, buffer) })
	for name := range strings.FieldsFuncSeq(string(names), func(r rune) bool { return r == 0 }) {
		value := sized(func(buffer []byte) (int, error) { return unix.Getxattr(original.Path, name, buffer) })
		_ = unix.Setxattr(file.Name(), name, value, 0) // Some belong to the system, which sets them itself.
	}
	return nil
}

// sized makes a system call that tells the size of its result when it is given no buffer.
func sized(call func([]byte) (int, error)) []byte {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil
	}
	buffer := make([]byte, size)
	if size, err = call(buffer); err != nil {
		return nil
	}
	return buffer[:size]
}
