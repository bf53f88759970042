apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: preview-router
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: preview-router}
subjects:
- {kind: ServiceAccount, name: preview-router}
