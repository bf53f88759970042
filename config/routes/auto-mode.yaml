# For EKS Auto Mode. The first two objects are cluster-wide, so they are named after the domain.
apiVersion: eks.amazonaws.com/v1
kind: IngressClassParams
metadata:
  name: preview.example.com
spec:
  scheme: internet-facing
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: preview.example.com
spec:
  controller: eks.amazonaws.com/alb
  parameters: {apiGroup: eks.amazonaws.com, kind: IngressClassParams, name: preview.example.com}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: preview-router
  annotations:
    alb.ingress.kubernetes.io/listen-ports: '[{"HTTP": 80}, {"HTTPS": 443}]'
    alb.ingress.kubernetes.io/ssl-redirect: "443"
    alb.ingress.kubernetes.io/healthcheck-path: /healthz
    alb.ingress.kubernetes.io/target-type: ip
    # The router may hold a request for 50 s, and then wait 5 minutes for its answer. An ALB would give up at 60 s.
    alb.ingress.kubernetes.io/load-balancer-attributes: idle_timeout.timeout_seconds=400
spec:
  ingressClassName: preview.example.com
  rules:
  - host: preview.example.com
    http: &router
      paths:
      - path: /
        pathType: Prefix
        backend: {service: {name: preview-router, port: {name: http}}}
  - host: "*.preview.example.com"
    http: *router
