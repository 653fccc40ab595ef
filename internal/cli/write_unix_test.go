//go:build linux || darwin

package cli

import (
	"os"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestWriteKeepsLinksOwnerAndAttributes(t *testing.T) {
	b := newBench(t)
	elsewhere := t.TempDir() + "/target.py"
	b.must(os.Rename(b.path("a.py"), elsewhere))
	b.must(os.Symlink(elsewhere, b.path("a.py")))
	// Only root can give a file away; anyone else can at most change its group.
	uid, gid := os.Getuid(), os.Getgid()
	if groups, _ := os.Getgroups(); uid == 0 {
		uid, gid = 1234, 5678
	} else if len(groups) > 0 {
		gid = groups[len(groups)-1]
	}
	b.must(os.Chown(b.path("b.py"), uid, gid))
	hasAttributes := unix.Setxattr(b.path("c.py"), "user.note", []byte("kept"), 0) == nil

	b.write(b.prepare(b.changes()))
	b.expect(map[string]string{"a.py": after, "b.py": after, "c.py": after, "alone.py": after})
	if target, err := os.Readlink(b.path("a.py")); target != elsewhere {
		t.Errorf("a.py is no longer a link: %v", err)
	}
	var stat syscall.Stat_t
	if b.must(syscall.Stat(b.path("b.py"), &stat)); int(stat.Uid) != uid || int(stat.Gid) != gid {
		t.Errorf("b.py belongs to %d:%d, want %d:%d", stat.Uid, stat.Gid, uid, gid)
	}
	if _, err := unix.Getxattr(b.path("c.py"), "user.note", nil); hasAttributes && err != nil {
		t.Errorf("c.py lost its attribute: %v", err)
	}
}

func TestHardLinkIsRefused(t *testing.T) {
	b := newBench(t)
	b.must(os.Link(b.path("a.py"), t.TempDir()+"/twin"))
	b.write(b.prepare(b.changes()))
	b.expect(groupUntouched(), "a.py: not changed: it has other hard links")
}
