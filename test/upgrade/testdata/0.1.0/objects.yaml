apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 2
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: 03f7647f-cce3-4e32-939e-0d2e38cd9ab1
spec:
  progressDeadlineSeconds: 600
  replicas: 0
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: f62561905ce3a601
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: asleep
        platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - serve
        env:
        - name: PREVIEW_NAME
          value: asleep
        - name: PREVIEW_URL
          value: http://asleep.localhost:8080
        - name: PREVIEW_HOST
          value: asleep.localhost
        - name: PORT
          value: "8080"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: asleep-6ab14808
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:v1
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: app
        ports:
        - containerPort: 8080
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.90.253
      - hostnames:
        - db
        ip: 10.96.48.249
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  observedGeneration: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 2
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: 4bf28d7b-2b63-460e-8e90-84d748f20a18
spec:
  progressDeadlineSeconds: 600
  replicas: 0
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 011d64e32d02242d
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: asleep
        platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: asleep
        - name: PREVIEW_URL
          value: http://asleep.localhost:8080
        - name: PREVIEW_HOST
          value: asleep.localhost
        - name: PORT
          value: "5432"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: asleep-6ab14808
        - name: POSTGRES_PASSWORD
          value: $(DB_PASSWORD)
        - name: PGDATA
          value: /data/pg
        image: postgres:17
        imagePullPolicy: IfNotPresent
        name: db
        ports:
        - containerPort: 5432
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
          runAsUser: 999
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: storage
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - db
        ip: 10.96.48.249
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      volumes:
      - name: storage
        persistentVolumeClaim:
          claimName: asleep-6ab14808-db
status:
  observedGeneration: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 2
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: 68cfa96a-f7ed-4054-98ab-0429d1611c8e
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 0
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 312063748629c0ae
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: asleep
        platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
        platform.neuralops.ca/workload: worker
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - work
        env:
        - name: PREVIEW_NAME
          value: asleep
        - name: PREVIEW_URL
          value: http://asleep.localhost:8080
        - name: PREVIEW_HOST
          value: asleep.localhost
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: asleep-6ab14808
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:v1
        imagePullPolicy: IfNotPresent
        name: worker
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.90.253
      - hostnames:
        - db
        ip: 10.96.48.249
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  observedGeneration: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/webapp: greeting-service
    platform.neuralops.ca/workload: app
  name: greeting-service
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: WebApp
    name: greeting-service
    uid: 16b05802-0abf-45cb-90ee-47a9c3e25c93
  uid: 5f2b5ea3-a6ce-481c-9595-a3de0c7293f4
spec:
  progressDeadlineSeconds: 600
  replicas: 2
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/webapp: greeting-service
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: fdf28d22bfcf54d6
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/webapp: greeting-service
        platform.neuralops.ca/workload: app
    spec:
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: greeting-service
        - name: PREVIEW_URL
          value: http://greeting-service--app.localhost:8080
        - name: PREVIEW_HOST
          value: greeting-service--app.localhost
        - name: PORT
          value: "8080"
        image: nginxinc/nginx-unprivileged:1.28-alpine
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: app
        ports:
        - containerPort: 8080
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 2
  observedGeneration: 1
  readyReplicas: 2
  replicas: 2
  updatedReplicas: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: plain
    platform.neuralops.ca/preview-uid: bf37f075-d99a-429d-8a4c-9847975bc419
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: plain-bf37f075
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: plain
    uid: bf37f075-d99a-429d-8a4c-9847975bc419
  uid: 714181d7-09e8-4eda-842d-59b9d0734d40
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: bf37f075-d99a-429d-8a4c-9847975bc419
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 5cb5a54fe560d27f
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: plain
        platform.neuralops.ca/preview-uid: bf37f075-d99a-429d-8a4c-9847975bc419
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: plain
        - name: PREVIEW_URL
          value: http://plain.localhost:8080
        - name: PREVIEW_HOST
          value: plain.localhost
        - name: PORT
          value: "8080"
        image: nginxinc/nginx-unprivileged:1.28-alpine
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: app
        ports:
        - containerPort: 8080
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: dbc91763-3190-4db5-ba6f-0890c25bf745
spec:
  progressDeadlineSeconds: 600
  replicas: 2
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: e4bb22704d83a4c3
        platform.neuralops.ca/revision: 6074a7375acff205
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
    spec:
      containers:
      - args:
        - serve
        command:
        - /shop
        env:
        - name: PREVIEW_NAME
          value: shop
        - name: PREVIEW_URL
          value: http://shop.localhost:8080
        - name: PREVIEW_HOST
          value: shop.localhost
        - name: PORT
          value: "8080"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: shop-767009d1
        - name: PLAIN
          value: $(PREVIEW_URL)
        - name: KEY
          valueFrom:
            secretKeyRef:
              key: key
              name: keys
        - name: MODE
          valueFrom:
            configMapKeyRef:
              key: mode
              name: shop
              optional: true
        - name: POD
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        envFrom:
        - configMapRef:
            name: shop
        - prefix: S_
          secretRef:
            name: keys
        image: example.com/shop:v1
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: app
        ports:
        - containerPort: 8080
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 3
        resources:
          limits:
            memory: 256Mi
          requests:
            cpu: 100m
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
          runAsUser: 1000
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/shop
          name: files-0
          readOnly: true
        - mountPath: /etc/keys
          name: files-1
          readOnly: true
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - api
        ip: 10.96.117.116
      - hostnames:
        - app
        ip: 10.96.239.171
      - hostnames:
        - db
        ip: 10.96.94.64
      imagePullSecrets:
      - name: pull
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: shop
      serviceAccountName: shop
      terminationGracePeriodSeconds: 30
      volumes:
      - configMap:
          defaultMode: 420
          name: shop
        name: files-0
      - name: files-1
        secret:
          defaultMode: 420
          secretName: keys
