apiVersion: platform.neuralops.ca/v1alpha1
kind: WebApp
metadata:
  name: greeting-service
  namespace: preview-demo
spec:
  image: nginxinc/nginx-unprivileged:1.28-alpine
  replicas: 2
  port:
    containerPort: 8080
