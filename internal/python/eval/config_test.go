package eval_test

import (
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

const readEach = `
import json, sys, pulumi

def parses(getter, text):
    pulumi.runtime.set_config("a:b", text)
    try:
        getattr(pulumi.Config("a"), getter)("b")
    except pulumi.ConfigTypeError:
        return False
    return True

print(json.dumps([[parses(g, text) for g in ("get_bool", "get_int", "get_float", "get_object")] for text in sys.argv[1:]]))
`

func TestConfigParsesAsTheRuntimeDoes(t *testing.T) {
	texts := []string{
		"", " ", "true", "True", "TRUE", "false", "False", " true", "yes", "null", "0", "-1", "+1", "007", " 1\n", "1_000", "1__0", "_1", "١٢",
		"0x10", "1.", ".5", ".", "1.5", "1e3", "1E-3", "1e", "1_0.0_1", "inf", "-Infinity", "NaN", "nan", "1,5", "10Gi", "1 2",
		`"a"`, "a", "[1, 2]", "[1,]", `{"a": NaN}`, "{'a': 1}", "{a: 1}", `{"a": 1} x`,
	}
	output, err := exec.Command(testenv.Bin(t, "current", "python"), append([]string{"-c", readEach}, texts...)...).Output()
	var want [][]bool
	if err != nil || json.Unmarshal(output, &want) != nil || len(want) != len(texts) {
		t.Fatalf("got %s, %v", output, err)
	}
	for i, text := range texts {
		for n, typ := range []*catalog.Type{catalog.Bool, catalog.Int, catalog.Number, catalog.Any} {
			if got := eval.ConfigParses(typ, text); got != want[i][n] {
				t.Errorf("%q as %s: got %v", text, typ, got)
			}
		}
	}
}
