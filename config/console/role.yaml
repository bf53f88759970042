---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: preview-console
rules:
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - limitranges
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - list
  - watch
- apiGroups:
  - platform.neuralops.ca
  resources:
  - previewapps
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - platform.neuralops.ca
  resources:
  - previewsnapshots
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - platform.neuralops.ca
  resources:
  - previewsources
  - webapps
  verbs:
  - list
  - watch
