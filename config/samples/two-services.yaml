# Two services under one URL: /api goes to the component. It runs on public images.
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  name: two-services
  namespace: preview-demo
spec:
  image: nginxinc/nginx-unprivileged:1.28-alpine
  sleepAfterSeconds: 120
  components:
  - name: api
    image: busybox:1.37
    runAsUser: 1000
    command: [sh, -c, 'mkdir /tmp/api; echo "This is $PREVIEW_NAME" >/tmp/api/index.html; trap exit TERM; httpd -f -p $PORT -h /tmp & wait']
    port: {containerPort: 3000}
    route: {path: /api}
