# Sign-in for Private previews. The Secret oauth2-proxy holds the provider's settings: see docs/urls.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: oauth2-proxy
spec:
  replicas: 2
  strategy:
    # One old pod may go first, which makes room under a full quota.
    rollingUpdate: {maxUnavailable: 50%, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: oauth2-proxy
  template:
    metadata:
      labels:
        app.kubernetes.io/name: oauth2-proxy
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: oauth2-proxy
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: oauth2-proxy
        image: quay.io/oauth2-proxy/oauth2-proxy:v7.15.6
        args:
        - --http-address=:4180
        - --upstream=static://202
        - --redirect-url=https://preview.example.com/oauth2/callback
        - --cookie-domain=.preview.example.com
        - --whitelist-domain=.preview.example.com
        - --cookie-samesite=lax
        # Otherwise a second tab's sign-in overwrites the first one's cookie.
        - --cookie-csrf-per-request
        - --cookie-csrf-per-request-limit=10
        - --code-challenge-method=S256
        - --skip-provider-button
        - --skip-jwt-bearer-tokens
        - --request-logging=false
        envFrom:
        - secretRef: {name: oauth2-proxy}
        ports:
        - {name: http, containerPort: 4180}
        readinessProbe:
          httpGet: {path: /ready, port: http}
          periodSeconds: 2
        resources:
          requests: {cpu: 50m, memory: 32Mi}
          limits: {memory: 256Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: oauth2-proxy
spec:
  selector:
    app.kubernetes.io/name: oauth2-proxy
  ports:
  - {name: http, port: 4180}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: oauth2-proxy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: oauth2-proxy