status:
  availableReplicas: 2
  observedGeneration: 1
  readyReplicas: 2
  replicas: 2
  updatedReplicas: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: api
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1-api
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: 0095fe55-ccc1-46f4-93d4-d61c0bb7b44a
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
      platform.neuralops.ca/workload: api
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: a293079f1569b63b
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
        platform.neuralops.ca/workload: api
        velero.io/exclude-from-backup: "true"
    spec:
      containers:
      - env:
        - name: PREVIEW_NAME
          value: shop
        - name: PREVIEW_URL
          value: http://shop.localhost:8080
        - name: PREVIEW_HOST
          value: shop.localhost
        - name: PORT
          value: "80"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: shop-767009d1
        image: example.com/api:v1
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: api
        ports:
        - containerPort: 80
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 80
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - api
        ip: 10.96.117.116
      - hostnames:
        - app
        ip: 10.96.239.171
      - hostnames:
        - db
        ip: 10.96.94.64
      imagePullSecrets:
      - name: pull
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      serviceAccount: shop
      serviceAccountName: shop
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: 6136b22f-2b88-4b21-afec-5f9c4e296927
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 8b4bbd511b1a8387
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: shop
        - name: PREVIEW_URL
          value: http://shop.localhost:8080
        - name: PREVIEW_HOST
          value: shop.localhost
        - name: PORT
          value: "5432"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: shop-767009d1
        image: postgres:17
        imagePullPolicy: IfNotPresent
        name: db
        ports:
        - containerPort: 5432
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
          runAsUser: 999
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: storage
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - db
        ip: 10.96.94.64
      imagePullSecrets:
      - name: pull
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      volumes:
      - name: storage
        persistentVolumeClaim:
          claimName: shop-767009d1-db
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: d2243d6e-9162-4e3e-8840-6cfd74e0eab8
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 6891b1a98b5b10ef
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
        platform.neuralops.ca/workload: worker
        velero.io/exclude-from-backup: "true"
    spec:
      containers:
      - env:
        - name: PREVIEW_NAME
          value: shop
        - name: PREVIEW_URL
          value: http://shop.localhost:8080
        - name: PREVIEW_HOST
          value: shop.localhost
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: shop-767009d1
        image: example.com/worker:v1
        imagePullPolicy: IfNotPresent
        name: worker
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - api
        ip: 10.96.117.116
      - hostnames:
        - app
        ip: 10.96.239.171
      - hostnames:
        - db
        ip: 10.96.94.64
      imagePullSecrets:
      - name: pull
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: shop
      serviceAccountName: shop
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: 82afc11d-12b8-408f-adc9-caa2de4539e4
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: e12bc83cd6263f1e
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-1
        platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - serve
        env:
        - name: PREVIEW_NAME
          value: store-pr-1
        - name: PREVIEW_URL
          value: http://store-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: store-pr-1.localhost
        - name: PORT
          value: "8080"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: store-pr-1-5062e908
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:3ea66ccef47861cd61d1c8554e6128eccce02c2d
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: app
        ports:
        - containerPort: 8080
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.150.217
      - hostnames:
        - db
        ip: 10.96.45.42
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: 148825e0-90a4-4cc8-a61b-47c5f4389148
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: a04019f537b5efd0
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-1
        platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: store-pr-1
        - name: PREVIEW_URL
          value: http://store-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: store-pr-1.localhost
        - name: PORT
          value: "5432"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: store-pr-1-5062e908
        - name: POSTGRES_PASSWORD
          value: $(DB_PASSWORD)
        - name: PGDATA
          value: /data/pg
        image: postgres:17
        imagePullPolicy: IfNotPresent
        name: db
        ports:
        - containerPort: 5432
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
          runAsUser: 999
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: storage
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - db
        ip: 10.96.45.42
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      volumes:
      - name: storage
        persistentVolumeClaim:
          claimName: store-pr-1-5062e908-db
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: 2dc8e71f-4208-48f4-b1b7-e28bd56c856c
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: af1b8c9a1d0da1a0
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-1
        platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
        platform.neuralops.ca/workload: worker
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - work
        env:
        - name: PREVIEW_NAME
          value: store-pr-1
        - name: PREVIEW_URL
          value: http://store-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: store-pr-1.localhost
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: store-pr-1-5062e908
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:3ea66ccef47861cd61d1c8554e6128eccce02c2d
        imagePullPolicy: IfNotPresent
        name: worker
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.150.217
      - hostnames:
        - db
        ip: 10.96.45.42
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: bc7a608b-3e9a-4a18-bea8-05664f71d31b
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 86c5c91e2e199d97
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-2
        platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - serve
        env:
        - name: PREVIEW_NAME
          value: store-pr-2
        - name: PREVIEW_URL
          value: http://store-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: store-pr-2.localhost
        - name: PORT
          value: "8080"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: store-pr-2-3c0f5eda
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:78653bbfc9ba8fdb07f1c9c718a1164a96c10a61
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: app
        ports:
        - containerPort: 8080
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.247.251
      - hostnames:
        - db
        ip: 10.96.158.125
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: 2fb8b8c3-0f74-4b51-b8eb-2d9392a7f05f
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 0934bb3f5ebcddc9
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-2
        platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: store-pr-2
        - name: PREVIEW_URL
          value: http://store-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: store-pr-2.localhost
        - name: PORT
          value: "5432"
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: store-pr-2-3c0f5eda
        - name: POSTGRES_PASSWORD
          value: $(DB_PASSWORD)
        - name: PGDATA
          value: /data/pg
        image: postgres:17
        imagePullPolicy: IfNotPresent
        name: db
        ports:
        - containerPort: 5432
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
          runAsUser: 999
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: storage
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - db
        ip: 10.96.158.125
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      volumes:
      - name: storage
        persistentVolumeClaim:
          claimName: store-pr-2-3c0f5eda-db
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: 3d43bd25-2fc0-42f7-8125-87de31803394
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: d0d118839fc11151
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-2
        platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
        platform.neuralops.ca/workload: worker
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - work
        env:
        - name: PREVIEW_NAME
          value: store-pr-2
        - name: PREVIEW_URL
          value: http://store-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: store-pr-2.localhost
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: store-pr-2-3c0f5eda
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:78653bbfc9ba8fdb07f1c9c718a1164a96c10a61
        imagePullPolicy: IfNotPresent
        name: worker
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.247.251
      - hostnames:
        - db
        ip: 10.96.158.125
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: visited
    platform.neuralops.ca/preview-uid: 3879f045-c8b6-4974-b01c-b30db867afb3
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: visited-3879f045
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: visited
    uid: 3879f045-c8b6-4974-b01c-b30db867afb3
  uid: 89dde6ed-78b7-4433-b5a8-c1d9ca792798
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3879f045-c8b6-4974-b01c-b30db867afb3
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: a4acb6001b16dc4a
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: visited
        platform.neuralops.ca/preview-uid: 3879f045-c8b6-4974-b01c-b30db867afb3
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: visited
        - name: PREVIEW_URL
          value: http://visited.localhost:8080
        - name: PREVIEW_HOST
          value: visited.localhost
        - name: PORT
          value: "8080"
        image: nginxinc/nginx-unprivileged:1.28-alpine
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: app
        ports:
        - containerPort: 8080
          name: main
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: 4d0c97bf-fcf4-4eb8-9181-abdb5a5839d1
spec:
  clusterIP: 10.96.90.253
  clusterIPs:
  - 10.96.90.253
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 8080
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: 5a5f04f5-4d4b-4330-b652-a163ec06324d
spec:
  clusterIP: 10.96.48.249
  clusterIPs:
  - 10.96.48.249
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 5432
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/webapp: greeting-service
    platform.neuralops.ca/workload: app
  name: greeting-service
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: WebApp
    name: greeting-service
    uid: 16b05802-0abf-45cb-90ee-47a9c3e25c93
  uid: 32994d72-12df-47a0-843a-60d14c3d7d9d
