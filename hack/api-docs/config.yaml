processor:
  ignoreTypes: ["(App|Source)List$", "v1alpha1.App$"]
  ignoreFields: ["TypeMeta$", "^metadata$"]
render:
  kubernetesVersion: "1.34"
