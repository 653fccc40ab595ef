names:
  - at: [iam.Role|iam.User name]
    max: 64
    chars: A-Za-z0-9_+=,.@-
    automatic: &automatic {separator: "-", random: 7, unless: [name_prefix], source: bridge}
    source: api iam CreateRole, CreateUser
  - at: [iam.Policy|iam.Group|iam.InstanceProfile|iam.RolePolicy|iam.UserPolicy|iam.GroupPolicy name]
    max: 128
    chars: A-Za-z0-9_+=,.@-
    automatic: *automatic
    source: api iam CreatePolicy, CreateGroup, CreateInstanceProfile, PutRolePolicy
  - at: [$bucket bucket]
    min: 3
    max: 63
    chars: a-z0-9.-
    first: a-z0-9
    last: a-z0-9
    without: [..]
    automatic: {separator: "-", random: 7, lower: true, unless: [bucket_prefix], source: bridge}
    in text: "arn:aws:s3:::"
    source: sdk; service InvalidBucketName
  - at: [lb.LoadBalancer|lb.TargetGroup|elb.LoadBalancer name]
    max: 32
    chars: A-Za-z0-9-
    first: A-Za-z0-9
    last: A-Za-z0-9
    automatic: *automatic
    source: api elbv2 CreateLoadBalancer, CreateTargetGroup; api elb CreateLoadBalancer
  - at: [lb.LoadBalancer name]
    not starting: [internal-]
    automatic: *automatic
    source: api elbv2 CreateLoadBalancer
  - at: [lb.LoadBalancer|lb.TargetGroup|elb.LoadBalancer name_prefix]
    max: 6
    source: provider "cannot be longer than 6 characters"
  - at: [ec2.SecurityGroup name]
    max: 255
    chars: &groupText 'A-Za-z0-9 ._:/()#,@\[\]+=&;{}!$*-'
    not starting: [sg-]
    automatic: *automatic
    source: api ec2 CreateSecurityGroup
  - at: [ec2.KeyPair key_name]
    max: 255
    automatic: {separator: "-", random: 7, unless: [key_name_prefix], source: bridge}
    source: bridge
  - at: [lambda_.Function name]
    max: 64
    chars: A-Za-z0-9_-
    automatic: *automatic
    source: api lambda CreateFunction
  - at: [sqs.Queue name]
    max: 80
    chars: A-Za-z0-9_.-
    pattern: '[^.]*(\.fifo)?'
    wants: a name with no dot but in the ending ".fifo"
    automatic: &notFifo {separator: "-", random: 7, unless: [name_prefix, fifo_queue], source: bridge}
    source: api sqs CreateQueue
  - at: [sns.Topic name]
    max: 256
    chars: A-Za-z0-9_.-
    pattern: '[^.]*(\.fifo)?'
    wants: a name with no dot but in the ending ".fifo"
    automatic: {<<: *notFifo, unless: [name_prefix, fifo_topic]}
    source: api sns CreateTopic
  - at: [ecr.Repository name]
    min: 2
    max: 256
    chars: a-z0-9._/-
    first: a-z0-9
    last: a-z0-9
    automatic: *automatic
    source: api ecr CreateRepository
  - at: [ecs.Cluster|ecs.Service name]
    max: 255
    chars: A-Za-z0-9_-
    automatic: *automatic
    source: api ecs CreateCluster, CreateService
  - at: [ecs.TaskDefinition family]
    max: 255
    chars: A-Za-z0-9_-
    source: api ecs RegisterTaskDefinition
  - at: [eks.Cluster name]
    max: 100
    chars: A-Za-z0-9_-
    first: A-Za-z0-9
    automatic: *automatic
    source: api eks CreateCluster
  - at: [dynamodb.Table name]
    min: 3
    max: 255
    chars: A-Za-z0-9_.-
    automatic: *automatic
    source: api dynamodb TableName
  - at: [rds.Instance identifier]
    <<: &database {max: 63, chars: a-z0-9-, first: a-z, last: a-z0-9, without: [--]}
    automatic: {random: 7, lower: true, unless: [identifier_prefix], source: bridge}
    source: api rds CreateDBInstance; provider "only lowercase alphanumeric characters and hyphens allowed"
  - at: [rds.Cluster cluster_identifier, rds.ClusterInstance identifier, redshift.Cluster cluster_identifier]
    <<: *database
    source: api rds CreateDBCluster; api redshift CreateCluster; provider "only lowercase alphanumeric characters and hyphens allowed"
  - at: [rds.SubnetGroup name]
    max: 255
    chars: a-z0-9 ._-
    # Whether the provider lowers the case here is not confirmed, so capitals pass.
    automatic: &lowered {separator: "-", random: 7, lower: true, unless: [name_prefix], source: bridge}
    source: provider "only lowercase alphanumeric characters, hyphens, underscores, periods, and spaces allowed"
  - at: [rds.ParameterGroup|rds.ClusterParameterGroup name]
    <<: *database
    max: 255
    chars: a-z0-9.-
    automatic: *lowered
    source: api rds CreateDBParameterGroup; provider "only lowercase alphanumeric characters and hyphens allowed in parameter group"
  - at: [elasticache.Cluster cluster_id]
    <<: &cache {max: 50, chars: A-Za-z0-9-, first: A-Za-z, last: A-Za-z0-9, without: [--]}
    automatic: {separator: "-", random: 7, lower: true, source: bridge}
    source: api elasticache CreateCacheCluster
  - at: [elasticache.ReplicationGroup replication_group_id]
    <<: *cache
    max: 40
    automatic: {separator: "-", random: 7, lower: true, source: bridge}
    source: api elasticache CreateReplicationGroup
  - at: [cloudwatch.LogGroup name]
    max: 512
    chars: A-Za-z0-9._/#-
    automatic: *automatic
    source: api logs CreateLogGroup
  - at: [cloudwatch.EventRule|kinesis.FirehoseDeliveryStream name]
    max: 64
    chars: A-Za-z0-9._-
    automatic: *automatic
    source: api events PutRule; api firehose CreateDeliveryStream
  - at: [cloudwatch.MetricAlarm name]
    max: 255
    automatic: *automatic
    source: bridge
  - at: [kinesis.Stream name]
    max: 128
    chars: A-Za-z0-9._-
    automatic: *automatic
    source: api kinesis CreateStream
  - at: [kms.Alias name]
    max: 256
    chars: A-Za-z0-9:/_-
    pattern: alias/.+
    wants: a name that starts with "alias/"
    not starting: [alias/aws/]
    source: api kms CreateAlias
  - at: [secretsmanager.Secret name]
    max: 512
    chars: A-Za-z0-9/_+=.@!-
    automatic: *automatic
    source: api secretsmanager CreateSecret
  - at: [ssm.Parameter name]
    chars: A-Za-z0-9_./:-
    pattern: '[^/]*|/.*|arn:.*'
    wants: a leading "/" in a name that has slashes
    automatic: *automatic
    source: api ssm PutParameter
  - at: [opensearch.Domain|elasticsearch.Domain domain_name]
    min: 3
    max: 28
    chars: a-z0-9-
    first: a-z
    source: api opensearch CreateDomain
  - at: [sfn.StateMachine name]
    max: 80
    chars: '^\s<>{}\[\]?*"#%\\^|~`$&,;:/'
    automatic: *automatic
    source: api stepfunctions CreateStateMachine
  - at: [apigateway.Stage stage_name]
    max: 128
    chars: A-Za-z0-9_-
    source: api apigateway CreateStage
  - at: [cloudfront.Function name]
    max: 64
    chars: A-Za-z0-9_-
    automatic: *automatic
    source: api cloudfront CreateFunction
  - at: [cognito.UserPoolDomain domain]
    chars: a-z0-9.-
    first: a-z0-9
    last: a-z0-9
    source: api cognito-idp CreateUserPoolDomain
  - at: [wafv2.WebAcl name]
    max: 128
    chars: A-Za-z0-9_-
    source: api wafv2 CreateWebACL
  - at: [codebuild.Project name]
    max: 150
    chars: A-Za-z0-9_-
    first: A-Za-z0-9
    automatic: *automatic
    source: api codebuild CreateProject
  - at: [elasticbeanstalk.Environment name]
    max: 40
    automatic: *automatic
    source: bridge

