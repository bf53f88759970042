apiVersion: v1
kind: ServiceAccount
metadata:
  name: preview-console
