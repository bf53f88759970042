# All that kubectl preview needs, but for exec and env. Every install has this Role, and nobody is bound to it until you say so.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: preview-developer
rules:
- apiGroups: [platform.neuralops.ca]
  resources: [previewapps, previewsnapshots]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [platform.neuralops.ca]
  resources: [previewapps/scale]
  verbs: [get, update, patch]
- apiGroups: [platform.neuralops.ca]
  resources: [webapps, previewsources]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [pods, services, persistentvolumeclaims, events]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [pods/log]
  verbs: [get]
- apiGroups: [""]
  resources: [pods/portforward]
  verbs: [get, create]
# To read the logs of a failed setup, and to try it again.
- apiGroups: [batch]
  resources: [jobs]
  verbs: [get, list, watch, delete]
# The public key with which up seals a laptop's values.
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [preview-sealing-key]
  verbs: [get]
# To tell whether the operator is running.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [preview-operator]
  verbs: [get]
