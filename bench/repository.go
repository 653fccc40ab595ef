//go:build linux

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// The large repository, and the folder of its sources.
const (
	repositoryName   = "mitodl/ol-infrastructure"
	repositoryCommit = "2bf5bca374614e9b61e3da0d058c36ac5c79d277"
	repositoryCode   = "src/ol_infrastructure/"
)

// repository returns a fresh copy of the large repository.
func (b *bench) repository() (dir string) {
	if b.checkout == "" {
		b.checkout = b.clone()
	}
	if head := b.run("git", "-C", b.checkout, "rev-parse", "HEAD"); head != repositoryCommit {
		b.Fatalf("%s is at %s, and the benchmarks need %s at %s", b.checkout, head, repositoryName, repositoryCommit)
	}
	dir = filepath.Join(b.scratch, "repository")
	b.must(os.RemoveAll(dir))
	b.run("cp", "-a", b.checkout+"/.", dir)
	syscall.Sync() // Otherwise the disk catches up while a tool is timed.
	return dir
}

// clone returns the checkout in the cache of scripts/env.sh. It appears whole or not at all.
func (b *bench) clone() string {
	userCache, _ := os.UserCacheDir()
	cache := cmp.Or(os.Getenv("INFRA_LSP_CACHE"), filepath.Join(userCache, "infra-lsp-dev"))
	dir := filepath.Join(cache, "repositories", repositoryCommit)
	if _, err := os.Stat(dir); err != nil {
		partial := dir + ".partial"
		b.must(os.RemoveAll(partial))
		b.run("git", "init", "--quiet", partial)
		b.run("git", "-C", partial, "fetch", "--quiet", "--depth=1", "https://github.com/"+repositoryName, repositoryCommit)
		b.run("git", "-C", partial, "checkout", "--quiet", "FETCH_HEAD")
		b.must(os.Rename(partial, dir))
	}
	return dir
}

// run runs a command that sets something up, and returns its output.
func (b *bench) run(argv ...string) string {
	out, err := exec.Command(argv[0], argv[1:]...).CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", strings.Join(argv, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// checkRepository measures the checking of the large repository against ty.
func (b *bench) checkRepository() {
	const incomplete = 2 // infra-lsp's exit code where an SDK is missing
	dir, env := b.repository(), testenv.Venv(b, "current")
	b.write(dir, tree{repositoryCode + "misspelled.py": "import pulumi_aws as aws\naws.s3.Bucket(\"b\", force_destroi=True)\n"})
	all := b.race(effort{3, 7, 10 * time.Second},
		contender{product, func(int) (usage, error) {
			o, err := b.execute(dir, env, b.binary, "check")
			if o.code == incomplete {
				err = nil
			}
			return reportsMisspelled(o, err)
		}},
		contender{"ty", func(int) (usage, error) { return reportsMisspelled(b.execute(dir, env, b.tyCheck(env)...)) }})
	b.section("check in a large repository", `Each tool checks all of the large repository, and must report a misspelled keyword in one added file.`,
		costColumns("Files")...).addCosts(comparison{repositoryName, all})
}
