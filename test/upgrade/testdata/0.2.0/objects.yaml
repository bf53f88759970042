apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 2
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: asleep-f745e1c2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
  uid: 304cbe8c-745c-462a-b575-b1e7e82a64e8
spec:
  progressDeadlineSeconds: 600
  replicas: 0
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 3d1774264132e7d2
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: asleep
        platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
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
              name: asleep-f745e1c2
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
          failureThreshold: 3
          httpGet:
            httpHeaders:
            - name: Host
              value: asleep.localhost
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          httpGet:
            httpHeaders:
            - name: Host
              value: asleep.localhost
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.92.189
      - hostnames:
        - db
        ip: 10.96.141.225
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  generation: 2
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: asleep-f745e1c2-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
  uid: 9330b0c4-5934-4a8a-bf19-414ccac3c3c8
spec:
  progressDeadlineSeconds: 600
  replicas: 0
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: db77729d4322c0f6
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: asleep
        platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
                platform.neuralops.ca/workload: db
            topologyKey: kubernetes.io/hostname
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
              name: asleep-f745e1c2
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: storage
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.92.189
      hostname: db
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
          claimName: asleep-f745e1c2-db
status:
  observedGeneration: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 2
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: asleep-f745e1c2-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
  uid: 8f3ab046-5dc6-404c-9155-fbc7b5757484
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 0
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: b3347be2ff633366
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: asleep
        platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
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
              name: asleep-f745e1c2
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
        ip: 10.96.92.189
      - hostnames:
        - db
        ip: 10.96.141.225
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/template-version: "2"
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
    uid: fd1f2425-4e15-4e9a-8234-0e885fa5e33d
  uid: f464e35a-4054-49fe-8cb5-f3747cc15f62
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
        platform.neuralops.ca/revision: c714d0872b4cd7ae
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
          failureThreshold: 3
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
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
  creationTimestamp: "2026-12-31T06:28:08Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 49484f29-8120-4a6b-a66a-881ae1abb450
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: cbc590a50a4b3a4e
        platform.neuralops.ca/revision: 409a6ee861c34591
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-1
        platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
        platform.neuralops.ca/volumes: shared
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/attachments: "true"
        volume.platform.neuralops.ca/data: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/attachments
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: notes-pr-1
        - name: PREVIEW_URL
          value: http://notes-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-1.localhost
        - name: DATABASE_URL
          value: postgres://notes:notes@db/notes
        envFrom:
        - secretRef:
            name: keys
        image: example.com/notes-web:844f00f3714213af585ba1559dfbc31ee804f393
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
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/web.conf
          name: inline-0
          readOnly: true
          subPath: file
        - mountPath: /srv/data
          name: volume-data
          subPath: data
        - mountPath: /srv/attachments
          name: volume-attachments
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.72.168
      - hostnames:
        - archive
        ip: 10.96.93.30
      - hostnames:
        - db
        ip: 10.96.64.5
      - hostnames:
        - kv
        ip: 10.96.211.0
      - hostnames:
        - worker
        ip: 10.96.164.29
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - configMap:
          defaultMode: 420
          items:
          - key: "0"
            path: file
          name: notes-pr-1-3e5e5069.files.7a6e624cbbc79a15
        name: inline-0
      - name: volume-data
        persistentVolumeClaim:
          claimName: notes-pr-1-3e5e5069.data
      - name: volume-attachments
        persistentVolumeClaim:
          claimName: notes-pr-1-3e5e5069.attachments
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: archive
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-archive
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: c800c2f0-111f-4d3e-9d6a-41687dd494a6
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
      platform.neuralops.ca/workload: archive
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 999c7d3de9d8c252
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-1
        platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
        platform.neuralops.ca/volumes: exclusive
        platform.neuralops.ca/workload: archive
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/archive-db: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/archive-db
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
            topologyKey: kubernetes.io/hostname
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
                platform.neuralops.ca/workload: archive
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: notes-pr-1
        - name: PREVIEW_URL
          value: http://notes-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-1.localhost
        image: mongo:7
        imagePullPolicy: IfNotPresent
        name: archive
        ports:
        - containerPort: 27017
          name: main
          protocol: TCP
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 27017
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data/db
          name: volume-archive-db
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.72.168
      - hostnames:
        - db
        ip: 10.96.64.5
      - hostnames:
        - kv
        ip: 10.96.211.0
      - hostnames:
        - worker
        ip: 10.96.164.29
      hostname: archive
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-archive-db
        persistentVolumeClaim:
          claimName: notes-pr-1-3e5e5069.archive-db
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: c870d424-8967-44e6-8290-cbb3adc40dbb
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 44fcee4456eced7c
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-1
        platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
        platform.neuralops.ca/volumes: exclusive
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/data-2: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/data-2
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
            topologyKey: kubernetes.io/hostname
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
                platform.neuralops.ca/workload: db
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: notes-pr-1
        - name: PREVIEW_URL
          value: http://notes-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-1.localhost
        - name: POSTGRES_PASSWORD
          value: notes
        - name: POSTGRES_USER
          value: notes
        image: postgres:17
        imagePullPolicy: IfNotPresent
        name: db
        ports:
        - containerPort: 5432
          name: main
          protocol: TCP
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /var/lib/postgresql/data
          name: volume-data-2
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.72.168
      - hostnames:
        - archive
        ip: 10.96.93.30
      - hostnames:
        - kv
        ip: 10.96.211.0
      - hostnames:
        - worker
        ip: 10.96.164.29
      hostname: db
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-data-2
        persistentVolumeClaim:
          claimName: notes-pr-1-3e5e5069.data-2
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: kv
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-kv
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: ae0ce369-1eac-413a-8f06-8080af38528b
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
      platform.neuralops.ca/workload: kv
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: f1015ac9edbc3d4d
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-1
        platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
        platform.neuralops.ca/volumes: exclusive
        platform.neuralops.ca/workload: kv
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/kv: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/kv
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
            topologyKey: kubernetes.io/hostname
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
                platform.neuralops.ca/workload: kv
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: notes-pr-1
        - name: PREVIEW_URL
          value: http://notes-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-1.localhost
        image: redis:7
        imagePullPolicy: IfNotPresent
        name: kv
        ports:
        - containerPort: 6379
          name: main
          protocol: TCP
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 6379
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: volume-kv
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.72.168
      - hostnames:
        - archive
        ip: 10.96.93.30
      - hostnames:
        - db
        ip: 10.96.64.5
      - hostnames:
        - worker
        ip: 10.96.164.29
      hostname: kv
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-kv
        persistentVolumeClaim:
          claimName: notes-pr-1-3e5e5069.kv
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
  creationTimestamp: "2026-12-31T06:28:08Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 698603ac-d3d1-4b80-ae2f-e7fba8280829
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: cbc590a50a4b3a4e
        platform.neuralops.ca/revision: b3bee04cb8148546
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-1
        platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
        platform.neuralops.ca/volumes: shared
        platform.neuralops.ca/workload: worker
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/attachments: "true"
        volume.platform.neuralops.ca/data-uploads: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/attachments
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - args:
        - work
        env:
        - name: PREVIEW_NAME
          value: notes-pr-1
        - name: PREVIEW_URL
          value: http://notes-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-1.localhost
        envFrom:
        - secretRef:
            name: keys
        image: example.com/notes-web:844f00f3714213af585ba1559dfbc31ee804f393
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: worker
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /srv/uploads
          name: volume-data-uploads
          subPath: data
        - mountPath: /srv/attachments
          name: volume-attachments
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.72.168
      - hostnames:
        - archive
        ip: 10.96.93.30
      - hostnames:
        - db
        ip: 10.96.64.5
      - hostnames:
        - kv
        ip: 10.96.211.0
      - hostnames:
        - worker
        ip: 10.96.164.29
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-data-uploads
        persistentVolumeClaim:
          claimName: notes-pr-1-3e5e5069.data-uploads
      - name: volume-attachments
        persistentVolumeClaim:
          claimName: notes-pr-1-3e5e5069.attachments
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
  creationTimestamp: "2026-12-31T06:28:09Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: c8abf6e0-27fa-4fd1-837a-b4985a4eb3ad
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: cbc590a50a4b3a4e
        platform.neuralops.ca/revision: 89d2a33126a61aa1
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-2
        platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
        platform.neuralops.ca/volumes: shared
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/attachments: "true"
        volume.platform.neuralops.ca/data: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/attachments
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: notes-pr-2
        - name: PREVIEW_URL
          value: http://notes-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-2.localhost
        - name: DATABASE_URL
          value: postgres://notes:notes@db/notes
        envFrom:
        - secretRef:
            name: keys
        image: example.com/notes-web:e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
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
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/web.conf
          name: inline-0
          readOnly: true
          subPath: file
        - mountPath: /srv/data
          name: volume-data
          subPath: data
        - mountPath: /srv/attachments
          name: volume-attachments
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.183.41
      - hostnames:
        - archive
        ip: 10.96.33.214
      - hostnames:
        - db
        ip: 10.96.250.40
      - hostnames:
        - kv
        ip: 10.96.144.126
      - hostnames:
        - worker
        ip: 10.96.253.113
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - configMap:
          defaultMode: 420
          items:
          - key: "0"
            path: file
          name: notes-pr-2-19a03885.files.7a6e624cbbc79a15
        name: inline-0
      - name: volume-data
        persistentVolumeClaim:
          claimName: notes-pr-2-19a03885.data
      - name: volume-attachments
        persistentVolumeClaim:
          claimName: notes-pr-2-19a03885.attachments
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: archive
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-archive
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 9759e36c-429e-4de6-9d63-c567cb60d91d
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
      platform.neuralops.ca/workload: archive
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 69f2629746a06bdb
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-2
        platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
        platform.neuralops.ca/volumes: exclusive
        platform.neuralops.ca/workload: archive
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/archive-db: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/archive-db
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
            topologyKey: kubernetes.io/hostname
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
                platform.neuralops.ca/workload: archive
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: notes-pr-2
        - name: PREVIEW_URL
          value: http://notes-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-2.localhost
        image: mongo:7
        imagePullPolicy: IfNotPresent
        name: archive
        ports:
        - containerPort: 27017
          name: main
          protocol: TCP
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 27017
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data/db
          name: volume-archive-db
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.183.41
      - hostnames:
        - db
        ip: 10.96.250.40
      - hostnames:
        - kv
        ip: 10.96.144.126
      - hostnames:
        - worker
        ip: 10.96.253.113
      hostname: archive
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-archive-db
        persistentVolumeClaim:
          claimName: notes-pr-2-19a03885.archive-db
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 720608f9-df51-413c-97e1-44bb06f7d741
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: c8a2e647eb856501
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-2
        platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
        platform.neuralops.ca/volumes: exclusive
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/data-2: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/data-2
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
            topologyKey: kubernetes.io/hostname
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
                platform.neuralops.ca/workload: db
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: notes-pr-2
        - name: PREVIEW_URL
          value: http://notes-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-2.localhost
        - name: POSTGRES_PASSWORD
          value: notes
        - name: POSTGRES_USER
          value: notes
        image: postgres:17
        imagePullPolicy: IfNotPresent
        name: db
        ports:
        - containerPort: 5432
          name: main
          protocol: TCP
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /var/lib/postgresql/data
          name: volume-data-2
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.183.41
      - hostnames:
        - archive
        ip: 10.96.33.214
      - hostnames:
        - kv
        ip: 10.96.144.126
      - hostnames:
        - worker
        ip: 10.96.253.113
      hostname: db
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-data-2
        persistentVolumeClaim:
          claimName: notes-pr-2-19a03885.data-2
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: kv
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-kv
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 8bce77b8-1854-48e4-a56c-6eb0c9bae522
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
      platform.neuralops.ca/workload: kv
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 8a14cbe86fc4a81c
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-2
        platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
        platform.neuralops.ca/volumes: exclusive
        platform.neuralops.ca/workload: kv
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/kv: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/kv
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
            topologyKey: kubernetes.io/hostname
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
                platform.neuralops.ca/workload: kv
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: notes-pr-2
        - name: PREVIEW_URL
          value: http://notes-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-2.localhost
        image: redis:7
        imagePullPolicy: IfNotPresent
        name: kv
        ports:
        - containerPort: 6379
          name: main
          protocol: TCP
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 6379
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: volume-kv
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.183.41
      - hostnames:
        - archive
        ip: 10.96.33.214
      - hostnames:
        - db
        ip: 10.96.250.40
      - hostnames:
        - worker
        ip: 10.96.253.113
      hostname: kv
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-kv
        persistentVolumeClaim:
          claimName: notes-pr-2-19a03885.kv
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
  creationTimestamp: "2026-12-31T06:28:09Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 49c04672-d640-4aac-86bd-b6009e0d2b3d
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: cbc590a50a4b3a4e
        platform.neuralops.ca/revision: cabaa16a5c432543
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: notes-pr-2
        platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
        platform.neuralops.ca/volumes: shared
        platform.neuralops.ca/workload: worker
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/attachments: "true"
        volume.platform.neuralops.ca/data-uploads: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/attachments
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - args:
        - work
        env:
        - name: PREVIEW_NAME
          value: notes-pr-2
        - name: PREVIEW_URL
          value: http://notes-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-2.localhost
        envFrom:
        - secretRef:
            name: keys
        image: example.com/notes-web:e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            sleep:
              seconds: 2
        name: worker
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /srv/uploads
          name: volume-data-uploads
          subPath: data
        - mountPath: /srv/attachments
          name: volume-attachments
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.183.41
      - hostnames:
        - archive
        ip: 10.96.33.214
      - hostnames:
        - db
        ip: 10.96.250.40
      - hostnames:
        - kv
        ip: 10.96.144.126
      - hostnames:
        - worker
        ip: 10.96.253.113
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-data-uploads
        persistentVolumeClaim:
          claimName: notes-pr-2-19a03885.data-uploads
      - name: volume-attachments
        persistentVolumeClaim:
          claimName: notes-pr-2-19a03885.attachments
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: plain
    platform.neuralops.ca/preview-uid: b973cc8d-5283-4123-bb82-8b804e132d1e
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: plain-b973cc8d
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: plain
    uid: b973cc8d-5283-4123-bb82-8b804e132d1e
  uid: a371b65f-09e4-4435-8e54-ba751373d798
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: b973cc8d-5283-4123-bb82-8b804e132d1e
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 674a7861ba0c6b23
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: plain
        platform.neuralops.ca/preview-uid: b973cc8d-5283-4123-bb82-8b804e132d1e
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
          failureThreshold: 3
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: 3b706ce5-90c7-465f-9171-be1f81afb5bd
spec:
  progressDeadlineSeconds: 600
  replicas: 2
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: d354bc5f2a539a84
        platform.neuralops.ca/revision: 47094853bbcaa45e
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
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
              name: shop-a7af4c46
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
          failureThreshold: 3
          httpGet:
            httpHeaders:
            - name: Host
              value: shop.localhost
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          httpGet:
            httpHeaders:
            - name: Host
              value: shop.localhost
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 3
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
        ip: 10.96.243.106
      - hostnames:
        - app
        ip: 10.96.37.135
      - hostnames:
        - db
        ip: 10.96.125.150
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: api
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46-api
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: e78dfdfe-3a9a-4e86-b77f-b49c1efec86f
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
      platform.neuralops.ca/workload: api
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 1fb5781c15039896
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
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
              name: shop-a7af4c46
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
          failureThreshold: 3
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 80
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - api
        ip: 10.96.243.106
      - hostnames:
        - app
        ip: 10.96.37.135
      - hostnames:
        - db
        ip: 10.96.125.150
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: edc8ab69-adbb-46d2-acd5-c34750c104fb
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 2cbd35c2c0846517
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
                platform.neuralops.ca/workload: db
            topologyKey: kubernetes.io/hostname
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
              name: shop-a7af4c46
        image: postgres:17
        imagePullPolicy: IfNotPresent
        name: db
        ports:
        - containerPort: 5432
          name: main
          protocol: TCP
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: storage
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - api
        ip: 10.96.243.106
      - hostnames:
        - app
        ip: 10.96.37.135
      hostname: db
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
          claimName: shop-a7af4c46-db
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: 4738703c-dc64-452f-94c7-d25da4638303
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: b78ea444c3198d2a
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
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
              name: shop-a7af4c46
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
        ip: 10.96.243.106
      - hostnames:
        - app
        ip: 10.96.37.135
      - hostnames:
        - db
        ip: 10.96.125.150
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
  creationTimestamp: "2026-12-31T06:28:08Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-e3eecde2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
  uid: e04b35a9-a014-47ad-8c74-b208b1f929f4
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 0b17db5c67cced8c
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-1
        platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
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
              name: store-pr-1-e3eecde2
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:844f00f3714213af585ba1559dfbc31ee804f393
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
          failureThreshold: 3
          httpGet:
            httpHeaders:
            - name: Host
              value: store-pr-1.localhost
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          httpGet:
            httpHeaders:
            - name: Host
              value: store-pr-1.localhost
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.55.82
      - hostnames:
        - db
        ip: 10.96.198.48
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-e3eecde2-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
  uid: 763b0f70-be07-4aaa-afbc-fee074f9df44
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: d047e6ce2e06367b
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-1
        platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
                platform.neuralops.ca/workload: db
            topologyKey: kubernetes.io/hostname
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
              name: store-pr-1-e3eecde2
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: storage
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.55.82
      hostname: db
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
          claimName: store-pr-1-e3eecde2-db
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
  creationTimestamp: "2026-12-31T06:28:08Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-e3eecde2-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
  uid: 22b83674-6278-4759-8f17-8e5b71f1f03f
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 662a0c0841e4e2d9
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-1
        platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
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
              name: store-pr-1-e3eecde2
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:844f00f3714213af585ba1559dfbc31ee804f393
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
        ip: 10.96.55.82
      - hostnames:
        - db
        ip: 10.96.198.48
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
  creationTimestamp: "2026-12-31T06:28:08Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-95e55229
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 95e55229-3869-4fb2-8db1-63996140c68f
  uid: d73e3dd5-76d3-4d83-a0a2-a3ccf41c8052
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: ff5cc21c76f76d61
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-2
        platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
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
              name: store-pr-2-95e55229
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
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
          failureThreshold: 3
          httpGet:
            httpHeaders:
            - name: Host
              value: store-pr-2.localhost
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          httpGet:
            httpHeaders:
            - name: Host
              value: store-pr-2.localhost
            path: /healthz
            port: 8080
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.171.94
      - hostnames:
        - db
        ip: 10.96.230.208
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-95e55229-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 95e55229-3869-4fb2-8db1-63996140c68f
  uid: 03d37d9e-c524-42c6-aac2-5faf4510bba8
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
      platform.neuralops.ca/workload: db
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 0d9912eef9b5a620
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-2
        platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
        platform.neuralops.ca/workload: db
        velero.io/exclude-from-backup: "true"
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
                platform.neuralops.ca/workload: db
            topologyKey: kubernetes.io/hostname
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
              name: store-pr-2-95e55229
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 5432
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: storage
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.171.94
      hostname: db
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
          claimName: store-pr-2-95e55229-db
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
  creationTimestamp: "2026-12-31T06:28:08Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-95e55229-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 95e55229-3869-4fb2-8db1-63996140c68f
  uid: bbd4f9e1-c2a8-4a84-8bc9-098cf3bd5395
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
      platform.neuralops.ca/workload: worker
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: fbf8df4ad825cc00
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: store-pr-2
        platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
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
              name: store-pr-2-95e55229
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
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
        ip: 10.96.171.94
      - hostnames:
        - db
        ip: 10.96.230.208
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: visited
    platform.neuralops.ca/preview-uid: bb8f473e-01b6-4c7a-aa52-2406907a0862
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: visited-bb8f473e
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: visited
    uid: bb8f473e-01b6-4c7a-aa52-2406907a0862
  uid: 7b3dc52a-5ba8-42bf-b61e-365d9dda9a5e
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: bb8f473e-01b6-4c7a-aa52-2406907a0862
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: a70d36a2011d0c11
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: visited
        platform.neuralops.ca/preview-uid: bb8f473e-01b6-4c7a-aa52-2406907a0862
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
          failureThreshold: 3
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: writer
    platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: writer-d30797a2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: writer
    uid: d30797a2-fd0e-44ff-973d-6923b623b23d
  uid: 16601f26-c723-4cde-9c2c-d5dcf48033a5
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
      platform.neuralops.ca/workload: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 70b038a70a095c74
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: writer
        platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
        platform.neuralops.ca/volumes: shared
        platform.neuralops.ca/workload: app
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/queue: "true"
        volume.platform.neuralops.ca/rows: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/queue
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: writer
        - name: PREVIEW_URL
          value: http://writer.localhost:8080
        - name: PREVIEW_HOST
          value: writer.localhost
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
          failureThreshold: 3
          periodSeconds: 10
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
        startupProbe:
          failureThreshold: 2147483647
          periodSeconds: 1
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /rows
          name: volume-rows
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.87.227
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-rows
        persistentVolumeClaim:
          claimName: writer-d30797a2.rows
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: writer
    platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: indexer
    velero.io/exclude-from-backup: "true"
  name: writer-d30797a2-indexer
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: writer
    uid: d30797a2-fd0e-44ff-973d-6923b623b23d
  uid: 75b60742-fab9-4d12-a39d-d04608882cb4
