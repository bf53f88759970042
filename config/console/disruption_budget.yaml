apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: preview-console
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: preview-console
