apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: preview-console
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: preview-console}
subjects:
- {kind: ServiceAccount, name: preview-console}