spec:
  minReadySeconds: 3
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
      platform.neuralops.ca/workload: indexer
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 56b4a6371ae9f406
      labels:
        app.kubernetes.io/managed-by: preview-operator
        platform.neuralops.ca/preview: writer
        platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
        platform.neuralops.ca/volumes: shared
        platform.neuralops.ca/workload: indexer
        velero.io/exclude-from-backup: "true"
        volume.platform.neuralops.ca/queue: "true"
        volume.platform.neuralops.ca/rows: "true"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchExpressions:
                - key: platform.neuralops.ca/volumes
                  operator: Exists
                matchLabels:
                  platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
              topologyKey: kubernetes.io/hostname
            weight: 100
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: volume.platform.neuralops.ca/queue
                operator: Exists
              matchLabels:
                platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - env:
        - name: PREVIEW_NAME
          value: writer
        - name: PREVIEW_URL
          value: http://writer.localhost:8080
        - name: PREVIEW_HOST
          value: writer.localhost
        image: example.com/indexer:v1
        imagePullPolicy: IfNotPresent
        name: indexer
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
        volumeMounts:
        - mountPath: /rows
          name: volume-rows
          subPath: data
        - mountPath: /queue
          name: volume-queue
          subPath: data
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        ip: 10.96.87.227
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      volumes:
      - name: volume-rows
        persistentVolumeClaim:
          claimName: writer-d30797a2.rows
      - name: volume-queue
        persistentVolumeClaim:
          claimName: writer-d30797a2.queue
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: asleep-f745e1c2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
  uid: 8d1b91b1-80c1-4dde-9e04-ac9e863bfd4c
