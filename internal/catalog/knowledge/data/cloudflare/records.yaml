sources:
  sdk: The documentation in pulumi-cloudflare 6.23.1, of the entry's own input
  provider: github.com/cloudflare/terraform-provider-cloudflare, which pulumi-cloudflare wraps
  service: The message with which the service refuses the request, as public repositories quote it
  bridge: github.com/pulumi/pulumi-terraform-bridge, with which pulumi-cloudflare is built

constraints:
  - at: [DnsRecord|Record]
    when: {proxied: [true]}
    then: {ttl: [1, unset]}
    says: A proxied record needs a "ttl" of 1, which stands for automatic.
    source: provider internal/services/dns_record/resource.go
  - at: [DnsRecord|Record]
    when: {proxied: [true]}
    then: {type: [A, AAAA, CNAME]}
    says: Only records of the types "A", "AAAA" and "CNAME" can be proxied.
    source: service "This record type cannot be proxied"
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
