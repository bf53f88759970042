# For the cluster's default ingress controller. The Secret holds a certificate for both hosts.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: preview-router
  # The router may hold a request for 50 s, and then wait 5 minutes for its answer. These controllers would give up sooner.
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: "400"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "400"
    nginx.org/proxy-read-timeout: 400s
    nginx.org/proxy-send-timeout: 400s
    haproxy.org/timeout-server: 400s
    haproxy.router.openshift.io/timeout: 400s
    projectcontour.io/response-timeout: infinity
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