spec:
  clusterIP: 10.96.92.189
  clusterIPs:
  - 10.96.92.189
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
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: asleep-f745e1c2-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
  uid: 7082c1a5-51a2-4495-89ac-877e34e0e486
spec:
  clusterIP: 10.96.141.225
  clusterIPs:
  - 10.96.141.225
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
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/template-version: "2"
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
    uid: fd1f2425-4e15-4e9a-8234-0e885fa5e33d
  uid: 538c7556-eb2d-4516-81cb-ab7cdd19e0e3
spec:
  clusterIP: 10.96.7.104
  clusterIPs:
  - 10.96.7.104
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 3ae1d300-d3d2-41dc-9c6c-c70dfc008d80
spec:
  clusterIP: 10.96.72.168
  clusterIPs:
  - 10.96.72.168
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
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: archive
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-archive
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: c813d3f6-8f10-422f-97f3-1dfccf46a85b
spec:
  clusterIP: 10.96.93.30
  clusterIPs:
  - 10.96.93.30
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
    port: 27017
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/workload: archive
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: efc51e61-e82e-47f2-8dca-f94232a99e2d
spec:
  clusterIP: 10.96.64.5
  clusterIPs:
  - 10.96.64.5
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
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: kv
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-kv
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 5a10b372-4d9d-4d04-8ae6-3961495155b0
spec:
  clusterIP: 10.96.211.0
  clusterIPs:
  - 10.96.211.0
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
    port: 6379
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/workload: kv
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 464762e3-a5f5-4ab1-a46c-84af8833a460
spec:
  clusterIP: 10.96.164.29
  clusterIPs:
  - 10.96.164.29
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: tcp-8080
    port: 8080
    protocol: TCP
    targetPort: 8080
  selector:
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/workload: worker
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: a0a118ad-ffde-4d8a-8c3d-36c9364bf56d
spec:
  clusterIP: 10.96.183.41
  clusterIPs:
  - 10.96.183.41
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
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: archive
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-archive
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 828b8620-38d6-4962-88dc-43ef90d2876d
spec:
  clusterIP: 10.96.33.214
  clusterIPs:
  - 10.96.33.214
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
    port: 27017
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/workload: archive
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 069a72cb-17e6-4857-92f1-e362449cb48a
spec:
  clusterIP: 10.96.250.40
  clusterIPs:
  - 10.96.250.40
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
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: kv
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-kv
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: d24c3f0a-4574-4ade-8a9d-03a8bce9fa43
spec:
  clusterIP: 10.96.144.126
  clusterIPs:
  - 10.96.144.126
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
    port: 6379
    protocol: TCP
    targetPort: main
  selector:
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/workload: kv
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: worker
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-worker
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 98758797-1a58-4c45-aa60-e2086ad0f89a
spec:
  clusterIP: 10.96.253.113
  clusterIPs:
  - 10.96.253.113
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: tcp-8080
    port: 8080
    protocol: TCP
    targetPort: 8080
  selector:
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/workload: worker
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: plain
    platform.neuralops.ca/preview-uid: b973cc8d-5283-4123-bb82-8b804e132d1e
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: plain-b973cc8d
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: plain
    uid: b973cc8d-5283-4123-bb82-8b804e132d1e
  uid: 831d7614-733a-48fc-b984-3d78ffc12468
spec:
  clusterIP: 10.96.215.171
  clusterIPs:
  - 10.96.215.171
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
    platform.neuralops.ca/preview-uid: b973cc8d-5283-4123-bb82-8b804e132d1e
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: 7116b713-d89d-4b14-b498-a1e81432e0f8
spec:
  clusterIP: 10.96.37.135
  clusterIPs:
  - 10.96.37.135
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
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: api
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46-api
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: 49a14088-6f6e-4aa9-9e8e-aff2ba98f4e9
spec:
  clusterIP: 10.96.243.106
  clusterIPs:
  - 10.96.243.106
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
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/workload: api
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: 490527a9-2d14-4571-98f4-e3b92fc710a0
spec:
  clusterIP: 10.96.125.150
  clusterIPs:
  - 10.96.125.150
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
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-e3eecde2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
  uid: e6dcbde1-bafe-43d9-8a3d-991fcb48e85d
spec:
  clusterIP: 10.96.55.82
  clusterIPs:
  - 10.96.55.82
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
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-e3eecde2-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
  uid: f9829d4e-5e40-4976-87fb-6a225be4dd0c
spec:
  clusterIP: 10.96.198.48
  clusterIPs:
  - 10.96.198.48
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
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-95e55229
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 95e55229-3869-4fb2-8db1-63996140c68f
  uid: 3fb3ace7-7641-4f3e-8b5e-fb15f9f894b3
spec:
  clusterIP: 10.96.171.94
  clusterIPs:
  - 10.96.171.94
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
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-95e55229-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 95e55229-3869-4fb2-8db1-63996140c68f
  uid: c9e3b26f-e8f4-4832-890b-6660e99d2c1e
spec:
  clusterIP: 10.96.230.208
  clusterIPs:
  - 10.96.230.208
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
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/workload: db
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: visited
    platform.neuralops.ca/preview-uid: bb8f473e-01b6-4c7a-aa52-2406907a0862
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: visited-bb8f473e
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: visited
    uid: bb8f473e-01b6-4c7a-aa52-2406907a0862
  uid: 03184673-68b3-4ee1-8636-71fa5cd7bdf8
spec:
  clusterIP: 10.96.107.184
  clusterIPs:
  - 10.96.107.184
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
    platform.neuralops.ca/preview-uid: bb8f473e-01b6-4c7a-aa52-2406907a0862
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: writer
    platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: app
    velero.io/exclude-from-backup: "true"
  name: writer-d30797a2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: writer
    uid: d30797a2-fd0e-44ff-973d-6923b623b23d
  uid: 6c959abd-346d-47eb-9a22-652d85d9e89e
