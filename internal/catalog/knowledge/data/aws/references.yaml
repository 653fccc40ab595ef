groups:
  # The id of these is a name, a URL or a short identifier.
  id-is-no-arn:
    - $bucket
    - iam.Role|iam.User|iam.Group|iam.InstanceProfile|lambda_.Function|dynamodb.Table|sqs.Queue|kms.Key|eks.Cluster|rds.Instance|rds.Cluster
    - cloudwatch.LogGroup|cloudwatch.EventRule|ecr.Repository|cognito.UserPool|cloudfront.Distribution|cloudfront.Function|wafv2.WebAcl|efs.FileSystem|ssm.Parameter
    - apigateway.RestApi|apigatewayv2.Api|apigateway.Stage|apigatewayv2.Stage
  network-part:
    - ec2.Vpc|ec2.Subnet|ec2.SecurityGroup|ec2.RouteTable|ec2.InternetGateway|ec2.NatGateway|ec2.Instance|ec2.NetworkAcl|ec2.NetworkInterface|ec2.LaunchTemplate|ec2.Eip

references:
  - at:
      - iam.RolePolicy|iam.RolePolicyAttachment|iam.InstanceProfile role
      - iam.PolicyAttachment roles
      - iam.RolePoliciesExclusive|iam.RolePolicyAttachmentsExclusive role_name
    to: [iam.Role]
    not: [arn, unique_id]
    use: name
    source: api iam PutRolePolicy, AttachRolePolicy, AddRoleToInstanceProfile
  - at: [iam.UserPolicy|iam.UserPolicyAttachment|iam.AccessKey|iam.UserGroupMembership|iam.UserLoginProfile user, iam.PolicyAttachment|iam.GroupMembership users]
    to: [iam.User]
    not: [arn, unique_id]
    use: name
    source: api iam PutUserPolicy, CreateAccessKey
  - at: [iam.GroupPolicy|iam.GroupPolicyAttachment|iam.GroupMembership group, iam.PolicyAttachment|iam.UserGroupMembership groups]
    to: [iam.Group]
    not: [arn, unique_id]
    use: name
    source: api iam PutGroupPolicy
  - at: [iam.*PolicyAttachment policy_arn, iam.Role managed_policy_arns|permissions_boundary]
    to: [iam.Policy]
    not: [name, policy_id, policy]
    use: arn
    source: sdk
  - at: [iam.*PolicyAttachment policy_arn]
    to: [iam.RolePolicy|iam.Role]
    not: [id, name, arn]
    wants: the ARN of a managed policy
    source: sdk
  - at:
      - lambda_.Function role
      - ecs.TaskDefinition execution_role_arn|task_role_arn
      - eks.Cluster|sfn.StateMachine|cloudwatch.EventTarget role_arn
      - eks.NodeGroup node_role_arn
      - rds.Instance monitoring_role_arn
      - codebuild.Project service_role
    to: [iam.Role]
    not: [id, name, unique_id]
    use: arn
    source: sdk
  - at: [ec2.Instance iam_instance_profile, ec2.LaunchTemplate iam_instance_profile.name]
    to: [iam.InstanceProfile]
    not: [arn, unique_id]
    use: name
    source: sdk
  - at: [ec2.Instance iam_instance_profile, ec2.LaunchTemplate iam_instance_profile.arn]
    to: [iam.Role]
    not: [arn]
    wants: an instance profile that holds the role
    source: sdk
  - at: [ec2.Instance|ec2.LaunchTemplate|ec2.LaunchConfiguration key_name]
    to: [ec2.KeyPair]
    not: [arn, key_pair_id, public_key, fingerprint]
    use: key_name
    source: sdk
  - at: [ec2.Instance security_groups]
    to: [ec2.SecurityGroup]
    not: [id]
    move to: vpc_security_group_ids
    says: The input takes names, so ids either fail or replace the instance at every update.
    severity: warning
    source: sdk; bridge
  - at: [ec2.Instance security_groups]
    when: {subnet_id: set}
    to: [ec2.SecurityGroup]
    not: [name]
    wants: nothing beside "subnet_id". Pass the id of the group in "vpc_security_group_ids"
    source: sdk
  - at: [ec2.LaunchTemplate security_group_names]
    to: [ec2.SecurityGroup]
    not: [id]
    move to: vpc_security_group_ids
    source: sdk
  - at: ["* **.vpc_security_group_ids|**.security_group_ids|**.security_group_id", lb.LoadBalancer|efs.MountTarget security_groups, ecs.Service network_configuration.security_groups]
    to: [ec2.SecurityGroup]
    not: [name, arn]
    use: id
    source: sdk
  - at: ["* **.vpc_id|**.subnet_id|**.subnet_ids|**.subnets|**.route_table_id|**.route_table_ids|**.gateway_id|**.nat_gateway_id|**.instance_id|**.vpc_zone_identifiers"]
    to: [$network-part]
    not: [arn, cidr_block]
    use: id
    source: sdk
  - at: ["* **.vpc_id"]
    to: [ec2.Subnet|ec2.SecurityGroup|ec2.RouteTable|ec2.InternetGateway]
    not: [id]
    use: vpc_id
    source: sdk
  - at: ["* **.subnet_id|**.subnet_ids|**.subnets|**.vpc_zone_identifiers"]
    to: [ec2.Vpc|ec2.SecurityGroup|ec2.RouteTable|rds.SubnetGroup]
    not: [id]
    wants: the id of a subnet
    source: sdk
  - at: ["* **.vpc_security_group_ids|**.security_group_ids|**.security_group_id|**.security_groups"]
    to: [ec2.Vpc|ec2.Subnet|ec2.SecurityGroupRule]
    not: [id]
    wants: a security group
    source: sdk
  - at: ["* **.cidr_blocks|**.cidr_ipv4|**.destination_cidr_block"]
    to: [ec2.Vpc|ec2.Subnet]
    not: [id, arn]
    use: cidr_block
    source: sdk
  - at: [ec2.SecurityGroup ingress.cidr_blocks|egress.cidr_blocks, ec2.SecurityGroupRule cidr_blocks, vpc.SecurityGroup*gressRule cidr_ipv4]
    to: [ec2.SecurityGroup|ec2.Instance|ec2.Eip]
    not: [id, public_ip, private_ip]
    wants: a CIDR block, with the length of its prefix
    source: sdk
  - at: [ec2.Route gateway_id, ec2.RouteTable routes.gateway_id]
    to: [ec2.NatGateway]
    not: [id]
    move to: nat_gateway_id
    says: The route shows a difference at every update.
    severity: warning
    source: sdk ec2.Route
  - at: [ec2.Route nat_gateway_id, ec2.RouteTable routes.nat_gateway_id]
    to: [ec2.InternetGateway]
    not: [id]
    move to: gateway_id
    source: sdk ec2.Route
  - at: [ec2.NatGateway|ec2.EipAssociation allocation_id]
    to: [ec2.Eip]
    not: [public_ip, arn, association_id]
    use: allocation_id
    source: sdk
  - at: [s3.BucketObject|s3.BucketObjectv2|s3.BucketPolicy|s3.BucketPublicAccessBlock|s3.BucketOwnershipControls|s3.BucketNotification|s3.BucketVersioning*|s3.BucketAcl*|s3.Bucket*Configuration*|s3.BucketLogging* bucket, lambda_.Function|lambda_.LayerVersion s3_bucket, lb.LoadBalancer access_logs.bucket]
    to: [$bucket]
    not: [arn, bucket_domain_name, bucket_regional_domain_name]
    use: bucket
    source: sdk
  - at: [cloudfront.Distribution origins.domain_name]
    to: [$bucket]
    not: [id, arn, bucket]
    use: bucket_regional_domain_name
    source: sdk cloudfront.Distribution; service "The parameter Origin DomainName does not refer to a valid S3 bucket"
  - at: [cloudfront.Distribution logging_config.bucket]
    to: [$bucket]
    not: [arn]
    use: bucket_domain_name
    source: sdk
  - at: [cloudfront.Distribution origins.domain_name]
    to: [lambda_.FunctionUrl|apigatewayv2.Api|apigatewayv2.Stage|apigateway.Stage]
    not: [function_url, api_endpoint, invoke_url]
    wants: a domain name, without "https://"
    source: service "The parameter origin name cannot contain a colon"
  - at: [cloudfront.Distribution web_acl_id]
    to: [wafv2.WebAcl]
    not: [id, name]
    use: arn
    source: sdk
  - at: [cloudfront.Distribution *_cache_behavior*.lambda_function_associations.lambda_arn]
    to: [lambda_.Function]
    not: [arn, id, name, invoke_arn]
    use: qualified_arn
    source: service "The function ARN must reference a specific function version"
  - at: [apigateway.Integration uri, apigateway.Authorizer|apigatewayv2.Authorizer authorizer_uri]
    to: [lambda_.Function]
    not: [arn, id, name, qualified_arn]
    use: invoke_arn
    source: sdk
  - at: [apigatewayv2.Integration integration_uri]
    to: [lambda_.Function]
    not: [id, name]
    use: invoke_arn
    source: sdk
  - at: [apigatewayv2.Route target]
    to: [apigatewayv2.Integration]
    not: [id]
    wants: '"integrations/" before the id'
    source: sdk
  - at: [apigateway.* rest_api|rest_api_id, apigatewayv2.* api_id]
    to: [apigateway.RestApi|apigatewayv2.Api]
    not: [arn, name, execution_arn]
    use: id
    source: sdk
  - at: [apigateway.Resource parent_id, apigateway.Method|apigateway.Integration resource_id]
    to: [apigateway.RestApi]
    not: [id]
    use: root_resource_id
    source: sdk
  - at: [secretsmanager.SecretVersion|secretsmanager.SecretRotation secret_id]
    to: [secretsmanager.Secret]
    use: name
    source: sdk
  - at: [lambda_.Permission source_arn]
    to: [apigateway.RestApi|apigatewayv2.Api]
    not: [arn]
    use: execution_arn
    says: The API may not invoke the function.
    severity: warning
    source: sdk apigateway.RestApi
  - at: [lambda_.Permission function, lambda_.EventSourceMapping|lambda_.FunctionUrl function_name]
    to: [lambda_.Function]
    not: [invoke_arn]
    use: name
    source: sdk
  - at: [cloudwatch.EventTarget arn, sns.TopicSubscription endpoint, s3.BucketNotification lambda_functions.lambda_function_arn]
    to: [lambda_.Function|sqs.Queue]
    not: [id, name, invoke_arn]
    use: arn
    source: sdk
  - at: [lambda_.EventSourceMapping event_source_arn]
    to: [dynamodb.Table]
    not: [arn, id, name]
    use: stream_arn
    source: sdk
  - at: [lambda_.Function layers]
    to: [lambda_.LayerVersion]
    not: [layer_arn, layer_name]
    use: arn
    source: sdk
  - at: [sqs.QueuePolicy|sqs.RedrivePolicy|sqs.RedriveAllowPolicy queue_url]
    to: [sqs.Queue]
    not: [arn, name]
    use: url
    source: sdk
  - at: [sns.TopicSubscription topic, sns.TopicPolicy arn, cloudwatch.MetricAlarm alarm_actions|ok_actions|insufficient_data_actions]
    to: [sns.Topic]
    not: [name]
    use: arn
    source: sdk
  - at: [cloudwatch.EventTarget rule]
    to: [cloudwatch.EventRule]
    not: [arn]
    use: name
    source: api events PutTargets
  - at: [cloudwatch.LogSubscriptionFilter log_group, cloudwatch.LogStream|cloudwatch.LogMetricFilter log_group_name]
    to: [cloudwatch.LogGroup]
    not: [arn]
    use: name
    source: sdk
  - at: [cloudwatch.MetricAlarm dimensions.*]
    to: [lb.LoadBalancer|lb.TargetGroup]
    not: [arn, id]
    use: arn_suffix
    says: The alarm matches no metric.
    severity: warning
    source: sdk lb.LoadBalancer
  - at: [cloudwatch.LogGroup|rds.Instance|rds.Cluster|efs.FileSystem kms_key_id]
    to: [kms.Key]
    not: [id, key_id]
    use: arn
    source: sdk
  - at: [ecr.LifecyclePolicy|ecr.RepositoryPolicy repository]
    to: [ecr.Repository]
    not: [arn, repository_url]
    use: name
    source: sdk
  - at: [ecs.TaskDefinition container_definitions.image, lambda_.Function image_uri]
    to: [ecr.Repository]
    not: [arn, id]
    use: repository_url
    source: sdk ecr.Repository
  - at: [eks.NodeGroup|eks.Addon|eks.FargateProfile|eks.AccessEntry cluster_name]
    to: [eks.Cluster]
    not: [arn, endpoint]
    use: name
    source: sdk
  - at: [rds.Instance|rds.Cluster|rds.ClusterInstance db_subnet_group_name]
    to: [rds.SubnetGroup]
    not: [arn]
    use: name
    source: sdk
  - at: [rds.Instance|rds.Cluster db_subnet_group_name, elasticache.Cluster|elasticache.ReplicationGroup subnet_group_name]
    to: [ec2.Subnet|ec2.Vpc]
    not: [id]
    wants: the name of a subnet group
    source: sdk
  - at: [rds.Instance parameter_group_name, rds.Cluster db_cluster_parameter_group_name]
    to: [rds.ParameterGroup|rds.ClusterParameterGroup]
    not: [arn]
    use: name
    source: sdk
  - at: [route53.Record aliases.zone_id]
    when: {name: {from: [lb.LoadBalancer|elb.LoadBalancer|cloudfront.Distribution]}}
    to: [route53.Zone]
    not: [id, zone_id]
    wants: the hosted zone of the alias's target, which that resource has as an output
    source: api route53 AliasTarget
  - at: [route53.Record aliases.zone_id]
    to: [lb.LoadBalancer|elb.LoadBalancer]
    not: [id, arn]
    use: zone_id
    source: api route53 AliasTarget
  - at: [route53.Record aliases.zone_id]
    to: [cloudfront.Distribution]
    not: [id, arn]
    use: hosted_zone_id
    source: api route53 AliasTarget
  - at: [route53.Record aliases.name, cloudfront.Distribution origins.domain_name]
    to: [lb.LoadBalancer|elb.LoadBalancer]
    not: [id, arn, name]
    use: dns_name
    source: sdk
  - at: [route53.Record zone_id]
    to: [route53.Zone]
    not: [name, arn]
    use: zone_id
    source: sdk
  - at: [acm.CertificateValidation validation_record_fqdns]
    to: [route53.Record]
    not: [id]
    use: fqdn
    source: sdk
  - at: [lb.Listener load_balancer_arn|default_actions.target_group_arn, lb.TargetGroupAttachment target_group_arn, ecs.Service load_balancers.target_group_arn]
    to: [lb.LoadBalancer|lb.TargetGroup]
    not: [name, arn_suffix, dns_name]
    use: arn
    source: sdk
  - at: ["* **.target_group_arn|**.target_group_arns"]
    to: [lb.LoadBalancer|lb.Listener]
    not: [id, arn]
    wants: the ARN of a target group
    source: sdk
  - at: [lb.TargetGroupAttachment target_id]
    to: [ec2.Instance]
    not: [arn]
    use: id
    source: sdk
  - at: [cognito.* user_pool_id]
    to: [cognito.UserPool]
    not: [arn, name]
    use: id
    source: sdk

  # What the name of an input says, unless its documentation allows more.
  - at: &arns ["* **.*_arn|**.*_arns"]
    to: ["*"]
    not: [name, bucket, url]
    use: arn
    unless documented: &either '(?i)\b(name|ID|alias|identifier)s?,? or\b|\bor (the |an? )?(\w+ )?(name|ID|alias|identifier)'
    severity: warning
    source: sdk
  - at: *arns
    to: [$id-is-no-arn]
    not: [id, key_id]
    use: arn
    unless documented: *either
    severity: warning
    source: sdk, for the id that each resource is imported by
  - at: ["* **.*_name|**.*_names"]
    to: [$bucket, iam.*|eks.Cluster|ecr.Repository|rds.*Group|elasticache.*Group|autoscaling.Group]
    not: [arn]
    use: name
    unless documented: (?i)\bARN|Amazon Resource Name
    severity: warning
    source: sdk
