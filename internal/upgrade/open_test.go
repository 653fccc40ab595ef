package upgrade_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// wheelOf returns an archive of the pinned tls SDK that is not compressed, with the entries that extra adds.
func wheelOf(t *testing.T, extra func(*zip.Writer)) []byte {
	t.Helper()
	var buffer bytes.Buffer
	w := zip.NewWriter(&buffer)
	site := testenv.SitePackages(t, "current")
	for _, pattern := range []string{"pulumi_tls/*.*", "pulumi_tls/config/*.*", "pulumi_tls-*/METADATA"} {
		paths, _ := filepath.Glob(filepath.Join(site, pattern))
		for _, path := range paths {
			data, err := os.ReadFile(path)
			must(t, err)
			entry, err := w.CreateHeader(&zip.FileHeader{Name: filepath.ToSlash(path[len(site)+1:])})
			must(t, err)
			_, err = entry.Write(data)
			must(t, err)
		}
	}
	extra(w)
	must(t, w.Close())
	return buffer.Bytes()
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

// compareWithFolder compares the pinned tls SDK with the release at path.
func compareWithFolder(t *testing.T, path string) (*upgrade.Diff, error) {
	t.Helper()
	folder, err := upgrade.Open(filepath.Join(testenv.SitePackages(t, "current"), "pulumi_tls"))
	must(t, err)
	other, err := upgrade.Open(path)
	if err != nil {
		return nil, err
	}
	d, err := upgrade.Compare(folder.Package, other.Package)
	if err != nil {
		return nil, err
	}
	return d, other.Close()
}

func TestWheelIsReadInPlace(t *testing.T) {
	path := saved(t, "tls.whl", wheelOf(t, func(*zip.Writer) {}))
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	d, err := compareWithFolder(t, path)
	must(t, err)
	if len(d.Changes()) > 0 || d.New.Version != d.Old.Version {
		t.Errorf("version %q:\n%s", d.New.Version, describe(d.Changes()))
	}
	beside, _ := os.ReadDir(filepath.Dir(path))
	if temporary, _ := os.ReadDir(scratch); len(beside)+len(temporary) != 1 {
		t.Errorf("files were written: %v %v", beside, temporary)
	}
}

func TestBadInput(t *testing.T) {
	whole := wheelOf(t, func(*zip.Writer) {})
	claiming := func(count int, size uint64) []byte {
		return wheelOf(t, func(w *zip.Writer) {
			for i := range count {
				_, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprintf("pulumi_tls/big%d.py", i), Method: zip.Deflate, UncompressedSize64: size})
				must(t, err)
			}
		})
	}
	var plain bytes.Buffer
	w := zip.NewWriter(&plain)
	_, err := w.Create("six/__init__.py")
	must(t, err)
	must(t, w.Close())

	for path, want := range map[string]string{
		saved(t, "six.whl", plain.Bytes()):        "no Pulumi SDK here",
		saved(t, "cut.whl", whole[:len(whole)/2]): "not a readable wheel",
		saved(t, "empty.whl", nil):                "not a readable wheel",
		saved(t, "flipped.whl", bytes.Replace(whole, []byte(`name="rsaBits"`), []byte(`name="rsaBitz"`), 1)): "damaged: pulumi_tls/private_key.py: zip: checksum error",
		saved(t, "big.whl", claiming(1, 1<<40)):                                 "big0.py would unpack to more than 128 MiB",
		saved(t, "many.whl", claiming(30, 100<<20)):                             "would unpack to more than 2 GiB",
		saved(t, "tls.tar.gz", whole):                                           "download the wheel",
		saved(t, "cut.json", []byte(`{"name": "tls", "resources": {`)):          "JSON",
		filepath.Join(t.TempDir(), "absent.whl"):                                "no such file",
		t.TempDir():                                                             "no Pulumi SDK here",
		filepath.Dir(saved(t, "pulumi-plugin.json", []byte(`{"name": "tls"}`))): "empty or cannot be read",
		filepath.Join(testenv.SitePackages(t, "current"), "pulumi_random"):      `is the provider "random": name two versions of one provider`,
	} {
		if _, err := compareWithFolder(t, path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}
