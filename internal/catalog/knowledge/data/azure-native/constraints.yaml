groups:
  security-rule: [network.NetworkSecurityGroup security_rules, network.SecurityRule]

constraints:
  # Each of these is a resource inside another, which Azure addresses by name.
  - at:
      - network.PrivateDnsZoneGroup private_dns_zone_configs
      - network.PrivateEndpoint private_link_service_connections|manual_private_link_service_connections
      - network.NetworkInterface|network.BastionHost|network.AzureFirewall|network.VirtualNetworkGateway ip_configurations
      - network.NetworkSecurityGroup security_rules
      - network.VirtualNetwork subnets
      - network.RouteTable routes
      - network.Subnet delegations
      - network.LoadBalancer frontend_ip_configurations|backend_address_pools|probes|load_balancing_rules
      - network.ApplicationGateway gateway_ip_configurations|frontend_ip_configurations|frontend_ports|backend_address_pools|http_listeners|request_routing_rules
    then: {name|id: set}
    says: Azure needs a "name" here, although the SDK does not ask for one.
    source: service "Cannot parse the request", in issue 23831 of Azure/azure-rest-api-specs; azurerm network, which requires each of these names
  - at: [$security-rule]
    then: {source_port_range|source_port_ranges: set}
    says: A security rule needs "source_port_range", which is usually "*".
    source: service "Required security rule parameters are missing"
  - at: [$security-rule]
    then: {destination_port_range|destination_port_ranges: set}
    says: A security rule needs "destination_port_range" or "destination_port_ranges".
    source: service "Required security rule parameters are missing"
  - at: [$security-rule]
    then: {source_address_prefix|source_address_prefixes|source_application_security_groups: set}
    says: A security rule needs a source, such as "source_address_prefix".
    source: service "Required security rule parameters are missing"
  - at: [$security-rule]
    then: {destination_address_prefix|destination_address_prefixes|destination_application_security_groups: set}
    says: A security rule needs a destination, such as "destination_address_prefix".
    source: service "Required security rule parameters are missing"
  - at: [network.Subnet, network.VirtualNetwork subnets]
    then: {address_prefix|address_prefixes|ipam_pool_prefix_allocations|id: set}
    says: A subnet needs an "address_prefix".
    source: service NoAddressPrefixOrPoolProvided
  - at: [network.VirtualNetwork]
    then: {address_space: set}
    says: A virtual network needs an "address_space".
    source: azurerm network/virtual_network_resource.go
  - at: [network.NetworkInterface]
    then: {ip_configurations: written}
    says: A network interface needs "ip_configurations".
    source: azurerm network/network_interface_resource.go
  - at: [network.PublicIPAddress]
    when: {sku.name: [Standard]}
    then: {public_ip_allocation_method: {not: [Dynamic]}}
    says: A standard address must be static.
    source: azurerm network/public_ip_resource.go
  - at: [network.Route, network.RouteTable routes]
    when: {next_hop_type: [VirtualAppliance]}
    then: {next_hop_ip_address: set}
    says: A route to an appliance needs a "next_hop_ip_address".
    source: sdk
  - at: [network.BastionHost]
    then: {ip_configurations.subnet.id.@Subnet.subnet_name: [AzureBastionSubnet, unset]}
    says: The subnet of a bastion host must be named "AzureBastionSubnet".
    source: azurerm network/validate
  - at: [network.AzureFirewall]
    then: {ip_configurations.subnet.id.@Subnet.subnet_name: [AzureFirewallSubnet, unset]}
    says: The subnet of a firewall must be named "AzureFirewallSubnet".
    source: azurerm firewall/validate
  - at: [network.VirtualNetworkGateway]
    then: {ip_configurations.subnet.id.@Subnet.subnet_name: [GatewaySubnet, unset]}
    says: The subnet of a gateway must be named "GatewaySubnet".
    source: azurerm network/validate
  - at: [privatedns.PrivateZone|privatedns.VirtualNetworkLink|dns.Zone]
    then: {location: [global, unset]}
    says: The location of a DNS zone and of its links is "global".
    source: azurerm privatedns
  - at: [containerservice.ManagedCluster]
    when: {sku.name: {not: [Automatic]}}
    then: {identity|service_principal_profile: set}
    says: A cluster needs an "identity" or a "service_principal_profile".
    source: azurerm containers/kubernetes_cluster_resource.go
  - at: [containerservice.ManagedCluster]
    when: {agent_pool_profiles: set}
    then: {agent_pool_profiles.mode: {some: {not: [User]}}}
    says: A cluster needs an agent pool whose "mode" is "System".
    source: sdk
  - at: [containerservice.ManagedCluster agent_pool_profiles, containerservice.AgentPool]
    when: {enable_auto_scaling: [true]}
    then: {min_count: set, max_count: set}
    says: A pool that scales needs "min_count" and "max_count".
    source: azurerm containers/kubernetes_nodepool.go
  - at: [containerservice.ManagedCluster agent_pool_profiles, containerservice.AgentPool]
    when: {min_count|max_count: {min: 1}}
    then: {enable_auto_scaling: [true]}
    says: '"min_count" and "max_count" need "enable_auto_scaling" to be true.'
    source: azurerm containers/kubernetes_nodepool.go
  - at: [compute.VirtualMachine]
    when: {os_profile.windows_configuration: set}
    then: {os_profile.computer_name: {matches: '^.{0,15}$'}}
    says: The name of a Windows computer can have 15 characters at most.
    source: naming
  - at: [compute.VirtualMachine]
    then: {os_profile.admin_username: {not: [admin, administrator, root, user, guest, test]}}
    says: Azure does not allow this name for the administrator.
    source: sdk
  - at: [web.AppServicePlan]
    when: {kind: [linux]}
    then: {reserved: [true]}
    says: A plan for Linux needs "reserved" to be true; without it, the plan is for Windows.
    severity: warning
    source: sdk
  - at: [keyvault.Vault properties]
    then: {enable_purge_protection: [true, unset]}
    says: '"enable_purge_protection" can be true or left out, and not false.'
    source: sdk
  - at: [storage.StorageAccount]
    when: {kind: [BlobStorage]}
    then: {access_tier: set}
    says: An account of the kind "BlobStorage" needs an "access_tier".
    source: sdk
  - at: [sql.Server]
    then: {administrator_login|administrators: set}
    says: A server needs an "administrator_login" or "administrators".
    source: azurerm mssql/mssql_server_resource.go
  - at: ["* identity"]
    when: {type: [UserAssigned]}
    then: {user_assigned_identities: written}
    says: An identity of the type "UserAssigned" needs "user_assigned_identities".
    source: service MissingIdentityIds

