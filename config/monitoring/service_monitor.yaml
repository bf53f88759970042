apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: preview-operator
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/component: preview-metrics
  endpoints:
  - port: metrics
