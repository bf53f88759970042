apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: preview-router
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: preview-router
  unhealthyPodEvictionPolicy: AlwaysAllow
