references:
  - {at: ["* resource_group_name"], to: [resources.ResourceGroup], not: [id, location], use: name, source: sdk}
  - {at: [storage.* account_name], to: [storage.StorageAccount], not: [id], use: name, source: sdk}
  - {at: [storage.Blob container_name], to: [storage.BlobContainer], not: [id], use: name, source: sdk}
  - {at: [keyvault.* vault_name], to: [keyvault.Vault], not: [id], use: name, source: sdk}
  - {at: [network.* virtual_network_name], to: [network.VirtualNetwork], not: [id], use: name, source: sdk}
  - {at: [network.* network_security_group_name], to: [network.NetworkSecurityGroup], not: [id], use: name, source: sdk}
  - {at: [network.* route_table_name], to: [network.RouteTable], not: [id], use: name, source: sdk}
  - {at: [network.* private_endpoint_name], to: [network.PrivateEndpoint], not: [id], use: name, source: sdk}
  - {at: [sql.*|dbforpostgresql.*|dbformysql.* server_name], to: [sql.Server|dbforpostgresql.Server|dbformysql.Server], not: [id, fully_qualified_domain_name], use: name, source: sdk}
  - {at: [containerservice.AgentPool resource_name], to: [containerservice.ManagedCluster], not: [id], use: name, source: sdk}
  - {at: [managedidentity.FederatedIdentityCredential resource_name], to: [managedidentity.UserAssignedIdentity], not: [id], use: name, source: sdk}
  - {at: [servicebus.*|eventhub.* namespace_name], to: [servicebus.Namespace|eventhub.Namespace], not: [id], use: name, source: sdk}
  - {at: [cosmosdb.* account_name], to: [cosmosdb.DatabaseAccount], not: [id], use: name, source: sdk}
  - {at: [cdn.* profile_name], to: [cdn.Profile], not: [id], use: name, source: sdk}
  - {at: [compute.VirtualMachineExtension vm_name], to: [compute.VirtualMachine], not: [id], use: name, source: sdk}
  - {at: ["web.WebApp?* name"], to: [web.WebApp], not: [id], use: name, source: sdk}
  - at: [authorization.RoleAssignment principal_id, keyvault.Vault properties.access_policies.object_id, keyvault.AccessPolicy policy.object_id]
    to: [managedidentity.UserAssignedIdentity]
    not: [id, name, client_id]
    use: principal_id
    source: sdk
  - at: [authorization.RoleAssignment principal_id, keyvault.Vault properties.access_policies.object_id]
    to: [web.WebApp|compute.VirtualMachine|containerservice.ManagedCluster|app.ContainerApp]
    not: [id, name]
    wants: the "principal_id" of the resource's identity
    source: sdk
  - {at: [authorization.RoleAssignment scope], to: ["*"], not: [name], use: id, source: sdk}
  - {at: [web.WebApp|web.WebAppSlot server_farm_id], to: [web.AppServicePlan], not: [name], use: id, severity: information, source: sdk}
  - {at: [app.ContainerApp environment_id|managed_environment_id], to: [app.ManagedEnvironment], not: [name], use: id, source: sdk}
  - {at: [app.ManagedEnvironment app_logs_configuration.log_analytics_configuration.customer_id], to: [operationalinsights.Workspace], not: [id, name], use: customer_id, source: sdk}
  - {at: [app.ContainerApp configuration.registries.server], to: [containerregistry.Registry], not: [id, name], use: login_server, source: sdk}
  - {at: ["* **.subnet.id|**.subnet_id|**.vnet_subnet_id"], to: [network.VirtualNetwork], not: [id], wants: the id of a subnet, source: sdk}
  - {at: ["* location"], to: [resources.ResourceGroup], not: [id, name], use: location, source: sdk}

  # What the name of an input says, unless its documentation allows more. An id is the resource's whole path.
  - at: ["* *_name"]
    to: ["*"]
    not: [id]
    use: name
    unless documented: (?i)\bid\b|identifier
    severity: warning
    source: sdk
  - at: ["* **.id|**.*_resource_id|**.subnet_id|**.vnet_subnet_id|**.private_link_service_id|**.private_dns_zone_id|**.storage_account_id"]
    to: [network.*|privatedns.*|storage.StorageAccount|keyvault.Vault|operationalinsights.Workspace|managedidentity.UserAssignedIdentity|compute.*|sql.Server]
    not: [name]
    use: id
    unless documented: (?i)\bname\b
    severity: warning
    source: sdk
  - {at: [dns.RecordSet zone_name], to: [dns.Zone], not: [id], use: name, source: sdk}
  - {at: [privatedns.* private_zone_name], to: [privatedns.PrivateZone], not: [id], use: name, source: sdk}
