# Traefik as the ingress controller of one namespace, with a certificate that it makes up.
apiVersion: v1
kind: ServiceAccount
metadata: {name: traefik}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: traefik}
rules:
- {apiGroups: [""], resources: [services, secrets, configmaps], verbs: [get, list, watch]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
- {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: traefik}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: traefik}
subjects: [{kind: ServiceAccount, name: traefik}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: traefik}
spec:
  selector: {matchLabels: {app: traefik}}
  template:
    metadata: {labels: {app: traefik}}
    spec:
      serviceAccountName: traefik
      terminationGracePeriodSeconds: 1
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
      - name: traefik
        image: traefik:v3.7.1
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
        resources: {requests: {cpu: 10m}} # Without a request, it would get no time on a busy node.
        readinessProbe: {tcpSocket: {port: 8443}, periodSeconds: 1}
        args:
        - --global.checknewversion=false
        - --entrypoints.web.address=:8000
        - --entrypoints.websecure.address=:8443
        - --entrypoints.websecure.http.tls=true
        # Closing a browser's idle connection can reset it, and one reset ends kubectl port-forward.
        - --entrypoints.websecure.transport.respondingtimeouts.readtimeout=0
        - --entrypoints.websecure.transport.respondingtimeouts.idletimeout=0
        - --providers.kubernetesingress.namespaces=preview-demo
        - --providers.kubernetesingress.disableclusterscoperesources=true
