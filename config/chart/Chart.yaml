apiVersion: v2
name: preview-operator
description: Preview environments with a URL, which sleep when idle and are gone at their deadline.
type: application
kubeVersion: ">=1.32.0-0"
version: 0.0.0 # make chart sets it.
