replacing:
  - at:
      - $object metadata.name|metadata.namespace
      - storage.StorageClass metadata.name|parameters|provisioner
      - apps.Deployment|apps.DaemonSet|apps.StatefulSet spec.selector
      - apps.StatefulSet spec.pod_management_policy|spec.revision_history_limit|spec.service_name|spec.volume_claim_templates
      - core.PersistentVolume spec.csi|spec.host_path|spec.local|spec.nfs
      - core.PersistentVolumeClaim spec.access_modes|spec.selector|spec.storage_class_name|spec.volume_name
      - core.Secret type
      - core.Service spec.cluster_ip
      - rbac.RoleBinding|rbac.ClusterRoleBinding role_ref
    source: provider provider/diff.go, without the jobs, pods and data of config maps, whose replacement is routine
