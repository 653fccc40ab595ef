package stack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// A gap is a key that some stacks do not set, for one reason to want it.
type gap struct {
	key Key
	// read is nil if it is Pulumi.yaml that wants the key.
	read *Read
	// fails says that the stacks cannot be deployed. Else they get a default, and there is a stray.
	fails  bool
	stacks []*Config
	// stray is a key that nothing reads, and that looks as if it were meant for this one. It may be nil.
	stray *Setting
}

// checkMissing finds the keys that a stack lacks: those that it needs, and those that it has under another spelling.
func (c *checker) checkMissing() {
	keys := slices.Clone(c.keys)
	for _, s := range c.Manifest.Settings {
		if c.isLeftToStacks(s.Key) && c.reads[s.Key] == nil {
			keys = append(keys, s.Key)
		}
	}
	for _, k := range keys {
		var gaps []*gap
		for _, stack := range c.Stacks {
			g := c.gapIn(stack, k)
			switch {
			case g == nil:
			case g.stray != nil && c.isSetAnywhere(k):
				c.reportStray(g)
			default:
				if i := slices.IndexFunc(gaps, func(other *gap) bool { return other.read == g.read && other.fails == g.fails }); i >= 0 {
					gaps[i].stacks, gaps[i].stray = append(gaps[i].stacks, stack), cmp.Or(gaps[i].stray, g.stray)
				} else {
					gaps = append(gaps, g)
				}
			}
		}
		for _, g := range gaps {
			c.reportGap(g)
		}
		if len(c.Stacks) == 0 && !c.isSetAnywhere(k) {
			c.checkAgainstManifest(k)
		}
	}
}

// isLeftToStacks reports whether Pulumi.yaml declares k without a default, so that Pulumi deploys no stack that lacks it.
func (c *checker) isLeftToStacks(k Key) bool {
	s := c.Manifest.byKey[k]
	return s != nil && s.Value == nil && k.Namespace == c.Name
}

func (c *checker) gapIn(stack *Config, k Key) *gap {
	if stack.byKey[k] != nil || stack.isOpen() {
		return nil
	}
	g := &gap{key: k, stacks: []*Config{stack}, fails: c.isLeftToStacks(k), stray: c.strayIn(stack, k)}
	if !g.fails {
		reads := c.reads[k]
		i := slices.IndexFunc(reads, func(r Read) bool { return r.raises() && c.settingIn(stack, k) == nil && c.reaches(stack, r) })
		g.read, g.fails = &reads[max(i, 0)], i >= 0
	}
	if g.stray == nil && !c.isSetAnywhere(k) {
		g.stray = c.strayIn(c.Manifest, k)
	}
	if !g.fails && g.stray == nil || c.isScripted(k) || c.isReplaced(stack) {
		return nil
	}
	return g
}

// checkAgainstManifest finds a near miss of a key that Pulumi.yaml declares, in a project whose stacks are unknown.
func (c *checker) checkAgainstManifest(k Key) {
	if stray := c.strayIn(c.Manifest, k); stray != nil && stray.Name != k.Name && !c.isScripted(k) {
		c.reportGap(&gap{key: k, read: &c.reads[k][0], stray: stray})
	}
}

func (c *checker) strayIn(file *Config, k Key) *Setting {
	for _, s := range file.Settings {
		// Two namespaces of the program may well have a key of one name, of which one is out of use.
		isMisplaced := s.Name == k.Name && s.Namespace != k.Namespace &&
			(s.Namespace == c.Name || k.Namespace == c.Name || isTypo(s.Namespace, k.Namespace))
		if (isMisplaced || s.Namespace == k.Namespace && isTypo(s.Name, k.Name)) && c.isUnread(s.Key) {
			return s
		}
	}
	return nil
}

// isTypo reports whether two names are so alike that they are hardly meant to differ. That rules out minSize and
// maxSize, and subnet1 and subnet2.
func isTypo(a, b string) bool {
	const shortest, long = 4, 16 // the lengths from which one slip, and two, are recognised
	digitsOf := func(name string) string {
		return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	}
	length := max(len(a), len(b))
	if a == b || length > 256 {
		return false
	}
	a, b = suggest.Fold(a), suggest.Fold(b)
	if gain := utf8.RuneCountInString(a) - utf8.RuneCountInString(b); max(gain, -gain) > 2 || digitsOf(a) != digitsOf(b) {
		return false
	}
	// Two letters can be a word, as in dbInstanceType beside instanceType, or minInstanceCount beside maxInstanceCount.
	mayBeWord := len(a) == len(b) || strings.Contains(a, b) || strings.Contains(b, a)
	distance := suggest.Distance(a, b)
	return distance == 0 || distance == 1 && length >= shortest || distance == 2 && length >= long && !mayBeWord
}

