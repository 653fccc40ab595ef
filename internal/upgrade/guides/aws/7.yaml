source: >-
  aws/how-to-guides/7-0-migration.md in github.com/pulumi/registry, and the deprecation notices and descriptions in
  pulumi-aws 6.42.1 and 7.51.1

properties:
  batch.ComputeEnvironment.compute_environment_name: {to: name}
  batch.ComputeEnvironment.compute_environment_name_prefix: {to: name_prefix}
  batch.get_compute_environment.compute_environment_name: {to: name}
  cfg.AggregateAuthorization.region: {to: authorized_aws_region}
  cloudformation.StackSetInstance.region: {to: stack_set_instance_region}
  directconnect.GatewayAssociation.vpn_gateway_id: {to: associated_gateway_id}
  directconnect.HostedConnection.region: {to: connection_region}
  eks.Cluster.certificate_authorities: {to: certificate_authority}
  get_region.name: {to: region}
  networkmanager.CoreNetwork.base_policy_region: {to: base_policy_regions}
  rds.Instance.name: {to: db_name}
  servicequotas.Template.region: {to: aws_region}

  ec2.Instance.cpu_core_count: &cores
    to: cpu_options.core_count
    advice: Set it as core_count in cpu_options.
  ec2.Instance.cpu_threads_per_core: &threads
    to: cpu_options.threads_per_core
    advice: Set it as threads_per_core in cpu_options.
  ec2.SpotInstanceRequest.cpu_core_count: *cores
  ec2.SpotInstanceRequest.cpu_threads_per_core: *threads

  ec2.Eip.vpc:
    values:
      "true": {domain: vpc}
    advice: Set domain to "vpc" in its place.
  eks.Addon.resolve_conflicts:
    values:
      NONE: {resolve_conflicts_on_create: NONE, resolve_conflicts_on_update: NONE}
      OVERWRITE: {resolve_conflicts_on_create: OVERWRITE, resolve_conflicts_on_update: OVERWRITE}
    advice: Pass the value as resolve_conflicts_on_update and, unless it is PRESERVE, as resolve_conflicts_on_create.

  apigateway.Deployment.stage_name: &stage
    advice: Manage the stage as an apigateway.Stage, into which you import the one that exists.
  apigateway.Deployment.stage_description: *stage
  apigateway.Deployment.canary_settings: *stage
  apigateway.Deployment.invoke_url: &stageOutput
    output: true
    advice: Read it from the apigateway.Stage.
  apigateway.Deployment.execution_arn: *stageOutput
  batch.JobQueue.compute_environments:
    advice: List each environment with its order in compute_environment_orders.
  dms.Endpoint.s3_settings:
    advice: Manage the endpoint as a dms.S3Endpoint, into which you import the one that exists.
  ec2.FlowLog.log_group_name:
    advice: Pass the ARN of the log group as log_destination.

defaults:
  redshift.Cluster.encrypted: {was: "False", now: "True"}
  redshift.Cluster.publicly_accessible: {was: "True", now: "False"}
