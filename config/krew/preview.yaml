apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: preview
spec:
  version: v0.0.0
  homepage: https://neuralops.ca/preview-operator
  shortDescription: Start, inspect and end preview environments
  description: |
    Runs an image or a Compose project as a preview environment with a URL and
    a deadline, and shows its state and logs. The cluster needs preview-operator;
    kubectl preview doctor checks that.
  # One for each archive, from make release.
  platforms:
