documents:
  - at:
      - iam.Policy|iam.RolePolicy|iam.UserPolicy|iam.GroupPolicy policy
      - iam.Role inline_policies.policy
      - ssoadmin.PermissionSetInlinePolicy inline_policy
    shape: identity policy
    source: guide reference_policies_grammar
  - at: [iam.Role assume_role_policy]
    shape: trust policy
    source: guide reference_policies_grammar; service "Has prohibited field Resource"
  - at: [$bucket policy, s3.BucketPolicy|s3.AccessPoint policy]
    shape: bucket policy
    source: guide reference_policies_grammar
  - at:
      - sqs.Queue|sqs.QueuePolicy|sns.Topic|sns.TopicPolicy|kms.Key|kms.KeyPolicy|ecr.RepositoryPolicy|ecr.RegistryPolicy policy
      - secretsmanager.Secret|secretsmanager.SecretPolicy|efs.FileSystemPolicy|ec2.VpcEndpoint|ec2.VpcEndpointPolicy policy
      - apigateway.RestApi|apigateway.RestApiPolicy|cloudwatch.EventBusPolicy|dynamodb.ResourcePolicy|backup.VaultPolicy|glue.ResourcePolicy|iot.Policy policy
      - opensearch.Domain|opensearch.DomainPolicy|elasticsearch.Domain|elasticsearch.DomainPolicy access_policies
      - cloudwatch.LogResourcePolicy policy_document
    shape: policy
    source: guide reference_policies_grammar
  - at: [ecs.TaskDefinition container_definitions]
    shape: container definitions
    source: api ecs ContainerDefinition; provider "cannot unmarshal"
  - at: [ecr.LifecyclePolicy policy, sqs.Queue redrive_policy, cloudwatch.EventRule event_pattern, sfn.StateMachine definition]
    shape: json
    source: sdk

