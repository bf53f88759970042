# For Gateway API, but for AWS's controller, which has aws-gateway.yaml.
# The Gateway's listeners must cover both hosts, and admit routes from this namespace.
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
    # The router has its own limits. Envoy Gateway would otherwise cut a held request, or a stream, at 15 s.
    timeouts: {request: 0s}
