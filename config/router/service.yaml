apiVersion: v1
kind: Service
metadata:
  name: preview-router
  labels:
    app.kubernetes.io/name: preview-router
spec:
  selector:
    app.kubernetes.io/name: preview-router
  ports:
  - {name: http, port: 8080, targetPort: 8080}
