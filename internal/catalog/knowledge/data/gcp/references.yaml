references:
  # The resources of a project's own IAM and services drop the "projects/" of an id.
  - at: [storage.*|compute.*|sql.*|container.*|bigquery.*|pubsub.*|secretmanager.*|artifactregistry.*|cloudrun.*|cloudrunv2.*|cloudfunctions.*|cloudfunctionsv2.*|dns.*|kms.KeyRing|redis.*|serviceaccount.Account|cloudscheduler.*|firestore.* project]
    to: [organizations.Project]
    not: [id]
    use: project_id
    says: The id starts with "projects/", which most resources do not accept.
    severity: warning
    source: provider tpgresource.GetProjectFromSchema, services/resourcemanager/resource_google_project.go
  - at: [serviceaccount.IAMMember|serviceaccount.IAMBinding|serviceaccount.IAMPolicy service_account_id]
    to: [serviceaccount.Account]
    not: [email, account_id, unique_id, member]
    use: name
    source: provider services/resourcemanager/iam_service_account.go
  - at:
      - "* **.service_account_email"
      - compute.Instance|compute.InstanceTemplate service_account.email
      - container.Cluster|container.NodePool node_config.service_account
      - cloudrunv2.Service template.service_account
      - cloudrunv2.Job template.template.service_account
      - cloudrun.Service template.spec.service_account_name
    to: [serviceaccount.Account]
    not: [id, name, member]
    use: email
    unless documented: projects/
    source: sdk
  - at: [storage.BucketObject|storage.BucketIAM*|storage.Notification bucket, cloudfunctions.Function source_archive_bucket, cloudfunctionsv2.Function build_config.source.storage_source.bucket, compute.BackendBucket bucket_name]
    to: [storage.Bucket]
    not: [url, self_link]
    use: name
    source: sdk
  - at: [cloudfunctions.Function source_archive_object, cloudfunctionsv2.Function build_config.source.storage_source.object]
    to: [storage.BucketObject]
    not: [id, self_link, media_link]
    use: name
    source: sdk; provider services/storage objectGetID
  - at: [sql.Database|sql.User instance]
    to: [sql.DatabaseInstance]
    not: [connection_name, self_link]
    use: name
    source: sdk
  - at: [sql.DatabaseInstance settings.ip_configuration.private_network]
    to: [compute.Network]
    not: [name]
    use: id
    source: sdk
  - at: [bigquery.Table dataset_id]
    to: [bigquery.Dataset]
    not: [id, self_link]
    use: dataset_id
    source: sdk; provider services/bigquery
  - at: [bigquery.DataTransferConfig destination_dataset_id]
    to: [bigquery.Dataset]
    not: [id, self_link]
    use: dataset_id
    source: sdk; provider services/bigquery
  - at: [kms.CryptoKey key_ring]
    to: [kms.KeyRing]
    not: [name]
    use: id
    source: sdk
  - at: [kms.CryptoKeyIAM* crypto_key_id, "* **.kms_key_name|**.default_kms_key_name"]
    to: [kms.CryptoKey]
    not: [name]
    use: id
    source: sdk
  - at: [cloudscheduler.Job pubsub_target.topic_name, pubsub.Subscription dead_letter_policy.dead_letter_topic, cloudfunctionsv2.Function event_trigger.pubsub_topic, secretmanager.Secret topics.name]
    to: [pubsub.Topic]
    not: [name]
    use: id
    source: sdk
  - at: [pubsub.Subscription|pubsub.TopicIAM*|storage.Notification topic]
    to: [pubsub.Topic]
    use: name
    source: sdk
  - at: [compute.Subnetwork|compute.Firewall|compute.Router|container.Cluster network, compute.Instance network_interfaces.network]
    to: [compute.Network]
    use: name
    source: sdk
  - at: [container.Cluster subnetwork, compute.Instance network_interfaces.subnetwork]
    to: [compute.Subnetwork]
    use: name
    source: sdk
  - at: [compute.Subnetwork|compute.Firewall|compute.Router|container.Cluster network, compute.Instance network_interfaces.network]
    to: [compute.Subnetwork]
    not: [id, self_link]
    use: network
    source: sdk
  - at: [container.Cluster subnetwork, compute.Instance network_interfaces.subnetwork]
    to: [compute.Network]
    not: [id, self_link]
    wants: a subnetwork
    source: sdk
  - at: [container.NodePool cluster]
    to: [container.Cluster]
    not: [endpoint]
    use: name
    source: sdk
  - at: [cloudrun.Iam* service]
    to: [cloudrun.Service]
    use: name
    source: sdk
  - at: [cloudrunv2.ServiceIam* name]
    to: [cloudrunv2.Service]
    not: [uri]
    use: name
    source: sdk
  - at: [cloudfunctions.FunctionIam* cloud_function]
    to: [cloudfunctions.Function]
    use: name
    source: sdk
  - at: [compute.Instance network_interfaces.access_configs.nat_ip, dns.RecordSet rrdatas]
    to: [compute.Address|compute.GlobalAddress]
    not: [id, name, self_link]
    use: address
    source: sdk
  - at: [compute.RouterNat nat_ips]
    to: [compute.Address]
    not: [address]
    use: self_link
    source: sdk
  - at: [servicenetworking.Connection reserved_peering_ranges]
    to: [compute.GlobalAddress]
    not: [id, address, self_link]
    use: name
    source: sdk
  - at: [dns.RecordSet managed_zone]
    to: [dns.ManagedZone]
    not: [dns_name]
    use: name
    source: sdk
  - at: [iam.WorkloadIdentityPoolProvider workload_identity_pool_id]
    to: [iam.WorkloadIdentityPool]
    not: [id, name]
    use: workload_identity_pool_id
    source: sdk
  - at: ["*.*IAMMember|*.*IamMember|*.*IAMBinding|*.*IamBinding role"]
    to: [projects.IAMCustomRole|organizations.IAMCustomRole]
    not: [role_id, title]
    use: name
    source: sdk projects.IAMMember
  - at: [monitoring.AlertPolicy notification_channels]
    to: [monitoring.NotificationChannel]
    not: [display_name]
    use: name
    source: sdk
  - {at: [secretmanager.SecretVersion secret], to: [secretmanager.Secret], not: [secret_id], use: id, severity: information, source: "sdk, whose examples pass the id"}
  - {at: [serviceaccount.Key service_account_id], to: [serviceaccount.Account], not: [member], use: name, source: sdk}
  - {at: [cloudfunctionsv2.FunctionIam* cloud_function], to: [cloudfunctionsv2.Function], not: [url], use: name, source: sdk}