spec:
  clusterIP: 10.96.167.73
  clusterIPs:
  - 10.96.167.73
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: main
    port: 8080
    protocol: TCP
    targetPort: 8080
  selector:
    platform.neuralops.ca/webapp: greeting-service
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: plain
    platform.neuralops.ca/preview-uid: bf37f075-d99a-429d-8a4c-9847975bc419
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: plain-bf37f075
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: plain
    uid: bf37f075-d99a-429d-8a4c-9847975bc419
  uid: 0a31aaf0-e43b-458a-b597-aadeecfc70a2
spec:
  clusterIP: 10.96.44.39
  clusterIPs:
  - 10.96.44.39
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 8080
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: bf37f075-d99a-429d-8a4c-9847975bc419
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: 35b7609c-4de8-4130-ba44-4ae4788caf95
spec:
  clusterIP: 10.96.239.171
  clusterIPs:
  - 10.96.239.171
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 8080
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: api
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1-api
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: 5a9a1b84-3c1a-44e1-aa72-c951e9999113
spec:
  clusterIP: 10.96.117.116
  clusterIPs:
  - 10.96.117.116
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: main
    port: 80
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: api
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: d7011ac4-bef1-4f64-9342-814bd0d8143b
spec:
  clusterIP: 10.96.94.64
  clusterIPs:
  - 10.96.94.64
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 5432
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: ad98cbe4-685d-4d74-b811-a174f59a6ac7
spec:
  clusterIP: 10.96.150.217
  clusterIPs:
  - 10.96.150.217
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 8080
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: 3fc53688-28b2-44a9-ad28-029009eee918
spec:
  clusterIP: 10.96.45.42
  clusterIPs:
  - 10.96.45.42
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 5432
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: 56286a09-7f5f-42c8-af6f-5fe5a20de6a7
spec:
  clusterIP: 10.96.247.251
  clusterIPs:
  - 10.96.247.251
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 8080
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: f1f2ca0c-4829-4062-a42d-5409a02491f4
spec:
  clusterIP: 10.96.158.125
  clusterIPs:
  - 10.96.158.125
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 5432
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: visited
    platform.neuralops.ca/preview-uid: 3879f045-c8b6-4974-b01c-b30db867afb3
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: visited-3879f045
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: visited
    uid: 3879f045-c8b6-4974-b01c-b30db867afb3
  uid: 25a0a6dc-167e-4de5-8e5a-2ca3659b5ec0
spec:
  clusterIP: 10.96.231.155
  clusterIPs:
  - 10.96.231.155
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: web
    port: 80
    protocol: TCP
    targetPort: main
  - name: main
    port: 8080
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 3879f045-c8b6-4974-b01c-b30db867afb3
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/setup: 567d8b300b1ae150
    platform.neuralops.ca/workload: setup.job
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808-setup-b3a5f1b7
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: 0402796e-6ccf-4b47-afa4-d2155c82f60f
spec:
  backoffLimit: 1
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podFailurePolicy:
    rules:
    - action: Ignore
      onPodConditions:
      - status: "True"
        type: DisruptionTarget
  podReplacementPolicy: Failed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: 0402796e-6ccf-4b47-afa4-d2155c82f60f
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 60c051b0385b39bd
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: 0402796e-6ccf-4b47-afa4-d2155c82f60f
        batch.kubernetes.io/job-name: asleep-6ab14808-setup-b3a5f1b7
        controller-uid: 0402796e-6ccf-4b47-afa4-d2155c82f60f
        job-name: asleep-6ab14808-setup-b3a5f1b7
        platform.neuralops.ca/preview: asleep
        platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
        platform.neuralops.ca/workload: setup.job
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - migrate
        env:
        - name: PREVIEW_NAME
          value: asleep
        - name: PREVIEW_URL
          value: http://asleep.localhost:8080
        - name: PREVIEW_HOST
          value: asleep.localhost
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: asleep-6ab14808
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:v1
        imagePullPolicy: IfNotPresent
        name: setup
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.90.253
      - hostnames:
        - db
        ip: 10.96.48.249
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  completionTime: "2026-12-25T14:11:17Z"
  conditions:
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: SuccessCriteriaMet
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: Complete
  startTime: "2026-12-25T14:11:17Z"
  succeeded: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/setup: 567d8b300b1ae150
    platform.neuralops.ca/workload: setup.job
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1-setup-a658015f
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: 67901f75-72fa-43e3-be21-135db75ccab6
spec:
  backoffLimit: 1
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podFailurePolicy:
    rules:
    - action: Ignore
      onPodConditions:
      - status: "True"
        type: DisruptionTarget
  podReplacementPolicy: Failed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: 67901f75-72fa-43e3-be21-135db75ccab6
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: e4bb22704d83a4c3
        platform.neuralops.ca/revision: 3de383ad96ac5eff
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: 67901f75-72fa-43e3-be21-135db75ccab6
        batch.kubernetes.io/job-name: shop-767009d1-setup-a658015f
        controller-uid: 67901f75-72fa-43e3-be21-135db75ccab6
        job-name: shop-767009d1-setup-a658015f
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
        platform.neuralops.ca/workload: setup.job
        velero.io/exclude-from-backup: "true"
    spec:
      containers:
      - args:
        - migrate
        command:
        - /shop
        env:
        - name: PREVIEW_NAME
          value: shop
        - name: PREVIEW_URL
          value: http://shop.localhost:8080
        - name: PREVIEW_HOST
          value: shop.localhost
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: shop-767009d1
        - name: PLAIN
          value: $(PREVIEW_URL)
        - name: KEY
          valueFrom:
            secretKeyRef:
              key: key
              name: keys
        - name: MODE
          valueFrom:
            configMapKeyRef:
              key: mode
              name: shop
              optional: true
        - name: POD
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        envFrom:
        - configMapRef:
            name: shop
        - prefix: S_
          secretRef:
            name: keys
        image: example.com/shop:v1
        imagePullPolicy: IfNotPresent
        name: setup
        resources:
          limits:
            memory: 256Mi
          requests:
            cpu: 100m
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
          runAsUser: 1000
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/shop
          name: files-0
          readOnly: true
        - mountPath: /etc/keys
          name: files-1
          readOnly: true
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - api
        ip: 10.96.117.116
      - hostnames:
        - app
        ip: 10.96.239.171
      - hostnames:
        - db
        ip: 10.96.94.64
      imagePullSecrets:
      - name: pull
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: shop
      serviceAccountName: shop
      terminationGracePeriodSeconds: 30
      volumes:
      - configMap:
          defaultMode: 420
          name: shop
        name: files-0
      - name: files-1
        secret:
          defaultMode: 420
          secretName: keys
