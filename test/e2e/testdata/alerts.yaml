rule_files: [alerts.yaml]
tests:
- name: a healthy install, with a short delay, is quiet
  interval: 1m
  input_series:
  - {series: 'up{job="preview-operator", namespace="a"}', values: 1x30}
  - {series: 'leader_election_master_status{name="preview-operator", namespace="a", pod="leader"}', values: 1x30}
  - {series: 'leader_election_master_status{name="preview-operator", namespace="a", pod="standby"}', values: 0x30}
  - {series: 'preview_apps_overdue{namespace="a"}', values: 0x27 1x2}
  - {series: 'preview_apps_cleanup_failing{namespace="a"}', values: 0x30}
  - {series: 'preview_snapshots_overdue{namespace="a"}', values: 0x27 1x2}
  - {series: 'preview_snapshots_unfetchable{namespace="a"}', values: 0x22 1x7}
  - {series: 'preview_router_activity_failing{namespace="a"}', values: 0x29 1}
  - {series: 'preview_source_ready{namespace="a", source="shop"}', values: 1x20 0x9}
  promql_expr_test:
  - {expr: 'ALERTS{alertstate="firing"}', eval_time: 30m, exp_samples: []}
- name: lasting faults fire
  interval: 1m
  input_series:
  - {series: 'up{job="preview-router", namespace="a"}', values: 1x30}
  - {series: 'up{job="preview-operator", namespace="b"}', values: 1x30}
  - {series: 'leader_election_master_status{name="preview-operator", namespace="b"}', values: 1x30}
  - {series: 'preview_apps_overdue{namespace="b"}', values: 1x30}
  - {series: 'preview_snapshots_overdue{namespace="b"}', values: 1x30}
  - {series: 'preview_snapshots_unfetchable{namespace="b"}', values: 1x30}
  - {series: 'preview_apps_cleanup_failing{namespace="b"}', values: 1x30}
  - {series: 'preview_router_activity_failing{namespace="b"}', values: 1x30}
  - {series: 'preview_source_ready{namespace="b", source="shop"}', values: 0x30}
  promql_expr_test:
  - expr: count by (alertname, namespace) (ALERTS{alertstate="firing"})
    eval_time: 20m
    exp_samples:
    - {labels: '{alertname="PreviewManagerDown", namespace="a"}', value: 1}
    - {labels: '{alertname="PreviewsOverdue", namespace="b"}', value: 1}
    - {labels: '{alertname="PreviewSnapshotsOverdue", namespace="b"}', value: 1}
    - {labels: '{alertname="PreviewSnapshotUnfetchable", namespace="b"}', value: 1}
    - {labels: '{alertname="PreviewCleanupFailing", namespace="b"}', value: 1}
    - {labels: '{alertname="PreviewActivityUnwritable", namespace="b"}', value: 1}
    - {labels: '{alertname="PreviewSourceFailing", namespace="b"}', value: 1}
- name: no target at all fires
  interval: 1m
  alert_rule_test:
  - alertname: PreviewManagerDown
    eval_time: 10m
    exp_alerts:
    - exp_labels: {severity: critical}
      exp_annotations: {summary: "No manager leads in any namespace, so no preview starts, wakes or expires."}
