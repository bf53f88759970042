apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata: {name: shop}
spec:
  image: example.com/shop:v1
  replicas: 2
  port: {containerPort: 8080}
  command: [/shop]
  args: [serve]
  env:
  - {name: PLAIN, value: $(PREVIEW_URL)}
  - {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: key}}}
  - {name: MODE, valueFrom: {configMapKeyRef: {name: shop, key: mode, optional: true}}}
  - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
  envFrom: [{configMapRef: {name: shop}}, {prefix: S_, secretRef: {name: keys}}]
  files: [{mountPath: /etc/shop, configMap: shop}, {mountPath: /etc/keys, secret: keys}]
  resources: {requests: {cpu: 100m}, limits: {memory: 256Mi}}
  runAsUser: 1000
  healthPath: /healthz
  imagePullSecrets: [{name: pull}]
  serviceAccountName: shop
  generatedSecrets: [DB_PASSWORD]
  dependencies:
  - {name: db, image: "postgres:17", port: {containerPort: 5432}, runAsUser: 999, storage: {mountPath: /data, size: 1Gi, storageClassName: gp3}}
  setup: {args: [migrate]}
  components:
  - {name: api, image: "example.com/api:v1", port: {containerPort: 80}, route: {path: /api}}
  - {name: worker, image: "example.com/worker:v1"}