func (g *gap) rule() (string, finding.Severity) {
	switch {
	case g.fails:
		return rules.MissingConfig, finding.Error
	case g.stray.Name == g.key.Name:
		return rules.WrongNamespace, finding.Warning
	}
	return rules.MisspelledConfig, finding.Warning
}

// reportStray blames a stack's file, since another file spells the key as the program does.
func (c *checker) reportStray(g *gap) {
	c.explained[g.stray.Key] = true
	rule, severity := g.rule()
	format := "Nothing reads %q, and %s does not set %q."
	if g.fails {
		format = "Nothing reads %q, and %s lacks the required key %q."
	}
	f := c.report(g.stray.At, rule, severity, format, g.stray.written, stackList(g.stacks), g.key)
	if g.read != nil {
		f.Relate(g.read.KeyAt, fmt.Sprintf("%q is read here.", g.key))
	} else {
		f.Relate(c.Manifest.byKey[g.key].At, fmt.Sprintf("%q is declared here.", g.key))
	}
	if meant := g.key.String(); g.stray.verbatim && isPlain(g.key.Namespace+g.key.Name) {
		if !strings.Contains(g.stray.written, ":") && g.key.Namespace == c.Name && isText(g.key.Name) {
			meant = g.key.Name
		}
		f.Offer(fmt.Sprintf("Change to %q", meant), rules.ReplaceString{At: g.stray.At, Text: meant})
	}
}

func (c *checker) reportGap(g *gap) {
	rule, severity := g.rule()
	var f *Finding
	switch {
	case g.read == nil:
		f = c.report(c.Manifest.byKey[g.key].At, rule, severity, "%q has no default, and is not set in %s.", g.key, stackList(g.stacks))
	case g.fails:
		f = c.report(g.read.KeyAt, rule, severity, "The required key %q is not set in %s.", g.key, c.stacksAt(g.read.KeyAt, g.stacks))
	default:
		f = c.report(g.read.KeyAt, rule, severity, "%q is set nowhere, and nothing reads %q.", g.key, g.stray.Key)
	}
	if f.stacks = g.stacks; g.read != nil {
		f.relateRead(*g.read)
		c.suggest(f, g)
	}
	for _, stack := range g.stacks {
		if g.fails {
			f.Relate(stack.location(), fmt.Sprintf("It is missing from %s.", stack.owner()))
		}
	}
}

// suggest adds the key that the read may have been meant for.
func (c *checker) suggest(f *Finding, g *gap) {
	near, r := cmp.Or(g.stray, c.nearest(g)), g.read
	if near == nil {
		return
	}
	c.explained[near.Key] = true
	f.Relate(near.At, fmt.Sprintf("%q is set here.", near.Key))
	if near.Namespace == g.key.Namespace {
		if f.Message += fmt.Sprintf(" Did you mean %q?", near.Name); !r.Qualified && r.KeyAt != r.At {
			f.Offer(fmt.Sprintf("Change to %q", near.Name), rules.ReplaceString{At: r.KeyAt, Text: near.Name})
		}
		return
	}
	f.Message += fmt.Sprintf(" Did you mean the namespace %q?", near.Namespace)
	// A namespace in which nothing at all is set is one mistake, however many keys are read from it.
	if at := r.namespace.At; at.Path != "" && c.isReplaceable(r.namespace.At, g.key.Namespace, near.Namespace) {
		f.Relate(f.At, "It is read here.")
		f.At = at
		f.Offer(fmt.Sprintf("Change to %q", near.Namespace), rules.ReplaceString{At: at, Text: near.Namespace})
	}
}

// isReplaceable reports whether no key of the namespace that is written at a place is set, and all that are
// required from there are set in another.
func (c *checker) isReplaceable(at model.Location, namespace, other string) bool {
	for _, file := range c.deployed() {
		if slices.ContainsFunc(file.Settings, func(s *Setting) bool { return s.Namespace == namespace }) {
			return false
		}
	}
	return !slices.ContainsFunc(c.Reads(), func(r Read) bool {
		return r.namespace.At == at && r.raises() && !c.isSetAnywhere(Key{other, r.Key.Name})
	})
}

// nearest is looser than strayIn, since it only words a finding that stands anyway.
func (c *checker) nearest(g *gap) *Setting {
	if len(g.stacks) == 0 || c.isSetAnywhere(g.key) {
		return nil
	}
	var names []string
	var elsewhere *Setting
	for _, s := range slices.Concat(g.stacks[0].Settings, c.Manifest.Settings) {
		if s.Namespace == g.key.Namespace && (c.reads[s.Key] == nil || isTypo(s.Name, g.key.Name)) {
			names = append(names, s.Name)
		} else if s.Name == g.key.Name && elsewhere == nil {
			elsewhere = s
		}
	}
	if name, ok := suggest.Best(g.key.Name, names); ok && elsewhere == nil {
		return cmp.Or(g.stacks[0].byKey[Key{g.key.Namespace, name}], c.Manifest.byKey[Key{g.key.Namespace, name}])
	}
	return elsewhere
}
