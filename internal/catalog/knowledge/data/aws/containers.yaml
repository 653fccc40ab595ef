# Made by generate.py from botocore 1.45.8.
shapes:
  container definitions:
    name: ContainerDefinition
    type: object
    list: required
    lenient: true
    keys:
      name: {type: string}
      image: {type: string}
      repositoryCredentials:
        name: RepositoryCredentials
        type: object
        lenient: true
        keys:
          credentialsParameter: {type: string}
      cpu: {type: number}
      memory: {type: number}
      memoryReservation: {type: number}
      links: {type: string, list: required}
      portMappings:
        name: PortMapping
        type: object
        list: required
        lenient: true
        keys:
          containerPort: {type: number}
          hostPort: {type: number}
          protocol: {type: string}
          name: {type: string}
          appProtocol: {type: string}
          containerPortRange: {type: string}
      essential: {type: boolean}
      restartPolicy:
        name: ContainerRestartPolicy
        type: object
        lenient: true
        keys:
          enabled: {type: boolean}
          ignoredExitCodes: {type: number, list: required}
          restartAttemptPeriod: {type: number}
      entryPoint: {type: string, list: required}
      command: {type: string, list: required}
      environment:
        name: KeyValuePair
        type: object
        list: required
        lenient: true
        keys:
          name: {type: string}
          value: {type: string}
      environmentFiles:
        name: EnvironmentFile
        type: object
        list: required
        lenient: true
        keys:
          value: {type: string}
          type: {type: string}
      mountPoints:
        name: MountPoint
        type: object
        list: required
        lenient: true
        keys:
          sourceVolume: {type: string}
          containerPath: {type: string}
          readOnly: {type: boolean}
      volumesFrom:
        name: VolumeFrom
        type: object
        list: required
        lenient: true
        keys:
          sourceContainer: {type: string}
          readOnly: {type: boolean}
      linuxParameters:
        name: LinuxParameters
        type: object
        lenient: true
        keys:
          capabilities:
            name: KernelCapabilities
            type: object
            lenient: true
            keys:
              add: {type: string, list: required}
              drop: {type: string, list: required}
          devices:
            name: Device
            type: object
            list: required
            lenient: true
            keys:
              hostPath: {type: string}
              containerPath: {type: string}
              permissions: {type: string, list: required}
          initProcessEnabled: {type: boolean}
          sharedMemorySize: {type: number}
          tmpfs:
            name: Tmpfs
            type: object
            list: required
            lenient: true
            keys:
              containerPath: {type: string}
              size: {type: number}
              mountOptions: {type: string, list: required}
          maxSwap: {type: number}
          swappiness: {type: number}
      secrets:
        name: Secret
        type: object
        list: required
        lenient: true
        keys:
          name: {type: string}
          valueFrom: {type: string}
      dependsOn:
        name: ContainerDependency
        type: object
        list: required
        lenient: true
        keys:
          containerName: {type: string}
          condition: {type: string}
      startTimeout: {type: number}
      stopTimeout: {type: number}
      versionConsistency: {type: string}
      hostname: {type: string}
      user: {type: string}
      workingDirectory: {type: string}
      disableNetworking: {type: boolean}
      privileged: {type: boolean}
      readonlyRootFilesystem: {type: boolean}
      dnsServers: {type: string, list: required}
      dnsSearchDomains: {type: string, list: required}
      extraHosts:
        name: HostEntry
        type: object
        list: required
        lenient: true
        keys:
          hostname: {type: string}
          ipAddress: {type: string}
      dockerSecurityOptions: {type: string, list: required}
      interactive: {type: boolean}
      pseudoTerminal: {type: boolean}
      dockerLabels: {type: object}
      ulimits:
        name: Ulimit
        type: object
        list: required
        lenient: true
        keys:
          name: {type: string}
          softLimit: {type: number}
          hardLimit: {type: number}
      logConfiguration:
        name: LogConfiguration
        type: object
        lenient: true
        keys:
          logDriver: {type: string}
          options: {type: object}
          secretOptions:
            name: Secret
            type: object
            list: required
            lenient: true
            keys:
              name: {type: string}
              valueFrom: {type: string}
      healthCheck:
        name: HealthCheck
        type: object
        lenient: true
        keys:
          command: {type: string, list: required}
          interval: {type: number}
          timeout: {type: number}
          retries: {type: number}
          startPeriod: {type: number}
      systemControls:
        name: SystemControl
        type: object
        list: required
        lenient: true
        keys:
          namespace: {type: string}
          value: {type: string}
      resourceRequirements:
        name: ResourceRequirement
        type: object
        list: required
        lenient: true
        keys:
          value: {type: string}
          type: {type: string}
          sharingStrategy:
            name: SharingStrategy
            type: object
            lenient: true
            keys:
              nvidiaMps:
                name: NvidiaMpsAllocation
                type: object
                lenient: true
                keys:
                  memory: {type: number}
                  maxComputePercent: {type: number}
      firelensConfiguration:
        name: FirelensConfiguration
        type: object
        lenient: true
        keys:
          type: {type: string}
          options: {type: object}
      credentialSpecs: {type: string, list: required}
