# With PREVIEW_PRIORITY_CLASS=previews, this quota counts the previews' pods alone. Set it below the one in
# quota.yaml: the difference is kept for the operator, whose pods also come first on a full node.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: previews
description: Preview environments, which give way to ordinary pods.
value: -1
preemptionPolicy: Never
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
