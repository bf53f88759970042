apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- bases/platform.neuralops.ca_previewapps.yaml
- bases/platform.neuralops.ca_previewsnapshots.yaml
- bases/platform.neuralops.ca_previewsources.yaml
- bases/platform.neuralops.ca_webapps.yaml
