# A web app with a worker, a migration and PostgreSQL. The image is built from test/shop.
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  name: shop
  namespace: preview-demo
spec:
  image: example.com/shop:v1
  ttlSeconds: 7200
  args: [serve]
  healthPath: /healthz
  generatedSecrets: [DB_PASSWORD]
  env:
  - {name: DATABASE_URL, value: "postgres://postgres:$(DB_PASSWORD)@db:5432/postgres"}
  setup:
    args: [migrate]
  components:
  - {name: worker, args: [work]}
  dependencies:
  - name: db
    image: postgres:17
    port: {containerPort: 5432}
    runAsUser: 999
    env:
    - {name: POSTGRES_PASSWORD, value: $(DB_PASSWORD)}
    - {name: PGDATA, value: /data/pg}
    storage: {mountPath: /data, size: 1Gi}
