apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewSource
metadata:
  name: shop
  namespace: preview-demo
spec:
  repository: https://github.com/acme/shop
  secretRef:
    name: forge
  template:
    image: 111122223333.dkr.ecr.us-east-1.amazonaws.com/shop:{{sha}}
    sleepAfterSeconds: 1800
