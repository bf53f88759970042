# With PREVIEW_PRIORITY_CLASS=previews, this quota counts the previews' pods alone. Apply it with
# quota.yaml, and set it lower: the difference is kept for the operator.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: previews
description: Marks the pods of preview environments.
# That of ordinary pods. With less, any of those could evict a database.
value: 0
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: preview-pods
spec:
  scopeSelector:
    matchExpressions:
    - {scopeName: PriorityClass, operator: In, values: [previews]}
  hard:
    pods: "135"
    requests.cpu: "15"
    requests.memory: 30Gi
    limits.memory: 88Gi
