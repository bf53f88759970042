apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  annotations:
    alm-examples: |-
      [
        {
          "apiVersion": "platform.neuralops.ca/v1alpha1",
          "kind": "PreviewApp",
          "metadata": {
            "name": "checkout"
          },
          "spec": {
            "image": "nginxinc/nginx-unprivileged:1.28-alpine",
            "replicas": 1,
            "ttlSeconds": 600
          }
        },
        {
          "apiVersion": "platform.neuralops.ca/v1alpha1",
          "kind": "PreviewSnapshot",
          "metadata": {
            "name": "seeded"
          },
          "spec": {
            "previewApp": "shop",
            "ttlSeconds": 604800
          }
        },
        {
          "apiVersion": "platform.neuralops.ca/v1alpha1",
          "kind": "PreviewSource",
          "metadata": {
            "name": "shop"
          },
          "spec": {
            "repository": "https://github.com/acme/shop",
            "secretRef": {
              "name": "forge"
            },
            "template": {
              "image": "111122223333.dkr.ecr.us-east-1.amazonaws.com/shop:{{sha}}",
              "sleepAfterSeconds": 1800
            }
          }
        },
        {
          "apiVersion": "platform.neuralops.ca/v1alpha1",
          "kind": "WebApp",
          "metadata": {
            "name": "greeting-service"
          },
          "spec": {
            "image": "nginxinc/nginx-unprivileged:1.28-alpine",
            "port": {
              "containerPort": 8080
            },
            "replicas": 2
          }
        }
      ]
    capabilities: Seamless Upgrades
    categories: Developer Tools, Integration & Delivery
    containerImage: example.com/preview-operator:v0.3.0
    createdAt: "2026-12-26T00:00:00Z"
    description: Preview environments with a URL, which sleep when idle and are gone
      at their deadline.
    operators.operatorframework.io/builder: operator-sdk-v1.42.0
    operators.operatorframework.io/project_layout: go.kubebuilder.io/v4
    repository: https://neuralops.ca/preview-operator
    support: preview-operator maintainers
  labels:
    operatorframework.io/arch.amd64: supported
    operatorframework.io/arch.arm64: supported
    operatorframework.io/os.linux: supported
  name: preview-operator.v0.3.0
  namespace: placeholder
