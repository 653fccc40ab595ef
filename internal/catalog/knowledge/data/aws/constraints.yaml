constraints:
  - at: [cloudwatch.LogGroup]
    then: {retention_in_days: [unset, 0, 1, 2, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653]}
    says: A log group keeps events only for certain numbers of days, such as 7, 14, 30, 90 or 365.
    source: sdk; api logs Days
  - at: [lambda_.Function]
    then: {memory_size: {min: 128}}
    says: A function has a "memory_size" of at least 128.
    source: api lambda MemorySize
  - at: [secretsmanager.SecretVersion]
    then: {secret_string|secret_binary|secret_string_wo: written}
    says: A version of a secret needs "secret_string" or "secret_binary".
    source: sdk; api secretsmanager PutSecretValue
  - at: [acm.Certificate]
    then: {domain_name|private_key|private_key_wo: written}
    says: A certificate needs a "domain_name" to be issued, or a "private_key" to be imported.
    source: sdk
  - at: [dynamodb.Table]
    when: {billing_mode: [PROVISIONED, unset], restore_source_name: unset, restore_source_table_arn: unset}
    then: {read_capacity: set, write_capacity: set}
    says: A table needs "read_capacity" and "write_capacity" unless "billing_mode" is "PAY_PER_REQUEST".
    severity: information # one that exists keeps them
    source: sdk
  - at: [dynamodb.Table]
    when: {billing_mode: [PAY_PER_REQUEST]}
    then: {read_capacity: [0, unset], write_capacity: [0, unset]}
    says: A table that is paid per request can have no capacity.
    source: api dynamodb CreateTable
  - at: [dynamodb.Table]
    when: {stream_enabled: [true]}
    then: {stream_view_type: set}
    says: A table with a stream needs "stream_view_type".
    source: provider "stream_view_type is required when stream_enabled = true"
  - at: [dynamodb.Table]
    when: {local_secondary_indexes: set}
    then: {range_key: set}
    says: A table with a local index needs a "range_key".
    source: service "Table KeySchema does not have a range key"
  - at: [dynamodb.Table global_secondary_indexes|local_secondary_indexes]
    when: {projection_type: [INCLUDE]}
    then: {non_key_attributes: set}
    says: The projection "INCLUDE" needs "non_key_attributes".
    source: sdk

  - at: [ec2.FlowLog]
    then: {eni_id|subnet_id|vpc_id|transit_gateway_id|transit_gateway_attachment_id|regional_nat_gateway_id: set}
    says: A flow log needs what it logs, such as "vpc_id", "subnet_id" or "eni_id".
    source: sdk
  - at: [ec2.Instance]
    when: {launch_template: unset}
    then: {ami: set, instance_type: set}
    says: An instance needs "ami" and "instance_type" unless it has a "launch_template".
    source: sdk
  - at: [ec2.SecurityGroup ingress|egress]
    when: {protocol: ["-1", all]}
    then: {from_port: [0, unset], to_port: [0, unset]}
    says: A rule for all protocols needs 0 for both ports.
    source: sdk
  - at: [ec2.SecurityGroup ingress|egress]
    then: {cidr_blocks|ipv6_cidr_blocks|prefix_list_ids|security_groups|self: written}
    says: The rule names no addresses and no group, so it lets nothing through.
    severity: warning
    source: sdk ec2.SecurityGroupRule
  - at: [ec2.SecurityGroupRule]
    then: {cidr_blocks|ipv6_cidr_blocks|prefix_list_ids|source_security_group_id|self: written}
    says: A rule needs "cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids", "source_security_group_id" or "self".
    source: sdk
  - at: [vpc.SecurityGroup*gressRule]
    then: {cidr_ipv4|cidr_ipv6|prefix_list_id|referenced_security_group_id: set}
    says: A rule needs "cidr_ipv4", "cidr_ipv6", "prefix_list_id" or "referenced_security_group_id".
    source: sdk
  - at: [vpc.SecurityGroup*gressRule]
    when: {ip_protocol: [tcp, udp]}
    then: {from_port: set, to_port: set}
    says: A rule for TCP or UDP needs "from_port" and "to_port".
    source: sdk
  - at: [ec2.Route]
    then: {destination_cidr_block|destination_ipv6_cidr_block|destination_prefix_list_id: set}
    says: A route needs a destination, such as "destination_cidr_block".
    source: sdk
  - at: [ec2.Route]
    then: {"*gateway_id|network_interface_id|vpc_endpoint_id|vpc_peering_connection_id|*network_arn": set}
    says: A route needs a target, such as "gateway_id" or "nat_gateway_id".
    source: sdk
  - at: [ec2.RouteTableAssociation]
    then: {subnet_id|gateway_id: set}
    says: An association needs "subnet_id" or "gateway_id".
    source: sdk
  - at: [ec2.NatGateway]
    when: {connectivity_type: [public, unset], availability_mode: [zonal, unset]}
    then: {allocation_id: set}
    says: A public NAT gateway needs the "allocation_id" of an elastic IP.
    source: sdk
  - at: [ec2.VpcEndpoint]
    when: {vpc_endpoint_type: [Gateway, unset]}
    then: {subnet_ids: unset, security_group_ids: unset, private_dns_enabled: [false, unset]}
    says: Subnets, security groups and private DNS need "vpc_endpoint_type" to be "Interface"; the default is "Gateway".
    source: api ec2 CreateVpcEndpoint
  - at: [ec2.VpcEndpoint]
    when: {vpc_endpoint_type: [Interface]}
    then: {route_table_ids: unset}
    says: Only a gateway endpoint has route tables.
    source: api ec2 CreateVpcEndpoint
  - at: [ebs.Volume|efs.FileSystem]
    when: {kms_key_id: set}
    then: {encrypted: [true]}
    says: A "kms_key_id" needs "encrypted" to be true.
    source: sdk
  - at: [autoscaling.Group]
    then: {launch_configuration|launch_template|mixed_instances_policy: set}
    says: A group needs "launch_template", "launch_configuration" or "mixed_instances_policy".
    source: api autoscaling CreateAutoScalingGroup

  - at: [lambda_.Function]
    when: {package_type: [Zip, unset], image_uri: unset}
    then: {handler: set, runtime: set}
    says: A function that is no image needs "handler" and "runtime".
    source: api lambda CreateFunction
  - at: [lambda_.Function]
    when: {image_uri: set}
    then: {package_type: [Image]}
    says: A function with an "image_uri" needs "package_type" to be "Image".
    source: api lambda CreateFunction
  - at: [lambda_.Function]
    when: {package_type: [Image]}
    then: {runtime: unset, layers: unset}
    says: A function that is an image can have no "runtime" and no "layers".
    source: api lambda CreateFunction
  - at: [lambda_.Function]
    then: {code|image_uri|s3_bucket: set}
    says: A function needs "code", "image_uri" or "s3_bucket".
    source: sdk
  - at: [lambda_.EventSourceMapping]
    when: {event_source_arn: {from: [dynamodb.Table|kinesis.Stream]}}
    then: {starting_position: set}
    says: A mapping from a stream needs a "starting_position".
    source: api lambda CreateEventSourceMapping
  - at: [lambda_.EventSourceMapping]
    when: {event_source_arn: {from: [sqs.Queue]}}
    then: {starting_position: unset}
    says: A mapping from a queue can have no "starting_position".
    source: sdk

  - at: [ecs.TaskDefinition]
    when: {requires_compatibilities: [FARGATE]}
    then: {network_mode: [awsvpc], cpu: set, memory: set}
    says: A Fargate task needs "cpu", "memory", and "awsvpc" for its "network_mode".
    source: api ecs RegisterTaskDefinition
  - at: [ecs.TaskDefinition]
    when: {requires_compatibilities: [FARGATE], cpu: [256]}
    then: {memory: {min: 512, max: 2048}}
    says: A Fargate task with 256 CPU units can have 512, 1024 or 2048 MiB.
    source: api ecs RegisterTaskDefinition
  - at: [ecs.TaskDefinition]
    when: {requires_compatibilities: [FARGATE], cpu: [512]}
    then: {memory: {min: 1024, max: 4096}}
    says: A Fargate task with 512 CPU units can have from 1024 to 4096 MiB.
    source: api ecs RegisterTaskDefinition
  - at: [ecs.TaskDefinition]
    when: {requires_compatibilities: [FARGATE], cpu: [1024]}
    then: {memory: {min: 2048, max: 8192}}
    says: A Fargate task with 1024 CPU units can have from 2048 to 8192 MiB.
    source: api ecs RegisterTaskDefinition
  - at: [ecs.TaskDefinition]
    when: {requires_compatibilities: [FARGATE], cpu: [2048]}
    then: {memory: {min: 4096, max: 16384}}
    says: A Fargate task with 2048 CPU units can have from 4096 to 16384 MiB.
    source: api ecs RegisterTaskDefinition
  - at: [ecs.TaskDefinition]
    when: {requires_compatibilities: [FARGATE], cpu: [4096]}
    then: {memory: {min: 8192, max: 30720}}
    says: A Fargate task with 4096 CPU units can have from 8192 to 30720 MiB.
    source: api ecs RegisterTaskDefinition
  - at: [ecs.TaskDefinition]
    when: {requires_compatibilities: [FARGATE], container_definitions.logConfiguration.logDriver: [awslogs]}
    then: {execution_role_arn: set}
    says: A Fargate task that logs with "awslogs" needs an "execution_role_arn".
    source: service "Fargate requires task definition to have execution role ARN"
  - at: [ecs.Service]
    when: {task_definition.@TaskDefinition.network_mode: [awsvpc], deployment_controller: unset}
    then: {network_configuration: set}
    says: A service whose task has the network mode "awsvpc" needs a "network_configuration".
    source: api ecs CreateService
  - at: [ecs.Service]
    when: {launch_type: [FARGATE], deployment_controller: unset}
    then: {network_configuration: set}
    says: A Fargate service needs a "network_configuration".
    source: api ecs CreateService, RegisterTaskDefinition
  - at: [ecs.Service]
    when: {launch_type: [FARGATE]}
    then: &ipTargets {load_balancers.target_group_arn.@TargetGroup.target_type: [ip]}
    says: The target group of a Fargate service needs "target_type" to be "ip".
    source: api ecs LoadBalancer
  - at: [ecs.Service]
    when: {task_definition.@TaskDefinition.network_mode: [awsvpc]}
    then: *ipTargets
    says: The target group of a task with the network mode "awsvpc" needs "target_type" to be "ip".
    source: api ecs LoadBalancer

  - at: [lb.TargetGroup]
    when: {target_type: [instance, ip, alb, unset]}
    then: {port: set, protocol: set, vpc_id: set}
    says: A target group needs "port", "protocol" and "vpc_id" unless its "target_type" is "lambda".
    source: sdk
  - at: [lb.LoadBalancer]
    then: {subnets|subnet_mappings: written}
    says: A load balancer needs "subnets" or "subnet_mappings".
    source: api elbv2 CreateLoadBalancer
  - at: [lb.LoadBalancer]
    when: {load_balancer_type: [application, unset], subnets: set, customer_owned_ipv4_pool: unset}
    then: {subnets: {items: 2}}
    says: An application load balancer needs subnets in two availability zones, except on an outpost or in a local zone.
    severity: warning
    source: api elbv2 CreateLoadBalancer
  - at: [lb.Listener]
    when: {protocol: [HTTPS, TLS]}
    then: {certificate_arn: set}
    says: A listener for HTTPS or TLS needs a "certificate_arn".
    source: api elbv2 CreateListener
  - at: [lb.Listener]
    when: {protocol: [HTTP, TCP]}
    then: {certificate_arn: unset}
    says: Only a listener for HTTPS or TLS can have a certificate.
    source: api elbv2 CreateListener
  - at: &actions [lb.Listener default_actions, lb.ListenerRule actions]
    when: {type: [forward]}
    then: {target_group_arn|forward: set}
    says: The action "forward" needs "target_group_arn" or "forward".
    source: sdk
  - at: *actions
    when: {type: [redirect]}
    then: {redirect: set}
    says: The action "redirect" needs "redirect".
    source: sdk
  - at: *actions
    when: {type: [fixed-response]}
    then: {fixed_response: set}
    says: The action "fixed-response" needs "fixed_response".
    source: sdk

  - at: [route53.Record]
    when: {aliases: unset}
    then: {ttl: set, records: written}
    says: A record that is no alias needs "ttl" and "records".
    source: provider "required field is not set"
  - at: [route53.Record]
    when: {aliases: set}
    then: {ttl: unset, records: unset}
    says: An alias can have no "ttl" and no "records".
    source: sdk
  - at: [route53.Record]
    when: {"*_routing_polic*": {not: [false, unset]}}
    then: {set_identifier: set}
    says: A record with a routing policy needs a "set_identifier".
    source: sdk
  - at: [cloudfront.Distribution viewer_certificate]
    when: {acm_certificate_arn|iam_certificate_id: set}
    then: {ssl_support_method: set}
    says: A certificate of your own needs an "ssl_support_method".
    source: sdk
  - at: [cloudfront.Distribution default_cache_behavior|ordered_cache_behaviors]
    then: {cache_policy_id|forwarded_values: set}
    says: A cache behavior needs "cache_policy_id" or "forwarded_values".
    source: api cloudfront DefaultCacheBehavior
  - at: [cloudfront.Distribution]
    when: {aliases: set}
    then: {viewer_certificate.acm_certificate_arn|viewer_certificate.iam_certificate_id: set}
    says: A distribution with "aliases" needs a certificate of your own.
    source: api cloudfront ViewerCertificate
  - at: [apigateway.Integration]
    when: {type: [AWS, AWS_PROXY, HTTP, HTTP_PROXY]}
    then: {integration_http_method: set, uri: set}
    says: An integration that is no mock needs "uri" and "integration_http_method".
    source: sdk
  - at: [apigateway.Integration]
    when: {type: [AWS_PROXY]}
    then: {integration_http_method: [POST, ANY, unset]}
    says: A Lambda function can only be invoked with "POST", whatever the method of the request.
    severity: warning
    source: sdk

  - at: [rds.Instance]
    when: {snapshot_identifier: unset, replicate_source_db: unset, restore_to_point_in_time: unset, s3_import: unset}
    then: {allocated_storage: set, engine: set, username: set}
    says: A new database needs "allocated_storage", "engine" and "username".
    severity: information # one that exists keeps them
    source: provider "required field is not set"
  - at: [rds.Instance]
    when: {iops: {min: 1}}
    then: {storage_type: {not: [gp2, standard]}}
    says: Only the storage types "io1", "io2" and "gp3" take "iops".
    source: sdk
  - at: [rds.Instance|rds.ClusterInstance]
    when: {monitoring_interval: {min: 1}}
    then: {monitoring_role_arn: set}
    says: A "monitoring_interval" needs a "monitoring_role_arn".
    source: api rds CreateDBInstance
  - at: [rds.Instance]
    when: {manage_master_user_password: [true]}
    then: {password: unset}
    says: A database whose password is managed can be given no "password".
    source: sdk
  - at: [rds.SubnetGroup]
    then: {subnet_ids: {items: 2}}
    says: A subnet group needs subnets in two availability zones, except in a local zone.
    severity: warning
    source: api rds CreateDBSubnetGroup
  - at: [eks.Cluster]
    then: {vpc_config.subnet_ids: {items: 2}}
    when: {outpost_config: unset}
    says: A cluster needs at least two subnets.
    source: api eks CreateCluster
  - at: [elasticache.ReplicationGroup]
    when: {auth_token: set}
    then: {transit_encryption_enabled: [true]}
    says: An "auth_token" needs "transit_encryption_enabled" to be true.
    source: sdk

  - at: [sqs.Queue]
    when: {fifo_queue: [true]}
    then: {name: &fifo {matches: '\.fifo$'}}
    says: The name of a FIFO queue must end with ".fifo".
    source: api sqs CreateQueue
  - at: [sqs.Queue]
    when: {name: *fifo}
    then: {fifo_queue: [true]}
    says: A queue whose name ends with ".fifo" needs "fifo_queue" to be true.
    source: api sqs CreateQueue
  - at: [sqs.Queue]
    when: {content_based_deduplication: [true]}
    then: {fifo_queue: [true]}
    says: Only a FIFO queue has "content_based_deduplication".
    source: sdk
  - at: [sns.Topic]
    when: {fifo_topic: [true]}
    then: {name: *fifo}
    says: The name of a FIFO topic must end with ".fifo".
    source: api sns CreateTopic
  - at: [sns.Topic]
    when: {name: *fifo}
    then: {fifo_topic: [true]}
    says: A topic whose name ends with ".fifo" needs "fifo_topic" to be true.
    source: api sns CreateTopic
  - at: [cloudwatch.EventRule]
    then: {schedule_expression|event_pattern: set}
    says: A rule needs "schedule_expression" or "event_pattern".
    source: sdk
  - at: [cloudwatch.MetricAlarm]
    when: {metric_name: set}
    then: {statistic|extended_statistic: set}
    says: An alarm on a metric needs "statistic" or "extended_statistic".
    source: api cloudwatch PutMetricAlarm
  - at: [ssm.Parameter]
    then: {value|insecure_value|value_wo: written}
    says: A parameter needs a "value".
    source: api ssm PutParameter

