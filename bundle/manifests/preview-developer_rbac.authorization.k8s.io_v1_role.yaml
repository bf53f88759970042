apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: preview-developer
rules:
- apiGroups:
  - platform.neuralops.ca
  resources:
  - previewapps
  - previewsnapshots
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
- apiGroups:
  - platform.neuralops.ca
  resources:
  - previewapps/scale
  verbs:
  - get
  - update
  - patch
- apiGroups:
  - platform.neuralops.ca
  resources:
  - webapps
  - previewsources
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  - services
  - persistentvolumeclaims
  - events
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - pods/portforward
  verbs:
  - get
  - create
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - get
  - list
  - watch
  - delete
- apiGroups:
  - ""
  resourceNames:
  - preview-sealing-key
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - preview-operator
  resources:
  - leases
  verbs:
  - get