status:
  completionTime: "2026-12-25T14:11:17Z"
  conditions:
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: SuccessCriteriaMet
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: Complete
  startTime: "2026-12-25T14:11:17Z"
  succeeded: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/setup: 4d536c95c7fae41e
    platform.neuralops.ca/workload: setup.job
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908-setup-5edf6d01
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: 578bb51b-95b3-4ec4-8a13-b0f694c693bb
spec:
  backoffLimit: 1
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podFailurePolicy:
    rules:
    - action: Ignore
      onPodConditions:
      - status: "True"
        type: DisruptionTarget
  podReplacementPolicy: Failed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: 578bb51b-95b3-4ec4-8a13-b0f694c693bb
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: acd4ea76e5fa9d93
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: 578bb51b-95b3-4ec4-8a13-b0f694c693bb
        batch.kubernetes.io/job-name: store-pr-1-5062e908-setup-5edf6d01
        controller-uid: 578bb51b-95b3-4ec4-8a13-b0f694c693bb
        job-name: store-pr-1-5062e908-setup-5edf6d01
        platform.neuralops.ca/preview: store-pr-1
        platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
        platform.neuralops.ca/workload: setup.job
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - migrate
        env:
        - name: PREVIEW_NAME
          value: store-pr-1
        - name: PREVIEW_URL
          value: http://store-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: store-pr-1.localhost
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: store-pr-1-5062e908
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:3ea66ccef47861cd61d1c8554e6128eccce02c2d
        imagePullPolicy: IfNotPresent
        name: setup
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.150.217
      - hostnames:
        - db
        ip: 10.96.45.42
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  completionTime: "2026-12-25T14:11:17Z"
  conditions:
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: SuccessCriteriaMet
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: Complete
  startTime: "2026-12-25T14:11:17Z"
  succeeded: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-25T14:11:32Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/setup: 1d2e22013b22d3de
    platform.neuralops.ca/workload: setup.job
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda-setup-a9b58567
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: ae51d6a1-ec8e-438c-aa12-e9171ab7b757
spec:
  backoffLimit: 1
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podFailurePolicy:
    rules:
    - action: Ignore
      onPodConditions:
      - status: "True"
        type: DisruptionTarget
  podReplacementPolicy: Failed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: ae51d6a1-ec8e-438c-aa12-e9171ab7b757
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 4f9870f9068583a1
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: ae51d6a1-ec8e-438c-aa12-e9171ab7b757
        batch.kubernetes.io/job-name: store-pr-2-3c0f5eda-setup-a9b58567
        controller-uid: ae51d6a1-ec8e-438c-aa12-e9171ab7b757
        job-name: store-pr-2-3c0f5eda-setup-a9b58567
        platform.neuralops.ca/preview: store-pr-2
        platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
        platform.neuralops.ca/workload: setup.job
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - migrate
        env:
        - name: PREVIEW_NAME
          value: store-pr-2
        - name: PREVIEW_URL
          value: http://store-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: store-pr-2.localhost
        - name: DB_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DB_PASSWORD
              name: store-pr-2-3c0f5eda
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:ea16867382fc31b9a76fccfe9a548abf75fb49b0
        imagePullPolicy: IfNotPresent
        name: setup
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsNonRoot: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.247.251
      - hostnames:
        - db
        ip: 10.96.158.125
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status: {}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: 6cc29687-d7a9-4178-8a90-04bd369f0ed9
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
  volumeMode: Filesystem
status:
  phase: Pending
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: 6d591816-d61b-43f3-b59a-37a3110b8910
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
  storageClassName: gp3
  volumeMode: Filesystem
status:
  phase: Pending
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: 8e216756-0738-4ce9-838e-41e132ad7b2b
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
  volumeMode: Filesystem
status:
  phase: Pending
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: 9071430e-8a35-4a97-8a99-e17e12474b93
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
  volumeMode: Filesystem
status:
  phase: Pending
---
apiVersion: v1
data:
  DB_PASSWORD: NDE2YTZkOTM2NTE3MTJkNWU5OGMyZjA2ODljMmVjNGIxMjk3MTU0N2M3MDhjYTIxNDg5OTU3ODhiNzllYTk0MA==
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: d94a5aa3-da2e-4d66-82cd-8023d42c2c39
type: Opaque
---
apiVersion: v1
data:
  key: MQ==
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  labels:
    platform.neuralops.ca/usable: "true"
  name: keys
  namespace: upgrade
  uid: b000b6ba-5127-418b-97b8-02aa4d57e1d2
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  labels:
    platform.neuralops.ca/usable: "true"
  name: pull
  namespace: upgrade
  uid: 04d5d3a0-e0b3-4d89-ac4f-bc67f36197e9
