sources:
  sdk: The documentation in pulumi-azure-native 3.29.0, of the entry's own input or resource unless another is named
  naming: Naming rules and restrictions for Azure resources, resource-name-rules.md in github.com/MicrosoftDocs/azure-docs
  tags: Use tags to organize your Azure resources, tag-resources.md in github.com/MicrosoftDocs/azure-docs
  provider: AutoName, getDefaultName and Check in github.com/pulumi/pulumi-azure-native
  azurerm: The validators in internal/services of github.com/hashicorp/terraform-provider-azurerm
  unconfirmed: No source was at hand, so the entry gives only information
  service: The code or message with which the service refuses the request, as public repositories and bug reports quote it
