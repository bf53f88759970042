apiVersion: v1
kind: Service
metadata:
  name: preview-console
  labels:
    app.kubernetes.io/name: preview-console
spec:
  selector:
    app.kubernetes.io/name: preview-console
  ports:
  - {name: http, port: 8080, targetPort: 8080}
