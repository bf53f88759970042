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
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - preview-own-urls
  resources:
  - secrets
  verbs:
  - get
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
