names:
  - at:
      - compute.Network|compute.Subnetwork|compute.Router|compute.RouterNat|compute.BackendService|compute.SecurityPolicy|compute.URLMap name
      - compute.HttpHealthCheck|compute.HttpsHealthCheck|compute.TargetHttpProxy|compute.TargetHttpsProxy name
    <<: &rfc1035 {max: 63, chars: a-z0-9-, first: a-z, last: a-z0-9}
    automatic: &lowered {separator: "-", random: 7, lower: true, mention: true, source: bridge lowercaseAutoName}
    source: provider verify.ValidateGCEName; sdk
  - at:
      - compute.Instance|compute.Firewall|compute.Address|compute.GlobalAddress|compute.Disk|compute.Image|compute.Route|compute.HealthCheck name
      - compute.ForwardingRule|compute.GlobalForwardingRule|compute.BackendBucket|compute.RegionBackendService|compute.NetworkPeering name
      - compute.InstanceTemplate|compute.InstanceGroup|compute.InstanceGroupManager|compute.RegionInstanceGroupManager|compute.Autoscaler name
      - compute.ManagedSslCertificate|compute.SSLCertificate|compute.SSLPolicy|compute.ServiceAttachment|compute.RegionNetworkEndpointGroup name
      - dns.ManagedZone|projects.ApiKey name
    <<: *rfc1035
    automatic: &automatic {separator: "-", random: 7, unless: [name_prefix], source: bridge SetAutonaming}
    source: provider verify.ValidateGCEName; sdk
  - at: [cloudrun.Service name]
    <<: *rfc1035
    automatic: *lowered
    source: sdk; bridge
  - at: [cloudrunv2.Service name]
    <<: *rfc1035
    max: 49
    automatic: *lowered
    source: service "must be less than 50 characters"; bridge
  - at: [cloudrunv2.Job name]
    <<: *rfc1035
    automatic: *automatic
    severity: information
    source: unconfirmed
  - at: [serviceaccount.Account account_id]
    <<: *rfc1035
    min: 6
    max: 30
    automatic: *automatic
    source: sdk; provider verify.ValidateRFC1035Name
  - at: [organizations.Project project_id]
    <<: *rfc1035
    chars: a-z0-9.:-
    min: 6
    max: 30
    automatic: *lowered
    source: bridge
  - at: [organizations.Project name]
    min: 4
    max: 30
    chars: A-Za-z0-9'"\s!-
    source: provider verify.ValidateProjectName
  - at: [projects.IAMCustomRole|organizations.IAMCustomRole role_id]
    min: 3
    max: 64
    chars: A-Za-z0-9_.
    source: provider verify.IAMCustomRoleIDRegex
  - at: [storage.Bucket name]
    min: 3
    max: 222
    chars: a-z0-9._-
    first: a-z0-9
    last: a-z0-9
    not starting: [goog]
    pattern: '[^.]{1,63}(\.[^.]{1,63})*'
    wants: at most 63 characters between dots
    automatic: *automatic
    in text: gs://
    source: sdk; bridge
  - at: [container.Cluster|container.NodePool name]
    <<: *rfc1035
    max: 40
    automatic: *automatic
    source: provider services/container
  - at: [sql.DatabaseInstance name]
    <<: *rfc1035
    max: 98
    automatic: *automatic
    source: 'service "Invalid request: instance name"'
  - at: [redis.Instance name]
    <<: *rfc1035
    max: 41
    automatic: *automatic
    source: provider services/redis
  - at: [spanner.Instance name]
    <<: *rfc1035
    max: 64
    automatic: *automatic
    source: provider services/spanner
  - at: [vpcaccess.Connector name]
    <<: *rfc1035
    max: 25
    automatic: *automatic
    source: sdk
  - at: [cloudfunctions.Function name]
    max: 63
    chars: A-Za-z0-9_-
    first: A-Za-z
    last: A-Za-z0-9
    automatic: *automatic
    source: provider services/cloudfunctions
  - at: [bigquery.Dataset dataset_id]
    max: 1024
    chars: A-Za-z0-9_
    source: sdk
  - at: [secretmanager.Secret secret_id]
    max: 255
    chars: A-Za-z0-9_-
    source: service "does not match the expected format"
  - at: [artifactregistry.Repository repository_id]
    chars: a-z0-9.-
    severity: information
    source: unconfirmed
  - at: [pubsub.Topic|pubsub.Subscription name]
    min: 3
    chars: A-Za-z0-9_.~+%/-
    first: A-Za-z
    not starting: [goog]
    automatic: *automatic
    source: service "Invalid resource name given"
  - at: [kms.KeyRing|kms.CryptoKey name]
    max: 63
    chars: A-Za-z0-9_-
    automatic: *automatic
    source: provider services/kms
  - at: [iam.WorkloadIdentityPool workload_identity_pool_id, iam.WorkloadIdentityPoolProvider workload_identity_pool_provider_id]
    min: 4
    max: 32
    chars: a-z0-9-
    not starting: [gcp-]
    source: sdk
  - at: [privilegedaccessmanager.Entitlement entitlement_id]
    min: 4
    max: 63
    chars: a-z0-9-
    first: a-z
    source: sdk
  - at: [compute.Instance tags, compute.Firewall source_tags|target_tags]
    <<: *rfc1035
    first: a-z0-9
    severity: information
    source: unconfirmed
  - at: [storage.Bucket|compute.Instance|compute.Disk|bigquery.Dataset|bigquery.Table|pubsub.Topic|pubsub.Subscription|secretmanager.Secret|organizations.Project|artifactregistry.Repository labels, container.Cluster resource_labels]
    keys: true
    <<: &label {max: 63, chars: '\p{Ll}\p{Lo}\p{N}_-'}
    wants: lower-case letters, digits, "_" and "-"
    source: sdk secretmanager.Secret
  - at: [storage.Bucket|compute.Instance|compute.Disk|bigquery.Dataset|bigquery.Table|pubsub.Topic|pubsub.Subscription|secretmanager.Secret|organizations.Project|artifactregistry.Repository labels.*, container.Cluster resource_labels.*]
    <<: *label
    wants: lower-case letters, digits, "_" and "-"
    source: sdk secretmanager.Secret

