# For Gateway API with the AWS Load Balancer Controller, whose default of instance targets cannot reach the router.
# The Gateway's listeners must cover both hosts, and admit routes from this namespace.
# No route can set an ALB's idle time-out of 60 s. Raise it to 400 s in the Gateway's LoadBalancerConfiguration: see docs/eks.md.
apiVersion: gateway.k8s.aws/v1beta1
kind: TargetGroupConfiguration
metadata:
  name: preview-router
spec:
  targetReference: {name: preview-router}
  defaultConfiguration:
    targetType: ip
    healthCheckConfig: {healthCheckPath: /healthz}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: preview-router
spec:
  parentRefs:
  - {name: gateway, namespace: gateway}
  hostnames: [preview.example.com, "*.preview.example.com"]
  rules:
  - backendRefs:
    - {name: preview-router, port: 8080}
