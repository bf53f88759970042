# Room for some 50 small previews. The operator's own pods count too, unless you add reserve.yaml.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: previews
spec:
  hard:
    count/previewapps.platform.neuralops.ca: "200" # Expired records count too: see PREVIEW_RECORD_RETENTION.
    count/previewsnapshots.platform.neuralops.ca: "50" # Each one that is Ready also holds a claim.
    pods: "150"
    requests.cpu: "16"
    requests.memory: 32Gi
    limits.memory: 96Gi
    persistentvolumeclaims: "50"
    requests.storage: 250Gi
---
apiVersion: v1
kind: LimitRange
metadata:
  name: previews
spec:
  limits:
  - type: Container
    defaultRequest: {cpu: 10m, memory: 32Mi}
    default: {memory: 512Mi}
    max: {memory: 4Gi}
  - type: PersistentVolumeClaim
    max: {storage: 20Gi}