type: Opaque
---
apiVersion: v1
data:
  DB_PASSWORD: MDRhYzBmNjU2NDI5YzBiN2IwN2VkODY5ODVjYjk0N2ZlNTEwN2MyZDIwYWIxNzFmYmZlMzhjMTI0Yjk0OTllOA==
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: 054c915d-0226-4208-b0bc-e9625f4673cf
type: Opaque
---
apiVersion: v1
data:
  DB_PASSWORD: NzkxMjYyYmY0NGUxYzcwMTg4M2ViNjRiZmZhNjdjYjRjZGZiZjY0ZTQ5NmE0ODRjMDM0NDI1MDA1N2E1NDA5MQ==
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: 9ee2240a-8075-4c96-b284-7253e2c3533e
type: Opaque
---
apiVersion: v1
data:
  DB_PASSWORD: ZjFhZmYxZGQ0ZmFlM2M3NmZjZDIwYmM0MjU5NmFhMGY4MzAyZTlhMzBhMjE5Zjc1NmRhY2M0NDE5OGYxZjZkYw==
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: 5b985923-e3ad-4d17-800f-730641cdb1ce
type: Opaque
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    velero.io/exclude-from-backup: "true"
  name: asleep-6ab14808
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  uid: 4c87e556-3e84-4428-8e73-86cb7b1fc937
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: preview-router
  podSelector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/webapp: greeting-service
  name: greeting-service
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: WebApp
    name: greeting-service
    uid: 16b05802-0abf-45cb-90ee-47a9c3e25c93
  uid: 71ecdcce-2ee1-4c4a-83df-e1c2465f0568
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          platform.neuralops.ca/webapp: greeting-service
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: preview-router
    - podSelector:
        matchExpressions:
        - key: platform.neuralops.ca/preview-uid
          operator: Exists
  podSelector:
    matchLabels:
      platform.neuralops.ca/webapp: greeting-service
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: plain
    platform.neuralops.ca/preview-uid: bf37f075-d99a-429d-8a4c-9847975bc419
    velero.io/exclude-from-backup: "true"
  name: plain-bf37f075
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: plain
    uid: bf37f075-d99a-429d-8a4c-9847975bc419
  uid: 53782a5c-290b-4616-887c-fb7135dae246
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          platform.neuralops.ca/preview-uid: bf37f075-d99a-429d-8a4c-9847975bc419
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: preview-router
  podSelector:
    matchLabels:
      platform.neuralops.ca/preview-uid: bf37f075-d99a-429d-8a4c-9847975bc419
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    velero.io/exclude-from-backup: "true"
  name: shop-767009d1
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  uid: 34ffd529-65de-4009-bc52-af19a121f8a2
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: preview-router
  podSelector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-5062e908
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: 5062e908-594b-41b1-a44b-7166db51f492
  uid: 5a99e871-4ab3-4141-9f33-160defcced8c
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: preview-router
  podSelector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 5062e908-594b-41b1-a44b-7166db51f492
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-3c0f5eda
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  uid: cbad2e14-83c8-4955-9aca-96105c29ef60
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: preview-router
  podSelector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: visited
    platform.neuralops.ca/preview-uid: 3879f045-c8b6-4974-b01c-b30db867afb3
    velero.io/exclude-from-backup: "true"
  name: visited-3879f045
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: visited
    uid: 3879f045-c8b6-4974-b01c-b30db867afb3
  uid: 9184ae31-03e9-4340-9413-723e42a2d637
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          platform.neuralops.ca/preview-uid: 3879f045-c8b6-4974-b01c-b30db867afb3
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: preview-router
  podSelector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3879f045-c8b6-4974-b01c-b30db867afb3
  policyTypes:
  - Ingress
---
apiVersion: v1
data:
  3879f045-c8b6-4974-b01c-b30db867afb3: "2026-12-25T14:11:28.283150786Z"
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-25T14:11:15Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    velero.io/exclude-from-backup: "true"
  name: preview-activity
  namespace: upgrade
  uid: a846947f-7fb5-4a2e-b124-7f26f26015c4
---
apiVersion: v1
data:
  mode: test
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  labels:
    platform.neuralops.ca/usable: "true"
  name: shop
  namespace: upgrade
  uid: 4c770ec2-bdfe-4fc7-9f9f-b72305b559d1
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  labels:
    platform.neuralops.ca/usable: "true"
  name: shop
  namespace: upgrade
  uid: e6b680a2-b0a7-4a3d-926a-a8932ef56957
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  generation: 1
  name: asleep
  namespace: upgrade
  uid: 6ab14808-2d6d-45c6-a9b7-b78a05bea934
spec:
  access: Private
  args:
  - serve
  components:
  - args:
    - work
    name: worker
  dependencies:
  - env:
    - name: POSTGRES_PASSWORD
      value: $(DB_PASSWORD)
    - name: PGDATA
      value: /data/pg
    image: postgres:17
    name: db
    port:
      containerPort: 5432
    runAsUser: 999
    storage:
      mountPath: /data
      size: 1Gi
  env:
  - name: DATABASE_URL
    value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
  generatedSecrets:
  - DB_PASSWORD
  healthPath: /healthz
  image: example.com/shop:v1
  port:
    containerPort: 8080
  replicas: 1
  setup:
    args:
    - migrate
  sleepAfterSeconds: 10
  ttlSeconds: 7200
status:
  children:
  - kind: Deployment
    name: asleep-6ab14808
    observed: b20045b9d4e1142a
    rendered: d09b8d11931cf50c
  - kind: Deployment
    name: asleep-6ab14808-db
    observed: 60494f96d238cdb3
    rendered: 5441f660a92db44c
  - kind: Deployment
    name: asleep-6ab14808-worker
    observed: 9d12af0806d035b9
    rendered: 384683d8cf14d181
  - kind: NetworkPolicy
    name: asleep-6ab14808
    observed: cf8af1dd04133324
    rendered: cf8af1dd04133324
  - kind: PersistentVolumeClaim
    name: asleep-6ab14808-db
    observed: 3d71f3ad46ebd6da
    rendered: 3d71f3ad46ebd6da
  - kind: Secret
    name: asleep-6ab14808
    observed: c4ebb027fa6a0085
    rendered: 146c8a88d8fdbeaf
  - clusterIP: 10.96.90.253
    kind: Service
    name: asleep-6ab14808
    observed: f9dc9f93a6f116ec
    rendered: c40e0b38143da625
  - clusterIP: 10.96.48.249
    kind: Service
    name: asleep-6ab14808-db
    observed: 7fcb8eaca368a3a2
    rendered: 8de7aab9742bc995
  completedSetup: 567d8b300b1ae150
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:17Z"
    message: Asleep for want of visitors. A request to its URL wakes it.
    observedGeneration: 1
    reason: Sleeping
    status: "True"
    type: Ready
  deploymentName: asleep-6ab14808
  expiresAt: "2026-12-25T16:11:14Z"
  image: example.com/shop:v1
  observedGeneration: 1
  phase: Sleeping
  readyReplicas: 0
  readySince: "2026-12-25T14:11:17Z"
  replicas: 0
  selector: platform.neuralops.ca/preview-uid=6ab14808-2d6d-45c6-a9b7-b78a05bea934,platform.neuralops.ca/workload=app
  serviceName: asleep-6ab14808
  url: http://asleep.localhost:8080
  workloads:
  - name: db
    reason: Sleeping
  - name: setup.job
    reason: Available
  - name: app
    reason: Sleeping
  - name: worker
    reason: Sleeping
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  generation: 2
  name: expired
  namespace: upgrade
  uid: dd16a3e8-e722-439d-a364-f51d3f16842b