declarations:
  - at: [dynamodb.Table]
    uses: hash_key|range_key|*_secondary_indexes.hash_key|*_secondary_indexes.range_key|global_secondary_indexes.key_schemas.attribute_name
    among: attributes.name
    unused: The attribute %q is the key of neither the table nor an index, and only keys may be declared.
    source: sdk; provider "All attributes must be indexed"
  - at: [cloudfront.Distribution]
    uses: default_cache_behavior.target_origin_id|ordered_cache_behaviors.target_origin_id
    among: origins.origin_id|origin_groups.origin_id
    source: api cloudfront DefaultCacheBehavior
  - at: [ecs.TaskDefinition]
    uses: container_definitions.mountPoints.sourceVolume
    among: volumes.name
    source: api ecs MountPoint
  - at: [ecs.Service]
    uses: load_balancers.container_name
    among: task_definition.@TaskDefinition.container_definitions.name
    source: api ecs LoadBalancer
  - at: [ecs.Service]
    uses: load_balancers.container_port
    among: task_definition.@TaskDefinition.container_definitions.portMappings.containerPort
    source: api ecs LoadBalancer

distinct:
  - at: [ec2.NetworkAcl]
    list: ingress
    by: [rule_no]
    source: api ec2 CreateNetworkAclEntry
  - at: [dynamodb.Table]
    list: global_secondary_indexes|local_secondary_indexes
    by: [name]
    source: api dynamodb CreateTable