spec:
  clusterIP: 10.96.87.227
  clusterIPs:
  - 10.96.87.227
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
    platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
    platform.neuralops.ca/workload: app
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/setup: 567d8b300b1ae150
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: setup.job
    velero.io/exclude-from-backup: "true"
  name: asleep-f745e1c2-setup-44833df5
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
  uid: c9e50643-09bf-4efe-9613-70d96e046fff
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
      batch.kubernetes.io/controller-uid: c9e50643-09bf-4efe-9613-70d96e046fff
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 1806f0eb9b2b9950
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: c9e50643-09bf-4efe-9613-70d96e046fff
        batch.kubernetes.io/job-name: asleep-f745e1c2-setup-44833df5
        controller-uid: c9e50643-09bf-4efe-9613-70d96e046fff
        job-name: asleep-f745e1c2-setup-44833df5
        platform.neuralops.ca/preview: asleep
        platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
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
              name: asleep-f745e1c2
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
        ip: 10.96.92.189
      - hostnames:
        - db
        ip: 10.96.141.225
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  completionTime: "2026-12-31T06:28:07Z"
  conditions:
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: SuccessCriteriaMet
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: Complete
  startTime: "2026-12-31T06:28:07Z"
  succeeded: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-31T06:28:08Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/setup: 46a6d83d7dfbf3b6
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: migrate.job
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069-migrate-d5380997
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 38f48a9a-008e-4dc8-a22f-40fa107a5af6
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
      batch.kubernetes.io/controller-uid: 38f48a9a-008e-4dc8-a22f-40fa107a5af6
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: cbc590a50a4b3a4e
        platform.neuralops.ca/revision: 6ad6337e2d4fc950
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: 38f48a9a-008e-4dc8-a22f-40fa107a5af6
        batch.kubernetes.io/job-name: notes-pr-1-3e5e5069-migrate-d5380997
        controller-uid: 38f48a9a-008e-4dc8-a22f-40fa107a5af6
        job-name: notes-pr-1-3e5e5069-migrate-d5380997
        platform.neuralops.ca/preview: notes-pr-1
        platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
        platform.neuralops.ca/workload: migrate.job
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - migrate
        env:
        - name: PREVIEW_NAME
          value: notes-pr-1
        - name: PREVIEW_URL
          value: http://notes-pr-1.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-1.localhost
        envFrom:
        - secretRef:
            name: keys
        image: example.com/notes-web:844f00f3714213af585ba1559dfbc31ee804f393
        imagePullPolicy: IfNotPresent
        name: migrate
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.72.168
      - hostnames:
        - archive
        ip: 10.96.93.30
      - hostnames:
        - db
        ip: 10.96.64.5
      - hostnames:
        - kv
        ip: 10.96.211.0
      - hostnames:
        - worker
        ip: 10.96.164.29
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
status:
  completionTime: "2026-12-31T06:28:08Z"
  conditions:
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: SuccessCriteriaMet
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: Complete
  startTime: "2026-12-31T06:28:08Z"
  succeeded: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-31T06:28:21Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/setup: ed0accf8badc263f
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: migrate.job
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885-migrate-3c898647
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 0b253474-37d5-45a2-8a59-ef4eb8d2b607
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
      batch.kubernetes.io/controller-uid: 0b253474-37d5-45a2-8a59-ef4eb8d2b607
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: cbc590a50a4b3a4e
        platform.neuralops.ca/revision: ce3dba3e352ef966
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: 0b253474-37d5-45a2-8a59-ef4eb8d2b607
        batch.kubernetes.io/job-name: notes-pr-2-19a03885-migrate-3c898647
        controller-uid: 0b253474-37d5-45a2-8a59-ef4eb8d2b607
        job-name: notes-pr-2-19a03885-migrate-3c898647
        platform.neuralops.ca/preview: notes-pr-2
        platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
        platform.neuralops.ca/workload: migrate.job
        velero.io/exclude-from-backup: "true"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - migrate
        env:
        - name: PREVIEW_NAME
          value: notes-pr-2
        - name: PREVIEW_URL
          value: http://notes-pr-2.localhost:8080
        - name: PREVIEW_HOST
          value: notes-pr-2.localhost
        envFrom:
        - secretRef:
            name: keys
        image: example.com/notes-web:081c5ac712ae6d983823c115b8759873c20ea7fc
        imagePullPolicy: IfNotPresent
        name: migrate
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      hostAliases:
      - hostnames:
        - app
        - web
        ip: 10.96.183.41
      - hostnames:
        - archive
        ip: 10.96.33.214
      - hostnames:
        - db
        ip: 10.96.250.40
      - hostnames:
        - kv
        ip: 10.96.144.126
      - hostnames:
        - worker
        ip: 10.96.253.113
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
        sysctls:
        - name: net.ipv4.ip_unprivileged_port_start
          value: "0"
      terminationGracePeriodSeconds: 30
status: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/setup: 567d8b300b1ae150
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: setup.job
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46-setup-74a00b03
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: e69993e0-6448-44b9-ba19-926a48c8e34d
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
      batch.kubernetes.io/controller-uid: e69993e0-6448-44b9-ba19-926a48c8e34d
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/config: d354bc5f2a539a84
        platform.neuralops.ca/revision: 929659eb595e2e23
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: e69993e0-6448-44b9-ba19-926a48c8e34d
        batch.kubernetes.io/job-name: shop-a7af4c46-setup-74a00b03
        controller-uid: e69993e0-6448-44b9-ba19-926a48c8e34d
        job-name: shop-a7af4c46-setup-74a00b03
        platform.neuralops.ca/preview: shop
        platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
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
              name: shop-a7af4c46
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
        ip: 10.96.243.106
      - hostnames:
        - app
        ip: 10.96.37.135
      - hostnames:
        - db
        ip: 10.96.125.150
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
  completionTime: "2026-12-31T06:28:07Z"
  conditions:
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: SuccessCriteriaMet
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: Complete
  startTime: "2026-12-31T06:28:07Z"
  succeeded: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/setup: 75f48fd330ce71b3
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: setup.job
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-e3eecde2-setup-92e86e97
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
  uid: a1b6aec4-dcb8-432d-a079-6d7050b037bb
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
      batch.kubernetes.io/controller-uid: a1b6aec4-dcb8-432d-a079-6d7050b037bb
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: fdd4c2879abf6d85
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: a1b6aec4-dcb8-432d-a079-6d7050b037bb
        batch.kubernetes.io/job-name: store-pr-1-e3eecde2-setup-92e86e97
        controller-uid: a1b6aec4-dcb8-432d-a079-6d7050b037bb
        job-name: store-pr-1-e3eecde2-setup-92e86e97
        platform.neuralops.ca/preview: store-pr-1
        platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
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
              name: store-pr-1-e3eecde2
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:844f00f3714213af585ba1559dfbc31ee804f393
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
        ip: 10.96.55.82
      - hostnames:
        - db
        ip: 10.96.198.48
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
status:
  completionTime: "2026-12-31T06:28:08Z"
  conditions:
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: SuccessCriteriaMet
  - lastProbeTime: null
    lastTransitionTime: null
    status: "True"
    type: Complete
  startTime: "2026-12-31T06:28:08Z"
  succeeded: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-31T06:28:22Z"
  generation: 1
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/setup: 4450cfc64274b173
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: setup.job
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-95e55229-setup-5047e9e5
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 95e55229-3869-4fb2-8db1-63996140c68f
  uid: f3e234b9-8296-4c9a-b7ed-e4cdcd6c80ce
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
      batch.kubernetes.io/controller-uid: f3e234b9-8296-4c9a-b7ed-e4cdcd6c80ce
  suspend: false
  template:
    metadata:
      annotations:
        platform.neuralops.ca/revision: 93c619de9c7e2807
      labels:
        app.kubernetes.io/managed-by: preview-operator
        batch.kubernetes.io/controller-uid: f3e234b9-8296-4c9a-b7ed-e4cdcd6c80ce
        batch.kubernetes.io/job-name: store-pr-2-95e55229-setup-5047e9e5
        controller-uid: f3e234b9-8296-4c9a-b7ed-e4cdcd6c80ce
        job-name: store-pr-2-95e55229-setup-5047e9e5
        platform.neuralops.ca/preview: store-pr-2
        platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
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
              name: store-pr-2-95e55229
        - name: DATABASE_URL
          value: postgres://postgres:$(DB_PASSWORD)@db:5432/postgres
        image: example.com/shop:081c5ac712ae6d983823c115b8759873c20ea7fc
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
        ip: 10.96.171.94
      - hostnames:
        - db
        ip: 10.96.230.208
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: asleep-f745e1c2-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
  uid: 8c692499-6b72-40e2-b26f-0c0f532f1782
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069.archive-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: d5006ae3-5c22-49b6-ada6-51459f395946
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069.attachments
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 1e87bc7a-a617-46e0-ae76-fd114a7f5b74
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069.data
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: b1f64446-fc28-4e07-a176-b0aa16c35b0a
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069.data-2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 8b754005-a864-4d9b-9a52-fd292476d1b1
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069.data-uploads
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: 644c02b8-e467-4cf4-8b74-1a0765fc70b3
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069.kv
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: af5b399c-b616-4129-91fa-c375c5fdcc3f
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885.archive-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: a5caad09-97c7-4df4-86df-625231f64362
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885.attachments
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 469a2ebc-830c-45d0-b171-d0cf442e687a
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885.data
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: b0a27dbf-a8d5-4c37-8034-540ed11dce65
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885.data-2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: d4fcc25e-047a-468a-89cf-3befccf7ce7a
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885.data-uploads
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 428ee3cb-993b-4e2d-b1fb-c44b69572cfd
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
  creationTimestamp: "2026-12-31T06:28:07Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885.kv
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 219325b3-fcdc-4a84-a091-25b502b30e63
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: 8bced53f-59bd-4322-9f02-d28a97433f7e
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-e3eecde2-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
  uid: debb57dd-d8d9-4af0-95db-b5f2a12ad2ad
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
  creationTimestamp: "2026-12-31T06:28:06Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/template-version: "2"
    platform.neuralops.ca/workload: db
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-95e55229-db
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 95e55229-3869-4fb2-8db1-63996140c68f
  uid: 8ec8fad9-a7ec-41b0-b1db-f8ad38995957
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: writer
    platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: writer-d30797a2.queue
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: writer
    uid: d30797a2-fd0e-44ff-973d-6923b623b23d
  uid: 91a14748-1f2f-4bdf-9867-c3dd84c6235c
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
  creationTimestamp: "2026-12-31T06:28:05Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: writer
    platform.neuralops.ca/preview-uid: d30797a2-fd0e-44ff-973d-6923b623b23d
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: writer-d30797a2.rows
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: writer
    uid: d30797a2-fd0e-44ff-973d-6923b623b23d
  uid: ca4236ca-e901-4775-8668-a6f8070001ff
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
  DB_PASSWORD: OWI0M2IwMzY5MzcwYTlhNmYwYWNlYjRjYmJiYmRhNDQ0NGY2NGFlMmE2NzgxNWZmYjhmZDU5MmM1NjFjNzJhYw==
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: asleep
    platform.neuralops.ca/preview-uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: asleep-f745e1c2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: asleep
    uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
  uid: 53a7119a-8e77-4d5e-b4fd-f1bcebebf544
