package constraints

import (
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

const (
	inputName = "(?:`[\\w.]+`|'\\w+'|\\[\\w+\\]|\\w+)"
	names     = "(" + inputName + "(?:(?:,? (?:and|or|and/or) |, )" + inputName + ")*)"
	noun      = "(?: (?:argument|attribute|field|parameter|propert(?:y|ie)|(?:configuration )?block)s?)?"
	given     = "(?:set|specified|provided|configured|defined|used|supplied|present|given)"
	self      = "(?:(?:it|this(?: \\w+)?) )?"
	lead      = "(?i)^(?:(?:please )?note that |this field is part of a union field `\\w+`: )?"
)

// relation is what a sentence says about the names in it.
type relation uint8

const (
	excludes relation = 1 << iota // the documented property excludes each
	atMostOne
	atLeastOne
	needs
	neededBy
)

var relationForms = []struct {
	says relation
	cue  string // a word that the sentence has, which spares most of them the match
	form func() *regexp.Regexp
}{
	{excludes, "onflicts", pattern(lead + self + "conflicts with (?:the )?" + names + noun + "$")},
	{excludes, "exclusive", pattern(lead + self + "(?:is )?mutually exclusive (?:with|to) (?:the )?" + names + noun + "$")},
	{excludes, "not be", pattern(lead + self + "(?:can ?not|must not|may not) be (?:" + given + "|combined) (?:together |in conjunction |at the same time |along )?(?:with|as) (?:the )?" + names + noun + "$")},
	{excludes, "not be", pattern(lead + self + "(?:can ?not|must not) be " + given + " (?:if|when) " + names + " is " + given + "$")},
	{atMostOne, "exclusive", pattern(lead + "(?:the )?" + names + noun + " are mutually exclusive$")},
	{atMostOne, "one of", pattern(lead + "(?:only|at most) one of (?:the )?" + names + noun + " (?:can|may|must|should) be " + given + "(?: at a time)?$")},
	{atMostOne | atLeastOne, "one of", pattern(lead + "(?:exactly|one and only) one of (?:the )?" + names + noun + " (?:must be " + given + "|is required)$")},
	{atMostOne | atLeastOne, "ou must", pattern(lead + "you must (?:specify|provide|set) exactly one (?:of|setting: either) " + names + "$")},
	{atMostOne | atLeastOne, "not both", pattern(lead + "you must (?:specify|provide|set) either " + names + ",? but not both$")},
	{atMostOne | atLeastOne, "not both", pattern(lead + "either " + names + " (?:must be " + given + "|is required),? but not both$")},
	{atLeastOne, " or ", pattern(lead + "(?:one of either|one of|either) (?:the )?" + names + noun + " (?:must be " + given + "|is required)$")},
	{atLeastOne, "least one", pattern(lead + "at least one of (?:the )?" + names + noun + " (?:(?:must|needs? to) be " + given + "|is required)$")},
	{atLeastOne, "ou must", pattern(lead + "you must (?:specify|provide|set) (?:either|(?:at least )?one of) " + names + "$")},
	{needs, "equires", pattern(lead + "(?:if set, )?requires " + names + " to (?:also )?be " + given + "$")},
	{needs, "ust be", pattern(lead + self + "must be " + given + " (?:together |along |in conjunction )?with " + names + "$")},
	{needs, "must also", pattern(lead + "if " + self + "(?:is )?" + given + ", " + names + " must also be " + given + "$")},
	{neededBy, "equired", pattern(lead + self + "(?:is )?required (?:if|when) (" + inputName + ") is " + given + "$")},
}

// relations gathers what the documentation of one object says about its properties together.
type relations struct {
	object *catalog.Object
	docs   []string
	groups []group
	needs  []Need
}

// group is a Group by the indexes of its properties.
type group struct {
	says    relation
	members []int
}

func readRelations(o *catalog.Object, docs []string) ([]Group, []Need) {
	r := relations{object: o, docs: docs}
	for i, doc := range docs {
		r.read(i, doc)
	}
	if o.Role == catalog.Input {
		r.read(-1, o.Doc.Text())
	}
	return r.finish(), r.needs
}

// read takes in the documentation of the property with index own, or of the object if that is -1.
func (r *relations) read(own int, doc string) {
	if !mentions(doc, "onflicts", "exclusive", "not be", "ne of", "ither", "equire", "ust be", "must also") {
		return
	}
	for _, sentence := range sentences(doc) {
		for _, f := range relationForms {
			if !strings.Contains(sentence, f.cue) {
				continue
			}
			if m := f.form().FindStringSubmatch(sentence); m != nil {
				r.add(f.says, own, m[1])
				break
			}
		}
	}
}

func (r *relations) add(says relation, own int, list string) {
	members, complete := r.resolve(list, own)
	others := slices.DeleteFunc(slices.Clone(members), func(i int) bool { return i == own })
	switch {
	case says&(atMostOne|atLeastOne) != 0:
		// Without the property itself, the sentence may be about the keys of its value.
		if own >= 0 && len(others) == len(members) && r.hasKey(own, members) {
			return
		}
		if !complete {
			says &^= atLeastOne
		}
		r.groups = append(r.groups, group{says, members})
	case own < 0:
	case says == excludes:
		for _, other := range others {
			r.groups = append(r.groups, group{atMostOne, []int{own, other}})
		}
	case says == neededBy && len(others) == 1:
		r.need(others[0], own)
	case says == needs && complete && !strings.Contains(list, "or "):
		for _, other := range others {
			r.need(own, other)
		}
	}
}

func (r *relations) need(i, needed int) {
	need := Need{r.object.Properties[i].Name, r.object.Properties[needed].Name}
	if !r.isImplied(needed) && !r.object.Properties[i].Required && !slices.Contains(r.needs, need) {
		r.needs = append(r.needs, need)
	}
}

// isImplied reports whether a property has, or may have, a value where a program gives none.
func (r *relations) isImplied(i int) bool {
	p := r.object.Properties[i]
	return p.Required || p.Default != "" || p.EnvDefault ||
		mentions(strings.ToLower(r.docs[i]), "default", "neither", "omitted", "if not", "if no ", "if none", "if it is not", "unless", "provider", "generate")
}

func (r *relations) hasKey(i int, members []int) bool {
	return slices.ContainsFunc(catalog.ObjectsIn(r.object.Properties[i].Type), func(inner *catalog.Object) bool {
		return slices.ContainsFunc(members, func(m int) bool { return inner.ByName(r.object.Properties[m].Name) != nil })
	})
}

// resolve finds the properties in a list of names, and reports whether each name is one. A name may be
// Terraform's, which is singular where the property is a list.
func (r *relations) resolve(list string, own int) (members []int, complete bool) {
	complete = true
	for word := range strings.FieldsSeq(list) {
		if word == "and" || word == "or" || word == "and/or" {
			continue
		}
		name := suggest.Fold(strings.Trim(word, "`'[],"))
		i := slices.IndexFunc(r.object.Properties, func(p *catalog.Property) bool { return suggest.Fold(p.Wire) == name })
		if i < 0 {
			i = slices.IndexFunc(r.object.Properties, func(p *catalog.Property) bool {
				return p.Type.Kind == catalog.KindList && suggest.Fold(p.Wire) == name+"s"
			})
		}
		if name == "this" {
			i = own
		}
		if complete = complete && i >= 0; i >= 0 && !slices.Contains(members, i) {
			members = append(members, i)
		}
	}
	return members, complete
}

// finish drops the groups that the types or other sentences contradict, and those that another implies.
func (r *relations) finish() (groups []Group) {
	var kept []group
	for _, g := range r.groups {
		if g.says&atMostOne != 0 && !slices.ContainsFunc(g.members, func(i int) bool { return r.object.Properties[i].Required }) {
			kept = append(kept, group{atMostOne, g.members})
		}
		if members := r.alternatives(g.members); g.says&atLeastOne != 0 && !slices.ContainsFunc(members, r.isImplied) {
			kept = append(kept, group{atLeastOne, members})
		}
	}
	slices.SortStableFunc(kept, func(a, b group) int { return len(b.members) - len(a.members) })
	for _, g := range kept {
		next := Group{AtMostOne: g.says == atMostOne, AtLeastOne: g.says == atLeastOne}
		for _, i := range slices.Sorted(slices.Values(g.members)) {
			next.Names = append(next.Names, r.object.Properties[i].Name)
		}
		same := slices.IndexFunc(groups, func(other Group) bool { return slices.Equal(other.Names, next.Names) })
		switch {
		case len(next.Names) < 2:
		case same >= 0:
			groups[same].AtMostOne = groups[same].AtMostOne || next.AtMostOne
			groups[same].AtLeastOne = groups[same].AtLeastOne || next.AtLeastOne
		case next.AtLeastOne || !slices.ContainsFunc(groups, next.isExcludedBy):
			groups = append(groups, next)
		}
	}
	return groups
}

func (g Group) isExcludedBy(other Group) bool {
	return other.AtMostOne && !slices.ContainsFunc(g.Names, func(name string) bool { return !slices.Contains(other.Names, name) })
}

// alternatives adds to members the properties that may stand in for one of them. When a provider gains an
// alternative, the older sentences often go on without it.
func (r *relations) alternatives(members []int) []int {
	all := slices.Clone(members)
	for _, g := range r.groups {
		if slices.ContainsFunc(g.members, func(i int) bool { return slices.Contains(members, i) }) {
			all = append(all, g.members...)
		}
	}
	for i, p := range r.object.Properties {
		// password_wo beside password, and source_arns beside source_arn
		if slices.ContainsFunc(members, func(m int) bool { return strings.HasPrefix(p.Name, r.object.Properties[m].Name) }) {
			all = append(all, i)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
