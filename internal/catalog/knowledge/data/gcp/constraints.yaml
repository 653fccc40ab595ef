constraints:
  - at: [cloudrunv2.Service template, cloudrun.Service template.spec]
    when: {containers: {not: {items: 2}}}
    then: {containers.envs.name: {not: {matches: ^PORT$}}}
    says: Cloud Run sets "PORT" itself, for the container that takes requests.
    source: service "The following reserved env names were provided"; sdk, whose examples set it for a sidecar
  - at: [cloudidentity.Group]
    then: {parent: {matches: ^(identitysources|customers)/}}
    says: The "parent" of a group starts with "customers/" or "identitysources/".
    source: sdk
  - at: [billing.Budget]
    then: {display_name: {matches: "^.{0,60}$"}}
    says: The "display_name" of a budget has at most 60 characters.
    source: sdk
  - at: [compute.Firewall]
    then: {allows|denies: written}
    says: A firewall rule needs "allows" or "denies".
    source: provider services/compute/resource_compute_firewall.go
  - at: [compute.Firewall]
    when: {allows: set}
    then: {denies: unset}
    says: A firewall rule either allows or denies.
    source: provider services/compute/resource_compute_firewall.go
  - at: [compute.Firewall]
    when: {direction: [INGRESS, unset]}
    then: {source_ranges|source_tags|source_service_accounts: written}
    says: A rule for ingress needs "source_ranges", "source_tags" or "source_service_accounts".
    source: provider services/compute/resource_compute_firewall.go
  - at: [compute.Firewall]
    when: {source_tags|target_tags: set}
    then: {source_service_accounts: unset, target_service_accounts: unset}
    says: A firewall rule cannot have both tags and service accounts.
    source: provider services/compute/resource_compute_firewall.go
  - at: [compute.Firewall allows|denies]
    when: {protocol: [icmp, all, esp, ah, ipip]}
    then: {ports: unset}
    says: Only TCP, UDP and SCTP have ports.
    source: sdk
  - at: [compute.Instance network_interfaces]
    then: {network|subnetwork|network_attachment: set}
    says: An interface needs "network" or "subnetwork".
    source: sdk
  - at: [compute.Subnetwork]
    when: {stack_type: [IPV4_ONLY, unset], reserved_internal_range: unset}
    then: {ip_cidr_range: set}
    says: A subnetwork needs an "ip_cidr_range".
    source: sdk
  - at: [compute.RouterNat]
    when: {source_subnetwork_ip_ranges_to_nat: [LIST_OF_SUBNETWORKS]}
    then: {subnetworks: written}
    says: '"LIST_OF_SUBNETWORKS" needs "subnetworks".'
    source: sdk
  - at: [compute.RouterNat]
    when: {nat_ip_allocate_option: [AUTO_ONLY]}
    then: {nat_ips: unset}
    says: '"nat_ips" need "nat_ip_allocate_option" to be "MANUAL_ONLY".'
    source: sdk
  - at: [compute.GlobalAddress]
    when: {purpose: [VPC_PEERING]}
    then: {network: set, prefix_length: set, address_type: [INTERNAL]}
    says: A range for peering needs "network", "prefix_length", and "INTERNAL" for its "address_type".
    source: sdk
  - at: [container.Cluster]
    when: {node_pools: unset, enable_autopilot: [false, unset]}
    then: {initial_node_count: set}
    says: A cluster without "node_pools" needs an "initial_node_count", even if its default pool is removed.
    severity: information # only a new one does
    source: sdk
  - at: [container.Cluster]
    when: {enable_autopilot: [true]}
    then: {remove_default_node_pool: unset, node_pools: unset, network_policy: unset}
    says: An Autopilot cluster manages its own node pools and network policy.
    source: provider services/container/resource_container_cluster.go
  - at: [container.NodePool]
    when: {node_count: {min: 1}}
    then: {initial_node_count: [0, unset]}
    says: A node pool cannot have both "node_count" and "initial_node_count".
    source: provider services/container/resource_container_node_pool.go
  - at: [sql.DatabaseInstance]
    then: {settings|clone|point_in_time_restore_context: set}
    says: An instance that is no clone needs "settings".
    source: sdk
  - at: [sql.DatabaseInstance settings.ip_configuration]
    when: {ipv4_enabled: [false]}
    then: {private_network|psc_configs: set}
    says: An instance without a public address needs a "private_network".
    source: sdk
  - at: [storage.BucketObject]
    then: {source|content: written}
    says: An object needs "source" or "content".
    source: sdk
  - at: [storage.BucketAccessControl|storage.BucketACL|storage.DefaultObjectAccessControl|storage.DefaultObjectACL|storage.ObjectAccessControl|storage.ObjectACL]
    then: {bucket.@Bucket.uniform_bucket_level_access: {not: [true]}}
    says: A bucket with uniform access can have no ACL.
    source: service "when uniform bucket-level access is enabled"
  - at: [cloudfunctions.Function]
    then: {trigger_http|event_trigger: set}
    says: A function needs "trigger_http" or "event_trigger".
    source: provider services/cloudfunctions
  - at: [cloudfunctions.Function]
    when: {source_archive_bucket: set}
    then: {source_archive_object: set}
    says: A "source_archive_bucket" needs a "source_archive_object".
    source: provider services/cloudfunctions
  - at: [secretmanager.Secret replication]
    then: {auto|user_managed: set}
    says: A replication needs "auto" or "user_managed".
    source: provider services/secretmanager
  - at: [cloudscheduler.Job]
    then: {pubsub_target|http_target|app_engine_http_target: set}
    says: A job needs a target, such as "http_target" or "pubsub_target".
    source: provider services/cloudscheduler
  - at: [dns.RecordSet]
    when: {type: [CNAME]}
    then: {rrdatas: {matches: '\.$'}}
    says: The target of a CNAME record must end with a dot.
    source: sdk
  - at: [organizations.Project]
    when: {org_id: set}
    then: {folder_id: unset}
    says: A project is either in an organization or in a folder.
    source: sdk
  - at: [iam.WorkloadIdentityPoolProvider]
    when: {oidc: set}
    then: {attribute_mapping: set}
    says: A provider for OIDC needs an "attribute_mapping" with "google.subject".
    source: sdk

