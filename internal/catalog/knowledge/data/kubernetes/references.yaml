# The id of an object in a namespace is "namespace/name".
references:
  - at: [$object metadata.namespace, helm.Release namespace, rbac.RoleBinding|rbac.ClusterRoleBinding subjects.namespace]
    to: [core.Namespace]
    use: metadata.name
    source: provider metadata/naming.go
  - at: [$container env_from.config_map_ref.name|env.value_from.config_map_key_ref.name, $pod spec.volumes.config_map.name]
    to: [core.ConfigMap]
    <<: &byName {not: [id], use: metadata.name, severity: warning, source: provider metadata/naming.go}
  - at:
      - $container env_from.secret_ref.name|env.value_from.secret_key_ref.name
      - $pod spec.volumes.secret.secret_name|spec.image_pull_secrets.name
      - networking.Ingress spec.tls.secret_name
    to: [core.Secret]
    <<: *byName
  - at: [$pod spec.volumes.persistent_volume_claim.claim_name]
    to: [core.PersistentVolumeClaim]
    <<: *byName
  - at: [$pod spec.service_account_name]
    to: [core.ServiceAccount]
    <<: *byName
  - at: [rbac.RoleBinding|rbac.ClusterRoleBinding subjects.name]
    when: {kind: [ServiceAccount]}
    to: [core.ServiceAccount]
    <<: *byName
  - at: [rbac.RoleBinding role_ref.name]
    when: {kind: [Role]}
    to: [rbac.Role]
    <<: *byName
  - at: [rbac.RoleBinding|rbac.ClusterRoleBinding role_ref.name]
    when: {kind: [ClusterRole]}
    to: [rbac.ClusterRole]
    use: metadata.name
    source: provider metadata/naming.go
  - at: [networking.Ingress spec.rules.http.paths.backend.service.name|spec.default_backend.service.name, apps.StatefulSet spec.service_name]
    to: [core.Service]
    <<: *byName
  - at: [$container env.value]
    when: {name: {matches: '(?i)(host|hostname|addr|address)$'}}
    to: [core.Service]
    <<: *byName
  - at: [autoscaling.HorizontalPodAutoscaler spec.scale_target_ref.name]
    to: [apps.Deployment|apps.StatefulSet]
    <<: *byName
  - at: [core.PersistentVolumeClaim spec.storage_class_name]
    to: [storage.StorageClass]
    use: metadata.name
    source: provider metadata/naming.go
  - at: [core.PersistentVolumeClaim spec.volume_name]
    to: [core.PersistentVolume]
    use: metadata.name
    source: provider metadata/naming.go