type: Opaque
---
apiVersion: v1
data:
  key: MQ==
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T06:28:03Z"
  labels:
    platform.neuralops.ca/usable: "true"
  name: keys
  namespace: upgrade
  uid: 1ce1228e-6aba-4ecf-af6f-f1669618c51b
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T06:28:03Z"
  labels:
    platform.neuralops.ca/usable: "true"
  name: pull
  namespace: upgrade
  uid: 266843f6-b3ab-43df-b893-e7ce96804819
type: Opaque
---
apiVersion: v1
data:
  DB_PASSWORD: YWUxNzgwMWE2M2UwMzI1MjI1ZjkzMGU0MDI0OGQyZjAzNTY1NzJjNjcyMmExNzg0OTI3ODY3M2YyNGMwYTUxOQ==
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: shop
    platform.neuralops.ca/preview-uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: shop-a7af4c46
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: shop
    uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
  uid: b8868967-84ab-41da-a033-393dc42cfe6f
type: Opaque
---
apiVersion: v1
data:
  DB_PASSWORD: OWE5OWViZTBhNDlmNWU2ZmRmMGEwZWQ2OTIyYWEwMmM0NjAyMGVkMTY5MGYyNjk5NDZmMjI4ODRiYTBhM2FiNA==
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-1
    platform.neuralops.ca/preview-uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: store-pr-1-e3eecde2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-1
    uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
  uid: da03dfa7-c36b-4326-a2d8-40d91e575a5f
type: Opaque
---
apiVersion: v1
data:
  DB_PASSWORD: Y2RkMjNhYjcyODc5YzlhZGM0NmI0NGQyNjUwYzZlMjg3M2UyYTE1NTA4ZWU1ZjFlYjY3YmVhNWNlYWEyMWZiYQ==
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: store-pr-2
    platform.neuralops.ca/preview-uid: 95e55229-3869-4fb2-8db1-63996140c68f
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: store-pr-2-95e55229
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: store-pr-2
    uid: 95e55229-3869-4fb2-8db1-63996140c68f
  uid: 88d2fb07-f5b8-4eec-b767-ca6d5a97d3f6
type: Opaque
---
apiVersion: v1
data:
  "0": |
    mode = preview
immutable: true
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-1
    platform.neuralops.ca/preview-uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1-3e5e5069.files.7a6e624cbbc79a15
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-1
    uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
  uid: cdc7d93c-73b6-4d88-bc3d-5cb541b7325c
---
apiVersion: v1
data:
  "0": |
    mode = preview
immutable: true
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-31T06:28:07Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    platform.neuralops.ca/preview: notes-pr-2
    platform.neuralops.ca/preview-uid: 19a03885-7aad-4298-a7cb-6e24485ae081
    platform.neuralops.ca/template-version: "2"
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2-19a03885.files.7a6e624cbbc79a15
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewApp
    name: notes-pr-2
    uid: 19a03885-7aad-4298-a7cb-6e24485ae081
  uid: 5439550f-0cc4-4900-87e6-8376621dcc89
---
apiVersion: v1
data:
  bb8f473e-01b6-4c7a-aa52-2406907a0862: "2026-12-31T06:28:18.427578115Z"
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-31T06:28:05Z"
  labels:
    app.kubernetes.io/managed-by: preview-operator
    velero.io/exclude-from-backup: "true"
  name: preview-activity
  namespace: upgrade
  uid: 2fe47fba-f022-47a3-90ea-dd6c26303fa7
---
apiVersion: v1
data:
  mode: test
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-31T06:28:03Z"
  labels:
    platform.neuralops.ca/usable: "true"
  name: shop
  namespace: upgrade
  uid: dd628413-f5b7-4672-b0cb-6813d64abdc7
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2026-12-31T06:28:03Z"
  labels:
    platform.neuralops.ca/usable: "true"
  name: shop
  namespace: upgrade
  uid: b059a13d-4dbd-4be8-a5cd-17d1ac782fd9
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  creationTimestamp: "2026-12-31T06:28:04Z"
  generation: 1
  name: asleep
  namespace: upgrade
  uid: f745e1c2-8688-4f59-8cf8-504b7fc05e7a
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
  asleepSince: "2026-12-31T06:28:18Z"
  children:
  - kind: Deployment
    name: asleep-f745e1c2
    observed: 6b1da39b40c0a202
    rendered: 31436401acd8a141
  - kind: Deployment
    name: asleep-f745e1c2-db
    observed: 8bb1a9b9255ac5de
    rendered: 94e9633b601f653d
  - kind: Deployment
    name: asleep-f745e1c2-worker
    observed: 3bd26a96962cdf58
    rendered: 228e9a44e7dcf84b
  - kind: PersistentVolumeClaim
    name: asleep-f745e1c2-db
    observed: de4eb3bca9bf5af6
    rendered: de4eb3bca9bf5af6
  - kind: Secret
    name: asleep-f745e1c2
    observed: f9914c3ede868317
    rendered: 0fd21ce708d9dc8c
  - clusterIP: 10.96.92.189
    kind: Service
    name: asleep-f745e1c2
    observed: c7d4872a1408d4db
    rendered: 9378360d13785eac
  - clusterIP: 10.96.141.225
    kind: Service
    name: asleep-f745e1c2-db
    observed: 796283639740dad3
    rendered: fad37d659b1d18d8
  completedSetup: 567d8b300b1ae150
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:07Z"
    message: Asleep for want of visitors. A request to its URL wakes it.
    observedGeneration: 1
    reason: Sleeping
    status: "True"
    type: Ready
  deploymentName: asleep-f745e1c2
  expiresAt: "2026-12-31T08:28:04Z"
  idleSince: "2026-12-31T06:28:07Z"
  image: example.com/shop:v1
  observedGeneration: 1
  phase: Sleeping
  readyReplicas: 0
  readyRevisions:
  - dependency: true
    name: db
    revision: db77729d4322c0f6
  - name: app
    revision: 3d1774264132e7d2
  - name: worker
    revision: b3347be2ff633366
  readySince: "2026-12-31T06:28:07Z"
  replicas: 0
  selector: platform.neuralops.ca/preview-uid=f745e1c2-8688-4f59-8cf8-504b7fc05e7a,platform.neuralops.ca/workload=app
  serviceName: asleep-f745e1c2
  sleep:
    tried: fd0b8f334776f262
  templateVersion: 2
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
  creationTimestamp: "2026-12-31T06:28:04Z"
  generation: 2
  name: expired
  namespace: upgrade
  uid: f9f236f8-cc20-4e87-ac1d-04593844813f
spec:
  access: Private
  expiresAt: "2026-12-31T06:28:09Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  port:
    containerPort: 8080
  replicas: 1
  ttlSeconds: 7200
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:09Z"
    message: The deadline has passed. To start again, delete this PreviewApp and create
      it anew.
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:28:09Z"
    message: The deadline has passed. To start again, delete this PreviewApp and create
      it anew.
    observedGeneration: 2
    reason: Expired
    status: "True"
    type: Stalled
  expiresAt: "2026-12-31T06:28:09Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  observedGeneration: 2
  phase: Expired
  readyReplicas: 0
  replicas: 0
  selector: platform.neuralops.ca/preview-uid=f9f236f8-cc20-4e87-ac1d-04593844813f,platform.neuralops.ca/workload=app
  url: http://expired.localhost:8080
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  annotations:
    platform.neuralops.ca/author: dev
    platform.neuralops.ca/branch: first
    platform.neuralops.ca/commit: 844f00f3714213af585ba1559dfbc31ee804f393
    platform.neuralops.ca/notes: |-
      compose.yaml:9: service web: volumes: data becomes a volume, which starts empty
      compose.yaml:10: service web: volumes: attachments starts empty, not with what the image has at /srv/attachments
      compose.yaml:11: service web: volumes: ./conf/web.conf is mounted read-only. If the service writes there, give it a named volume in compose.preview.yaml
      compose.yaml:18: service worker: volumes: data/uploads becomes a volume, which starts empty
      compose.yaml:19: service worker: volumes: attachments starts empty, not with what the image has at /srv/attachments
      compose.yaml:32: service kv: volumes: kv becomes a volume, which starts empty
    platform.neuralops.ca/pull-request-url: http://forge.test/acme/shop/pull/1
    platform.neuralops.ca/running-commit: 844f00f3714213af585ba1559dfbc31ee804f393
    platform.neuralops.ca/template: 1a1251a48f6dfe49
    platform.neuralops.ca/title: The first
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 1
  labels:
    platform.neuralops.ca/pull-request: "1"
    platform.neuralops.ca/source: notes
    velero.io/exclude-from-backup: "true"
  name: notes-pr-1
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewSource
    name: notes
    uid: 16f68141-3d15-4e8e-9a75-c7e3bb5d4885
  uid: 3e5e5069-d500-4e8d-b999-9840a3ce346b