shapes:
  json: {}
  policy: &policy
    name: a policy
    type: object
    required: [Statement]
    keys: &policyKeys
      Version:
        doc: The version of the policy language, which is no date of your own. Policy variables need `2012-10-17`.
        values: ["2012-10-17", "2008-10-17"]
      Id: {doc: An identifier for the policy., type: string}
      Statement: &statement
        name: a statement
        doc: One statement or a list of them. Each allows or denies actions.
        type: object
        list: allowed
        required: [Effect, Action|NotAction]
        exclusive: [Action|NotAction, Resource|NotResource, Principal|NotPrincipal]
        keys: &statementKeys
          Sid: {doc: A label for the statement., type: string}
          Effect:
            doc: Whether the statement allows or denies. A denial wins over any permission.
            values: [Allow, Deny]
          Action: &action
            doc: The actions that the statement covers, each as `service:Action`. `*` and `?` are wildcards.
            type: string
            list: allowed
            words: actions
          NotAction: {<<: *action, doc: The statement covers every action but these.}
          Resource: &resource
            doc: The ARNs of what the statement covers, or `*`.
            type: string
            list: allowed
          NotResource: {<<: *resource, doc: The statement covers every resource but these.}
          Principal: &principal
            name: a principal
            doc: Who is allowed or denied, by kind, or `*` for everyone.
            type: object
            values: ["*"]
            keys:
              AWS: {doc: "Accounts, roles and users, by ARN or by account number.", list: allowed}
              Service: {doc: "Services, such as `lambda.amazonaws.com`.", type: string, list: allowed, format: {pattern: '\*|[^ .]+(\.[^ .]+)+', wants: the domain name of a service}}
              Federated: {doc: "Identity providers, by ARN or by domain.", type: string, list: allowed}
              CanonicalUser: {doc: Canonical user ids of S3., type: string, list: allowed}
          NotPrincipal: {<<: *principal, doc: The statement covers everyone but these.}
          Condition:
            name: a condition
            doc: When the statement applies, as operators that each map condition keys to values. All must hold.
            type: object
            key prefixes: ["ForAllValues:", "ForAnyValue:"]
            key suffixes: [IfExists]
            keys:
              StringEquals: {type: object, doc: The text is equal.}
              StringNotEquals: {type: object, doc: The text differs.}
              StringEqualsIgnoreCase: {type: object, doc: "The text is equal, case aside."}
              StringNotEqualsIgnoreCase: {type: object, doc: "The text differs, case aside."}
              StringLike: {type: object, doc: "The text matches a pattern with `*` and `?`."}
              StringNotLike: {type: object, doc: "The text does not match a pattern with `*` and `?`."}
              NumericEquals: {type: object, doc: The number is equal.}
              NumericNotEquals: {type: object, doc: The number differs.}
              NumericLessThan: {type: object, doc: The number is less.}
              NumericLessThanEquals: {type: object, doc: The number is less or equal.}
              NumericGreaterThan: {type: object, doc: The number is greater.}
              NumericGreaterThanEquals: {type: object, doc: The number is greater or equal.}
              DateEquals: {type: object, doc: The time is equal.}
              DateNotEquals: {type: object, doc: The time differs.}
              DateLessThan: {type: object, doc: The time is earlier.}
              DateLessThanEquals: {type: object, doc: The time is earlier or equal.}
              DateGreaterThan: {type: object, doc: The time is later.}
              DateGreaterThanEquals: {type: object, doc: The time is later or equal.}
              Bool: {type: object, doc: The key is true or false.}
              BinaryEquals: {type: object, doc: The bytes equal those given in base64.}
              IpAddress: {type: object, doc: The address is in a CIDR block.}
              NotIpAddress: {type: object, doc: The address is outside a CIDR block.}
              ArnEquals: {type: object, doc: "The ARN matches, with wildcards."}
              ArnLike: {type: object, doc: "The ARN matches, with wildcards."}
              ArnNotEquals: {type: object, doc: "The ARN does not match, with wildcards."}
              ArnNotLike: {type: object, doc: "The ARN does not match, with wildcards."}
              "Null": {type: object, doc: "The key is absent (`true`) or present (`false`)."}
  identity policy:
    <<: *policy
    keys:
      <<: *policyKeys
      Statement:
        <<: *statement
        name: a statement of an identity's policy
        required: [Effect, Action|NotAction, Resource|NotResource]
        forbidden: [Principal, NotPrincipal]
        keys:
          <<: *statementKeys
          Sid: {doc: "A label for the statement, of letters and digits.", type: string, format: {chars: A-Za-z0-9}}
          Resource: &arns {<<: *resource, format: {pattern: '\*|arn:.*|\$\{.*', wants: an ARN or "*"}}
  trust policy:
    <<: *policy
    keys:
      <<: *policyKeys
      Statement:
        <<: *statement
        name: a statement of a trust policy
        required: [Effect, Action|NotAction, Principal|NotPrincipal]
        forbidden: [Resource, NotResource]
  bucket policy:
    <<: *policy
    keys:
      <<: *policyKeys
      Statement:
        <<: *statement
        name: a statement of a bucket's policy
        required: [Effect, Action|NotAction, Resource|NotResource, Principal|NotPrincipal]
        keys: {<<: *statementKeys, Resource: *arns}

groups:
  statement: [iam.Policy|iam.RolePolicy|iam.UserPolicy|iam.GroupPolicy|s3.BucketPolicy policy.Statement]

references:
  - at: [$statement Resource]
    to: [$id-is-no-arn]
    not: [id, name, bucket, url]
    use: arn
    source: guide reference_policies_elements_resource

constraints:
  - at: [$statement]
    when: {Action: {every: {matches: '(?i)^s3:(Get|Put|Delete)Object$'}}, Effect: [Allow]}
    then: {Resource: {some: {not: {from: [$bucket], output: arn}}}}
    says: Actions on objects need the ARN of the bucket followed by "/*", so this statement allows nothing.
    severity: warning
    source: service "Action does not apply to any resource(s) in statement"
