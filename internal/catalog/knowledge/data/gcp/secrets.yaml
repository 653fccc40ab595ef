readable:
  - at: ["* labels"]
    severity: warning
    instead: Secret Manager
    source: sdk, whose output effective_labels lists them
  - at: [compute.Instance|compute.InstanceTemplate metadata_startup_script|metadata]
    severity: information
    instead: Secret Manager
    source: sdk, which says that metadata is available from within the instance
  - at: [cloudrunv2.Service template.containers.envs.value, cloudrunv2.Job template.template.containers.envs.value]
    severity: information
    instead: Secret Manager, through "value_source"
    source: sdk, of value_source
