package rules_test

import (
	"slices"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

func TestEachRule(t *testing.T) {
	for want, keywords := range map[string]dict{
		`unknown-key: vents has no key "airFlw". Did you mean "airFlow"?`:                                           {"vents", list{dict{"airFlw", 1}}},
		`unknown-key: vents has no key "wood". It belongs one level up.`:                                            {"vents", list{dict{"wood", 1}}},
		`unknown-key: cover has no key "strawCount".`:                                                               {"cover", dict{"kind", "tile", "strawCount", 1}},
		`unknown-argument: Shed takes no argument "dor". Did you mean "door"?`:                                      {"dor", nil},
		`output-only: "address" is an output of Shed: it can be read, but not set.`:                                 {"address", "x"},
		`missing-required: door requires "lockCode".`:                                                               {"door", dict{"width", 1}},
		`missing-required: DoorArgs requires "lock_code".`:                                                          {"door", args{door, nil}},
		`wrong-shape: "vents" takes a list (list[VentArgs]), not an object.`:                                        {"vents", dict{"airFlow", 1}},
		`wrong-shape: An element of "tags" takes a single value (str), not a list.`:                                 {"tags", dict{"a", list{"b"}}},
		`duplicate-key: "lockCode" and "lock_code" are one property, and only the last counts.`:                     {"door", dict{"lockCode", "1", "lock_code", "2"}},
		`invalid-value: "oak" is not a value of "wood". It takes "birch" or "cedar".`:                               {"wood", choice{"birch", "oak"}},
		`untranslated-key: "tile_count" may be sent as it is written in a union. The provider expects "tileCount".`: {"cover", dict{"tile_count", 1}},
		`deprecated: "paint" is deprecated: It peels.`:                                                              {"paint", "red"},
	} {
		t.Run(want, func(t *testing.T) { expect(t, []string{want}, program(new(writer).shed(keywords...))) })
	}
}

func TestAFixIsData(t *testing.T) {
	r := new(writer).shed("dor", nil)
	found := expect(t, []string{`unknown-argument: Shed takes no argument "dor". Did you mean "door"?`}, program(r))
	if got, want := found[0].Fixes[0].Changes, (rules.RenameKey{Field: r.Inputs.Fields[0], To: "door"}); len(got) != 1 || got[0] != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestASharedMistakeIsReportedOnceWithItsUses(t *testing.T) {
	w := new(writer)
	shared := w.variable(dict{"lockCod", "1"})
	a, b := w.shed("door", shared), w.shed("door", shared)
	found := expect(t, []string{`unknown-key: door has no key "lockCod". Did you mean "lockCode"?`}, program(a), program(b))
	if f := found[0]; f.At != shared.Fields[0].KeyAt || len(f.Related) != 2 || f.Related[0].At != a.At || f.Related[1].At != b.At {
		t.Errorf("got %+v", f)
	}
}

func TestOneOfSeveralValues(t *testing.T) {
	w := new(writer)
	table := w.variable(choice{dict{"lockCode", "1"}, dict{"owner", "me"}, dict{}, dict{"width", &model.Value{}, "airFlow", "1"}})
	asDoor := program(w.shed("door", table))
	expect(t, []string{`unknown-key: door has no key "airFlow".`, `missing-required: door requires "lockCode".`}, asDoor)
	// It is meant for the place that it fits, in whichever program.
	expect(t, nil, asDoor, program(w.shed("tags", table.Items[3])))
}

func TestAStrictSiteCountsOnlyItsOwnText(t *testing.T) {
	for _, site := range []model.Site{{Merged: true}, {Unreached: true}} {
		w := new(writer)
		r := w.shed("door", w.variable(dict{"lockCod", "1"}), "paint", "red")
		r.Merged, r.Unreached = site.Merged, site.Unreached
		expect(t, []string{`deprecated: "paint" is deprecated: It peels.`}, program(r))
	}
}

func TestWhatMayBeFilledInIsNotMissing(t *testing.T) {
	for name, change := range map[string]func(*model.Resource){
		"open":            func(r *model.Resource) { r.Inputs.Fields[0].Value.Open = true },
		"transformed":     func(r *model.Resource) { r.Transformed = true },
		"unknown options": func(r *model.Resource) { r.Options = &model.Value{} },
		"read by id":      func(r *model.Resource) { r.Options = new(writer).options("id", "a") },
	} {
		t.Run(name, func(t *testing.T) {
			r := new(writer).shed("door", dict{"width", 1})
			change(r)
			expect(t, nil, program(r))
		})
	}
}

func TestAnEscapedDictIsQuiet(t *testing.T) {
	w := new(writer)
	escaped := w.variable(dict{"lockCod", &model.Value{}})
	escaped.Open, escaped.Fields[0].Certain = true, false
	expect(t, nil, program(w.shed("door", escaped)))
}

func TestAFragmentStandsInForAMissingCall(t *testing.T) {
	w := new(writer)
	declared := w.variable(dict{"width", 1})
	p := &model.Program{Fragments: []*model.Fragment{{Type: catalog.TypeOf(door), Value: declared}}}
	expect(t, []string{`missing-required: DoorArgs requires "lockCode".`}, p)
	p.Resources = append(p.Resources, w.shed("door", declared))
	p.Resources[0].Transformed = true
	expect(t, nil, p)
}

func TestAPathNeedSuitOneResource(t *testing.T) {
	w := new(writer)
	r := w.shed()
	r.Options = w.options("ignore_changes", list{"door.lock_code"})
	expect(t, []string{`unknown-path: "door.lock_code" matches nothing in Shed, so ignore_changes does nothing for it. Did you mean "door.lockCode"?`}, program(r))
	expect(t, nil, program(r), program(&model.Resource{Component: true, Escaped: true, Options: r.Options}))
}

func TestFind(t *testing.T) {
	r := new(writer).shed("vents", list{dict{"airFlow", 1}, args{vent, dict{"air_flow", choice{2, 3}}}})
	var got []string
	for _, s := range rules.Descend(program(r), options).Find(shed.Token, "vents.air_flow") {
		got = append(got, s.Entry.Path()+"="+s.Value.Text)
	}
	if want := []string{"vents.air_flow=1", "vents.air_flow=2", "vents.air_flow=3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSharedValuesAreEnteredOnce(t *testing.T) {
	w := new(writer)
	v := w.variable(dict{})
	for range 60 { // 2^60 paths lead to the innermost
		v = w.variable(dict{"left", v, "right", v})
	}
	if n := len(rules.Descend(program(w.shed("anything", v)), options).Slots); n != 121 {
		t.Errorf("got %d slots, want 121", n)
	}
}
