package rules

import (
	"net/netip"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// subnet is a valid block that a resource takes from a network.
type subnet struct {
	netip.Prefix
	at pathEnd
}

// invalidCIDRs finds a CIDR block that is malformed, lies outside its network, or overlaps another in it.
func invalidCIDRs(p *Pass) {
	k := p.known()
	taken := map[*model.Resource][]subnet{} // by network
	for _, r := range k.list {
		eachSubject(p, r, r.Ranges, func(p *Pass, subject pathEnd, entry *knowledge.Range) {
			network := k.networkOf(subject, entry)
			for _, e := range k.values(subject, entry.Block...) {
				block, ok := checkBlock(p, e, entry)
				if !ok || !checkWithin(p, subject, subnet{block, e}, entry) || network == nil || !e.sure {
					continue
				}
				for _, other := range taken[network] {
					if other.Overlaps(block) && r.isDeployedWith(k.byResource[other.at.Call.Resource]) {
						f := p.reportEnd(e, "%s overlaps %s in the same network.", block, other.Prefix)
						conclude(f, &entry.Entry).Relate(other.at.near, "The other block is here.")
						break
					}
				}
				taken[network] = append(taken[network], subnet{block, e})
			}
		})
	}
}

// networkOf returns the one resource in which the blocks of subject may not overlap others, or nil.
func (k *knownResources) networkOf(subject pathEnd, entry *knowledge.Range) *model.Resource {
	if entry.ApartIn == nil {
		return nil
	}
	if len(entry.ApartIn[0]) == 0 {
		return subject.Call.Resource
	}
	if e := k.one(subject, entry.ApartIn...); e.presence == present && identityOf(e.Value) != "" {
		return e.Value.Resource
	}
	return nil
}

// checkBlock returns the block at e, if that is known and valid.
func checkBlock(p *Pass, e pathEnd, entry *knowledge.Range) (block netip.Prefix, ok bool) {
	text, _ := e.Value.Constant()
	if text = strings.TrimSpace(text); text == "" || e.Value.Secret {
		return block, false
	}
	report := func(format string, args ...any) *Finding {
		if hasFittingVariant(e.Value, e.Cases(), func(v *model.Value) bool { return !v.Known }) {
			return &Finding{}
		}
		return conclude(p.reportEnd(e, format, args...), &entry.Entry)
	}
	block, err := netip.ParsePrefix(text)
	switch address, notAddress := netip.ParseAddr(text); {
	case notAddress == nil && entry.Address:
	case notAddress == nil:
		f := report("%q is an address, and %q wants a CIDR block.", text, e.key())
		if entry.ApartIn == nil && entry.Prefix[0] == 0 && !address.IsUnspecified() {
			offerText(f, e, netip.PrefixFrom(address, address.BitLen()).String())
		}
	case err != nil:
		report("%q is no CIDR block, which is an address, a slash and the length of its prefix.", text)
	case entry.Family != 0 && block.Addr().Is4() != (entry.Family == 4):
		report("%q takes only IPv%d.", e.key(), entry.Family)
	case entry.Prefix[0] != 0 && block.Addr().Is4() && (block.Bits() < entry.Prefix[0] || block.Bits() > entry.Prefix[1]):
		if entry.Prefix[0] == entry.Prefix[1] {
			report("The prefix of %q must be /%d.", e.key(), entry.Prefix[0])
		} else {
			report("The prefix of %q must be from /%d to /%d.", e.key(), entry.Prefix[0], entry.Prefix[1])
		}
	case entry.Exact && block.Masked() != block:
		f := report("%s has bits set after its prefix: that block starts at %s.", block, block.Masked().Addr())
		if entry.Doubtful {
			f.Severity, f.Message = finding.Information, strings.TrimSuffix(f.Message, deploymentFails)
		}
		// In a rule that lets addresses in, the whole block may be far more than was meant.
		if entry.ApartIn != nil || entry.Prefix[0] != 0 {
			offerText(f, e, block.Masked().String())
		}
	default:
		return block, true
	}
	return block, false
}

// checkWithin reports whether s may lie in its network.
func checkWithin(p *Pass, subject pathEnd, s subnet, entry *knowledge.Range) bool {
	var network []subnet
	for _, e := range p.known().items(subject, entry.Within...) {
		text, _ := e.Value.Constant()
		block, err := netip.ParsePrefix(text)
		if e.presence != present || e.Value.Secret || err != nil || block != block.Masked() || block.Contains(s.Addr()) && block.Bits() <= s.Bits() {
			return true
		}
		network = append(network, subnet{block, e})
	}
	if network == nil || p.hasAny(&entry.ExtendedBy) {
		return true
	}
	f := p.reportEnd(s.at, "%s is not inside %s, the block of its network.", s.Prefix, network[0].Prefix)
	conclude(f, &entry.Entry).Relate(network[0].at.near, "The network's block is here.")
	return false
}
