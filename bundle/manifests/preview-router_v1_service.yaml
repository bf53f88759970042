apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/name: preview-router
  name: preview-router
spec:
  ports:
  - name: http
    port: 8080
    targetPort: 8080
  selector:
    app.kubernetes.io/name: preview-router
status:
  loadBalancer: {}