formats:
  - at: [ec2.SecurityGroup description|ingress.description|egress.description, ec2.SecurityGroupRule|vpc.SecurityGroup*gressRule description]
    max: 255
    chars: *groupText
    source: api ec2 CreateSecurityGroup, IpRange
  - at: [rds.Instance db_name, rds.Cluster database_name]
    chars: A-Za-z0-9_
    first: A-Za-z
    source: api rds CreateDBInstance
  - at: [iam.Role|iam.Policy|iam.User|iam.Group|iam.InstanceProfile path]
    first: /
    last: /
    source: api iam CreateRole
  - at: [lambda_.Permission principal]
    pattern: '.*[.:*0-9].*'
    wants: the domain of a service, such as "s3.amazonaws.com", an account or an ARN
    source: sdk; service "The provided principal was invalid"
  - at: [lambda_.Permission statement_id]
    max: 100
    chars: A-Za-z0-9_.-
    source: api lambda AddPermission
  - at: [lambda_.Function environment.variables]
    keys: true
    chars: A-Za-z0-9_
    source: api lambda EnvironmentVariableName
  - at: [lambda_.Function environment.variables]
    keys: true
    reserved: [AWS_REGION, AWS_DEFAULT_REGION, AWS_ACCESS_KEY, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN, AWS_LAMBDA_FUNCTION_NAME, AWS_EXECUTION_ENV, LAMBDA_TASK_ROOT]
    source: service "contains reserved keys"
  - at: [cloudwatch.EventRule schedule_expression]
    pattern: 'rate\((1 (minute|hour|day)|([2-9]|[1-9]\d+) (minute|hour|day)s)\)|cron\( *\S+ +\S+ +(\? +\S+ +\S+|\S+ +\S+ +\?) +\S+ *\)'
    wants: rate(1 minute), rate(5 minutes) and the like, or cron(...) with six fields and "?" for one of the two days
    source: api events PutRule; service "Parameter ScheduleExpression is not valid"
  - at: [ec2.LaunchTemplate user_data, ec2.Instance user_data_base64]
    chars: A-Za-z0-9+/=\s
    wants: base64
    source: sdk
  - at: [iam.RolePolicyAttachment|iam.UserPolicyAttachment|iam.GroupPolicyAttachment|iam.PolicyAttachment policy_arn, iam.Role managed_policy_arns, lambda_.Function role]
    # A word of one case may be a placeholder.
    pattern: 'arn:[^:]*:iam::[^:]*:.+|[^A-Z:]*|[^a-z:]*'
    wants: an ARN of the form arn:aws:iam::ACCOUNT:PATH
    source: api iam AttachRolePolicy; api lambda CreateFunction
  - at: [apigatewayv2.Route target]
    pattern: integrations/.+
    wants: '"integrations/" and the id of the integration'
    source: sdk
  - at: [cloudfront.Distribution origins.domain_name]
    without: ["://"]
    source: service "The parameter origin name cannot contain a colon"
