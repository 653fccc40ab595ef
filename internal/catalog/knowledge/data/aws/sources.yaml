sources:
  sdk: The documentation in pulumi-aws 7.51.1, of the entry's own input or resource unless another is named
  api: The API models in botocore 1.45.8
  provider: github.com/hashicorp/terraform-provider-aws, which pulumi-aws wraps, by the message that it gives
  bridge: provider/resources.go in github.com/pulumi/pulumi-aws, with SetAutonaming in github.com/pulumi/pulumi-terraform-bridge
  guide: The IAM User Guide, github.com/awsdocs/iam-user-guide
  service: The message with which the service refuses the request, as public repositories and bug reports quote it

same modules: {alb: lb}

groups:
  bucket: [s3.Bucket|s3.BucketV2]
