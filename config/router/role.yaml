---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: preview-router
rules:
- apiGroups:
  - ""
  resourceNames:
  - preview-activity
  resources:
  - configmaps
  verbs:
  - patch
- apiGroups:
  - discovery.k8s.io
  resources:
  - endpointslices
  verbs:
  - list
  - watch
- apiGroups:
  - platform.neuralops.ca
  resources:
  - previewapps
  - webapps
  verbs:
  - list
  - watch