declarations:
  - at: [container.Cluster]
    uses: ip_allocation_policy.cluster_secondary_range_name|ip_allocation_policy.services_secondary_range_name
    among: subnetwork.@Subnetwork.secondary_ip_ranges.range_name
    source: sdk
  - at: [cloudrunv2.Service template, cloudrunv2.Job template.template]
    uses: containers.volume_mounts.name
    among: volumes.name
    source: sdk

ranges:
  - at: [compute.Subnetwork]
    block: ip_cidr_range|secondary_ip_ranges.ip_cidr_range
    exact: true
    doubtful: true
    apart in: network
    source: sdk; service "Invalid IPCidrRange"
  - at: [compute.Firewall]
    block: source_ranges|destination_ranges
    address: true
    source: sdk
  - at: [vpcaccess.Connector]
    block: ip_cidr_range
    source: sdk
  - at: [container.Cluster]
    block: private_cluster_config.master_ipv4_cidr_block
    prefix: [28, 28]
    source: sdk
  - at: [compute.Route]
    block: dest_range
    address: true
    source: sdk

inline:
  - {at: [container.Cluster node_pools], apart: [container.NodePool cluster], source: sdk}
  - {at: [bigquery.Dataset accesses], apart: [bigquery.DatasetAccess|bigquery.DatasetIamMember|bigquery.DatasetIamBinding dataset_id], source: sdk bigquery.DatasetAccess}
  - {at: [compute.Instance attached_disks], apart: [compute.AttachedDisk instance], source: sdk compute.AttachedDisk}

exclusive:
  - at: ["*.*IAMBinding|*.*IamBinding"]
    all but: &grant [member, members]
    source: sdk projects.IAMBinding
  - at: ["*.*IAMBinding|*.*IamBinding"]
    sibling: {Binding: Member}
    all but: *grant
    source: sdk projects.IAMBinding
  - at: &policies ["*.*IAMPolicy|*.*IamPolicy"]
    all but: &policy [policy_data, member, members, role, condition]
    source: sdk projects.IAMPolicy
  - {at: *policies, sibling: {Policy: Binding}, all but: *policy, source: sdk projects.IAMPolicy}
  - {at: *policies, sibling: {Policy: Member}, all but: *policy, source: sdk projects.IAMPolicy}
  - {at: [dns.RecordSet], same: [managed_zone, name, type], source: sdk}
  - {at: [compute.ProjectMetadata], same: [project], source: sdk}
