---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: previewapps.platform.neuralops.ca
spec:
  group: platform.neuralops.ca
  names:
    kind: PreviewApp
    listKind: PreviewAppList
    plural: previewapps
    shortNames:
    - preview
    - previews
    singular: previewapp
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.readyReplicas
      name: Ready
      type: integer
    - jsonPath: .status.url
      name: URL
      type: string
    - jsonPath: .metadata.labels.platform\.neuralops\.ca/pull-request
      name: PR
      type: string
    - jsonPath: .status.expiresAt
      name: Expires
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.image
      name: Image
      priority: 1
      type: string
    - jsonPath: .metadata.annotations.platform\.neuralops\.ca/pull-request-url
      name: Link
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: PreviewApp is an application that is kept running until its deadline,
          and then removed.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: PreviewAppSpec is an application and its lifetime.
            properties:
              access:
                default: Private
                description: Private needs sign-in, Public does not, and None has
                  no URL.
                enum:
                - Private
                - Public
                - None
                type: string
              args:
                description: Replaces the image's arguments.
                items:
                  maxLength: 16384
                  type: string
                maxItems: 128
                type: array
                x-kubernetes-list-type: atomic
              command:
                description: Replaces the image's entry point.
                items:
                  maxLength: 16384
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              components:
                description: 'More of your own code, such as a worker: stateless,
                  and rolled with the app.'
                items:
                  description: Component is one more stateless workload of the app.
                  properties:
                    args:
                      description: Replaces the image's arguments.
                      items:
                        maxLength: 16384
                        type: string
                      maxItems: 128
                      type: array
                      x-kubernetes-list-type: atomic
                    command:
                      description: Replaces the image's entry point.
                      items:
                        maxLength: 16384
                        type: string
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    env:
                      description: Environment variables, written as in a Pod.
                      items:
                        description: EnvVar is one environment variable.
                        properties:
                          name:
                            description: The variable's name.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z][-._a-zA-Z0-9]*$
                            type: string
                          value:
                            description: Its value, in which $(NAME) stands for an
                              earlier variable.
                            maxLength: 32768
                            type: string
                          valueFrom:
                            description: Where to read its value.
                            properties:
                              configMapKeyRef:
                                description: A key of a ConfigMap.
                                properties:
                                  key:
                                    description: The key.
                                    maxLength: 253
                                    pattern: ^[-._a-zA-Z0-9]+$
                                    type: string
                                  name:
                                    description: The object's name.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  optional:
                                    description: Start even if the key or the ConfigMap
                                      is missing. A Secret must always exist.
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                              fieldRef:
                                description: A field of the pod.
                                properties:
                                  apiVersion:
                                    description: The version that the path is written
                                      for.
                                    enum:
                                    - v1
                                    type: string
                                  fieldPath:
                                    description: The field, such as metadata.name
                                      or status.podIP.
                                    maxLength: 400
                                    minLength: 1
                                    type: string
                                required:
                                - fieldPath
                                type: object
                              secretKeyRef:
                                description: A key of a Secret that is labelled usable.
                                properties:
                                  key:
                                    description: The key.
                                    maxLength: 253
                                    pattern: ^[-._a-zA-Z0-9]+$
                                    type: string
                                  name:
                                    description: The object's name.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  optional:
                                    description: Start even if the key or the ConfigMap
                                      is missing. A Secret must always exist.
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                            type: object
                            x-kubernetes-validations:
                            - message: set exactly one of secretKeyRef, configMapKeyRef
                                and fieldRef
                              rule: '(has(self.secretKeyRef) ? 1 : 0) + (has(self.configMapKeyRef)
                                ? 1 : 0) + (has(self.fieldRef) ? 1 : 0) == 1'
                        required:
                        - name
                        type: object
                        x-kubernetes-validations:
                        - message: set value or valueFrom, not both
                          rule: '!(has(self.value) && has(self.valueFrom))'
                      maxItems: 256
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    envFrom:
                      description: ConfigMaps and Secrets whose keys all become environment
                        variables.
                      items:
                        description: EnvFromSource turns the keys of a ConfigMap or
                          Secret into environment variables.
                        properties:
                          configMapRef:
                            description: A ConfigMap.
                            properties:
                              name:
                                description: The object's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              optional:
                                description: Start even if the key or the ConfigMap
                                  is missing. A Secret must always exist.
                                type: boolean
                            required:
                            - name
                            type: object
                          prefix:
                            description: Put before each key.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z][-._a-zA-Z0-9]*$
                            type: string
                          secretRef:
                            description: A Secret that is labelled usable.
                            properties:
                              name:
                                description: The object's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              optional:
                                description: Start even if the key or the ConfigMap
                                  is missing. A Secret must always exist.
                                type: boolean
                            required:
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: set exactly one of configMapRef and secretRef
                          rule: has(self.configMapRef) != has(self.secretRef)
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    files:
                      description: ConfigMaps and Secrets to mount as read-only folders.
                      items:
                        description: Files mounts a ConfigMap or Secret as a folder
                          with one file for each key.
                        properties:
                          configMap:
                            description: A ConfigMap's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          mountPath:
                            description: The folder.
                            maxLength: 1024
                            type: string
                            x-kubernetes-validations:
                            - message: must be an absolute path below /, as in /data
                              rule: self.startsWith('/') && self != '/'
                          secret:
                            description: The name of a Secret that is labelled usable.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                        required:
                        - mountPath
                        type: object
                        x-kubernetes-validations:
                        - message: set exactly one of configMap and secret
                          rule: has(self.configMap) != has(self.secret)
                      maxItems: 32
                      type: array
                      x-kubernetes-list-map-keys:
                      - mountPath
                      x-kubernetes-list-type: map
                    healthPath:
                      description: An HTTP path that answers once the container is
                        ready. Without it, ready once the port accepts connections.
                      maxLength: 1024
                      type: string
                      x-kubernetes-validations:
                      - message: must start with /, as in /healthz
                        rule: self.startsWith('/')
                    image:
                      description: Its image. Without one it has the app's image and
                        container fields.
                      maxLength: 512
                      type: string
                      x-kubernetes-validations:
                      - message: must not be blank
                        rule: size(self.trim()) > 0
                      - message: must not start or end with white space
                        rule: self.trim() == self
                      - message: must not start with a scheme such as https://
                        rule: '!self.contains(''://'')'
                    name:
                      description: Its name, and its host name for the other workloads.
                      maxLength: 63
                      type: string
                      x-kubernetes-validations:
                      - message: 'must be a DNS label: lower-case letters, digits
                          and inner dashes'
                        rule: self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')
                      - message: app is the name of the main workload; choose another
                        rule: self != 'app'
                    port:
                      description: Its port. Without one it has no Service and no
                        probe.
                      properties:
                        containerPort:
                          description: The port's number.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                      required:
                      - containerPort
                      type: object
                    resources:
                      description: Requests and limits. Where neither is given, the
                        namespace's LimitRange sets the request, or else it is 10m
                        of CPU and 32Mi of memory.
                      properties:
                        limits:
                          description: What the container may not exceed.
                          properties:
                            cpu:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Cores, such as 500m or 2.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a number of cores, such as 500m or
                                  2
                                rule: type(self) != int || self >= 0
                            ephemeral-storage:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Bytes of scratch space, such as 1Gi.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a size such as 256Mi or 1Gi
                                rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                  && !self.endsWith(''b'')'
                            memory:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Bytes, such as 256Mi.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a size such as 256Mi or 1Gi
                                rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                  && !self.endsWith(''b'')'
                          type: object
                        requests:
                          description: What the scheduler sets aside.
                          properties:
                            cpu:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Cores, such as 500m or 2.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a number of cores, such as 500m or
                                  2
                                rule: type(self) != int || self >= 0
                            ephemeral-storage:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Bytes of scratch space, such as 1Gi.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a size such as 256Mi or 1Gi
                                rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                  && !self.endsWith(''b'')'
                            memory:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Bytes, such as 256Mi.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a size such as 256Mi or 1Gi
                                rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                  && !self.endsWith(''b'')'
                          type: object
                      type: object
                    route:
                      description: The part of the app's URL that it serves.
                      properties:
                        path:
                          description: This path and all below it. It is not stripped
                            from requests.
                          maxLength: 256
                          type: string
                          x-kubernetes-validations:
                          - message: must be a path below /, as in /api, with no wildcard
                              or query
                            rule: self.matches('^(/[-A-Za-z0-9._~@:]+)+/?$')
                      required:
                      - path
                      type: object
                    runAsUser:
                      description: The user to run as; 0 asks for root. Without it,
                        the image's user must be numeric and not root.
                      format: int64
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: healthPath needs a port
                    rule: has(self.port) || !has(self.healthPath)
                  - message: route needs a port
                    rule: has(self.port) || !has(self.route)
                maxItems: 10
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
                x-kubernetes-validations:
                - message: two components must not have the same route.path
                  rule: self.all(a, !has(a.route) || self.exists_one(b, has(b.route)
                    && b.route.path == a.route.path))
              dependencies:
                description: Backing services, such as a database. They start first.
                items:
                  description: Dependency is a backing service.
                  properties:
                    args:
                      description: Replaces the image's arguments.
                      items:
                        maxLength: 16384
                        type: string
                      maxItems: 128
                      type: array
                      x-kubernetes-list-type: atomic
                    command:
                      description: Replaces the image's entry point.
                      items:
                        maxLength: 16384
                        type: string
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    env:
                      description: Environment variables, written as in a Pod.
                      items:
                        description: EnvVar is one environment variable.
                        properties:
                          name:
                            description: The variable's name.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z][-._a-zA-Z0-9]*$
                            type: string
                          value:
                            description: Its value, in which $(NAME) stands for an
                              earlier variable.
                            maxLength: 32768
                            type: string
                          valueFrom:
                            description: Where to read its value.
                            properties:
                              configMapKeyRef:
                                description: A key of a ConfigMap.
                                properties:
                                  key:
                                    description: The key.
                                    maxLength: 253
                                    pattern: ^[-._a-zA-Z0-9]+$
                                    type: string
                                  name:
                                    description: The object's name.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  optional:
                                    description: Start even if the key or the ConfigMap
                                      is missing. A Secret must always exist.
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                              fieldRef:
                                description: A field of the pod.
                                properties:
                                  apiVersion:
                                    description: The version that the path is written
                                      for.
                                    enum:
                                    - v1
                                    type: string
                                  fieldPath:
                                    description: The field, such as metadata.name
                                      or status.podIP.
                                    maxLength: 400
                                    minLength: 1
                                    type: string
                                required:
                                - fieldPath
                                type: object
                              secretKeyRef:
                                description: A key of a Secret that is labelled usable.
                                properties:
                                  key:
                                    description: The key.
                                    maxLength: 253
                                    pattern: ^[-._a-zA-Z0-9]+$
                                    type: string
                                  name:
                                    description: The object's name.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  optional:
                                    description: Start even if the key or the ConfigMap
                                      is missing. A Secret must always exist.
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                            type: object
                            x-kubernetes-validations:
                            - message: set exactly one of secretKeyRef, configMapKeyRef
                                and fieldRef
                              rule: '(has(self.secretKeyRef) ? 1 : 0) + (has(self.configMapKeyRef)
                                ? 1 : 0) + (has(self.fieldRef) ? 1 : 0) == 1'
                        required:
                        - name
                        type: object
                        x-kubernetes-validations:
                        - message: set value or valueFrom, not both
                          rule: '!(has(self.value) && has(self.valueFrom))'
                      maxItems: 256
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    envFrom:
                      description: ConfigMaps and Secrets whose keys all become environment
                        variables.
                      items:
                        description: EnvFromSource turns the keys of a ConfigMap or
                          Secret into environment variables.
                        properties:
                          configMapRef:
                            description: A ConfigMap.
                            properties:
                              name:
                                description: The object's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              optional:
                                description: Start even if the key or the ConfigMap
                                  is missing. A Secret must always exist.
                                type: boolean
                            required:
                            - name
                            type: object
                          prefix:
                            description: Put before each key.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z][-._a-zA-Z0-9]*$
                            type: string
                          secretRef:
                            description: A Secret that is labelled usable.
                            properties:
                              name:
                                description: The object's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              optional:
                                description: Start even if the key or the ConfigMap
                                  is missing. A Secret must always exist.
                                type: boolean
                            required:
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: set exactly one of configMapRef and secretRef
                          rule: has(self.configMapRef) != has(self.secretRef)
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    files:
                      description: ConfigMaps and Secrets to mount as read-only folders.
                      items:
                        description: Files mounts a ConfigMap or Secret as a folder
                          with one file for each key.
                        properties:
                          configMap:
                            description: A ConfigMap's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          mountPath:
                            description: The folder.
                            maxLength: 1024
                            type: string
                            x-kubernetes-validations:
                            - message: must be an absolute path below /, as in /data
                              rule: self.startsWith('/') && self != '/'
                          secret:
                            description: The name of a Secret that is labelled usable.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                        required:
                        - mountPath
                        type: object
                        x-kubernetes-validations:
                        - message: set exactly one of configMap and secret
                          rule: has(self.configMap) != has(self.secret)
                      maxItems: 32
                      type: array
                      x-kubernetes-list-map-keys:
                      - mountPath
                      x-kubernetes-list-type: map
                    healthPath:
                      description: An HTTP path that answers once the container is
                        ready. Without it, ready once the port accepts connections.
                      maxLength: 1024
                      type: string
                      x-kubernetes-validations:
                      - message: must start with /, as in /healthz
                        rule: self.startsWith('/')
                    image:
                      description: Its image.
                      maxLength: 512
                      type: string
                      x-kubernetes-validations:
                      - message: must not be blank
                        rule: size(self.trim()) > 0
                      - message: must not start or end with white space
                        rule: self.trim() == self
                      - message: must not start with a scheme such as https://
                        rule: '!self.contains(''://'')'
                    name:
                      description: Its name, and its host name for the other workloads.
                      maxLength: 63
                      type: string
                      x-kubernetes-validations:
                      - message: 'must be a DNS label: lower-case letters, digits
                          and inner dashes'
                        rule: self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')
                      - message: app is the name of the main workload; choose another
                        rule: self != 'app'
                    port:
                      description: Its port. Without one it has no Service and no
                        probe.
                      properties:
                        containerPort:
                          description: The port's number.
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                      required:
                      - containerPort
                      type: object
                    resources:
                      description: Requests and limits. Where neither is given, the
                        namespace's LimitRange sets the request, or else it is 10m
                        of CPU and 32Mi of memory.
                      properties:
                        limits:
                          description: What the container may not exceed.
                          properties:
                            cpu:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Cores, such as 500m or 2.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a number of cores, such as 500m or
                                  2
                                rule: type(self) != int || self >= 0
                            ephemeral-storage:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Bytes of scratch space, such as 1Gi.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a size such as 256Mi or 1Gi
                                rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                  && !self.endsWith(''b'')'
                            memory:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Bytes, such as 256Mi.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a size such as 256Mi or 1Gi
                                rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                  && !self.endsWith(''b'')'
                          type: object
                        requests:
                          description: What the scheduler sets aside.
                          properties:
                            cpu:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Cores, such as 500m or 2.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a number of cores, such as 500m or
                                  2
                                rule: type(self) != int || self >= 0
                            ephemeral-storage:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Bytes of scratch space, such as 1Gi.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a size such as 256Mi or 1Gi
                                rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                  && !self.endsWith(''b'')'
                            memory:
                              allOf:
                              - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                              anyOf:
                              - type: integer
                              - type: string
                              description: Bytes, such as 256Mi.
                              x-kubernetes-int-or-string: true
                              x-kubernetes-validations:
                              - message: must be a size such as 256Mi or 1Gi
                                rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                  && !self.endsWith(''b'')'
                          type: object
                      type: object
                    runAsUser:
                      description: The user to run as; 0 asks for root. Without it,
                        the image's user must be numeric and not root.
                      format: int64
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    storage:
                      description: A volume that lasts until the app ends.
                      properties:
                        mountPath:
                          description: Where to mount it.
                          maxLength: 1024
                          type: string
                          x-kubernetes-validations:
                          - message: must be an absolute path below /, as in /data
                            rule: self.startsWith('/') && self != '/'
                        size:
                          description: Its size, such as 1Gi, which may only grow.
                          maxLength: 32
                          type: string
                          x-kubernetes-validations:
                          - message: must be a size such as 1Gi
                            rule: self.matches('^[0-9]{1,18}([.][0-9]{1,9})?([kMGTP]|[KMGTP]i)?$')
                              && quantity(self).isGreaterThan(quantity('0'))
                          - message: a volume may only grow
                            rule: '!self.matches(''^[0-9]{1,18}([.][0-9]{1,9})?([kMGTP]|[KMGTP]i)?$'')
                              || !quantity(self).isLessThan(quantity(oldSelf))'
                        storageClassName:
                          description: Its StorageClass; the cluster's default otherwise.
                            A volume keeps the first class that it gets.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                      required:
                      - mountPath
                      - size
                      type: object
                      x-kubernetes-validations:
                      - message: storageClassName cannot change; rename the dependency
                          to get a new, empty volume
                        rule: '!has(oldSelf.storageClassName) || has(self.storageClassName)
                          && self.storageClassName == oldSelf.storageClassName'
                  required:
                  - image
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: healthPath needs a port
                    rule: has(self.port) || !has(self.healthPath)
                maxItems: 10
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              env:
                description: Environment variables, written as in a Pod.
                items:
                  description: EnvVar is one environment variable.
                  properties:
                    name:
                      description: The variable's name.
                      maxLength: 253
                      pattern: ^[-._a-zA-Z][-._a-zA-Z0-9]*$
                      type: string
                    value:
                      description: Its value, in which $(NAME) stands for an earlier
                        variable.
                      maxLength: 32768
                      type: string
                    valueFrom:
                      description: Where to read its value.
                      properties:
                        configMapKeyRef:
                          description: A key of a ConfigMap.
                          properties:
                            key:
                              description: The key.
                              maxLength: 253
                              pattern: ^[-._a-zA-Z0-9]+$
                              type: string
                            name:
                              description: The object's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                            optional:
                              description: Start even if the key or the ConfigMap
                                is missing. A Secret must always exist.
                              type: boolean
                          required:
                          - key
                          - name
                          type: object
                        fieldRef:
                          description: A field of the pod.
                          properties:
                            apiVersion:
                              description: The version that the path is written for.
                              enum:
                              - v1
                              type: string
                            fieldPath:
                              description: The field, such as metadata.name or status.podIP.
                              maxLength: 400
                              minLength: 1
                              type: string
                          required:
                          - fieldPath
                          type: object
                        secretKeyRef:
                          description: A key of a Secret that is labelled usable.
                          properties:
                            key:
                              description: The key.
                              maxLength: 253
                              pattern: ^[-._a-zA-Z0-9]+$
                              type: string
                            name:
                              description: The object's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                            optional:
                              description: Start even if the key or the ConfigMap
                                is missing. A Secret must always exist.
                              type: boolean
                          required:
                          - key
                          - name
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: set exactly one of secretKeyRef, configMapKeyRef
                          and fieldRef
                        rule: '(has(self.secretKeyRef) ? 1 : 0) + (has(self.configMapKeyRef)
                          ? 1 : 0) + (has(self.fieldRef) ? 1 : 0) == 1'
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: set value or valueFrom, not both
                    rule: '!(has(self.value) && has(self.valueFrom))'
                maxItems: 256
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              envFrom:
                description: ConfigMaps and Secrets whose keys all become environment
                  variables.
                items:
                  description: EnvFromSource turns the keys of a ConfigMap or Secret
                    into environment variables.
                  properties:
                    configMapRef:
                      description: A ConfigMap.
                      properties:
                        name:
                          description: The object's name.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        optional:
                          description: Start even if the key or the ConfigMap is missing.
                            A Secret must always exist.
                          type: boolean
                      required:
                      - name
                      type: object
                    prefix:
                      description: Put before each key.
                      maxLength: 253
                      pattern: ^[-._a-zA-Z][-._a-zA-Z0-9]*$
                      type: string
                    secretRef:
                      description: A Secret that is labelled usable.
                      properties:
                        name:
                          description: The object's name.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        optional:
                          description: Start even if the key or the ConfigMap is missing.
                            A Secret must always exist.
                          type: boolean
                      required:
                      - name
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - message: set exactly one of configMapRef and secretRef
                    rule: has(self.configMapRef) != has(self.secretRef)
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              expiresAt:
                description: The deadline. It replaces ttlSeconds, up to PREVIEW_MAX_LIFETIME
                  after creation.
                format: date-time
                maxLength: 40
                pattern: ^(19[7-9]\d|2\d{3})-\d\d-\d\dT([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                type: string
                x-kubernetes-validations:
                - message: must be a time such as 2027-01-08T17:00:00Z
                  rule: self >= timestamp('1970-01-01T00:00:00Z')
              files:
                description: ConfigMaps and Secrets to mount as read-only folders.
                items:
                  description: Files mounts a ConfigMap or Secret as a folder with
                    one file for each key.
                  properties:
                    configMap:
                      description: A ConfigMap's name.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                    mountPath:
                      description: The folder.
                      maxLength: 1024
                      type: string
                      x-kubernetes-validations:
                      - message: must be an absolute path below /, as in /data
                        rule: self.startsWith('/') && self != '/'
                    secret:
                      description: The name of a Secret that is labelled usable.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                  required:
                  - mountPath
                  type: object
                  x-kubernetes-validations:
                  - message: set exactly one of configMap and secret
                    rule: has(self.configMap) != has(self.secret)
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - mountPath
                x-kubernetes-list-type: map
              generatedSecrets:
                description: Names of environment variables that get a random value,
                  made once and given to every container.
                items:
                  maxLength: 253
                  pattern: ^[_a-zA-Z][_a-zA-Z0-9]*$
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: set
              healthPath:
                description: An HTTP path that answers once the container is ready.
                  Without it, ready once the port accepts connections.
                maxLength: 1024
                type: string
                x-kubernetes-validations:
                - message: must start with /, as in /healthz
                  rule: self.startsWith('/')
              image:
                description: The app's container image.
                maxLength: 512
                type: string
                x-kubernetes-validations:
                - message: must not be blank
                  rule: size(self.trim()) > 0
                - message: must not start or end with white space
                  rule: self.trim() == self
                - message: must not start with a scheme such as https://
                  rule: '!self.contains(''://'')'
              imagePullSecrets:
                description: Secrets, labelled usable, to pull images with.
                items:
                  description: Reference names an object in the same namespace.
                  properties:
                    name:
                      description: The object's name.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              port:
                default:
                  containerPort: 8080
                description: The port that the app listens on.
                properties:
                  containerPort:
                    description: The port's number.
                    format: int32
                    maximum: 65535
                    minimum: 1
                    type: integer
                required:
                - containerPort
                type: object
              replicas:
                default: 1
                description: The number of app pods.
                format: int32
                maximum: 3
                minimum: 1
                type: integer
              resources:
                description: Requests and limits. Where neither is given, the namespace's
                  LimitRange sets the request, or else it is 10m of CPU and 32Mi of
                  memory.
                properties:
                  limits:
                    description: What the container may not exceed.
                    properties:
                      cpu:
                        allOf:
                        - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                        anyOf:
                        - type: integer
                        - type: string
                        description: Cores, such as 500m or 2.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a number of cores, such as 500m or 2
                          rule: type(self) != int || self >= 0
                      ephemeral-storage:
                        allOf:
                        - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                        anyOf:
                        - type: integer
                        - type: string
                        description: Bytes of scratch space, such as 1Gi.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size such as 256Mi or 1Gi
                          rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                            && !self.endsWith(''b'')'
                      memory:
                        allOf:
                        - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                        anyOf:
                        - type: integer
                        - type: string
                        description: Bytes, such as 256Mi.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size such as 256Mi or 1Gi
                          rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                            && !self.endsWith(''b'')'
                    type: object
                  requests:
                    description: What the scheduler sets aside.
                    properties:
                      cpu:
                        allOf:
                        - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                        anyOf:
                        - type: integer
                        - type: string
                        description: Cores, such as 500m or 2.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a number of cores, such as 500m or 2
                          rule: type(self) != int || self >= 0
                      ephemeral-storage:
                        allOf:
                        - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                        anyOf:
                        - type: integer
                        - type: string
                        description: Bytes of scratch space, such as 1Gi.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size such as 256Mi or 1Gi
                          rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                            && !self.endsWith(''b'')'
                      memory:
                        allOf:
                        - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                        anyOf:
                        - type: integer
                        - type: string
                        description: Bytes, such as 256Mi.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a size such as 256Mi or 1Gi
                          rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                            && !self.endsWith(''b'')'
                    type: object
                type: object
              runAsUser:
                description: The user to run as; 0 asks for root. Without it, the
                  image's user must be numeric and not root.
                format: int64
                maximum: 2147483647
                minimum: 0
                type: integer
              serviceAccountName:
                description: A ServiceAccount, labelled usable, for all but the dependencies.
                  Without it no token is mounted.
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
              setup:
                description: |-
                  A Job that runs after the dependencies and before the rest, once for each new image or setup.
                  It inherits the app's container fields, and must be safe to run again.
                properties:
                  args:
                    description: Replaces the image's arguments.
                    items:
                      maxLength: 16384
                      type: string
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                  command:
                    description: Replaces the image's entry point.
                    items:
                      maxLength: 16384
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  env:
                    description: Environment variables, written as in a Pod.
                    items:
                      description: EnvVar is one environment variable.
                      properties:
                        name:
                          description: The variable's name.
                          maxLength: 253
                          pattern: ^[-._a-zA-Z][-._a-zA-Z0-9]*$
                          type: string
                        value:
                          description: Its value, in which $(NAME) stands for an earlier
                            variable.
                          maxLength: 32768
                          type: string
                        valueFrom:
                          description: Where to read its value.
                          properties:
                            configMapKeyRef:
                              description: A key of a ConfigMap.
                              properties:
                                key:
                                  description: The key.
                                  maxLength: 253
                                  pattern: ^[-._a-zA-Z0-9]+$
                                  type: string
                                name:
                                  description: The object's name.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                optional:
                                  description: Start even if the key or the ConfigMap
                                    is missing. A Secret must always exist.
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                            fieldRef:
                              description: A field of the pod.
                              properties:
                                apiVersion:
                                  description: The version that the path is written
                                    for.
                                  enum:
                                  - v1
                                  type: string
                                fieldPath:
                                  description: The field, such as metadata.name or
                                    status.podIP.
                                  maxLength: 400
                                  minLength: 1
                                  type: string
                              required:
                              - fieldPath
                              type: object
                            secretKeyRef:
                              description: A key of a Secret that is labelled usable.
                              properties:
                                key:
                                  description: The key.
                                  maxLength: 253
                                  pattern: ^[-._a-zA-Z0-9]+$
                                  type: string
                                name:
                                  description: The object's name.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                optional:
                                  description: Start even if the key or the ConfigMap
                                    is missing. A Secret must always exist.
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: set exactly one of secretKeyRef, configMapKeyRef
                              and fieldRef
                            rule: '(has(self.secretKeyRef) ? 1 : 0) + (has(self.configMapKeyRef)
                              ? 1 : 0) + (has(self.fieldRef) ? 1 : 0) == 1'
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: set value or valueFrom, not both
                        rule: '!(has(self.value) && has(self.valueFrom))'
                    maxItems: 256
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  envFrom:
                    description: ConfigMaps and Secrets whose keys all become environment
                      variables.
                    items:
                      description: EnvFromSource turns the keys of a ConfigMap or
                        Secret into environment variables.
                      properties:
                        configMapRef:
                          description: A ConfigMap.
                          properties:
                            name:
                              description: The object's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                            optional:
                              description: Start even if the key or the ConfigMap
                                is missing. A Secret must always exist.
                              type: boolean
                          required:
                          - name
                          type: object
                        prefix:
                          description: Put before each key.
                          maxLength: 253
                          pattern: ^[-._a-zA-Z][-._a-zA-Z0-9]*$
                          type: string
                        secretRef:
                          description: A Secret that is labelled usable.
                          properties:
                            name:
                              description: The object's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                            optional:
                              description: Start even if the key or the ConfigMap
                                is missing. A Secret must always exist.
                              type: boolean
                          required:
                          - name
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: set exactly one of configMapRef and secretRef
                        rule: has(self.configMapRef) != has(self.secretRef)
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: atomic
                  files:
                    description: ConfigMaps and Secrets to mount as read-only folders.
                    items:
                      description: Files mounts a ConfigMap or Secret as a folder
                        with one file for each key.
                      properties:
                        configMap:
                          description: A ConfigMap's name.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        mountPath:
                          description: The folder.
                          maxLength: 1024
                          type: string
                          x-kubernetes-validations:
                          - message: must be an absolute path below /, as in /data
                            rule: self.startsWith('/') && self != '/'
                        secret:
                          description: The name of a Secret that is labelled usable.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                      required:
                      - mountPath
                      type: object
                      x-kubernetes-validations:
                      - message: set exactly one of configMap and secret
                        rule: has(self.configMap) != has(self.secret)
                    maxItems: 32
                    type: array
                    x-kubernetes-list-map-keys:
                    - mountPath
                    x-kubernetes-list-type: map
                  healthPath:
                    description: An HTTP path that answers once the container is ready.
                      Without it, ready once the port accepts connections.
                    maxLength: 1024
                    type: string
                    x-kubernetes-validations:
                    - message: must start with /, as in /healthz
                      rule: self.startsWith('/')
                  resources:
                    description: Requests and limits. Where neither is given, the
                      namespace's LimitRange sets the request, or else it is 10m of
                      CPU and 32Mi of memory.
                    properties:
                      limits:
                        description: What the container may not exceed.
                        properties:
                          cpu:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Cores, such as 500m or 2.
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: must be a number of cores, such as 500m or
                                2
                              rule: type(self) != int || self >= 0
                          ephemeral-storage:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Bytes of scratch space, such as 1Gi.
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: must be a size such as 256Mi or 1Gi
                              rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                && !self.endsWith(''b'')'
                          memory:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Bytes, such as 256Mi.
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: must be a size such as 256Mi or 1Gi
                              rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                && !self.endsWith(''b'')'
                        type: object
                      requests:
                        description: What the scheduler sets aside.
                        properties:
                          cpu:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Cores, such as 500m or 2.
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: must be a number of cores, such as 500m or
                                2
                              rule: type(self) != int || self >= 0
                          ephemeral-storage:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Bytes of scratch space, such as 1Gi.
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: must be a size such as 256Mi or 1Gi
                              rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                && !self.endsWith(''b'')'
                          memory:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Bytes, such as 256Mi.
                            x-kubernetes-int-or-string: true
                            x-kubernetes-validations:
                            - message: must be a size such as 256Mi or 1Gi
                              rule: 'type(self) == int ? self >= 0 : !self.endsWith(''B'')
                                && !self.endsWith(''b'')'
                        type: object
                    type: object
                  runAsUser:
                    description: The user to run as; 0 asks for root. Without it,
                      the image's user must be numeric and not root.
                    format: int64
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: setup has no port, so it cannot have a healthPath
                  rule: '!has(self.healthPath)'
                - message: setup needs a command or args, or it would run the app
                    and never finish
                  rule: has(self.command) || has(self.args)
              sleepAfterSeconds:
                description: Stop the pods after this long without a request through
                  the router. Without it the app never sleeps.
                format: int32
                minimum: 10
                type: integer
              ttlSeconds:
                default: 600
                description: The lifetime, counted from creation. For more than a
                  day, use expiresAt.
                format: int32
                maximum: 86400
                minimum: 60
                type: integer
            required:
            - image
            type: object
            x-kubernetes-validations:
            - message: a component and a dependency must not share a name
              rule: '!has(self.components) || !has(self.dependencies) || self.components.all(c,
                self.dependencies.all(d, d.name != c.name))'
            - message: sleepAfterSeconds needs a URL to wake on; remove it, or set
                access to Private or Public
              rule: '!has(self.sleepAfterSeconds) || !has(self.access) || self.access
                != ''None'''
          status:
            default:
              observedGeneration: -1
            description: PreviewAppStatus is the observed state of a PreviewApp.
            properties:
              children:
                description: What the operator last wrote to each child, so that it
                  can tell an edit from an admission webhook.
                items:
                  description: ChildStatus records the last write to a child.
                  properties:
                    clusterIP:
                      description: A Service's address, asked for again if the Service
                        has to be recreated.
                      type: string
                    kind:
                      description: The child's kind.
                      type: string
                    lost:
                      description: True once a volume, or a generated secret, has
                        been deleted.
                      type: boolean
                    name:
                      description: The child's name.
                      type: string
                    observed:
                      description: A hash of what the API server answered.
                      type: string
                    rendered:
                      description: A hash of what was sent.
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              completedSetup:
                description: Identifies the last image and setup whose Job succeeded.
                type: string
              conditions:
                description: Ready; Reconciling while Provisioning; Stalled when Failed
                  or Expired.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              deploymentName:
                description: The app's Deployment.
                type: string
              expiresAt:
                description: The deadline in force.
                format: date-time
                type: string
              idleSince:
                description: When the last start or job ended, well or badly. Idle
                  time counts from here at the earliest.
                format: date-time
                type: string
              image:
                description: The last image that became fully ready.
                type: string
              observedGeneration:
                description: The generation that this status describes.
                format: int64
                type: integer
              phase:
                description: Provisioning, Ready, Sleeping, Failed or Expired.
                type: string
              readyReplicas:
                description: The number of app pods that are ready.
                format: int32
                type: integer
              readyRevisions:
                description: The last version of each Deployment that became fully
                  ready.
                items:
                  description: ReadyRevision is the last version of a workload that
                    became fully ready.
                  properties:
                    dependency:
                      description: Whether it is a dependency, which still matters
                        once the spec has dropped it.
                      type: boolean
                    displaced:
                      description: True while another version has been written since,
                        so that going back to this one is a change too.
                      type: boolean
                    name:
                      description: The workload's name.
                      type: string
                    revision:
                      description: The revision annotation of its pods.
                      type: string
                  required:
                  - name
                  - revision
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              readySince:
                description: When this generation last became Ready, for an app that
                  may sleep.
                format: date-time
                type: string
              replicas:
                description: The number of app pods.
                format: int32
                type: integer
              requestedExpiresAt:
                description: The deadline that the spec asks for, present only if
                  PREVIEW_MAX_LIFETIME shortened it.
                format: date-time
                type: string
              routes:
                description: The paths that the router sends to components.
                items:
                  description: RouteStatus is a path that a component serves.
                  properties:
                    path:
                      description: The path, without a trailing slash.
                      type: string
                    serviceName:
                      description: The component's Service.
                      type: string
                  required:
                  - path
                  - serviceName
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              runningCommit:
                description: The last commit of a pull request that every workload
                  ran.
                type: string
              selector:
                description: Selects the app's pods, for the scale subresource.
                type: string
              serviceName:
                description: The app's Service.
                type: string
              sleep:
                description: Present while the app is asleep, whatever its phase.
                properties:
                  problems:
                    description: What was wrong when it fell asleep.
                    items:
                      description: WorkloadStatus is the state of one workload.
                      properties:
                        message:
                          description: The cause and the way out, where something
                            is wrong.
                          type: string
                        name:
                          description: The workload's name.
                          type: string
                        reason:
                          description: One of the Ready condition's reasons.
                          type: string
                      required:
                      - name
                      - reason
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  refused:
                    description: True if no request can wake the app, because what
                      it would run is refused.
                    type: boolean
                  tried:
                    description: Identifies the pod templates that have been tried.
                      Others wake what they need to be tried.
                    type: string
                  trying:
                    description: True while some workloads are awake for that.
                    type: boolean
                type: object
              templateVersion:
                description: The version of the pod templates, fixed at the app's
                  first pass so that an upgrade restarts no pod.
                format: int32
                type: integer
              url:
                description: Where the router serves the app.
                type: string
              waitingForImageSince:
                description: Since when an image has been missing.
                format: date-time
                type: string
              workloads:
                description: The state of each workload, where there is more than
                  the app.
                items:
                  description: WorkloadStatus is the state of one workload.
                  properties:
                    message:
                      description: The cause and the way out, where something is wrong.
                      type: string
                    name:
                      description: The workload's name.
                      type: string
                    reason:
                      description: One of the Ready condition's reasons.
                      type: string
                  required:
                  - name
                  - reason
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
