apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- bases/preview-operator.clusterserviceversion.yaml
- ../default
- ../samples
- ../scorecard
patches:
# The examples in a catalog are for whichever namespace the operator goes into.
- target: {group: platform.neuralops.ca}
  patch: '[{"op": "remove", "path": "/metadata/namespace"}]'