ranges:
  - at: [ec2.Vpc]
    block: cidr_block
    exact: true
    prefix: [16, 28]
    source: provider CIDRNetwork(16, 28)
  - at: [ec2.Subnet]
    block: cidr_block
    exact: true
    prefix: [16, 28]
    within: vpc_id.@Vpc.cidr_block
    extended by: [ec2.VpcIpv4CidrBlockAssociation]
    apart in: vpc_id
    source: api ec2 CreateSubnet; provider "is not a valid IPv4 CIDR block"
  - at: [ec2.SecurityGroup ingress|egress, ec2.SecurityGroupRule]
    block: cidr_blocks
    family: 4
    exact: true
    source: provider "is not a valid CIDR block"
  - at: [ec2.SecurityGroup ingress|egress, ec2.SecurityGroupRule]
    block: ipv6_cidr_blocks
    family: 6
    source: sdk
  - at: [vpc.SecurityGroup*gressRule]
    block: cidr_ipv4
    family: 4
    source: sdk
  - at: [ec2.Route]
    block: destination_cidr_block
    family: 4
    exact: true
    source: provider "is not a valid IPv4 CIDR block"
  - at: [ec2.RouteTable routes, ec2.NetworkAcl ingress|egress, ec2.NetworkAclRule, ec2.VpcIpv4CidrBlockAssociation]
    block: cidr_block
    family: 4
    source: sdk

