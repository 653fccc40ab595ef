readable:
  - at: [ssm.Parameter value]
    when: {type: [String, StringList]}
    severity: warning
    instead: the type "SecureString"
    source: api, whose PutParameter takes a key only for a SecureString
  - at: [ssm.Parameter insecure_value]
    severity: warning
    instead: '"value" with the type "SecureString"'
    source: sdk
  - at: ["* tags"]
    severity: warning
    instead: Secrets Manager
    source: api, which says of the tags of a KMS key not to include confidential information
  - at: [ec2.Instance|ec2.LaunchTemplate|ec2.LaunchConfiguration user_data*]
    severity: information
    instead: Secrets Manager
    source: api, whose DescribeInstanceAttribute returns it
  - at: [ecs.TaskDefinition container_definitions.environment.value]
    severity: information
    instead: the container's "secrets"
    source: api, which advises against plain environment variables for credentials
