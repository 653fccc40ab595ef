package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// verdict is the outcome of a knowledge.Test.
type verdict int8

const (
	fails verdict = iota - 1
	mayPass
	passes
)

func verdictOf(passed bool) verdict {
	if passed {
		return passes
	}
	return fails
}

// holds reports whether the object at subject passes all the tests in every run.
func (k *knownResources) holds(subject pathEnd, tests knowledge.Tests) bool {
	for _, t := range tests {
		test, every := quantified(t, false)
		ends := k.tested(subject, t.Paths, test)
		passed := func(e pathEnd) bool { return judge(e, test) == passes }
		if !lists.All(ends, passed) && (every || !slices.ContainsFunc(ends, func(e pathEnd) bool { return e.sure && passed(e) })) {
			return false
		}
	}
	return true
}

// violation returns where the object at subject fails a demand. With onlySure, that is not one of several
// values, which might never meet what the constraint presumes.
func (k *knownResources) violation(subject pathEnd, t knowledge.PathTest, onlySure bool) (at pathEnd, found bool) {
	test, every := quantified(t, len(t.Paths) == 1 && !strings.Contains(t.Paths[0].String(), "*"))
	isDemand := test.Set || test.Written
	ends := slices.DeleteFunc(k.tested(subject, t.Paths, test), func(e pathEnd) bool {
		return e.presence == absent && (e.leftToSDK || e.early && !isDemand)
	})
	failed := func(e pathEnd) bool { return judge(e, test) == fails }
	if !every {
		if lists.All(ends, failed) {
			return ends[0], true
		}
		return at, false
	}
	if i := slices.IndexFunc(ends, func(e pathEnd) bool { return failed(e) && (e.sure || !onlySure && e.presence == present && !isDemand) }); i >= 0 {
		return ends[i], true
	}
	return at, false
}

// quantified returns the test of each value, and whether every value must pass it or only some.
func quantified(t knowledge.PathTest, usuallyEvery bool) (test *knowledge.Test, every bool) {
	switch {
	case t.Test.Some != nil:
		return t.Test.Some, false
	case t.Test.Every != nil:
		return t.Test.Every, true
	}
	return t.Test, usuallyEvery
}

// tested returns what a test is about: a list as a whole, or its items.
func (k *knownResources) tested(subject pathEnd, paths knowledge.Paths, test *knowledge.Test) []pathEnd {
	if test.Not != nil {
		return k.tested(subject, paths, test.Not)
	}
	if test.Set || test.Written || test.Items > 0 || test.Unset && test.Values == nil {
		return k.follow(subject, paths...)
	}
	return k.items(subject, paths...)
}

func judge(e pathEnd, test *knowledge.Test) verdict {
	switch {
	case e.presence == undecided:
		return mayPass
	case test.Not != nil:
		return -judge(e, test.Not)
	case test.Written:
		return verdictOf(e.presence == present)
	case test.Set:
		return isSet(e)
	case test.Unset && (test.Values == nil || isSet(e) == fails):
		return -isSet(e)
	case e.presence == absent && test.Values != nil:
		return fails
	case e.presence == absent:
		return mayPass
	case test.Items > 0:
		return hasItems(e.Value, test.Items)
	case !test.From.IsEmpty():
		if r, output := outputOf(e.Value); r != nil {
			return verdictOf(test.From.Has(knowledge.About(r.Type)) && (test.Output == "" || test.Output == output))
		}
		return mayPass
	}
	return judgeConstant(e.Value, test)
}

func isSet(e pathEnd) verdict {
	switch v := e.Value; {
	case e.presence == absent:
		return fails
	case v.Kind == model.Unknown && !v.Output:
		return mayPass
	case v.Kind == model.String && v.Known:
		return verdictOf(v.Text != "")
	case v.Kind == model.List:
		return hasItems(v, 1)
	case v.Kind == model.Object && e.object == nil && !slices.ContainsFunc(v.Fields, func(f *model.Field) bool { return f.Certain }):
		if v.Open || len(v.Fields) > 0 {
			return mayPass
		}
		return fails
	}
	return passes
}

func hasItems(v *model.Value, least int) verdict {
	certain := 0
	for _, item := range v.Items {
		if !item.Optional && kindOf(item) != model.List { // a list in a list has a finding of its own
			certain++
		}
	}
	if v.Kind != model.List || certain < least && (v.Open || certain < len(v.Items)) {
		return mayPass
	}
	return verdictOf(certain >= least)
}

func judgeConstant(v *model.Value, test *knowledge.Test) verdict {
	number, err := strconv.ParseFloat(v.Text, 64)
	switch {
	case v.Kind == model.Object && test.Values != nil:
		return fails
	case !v.Known:
		return mayPass
	case test.Values != nil:
		return verdictOf(slices.ContainsFunc(test.Values, func(allowed string) bool {
			return strings.EqualFold(allowed, v.Text) || err == nil && allowed == strconv.FormatFloat(number, 'f', -1, 64)
		}))
	case test.Matches != nil:
		return verdictOf(test.Matches.Finds(v.Text) && (v.Kind == model.String || !test.Quoted))
	case err != nil:
		return mayPass
	}
	return verdictOf((test.Min == nil || number >= *test.Min) && (test.Max == nil || number <= *test.Max))
}
