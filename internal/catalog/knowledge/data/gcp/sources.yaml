sources:
  sdk: The documentation in pulumi-gcp 10.2.0, of the entry's own input or resource unless another is named
  provider: The folder google-beta of github.com/hashicorp/terraform-provider-google-beta, which pulumi-gcp wraps
  bridge: provider/resources.go in github.com/pulumi/pulumi-gcp, and github.com/pulumi/pulumi-terraform-bridge
  unconfirmed: No source was at hand, so the entry gives only information
  service: The message with which the service refuses the request, as public repositories and bug reports quote it
