apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: preview-operator
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: preview-operator
