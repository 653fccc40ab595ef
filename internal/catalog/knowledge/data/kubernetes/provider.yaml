provider:
  other names: [k8s]
  strict: true
  isolated: true
  quantities:
    - "*.limits"
    - "*.requests"
    - "*.capacity"
    - "*.allocat*"
    - "*.hard"
    - "*.overhead"
    - "*.pod_fixed"
    - "*.size_limit"
    - "*.divisor"
    - "*.maximum_volume_size"
    - LimitRangeItem*.*
    - "*Metric*.*value"
    - Capacity*.*
    - Counter*.value
    - DeviceCapacity*.value
  source: server, "cannot unmarshal number into Go struct field"; machinery, Quantity.UnmarshalJSON

readable:
  - at: [core.ConfigMap data|binary_data]
    severity: warning
    instead: a Secret
    source: sdk, of Secret
  - at: ["* **.labels|**.annotations"]
    severity: information
    instead: a Secret
    source: sdk, of Secret
  - at: [$container env.value|args|command]
    severity: information
    instead: a Secret, through "value_from"
    source: sdk, of EnvVarSource
