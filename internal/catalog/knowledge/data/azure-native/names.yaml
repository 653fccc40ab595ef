# A resource at the top of its service gets 8 random characters, and one inside another gets none.
names:
  - {at: [compute.DiskEncryptionSet disk_encryption_set_name], max: 80, chars: A-Za-z0-9_-, source: sdk}
  - at: [resources.ResourceGroup resource_group_name]
    max: 90
    chars: '\p{L}\p{N}_().-'
    last: ^.
    automatic: &random {random: 8, source: provider}
    source: naming
  - at: [storage.StorageAccount account_name]
    <<: &plain {min: 3, max: 24, chars: a-z0-9}
    automatic: *random
    source: naming
  - at: [batch.BatchAccount account_name]
    <<: *plain
    automatic: *random
    source: naming
  - at: [storage.BlobContainer container_name]
    min: 3
    max: 63
    chars: a-z0-9$-
    last: a-z0-9
    without: [--]
    automatic: &copied {source: provider}
    source: naming
  - at: [storage.FileShare share_name, storage.Queue queue_name]
    <<: &lowerLabel {min: 3, max: 63, chars: a-z0-9-, first: a-z0-9, last: a-z0-9}
    without: [--]
    automatic: *copied
    source: naming
  - at: [storage.Table table_name]
    min: 3
    max: 63
    chars: A-Za-z0-9
    first: A-Za-z
    automatic: *copied
    source: naming
  - at: [storage.BlobServiceProperties blob_services_name, storage.ManagementPolicy management_policy_name, storage.FileServiceProperties file_services_name]
    pattern: (?i)default
    wants: the name "default"
    source: naming
  - at: [keyvault.Vault vault_name]
    <<: &word {chars: A-Za-z0-9-, first: A-Za-z, last: A-Za-z0-9}
    min: 3
    max: 24
    without: [--]
    automatic: *random
    source: naming
  - at: [keyvault.Secret secret_name, keyvault.Key key_name]
    max: 127
    chars: A-Za-z0-9-
    automatic: *copied
    source: naming
  - at: [containerregistry.Registry registry_name]
    min: 5
    max: 50
    chars: A-Za-z0-9
    automatic: *random
    source: naming
  - at: [containerservice.ManagedCluster resource_name]
    <<: &label {chars: A-Za-z0-9-, first: A-Za-z0-9, last: A-Za-z0-9}
    max: 63
    chars: A-Za-z0-9_-
    automatic: *random
    source: naming
  - at: [containerservice.ManagedCluster dns_prefix]
    <<: *label
    max: 54
    source: azurerm containers/validate
  - at: [containerservice.ManagedCluster agent_pool_profiles.name]
    <<: &pool {max: 12, chars: a-z0-9, first: a-z}
    source: azurerm containers/validate
  - at: [containerservice.AgentPool agent_pool_name]
    <<: *pool
    automatic: *copied
    source: azurerm containers/validate
  - at: [containerinstance.ContainerGroup containers.name]
    <<: *lowerLabel
    min: 1
    source: service "The container name must contain no more than 63 characters and must match the regex"
  - at: [containerinstance.ContainerGroup container_group_name]
    max: 63
    automatic: *random
    source: naming
  - at: [app.ContainerApp container_app_name]
    <<: *lowerLabel
    min: 2
    max: 32
    without: [--]
    automatic: *random
    source: azurerm containerapps/validate
  - at: [app.ContainerApp configuration.secrets.name]
    chars: a-z0-9.-
    source: azurerm containerapps/validate
  - at: [app.ManagedEnvironment environment_name, web.WebApp name]
    max: 60
    chars: '\p{L}\p{N}-'
    automatic: *random
    source: naming; azurerm containerapps/validate
  - at: [web.AppServicePlan name]
    max: 60
    chars: '\p{L}\p{N}_-'
    automatic: *random
    source: azurerm appservice/validate
  # Azure takes capitals in the names of these servers, and lowers them.
  - at: [sql.Server server_name]
    <<: *label
    max: 63
    automatic: *random
    source: naming
  - at: [dbforpostgresql.Server|dbformysql.Server server_name]
    <<: *lowerLabel
    automatic: *random
    source: naming; azurerm postgres/validate
  - at: [sql.Database database_name]
    max: 128
    chars: ^<>*%&:\\/?
    automatic: *copied
    source: naming
  - at: [cosmosdb.DatabaseAccount account_name]
    <<: *lowerLabel
    max: 50
    automatic: *random
    source: naming; azurerm cosmos
  - at: [redis.Redis name]
    <<: *label
    max: 63
    without: [--]
    automatic: *random
    source: naming
  - at: [operationalinsights.Workspace workspace_name]
    <<: *label
    min: 4
    max: 63
    automatic: *random
    source: naming
  - at: [managedidentity.UserAssignedIdentity resource_name]
    min: 3
    max: 128
    chars: A-Za-z0-9_-
    first: A-Za-z0-9
    automatic: *random
    source: naming
  - at: [servicebus.Namespace|eventhub.Namespace namespace_name, automation.AutomationAccount automation_account_name]
    <<: *word
    min: 6
    max: 50
    automatic: *random
    source: naming
  - at: [apimanagement.ApiManagementService service_name]
    <<: *word
    max: 50
    automatic: *random
    source: naming; azurerm apimanagement
  - at: [datafactory.Factory factory_name]
    <<: *label
    min: 3
    max: 63
    automatic: *random
    source: naming
  - at: [databricks.Workspace workspace_name]
    min: 3
    max: 64
    chars: A-Za-z0-9_-
    automatic: *random
    source: azurerm databricks/validate
  - at: [synapse.Workspace workspace_name]
    <<: *lowerLabel
    min: 1
    max: 50
    automatic: *random
    source: azurerm synapse/validate
  - at: [synapse.BigDataPool big_data_pool_name]
    max: 15
    chars: A-Za-z0-9
    first: A-Za-z
    automatic: *copied
    source: azurerm synapse/validate
  - at: [cdn.Profile profile_name]
    <<: *label
    max: 260
    automatic: *random
    source: naming
  - at: [cdn.Endpoint endpoint_name]
    <<: *label
    max: 50
    automatic: *random
    source: naming
  - at: [compute.VirtualMachine vm_name]
    max: 64
    automatic: *random
    source: naming
  - at: [logic.Workflow workflow_name]
    max: 80
    chars: A-Za-z0-9_.()-
    automatic: *random
    source: naming
  - at: [network.VirtualNetwork virtual_network_name]
    <<: &network {max: 80, chars: '\p{L}\p{N}_.-', first: '\p{L}\p{N}', last: '\p{L}\p{N}_'}
    max: 64
    automatic: *random
    source: naming
  - at:
      - network.NetworkSecurityGroup network_security_group_name
      - network.PublicIPAddress public_ip_address_name
      - network.NetworkInterface network_interface_name
      - network.RouteTable route_table_name
      - network.LoadBalancer load_balancer_name
      - network.ApplicationGateway application_gateway_name
      - network.AzureFirewall azure_firewall_name
      - network.BastionHost bastion_host_name
      - network.VirtualNetworkGateway virtual_network_gateway_name
      - network.PrivateEndpoint private_endpoint_name
      - network.NatGateway nat_gateway_name
    <<: *network
    automatic: *random
    source: naming
  - at: [network.Subnet subnet_name, network.Route route_name, network.SecurityRule security_rule_name, network.VirtualNetworkPeering virtual_network_peering_name]
    <<: *network
    automatic: *copied
    source: naming
  - at: [network.NetworkSecurityGroup security_rules.name, network.VirtualNetwork subnets.name, network.RouteTable routes.name]
    <<: *network
    source: naming
  - at: [network.PublicIPAddress dns_settings.domain_name_label]
    <<: *lowerLabel
    first: a-z
    source: azurerm network/validate
  - at: [authorization.RoleAssignment role_assignment_name]
    pattern: '[0-9A-Fa-f-]{32,36}'
    wants: a GUID
    source: sdk

formats:
  - at: [authorization.RoleAssignment role_definition_id]
    pattern: '.*[0-9A-Fa-f]{12}|[^A-Z]*|/.*'
    wants: the id of a role definition, and not its name
    source: sdk
  - at: [network.NetworkSecurityGroup security_rules.source_port_range|security_rules.destination_port_range, network.SecurityRule source_port_range|destination_port_range]
    pattern: '\*|\d+(-\d+)?'
    wants: one port, one range or "*". Several go in the input whose name ends with "_ranges"
    source: sdk
