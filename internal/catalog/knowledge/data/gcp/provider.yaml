provider:
  other names: [google]
  rejects unknown settings: true
  source: bridge, whose validateProviderConfig says "is not a valid configuration key for the gcp provider"