spec:
  access: Private
  expiresAt: "2026-12-25T14:11:22Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  port:
    containerPort: 8080
  replicas: 1
  ttlSeconds: 7200
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:22Z"
    message: The deadline has passed. To start again, delete this PreviewApp and create
      it anew.
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:11:22Z"
    message: The deadline has passed. To start again, delete this PreviewApp and create
      it anew.
    observedGeneration: 2
    reason: Expired
    status: "True"
    type: Stalled
  expiresAt: "2026-12-25T14:11:22Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  observedGeneration: 2
  phase: Expired
  readyReplicas: 0
  replicas: 0
  selector: platform.neuralops.ca/preview-uid=dd16a3e8-e722-439d-a364-f51d3f16842b,platform.neuralops.ca/workload=app
  url: http://expired.localhost:8080
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  generation: 1
  name: plain
  namespace: upgrade
  uid: bf37f075-d99a-429d-8a4c-9847975bc419
spec:
  access: Private
  image: nginxinc/nginx-unprivileged:1.28-alpine
  port:
    containerPort: 8080
  replicas: 1
  ttlSeconds: 7200
status:
  children:
  - kind: Deployment
    name: plain-bf37f075
    observed: c97c693dd393b133
    rendered: de0fe9d2f524f7bb
  - kind: NetworkPolicy
    name: plain-bf37f075
    observed: 40884ad884425698
    rendered: 40884ad884425698
  - clusterIP: 10.96.44.39
    kind: Service
    name: plain-bf37f075
    observed: a96f441b17f36d03
    rendered: ea839aefb33ea986
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:17Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: plain-bf37f075
  expiresAt: "2026-12-25T16:11:14Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  observedGeneration: 1
  phase: Ready
  readyReplicas: 1
  replicas: 1
  selector: platform.neuralops.ca/preview-uid=bf37f075-d99a-429d-8a4c-9847975bc419,platform.neuralops.ca/workload=app
  serviceName: plain-bf37f075
  url: http://plain.localhost:8080
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  generation: 1
  name: shop
  namespace: upgrade
  uid: 767009d1-c88e-428f-8660-3bbbc40a53f4
spec:
  access: Private
  args:
  - serve
  command:
  - /shop
  components:
  - image: example.com/api:v1
    name: api
    port:
      containerPort: 80
    route:
      path: /api
  - image: example.com/worker:v1
    name: worker
  dependencies:
  - image: postgres:17
    name: db
    port:
      containerPort: 5432
    runAsUser: 999
    storage:
      mountPath: /data
      size: 1Gi
      storageClassName: gp3
  env:
  - name: PLAIN
    value: $(PREVIEW_URL)
  - name: KEY
    valueFrom:
      secretKeyRef:
        key: key
        name: keys
  - name: MODE
    valueFrom:
      configMapKeyRef:
        key: mode
        name: shop
        optional: true
  - name: POD
    valueFrom:
      fieldRef:
        fieldPath: metadata.name
  envFrom:
  - configMapRef:
      name: shop
  - prefix: S_
    secretRef:
      name: keys
  files:
  - configMap: shop
    mountPath: /etc/shop
  - mountPath: /etc/keys
    secret: keys
  generatedSecrets:
  - DB_PASSWORD
  healthPath: /healthz
  image: example.com/shop:v1
  imagePullSecrets:
  - name: pull
  port:
    containerPort: 8080
  replicas: 2
  resources:
    limits:
      memory: 256Mi
    requests:
      cpu: 100m
  runAsUser: 1000
  serviceAccountName: shop
  setup:
    args:
    - migrate
  ttlSeconds: 600
status:
  children:
  - kind: Deployment
    name: shop-767009d1
    observed: c3aa111f35687dcf
    rendered: 63c6bfc53dcec5bf
  - kind: Deployment
    name: shop-767009d1-api
    observed: 6d8324ed29ef6f4a
    rendered: 996c30af5a9cc742
  - kind: Deployment
    name: shop-767009d1-db
    observed: d2b56cfeeed16282
    rendered: 2a5d645533940092
  - kind: Deployment
    name: shop-767009d1-worker
    observed: 97bb355121e67c04
    rendered: d2c152827f4fb206
  - kind: NetworkPolicy
    name: shop-767009d1
    observed: 531e09d4ca63a36e
    rendered: 531e09d4ca63a36e
  - kind: PersistentVolumeClaim
    name: shop-767009d1-db
    observed: c634d8ec29f5f786
    rendered: c634d8ec29f5f786
  - kind: Secret
    name: shop-767009d1
    observed: a1f9cae817328611
    rendered: 146c8a88d8fdbeaf
  - clusterIP: 10.96.239.171
    kind: Service
    name: shop-767009d1
    observed: 7e1f4f5f9afe6aa8
    rendered: b3d0c357e97af12e
  - clusterIP: 10.96.117.116
    kind: Service
    name: shop-767009d1-api
    observed: abbad1b260898ffa
    rendered: e2c002d10e4e6c4b
  - clusterIP: 10.96.94.64
    kind: Service
    name: shop-767009d1-db
    observed: 02f6c8ed06dbf6c3
    rendered: fd56069e9e4ab534
  completedSetup: 567d8b300b1ae150
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:17Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: shop-767009d1
  expiresAt: "2026-12-25T14:21:14Z"
  image: example.com/shop:v1
  observedGeneration: 1
  phase: Ready
  readyReplicas: 2
  replicas: 2
  routes:
  - path: /api
    serviceName: shop-767009d1-api
  selector: platform.neuralops.ca/preview-uid=767009d1-c88e-428f-8660-3bbbc40a53f4,platform.neuralops.ca/workload=app
  serviceName: shop-767009d1
  url: http://shop.localhost:8080
  workloads:
  - name: db
    reason: Available
  - name: setup.job
    reason: Available
  - name: app
    reason: Available
  - name: api
    reason: Available
  - name: worker
    reason: Available
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  annotations:
    platform.neuralops.ca/commit: 3ea66ccef47861cd61d1c8554e6128eccce02c2d
    platform.neuralops.ca/pull-request-url: http://forge.test/acme/shop/pull/1
    platform.neuralops.ca/running-commit: 3ea66ccef47861cd61d1c8554e6128eccce02c2d
    platform.neuralops.ca/template: 894a17c904c7c827
    platform.neuralops.ca/title: First
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 1
  labels:
    platform.neuralops.ca/pull-request: "1"
    platform.neuralops.ca/source: store
    velero.io/exclude-from-backup: "true"
  name: store-pr-1
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewSource
    name: store
    uid: ccf57dcc-199d-4380-ac44-3b2645734187
  uid: 5062e908-594b-41b1-a44b-7166db51f492
