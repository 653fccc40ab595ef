names:
  - at:
      - apps.Deployment|apps.DaemonSet|apps.ReplicaSet|core.Pod|core.ConfigMap|core.Secret|core.ServiceAccount metadata.name
      - core.PersistentVolume|core.PersistentVolumeClaim|networking.Ingress|networking.NetworkPolicy|storage.StorageClass metadata.name
      - autoscaling.HorizontalPodAutoscaler|apiextensions.CustomResource metadata.name
    <<: &subdomain {max: 253, chars: a-z0-9.-, first: a-z0-9, last: a-z0-9}
    automatic: &automatic {separator: "-", random: 8, unless: [metadata.generate_name], source: provider metadata/naming.go}
    source: machinery IsDNS1123Subdomain
  - at: [core.Namespace|core.Service metadata.name]
    <<: &label {max: 63, chars: a-z0-9-, first: a-z0-9, last: a-z0-9}
    automatic: *automatic
    source: machinery IsDNS1123Label
  - at: [batch.Job|apps.StatefulSet metadata.name]
    <<: *subdomain
    max: 63
    automatic: *automatic
    source: machinery IsValidLabelValue, since the name becomes a label of the pods
  - at: [batch.CronJob metadata.name]
    <<: *subdomain
    max: 52
    automatic: *automatic
    source: server "must be no more than 52 characters"
  - at: [rbac.Role|rbac.ClusterRole|rbac.RoleBinding|rbac.ClusterRoleBinding metadata.name]
    chars: ^/%
    automatic: *automatic
    source: machinery IsValidPathSegmentName
  - at: [helm.Release name]
    <<: *subdomain
    max: 53
    automatic: {separator: "-", random: 8, source: provider provider/helm_release.go}
    source: server "invalid release name"
  - at: [$object metadata.namespace, $container name, $pod spec.volumes.name, core.Service spec.ports.name]
    <<: *label
    source: sdk; machinery IsDNS1123Label
  - at: [$container ports.name]
    <<: *label
    max: 15
    without: [--]
    source: sdk; machinery IsValidPortName
  - at: [$object metadata.labels|metadata.annotations, $controller spec.selector.match_labels, core.Service spec.selector, $pod spec.node_selector]
    keys: true
    chars: A-Za-z0-9_./-
    first: A-Za-z0-9
    last: A-Za-z0-9
    pattern: '([^/]{1,253}/)?[^/]{1,63}'
    wants: a name of at most 63 characters, after an optional domain and "/"
    source: machinery IsQualifiedName
  - at: [$object metadata.labels.*, $controller spec.selector.match_labels.*, core.Service spec.selector.*]
    max: 63
    chars: A-Za-z0-9_.-
    first: A-Za-z0-9
    last: A-Za-z0-9
    source: machinery IsValidLabelValue
  - at: [core.ConfigMap data|binary_data, core.Secret data|string_data]
    keys: true
    max: 253
    chars: A-Za-z0-9_.-
    source: machinery IsConfigMapKey

formats:
  - at: [$container resources.requests.*|resources.limits.*, core.PersistentVolumeClaim spec.resources.requests.*, core.PersistentVolume spec.capacity.*, apps.StatefulSet spec.volume_claim_templates.spec.resources.requests.*]
    pattern: '\s*[+-]?[0-9.]+([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?\s*'
    wants: a quantity such as "500m", "512Mi" or "2Gi"
    source: machinery ParseQuantity
  - at: [core.Secret data.*, core.ConfigMap binary_data.*]
    pattern: '\s*(([A-Za-z0-9+/]\s*){4})*(([A-Za-z0-9+/]\s*){2}(==|[A-Za-z0-9+/]=))?\s*'
    wants: base64. Plain text goes in "string_data" of a secret
    source: sdk
  - at: [batch.CronJob spec.schedule]
    pattern: '\s*((CRON_)?TZ=\S+\s+)?(@.+|\S+(\s+\S+){4})\s*'
    wants: five fields
    source: server "expected exactly 5 fields"
  - at: [networking.Ingress spec.rules.host|spec.tls.hosts]
    chars: a-z0-9.*-
    source: machinery IsDNS1123Subdomain

untyped:
  - at: [apiextensions.CustomResource spec]
    # Every field of these API groups is in camelCase.
    surely: {api_version: {matches: '(^|\.)(k8s\.io|cert-manager\.io|coreos\.com|istio\.io|external-secrets\.io|traefik\.io|containo\.us|argoproj\.io|keda\.sh|karpenter\.sh|k8s\.aws|gke\.io|cloud\.google\.com|fluxcd\.io|metallb\.io|cnpg\.io|knative\.dev|cilium\.io|bitnami\.com|strimzi\.io|hashicorp\.com)/'}}
    structural: [selector, issuerRef, secretStoreRef, acme, solvers, http01, dns01, ingress, endpoints, podMetricsEndpoints, namespaceSelector, parentRefs, backendRefs, rules, listeners, syncPolicy, automated, source, destination, target, privateKey, tls, routes, services, scaleTargetRef, healthCheck, provider]
    source: provider, which sends the keys of a value without a type as they are written
