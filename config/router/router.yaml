apiVersion: apps/v1
kind: Deployment
metadata:
  name: preview-router
  labels:
    app.kubernetes.io/name: preview-router
spec:
  replicas: 2
  strategy:
    # One old pod may go first, which makes room under a full quota.
    rollingUpdate: {maxUnavailable: 50%, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: preview-router
  template:
    metadata:
      labels:
        app.kubernetes.io/name: preview-router
    spec:
      serviceAccountName: preview-router
      nodeSelector: {kubernetes.io/os: linux}
      # It drains for 15 s, and a request that it then still holds may wait 50 s.
      terminationGracePeriodSeconds: 75
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: preview-router
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: router
        image: example.com/preview-operator:latest
        command: [/router]
        env:
        - name: WATCH_NAMESPACE
          valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
        - name: GOMEMLIMIT
          valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: "1"}}
        ports:
        - {name: http, containerPort: 8080}
        - {name: own-urls, containerPort: 8082}
        - {name: metrics, containerPort: 9090}
        livenessProbe:
          httpGet: {path: /healthz, port: metrics}
          periodSeconds: 20
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /healthz, port: http}
          periodSeconds: 2
          timeoutSeconds: 2
        resources:
          requests: {cpu: 50m, memory: 64Mi}
          limits: {memory: 512Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        terminationMessagePolicy: FallbackToLogsOnError