inline:
  - {at: [ec2.SecurityGroup ingress], apart: [ec2.SecurityGroupRule security_group_id], when: {type: [ingress]}, source: sdk}
  - {at: [ec2.SecurityGroup egress], apart: [ec2.SecurityGroupRule security_group_id], when: {type: [egress]}, source: sdk}
  - {at: [ec2.SecurityGroup ingress], apart: [vpc.SecurityGroupIngressRule security_group_id], source: sdk}
  - {at: [ec2.SecurityGroup egress], apart: [vpc.SecurityGroupEgressRule security_group_id], source: sdk}
  - {at: [ec2.RouteTable routes], apart: [ec2.Route route_table_id], source: sdk}
  - {at: [ec2.NetworkAcl ingress], apart: [ec2.NetworkAclRule network_acl_id], when: {egress: [false, unset]}, source: sdk}
  - {at: [ec2.NetworkAcl egress], apart: [ec2.NetworkAclRule network_acl_id], when: {egress: [true]}, source: sdk}
  - {at: [ec2.ManagedPrefixList entries], apart: [ec2.ManagedPrefixListEntry prefix_list_id], source: sdk}
  - {at: [ec2.Instance ebs_block_devices], apart: [ec2.VolumeAttachment instance_id], source: sdk ec2.VolumeAttachment}
  - {at: [ec2.VpcEndpoint route_table_ids], apart: [ec2.VpcEndpointRouteTableAssociation vpc_endpoint_id], source: sdk}
  - {at: [iam.Role managed_policy_arns], apart: [iam.RolePolicyAttachment role, iam.PolicyAttachment roles], source: sdk}
  - {at: [iam.Role inline_policies], apart: [iam.RolePolicy role], source: sdk}
  - {at: [route53.Zone vpcs], apart: [route53.ZoneAssociation zone_id], source: sdk}
  - {at: [dynamodb.Table replicas], apart: [dynamodb.TableReplica global_table_arn], source: sdk dynamodb.TableReplica}
  - {at: [dynamodb.Table global_secondary_indexes], apart: [dynamodb.GlobalSecondaryIndex table_name], source: sdk dynamodb.GlobalSecondaryIndex}
  - {at: [autoscaling.Group target_group_arns|load_balancers], apart: [autoscaling.Attachment autoscaling_group_name], source: sdk}
  - {at: [$bucket policy], apart: [s3.BucketPolicy bucket], source: sdk}
  - {at: [$bucket cors_rules], apart: [s3.BucketCorsConfiguration* bucket], source: sdk}
  - {at: [$bucket lifecycle_rules], apart: [s3.BucketLifecycleConfiguration* bucket], source: sdk}
  - {at: [s3.Bucket versioning], apart: [s3.BucketVersioning* bucket], source: sdk}
  - {at: [s3.Bucket website], apart: [s3.BucketWebsiteConfiguration* bucket], source: sdk}
  - {at: [s3.AccessPoint policy], apart: [s3control.AccessPointPolicy access_point_arn], source: sdk}
  - {at: [sqs.Queue policy], apart: [sqs.QueuePolicy queue_url], source: api sqs SetQueueAttributes}
  - {at: [sns.Topic policy], apart: [sns.TopicPolicy arn], source: api sns SetTopicAttributes}
  - {at: [kms.Key policy], apart: [kms.KeyPolicy key_id], source: sdk}