spec:
  access: Private
  after:
  - migrate
  aliases:
  - web
  components:
  - args:
    - work
    envFrom:
    - secretRef:
        name: keys
    extraPorts:
    - containerPort: 8080
    image: example.com/notes-web:844f00f3714213af585ba1559dfbc31ee804f393
    mounts:
    - mountPath: /srv/uploads
      volume: data-uploads
    - mountPath: /srv/attachments
      volume: attachments
    name: worker
    runAsImageUser: true
  dependencies:
  - env:
    - name: POSTGRES_PASSWORD
      value: notes
    - name: POSTGRES_USER
      value: notes
    image: postgres:17
    mounts:
    - mountPath: /var/lib/postgresql/data
      volume: data-2
    name: db
    port:
      containerPort: 5432
      setEnv: false
    runAsImageUser: true
  - image: redis:7
    mounts:
    - mountPath: /data
      volume: kv
    name: kv
    port:
      containerPort: 6379
      setEnv: false
    runAsImageUser: true
  - image: mongo:7
    mounts:
    - mountPath: /data/db
      volume: archive-db
    name: archive
    port:
      containerPort: 27017
      setEnv: false
    runAsImageUser: true
  env:
  - name: DATABASE_URL
    value: postgres://notes:notes@db/notes
  envFrom:
  - secretRef:
      name: keys
  expiresAt: "2027-01-07T06:28:06Z"
  files:
  - mountPath: /etc/web.conf
    text: |
      mode = preview
  image: example.com/notes-web:844f00f3714213af585ba1559dfbc31ee804f393
  jobs:
  - after:
    - db
    args:
    - migrate
    envFrom:
    - secretRef:
        name: keys
    image: example.com/notes-web:844f00f3714213af585ba1559dfbc31ee804f393
    name: migrate
    runAsImageUser: true
  mounts:
  - mountPath: /srv/data
    volume: data
  - mountPath: /srv/attachments
    volume: attachments
  port:
    containerPort: 8080
    setEnv: false
  replicas: 1
  runAsImageUser: true
  ttlSeconds: 600
  volumes:
  - name: data
    size: 1Gi
  - name: attachments
    size: 1Gi
  - name: data-uploads
    size: 1Gi
  - name: data-2
    size: 1Gi
  - name: kv
    size: 1Gi
  - name: archive-db
    size: 1Gi
status:
  children:
  - kind: ConfigMap
    name: notes-pr-1-3e5e5069.files.7a6e624cbbc79a15
    observed: 7ee4be3effff084c
    rendered: 8e999441fb8c011d
  - kind: Deployment
    name: notes-pr-1-3e5e5069
    observed: b21c6e715215849e
    rendered: f3de68d3c56726db
  - kind: Deployment
    name: notes-pr-1-3e5e5069-archive
    observed: f105950736940154
    rendered: c3a694ed0fe7d1df
  - kind: Deployment
    name: notes-pr-1-3e5e5069-db
    observed: 2112659388bc8565
    rendered: d5d4b98d7e67523e
  - kind: Deployment
    name: notes-pr-1-3e5e5069-kv
    observed: 66d2380412b22c81
    rendered: 8666f4141ca8ed9a
  - kind: Deployment
    name: notes-pr-1-3e5e5069-worker
    observed: 546a3f0bf4c4f4a4
    rendered: 0d7113b9c4877673
  - kind: PersistentVolumeClaim
    name: notes-pr-1-3e5e5069.archive-db
    observed: c6df3785c9f395a6
    rendered: c6df3785c9f395a6
  - kind: PersistentVolumeClaim
    name: notes-pr-1-3e5e5069.attachments
    observed: c6df3785c9f395a6
    rendered: c6df3785c9f395a6
  - kind: PersistentVolumeClaim
    name: notes-pr-1-3e5e5069.data
    observed: c6df3785c9f395a6
    rendered: c6df3785c9f395a6
  - kind: PersistentVolumeClaim
    name: notes-pr-1-3e5e5069.data-2
    observed: c6df3785c9f395a6
    rendered: c6df3785c9f395a6
  - kind: PersistentVolumeClaim
    name: notes-pr-1-3e5e5069.data-uploads
    observed: c6df3785c9f395a6
    rendered: c6df3785c9f395a6
  - kind: PersistentVolumeClaim
    name: notes-pr-1-3e5e5069.kv
    observed: c6df3785c9f395a6
    rendered: c6df3785c9f395a6
  - clusterIP: 10.96.72.168
    kind: Service
    name: notes-pr-1-3e5e5069
    observed: b79d65dfa44368ba
    rendered: ea538166cad391e1
  - clusterIP: 10.96.93.30
    kind: Service
    name: notes-pr-1-3e5e5069-archive
    observed: 56063bd544f7b0f5
    rendered: bb3475a13a4a3c1b
  - clusterIP: 10.96.64.5
    kind: Service
    name: notes-pr-1-3e5e5069-db
    observed: 66667ff045d1884d
    rendered: 962e36ad01184e44
  - clusterIP: 10.96.211.0
    kind: Service
    name: notes-pr-1-3e5e5069-kv
    observed: 32894148f5dd830b
    rendered: 8cc09e46eeaae16e
  - clusterIP: 10.96.164.29
    kind: Service
    name: notes-pr-1-3e5e5069-worker
    observed: e1f35b51a53202d5
    rendered: 7cb0f8b3f43e5973
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:09Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: notes-pr-1-3e5e5069
  expiresAt: "2027-01-07T06:28:06Z"
  image: example.com/notes-web:844f00f3714213af585ba1559dfbc31ee804f393
  observedGeneration: 1
  phase: Ready
  readyReplicas: 1
  readyRevisions:
  - dependency: true
    name: db
    revision: 44fcee4456eced7c
  - dependency: true
    name: kv
    revision: f1015ac9edbc3d4d
  - dependency: true
    name: archive
    revision: 999c7d3de9d8c252
  - name: migrate.job
    revision: 46a6d83d7dfbf3b6
  - inlineFiles:
    - notes-pr-1-3e5e5069.files.7a6e624cbbc79a15
    name: app
    revision: 409a6ee861c34591
  - name: worker
    revision: b3bee04cb8148546
  replicas: 1
  runningCommit: 844f00f3714213af585ba1559dfbc31ee804f393
  selector: platform.neuralops.ca/preview-uid=3e5e5069-d500-4e8d-b999-9840a3ce346b,platform.neuralops.ca/workload=app
  serviceName: notes-pr-1-3e5e5069
  templateVersion: 2
  url: http://notes-pr-1.localhost:8080
  workloads:
  - name: db
    reason: Available
  - name: kv
    reason: Available
  - name: archive
    reason: Available
  - name: migrate.job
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
    platform.neuralops.ca/author: dev
    platform.neuralops.ca/branch: second
    platform.neuralops.ca/commit: 081c5ac712ae6d983823c115b8759873c20ea7fc
    platform.neuralops.ca/notes: |-
      compose.yaml:9: service web: volumes: data becomes a volume, which starts empty
      compose.yaml:10: service web: volumes: attachments starts empty, not with what the image has at /srv/attachments
      compose.yaml:11: service web: volumes: ./conf/web.conf is mounted read-only. If the service writes there, give it a named volume in compose.preview.yaml
      compose.yaml:18: service worker: volumes: data/uploads becomes a volume, which starts empty
      compose.yaml:19: service worker: volumes: attachments starts empty, not with what the image has at /srv/attachments
      compose.yaml:32: service kv: volumes: kv becomes a volume, which starts empty
    platform.neuralops.ca/pull-request-url: http://forge.test/acme/shop/pull/2
    platform.neuralops.ca/running-commit: e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
    platform.neuralops.ca/template: e6ccf7cac8e4950c
    platform.neuralops.ca/title: The second
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 2
  labels:
    platform.neuralops.ca/pull-request: "2"
    platform.neuralops.ca/source: notes
    velero.io/exclude-from-backup: "true"
  name: notes-pr-2
  namespace: upgrade
  ownerReferences:
  - apiVersion: platform.neuralops.ca/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: PreviewSource
    name: notes
    uid: 16f68141-3d15-4e8e-9a75-c7e3bb5d4885
  uid: 19a03885-7aad-4298-a7cb-6e24485ae081
spec:
  access: Private
  after:
  - migrate
  aliases:
  - web
  components:
  - args:
    - work
    envFrom:
    - secretRef:
        name: keys
    extraPorts:
    - containerPort: 8080
    image: example.com/notes-web:081c5ac712ae6d983823c115b8759873c20ea7fc
    mounts:
    - mountPath: /srv/uploads
      volume: data-uploads
    - mountPath: /srv/attachments
      volume: attachments
    name: worker
    runAsImageUser: true
  dependencies:
  - env:
    - name: POSTGRES_PASSWORD
      value: notes
    - name: POSTGRES_USER
      value: notes
    image: postgres:17
    mounts:
    - mountPath: /var/lib/postgresql/data
      volume: data-2
    name: db
    port:
      containerPort: 5432
      setEnv: false
    runAsImageUser: true
  - image: redis:7
    mounts:
    - mountPath: /data
      volume: kv
    name: kv
    port:
      containerPort: 6379
      setEnv: false
    runAsImageUser: true
  - image: mongo:7
    mounts:
    - mountPath: /data/db
      volume: archive-db
    name: archive
    port:
      containerPort: 27017
      setEnv: false
    runAsImageUser: true
  env:
  - name: DATABASE_URL
    value: postgres://notes:notes@db/notes
  envFrom:
  - secretRef:
      name: keys
  expiresAt: "2027-01-07T06:28:21Z"
  files:
  - mountPath: /etc/web.conf
    text: |
      mode = preview
  image: example.com/notes-web:081c5ac712ae6d983823c115b8759873c20ea7fc
  jobs:
  - after:
    - db
    args:
    - migrate
    envFrom:
    - secretRef:
        name: keys
    image: example.com/notes-web:081c5ac712ae6d983823c115b8759873c20ea7fc
    name: migrate
    runAsImageUser: true
  mounts:
  - mountPath: /srv/data
    volume: data
  - mountPath: /srv/attachments
    volume: attachments
  port:
    containerPort: 8080
    setEnv: false
  replicas: 1
  runAsImageUser: true
  ttlSeconds: 600
  volumes:
  - name: data
    size: 1Gi
  - name: attachments
    size: 1Gi
  - name: data-uploads
    size: 1Gi
  - name: data-2
    size: 1Gi
  - name: kv
    size: 1Gi
  - name: archive-db
    size: 1Gi
