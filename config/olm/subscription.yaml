apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: preview-operator
  namespace: preview-demo
spec:
  name: preview-operator
  channel: alpha
  source: preview-operator
  sourceNamespace: preview-demo
  config:
    env:
    - {name: PREVIEW_MAX_LIFETIME, value: 30d}
