sources:
  recalled: What a model knows of github.com/pulumi/pulumi-azure-native, which replaces a resource when a part of its ID changes; not compared with its source

replacing:
  - at:
      - "* resource_group_name"
      - resources.ResourceGroup|storage.StorageAccount|network.VirtualNetwork|containerservice.ManagedCluster location
      - storage.StorageAccount|storage.BlobContainer account_name
      - storage.BlobContainer container_name
      - network.VirtualNetwork|network.Subnet virtual_network_name
      - network.Subnet subnet_name
      - keyvault.Vault vault_name
      - containerregistry.Registry registry_name
      - sql.Server|sql.Database|dbforpostgresql.Server server_name
      - sql.Database database_name
      - compute.VirtualMachine vm_name
      - web.WebApp|web.AppServicePlan name
    source: recalled
