sources:
  sdk: The documentation in pulumi-kubernetes 4.34.2, of the entry's own input unless another is named
  machinery: The validators in pkg/util/validation, pkg/api/validate and pkg/api/resource of github.com/kubernetes/apimachinery
  server: The message with which the API server refuses the object
  provider: provider/pkg in github.com/pulumi/pulumi-kubernetes

groups:
  controller: [apps.Deployment|apps.StatefulSet|apps.DaemonSet|apps.ReplicaSet]
  job: [batch.Job spec, batch.CronJob spec.job_template.spec]
  pod: [core.Pod, $controller spec.template, $job template]
  container: [$pod spec.containers|spec.init_containers]
  object: [$pod, $controller, batch.Job|batch.CronJob|core.Service|core.ConfigMap|core.Secret|core.Namespace|core.ServiceAccount|core.PersistentVolume*|networking.*|rbac.*|apiextensions.CustomResource]
