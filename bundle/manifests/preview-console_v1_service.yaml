apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/name: preview-console
  name: preview-console
spec:
  ports:
  - name: http
    port: 8080
    targetPort: 8080
  selector:
    app.kubernetes.io/name: preview-console
status:
  loadBalancer: {}