formats:
  - at: &members ["*.*IAMMember|*.*IamMember member", "*.*IAMBinding|*.*IamBinding members"]
    pattern: '.+:.+|project(Owners|Readers|Writers)|allUsers|allAuthenticatedUsers'
    wants: a member with its kind in front, such as "user:" or "serviceAccount:"
    source: provider tpgiamresource.validateIAMMember
  - at: [projects.IAMMember|projects.IAMBinding|storage.BucketIAMMember|storage.BucketIAMBinding|serviceaccount.IAMMember|serviceaccount.IAMBinding|secretmanager.SecretIamMember|cloudrun.IamMember|cloudrunv2.ServiceIamMember|pubsub.TopicIAMMember|pubsub.TopicIAMBinding|cloudfunctions.FunctionIamMember|artifactregistry.RepositoryIamMember|kms.CryptoKeyIAMMember role]
    pattern: '((projects|organizations)/[^/]+/)?roles/.+'
    wants: a role that starts with "roles/", "projects/" or "organizations/"
    source: sdk projects.IAMMember
  - at: [dns.RecordSet name, dns.ManagedZone dns_name]
    last: .
    source: provider validateRecordNameTrailingDot; sdk
  - at: [projects.Service service]
    pattern: '.+\..+'
    wants: the domain name of the service, such as "run.googleapis.com"
    source: provider validateProjectServiceService
  - at: [cloudrunv2.Service template.containers.envs.name, cloudrun.Service template.spec.containers.envs.name]
    reserved: [K_SERVICE, K_REVISION, K_CONFIGURATION]
    source: service "The following reserved env names were provided"
  - at: [cloudscheduler.Job http_target.body|pubsub_target.data]
    chars: A-Za-z0-9+/=_\s-
    wants: base64
    source: sdk

references:
  - at: *members
    to: [serviceaccount.Account]
    not: [email, id, name, account_id, unique_id]
    use: member
    source: provider tpgiamresource.validateIAMMember
