image: example.com/preview-operator:latest
imagePullSecrets: []

# The variables of docs/administration.md. An empty one has its default.
settings:
  maxLifetime: ""
  allowedImages: []
  nodeSelector: {}
  tolerations: []
  priorityClass: ""
  podLabels: {}
  podAnnotations: {}
  copiedLabels: []
  isolation: previews # or true, for WebApps too, or false
  clusterDomain: ""
  baseURL: ""
  tlsSecret: ""
  auth: ""
  operators: []
  sharing: true
  priceCPUHour: ""
  priceGiBHour: ""
  priceStorageGiBMonth: ""
  recordRetention: ""
  snapshotClass: ""

# The wildcard route for settings.baseURL.
route:
  type: none # or ingress, alb, auto-mode, gateway, aws-gateway
  annotations: {}
  # Replaces fields of the route's spec, such as ingressClassName, tls or parentRefs.
  spec: {}

# Each takes replicas, resources, env, volumes, volumeMounts, nodeSelector, tolerations, affinity and priorityClassName.
manager: {}
router: {}
console: {}

# The ServiceMonitor, alerts and dashboard. They need the Prometheus Operator's CRDs.
monitoring:
  enabled: false
  labels: {}
