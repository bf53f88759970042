# For the cluster's default ingress controller. The Secret holds a certificate for both hosts.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: preview-router
spec:
  tls:
  - hosts: [preview.example.com, "*.preview.example.com"]
    secretName: preview-router-tls
  rules:
  - host: preview.example.com
    http: &router
      paths:
      - path: /
        pathType: Prefix
        backend: {service: {name: preview-router, port: {name: http}}}
  - host: "*.preview.example.com"
    http: *router
