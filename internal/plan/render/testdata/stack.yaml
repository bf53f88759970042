apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata: {name: stack}
spec:
  image: example.com/app:1
  port: {containerPort: 8080, setEnv: false, appProtocol: h2c}
  aliases: [web, www.example.test]
  workingDir: /srv
  runAsUser: 33
  runAsGroup: 34
  volumes:
  - {name: uploads, size: 1Gi, storageClassName: gp3}
  - {name: rows, size: 2Gi}
  - {name: shm, size: 256Mi, medium: Memory}
  - {name: spool, medium: Disk}
  mounts:
  - {volume: uploads, mountPath: /srv/uploads}
  - {volume: shm, mountPath: /dev/shm}
  files:
  - {mountPath: /etc/app.conf, text: "a = $(B)\n"}
  - {mountPath: /etc/php.ini, configMap: php, key: php.ini}
  - {mountPath: /run/key, secret: keys, key: pem, executable: true}
  jobs:
  - {name: migrate, args: [migrate], after: [db]}
  - {name: seed, image: example.com/seed:1, after: [app], runAsImageUser: true}
  components:
  - name: api
    anyPort: true
    mounts:
    - {volume: uploads, mountPath: /etc/app.conf, subPath: conf, readOnly: true}
    - {volume: spool, mountPath: /spool}
  dependencies:
  - name: db
    image: example.com/db:1
    port: {containerPort: 5432}
    extraPorts: [{containerPort: 80}, {containerPort: 5432, protocol: UDP}]
    aliases: [database]
    healthCommand: [ping, database]
    env: [{name: LINK, value: $(PREVIEW_URL_DB_ADMIN)}]
    mounts: [{volume: rows, mountPath: /var/lib/db}]
    files:
    - mountPath: /initdb.d
      entries:
      - {path: ./seed/01.sql, text: select 1;}
      - {path: run, base64: "/wD/\n/wD/", executable: true}
  hosts:
  - {name: db-admin, workload: db, port: 8081}
  - {name: admin}
