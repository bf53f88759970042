apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- platform_v1alpha1_previewapp.yaml
- platform_v1alpha1_webapp.yaml
- platform_v1alpha1_previewsource.yaml
- platform_v1alpha1_previewsnapshot.yaml