declarations:
  - at: [app.ContainerApp]
    uses: template.containers.env.secret_ref|configuration.registries.password_secret_ref
    among: configuration.secrets.name
    source: sdk
  - at: [containerinstance.ContainerGroup]
    uses: containers.volume_mounts.name
    among: volumes.name
    source: sdk
  - at: [containerinstance.ContainerGroup]
    uses: ip_address.ports.port
    among: containers.ports.port
    source: azurerm containers "is not exposed on any individual container"

distinct:
  - at: [network.NetworkSecurityGroup]
    list: security_rules
    by: [priority, direction]
    source: sdk

ranges:
  - at: [network.VirtualNetwork]
    block: address_space.address_prefixes
    exact: true
    source: service InvalidCIDRNotation
  - at: [network.VirtualNetwork]
    block: subnets.address_prefix|subnets.address_prefixes
    exact: true
    within: address_space.address_prefixes
    apart in: .
    source: service InvalidCIDRNotation, NetcfgSubnetRangeOutsideVnet, NetcfgSubnetRangesOverlap
  - at: [network.Subnet]
    block: address_prefix|address_prefixes
    exact: true
    within: virtual_network_name.@VirtualNetwork.address_space.address_prefixes
    apart in: virtual_network_name
    source: service InvalidCIDRNotation, NetcfgSubnetRangeOutsideVnet, NetcfgSubnetRangesOverlap
  - at: [containerservice.ManagedCluster network_profile]
    block: service_cidr|pod_cidr
    source: sdk

inline:
  - {at: [network.VirtualNetwork subnets], apart: [network.Subnet virtual_network_name], source: sdk}
  - {at: [network.VirtualNetwork virtual_network_peerings], apart: [network.VirtualNetworkPeering virtual_network_name], source: sdk}
  - {at: [network.NetworkSecurityGroup security_rules], apart: [network.SecurityRule network_security_group_name], source: sdk}
  - {at: [network.RouteTable routes], apart: [network.Route route_table_name], source: sdk}
  - {at: [network.LoadBalancer backend_address_pools], apart: [network.LoadBalancerBackendAddressPool load_balancer_name], source: sdk}
  - {at: [network.LoadBalancer inbound_nat_rules], apart: [network.InboundNatRule load_balancer_name], source: sdk}
  - {at: [keyvault.Vault properties.access_policies], apart: [keyvault.AccessPolicy vault_name], source: sdk}
  - {at: [web.WebApp site_config.app_settings], apart: [web.WebAppApplicationSettings name], severity: information, source: unconfirmed}

exclusive:
  - {at: [web.WebAppApplicationSettings|web.WebAppConnectionStrings], same: [name, resource_group_name], source: sdk}
  - {at: [storage.BlobServiceProperties|storage.ManagementPolicy|storage.StorageAccountStaticWebsite], same: [account_name], source: naming}
