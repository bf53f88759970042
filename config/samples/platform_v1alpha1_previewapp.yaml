apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  name: checkout
  namespace: preview-demo
spec:
  image: nginxinc/nginx-unprivileged:1.28-alpine
  replicas: 1
  ttlSeconds: 600
