sources:
  recalled: What a model knows to be ForceNew in github.com/hashicorp/terraform-provider-aws; not compared with its source

replacing:
  - at: [rds.Instance availability_zone|character_set_name|db_name|engine|kms_key_id]
    source: provider, whose internal/service/rds/instance.go marks them ForceNew
  - at:
      - $bucket bucket|bucket_prefix
      - ec2.Vpc cidr_block
      - ec2.Subnet vpc_id|cidr_block|availability_zone|availability_zone_id
      - ec2.SecurityGroup name|name_prefix|description|vpc_id
      - ec2.RouteTable vpc_id
      - ec2.NatGateway subnet_id|allocation_id|connectivity_type
      - ec2.VpcEndpoint vpc_id|service_name|vpc_endpoint_type
      - ec2.Instance ami|availability_zone|subnet_id|key_name|private_ip
      - ec2.KeyPair key_name|public_key
      - ebs.Volume availability_zone|encrypted|kms_key_id|snapshot_id
      - efs.FileSystem creation_token|encrypted|kms_key_id|performance_mode
      - rds.Instance username|storage_encrypted
      - rds.Cluster cluster_identifier|database_name|engine|engine_mode|master_username|storage_encrypted|kms_key_id
      - rds.ParameterGroup|rds.ClusterParameterGroup name|family|description
      - docdb.Cluster cluster_identifier|master_username|storage_encrypted|kms_key_id
      - dynamodb.Table name|hash_key|range_key
      - elasticache.Cluster cluster_id|subnet_group_name
      - elasticache.ReplicationGroup replication_group_id|subnet_group_name|at_rest_encryption_enabled
      - opensearch.Domain domain_name
      - sqs.Queue|sns.Topic name|name_prefix
      - sqs.Queue fifo_queue
      - sns.Topic fifo_topic
      - iam.Role|iam.Policy|iam.InstanceProfile name|name_prefix|path
      - iam.Policy description
      - lambda_.Function name|package_type
      - ecr.Repository|ecs.Cluster|ecs.Service|eks.Cluster|kinesis.Stream|cloudwatch.LogGroup|secretsmanager.Secret|ssm.Parameter|route53.Zone|autoscaling.Group name
      - eks.Cluster role_arn|kubernetes_network_config.service_ipv4_cidr
      - eks.NodeGroup cluster_name|node_group_name|node_role_arn|instance_types|capacity_type|disk_size
      - lb.LoadBalancer name|internal|load_balancer_type
      - lb.TargetGroup name|port|protocol|target_type|vpc_id
      - acm.Certificate domain_name
      - kms.Key key_usage|customer_master_key_spec|multi_region
    source: recalled
  - at: ["* region"]
    setting: region
    source: recalled
