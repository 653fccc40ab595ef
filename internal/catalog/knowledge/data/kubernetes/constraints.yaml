constraints:
  - at: [core.PersistentVolumeClaim|core.PersistentVolume spec, apps.StatefulSet spec.volume_claim_templates.spec]
    then: {access_modes: {matches: ^(ReadWriteOnce|ReadOnlyMany|ReadWriteMany|ReadWriteOncePod)$}}
    says: An access mode is "ReadWriteOnce", "ReadWriteOncePod", "ReadWriteMany" or "ReadOnlyMany".
    source: server "Unsupported value"
  - at: [$controller spec.selector]
    then: {match_labels|match_expressions: set}
    says: The selector is empty. It needs "match_labels" with labels of the template.
    source: server "empty selector is invalid"
  - at: [$controller, batch.Job|batch.CronJob|core.Pod|core.Service|core.PersistentVolumeClaim]
    then: {spec: set}
    says: The API server needs a "spec", although the SDK does not ask for one.
    source: server "Required value"
  - at: [$controller spec.template, $job template]
    then: {spec: set}
    says: A template needs a "spec" with containers.
    source: 'server "containers: Required value"'
  - at: [$job template.spec]
    then: {restart_policy: [Never, OnFailure]}
    says: The pods of a job need "Never" or "OnFailure" for their "restart_policy".
    source: sdk
  - at: [$controller spec.template.spec]
    then: {restart_policy: {not: [Never, OnFailure]}}
    says: The pods of this controller can have no "restart_policy" but "Always".
    source: sdk
  - at: [$container]
    then: {image: set}
    says: A container needs an "image".
    source: 'server "image: Required value"'
  - at: [$container env]
    when: {value: set}
    then: {value_from: unset}
    says: A variable has either "value" or "value_from".
    source: sdk
  - at: [$container ports, core.Service spec.ports]
    then: {protocol: {matches: ^(TCP|UDP|SCTP|)$}}
    says: A protocol is "TCP", "UDP" or "SCTP", in capitals.
    source: sdk
  - at: [$container ports]
    then: {container_port: &port {min: 1, max: 65535}, host_port: {min: 0, max: 65535}}
    says: A port is a number from 1 to 65535.
    source: machinery IsValidPortNum
  - at: [core.Service spec.ports]
    then: {port: *port, target_port: {min: 0, max: 65535}}
    says: A port is a number from 1 to 65535.
    source: machinery IsValidPortNum
  - at: [core.Service spec.ports]
    then: {target_port: &portName {not: {matches: '^\d+$', quoted: true}}}
    says: A port that is given as text is a name, and must have a letter. Pass the number as a number.
    source: machinery IsValidPortName
  - at: [$container liveness_probe|readiness_probe|startup_probe]
    then: {http_get.port: *portName, tcp_socket.port: *portName}
    says: A port that is given as text is a name, and must have a letter. Pass the number as a number.
    source: machinery IsValidPortName
  - at: [$container liveness_probe|readiness_probe|startup_probe]
    then: {exec_|http_get|tcp_socket|grpc: set}
    says: A probe needs "http_get", "tcp_socket", "grpc" or a command to run.
    source: server "must specify a handler type"
  - at: [core.Service spec.ports]
    then: {node_port: {not: {min: 1, max: 29999}}}
    says: Node ports are from 30000 to 32767, unless the cluster is set up otherwise.
    severity: warning
    source: server "provided port is not in the valid range"
  - at: [core.Service spec]
    when: {type: [ClusterIP, unset]}
    then: {ports.node_port: [0, unset]}
    says: A "node_port" needs the type "NodePort" or "LoadBalancer".
    source: sdk
  - at: [core.Service spec]
    when: {ports: {items: 2}}
    then: {ports.name: set}
    says: Each port of a service with several needs a "name".
    source: sdk
  - at: [core.Service spec]
    when: {type: {not: [ExternalName]}, cluster_ip: unset, cluster_ips: unset}
    then: {ports: written}
    says: A service needs "ports" unless it is headless.
    source: 'server "spec.ports: Required value"'
  - at: [core.Service spec]
    when: {type: [ExternalName]}
    then: {external_name: set}
    says: The type "ExternalName" needs an "external_name".
    source: sdk
  - at: [core.Service spec]
    when: {type: [LoadBalancer, NodePort]}
    then: {cluster_ip: {not: [None]}}
    says: A headless service must have the type "ClusterIP".
    source: server "may not be set to 'None'"
  - at: [core.PersistentVolumeClaim spec, apps.StatefulSet spec.volume_claim_templates.spec]
    then: {access_modes: set, resources.requests: set}
    says: A claim needs "access_modes", and a request for "storage" in its "resources".
    source: server "at least 1 access mode is required"
  - at: [networking.Ingress spec.rules.http.paths]
    when: {path_type: [Prefix, Exact]}
    then: {path: {matches: ^/}}
    says: A path must start with "/".
    source: sdk
  - at: [networking.Ingress spec.rules.http.paths.backend.service]
    then: {port.number|port.name: set}
    says: A backend needs the "number" or the "name" of a "port".
    source: server "port name or number is required"
  - at: [rbac.ClusterRoleBinding subjects]
    when: {kind: [ServiceAccount]}
    then: {namespace: set}
    says: A service account in a cluster's binding needs a "namespace".
    source: 'server "namespace: Required value"'
  - at: [rbac.Role|rbac.ClusterRole rules]
    when: {non_resource_urls: unset}
    then: {api_groups: written, resources: written}
    says: A rule needs "resources" and "api_groups", where "" is the core group.
    source: server "resource rules must supply at least one api group"

declarations:
  - at: [core.Pod spec, apps.Deployment|apps.DaemonSet|apps.ReplicaSet spec.template.spec, $job template.spec]
    uses: containers.volume_mounts.name|init_containers.volume_mounts.name
    among: volumes.name
    source: sdk
  - at: [apps.StatefulSet spec]
    uses: template.spec.containers.volume_mounts.name|template.spec.init_containers.volume_mounts.name
    among: template.spec.volumes.name|volume_claim_templates.metadata.name
    source: sdk

distinct:
  - {at: [$pod spec], list: containers|init_containers, by: [name], source: sdk}
  - {at: [$pod spec], list: volumes, by: [name], source: sdk}
  - {at: [$container], list: volume_mounts, by: [mount_path], source: server "must be unique"}
  - {at: [core.Service spec], list: ports, by: [name], source: sdk}

selectors:
  - at: [$controller spec]
    selector: selector.match_labels
    labels: template.metadata.labels
    source: sdk
  - at: [core.Service spec]
    selector: selector
    among: [$pod metadata.labels]
    unless: ["helm.*|yaml.*|kustomize.*|apiextensions.CustomResource|core.ReplicationController"]
    source: sdk

ranges:
  - at: [networking.NetworkPolicy spec.ingress.from_|spec.egress.to]
    block: ip_block.cidr
    source: sdk
  - at: [core.Service spec]
    block: load_balancer_source_ranges
    source: sdk
