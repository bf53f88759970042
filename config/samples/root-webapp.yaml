apiVersion: platform.neuralops.ca/v1alpha1
kind: WebApp
metadata:
  name: demo
  namespace: preview-demo
spec:
  image: nginx:1.28
  replicas: 3
  runAsUser: 0 # This image starts as root, which the restricted Pod Security level refuses.
  port:
    containerPort: 80
