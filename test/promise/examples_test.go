package promise

import (
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

var allExamples = flag.Bool("all-examples", false, "run every example that fix changes, not only those of the sampled modules")

// examples returns the valid example programs of pulumi-gcp in env.
func examples(t *testing.T, env string) files {
	t.Helper()
	f := readFiles(t, testenv.Examples(t, env))
	maps.DeleteFunc(f, func(name, _ string) bool { return strings.HasPrefix(name, "invalid/") })
	return f
}

// withOtherProviders returns the examples beside an empty module for each provider that a few of
// them import and env lacks, since fix fails on an SDK that is missing.
func withOtherProviders(t *testing.T, env string, examples files) files {
	t.Helper()
	f := maps.Clone(examples)
	for _, name := range []string{"pulumi_http", "pulumi_kubernetes", "pulumi_random", "pulumi_std", "pulumi_tls", "pulumiverse_time"} {
		if _, err := os.Stat(filepath.Join(testenv.SitePackages(t, env), name)); err != nil {
			f[name+".py"] = ""
		}
	}
	return f
}

// pulumi-gcp 7.30.0 migrated the examples of 7.29.0 to dicts, which makes it an answer key.
func TestAnswerKey(t *testing.T) {
	t.Parallel()
	const keySize, wantExact = 1429, 1400
	before, key := examples(t, "gcp-7.29.0"), examples(t, "gcp-7.30.0")
	m := migrate(t, "gcp-7.29.0", withOtherProviders(t, "gcp-7.29.0", before))
	leftAlone := map[string]string{}
	for _, s := range m.Skipped {
		leftAlone[s.Path] = s.Reason
	}
	inKey, exact := 0, 0
	for _, name := range before.names() {
		switch {
		case countCalls(before[name]) == 0:
			if m.files[name] != before[name] {
				t.Errorf("%s has no Args call, but was changed", name)
			}
		case countCalls(key[name]) > 0 || !sameButForSyntax(before[name], key[name]):
			// Upstream edited or dropped this example, or did not finish it.
		case m.files[name] == key[name]:
			inKey++
			exact++
		case leftAlone[name] != "" && sameButForSyntax(m.files[name], key[name]):
			inKey++
			t.Logf("%s: a call is left alone as %s", name, leftAlone[name])
		default:
			inKey++
			t.Errorf("not the answer, and no call was left alone:\n%s", files{name: key[name]}.diff(files{name: m.files[name]}))
		}
	}
	t.Logf("%d of %d files match byte for byte", exact, inKey)
	if inKey != keySize || exact < wantExact {
		t.Errorf("%d of %d files match, want at least %d of %d", exact, inKey, wantExact, keySize)
	}
}

var (
	argsOpening = regexp.MustCompile(`[\w.]+Args\(`)
	syntax      = strings.NewReplacer("(", "", ")", "", "{", "", "}", "", `": `, "", "=", "", `"`, "", "_", "")
)

// sameButForSyntax reports whether two programs differ in no more than Args calls against dicts.
func sameButForSyntax(a, b string) bool {
	return strings.EqualFold(syntax.Replace(argsOpening.ReplaceAllString(a, "")), syntax.Replace(argsOpening.ReplaceAllString(b, "")))
}

// Importing a module of the SDK takes longer than running its examples, so the sample is whole modules.
var sampledModules = regexp.MustCompile(`^(bigquery|certificateauthority|cloudbuild|cloudrunv2|container|dataloss|dataproc|dns|healthcare|networkservices|monitoring|organizations|pubsub|sql|storage)\.`)

func TestExamplesDeployTheSame(t *testing.T) {
	t.Parallel()
	const wantFinished = 250
	before := examples(t, "gcp-7.29.0")
	maps.DeleteFunc(before, func(name, text string) bool {
		return countCalls(text) == 0 || !*allExamples && !sampledModules.MatchString(name)
	})
	after := map[string]files{}
	for _, style := range styles {
		after[style] = migrate(t, "mid-2024", withOtherProviders(t, "mid-2024", before), "--keys", style).files
	}
	monitor := newMonitor(t, "mid-2024")
	finished := 0
	for names := range slices.Chunk(before.names(), batchSize) {
		record := func(from files) []recording {
			var programs []files
			for _, name := range names {
				programs = append(programs, files{entry: from[name]})
			}
			return monitor.recordAll(t, programs, true)
		}
		want := record(before)
		for _, style := range styles {
			for i, got := range record(after[style]) {
				name := names[i]
				if style == "camel" && want[i].Exception == "" && after[style][name] != before[name] {
					finished++
				}
				if diff := want[i].diff(got); diff != "" {
					t.Errorf("--keys %s changed what %s deploys:\n%s\n%s", style, name, diff, after[style][name])
				}
			}
		}
	}
	t.Logf("ran %d examples, of which %d were changed and reach their end", len(before), finished)
	if finished < wantFinished {
		t.Errorf("only %d changed examples reach their end, want %d", finished, wantFinished)
	}
}

func TestRekeyRoundTrip(t *testing.T) {
	t.Parallel()
	const wantRespelled = 800 // of the 821 with a camelCase key, some of them in maps
	published := withOtherProviders(t, "gcp-7.30.0", examples(t, "gcp-7.30.0"))
	snake := migrate(t, "gcp-7.30.0", published, "--rekey", "--keys", "snake").files
	camel := migrate(t, "gcp-7.30.0", snake, "--rekey", "--keys", "camel").files
	if diff := published.diff(camel); diff != "" {
		t.Errorf("camelCase to snake_case and back changed the examples:\n%s", diff)
	}
	respelled := 0
	for name, text := range published {
		if snake[name] != text {
			respelled++
		}
	}
	t.Logf("%d of %d examples were respelled", respelled, len(published))
	if respelled < wantRespelled {
		t.Errorf("only %d examples were respelled, want %d", respelled, wantRespelled)
	}
	checkMapKeys(t, published, snake)
}

// checkMapKeys has the SDK itself say which dicts are maps. The round trip alone would miss a map
// key that is respelled and then respelled back.
func checkMapKeys(t *testing.T, before, after files) {
	t.Helper()
	const wantKeys = 50
	script := filepath.Join(testenv.Root(), "test", "promise", "map_keys.py")
	keys := func(f files) string {
		cmd := exec.Command(testenv.Bin(t, "gcp-7.30.0", "python"), script, filepath.Join(testenv.SitePackages(t, "gcp-7.30.0"), "pulumi_gcp"), f.write(t))
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		must(t, err)
		return string(out)
	}
	want := keys(before)
	if diff := (files{"map keys": want}).diff(files{"map keys": keys(after)}); diff != "" {
		t.Errorf("--rekey changed the keys of maps:\n%s", diff)
	}
	if n := len(nameLikeKey.FindAllString(want, -1)); n < wantKeys {
		t.Errorf("only %d map keys in the examples could be mistaken for names with two spellings, want %d", n, wantKeys)
	}
}

var nameLikeKey = regexp.MustCompile(`(?m)'[a-z]+[A-Z_]\w*'$`)
