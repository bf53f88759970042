---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: preview-operator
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
  - configmaps
  - persistentvolumeclaims
  - secrets
  - services
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - limitranges
  - serviceaccounts
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - delete
  - list
  - patch
  - watch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - update
  - watch
- apiGroups:
  - apps
  resources:
  - replicasets
  verbs:
  - list
- apiGroups:
  - authorization.k8s.io
  resources:
  - localsubjectaccessreviews
  verbs:
  - create
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - preview-operator
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - networking.k8s.io
  resources:
  - networkpolicies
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
  - previewapps
  - previewsnapshots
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
  - previewapps/finalizers
  - previewapps/status
  - previewsnapshots/finalizers
  - previewsnapshots/status
  - previewsources/finalizers
  - previewsources/status
  - webapps/finalizers
  - webapps/status
  verbs:
  - update
- apiGroups:
  - platform.neuralops.ca
  resources:
  - previewsources
  - webapps
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - snapshot.storage.k8s.io
  resources:
  - volumesnapshots
  verbs:
  - create
  - delete
  - list