exclusive:
  - at: [s3.BucketPolicy|s3.BucketNotification|s3.BucketCorsConfiguration*|s3.BucketLifecycleConfiguration*|s3.BucketReplicationConfig]
    same: [bucket]
    source: sdk
  - at: [s3.BucketPublicAccessBlock|s3.BucketOwnershipControls|s3.BucketVersioning*|s3.BucketWebsiteConfiguration*|s3.BucketServerSideEncryptionConfiguration*]
    same: [bucket]
    source: api s3 PutPublicAccessBlock and its like, which replace the whole setting
  - {at: [s3.BucketObject|s3.BucketObjectv2], same: [bucket, key], needs: [key], source: api s3 PutObject}
  - {at: [sqs.QueuePolicy], same: [queue_url], source: api sqs SetQueueAttributes}
  - {at: [sns.TopicPolicy], same: [arn], source: api sns SetTopicAttributes}
  - {at: [ecr.RepositoryPolicy|ecr.LifecyclePolicy], same: [repository], source: api ecr SetRepositoryPolicy and PutLifecyclePolicy}
  - {at: [secretsmanager.SecretPolicy], same: [secret_arn], source: api secretsmanager PutResourcePolicy}
  - {at: [iam.GroupMembership], same: [group], source: sdk}
  - {at: [iam.RolePolicy], same: [role, name], needs: [name], source: api iam PutRolePolicy}
  - {at: [iam.PolicyAttachment], same: [policy_arn], source: sdk}
  - {at: [iam.PolicyAttachment], with: [iam.RolePolicyAttachment|iam.UserPolicyAttachment|iam.GroupPolicyAttachment], same: [policy_arn], source: sdk}
  - {at: [cloudwatch.EventBusPolicy], with: [cloudwatch.EventPermission], same: [event_bus_name], source: sdk}
  - {at: [cloudwatch.MetricAlarm], same: [name], needs: [name], source: api cloudwatch PutMetricAlarm}
