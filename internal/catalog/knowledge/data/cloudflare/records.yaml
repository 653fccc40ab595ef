sources:
  sdk: The documentation in pulumi-cloudflare 6.23.1, of the entry's own input
  provider: github.com/cloudflare/terraform-provider-cloudflare, which pulumi-cloudflare wraps
  bridge: github.com/pulumi/pulumi-terraform-bridge, with which pulumi-cloudflare is built

constraints:
  - at: [DnsRecord|Record]
    when: {proxied: [true]}
    then: {ttl: [1, unset]}
    says: A proxied record needs a "ttl" of 1, which stands for automatic.
    source: provider internal/services/dns_record/resource.go
  - at: [DnsRecord|Record]
    when: {type: [MX], data: unset}
    then: {priority: set}
    says: An MX record needs a "priority".
    source: sdk

references:
  - at: ["* zone_id"]
    to: [Zone]
    not: [name]
    use: id
    source: sdk
