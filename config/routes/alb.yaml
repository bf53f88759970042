# For the AWS Load Balancer Controller, which finds the ACM certificate for both hosts by itself.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: preview-router
  annotations:
    alb.ingress.kubernetes.io/scheme: internet-facing
    alb.ingress.kubernetes.io/listen-ports: '[{"HTTP": 80}, {"HTTPS": 443}]'
    alb.ingress.kubernetes.io/ssl-redirect: "443"
    alb.ingress.kubernetes.io/healthcheck-path: /healthz
    alb.ingress.kubernetes.io/target-type: ip
    # The router may hold a request for 50 s, and then wait 5 minutes for its answer. An ALB would give up at 60 s.
    alb.ingress.kubernetes.io/load-balancer-attributes: idle_timeout.timeout_seconds=400
spec:
  ingressClassName: alb
  rules:
  - host: preview.example.com
    http: &router
      paths:
      - path: /
        pathType: Prefix
        backend: {service: {name: preview-router, port: {name: http}}}
  - host: "*.preview.example.com"
    http: *router
