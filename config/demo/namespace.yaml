apiVersion: v1
kind: Namespace
metadata:
  name: preview-demo
  labels:
    # Not restricted, so that the sample with runAsUser: 0 can run.
    pod-security.kubernetes.io/enforce: baseline
