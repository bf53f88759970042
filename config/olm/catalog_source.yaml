apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: preview-operator
  namespace: preview-demo
spec:
  displayName: Preview Operator
  sourceType: grpc
  image: example.com/preview-operator-catalog:latest
  grpcPodConfig: {securityContextConfig: restricted}
