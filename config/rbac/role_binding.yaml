apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: preview-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: preview-operator}
subjects:
- {kind: ServiceAccount, name: preview-operator}
