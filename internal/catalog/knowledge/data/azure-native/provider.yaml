provider:
  other names: [azure, azurerm]
  strict: true
  lenient maps: true
  unlisted settings: [location]
  source: provider, whose validateProperty says "should be of type 'string' but got a number", and which reads config["location"]

readable:
  - at: ["* tags"]
    severity: warning
    instead: a key vault
    source: tags
  - at: [containerinstance.ContainerGroup containers.environment_variables.value]
    severity: warning
    instead: '"secure_value"'
    source: sdk, of secure_value
  - at: [app.ContainerApp|app.Job template.containers.env.value]
    severity: information
    instead: a secret of the app, through "secret_ref"
    source: sdk, which calls it a non-secret value
