apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewSnapshot
metadata:
  name: seeded
  namespace: preview-demo
spec:
  previewApp: shop
  ttlSeconds: 604800
