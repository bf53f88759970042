apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  name: expiry-demo
  namespace: preview-demo
spec:
  image: nginxinc/nginx-unprivileged:1.28-alpine
  ttlSeconds: 60