status:
  children:
  - kind: ConfigMap
    name: notes-pr-2-19a03885.files.7a6e624cbbc79a15
    observed: ce96973e118d1973
    rendered: 17459f713104e4f1
  - kind: Deployment
    name: notes-pr-2-19a03885
    observed: 90fe5272ff7b6da3
    rendered: 67c88871c9af5a0d
  - kind: Deployment
    name: notes-pr-2-19a03885-archive
    observed: 9c6534576636cbf6
    rendered: 11f2bd5441bc3b39
  - kind: Deployment
    name: notes-pr-2-19a03885-db
    observed: 3774f1e899af96df
    rendered: 941c08b4792e184b
  - kind: Deployment
    name: notes-pr-2-19a03885-kv
    observed: f72ec1e3158b8939
    rendered: aaf35649191d1cf3
  - kind: Deployment
    name: notes-pr-2-19a03885-worker
    observed: 41cd73e5ed5a890d
    rendered: 691e96502ddca90f
  - kind: PersistentVolumeClaim
    name: notes-pr-2-19a03885.archive-db
    observed: f8d771adc6d58f80
    rendered: f8d771adc6d58f80
  - kind: PersistentVolumeClaim
    name: notes-pr-2-19a03885.attachments
    observed: f8d771adc6d58f80
    rendered: f8d771adc6d58f80
  - kind: PersistentVolumeClaim
    name: notes-pr-2-19a03885.data
    observed: f8d771adc6d58f80
    rendered: f8d771adc6d58f80
  - kind: PersistentVolumeClaim
    name: notes-pr-2-19a03885.data-2
    observed: f8d771adc6d58f80
    rendered: f8d771adc6d58f80
  - kind: PersistentVolumeClaim
    name: notes-pr-2-19a03885.data-uploads
    observed: f8d771adc6d58f80
    rendered: f8d771adc6d58f80
  - kind: PersistentVolumeClaim
    name: notes-pr-2-19a03885.kv
    observed: f8d771adc6d58f80
    rendered: f8d771adc6d58f80
  - clusterIP: 10.96.183.41
    kind: Service
    name: notes-pr-2-19a03885
    observed: 83c8068adaf2edee
    rendered: fa6b327cb444984a
  - clusterIP: 10.96.33.214
    kind: Service
    name: notes-pr-2-19a03885-archive
    observed: 2a2a103bb86b6323
    rendered: a855ac14626547d1
  - clusterIP: 10.96.250.40
    kind: Service
    name: notes-pr-2-19a03885-db
    observed: 385593157b3d04e3
    rendered: 94658dd1f68c948e
  - clusterIP: 10.96.144.126
    kind: Service
    name: notes-pr-2-19a03885-kv
    observed: eee5c6379add075f
    rendered: 3881d5fa54b40a92
  - clusterIP: 10.96.253.113
    kind: Service
    name: notes-pr-2-19a03885-worker
    observed: 1a2c1da17643a237
    rendered: f98ad7a2e7d1e7fc
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:21Z"
    message: 'migrate: running example.com/notes-web:081c5ac712ae6d983823c115b8759873c20ea7fc
      to its end.'
    observedGeneration: 2
    reason: SettingUp
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:28:21Z"
    message: 'migrate: running example.com/notes-web:081c5ac712ae6d983823c115b8759873c20ea7fc
      to its end.'
    observedGeneration: 2
    reason: SettingUp
    status: "True"
    type: Reconciling
  deploymentName: notes-pr-2-19a03885
  expiresAt: "2027-01-07T06:28:21Z"
  image: example.com/notes-web:e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
  observedGeneration: 2
  phase: Provisioning
  readyReplicas: 1
  readyRevisions:
  - dependency: true
    name: db
    revision: c8a2e647eb856501
  - dependency: true
    name: kv
    revision: 8a14cbe86fc4a81c
  - dependency: true
    name: archive
    revision: 69f2629746a06bdb
  - name: migrate.job
    revision: 710afc00dbe15cbe
  - inlineFiles:
    - notes-pr-2-19a03885.files.7a6e624cbbc79a15
    name: app
    revision: 89d2a33126a61aa1
  - name: worker
    revision: cabaa16a5c432543
  replicas: 1
  runningCommit: e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
  selector: platform.neuralops.ca/preview-uid=19a03885-7aad-4298-a7cb-6e24485ae081,platform.neuralops.ca/workload=app
  serviceName: notes-pr-2-19a03885
  templateVersion: 2
  url: http://notes-pr-2.localhost:8080
  workloads:
  - name: db
    reason: Available
  - name: kv
    reason: Available
  - name: archive
    reason: Available
  - message: 'migrate: running example.com/notes-web:081c5ac712ae6d983823c115b8759873c20ea7fc
      to its end.'
    name: migrate.job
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
  creationTimestamp: "2026-12-31T06:28:04Z"
  generation: 1
  name: plain
  namespace: upgrade
  uid: b973cc8d-5283-4123-bb82-8b804e132d1e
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
    name: plain-b973cc8d
    observed: 91284f8a4c9b28c1
    rendered: e65d711352a8abf5
  - clusterIP: 10.96.215.171
    kind: Service
    name: plain-b973cc8d
    observed: a6b2e655eeae7328
    rendered: 758a9fe88d0c625c
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:06Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: plain-b973cc8d
  expiresAt: "2026-12-31T08:28:04Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  observedGeneration: 1
  phase: Ready
  readyReplicas: 1
  readyRevisions:
  - name: app
    revision: 674a7861ba0c6b23
  replicas: 1
  selector: platform.neuralops.ca/preview-uid=b973cc8d-5283-4123-bb82-8b804e132d1e,platform.neuralops.ca/workload=app
  serviceName: plain-b973cc8d
  templateVersion: 2
  url: http://plain.localhost:8080
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  creationTimestamp: "2026-12-31T06:28:04Z"
  generation: 1
  name: shop
  namespace: upgrade
  uid: a7af4c46-a800-4bcd-85fa-9859cfea1e15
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
    name: shop-a7af4c46
    observed: 6ebcccdd50b4abc1
    rendered: d462d9a12d9063cc
  - kind: Deployment
    name: shop-a7af4c46-api
    observed: 16e3645520a00db0
    rendered: aff4974f1c04bb94
  - kind: Deployment
    name: shop-a7af4c46-db
    observed: 8a12ed394f8afed9
    rendered: 829e6d64447c4ab9
  - kind: Deployment
    name: shop-a7af4c46-worker
    observed: 180241f861b44499
    rendered: e3876be347deea2c
  - kind: PersistentVolumeClaim
    name: shop-a7af4c46-db
    observed: 0e411658a83d1c2b
    rendered: 0e411658a83d1c2b
  - kind: Secret
    name: shop-a7af4c46
    observed: 816c4905858b0240
    rendered: 07d05944ef47d264
  - clusterIP: 10.96.37.135
    kind: Service
    name: shop-a7af4c46
    observed: a8efcd5762529a57
    rendered: b79505a332529ad7
  - clusterIP: 10.96.243.106
    kind: Service
    name: shop-a7af4c46-api
    observed: 08ce263c666b4eb4
    rendered: dc5aead5a38ae75b
  - clusterIP: 10.96.125.150
    kind: Service
    name: shop-a7af4c46-db
    observed: e90e69bfbd18e86c
    rendered: 8e16ba33581052a7
  completedSetup: 567d8b300b1ae150
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:08Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: shop-a7af4c46
  expiresAt: "2026-12-31T06:38:04Z"
  image: example.com/shop:v1
  observedGeneration: 1
  phase: Ready
  readyReplicas: 2
  readyRevisions:
  - dependency: true
    name: db
    revision: 2cbd35c2c0846517
  - name: app
    revision: 47094853bbcaa45e
  - name: api
    revision: 1fb5781c15039896
  - name: worker
    revision: b78ea444c3198d2a
  replicas: 2
  routes:
  - path: /api
    serviceName: shop-a7af4c46-api
  selector: platform.neuralops.ca/preview-uid=a7af4c46-a800-4bcd-85fa-9859cfea1e15,platform.neuralops.ca/workload=app
  serviceName: shop-a7af4c46
  templateVersion: 2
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
    platform.neuralops.ca/author: dev
    platform.neuralops.ca/branch: first
    platform.neuralops.ca/commit: 844f00f3714213af585ba1559dfbc31ee804f393
    platform.neuralops.ca/pull-request-url: http://forge.test/acme/shop/pull/1
    platform.neuralops.ca/running-commit: 844f00f3714213af585ba1559dfbc31ee804f393
    platform.neuralops.ca/template: 2ba7c3a4f54a6941
    platform.neuralops.ca/title: The first
  creationTimestamp: "2026-12-31T06:28:06Z"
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
    uid: d0039c75-ce2e-42db-94af-85ddd201fb79
  uid: e3eecde2-1a97-4bf6-ba2d-88d0ba382457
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
  expiresAt: "2027-01-07T06:28:06Z"
  generatedSecrets:
  - DB_PASSWORD
  healthPath: /healthz
  image: example.com/shop:844f00f3714213af585ba1559dfbc31ee804f393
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
    name: store-pr-1-e3eecde2
    observed: 40a9aeaa3e52dd7c
    rendered: c76e6f410fd9c0f3
  - kind: Deployment
    name: store-pr-1-e3eecde2-db
    observed: f4966a17be1fb297
    rendered: 1ce0ae64a3cec1c6
  - kind: Deployment
    name: store-pr-1-e3eecde2-worker
    observed: 63a33fa6c8a83233
    rendered: 3f0114876ec92536
  - kind: PersistentVolumeClaim
    name: store-pr-1-e3eecde2-db
    observed: ead003515531d19f
    rendered: ead003515531d19f
  - kind: Secret
    name: store-pr-1-e3eecde2
    observed: d90d7635b8ee7b2c
    rendered: 2fb17ce9599ee426
  - clusterIP: 10.96.55.82
    kind: Service
    name: store-pr-1-e3eecde2
    observed: 5aea6dd9dd063841
    rendered: fbc6812698d05e5a
  - clusterIP: 10.96.198.48
    kind: Service
    name: store-pr-1-e3eecde2-db
    observed: d801fa327eed4554
    rendered: e5862d294ef7f641
  completedSetup: 75f48fd330ce71b3
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:09Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: store-pr-1-e3eecde2
  expiresAt: "2027-01-07T06:28:06Z"
  image: example.com/shop:844f00f3714213af585ba1559dfbc31ee804f393
  observedGeneration: 1
  phase: Ready
  readyReplicas: 1
  readyRevisions:
  - dependency: true
    name: db
    revision: d047e6ce2e06367b
  - name: app
    revision: 0b17db5c67cced8c
  - name: worker
    revision: 662a0c0841e4e2d9
  replicas: 1
  runningCommit: 844f00f3714213af585ba1559dfbc31ee804f393
  selector: platform.neuralops.ca/preview-uid=e3eecde2-1a97-4bf6-ba2d-88d0ba382457,platform.neuralops.ca/workload=app
  serviceName: store-pr-1-e3eecde2
  templateVersion: 2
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
    platform.neuralops.ca/author: dev
    platform.neuralops.ca/branch: second
    platform.neuralops.ca/commit: 081c5ac712ae6d983823c115b8759873c20ea7fc
    platform.neuralops.ca/pull-request-url: http://forge.test/acme/shop/pull/2
    platform.neuralops.ca/running-commit: e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
    platform.neuralops.ca/template: 9a8df5dca44ef181
    platform.neuralops.ca/title: The second
  creationTimestamp: "2026-12-31T06:28:06Z"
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
    uid: d0039c75-ce2e-42db-94af-85ddd201fb79
  uid: 95e55229-3869-4fb2-8db1-63996140c68f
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
  expiresAt: "2027-01-07T06:28:21Z"
  generatedSecrets:
  - DB_PASSWORD
  healthPath: /healthz
  image: example.com/shop:081c5ac712ae6d983823c115b8759873c20ea7fc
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
    name: store-pr-2-95e55229
    observed: 0057a06c91b0266f
    rendered: 7723b93a25943641
  - kind: Deployment
    name: store-pr-2-95e55229-db
    observed: 250d19c7474dec02
    rendered: 5e63e4440da8226b
  - kind: Deployment
    name: store-pr-2-95e55229-worker
    observed: 3e5ca0c1944f1e98
    rendered: ca01e0863e5e3595
  - kind: PersistentVolumeClaim
    name: store-pr-2-95e55229-db
    observed: 2a72975180c10852
    rendered: 2a72975180c10852
  - kind: Secret
    name: store-pr-2-95e55229
    observed: 3c2d7777cf80f26e
    rendered: 83aa59e89bbce710
  - clusterIP: 10.96.171.94
    kind: Service
    name: store-pr-2-95e55229
    observed: 453d1c2a02c10c56
    rendered: 9f8764d77571307b
  - clusterIP: 10.96.230.208
    kind: Service
    name: store-pr-2-95e55229-db
    observed: 14c5a15dd33fba0e
    rendered: 6f96a440ddf6b628
  completedSetup: 67bee3352475f367
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:21Z"
    message: 'setup: running example.com/shop:081c5ac712ae6d983823c115b8759873c20ea7fc
      before the app starts.'
    observedGeneration: 2
    reason: SettingUp
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:28:21Z"
    message: 'setup: running example.com/shop:081c5ac712ae6d983823c115b8759873c20ea7fc
      before the app starts.'
    observedGeneration: 2
    reason: SettingUp
    status: "True"
    type: Reconciling
  deploymentName: store-pr-2-95e55229
  expiresAt: "2027-01-07T06:28:21Z"
  image: example.com/shop:e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
  observedGeneration: 2
  phase: Provisioning
  readyReplicas: 1
  readyRevisions:
  - dependency: true
    name: db
    revision: 0d9912eef9b5a620
  - name: app
    revision: ff5cc21c76f76d61
  - name: worker
    revision: fbf8df4ad825cc00
  replicas: 1
  runningCommit: e9db566f7da9f9e22e0d7c87f3a8ee571f0f28df
  selector: platform.neuralops.ca/preview-uid=95e55229-3869-4fb2-8db1-63996140c68f,platform.neuralops.ca/workload=app
  serviceName: store-pr-2-95e55229
  templateVersion: 2
  url: http://store-pr-2.localhost:8080
  workloads:
  - name: db
    reason: Available
  - message: 'setup: running example.com/shop:081c5ac712ae6d983823c115b8759873c20ea7fc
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
  creationTimestamp: "2026-12-31T06:28:04Z"
  generation: 1
  name: visited
  namespace: upgrade
  uid: bb8f473e-01b6-4c7a-aa52-2406907a0862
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
    name: visited-bb8f473e
    observed: 27383738267c4838
    rendered: 927c2c3d0c79cd27
  - clusterIP: 10.96.107.184
    kind: Service
    name: visited-bb8f473e
    observed: 0c241fdb9e6a3ff5
    rendered: 8fcc4f0aaa985e87
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:06Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: visited-bb8f473e
  expiresAt: "2026-12-31T08:28:04Z"
  idleSince: "2026-12-31T06:28:06Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  observedGeneration: 1
  phase: Ready
  readyReplicas: 1
  readyRevisions:
  - name: app
    revision: a70d36a2011d0c11
  readySince: "2026-12-31T06:28:06Z"
  replicas: 1
  selector: platform.neuralops.ca/preview-uid=bb8f473e-01b6-4c7a-aa52-2406907a0862,platform.neuralops.ca/workload=app
  serviceName: visited-bb8f473e
  templateVersion: 2
  url: http://visited.localhost:8080
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  creationTimestamp: "2026-12-31T06:28:04Z"
  generation: 1
  name: writer
  namespace: upgrade
  uid: d30797a2-fd0e-44ff-973d-6923b623b23d
