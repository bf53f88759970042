# Kept by hand. make bundle adds the Deployments, the permissions, the examples and the version.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: preview-operator.v0.0.0
  namespace: placeholder
  annotations:
    alm-examples: "[]"
    capabilities: Seamless Upgrades
    categories: Developer Tools, Integration & Delivery
    containerImage: example.com/preview-operator:latest
    createdAt: "2026-12-26T00:00:00Z"
    description: Preview environments with a URL, which sleep when idle and are gone at their deadline.
    repository: https://neuralops.ca/preview-operator
    support: preview-operator maintainers
  labels:
    operatorframework.io/arch.amd64: supported
    operatorframework.io/arch.arm64: supported
    operatorframework.io/os.linux: supported
spec:
  displayName: Preview Operator
  version: 0.0.0
  maturity: alpha
  minKubeVersion: 1.32.0
  keywords: [preview environments, pull requests, review apps, scale to zero]
  provider: {name: neuralops.ca}
  maintainers:
  - {name: preview-operator maintainers, email: preview-operator@neuralops.ca}
  links:
  - {name: neuralops.ca, url: "https://neuralops.ca"}
  description: |
    Preview environments that cannot be forgotten. A few lines of YAML, or an open pull request,
    become a running application with a URL. It is repaired when someone breaks it, sleeps when
    nobody looks, says why when it cannot start, and is gone at its deadline.

    - A **PreviewApp** names an image and a lifetime. It may add a whole stack: databases, jobs, workers, volumes and files.
    - A **PreviewSource** keeps one preview for each pull request on GitHub, GitLab or Gitea, from that request's own Compose file.
    - A **PreviewSnapshot** is a copy of a preview's data, which other previews can start with.
    - A **WebApp** is the same application with no deadline.

    Its console shows reviewers each preview's state and logs, and lets them extend, restart and share it.

    The operator manages the one namespace that it is installed in, with a Role. It needs no
    webhook, database or cloud permission.

    ### First steps

    Create the example PreviewApp, run `kubectl port-forward service/preview-router 8080`, and open
    `http://checkout.localhost:8080`. For links that others can open, lead one wildcard Ingress to
    `preview-router`, and set `PREVIEW_BASE_URL` and `PREVIEW_AUTH` in the Subscription's `spec.config.env`.

    ### Before you uninstall

    Delete the PreviewSources, PreviewApps and PreviewSnapshots first. Without the operator they keep running, and nothing ends them.
  icon:
  - mediatype: image/svg+xml
    base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCA2NCA2NCI+PHJlY3Qgd2lkdGg9IjY0IiBoZWlnaHQ9IjY0IiByeD0iMTIiIGZpbGw9IiMyNDUwYzgiLz48ZyBmaWxsPSJub25lIiBzdHJva2U9IiNmZmYiIHN0cm9rZS13aWR0aD0iMy41IiBzdHJva2UtbGluZWNhcD0icm91bmQiIHN0cm9rZS1saW5lam9pbj0icm91bmQiPjxwYXRoIGQ9Ik0yOCA0NkgxNGEzIDMgMCAwIDEtMy0zVjE2YTMgMyAwIDAgMSAzLTNoMzRhMyAzIDAgMCAxIDMgM3YxME0xMSAyMmg0MCIvPjxjaXJjbGUgY3g9IjQ0IiBjeT0iNDMiIHI9IjExIi8+PHBhdGggZD0iTTQ0IDM3djZsNCAzIi8+PC9nPjwvc3ZnPg==
  install:
    strategy: ""
    spec: {deployments: null}
  installModes:
  - {type: OwnNamespace, supported: true}
  - {type: SingleNamespace, supported: false}
  - {type: MultiNamespace, supported: false}
  - {type: AllNamespaces, supported: false}
  customresourcedefinitions:
    owned:
    - name: previewapps.platform.neuralops.ca
      kind: PreviewApp
      version: v1alpha1
      displayName: Preview App
      description: An application that is kept running until its deadline, and then removed.
      resources: &children
      - {kind: Deployment, version: v1, name: ""}
      - {kind: Service, version: v1, name: ""}
      - {kind: Job, version: v1, name: ""}
      - {kind: PersistentVolumeClaim, version: v1, name: ""}
      - {kind: ConfigMap, version: v1, name: ""}
      - {kind: Secret, version: v1, name: ""}
      - {kind: NetworkPolicy, version: v1, name: ""}
      # Naming their version tells the validator that the rules for these two are not about v1beta1.
      - {kind: EndpointSlice, version: v1, name: ""}
      - {kind: Event, version: v1, name: ""}
      specDescriptors:
      - &image
        path: image
        displayName: Image
        description: The app's container image.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:text"]
      - path: ttlSeconds
        displayName: Lifetime
        description: Seconds from creation until the deadline.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:number"]
      - path: expiresAt
        displayName: Deadline
        description: A time that replaces the lifetime.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:text"]
      - path: dataFrom
        displayName: Data from
        description: The snapshot that the volumes start with.
      - &replicas
        path: replicas
        displayName: Replicas
        description: The number of app pods.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:podCount"]
      - &port
        path: port
        displayName: Port
        description: The port that the app listens on.
      - &access
        path: access
        displayName: Access
        description: Private needs sign-in, Public does not, and None has no URL.
      - &sleepAfterSeconds
        path: sleepAfterSeconds
        displayName: Sleep after
        description: Seconds without a request before the pods stop.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:number"]
      - &command
        path: command
        displayName: Command
        description: Replaces the image's entry point.
      - &args
        path: args
        displayName: Arguments
        description: Replaces the image's arguments.
      - &env
        path: env
        displayName: Environment
        description: Environment variables, written as in a Pod.
      - &envFrom
        path: envFrom
        displayName: Environment sources
        description: ConfigMaps and Secrets whose keys become variables.
      - &files
        path: files
        displayName: Files
        description: Read-only files and folders, from the spec, a ConfigMap or a Secret.
      - &resources
        path: resources
        displayName: Resources
        description: Requests and limits.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:resourceRequirements"]
      - &runAsUser
        path: runAsUser
        displayName: User
        description: The user to run as; 0 asks for root.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:number"]
      - &healthPath
        path: healthPath
        displayName: Health path
        description: An HTTP path that answers once the app is ready.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:text"]
      - &imagePullSecrets
        path: imagePullSecrets
        displayName: Pull secrets
        description: Secrets, labelled usable, to pull images with.
      - &serviceAccountName
        path: serviceAccountName
        displayName: ServiceAccount
        description: A ServiceAccount, labelled usable, for all but the dependencies.
        x-descriptors: ["urn:alm:descriptor:io.kubernetes:ServiceAccount"]
      - &generatedSecrets
        path: generatedSecrets
        displayName: Generated secrets
        description: Variables that get a random value, made once.
      - &dependencies
        path: dependencies
        displayName: Dependencies
        description: Backing services, such as a database. They start first.
      - &setup
        path: setup
        displayName: Setup
        description: A Job that runs before each new image, such as a migration.
      - &components
        path: components
        displayName: Components
        description: More of your own code, such as a worker.
      - &jobs
        path: jobs
        displayName: Jobs
        description: More Jobs like setup, each with a name.
      - &after
        path: after
        displayName: After
        description: The workloads that the app starts after, in place of the default order.
      - &volumes
        path: volumes
        displayName: Volumes
        description: Folders that any workload can mount.
      - &mounts
        path: mounts
        displayName: Mounts
        description: The volumes in the app's container.
      - &hosts
        path: hosts
        displayName: Hosts
        description: More URLs, under the app's access.
      - &publicPaths
        path: publicPaths
        displayName: Public paths
        description: Paths that need no sign-in.
      - &extraPorts
        path: extraPorts
        displayName: Extra ports
        description: More ports, which are not probed.
      - &anyPort
        path: anyPort
        displayName: Any port
        description: The app's name leads to its pod, on every port.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:booleanSwitch"]
      - &aliases
        path: aliases
        displayName: Aliases
        description: More names by which the other workloads reach the app.
      - &healthCommand
        path: healthCommand
        displayName: Health command
        description: A command that succeeds once the app is ready.
      - &workingDir
        path: workingDir
        displayName: Working folder
        description: Replaces the image's working folder.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:text"]
      - &runAsGroup
        path: runAsGroup
        displayName: Group
        description: The group to run as.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:number"]
      - &runAsImageUser
        path: runAsImageUser
        displayName: The image's user
        description: Runs as whoever the image says. It needs the baseline level.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:booleanSwitch"]
      statusDescriptors:
      - &status-phase
        path: phase
        displayName: Phase
        description: The state in one word.
        x-descriptors: ["urn:alm:descriptor:io.kubernetes.phase"]
      - &status-url
        path: url
        displayName: URL
        description: Where the router serves the app.
        x-descriptors: ["urn:alm:descriptor:org.w3:link"]
      - &status-urls
        path: urls
        displayName: More URLs
        description: The URL of each entry in hosts.
      - &status-readyReplicas
        path: readyReplicas
        displayName: Ready pods
        description: The number of app pods that are ready.
      - &status-image
        path: image
        displayName: Running image
        description: The last image that became fully ready.
      - &status-serviceName
        path: serviceName
        displayName: Service
        description: The app's Service.
        x-descriptors: ["urn:alm:descriptor:io.kubernetes:Service"]
      - &status-conditions
        path: conditions
        displayName: Conditions
        description: Ready names the cause of a failure, and the way out.
        x-descriptors: ["urn:alm:descriptor:io.kubernetes.conditions"]
      - path: expiresAt
        displayName: Deadline
        description: The deadline in force.
    - name: webapps.platform.neuralops.ca
      kind: WebApp
      version: v1alpha1
      displayName: Web App
      description: An application that is kept running until it is deleted.
      resources: *children
      specDescriptors:
      - *image
      - *replicas
      - *port
      - *access
      - *sleepAfterSeconds
      - *command
      - *args
      - *env
      - *envFrom
      - *files
      - *resources
      - *runAsUser
      - *healthPath
      - *imagePullSecrets
      - *serviceAccountName
      - *generatedSecrets
      - *dependencies
      - *setup
      - *components
      - *jobs
      - *after
      - *volumes
      - *mounts
      - *hosts
      - *publicPaths
      - *extraPorts
      - *anyPort
      - *aliases
      - *healthCommand
      - *workingDir
      - *runAsGroup
      - *runAsImageUser
      statusDescriptors:
      - *status-phase
      - *status-url
      - *status-urls
      - *status-readyReplicas
      - *status-image
      - *status-serviceName
      - *status-conditions
    - name: previewsources.platform.neuralops.ca
      kind: PreviewSource
      version: v1alpha1
      displayName: Preview Source
      description: One PreviewApp for each open pull request of a repository.
      resources:
      - {kind: PreviewApp, version: v1alpha1, name: previewapps.platform.neuralops.ca}
      specDescriptors:
      - path: repository
        displayName: Repository
        description: The repository's web address.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:text"]
      - path: provider
        displayName: Provider
        description: GitHub, GitLab or Gitea; inferred for github.com and gitlab.com.
      - path: secretRef
        displayName: Credentials
        description: A Secret, labelled forge, with the keys url and token.
      - path: from
        displayName: From
        description: The repository's own Compose files or manifest, and what they may use. Set this or the template.
      - path: template
        displayName: Template
        description: The spec of each preview, with placeholders for the commit.
      - path: report
        displayName: Report
        description: Whether each request gets a comment, a commit status and a deployment.
      - path: filter
        displayName: Filter
        description: Which requests get a preview. Forks never do.
      - path: branches
        displayName: Branches
        description: Branches that each get a preview, which follows the head.
      - path: baseline
        displayName: Baseline
        description: The branch or the snapshot whose data the requests' previews start with.
      - path: intervalSeconds
        displayName: Interval
        description: Seconds between polls.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:number"]
      - path: lifetimeSeconds
        displayName: Lifetime
        description: Seconds that a preview lives after each new commit.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:number"]
      - path: maxPreviews
        displayName: Most previews
        description: The most live previews.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:number"]
      statusDescriptors:
      - path: previews
        displayName: Previews
        description: The number of live previews.
      - path: pullRequests
        displayName: Pull requests
        description: The preview of each open request, or why it has none.
      - *status-conditions
    - name: previewsnapshots.platform.neuralops.ca
      kind: PreviewSnapshot
      version: v1alpha1
      displayName: Preview Snapshot
      description: A copy of a preview's volumes and generated secrets from one moment.
      resources:
      - {kind: Deployment, version: v1, name: ""}
      - {kind: Service, version: v1, name: ""}
      - {kind: PersistentVolumeClaim, version: v1, name: ""}
      - {kind: Secret, version: v1, name: ""}
      - {kind: NetworkPolicy, version: v1, name: ""}
      - {kind: VolumeSnapshot, version: v1, name: ""}
      specDescriptors:
      - path: previewApp
        displayName: Preview
        description: The PreviewApp to copy. It stops for the copy, and starts again.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:text"]
      - path: ttlSeconds
        displayName: Lifetime
        description: Seconds from creation until the deadline.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:number"]
      - path: expiresAt
        displayName: Deadline
        description: A time that replaces the lifetime.
        x-descriptors: ["urn:alm:descriptor:com.tectonic.ui:text"]
      statusDescriptors:
      - *status-phase
      - path: commit
        displayName: Commit
        description: The commit that the preview ran when it was copied.
      - path: volumes
        displayName: Volumes
        description: What has been copied, with its size.
      - path: expiresAt
        displayName: Deadline
        description: The deadline in force. A source's baseline has none.
      - *status-conditions