spec:
  apiservicedefinitions: {}
  customresourcedefinitions:
    owned:
    - description: An application that is kept running until its deadline, and then
        removed.
      displayName: Preview App
      kind: PreviewApp
      name: previewapps.platform.neuralops.ca
      resources:
      - kind: Deployment
        name: ""
        version: v1
      - kind: Service
        name: ""
        version: v1
      - kind: Job
        name: ""
        version: v1
      - kind: PersistentVolumeClaim
        name: ""
        version: v1
      - kind: ConfigMap
        name: ""
        version: v1
      - kind: Secret
        name: ""
        version: v1
      - kind: NetworkPolicy
        name: ""
        version: v1
      - kind: EndpointSlice
        name: ""
        version: v1
      - kind: Event
        name: ""
        version: v1
      specDescriptors:
      - description: The app's container image.
        displayName: Image
        path: image
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: Seconds from creation until the deadline.
        displayName: Lifetime
        path: ttlSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: A time that replaces the lifetime.
        displayName: Deadline
        path: expiresAt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: The snapshot that the volumes start with.
        displayName: Data from
        path: dataFrom
      - description: The number of app pods.
        displayName: Replicas
        path: replicas
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:podCount
      - description: The port that the app listens on.
        displayName: Port
        path: port
      - description: Private needs sign-in, Public does not, and None has no URL.
        displayName: Access
        path: access
      - description: Seconds without a request before the pods stop.
        displayName: Sleep after
        path: sleepAfterSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: Replaces the image's entry point.
        displayName: Command
        path: command
      - description: Replaces the image's arguments.
        displayName: Arguments
        path: args
      - description: Environment variables, written as in a Pod.
        displayName: Environment
        path: env
      - description: ConfigMaps and Secrets whose keys become variables.
        displayName: Environment sources
        path: envFrom
      - description: Read-only files and folders, from the spec, a ConfigMap or a
          Secret.
        displayName: Files
        path: files
      - description: Requests and limits.
        displayName: Resources
        path: resources
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:resourceRequirements
      - description: The user to run as; 0 asks for root.
        displayName: User
        path: runAsUser
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: An HTTP path that answers once the app is ready.
        displayName: Health path
        path: healthPath
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: Secrets, labelled usable, to pull images with.
        displayName: Pull secrets
        path: imagePullSecrets
      - description: A ServiceAccount, labelled usable, for all but the dependencies.
        displayName: ServiceAccount
        path: serviceAccountName
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:ServiceAccount
      - description: Variables that get a random value, made once.
        displayName: Generated secrets
        path: generatedSecrets
      - description: Backing services, such as a database. They start first.
        displayName: Dependencies
        path: dependencies
      - description: A Job that runs before each new image, such as a migration.
        displayName: Setup
        path: setup
      - description: More of your own code, such as a worker.
        displayName: Components
        path: components
      - description: More Jobs like setup, each with a name.
        displayName: Jobs
        path: jobs
      - description: The workloads that the app starts after, in place of the default
          order.
        displayName: After
        path: after
      - description: Folders that any workload can mount.
        displayName: Volumes
        path: volumes
      - description: The volumes in the app's container.
        displayName: Mounts
        path: mounts
      - description: More URLs, under the app's access.
        displayName: Hosts
        path: hosts
      - description: Paths that need no sign-in.
        displayName: Public paths
        path: publicPaths
      - description: More ports, which are not probed.
        displayName: Extra ports
        path: extraPorts
      - description: The app's name leads to its pod, on every port.
        displayName: Any port
        path: anyPort
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: More names by which the other workloads reach the app.
        displayName: Aliases
        path: aliases
      - description: A command that succeeds once the app is ready.
        displayName: Health command
        path: healthCommand
      - description: Replaces the image's working folder.
        displayName: Working folder
        path: workingDir
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: The group to run as.
        displayName: Group
        path: runAsGroup
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: Runs as whoever the image says. It needs the baseline level.
        displayName: The image's user
        path: runAsImageUser
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      statusDescriptors:
      - description: The state in one word.
        displayName: Phase
        path: phase
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.phase
      - description: Where the router serves the app.
        displayName: URL
        path: url
        x-descriptors:
        - urn:alm:descriptor:org.w3:link
      - description: The URL of each entry in hosts.
        displayName: More URLs
        path: urls
      - description: The number of app pods that are ready.
        displayName: Ready pods
        path: readyReplicas
      - description: The last image that became fully ready.
        displayName: Running image
        path: image
      - description: The app's Service.
        displayName: Service
        path: serviceName
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Service
      - description: Ready names the cause of a failure, and the way out.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: The deadline in force.
        displayName: Deadline
        path: expiresAt
      version: v1alpha1
    - description: A copy of a preview's volumes and generated secrets from one moment.
      displayName: Preview Snapshot
      kind: PreviewSnapshot
      name: previewsnapshots.platform.neuralops.ca
      resources:
      - kind: Deployment
        name: ""
        version: v1
      - kind: Service
        name: ""
        version: v1
      - kind: PersistentVolumeClaim
        name: ""
        version: v1
      - kind: Secret
        name: ""
        version: v1
      - kind: NetworkPolicy
        name: ""
        version: v1
      - kind: VolumeSnapshot
        name: ""
        version: v1
      specDescriptors:
      - description: The PreviewApp to copy. It stops for the copy, and starts again.
        displayName: Preview
        path: previewApp
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: Seconds from creation until the deadline.
        displayName: Lifetime
        path: ttlSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: A time that replaces the lifetime.
        displayName: Deadline
        path: expiresAt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      statusDescriptors:
      - description: The state in one word.
        displayName: Phase
        path: phase
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.phase
      - description: The commit that the preview ran when it was copied.
        displayName: Commit
        path: commit
      - description: What has been copied, with its size.
        displayName: Volumes
        path: volumes
      - description: The deadline in force. A source's baseline has none.
        displayName: Deadline
        path: expiresAt
      - description: Ready names the cause of a failure, and the way out.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      version: v1alpha1
    - description: One PreviewApp for each open pull request of a repository.
      displayName: Preview Source
      kind: PreviewSource
      name: previewsources.platform.neuralops.ca
      resources:
      - kind: PreviewApp
        name: previewapps.platform.neuralops.ca
        version: v1alpha1
      specDescriptors:
      - description: The repository's web address.
        displayName: Repository
        path: repository
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: GitHub, GitLab or Gitea; inferred for github.com and gitlab.com.
        displayName: Provider
        path: provider
      - description: A Secret, labelled forge, with the keys url and token.
        displayName: Credentials
        path: secretRef
      - description: The repository's own Compose files or manifest, and what they
          may use. Set this or the template.
        displayName: From
        path: from
      - description: The spec of each preview, with placeholders for the commit.
        displayName: Template
        path: template
      - description: Whether each request gets a comment, a commit status and a deployment.
        displayName: Report
        path: report
      - description: Which requests get a preview. Forks never do.
        displayName: Filter
        path: filter
      - description: Branches that each get a preview, which follows the head.
        displayName: Branches
        path: branches
      - description: The branch or the snapshot whose data the requests' previews
          start with.
        displayName: Baseline
        path: baseline
      - description: Seconds between polls.
        displayName: Interval
        path: intervalSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: Seconds that a preview lives after each new commit.
        displayName: Lifetime
        path: lifetimeSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: The most live previews.
        displayName: Most previews
        path: maxPreviews
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      statusDescriptors:
      - description: The number of live previews.
        displayName: Previews
        path: previews
      - description: The preview of each open request, or why it has none.
        displayName: Pull requests
        path: pullRequests
      - description: Ready names the cause of a failure, and the way out.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      version: v1alpha1
    - description: An application that is kept running until it is deleted.
      displayName: Web App
      kind: WebApp
      name: webapps.platform.neuralops.ca
      resources:
      - kind: Deployment
        name: ""
        version: v1
      - kind: Service
        name: ""
        version: v1
      - kind: Job
        name: ""
        version: v1
      - kind: PersistentVolumeClaim
        name: ""
        version: v1
      - kind: ConfigMap
        name: ""
        version: v1
      - kind: Secret
        name: ""
        version: v1
      - kind: NetworkPolicy
        name: ""
        version: v1
      - kind: EndpointSlice
        name: ""
        version: v1
      - kind: Event
        name: ""
        version: v1
      specDescriptors:
      - description: The app's container image.
        displayName: Image
        path: image
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: The number of app pods.
        displayName: Replicas
        path: replicas
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:podCount
      - description: The port that the app listens on.
        displayName: Port
        path: port
      - description: Private needs sign-in, Public does not, and None has no URL.
        displayName: Access
        path: access
      - description: Seconds without a request before the pods stop.
        displayName: Sleep after
        path: sleepAfterSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: Replaces the image's entry point.
        displayName: Command
        path: command
      - description: Replaces the image's arguments.
        displayName: Arguments
        path: args
      - description: Environment variables, written as in a Pod.
        displayName: Environment
        path: env
      - description: ConfigMaps and Secrets whose keys become variables.
        displayName: Environment sources
        path: envFrom
      - description: Read-only files and folders, from the spec, a ConfigMap or a
          Secret.
        displayName: Files
        path: files
      - description: Requests and limits.
        displayName: Resources
        path: resources
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:resourceRequirements
      - description: The user to run as; 0 asks for root.
        displayName: User
        path: runAsUser
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: An HTTP path that answers once the app is ready.
        displayName: Health path
        path: healthPath
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: Secrets, labelled usable, to pull images with.
        displayName: Pull secrets
        path: imagePullSecrets
      - description: A ServiceAccount, labelled usable, for all but the dependencies.
        displayName: ServiceAccount
        path: serviceAccountName
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:ServiceAccount
      - description: Variables that get a random value, made once.
        displayName: Generated secrets
        path: generatedSecrets
      - description: Backing services, such as a database. They start first.
        displayName: Dependencies
        path: dependencies
      - description: A Job that runs before each new image, such as a migration.
        displayName: Setup
        path: setup
      - description: More of your own code, such as a worker.
        displayName: Components
        path: components
      - description: More Jobs like setup, each with a name.
        displayName: Jobs
        path: jobs
      - description: The workloads that the app starts after, in place of the default
          order.
        displayName: After
        path: after
      - description: Folders that any workload can mount.
        displayName: Volumes
        path: volumes
      - description: The volumes in the app's container.
        displayName: Mounts
        path: mounts
      - description: More URLs, under the app's access.
        displayName: Hosts
        path: hosts
      - description: Paths that need no sign-in.
        displayName: Public paths
        path: publicPaths
      - description: More ports, which are not probed.
        displayName: Extra ports
        path: extraPorts
      - description: The app's name leads to its pod, on every port.
        displayName: Any port
        path: anyPort
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: More names by which the other workloads reach the app.
        displayName: Aliases
        path: aliases
      - description: A command that succeeds once the app is ready.
        displayName: Health command
        path: healthCommand
      - description: Replaces the image's working folder.
        displayName: Working folder
        path: workingDir
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:text
      - description: The group to run as.
        displayName: Group
        path: runAsGroup
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:number
      - description: Runs as whoever the image says. It needs the baseline level.
        displayName: The image's user
        path: runAsImageUser
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      statusDescriptors:
      - description: The state in one word.
        displayName: Phase
        path: phase
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.phase
      - description: Where the router serves the app.
        displayName: URL
        path: url
        x-descriptors:
        - urn:alm:descriptor:org.w3:link
      - description: The URL of each entry in hosts.
        displayName: More URLs
        path: urls
      - description: The number of app pods that are ready.
        displayName: Ready pods
        path: readyReplicas
      - description: The last image that became fully ready.
        displayName: Running image
        path: image
      - description: The app's Service.
        displayName: Service
        path: serviceName
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Service
      - description: Ready names the cause of a failure, and the way out.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      version: v1alpha1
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
  displayName: Preview Operator
  icon:
  - base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCA2NCA2NCI+PHJlY3Qgd2lkdGg9IjY0IiBoZWlnaHQ9IjY0IiByeD0iMTIiIGZpbGw9IiMyNDUwYzgiLz48ZyBmaWxsPSJub25lIiBzdHJva2U9IiNmZmYiIHN0cm9rZS13aWR0aD0iMy41IiBzdHJva2UtbGluZWNhcD0icm91bmQiIHN0cm9rZS1saW5lam9pbj0icm91bmQiPjxwYXRoIGQ9Ik0yOCA0NkgxNGEzIDMgMCAwIDEtMy0zVjE2YTMgMyAwIDAgMSAzLTNoMzRhMyAzIDAgMCAxIDMgM3YxME0xMSAyMmg0MCIvPjxjaXJjbGUgY3g9IjQ0IiBjeT0iNDMiIHI9IjExIi8+PHBhdGggZD0iTTQ0IDM3djZsNCAzIi8+PC9nPjwvc3ZnPg==
    mediatype: image/svg+xml
  install:
    spec:
      deployments:
      - label:
          app.kubernetes.io/name: preview-console
        name: preview-console
        spec:
          replicas: 2
          selector:
            matchLabels:
              app.kubernetes.io/name: preview-console
          strategy:
            rollingUpdate:
              maxSurge: 1
              maxUnavailable: 50%
          template:
            metadata:
              labels:
                app.kubernetes.io/name: preview-console
            spec:
              containers:
              - command:
                - /console
                env:
                - name: WATCH_NAMESPACE
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.annotations['olm.targetNamespaces']
                - name: GOMEMLIMIT
                  valueFrom:
                    resourceFieldRef:
                      divisor: "1"
                      resource: limits.memory
                image: example.com/preview-operator:v0.3.0
                livenessProbe:
                  httpGet:
                    path: /healthz
                    port: http
                  periodSeconds: 20
                  timeoutSeconds: 5
                name: console
                ports:
                - containerPort: 8080
                  name: http
                readinessProbe:
                  httpGet:
                    path: /healthz
                    port: http
                  periodSeconds: 2
                  timeoutSeconds: 2
                resources:
                  limits:
                    memory: 512Mi
                  requests:
                    cpu: 50m
                    memory: 64Mi
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
                  readOnlyRootFilesystem: true
                startupProbe:
                  failureThreshold: 300
                  httpGet:
                    path: /healthz
                    port: http
                  periodSeconds: 1
                terminationMessagePolicy: FallbackToLogsOnError
              nodeSelector:
                kubernetes.io/os: linux
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
              serviceAccountName: preview-console
              topologySpreadConstraints:
              - labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: preview-console
                matchLabelKeys:
                - pod-template-hash
                maxSkew: 1
                topologyKey: kubernetes.io/hostname
                whenUnsatisfiable: ScheduleAnyway
      - label:
          app.kubernetes.io/name: preview-operator
        name: preview-operator
        spec:
          replicas: 2
          selector:
            matchLabels:
              app.kubernetes.io/name: preview-operator
          strategy:
            rollingUpdate:
              maxSurge: 1
              maxUnavailable: 50%
          template:
            metadata:
              labels:
                app.kubernetes.io/name: preview-operator
            spec:
              containers:
              - command:
                - /manager
                env:
                - name: WATCH_NAMESPACE
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.annotations['olm.targetNamespaces']
                - name: GOMEMLIMIT
                  valueFrom:
                    resourceFieldRef:
                      divisor: "1"
                      resource: limits.memory
                image: example.com/preview-operator:v0.3.0
                livenessProbe:
                  httpGet:
                    path: /healthz
                    port: health
                  periodSeconds: 20
                  timeoutSeconds: 5
                name: manager
                ports:
                - containerPort: 9090
                  name: metrics
                - containerPort: 8081
                  name: health
                readinessProbe:
                  httpGet:
                    path: /readyz
                    port: health
                  periodSeconds: 2
                  timeoutSeconds: 2
                resources:
                  limits:
                    memory: 512Mi
                  requests:
                    cpu: 50m
                    memory: 100Mi
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
                  readOnlyRootFilesystem: true
                terminationMessagePolicy: FallbackToLogsOnError
              nodeSelector:
                kubernetes.io/os: linux
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
              serviceAccountName: preview-operator
              topologySpreadConstraints:
              - labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: preview-operator
                matchLabelKeys:
                - pod-template-hash
                maxSkew: 1
                topologyKey: kubernetes.io/hostname
                whenUnsatisfiable: ScheduleAnyway
      - label:
          app.kubernetes.io/name: preview-router
        name: preview-router
        spec:
          replicas: 2
          selector:
            matchLabels:
              app.kubernetes.io/name: preview-router
          strategy:
            rollingUpdate:
              maxSurge: 1
              maxUnavailable: 50%
          template:
            metadata:
              labels:
                app.kubernetes.io/name: preview-router
            spec:
              containers:
              - command:
                - /router
                env:
                - name: WATCH_NAMESPACE
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.annotations['olm.targetNamespaces']
                - name: GOMEMLIMIT
                  valueFrom:
                    resourceFieldRef:
                      divisor: "1"
                      resource: limits.memory
                image: example.com/preview-operator:v0.3.0
                livenessProbe:
                  httpGet:
                    path: /healthz
                    port: metrics
                  periodSeconds: 20
                  timeoutSeconds: 5
                name: router
                ports:
                - containerPort: 8080
                  name: http
                - containerPort: 8082
                  name: own-urls
                - containerPort: 9090
                  name: metrics
                readinessProbe:
                  httpGet:
                    path: /healthz
                    port: http
                  periodSeconds: 2
                  timeoutSeconds: 2
                resources:
                  limits:
                    memory: 512Mi
                  requests:
                    cpu: 50m
                    memory: 64Mi
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
                  readOnlyRootFilesystem: true
                terminationMessagePolicy: FallbackToLogsOnError
              nodeSelector:
                kubernetes.io/os: linux
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
              serviceAccountName: preview-router
              terminationGracePeriodSeconds: 75
              topologySpreadConstraints:
              - labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: preview-router
                matchLabelKeys:
                - pod-template-hash
                maxSkew: 1
                topologyKey: kubernetes.io/hostname
                whenUnsatisfiable: ScheduleAnyway
      permissions:
      - rules:
        - apiGroups:
          - ""
          resources:
          - events
          verbs:
          - create
          - get
          - list
          - watch
        - apiGroups:
          - ""
          resources:
          - limitranges
          - pods
          verbs:
          - list
          - watch
        - apiGroups:
          - ""
          resources:
          - pods/log
          verbs:
          - get
        - apiGroups:
          - batch
          resources:
          - jobs
          verbs:
          - list
          - watch
        - apiGroups:
          - platform.neuralops.ca
          resources:
          - previewapps
          verbs:
          - create
          - delete
          - get
          - list
          - update
          - watch
        - apiGroups:
          - platform.neuralops.ca
          resources:
          - previewsnapshots
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - watch
        - apiGroups:
          - platform.neuralops.ca
          resources:
          - previewsources
          - webapps
          verbs:
          - list
          - watch
        serviceAccountName: preview-console
      - rules:
        - apiGroups:
          - ""
          resourceNames:
          - preview-activity
          resources:
          - configmaps
          verbs:
          - patch
        - apiGroups:
          - ""
          resources:
          - configmaps
          - persistentvolumeclaims
          - secrets
          - services
          verbs:
          - create
          - delete
          - get
          - list
          - update
          - watch
        - apiGroups:
          - ""
          resources:
          - events
          verbs:
          - create
          - list
          - patch
          - watch
        - apiGroups:
          - ""
          resources:
          - limitranges
          - serviceaccounts
          verbs:
          - list
          - watch
        - apiGroups:
          - ""
          resources:
          - pods
          verbs:
          - delete
          - list
          - patch
          - watch
        - apiGroups:
          - apps
          resources:
          - deployments
          verbs:
          - create
          - delete
          - get
          - list
          - patch
          - update
          - watch
        - apiGroups:
          - apps
          resources:
          - replicasets
          verbs:
          - list
        - apiGroups:
          - authorization.k8s.io
          resources:
          - localsubjectaccessreviews
          verbs:
          - create
        - apiGroups:
          - batch
          resources:
          - jobs
          verbs:
          - create
          - delete
          - get
          - list
          - update
          - watch
        - apiGroups:
          - coordination.k8s.io
          resources:
          - leases
          verbs:
          - create
        - apiGroups:
          - coordination.k8s.io
          resourceNames:
          - preview-operator
          resources:
          - leases
          verbs:
          - get
          - update
        - apiGroups:
          - events.k8s.io
          resources:
          - events
          verbs:
          - create
          - patch
        - apiGroups:
          - networking.k8s.io
          resources:
          - networkpolicies
          verbs:
          - create
          - delete
          - get
          - list
          - update
          - watch
        - apiGroups:
          - platform.neuralops.ca
          resources:
          - previewapps
          - previewsnapshots
          verbs:
          - create
          - delete
          - get
          - list
          - update
          - watch
        - apiGroups:
          - platform.neuralops.ca
          resources:
          - previewapps/finalizers
          - previewapps/status
          - previewsnapshots/finalizers
          - previewsnapshots/status
          - previewsources/finalizers
          - previewsources/status
          - webapps/finalizers
          - webapps/status
          verbs:
          - update
        - apiGroups:
          - platform.neuralops.ca
          resources:
          - previewsources
          - webapps
          verbs:
          - get
          - list
          - watch
        - apiGroups:
          - snapshot.storage.k8s.io
          resources:
          - volumesnapshots
          verbs:
          - create
          - delete
          - list
        serviceAccountName: preview-operator
      - rules:
        - apiGroups:
          - ""
          resourceNames:
          - preview-activity
          resources:
          - configmaps
          verbs:
          - patch
        - apiGroups:
          - ""
          resources:
          - pods
          verbs:
          - list
          - watch
        - apiGroups:
          - ""
          resourceNames:
          - preview-own-urls
          resources:
          - secrets
          verbs:
          - get
        - apiGroups:
          - discovery.k8s.io
          resources:
          - endpointslices
          verbs:
          - list
          - watch
        - apiGroups:
          - platform.neuralops.ca
          resources:
          - previewapps
          - webapps
          verbs:
          - list
          - watch
        serviceAccountName: preview-router
    strategy: deployment
  installModes:
  - supported: true
    type: OwnNamespace
  - supported: false
    type: SingleNamespace
  - supported: false
    type: MultiNamespace
  - supported: false
    type: AllNamespaces
  keywords:
  - preview environments
  - pull requests
  - review apps
  - scale to zero
  links:
  - name: neuralops.ca
    url: https://neuralops.ca
  maintainers:
  - email: preview-operator@neuralops.ca
    name: preview-operator maintainers
  maturity: alpha
  minKubeVersion: 1.32.0
  provider:
    name: neuralops.ca
  version: 0.3.0
  replaces: preview-operator.v0.2.0