spec:
  access: Private
  components:
  - image: example.com/indexer:v1
    mounts:
    - mountPath: /rows
      volume: rows
    - mountPath: /queue
      volume: queue
    name: indexer
  image: nginxinc/nginx-unprivileged:1.28-alpine
  mounts:
  - mountPath: /rows
    volume: rows
  port:
    containerPort: 8080
  replicas: 1
  ttlSeconds: 7200
  volumes:
  - name: rows
    size: 1Gi
  - name: queue
    size: 1Gi
status:
  children:
  - kind: Deployment
    name: writer-d30797a2
    observed: 46ff934cd10dd2ca
    rendered: 3caec4cc6e12aee8
  - kind: Deployment
    name: writer-d30797a2-indexer
    observed: a863fb02b22eb2f4
    rendered: 45eb99d80c32c33d
  - kind: PersistentVolumeClaim
    name: writer-d30797a2.queue
    observed: daf79e2576426b11
    rendered: daf79e2576426b11
  - kind: PersistentVolumeClaim
    name: writer-d30797a2.rows
    observed: daf79e2576426b11
    rendered: daf79e2576426b11
  - clusterIP: 10.96.87.227
    kind: Service
    name: writer-d30797a2
    observed: be5380f45ff941a0
    rendered: e539d1fc9bb5b5ab
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:06Z"
    message: Every workload is available.
    observedGeneration: 1
    reason: Available
    status: "True"
    type: Ready
  deploymentName: writer-d30797a2
  expiresAt: "2026-12-31T08:28:04Z"
  image: nginxinc/nginx-unprivileged:1.28-alpine
  observedGeneration: 1
  phase: Ready
  readyReplicas: 1
  readyRevisions:
  - name: app
    revision: 70b038a70a095c74
  - name: indexer
    revision: 56b4a6371ae9f406
  replicas: 1
  selector: platform.neuralops.ca/preview-uid=d30797a2-fd0e-44ff-973d-6923b623b23d,platform.neuralops.ca/workload=app
  serviceName: writer-d30797a2
  templateVersion: 2
  url: http://writer.localhost:8080
  workloads:
  - name: app
    reason: Available
  - name: indexer
    reason: Available
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: WebApp
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 1
  name: greeting-service
  namespace: upgrade
  uid: fd1f2425-4e15-4e9a-8234-0e885fa5e33d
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
    observed: e68b0dfa0a4d4b94
    rendered: 73e11d7c5f8fc100
  - clusterIP: 10.96.7.104
    kind: Service
    name: greeting-service
    observed: d414b4800d43f2b6
    rendered: e704446bef5eae85
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:06Z"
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
  readyRevisions:
  - name: app
    revision: c714d0872b4cd7ae
  replicas: 2
  selector: platform.neuralops.ca/webapp=greeting-service,platform.neuralops.ca/workload=app
  serviceName: greeting-service
  templateVersion: 2
  url: http://greeting-service--app.localhost:8080
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewSource
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 1
  name: notes
  namespace: upgrade
  uid: 16f68141-3d15-4e8e-9a75-c7e3bb5d4885
spec:
  from:
    access: Private
    envFrom:
    - secretRef:
        name: keys
    images: example.com/notes-{{service}}:{{sha}}
  intervalSeconds: 5
  lifetimeSeconds: 604800
  maxPreviews: 20
  provider: GitHub
  repository: http://forge.test/acme/shop
  secretRef:
    name: forge
status:
  conditions:
  - lastTransitionTime: "2026-12-31T06:28:06Z"
    message: The previews follow the open requests.
    observedGeneration: 1
    reason: Polled
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:28:07Z"
    message: Comments and commit statuses reach the forge.
    observedGeneration: 1
    reason: Reported
    status: "True"
    type: Reporting
  observedGeneration: 1
  previews: 2
  pullRequests:
  - number: 2
    preview: notes-pr-2
  - number: 1
    preview: notes-pr-1
---
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewSource
metadata:
  creationTimestamp: "2026-12-31T06:28:06Z"
  generation: 1
  name: store
  namespace: upgrade
  uid: d0039c75-ce2e-42db-94af-85ddd201fb79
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
  - lastTransitionTime: "2026-12-31T06:28:06Z"
    message: The previews follow the open requests.
    observedGeneration: 1
    reason: Polled
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T06:28:07Z"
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
