package eval_test

import (
	"slices"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
)

func TestDeploy(t *testing.T) {
	text := func(kind model.Kind, s string) *model.Value { return &model.Value{Kind: kind, Known: true, Text: s} }
	deployment := model.Deployment{Project: "shop", Stack: "eu.west.Prod", Complete: true, Config: map[string]*model.Value{
		"shop:size": text(model.Number, "2"), "shop:on": text(model.Bool, "true"), "cloud:region": text(model.String, "eu"), "shop:token": {Secret: true},
		"shop:zones": {Kind: model.List, Items: []*model.Value{text(model.String, "a"), text(model.String, "b")}},
	}}
	for code, want := range map[string][]string{
		`C(f"{pulumi.get_project()}-{stack}")`:                                     {"shop-eu.west.Prod"},
		`for part in stack.rsplit(".", 1) + stack.split(".", maxsplit=1): C(part)`: {"eu.west", "Prod", "eu", "west.Prod"},
		`for part in stack.rpartition("-") + stack.partition("."): C(part)`:        {"", "", "eu.west.Prod", "eu", ".", "west.Prod"},
		`C(stack.removeprefix("eu.").rstrip("do"))`:                                {"west.Pr"},
		`for i in range(config.require_int("size")): C(f"n{i}")`:                   {"n0", "n1"},
		`for zone in config.get_object("zones") or []: C(zone)`:                    {"a", "b"},
		`C("on" if config.get_bool("on") else "off")`:                              {"on"},
		`C(config.get("unset") or config.get("unset", "default"))`:                 {"default"},
		`C(pulumi.Config("cloud").require("region"))`:                              {"eu"},
		`C(config.get("token", "default"))`:                                        {"{config:token}"},
		`C(config.require("unset"))`:                                               {"{config:unset}"},
		"if not config.get('unset'): raise ValueError\nC('a')":                     nil,
	} {
		program, source := evaltest.Single(sdk.Open(nil), "import pulumi\nconfig, stack = pulumi.Config(), pulumi.get_stack()\n"+
			"def C(name): pulumi.ComponentResource('t', name)\n"+code+"\n")
		outcome := program.Deploy(source, deployment)
		var got []string
		for _, r := range outcome.Resources {
			if !r.Unreached {
				got = append(got, r.Name.Pattern())
			}
		}
		if !slices.Equal(got, want) || outcome.Raises != (want == nil) {
			t.Errorf("%s: got %q, raising %v; want %q", code, got, outcome.Raises, want)
		}
	}
}
