apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: preview-operator
spec:
  groups:
  - name: preview-operator
    rules:
    - alert: PreviewsOverdue
      expr: max by (namespace) (preview_apps_overdue) > 0
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: Previews in {{ $labels.namespace }} have outlived their deadline. Read the manager's log.
    - alert: PreviewCleanupFailing
      expr: max by (namespace) (preview_apps_cleanup_failing) > 0
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: An expired preview in {{ $labels.namespace }} cannot be removed. Its Ready condition says why.
    - alert: PreviewSnapshotsOverdue
      expr: max by (namespace) (preview_snapshots_overdue) > 0
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: The data of a failed or expired snapshot in {{ $labels.namespace }} has not been removed. Its events say why.
    - alert: PreviewSnapshotUnfetchable
      expr: max by (namespace) (preview_snapshots_unfetchable) > 0
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: Previews in {{ $labels.namespace }} wait for a snapshot whose store cannot start. Its status.storeProblem says why.
    - alert: PreviewSourceFailing
      expr: min by (namespace, source) (preview_source_ready) == 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: PreviewSource {{ $labels.source }} in {{ $labels.namespace }} is not ready. Its Ready condition says why.
    - alert: PreviewActivityUnwritable
      expr: max by (namespace) (preview_router_activity_failing) > 0
      for: 2m
      labels: {severity: critical}
      annotations:
        summary: The router in {{ $labels.namespace }} cannot write the ConfigMap preview-activity, so no sleeping preview wakes. Its log says why.
    # Among several installs, absent() alone would miss one that vanishes. The routers show where one should be.
    - alert: PreviewManagerDown
      expr: |
        (group by (namespace) (up{job=~"preview-operator|preview-router"})
          unless max by (namespace) (leader_election_master_status{name="preview-operator"}) == 1)
        or absent(up{job=~"preview-operator|preview-router"})
      for: 5m
      labels: {severity: critical}
      annotations:
        summary: No manager leads in {{ or $labels.namespace "any namespace" }}, so no preview starts, wakes or expires.