spec:
  access: Private
  args:
  - serve
  components:
  - args:
    - work
    name: worker
  dependencies:
  - env:
    - name: POSTGRES_PASSWORD
      value: $(DB_PASSWORD)
    - name: PGDATA
      value: /data/pg
    image: postgres:17
    name: db
    port:
      containerPort: 5432
    runAsUser: 999
    storage:
      mountPath: /data
      size: 1Gi
  env:
  - name: DATABASE_URL
    value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
  expiresAt: "2027-01-01T14:11:17Z"
  generatedSecrets:
  - DB_PASSWORD
  healthPath: /healthz
  image: example.com/shop:3ea66ccef47861cd61d1c8554e6128eccce02c2d
  port:
    containerPort: 8080
  replicas: 1
  setup:
    args:
    - migrate
  ttlSeconds: 600
status:
  children:
  - kind: Deployment
    name: store-pr-1-5062e908
    observed: 00a027d8f299727c
    rendered: a77513647c12b8ad
  - kind: Deployment
    name: store-pr-1-5062e908-db
    observed: 231e824aca553307
    rendered: 8846cc69dddafbbd
  - kind: Deployment
    name: store-pr-1-5062e908-worker
    observed: 99edb7f179d15faa
    rendered: 11837197e6d4bbca
  - kind: NetworkPolicy
    name: store-pr-1-5062e908
    observed: 83a569c34e6b1354
    rendered: 83a569c34e6b1354
  - kind: PersistentVolumeClaim
    name: store-pr-1-5062e908-db
    observed: bfeb0237c7781f09
    rendered: bfeb0237c7781f09
  - kind: Secret
    name: store-pr-1-5062e908
    observed: 10aa7b80a4777586
    rendered: 146c8a88d8fdbeaf
  - clusterIP: 10.96.150.217
    kind: Service
    name: store-pr-1-5062e908
    observed: 7b69c1d4fbdfe44f
    rendered: 3aedaa2203b9b3b7
  - clusterIP: 10.96.45.42
    kind: Service
    name: store-pr-1-5062e908-db
    observed: 0c72ff8f1b012824
    rendered: 5078b4b458aa6431
  completedSetup: 4d536c95c7fae41e
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:18Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: store-pr-1-5062e908
  expiresAt: "2027-01-01T14:11:17Z"
  image: example.com/shop:3ea66ccef47861cd61d1c8554e6128eccce02c2d
  observedGeneration: 1
  phase: Ready
  readyReplicas: 1
  replicas: 1
  selector: platform.neuralops.ca/preview-uid=5062e908-594b-41b1-a44b-7166db51f492,platform.neuralops.ca/workload=app
  serviceName: store-pr-1-5062e908
  url: http://store-pr-1.localhost:8080
  workloads:
  - name: db
    reason: Available
  - name: setup.job
    reason: Available
  - name: app
    reason: Available
  - name: worker
    reason: Available
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  annotations:
    platform.neuralops.ca/commit: ea16867382fc31b9a76fccfe9a548abf75fb49b0
    platform.neuralops.ca/pull-request-url: http://forge.test/acme/shop/pull/2
    platform.neuralops.ca/running-commit: 78653bbfc9ba8fdb07f1c9c718a1164a96c10a61
    platform.neuralops.ca/template: a80633e33a554a06
    platform.neuralops.ca/title: Second
  creationTimestamp: "2026-12-25T14:11:17Z"
  generation: 2
  labels:
    platform.neuralops.ca/pull-request: "2"
    platform.neuralops.ca/source: store
    velero.io/exclude-from-backup: "true"
  name: store-pr-2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewSource
    name: store
    uid: ccf57dcc-199d-4380-ac44-3b2645734187
  uid: 3c0f5eda-ddba-400c-9a4b-867e4c928e8b
spec:
  access: Private
  args:
  - serve
  components:
  - args:
    - work
    name: worker
  dependencies:
  - env:
    - name: POSTGRES_PASSWORD
      value: $(DB_PASSWORD)
    - name: PGDATA
      value: /data/pg
    image: postgres:17
    name: db
    port:
      containerPort: 5432
    runAsUser: 999
    storage:
      mountPath: /data
      size: 1Gi
  env:
  - name: DATABASE_URL
    value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
  expiresAt: "2027-01-01T14:11:32Z"
  generatedSecrets:
  - DB_PASSWORD
  healthPath: /healthz
  image: example.com/shop:ea16867382fc31b9a76fccfe9a548abf75fb49b0
  port:
    containerPort: 8080
  replicas: 1
  setup:
    args:
    - migrate
  ttlSeconds: 600
