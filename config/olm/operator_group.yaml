apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: preview-operator
  namespace: preview-demo
spec:
  targetNamespaces: [preview-demo]
