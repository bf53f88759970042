apiVersion: v1
kind: Service
metadata:
  name: preview-operator-metrics
  labels:
    app.kubernetes.io/name: preview-operator
    app.kubernetes.io/component: preview-metrics
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: preview-operator
  ports:
  - {name: metrics, port: 9090}
---
apiVersion: v1
kind: Service
metadata:
  name: preview-router-metrics
  labels:
    app.kubernetes.io/name: preview-router
    app.kubernetes.io/component: preview-metrics
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: preview-router
  ports:
  - {name: metrics, port: 9090}