status:
  children:
  - kind: Deployment
    name: store-pr-2-3c0f5eda
    observed: 8763fef741b4a0fc
    rendered: 6be04c2aae060f5a
  - kind: Deployment
    name: store-pr-2-3c0f5eda-db
    observed: a8976a03c3fac936
    rendered: deb04d90a4a823c1
  - kind: Deployment
    name: store-pr-2-3c0f5eda-worker
    observed: d7fb439e1f48da96
    rendered: 31b774a21e4557f7
  - kind: NetworkPolicy
    name: store-pr-2-3c0f5eda
    observed: e665928c8f7d3e4f
    rendered: e665928c8f7d3e4f
  - kind: PersistentVolumeClaim
    name: store-pr-2-3c0f5eda-db
    observed: 97eb019f594752f9
    rendered: 97eb019f594752f9
  - kind: Secret
    name: store-pr-2-3c0f5eda
    observed: 70a89956b893f559
    rendered: 146c8a88d8fdbeaf
  - clusterIP: 10.96.247.251
    kind: Service
    name: store-pr-2-3c0f5eda
    observed: fff1979793cfa45c
    rendered: 85786ced0d89bfcb
  - clusterIP: 10.96.158.125
    kind: Service
    name: store-pr-2-3c0f5eda-db
    observed: d67f942e37ab6c70
    rendered: 31efa60ef5df0ba6
  completedSetup: 69cff472f644c588
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:32Z"
    message: 'setup: running example.com/shop:ea16867382fc31b9a76fccfe9a548abf75fb49b0
      before the app starts.'
    observedGeneration: 2
    reason: SettingUp
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:11:32Z"
    message: 'setup: running example.com/shop:ea16867382fc31b9a76fccfe9a548abf75fb49b0
      before the app starts.'
    observedGeneration: 2
    reason: SettingUp
    status: "True"
    type: Reconciling
  deploymentName: store-pr-2-3c0f5eda
  expiresAt: "2027-01-01T14:11:32Z"
  image: example.com/shop:78653bbfc9ba8fdb07f1c9c718a1164a96c10a61
  observedGeneration: 2
  phase: Provisioning
  readyReplicas: 1
  replicas: 1
  selector: platform.neuralops.ca/preview-uid=3c0f5eda-ddba-400c-9a4b-867e4c928e8b,platform.neuralops.ca/workload=app
  serviceName: store-pr-2-3c0f5eda
  url: http://store-pr-2.localhost:8080
  workloads:
  - name: db
    reason: Available
  - message: 'setup: running example.com/shop:ea16867382fc31b9a76fccfe9a548abf75fb49b0
      before the app starts.'
    name: setup.job
    reason: SettingUp
  - message: 'app: waiting for its turn to roll out.'
    name: app
    reason: RollingOut
  - message: 'worker: waiting for its turn to roll out.'
    name: worker
    reason: RollingOut
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  creationTimestamp: "2026-12-25T14:11:14Z"
  generation: 1
  name: visited
  namespace: upgrade
  uid: 3879f045-c8b6-4974-b01c-b30db867afb3
spec:
  access: Private
  image: nginxinc/nginx-unprivileged:1.28-alpine
  port:
    containerPort: 8080
  replicas: 1
  sleepAfterSeconds: 3600
  ttlSeconds: 7200
status:
  children:
  - kind: Deployment
    name: visited-3879f045
    observed: 439e90e3e9277e71
    rendered: 539e42349be8e111
  - kind: NetworkPolicy
    name: visited-3879f045
    observed: cdfc0f0813924e60
    rendered: cdfc0f0813924e60
  - clusterIP: 10.96.231.155
    kind: Service
    name: visited-3879f045
    observed: 746e7fc015ef9df3
    rendered: 28c2d8ac05edd44d
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:17Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: visited-3879f045
  expiresAt: "2026-12-25T16:11:14Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  observedGeneration: 1
  phase: Ready
  readyReplicas: 1
  readySince: "2026-12-25T14:11:17Z"
  replicas: 1
  selector: platform.neuralops.ca/preview-uid=3879f045-c8b6-4974-b01c-b30db867afb3,platform.neuralops.ca/workload=app
  serviceName: visited-3879f045
  url: http://visited.localhost:8080
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: WebApp
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  generation: 1
  name: greeting-service
  namespace: upgrade
  uid: 16b05802-0abf-45cb-90ee-47a9c3e25c93
spec:
  access: Private
  image: nginxinc/nginx-unprivileged:1.28-alpine
  port:
    containerPort: 8080
  replicas: 2
status:
  children:
  - kind: Deployment
    name: greeting-service
    observed: 08255172c5bfd6f5
    rendered: e9a138e62c126805
  - kind: NetworkPolicy
    name: greeting-service
    observed: fecb6ec2e5f01241
    rendered: fecb6ec2e5f01241
  - clusterIP: 10.96.167.73
    kind: Service
    name: greeting-service
    observed: f7b6e3d23ff695f8
    rendered: 598e5a942b6d6ba8
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:17Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: greeting-service
  image: nginxinc/nginx-unprivileged:1.28-alpine
  observedGeneration: 1
  phase: Ready
  readyReplicas: 2
  replicas: 2
  selector: platform.neuralops.ca/webapp=greeting-service,platform.neuralops.ca/workload=app
  serviceName: greeting-service
  url: http://greeting-service--app.localhost:8080
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewSource
metadata:
  creationTimestamp: "2026-12-25T14:11:16Z"
  generation: 1
  name: store
  namespace: upgrade
  uid: ccf57dcc-199d-4380-ac44-3b2645734187
spec:
  intervalSeconds: 5
  lifetimeSeconds: 604800
  maxPreviews: 20
  provider: GitHub
  repository: http://forge.test/acme/shop
  secretRef:
    name: forge
  template:
    access: Private
    args:
    - serve
    components:
    - args:
      - work
      name: worker
    dependencies:
    - env:
      - name: POSTGRES_PASSWORD
        value: $(DB_PASSWORD)
      - name: PGDATA
        value: /data/pg
      image: postgres:17
      name: db
      port:
        containerPort: 5432
      runAsUser: 999
      storage:
        mountPath: /data
        size: 1Gi
    env:
    - name: DATABASE_URL
      value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
    generatedSecrets:
    - DB_PASSWORD
    healthPath: /healthz
    image: example.com/shop:{{sha}}
    port:
      containerPort: 8080
    replicas: 1
    setup:
      args:
      - migrate
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:11:17Z"
    message: The previews follow the open requests.
    observedGeneration: 1
    reason: Polled
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:11:17Z"
    message: Comments and commit statuses reach the forge.
    observedGeneration: 1
    reason: Reported
    status: "True"
    type: Reporting
  observedGeneration: 1
  previews: 2
  pullRequests:
  - number: 2
    preview: store-pr-2
  - number: 1
    preview: store-pr-1
